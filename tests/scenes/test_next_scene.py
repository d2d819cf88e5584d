"""Who is in the next scene of a campaign, with which sheets, and under which rules."""

import random
from pathlib import Path

import pytest

import houserule
from support import run_cli, write
from support.scenes import DUELS, duels, random_move, refusal, trait

FIRST = "name,side,brawl,nature,blood\nAna,us,3,vampire,5\nCy,us,2,,\nThug,gang,1,,\nGuard x2,gang,1,,\n"
SECOND = "name,side,brawl\nThug,mob,4\nGuard x2,mob,2\nBoss,mob,5\n"
WON = {"Ana.lethal": 2, "Thug.lethal": 7, "Thug.fate": "dead", "Guard 1.bashing": 7, "Guard 2.bashing": 7}
SEVEN, TEN = [0, 0, 1, 1, 2, 2, 5], [0, 0, 0, 1, 1, 1, 2, 2, 2, 5]


@pytest.fixture
def campaign(tmp_path, monkeypatch):
    """Ana and Cy have won a fight."""
    monkeypatch.chdir(tmp_path)
    write(tmp_path, FIRST, "first.csv"), write(tmp_path, SECOND, "second.csv")
    with houserule.Campaign("c.scene") as campaign:
        scene = campaign.new_scene(houserule.load("classic", cast="first.csv", options={"longest_fight": 9}), seed=1)
        scene.set(WON), scene.end()
        yield campaign


def test_the_survivors_meet_new_foes_under_the_campaigns_rules(campaign):
    result = run_cli("scene", "new", "c.scene", "Cy.brawl=4", "--add", "second.csv", "--hide", "Thug,Guard")
    assert result.status == 0 and "Thug as Thug 2" in result.stderr and "not standing: Thug, Guard 1" in result.stderr
    view = (scene := campaign.scene()).view()
    found = {name: (sheet["brawl"], sheet["marked"]) for name, sheet in view.cast.items()}
    foes = {"Thug 2": (4, 0), "Guard 3": (2, 0), "Guard 4": (2, 0)}
    assert found == {"Ana": (3, 2), "Cy": (4, 0), **foes, "Boss": (5, 0)} and view.hidden == tuple(foes)
    assert not view.finished and campaign.sheets()["Thug"].traits["fate"] == "dead"
    assert {each["name"]: each["value"] for each in scene.rules.describe()["options"]}["longest_fight"] == 9


def test_newcomers_name_each_other_by_their_new_names_and_survivors_by_their_own():
    campaign = houserule.Campaign()
    campaign.new_scene(duels(), free=True)
    scene = campaign.new_scene(who="Ana, Bo", add={"Bo": {"foe": "Ana"}, "Eve": {"foe": "Bo"}}, free=True)
    assert [trait(scene, f"{name}.foe") for name in ("Bo", "Bo 2", "Eve")] == [None, "Ana", "Bo 2"]


@pytest.mark.parametrize("settings", [{}, {"real_dice": True}, {"who": "Ana, Cy"}])
def test_a_scene_that_would_be_over_at_once_is_not_begun(campaign, settings):
    assert "Left standing: Ana, Cy" in str(refusal("over-at-once", campaign.new_scene, **settings))
    assert campaign.scenes() == ["scene 1"]


@pytest.mark.parametrize("name", ["play-by-post", "tick-wheel", "mod-dot", "exalted", "single-roll", "contest"])
def test_no_shipped_fight_begins_with_one_side(name):
    rules = houserule.load(name, cast={"Ana": {"side": "us"}, "Cy": {"side": "us"}})
    refusal("over-at-once", rules.scene, real_dice=True)


def test_a_scene_that_standing_answers_play_to_its_end_is_begun():
    assert duels().scene({"move": "jab", "guard": "stand"}).view().finished


def test_the_first_scene_needs_rules():
    refusal("wrong-call", houserule.Campaign().new_scene)


def test_a_known_name_never_arrives_dead_in_silence(campaign):
    again = campaign.new_scene(houserule.load("classic", cast="second.csv"), free=True)
    assert any("not standing" in each and "Thug" in each for each in again.warnings)
    alone = campaign.new_scene(who="Ana", free=True)
    for cast in ("Thug", {"Guard 1": {"brawl": 1}}):
        assert any("not standing" in each for each in alone.add(cast).warnings)


