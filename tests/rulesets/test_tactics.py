"""The shipped tactics, in whole fights between two sides with the same sheets."""

import re
from functools import cache

import pytest

import houserule

VAMPIRE = {"nature": "vampire", "dexterity": 4, "melee": 3, "willpower": 4, "blood": 8, "celerity": 1, "weapon": "axe"}
GUNMAN = {"nature": "mortal", "dexterity": 3, "firearms": 3, "willpower": 3, "weapon": "heavy_pistol"}
SOLAR = {"nature": "solar", "dexterity": 4, "melee": 3, "willpower": 4, "motes": 8, "charms": ["deepening_cut"]}
EXALTS = [SOLAR | {"weapon": "straight_sword"}, {"archery": 3, "willpower": 2, "weapon": "long_bow"}]
RIVALS = [{"melee": 3, "willpower": 7}, {"melee": 2, "willpower": 7}]
TEAMS = {"contest": RIVALS, "exalted": EXALTS, "single-roll": EXALTS}
SYSTEMS = ["classic", "vampire", "contest", "play-by-post", "mod-dot", "tick-wheel", "exalted", "single-roll"]
HOUSE_RULES = ["contest", "play-by-post", "mod-dot", "tick-wheel"]


@cache
def mirrored(name, *also):
    team = TEAMS.get(name, [VAMPIRE, GUNMAN])
    cast = {f"{side} {n}": sheet | {"side": side} for side in ("red", "blue") for n, sheet in enumerate(team, 1)}
    return houserule.load(name, cast=cast, also=also)


def chance_of_blue(rules, inputs, runs):
    wins = 'if scene.winner != none and scene.winner.side == "blue" then 1 else 0'
    return rules.simulate("scene", inputs, of=wins, runs=runs, seed=1, jobs=1).mean


@pytest.mark.parametrize("name", SYSTEMS)
def test_the_usual_tactic_beats_default_answers(name):
    """Blue comes last in the cast. Even chances would give 70% in 40 runs about once in a hundred."""
    rules = mirrored(name)
    assert chance_of_blue(rules, {"blue.tactics": rules.describe()["encounter"]["tactics"]}, 40) >= 0.7


@pytest.mark.parametrize("name", ["classic", "contest", "play-by-post", "tick-wheel", "exalted"])
def test_those_on_a_tactic_draw_lots(name):
    run = mirrored(name).run("scene", {"blue.tactics": "mook"}, seed=1)
    assert [sheet["tie_break"] != 0 for sheet in run.cast.values()] == [False, False, True, True]


def test_whoever_comes_first_in_the_cast_does_not_always_post_first():
    """One shot decides it, so the first to post nearly always wins."""
    shooter = {"dexterity": 5, "firearms": 5, "weapon": "shotgun", "track": "extra"}
    rules = houserule.load("play-by-post", cast={side: shooter | {"side": side} for side in ("red", "blue")})
    assert chance_of_blue(rules, {}, 100) < 0.1
    assert 0.35 < chance_of_blue(rules, {"tactics": "mook"}, 100) < 0.65


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_vampire_stacks_on_a_system_with_its_tactics(name):
    rules = mirrored(name, "vampire")
    assert "blue 1: lot = " in rules.run("scene", {"tactics": "sensible"}, seed=1).text()


def first_moves(rules, inputs):
    """What `red 1` declares in the first round."""
    working = rules.run("scene", inputs | {"blue.tactics": "mook"}, seed=1).text()
    return re.findall(r"red 1: move = (\w+)", working.split("\nround\n")[0])


@pytest.mark.parametrize("tactic", ["sensible", "reckless", "careful"])
@pytest.mark.parametrize(
    ("trait", "dots", "power"),
    [("presence", 5, "majesty"), ("vicissitude", 4, "horrid_form"), ("lure_of_flames", 3, "campfire")],
)
def test_a_power_is_paid_for_and_declared_once(tactic, trait, dots, power):
    """With seven dice they would split their pool, and their one point of blood a turn would go on Dexterity."""
    inputs = {"red.tactics": tactic, f"red 1.{trait}": dots, "red 1.generation": 13, "red 1.celerity": 0}
    assert [move for move in first_moves(mirrored("vampire"), inputs) if move != "guard"] == [power]


@pytest.mark.parametrize("tactic", ["sensible", "reckless", "careful"])
def test_a_weapon_is_drawn_and_only_once(tactic):
    sheet = {"red 1.weapon": None, "red 1.inventory": ["axe"], "red 1.brawl": 3, "red 1.claws": False}
    moves = first_moves(mirrored("classic"), sheet | {"red.tactics": tactic, "red 1.celerity": 0})
    assert [move for move in moves if move != "guard"] == ["draw_weapon"]


def test_the_damage_taken_is_that_dealt_without_old_wounds():
    cast = mirrored("classic").run("scene", {"tactics": "reckless", "red 2.lethal": 2}, seed=1).cast.values()
    assert sum(each["levels_dealt"] for each in cast) == sum(each["levels_taken"] for each in cast) > 0


def test_a_system_without_the_layer_has_no_encounter(tmp_path):
    (path := tmp_path / "bare.yaml").write_text("houserule: 1\nextends: classic/combat\ninstead_of: classic\n")
    described = houserule.load(path, also=["vampire"]).describe()
    assert (described["encounter"], described["tactics"]) == (None, [])
