"""A house rule that was written against the first release gives the same fights over today's rulesets.

To hold another ruleset to this, add it to TABLES. HOUSERULE_THOROUGH=20 also replaces each definition by itself.
"""

import json
import os
from functools import cache

import pytest

import houserule
from compatibility import released
from compatibility.comparing import assert_none
from compatibility.released import differences, load_released, load_today, load_uncorrected

THOROUGH = int(os.environ.get("HOUSERULE_THOROUGH", "1"))

VAMPIRE = {"nature": "vampire", "side": "coterie", "stamina": 3, "brawl": 3, "dodge": 2}
FIGHTERS = {
    "Ada": VAMPIRE | {"strength": 3, "melee": 4, "potence": 2, "blood": 6, "willpower": 2, "weapon": "sword"},
    "Ben": VAMPIRE | {"dexterity": 4, "celerity": 2, "fortitude": 1, "blood": 3, "prone": True},
    "Cy": {"side": "gang", "dexterity": 4, "firearms": 3, "weapon": "heavy_pistol", "armour": "kevlar_vest"},
    "Di": {"side": "gang", "strength": 4, "dexterity": 4, "brawl": 4, "potence": 1},
}
RIVALS = {
    "Ada": VAMPIRE | {"strength": 4, "potence": 2, "celerity": 1, "aggravated": 1, "items": ["dagger"]},
    "Ben": VAMPIRE | {"side": "gang", "strength": 4, "fortitude": 1, "willpower": 2},
    "Cy": {"side": "gang", "brawl": 4},
}
TRICKS = {"Di.move": "tackle", "Ada.defence": "dodge", "Ben.blood": "celerity"}
POSTERS = FIGHTERS | {
    "Cy": FIGHTERS["Cy"] | {"npc": True, "stagger": "harder", "hampered": 1},
    "Di": FIGHTERS["Di"] | {"npc": True, "stagger": "two_dice"},
}
FENCING = {"name": "fencing", "cards": [{"maneuver": "strike", "bonus": "damage"}]}
TROUPE = FIGHTERS | {
    "Ada": FIGHTERS["Ada"] | {"secondaries": [FENCING], "nomex": "jacket", "flames": [3]},
    "Cy": FIGHTERS["Cy"] | {"weapon": "shotgun", "ammo": "dragons_breath"},
    "Di": FIGHTERS["Di"] | {"weapon": "crossbow", "firearms": 2},
}
SOLAR = {"nature": "solar", "side": "sun", "charms": ["sure_hand", "deepening_cut"], "motes": 9, "willpower": 2}
EXALTS = {
    "Ada": SOLAR | {"dexterity": 4, "melee": 4, "dodge": 3, "weapon": "daiklave", "shield": "buckler"},
    "Ben": SOLAR | {"side": "moon", "strength": 4, "brawl": 4, "weapon": "cestus", "armour": "buff_jacket"},
    "Cy": {"side": "moon", "strength": 5, "dexterity": 4, "archery": 4, "dodge": 2, "weapon": "self_bow"},
}
CHARMS = {"Ada.charm": "deepening_cut", "Ben.charm": "sure_hand", "Cy.actions": 2, "Ada.defence": "dodge"}

# For each ruleset: a cast, and the standing answers of its fights.
TABLES = {
    "classic": (FIGHTERS, TRICKS | {"Cy.actions": 2}),
    "contest": (RIVALS, {"attribute": "strength", "ability": "brawl"}),
    "mod-dot": (TROUPE, {"Ada.defence": "dodge", "Ben.blood": "celerity"}),
    "play-by-post": (POSTERS, TRICKS | {"Ada.blood": "potence", "Ben.turn": "split"}),
    "tick-wheel": (FIGHTERS, TRICKS),
    "exalted": (EXALTS, CHARMS),
    "single-roll": (EXALTS, CHARMS),
}


def fights(name, rules):
    return released.fights(rules, range(THOROUGH), TABLES[name][1])


@cache
def as_released(name):
    return fights(name, load_released(name, cast=TABLES[name][0]))


@pytest.mark.parametrize("name", TABLES)
def test_the_shipped_rules_fight_as_they_did(name):
    assert_none(differences(as_released(name), fights(name, load_uncorrected(name, cast=TABLES[name][0]))))


@pytest.mark.parametrize("name", [name for name in TABLES if name not in ("classic", "exalted")])
def test_a_released_system_works_as_a_house_rule_over_todays_base(name):
    rules = load_uncorrected(released.main_file(name), within=released.files(), cast=TABLES[name][0])
    assert_none(differences(as_released(name), fights(name, rules)))


