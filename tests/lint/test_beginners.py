"""The slips of someone who knows spreadsheets and no programming: none is silent, and each hint fits its slip."""

import pytest

from support import load_text
from support.marked import assert_fault, assert_findings, assert_findings_in_code, findings_in, game, play


@pytest.mark.parametrize(
    ("code", "finding", "says"),
    [
        ("x = 1\nx ‸=+ 1", "syntax", "write `+=`"),
        ("x = 1\nx‸=+1", "syntax", "write `+=`"),
        ("x = 1\nx ‸=- 1", "syntax", "write `-=`"),
        ("x = 1\nx ‸=–1", "syntax", "write `-=`"),
        ("x = 1\nif actor.prone then x += 1 and actor.wits ‸+= 1", "syntax", "A line does one thing"),
        ("x = 1\nadd ‸1 to x", "syntax", "`x += 1` adds"),
        ("x = 1 ‸die", "syntax", "leave out `die`"),
        ("x = 2 ‸x 3", "syntax", "To multiply, write `*`"),
        ("x = if actor.wits > 1 and ‸< 4 then 1 else 0", "syntax", "`x > 3 and x < 5`"),
        ("x = if [1, 2] ‸contains 2 then 1 else 0", "syntax", "`10 in dice`"),
        ("x = 1.‸", "syntax", "full stop"),
        ("x = ‸2(actor.wits)", "syntax", "`2 * (...)`"),
        ("x = 1\nsay ‸{actor} hits", "syntax", "has no quotes"),
        ("for each ‸who in cast:\n  x = 1", "syntax", "Leave out `each`"),
        ("ask first‸(cast) for x from [1, 2]", "syntax", "in a value first"),
        ("x = actor.‸wit", "unknown-name", "Did you mean `wits`? A new one has to be declared"),
    ],
)
def test_a_slip_in_code(code, finding, says):
    assert_fault(game(code), finding, says)


@pytest.mark.parametrize(("code", "value"), [("x=-1", -1), ("x = -1", -1), ("x = - 1", -1), ("x = +1", 1)])
def test_a_signed_number_can_still_be_stored(code, value):
    assert play(code).result["out"] == value


def test_swapped_signs_hide_no_other_fault():
    assert_findings_in_code("x = 1\nx ‸syntax‸=+ 1\nx = actor.‸unknown-name‸wit")


def over_attack(stages):
    return "extends: classic\npipelines:\n  attack:\n    stages:\n" + "".join(f"      {each}\n" for each in stages)


@pytest.mark.parametrize(
    ("stages", "finding", "says"),
    [
        (["after pool:", "  mine: ‸difficulty -= 1"], "unknown-name", "under `after difficulty`"),
        (["after pool:", "  mine: pool += ‸net"], "unknown-name", "under `after to hit`"),
        (["after pool:", "  one: pool += ‸luck", "  two: luck = 1"], "unknown-name", "`two`. Put this stage below"),
        (["after pool:", "  mine: ‸Pool = pool + 1"], "capital-letter", "Write `pool`"),
        (["soak: ‸Remove"], "unknown-name", "write `remove`"),
        (["soak: ‸delete"], "unknown-name", "write `remove`"),
    ],
)
def test_a_slip_in_a_house_rule(stages, finding, says):
    assert_fault(over_attack(stages), finding, says)


def test_two_values_may_differ_in_case_if_both_are_read():
    assert play("n = 2\nN = 3\nx = n * N").result["out"] == 6


def test_a_new_stage_that_is_not_indented_is_one_finding():
    (found,) = assert_findings(over_attack(["after pool:", "‸indentation‸mine: pool += 1"]))
    assert "2 spaces to the right, so that it stands under `after pool`" in found.hint


def test_a_capital_on_an_anchor_is_one_finding():
    stages = "      s: x = 1\n      ‸capital-letter‸After s:\n        t: say '{x}'\n"
    assert_findings(f"pipelines:\n  p:\n    stages:\n{stages}")


@pytest.mark.parametrize(
    ("text", "finding", "says"),
    [
        ("pipelines: {p: {takes: {actor: ‸character}}}", "wrong-shape", "`actor: {type: character}`"),
        ("traits: {down: ‸yes/no}", "wrong-shape", "`down: {type: yes/no}`"),
        ("traits: {luck: ‸1..5}", "wrong-shape", "`luck: {range: 1..5}`"),
        ("traits: {luck: 1, down: ‸=self.luck < 1}", "wrong-shape", "`down: {is: ...}`"),
        ("traits: {luck: {default: 1, ‸max: 5}}", "unknown-key", "`range: 0..10`"),
        ("pipelines: {p: {‸takes: [actor]}}", "wrong-shape", "`takes: {actor: {type: character}}`"),
        ("pipelines: {p: {‸stages: [roll: x = 1]}}", "wrong-shape", "Take the dashes away"),
        ("pipelines: {p: {‸roll: x = 1}}", "unknown-key", "A stage goes under `stages`"),
        ("extends: classic\nmaneuvers: {jab: {like: punch, ‸damage: 2}}", "unknown-key", "`stats: {damage: 2}`"),
        ("cast: ‸party.csv", "wrong-shape", "`--cast FILE`"),
        ("‸cast: [Ana, Bo]", "wrong-shape", "`cast: {Ana: {}}`"),
        ("examples: [{expect: ‸hits = 2}]", "wrong-shape", "`expect: {hits: 2}`"),
        ("scene: {states: {a: {next: {b: ‸else}}, b: {}}}", "unknown-name", "write `otherwise`"),
    ],
)
def test_a_slip_in_the_shape(text, finding, says):
    assert_fault(text, finding, says)


def test_the_name_of_a_type_in_quotes_is_a_text():
    rules = load_text('traits: {role: "character"}\ncast: {Ana: {}}\nexamples: [{expect: {Ana.role: character}}]')
    assert [each.passed for each in rules.test()] == [True]


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("swrod", "sword"),
        ("swordd", "sword"),
        ("kinfe", "knife"),
        ("swords", "sword"),
        ("sord", "sword"),
        ("axes", "axe"),
        ("light_pistal", "light_pistol"),
    ],
)
def test_a_misspelt_row_is_not_taken_for_a_new_one(row, meant):
    (found,) = assert_findings(f"extends: classic\ntables: {{weapons: {{‸unread‸{row}: {{damage: 4}}}}}}")
    assert found.hint == f"Did you mean to change `{meant}`?"


def test_new_rows_may_be_much_like_old_ones():
    assert findings_in("extends: classic\ntables: {weapons: {swords: {}, longsword: {}, snake: {}, sword: {}}}") == []


_STARE = "pipelines:\n  stare:\n    gives: {hits: 0}\n    stages:\n      roll: %s = sum(1d6)\n      tell: say '{%s}'\n"


def test_a_misspelt_result_that_is_read_under_its_wrong_name():
    (found,) = assert_findings(_STARE % ("‸never-set‸hit", "hit"))
    assert found.hint == "Did you mean `hits`?"


def test_a_result_that_is_set_or_like_no_value_is_fine():
    assert findings_in(_STARE % ("glare", "glare")) == []
    assert findings_in(_STARE % ("hit", "hit") + "      keep: hits = hit\n") == []


def test_a_menu_that_no_stage_offers():
    (found,) = assert_findings("spends: {‸unread‸luck: {boast: {cost: 1}}}")
    assert "`offer luck to WHO paying PURSE`" in found.hint