def test_someone_who_takes_no_part_yet_can_be_hidden_and_changed(campaign):
    words = ("--cast", "second.csv", "--who", "Ana,Cy", "--free", "--hide", "Boss", "--real-dice-for", "Boss")
    assert run_cli("scene", "new", "c.scene", "classic", "Boss.wits=4", *words).status == 0
    assert "Boss" not in repr([(scene := campaign.scene()).view("Ana").as_json(), scene.log("Ana")])
    assert "Boss takes no part" in str(refusal("unknown-name", scene.reveal, "Boss"))
    assert "Boss takes no part" in str(refusal("unknown-name", scene.set, {"Boss.wits": 1}))
    scene.add("Boss")
    assert (scene.view().hidden, trait(scene, "Boss.wits")) == (("Boss",), 4)


def test_a_sheet_is_hidden_or_revealed_as_a_scene_begins(campaign):
    campaign.new_scene(who="Ana", hidden="Cy", free=True)
    assert campaign.new_scene(who="Ana, Cy", free=True).view().hidden == ("Cy",)
    assert campaign.new_scene(revealed="Cy", free=True).view().hidden == ()


def test_sheets_take_up_a_longer_health_track(campaign):
    longer = houserule.load("house-rules/long-track")
    scene = campaign.new_scene(None, {"Cy.track": "extra"}, who="Ana, Cy", free=True)
    made = scene.use_rules(longer)
    assert (trait(scene, "Ana.track"), trait(scene, "Cy.track")) == (TEN, [0, 1, 2])
    assert any(step.name == "Ana.track" for step in made.working)
    scene.undo()
    assert trait(scene, "Ana.track") == SEVEN
    later = campaign.new_scene(longer, free=True)
    assert trait(later, "Ana.track") == TEN and "`track`" in later.warnings[0]
    later.set({"Ana.lethal": 9})
    assert "Ana would break" in str(refusal("misfit", later.use_rules, houserule.load("classic")))


def test_a_changed_default_that_sheets_do_not_follow_is_told():
    made = duels().scene(free=True).use_rules(duels(DUELS.replace("skill: {default: 2", "skill: {default: 4")))
    assert "the default of `skill` has gone from 2 to 4" in made.warnings[0]


def test_sheets_exported_after_a_removal_load_again(tmp_path):
    cast = {"Ana": {"side": "us", "brawl": 3}, "Bo": {"side": "gang"}, "Dee": {"side": "gang"}}
    start, file = houserule.load("classic", cast=cast).scene({"actions": 2}, seed=1), Path(tmp_path, "cast.csv")
    chance = random.Random(1)
    for _ in range(12):
        scene = houserule.Scene.from_json(start.to_json(history=0))
        scene.remove("Bo")
        for _ in range(3):
            random_move(scene, chance)
        file.write_text(scene.view().as_csv(), "utf-8")
        assert houserule.load("classic", cast=file).describe()["cast"] == ["Ana", "Dee"]
        start.answer()


def test_a_lasting_mention_of_someone_who_has_left_is_not_exported():
    text = "houserule: 1\ntraits: {age: 0, elder: {type: character}}\n"
    scene = houserule.loads(text, cast={"Ana": {"age": 20, "elder": "Bo"}, "Bo": {}}).scene()
    scene.remove("Bo")
    assert scene.view().as_csv() == "name,age,elder\nAna,20,none\n" and trait(scene, "Ana.elder") == "Bo"


def test_only_those_in_the_added_cast_are_newcomers_under_rules_that_touch_every_sheet(tmp_path):
    """`vampire` writes out some traits of each sheet that is read, and has triggers to remember."""
    write(tmp_path, FIRST, "first.csv"), write(tmp_path, "name,side\nBoss,mob\nThug,mob\n", "second.csv")
    rules = houserule.load("vampire", cast=tmp_path / "first.csv")
    scene = houserule.Campaign().new_scene(rules, add=tmp_path / "second.csv", free=True)
    assert set(scene.view().cast) == {"Ana", "Cy", "Thug", "Guard 1", "Guard 2", "Boss", "Thug 2"}
