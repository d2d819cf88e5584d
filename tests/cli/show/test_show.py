import json
import re

import pytest

import houserule
from houserule.api.rules import loaded_of
from houserule.authoring.describe import Description
from support import ROOT, run_cli, write_rules

BASE, HOUSE = ROOT / "tests/acceptance/skirmish.yaml", ROOT / "tests/acceptance/skirmish-house-rule.yaml"
FAIR, EFFECTS = ROOT / "tests/cli/fair.yaml", ROOT / "tests/acceptance/effects.yaml"


def show(*arguments):
    finished = run_cli("show", *arguments)
    assert finished.status == 0, finished.stderr
    return " ".join(finished.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ([BASE], "Maneuvers of attack strike sweep A hit knocks the target down"),
        ([BASE], "check (pool, [difficulty], [cancel]) -> successes"),
        ([BASE], "defence dodge, stand"),
        (["exalted"], "Adjustable, in `rolls` dice, difficulty With odds, in `forecasts` feat"),
        (["exalted", "rolls"], "Adjustments of difficulty_given difficulty changes `added`, with a sign"),
        (["exalted", "forecasts"], "Figures of attack hit hit damage damage down not target.standing"),
        ([BASE], "abilities fighting, dodge (others) weapon, willpower, wounds, prone (derived) penalty, standing"),
        ([BASE], "round then over or round over ends the scene"),
        ([BASE, "--option", "ones_cancel=no"], "ones_cancel no. Each 1 takes"),
        ([FAIR], "gift (to, [coins]), by storyteller. Hands out coins."),
        ([FAIR], "guess any number kept several, each a number leave a go-ahead motto any text"),
        ([HOUSE, "attack"], f"soak {HOUSE}:14 damage = max(0, damage - round_down(target.stamina / 2))"),
        ([BASE, "attack", "--also", HOUSE], f"soak {HOUSE}:14"),
        ([BASE, "check"], "difficulty 2..10, default 6"),
        ([BASE, "sweep"], f"Needs, or it is refused with these words when {BASE}:93 not target.prone"),
        ([BASE, "to", "hit"], "to hit, a stage of attack"),
        ([BASE, "scene"], "Next over count(cast where it.standing) <= 1 round otherwise"),
        ([BASE, "weapons"], "damage fists 0 sword 2"),
        ([BASE, "skill"], "skill(who, ability): max(0, who.dexterity"),
        ([BASE, "effort"], "Three more dice on this attack. cost: 1 limit: 1 pool += 3"),
        ([BASE, "defence"], 'ask target for defence from ["dodge", "stand"] saying'),
        ([BASE, "willpower"], "0..10, default 0, seen by the owner"),
        ([BASE, "standing"], "holds yes or no is self.wounds < 7"),
        ([EFFECTS], "Traits that modify lame skill venom stamina enraged penalty, strength dazed skill, opening"),
        ([EFFECTS], "Periods turn Triggers bleed every turn, when self.bleeding rage when self.wounds >= 4 and"),
        ([EFFECTS, "venom"], "default 0, lasts 3 turns Modifies stamina add -self.venom"),
        ([EFFECTS, "penalty"], "Modified by enraged set 0"),
        ([EFFECTS, "opening"], "Modified by dazed add 1, as target"),
        ([EFFECTS, "skill"], f"As before, from the latest skill(who, ability) {BASE}:"),
        ([EFFECTS, "skill"], 'Modified by lame add -2, when ability == "dodge" dazed at_most 2'),
        ([EFFECTS, "bleed"], "every turn, when self.bleeding: self.wounds += 1"),
        ([EFFECTS, "turn"], "within scene"),
        (["single-roll", "attack"], "light bow (skipped: it needs base)"),
        (["exalted"], "Formulas to modify soak_pool(who, kind, dice) The damage dice that soak takes away"),
        (["exalted"], "exalted/check The dice pool."),
        ([BASE, "bo"], "attributes strength 4, dexterity 3, stamina 3 abilities fighting 4, dodge 2"),
    ],
)
def test_a_page_tells_what_the_file_says(arguments, text):
    assert text in show(*arguments)


def test_a_wide_table_lists_what_each_row_sets(tmp_path):
    columns = ", ".join(f"column_number_{n}: 0" for n in range(9))
    rules = write_rules(tmp_path, f"tables: {{wide: {{columns: {{{columns}}}, one: {{column_number_4: 7}}}}}}")
    assert "one column_number_4 7 Unless a row says otherwise: column_number_0 0," in show(rules, "wide")


def test_an_unknown_name_is_a_wrong_call_with_the_nearest_match():
    finished = run_cli("show", BASE, "atack")
    assert (finished.status, finished.stdout) == (2, "")
    assert "Did you mean `attack`?" in finished.stderr


def test_json_holds_the_description():
    assert json.loads(run_cli("show", BASE, "--json").stdout)["cast"] == ["Ana", "Bo"]
    (check,) = json.loads(run_cli("show", HOUSE, "check", "--json").stdout)["found"]
    assert [stage["name"] for stage in check["stages"]] == ["roll", "count", "tens count twice", "cancel"]


@pytest.mark.parametrize("ruleset", [each.name for each in houserule.shipped() if "/" not in each.name])
def test_the_overview_of_a_shipped_ruleset_fits_the_page(ruleset):
    finished = run_cli("show", ruleset)
    assert max(map(len, finished.stdout.splitlines())) <= 100
    maneuvers = Description(loaded_of(houserule.load(ruleset))).overview()["maneuvers"]
    assert {each["name"] for each in maneuvers} <= set(re.findall(r"\w+", finished.stdout))
