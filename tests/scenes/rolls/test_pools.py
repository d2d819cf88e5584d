"""Any pool, at any time."""

import pytest

import houserule
from houserule.service.service import Service
from support import load_text

SYSTEMS = ["classic", "contest", "exalted", "mod-dot", "play-by-post", "single-roll", "tick-wheel", "vampire"]


def check_of(move):
    return next(step.how for step in move.working if step.name == "check")


def said(move):
    return [step.text for step in move.working if step.kind == "say"]


@pytest.mark.parametrize(
    ("typed", "pool", "difficulty"),
    [
        ("dexterity + brawl", 7, 6),
        ("Dex+Brawl", 7, 6),
        ("dex brawl diff 8", 7, 8),
        ("dext + bra + 2 dice at difficulty 4", 9, 4),
        ("dex + brawl \u2212 2, difficulty +1", 5, 7),
        ("strength + wits vs 9", 5, 9),
        ("wits", 2, 6),
        ("wits + animal ken", 3, 6),
        ("willpower", 6, 6),
        ("7", 7, 6),
        ("7 dice, difficulty=5", 7, 5),
        ("Ana: wits", 2, 6),
        ("Ana's wits", 2, 6),
    ],
)
def test_as_people_type_it(table, typed, pool, difficulty):
    assert check_of(table().roll_pool(typed, by="Ana")).startswith(f"pool {pool}, difficulty {difficulty},")


@pytest.mark.parametrize("name", SYSTEMS)
def test_under_each_system_the_open_questions_stay(table, name):
    scene = table(name, free=False)
    before = scene.view().waiting
    pools = {
        "dex + brawl": 7,
        "strength + wits": 5,
        "5": 5,
        "willpower": 2 if name in ("exalted", "single-roll") else 6,
    }
    for typed, pool in pools.items():
        move = scene.roll_pool(typed, by="Ana")
        assert check_of(move).startswith(f"pool {pool},") and said(scene.move(move.number, "public"))
    scene.roll_pool("3d6", by="Bo")
    assert scene.view().waiting == before and before
    scene.undo(move.number)
    scene.answer(question=before[0].id)


def test_a_virtue(table):
    assert check_of(table("exalted").roll_pool("valor", who="Ana")).startswith("pool 4,")
    scene = table("vampire")
    scene.set({"Ana.self_control": 3})
    assert check_of(scene.roll_pool("Self-Control for Ana")).startswith("pool 3,")


def test_wounds_count_only_with_an_attribute(table):
    scene = table()
    scene.set({"Ana.lethal": 2})
    pools = [check_of(scene.roll_pool(each, by="Ana")).split(",")[0] for each in ("wits", "dex + wits", "willpower")]
    assert pools == ["pool 1", "pool 5", "pool 6"]


def test_a_point_of_willpower_is_paid_and_gives_a_success(table):
    scene = table()
    move = scene.roll_pool("Ana wits, willpower", dice="7 2")
    assert said(move) == ["Ana rolls 2 successes with wits."] and scene.view().cast["Ana"]["willpower"] == 1
    with pytest.raises(houserule.Refused, match="no Willpower"):
        scene.roll_pool("wits, wp", by="Bo")


def test_plain_dice_are_added_up_under_any_rules():
    scene = load_text("cast: {Thug 2: {}}").scene()
    assert said(scene.roll_pool("Thug 2 2d6 - d4 + 3", dice="2 5 1")) == [
        "Thug 2 rolls 2d6 - 1d4 + 3: [5 2] - [1] + 3 = 9."
    ]
    assert houserule.Scene.from_json(scene.to_json()).log() == scene.log()
    with pytest.raises(houserule.CallError, match="do not say how a pool is rolled"):
        scene.roll_pool("7")


@pytest.mark.parametrize("name", ["blades", "chronicles", "one-roll-engine", "v5", "year-zero"])
def test_a_number_of_dice_in_other_games(name):
    move = houserule.load(name).scene(seed=1).roll_pool("4")
    assert any(step.kind == "roll" and len(step.value) == 4 for step in move.working)


