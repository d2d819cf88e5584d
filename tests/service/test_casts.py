"""The operations behind the Cast page."""

import base64

import pytest

import houserule
from houserule.service.service import Service
from support import write_rules
from support.guild import GUILD


@pytest.fixture
def ask(tmp_path):
    write_rules(tmp_path, GUILD, "guild.yaml")
    service = Service(tmp_path)

    def call(operation, **request):
        reply = service.call(operation, {"rules": "guild.yaml", **request})
        return reply["result"] if "result" in reply else reply["problem"]["findings"][0]["code"]

    return call


def answers(question):
    return {
        each["label"]: {key: part for key, part in each.items() if part and key != "label"}
        for each in question["answers"]
    }


def test_the_form_follows_the_groups_and_ranges(ask):
    form = ask("sheet_form")
    parts = [(each["name"], part) for each in form["sections"] for part in each["parts"]]
    laid_out = [
        (name, part["name"], [f"{each['name']} {each['control']}" for each in part["traits"]]) for name, part in parts
    ]
    others = "carving dots, coins number, sworn truth, rank choice, motto text, tool choice, bag list, pace choice"
    assert laid_out == [
        ("gifts", "body", ["grip dots", "reach dots"]),
        ("gifts", "", ["wit dots"]),
        ("other traits", "", [*others.split(", "), "purse record", "rival text"]),
    ]
    assert [[each["name"] for each in form[key]] for key in ("in_play", "derived")] == [["tired"], ["might"]]


def test_what_is_not_understood_is_asked_about_with_its_value(ask):
    found = ask("import_sheets", content="Name,Grip,Carvign,Reach,Rank\nAna,2,4,lots,mastre\nBo,3,1,,\n")
    ana, bo = found["characters"]
    assert (ana["traits"], bo["traits"]) == ({"grip": 2}, {"grip": 3})
    carving, reach, rank = map(answers, ana["questions"])
    assert carving == {
        "Use carving": {"set": {"carving": "4"}},
        "Keep as a note": {"notes": ["Carvign: 4"]},
        "Leave out": {},
    }
    assert reach == {"Keep as a note": {"notes": ["Reach: lots"]}, "Leave out": {}}
    assert rank["Use master"] == {"set": {"rank": "master"}}
    assert [answers(each)["Use carving"] for each in bo["questions"]] == [{"set": {"carving": "1"}}]
    assert ask("save_sheets", characters=[ana], name="party.yaml") == "refused"


def test_a_review_gives_what_is_worked_out_and_each_characters_faults(ask):
    characters = [{"name": "Ana", "traits": {"grip": 4, "coins": "many"}}, {"name": "Bo", "traits": {"grip": 1}}]
    ana, bo = ask("review_sheets", characters=characters)["loaded"]
    assert (ana["derived"], bo["derived"], bo["faults"]) == ({"might": 5}, {"might": 2}, [])
    assert answers(ana["faults"][0])["Keep as a note"] == {"unset": ["coins"], "notes": ["Coins: many"]}
    assert ask("review_sheets", characters=characters * 2) == "duplicate-key"
    assert ask("review_sheets", characters=[{"name": 1}]) == "wrong-call"


def test_a_sheet_that_breaks_a_rule_is_not_saved_until_it_is_mended(ask):
    (ana,) = ask("import_sheets", content="Name,Rank\nAna,master\n")["characters"]
    assert ask("save_sheets", characters=[ana], name="party.yaml") == "requires"
    ana["traits"]["carving"] = 1
    assert "version" in ask("save_sheets", characters=[ana], name="party.yaml")


@pytest.mark.parametrize("name", ["party.yaml", "party.csv"])
def test_saving_replaces_only_the_version_that_was_saved(ask, tmp_path, name):
    characters = [{"name": "Zoë", "traits": {"grip": 4}, "notes": ["Tall", "Player: Sam"]}]
    assert ask("save_sheets", characters=characters, name="guild.yaml") == "file-exists"
    assert ask("save_sheets", characters=characters, name=f"../{name}") == "out-of-reach"
    first = ask("save_sheets", characters=characters, name=name)
    characters[0]["traits"]["grip"] = 5
    ask("save_sheets", characters=characters, name=name, **first)
    assert ask("save_sheets", characters=characters, name=name, **first) == "changed-elsewhere"
    assert houserule.load(tmp_path / "guild.yaml", cast=tmp_path / name).run("idle").cast["Zoë"]["grip"] == 5
    assert ask("cast", cast=name)["notes"] == {"Zoë": ["Tall", "Player: Sam"]}
    assert Service(tmp_path).call("list_files", {})["result"] == {"files": ["guild.yaml"], "casts": [name]}


def test_a_workbook_comes_as_base64(ask, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Name", "Grip"]), book.active.append(["Ana", 4])
    book.save(path := tmp_path / "book.xlsx")
    assert (
        ask("cast", name=path.name, base64=base64.b64encode(path.read_bytes()).decode())["sheets"]["Ana"]["grip"] == 4
    )
    assert [ask("cast", base64="?"), ask("cast"), ask("cast", cast="../a.csv")] == ["wrong-call"] * 2 + ["out-of-reach"]


def test_a_near_match_for_a_kept_thing_takes_the_place_of_its_note_and_of_nothing_else(ask):
    block = "Tom\nClan: Gangrel\nBlood: 8\nDisciplines: Potense 2\nWeapons: Knife, Swordcane\n"
    (tom,) = ask("import_sheets", rules="vampire", content=block)["characters"]
    potence, sword = map(answers, tom["questions"])
    assert (potence["Use potence"], potence["Keep as a note"]) == ({"set": {"potence": "2"}}, {"notes": ["Potense: 2"]})
    assert sword["Use sword"] == {"add": {"inventory": "sword"}, "forget": ["Weapons: Swordcane"]}
    assert ask("review_sheets", rules="vampire", characters=[tom])["loaded"][0]["traits"]["nature"] == "vampire"


def test_an_empty_pool_that_was_given_is_saved_so_that_it_is_not_doubted(ask):
    starved = [{"name": "Tom", "traits": {"clan": "gangrel", "blood": 0}}]
    ask("save_sheets", rules="vampire", characters=starved, name="tom.yaml")
    assert ask("cast", rules="vampire", cast="tom.yaml")["remarks"] == []


def test_a_default_is_saved_where_the_reader_would_fill_in_something_else(ask):
    spent = [{"name": "Tom", "traits": {"willpower": 0, "willpower_rating": 6}}]
    ask("save_sheets", rules="vampire", characters=spent, name="tom.csv")
    assert ask("cast", rules="vampire", cast="tom.csv")["sheets"]["Tom"]["willpower"] == 0


def test_a_new_scene_tells_what_was_guessed_of_its_cast(tmp_path):
    (tmp_path / "ana.txt").write_text("Ana\nStrength 3, Brawl 2\nWeapon: Katana\n")
    request = {"file": "a.scene", "rules": "vampire", "cast": "ana.txt", "free": True}
    begun = Service(tmp_path).call("new_scene", request)["result"]
    assert "Katana" in " ".join(begun["warnings"])