def restating(name, paths):
    rules = {}
    for path in paths:
        inner = rules
        for key in path[:-1]:
            inner = inner.setdefault(key, {})
        inner[path[-1]] = released.definitions(name)[path]
    return f"houserule: 1\nextends: {name}\n" + "".join(f"{key}: {json.dumps(rules[key])}\n" for key in rules)


def groups_of_definitions():
    for name in TABLES:
        # Formulas and stages go apart, since a copied stage would hide what a copied formula does to today's.
        yield pytest.param(name, lambda path: path[0] == "formulas", id=f"{name}-formulas")
        yield pytest.param(name, lambda path: path[0] != "formulas", id=f"{name}-stages")
        for one in released.definitions(name) if THOROUGH >= 20 else ():
            yield pytest.param(name, one.__eq__, id="-".join((name, *one)))


@pytest.mark.parametrize(("name", "is_chosen"), list(groups_of_definitions()))
def test_a_copy_of_released_code_changes_nothing(name, is_chosen):
    house_rule = restating(name, filter(is_chosen, released.definitions(name)))
    # The released stage `abort` reads this option, whose default has been corrected.
    house_rule += "options: {abort_needs_roll: no}\n" * (name == "classic")
    assert_none(differences(as_released(name), fights(name, load_today(name, house_rule, cast=TABLES[name][0]))))


ADDED_SINCE = {"old_results", "bite_needs_grapple", "unstake", "convalesce"}
ADDED_SINCE |= {"draw_weapon", "draw_off_hand", "approach", "retreat", "roll_any_pool", "pay_for_a_success"}
ADDED_SINCE |= {"dice_given", "difficulty_given"}

# It changes what each system keeps, and also leans on what they leave out.
OVER_CLASSIC = """\
houserule: 1
extends: classic
options: {most_actions: 2}
traits: {shots: remove, off_hand_shots: remove}
pipelines:
  check: {stages: {cancel: cancelled = 0}}
"""
OVER_ITS_COMBAT = """\
  attack: {stages: {count shots: remove, after count shots: {steady: pool += 1}}}
formulas: {shots_with: remove}
maneuvers:
  shoot: {when: {the weapon cannot fire that fast: yes}}
"""


@pytest.mark.parametrize("first", [False, True], ids=["after", "before"])
@pytest.mark.parametrize("name", ["contest", "tick-wheel"])
def test_a_house_rule_over_classic_stacks_on_a_system_that_leaves_layers_out(name, first):
    mine = OVER_CLASSIC + OVER_ITS_COMBAT * (name == "tick-wheel" or first)

    def stacked(load, texts, classic, system):
        parents = ["./mine.yaml", system][:: 1 if first else -1]
        texts |= {"mine.yaml": mine.replace("classic", classic), "both.yaml": f"houserule: 1\nextends: {parents}"}
        return load("both.yaml", within=texts, cast=TABLES[name][0])

    old_files = released.files_over_their_own_bases()
    then = stacked(houserule.load, old_files, released.main_file("classic"), released.main_file(name))
    now = stacked(load_uncorrected, {}, "classic", name)
    assert_none(differences(fights(name, then), fights(name, now)))
    for kind in "pipelines", "maneuvers", "options":
        names_now, names_then = ({each["name"] for each in rules.describe()[kind]} for rules in (now, then))
        assert names_now - ADDED_SINCE == names_then


OVER_EXALTED = {
    "its own pool_for leaves attacks alone": "formulas:\n  pool_for(who, attribute, ability): who[attribute] + 3",
    "nothing is cleared between turns": "pipelines: {new_turn: {stages: {clear: remove}}}",
    "no Charms": "pipelines: {attack: {stages: {charms: remove, doubling: remove, one charm a turn: remove}}}",
    "its own turn": "pipelines: {take_turn: remove}\n"
    "scene: {states: {round: {stages: {act: 'punch(first(order), last(order))', delayed actions: remove}}}}",
}


@pytest.mark.parametrize("name", ["exalted", "single-roll"])
@pytest.mark.parametrize("change", OVER_EXALTED)
def test_a_house_rule_over_exalted_gives_what_it_gave(name, change):

    def fight(load, texts, base):
        texts |= {"mine.yaml": f"houserule: 1\nextends: {base}\n{OVER_EXALTED[change]}"}
        return released.fights(load("mine.yaml", within=texts, cast=EXALTS), [1], {"Ada.defence": "dodge"})

    then = fight(houserule.load, released.files_over_their_own_bases(), released.main_file(name))
    assert_none(differences(then, fight(load_uncorrected, {}, name)))