@pytest.mark.parametrize("typed", ["wits", "3d6"])
def test_a_secret_roll_shows_nothing_to_others(table, typed):
    scene = table()
    move = scene.roll_pool(typed, by="Ana", secretly=True)
    assert said(move) and not scene.move(move.number, "Bo").working


def test_a_hidden_sheet_is_not_given_away(table):
    scene = table(hidden=["Ana"])
    move = scene.roll_pool("Ana dex + brawl")
    assert [step.kind for step in scene.move(move.number, "Bo").working if step.kind in ("roll", "say", "set")] == []


def test_real_dice_are_waited_for_unless_the_scene_is_over(table):
    scene = table(real_dice=True)
    scene.roll_pool("wits", by="Ana")
    assert said(scene.roll("9 9", by="Ana")) == ["Ana rolls 2 successes with wits."]
    scene.end()
    assert said(scene.roll_pool("wits", by="Ana"))


@pytest.mark.parametrize(
    ("typed", "by", "message"),
    [
        ("Bo wits", "Ana", "Ana may roll only for Ana"),
        ("Bo 3d6", "Ana", "Ana may roll only for Ana"),
        ("wits", "public", "makes no moves"),
        ("wits", "storyteller", "whose wits is it"),
        ("dex + brawll", "Ana", "Did you mean `brawl`"),
        ("int + ste + inv + pol + pre + str + cha + sub + sur + sec + sci + emp + ex", "Ana", "no trait called `ex`"),
        ("willpower_at_start", "Ana", "no trait called"),
        ("", "Ana", "nothing to roll"),
        ("dex +", "Ana", "not a pool"),
        ("7 6", "Ana", "not clear what the 6 is"),
        ("initiative", "Ana", "no trait called `initiative`"),
        ("Thug wits", "storyteller", "for one character"),
        ("7, difficulty", "Ana", "needs a number"),
        ("7, difficulty 11", "Ana", "10"),
        ("7d10 difficulty 6", "Ana", "as in `7 difficulty 6`"),
        ("5000", "Ana", "at most 1,000 dice"),
        ("600d6 + 600d6", "Ana", "at most 1,000 dice"),
        ("3d1", "Ana", "2 to 1,000 sides"),
        ("1+" * 200, "Ana", "more than 300 characters"),
    ],
)
def test_what_is_turned_down(table, typed, by, message):
    scene = table()
    with pytest.raises(houserule.HouseruleError, match=message):
        scene.roll_pool(typed, by=by)
    assert scene.view().move == 1


def test_through_the_service(tmp_path):
    service, place = Service(tmp_path), {"file": "a.scene", "by": "Ana"}
    service.call("new_scene", {"file": "a.scene", "rules": "classic", "free": True})
    made = service.call("roll_pool", place | {"pool": "dex + brawl"})["result"]["made"]
    assert made["text"] == "roll dexterity + brawl for Ana"
    assert service.call("adjust_roll", place | {"adjust": "+1"})["result"]["adjustments"] == {"Ana": ["+1 die"]}


def test_part_of_a_name_will_do_unless_it_is_a_trait():
    cast = {"Dr. Voss": {"wits": 4, "willpower": 3}, "Stealth Drone": {}}
    scene = houserule.load("classic", cast=cast).scene(free=True)
    assert scene.roll_pool("voss wp").text == "roll willpower for Dr. Voss"
    assert scene.roll_pool("stealth + wits for voss").text == "roll stealth + wits for Dr. Voss"
    assert scene.roll_pool("stealth wits", by="Dr. Voss").text == "roll stealth + wits for Dr. Voss"


@pytest.mark.parametrize("secretly", [False, True])
def test_a_feat_is_rolled_in_the_open_but_what_is_left_of_willpower_is_not_told(table, secretly):
    scene, inputs = table(), {"attribute": "wits", "ability": "brawl", "spend_willpower": True}
    move = scene.do("feat", inputs, by="Ana", secretly=secretly)
    seen = [step for each in scene.log("Bo") if each.number == move.number for step in each.working]
    assert [len(step.value) for step in seen if step.kind == "roll"] == ([] if secretly else [2 + 3])
    assert scene.view().cast["Ana"]["willpower"] == 1 and not any("Ana.willpower" in step.text for step in seen)
