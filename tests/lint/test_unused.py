"""A house rule that would change nothing is pointed out."""

import pytest

import houserule
from support import load_text, write, write_rules
from support.marked import assert_fault, game


def warnings_of(text):
    return [(each.code, each.line, each.hint) for each in load_text(f"extends: classic\n{text}").warnings]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tables:\n  weapon: {sword: {damage: 9}}\n", "weapons"),
        ("tables:\n  armors: {plate: {rating: 4}}\n", "armours"),
        ("formulas:\n  natural_soke(who, kind): 0\n", "natural_soak"),
        ("traits:\n  strenght: 3\n", "strength"),
        ("pipelines:\n  atack: {stages: {mine: stop}}\n", "attack"),
    ],
)
def test_a_new_name_that_is_nearly_an_old_one(text, meant):
    assert warnings_of(text) == [("unread", 3, f"Did you mean to change `{meant}`?")]


def test_a_new_name_that_is_like_no_other_is_fine():
    assert warnings_of("traits:\n  clan: {type: text}\nformulas:\n  grudge(who): who.status * 2\n") == []


_BASE = """\
houserule: 1
pipelines:
  climb:
    gives: {height: 0}
    stages:
      grip: grip = 2
      pull: height = grip
"""


def warnings_over_climb(tmp_path, side, code):
    write(tmp_path, _BASE, "base.yaml")
    rule = f"extends: ./base.yaml\npipelines:\n  climb:\n    stages:\n      {side}:\n        mine: {code}\n"
    return [(each.code, each.line, each.hint) for each in houserule.load(write_rules(tmp_path, rule)).warnings]


def test_a_change_that_a_later_stage_overwrites(tmp_path):
    assert warnings_over_climb(tmp_path, "before pull", "height += 2") == [
        ("lost-change", 6, "Put this under `after pull`.")
    ]


def test_a_change_that_comes_too_late(tmp_path):
    assert [found[:2] for found in warnings_over_climb(tmp_path, "after pull", "grip += 2")] == [("lost-change", 6)]


@pytest.mark.parametrize(("side", "code"), [("after pull", "height += 2"), ("before pull", "grip += 2")])
def test_a_change_in_the_right_place(tmp_path, side, code):
    assert warnings_over_climb(tmp_path, side, code) == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [("traits: {‸Strength: 5}", "`strength`"), ("tables: {weapons: {‸Sword: {damage: 9}}}", "`sword`")],
)
def test_a_name_that_differs_only_in_case(text, meant):
    assert_fault(f"extends: classic\n{text}\n", "bad-name", meant)


def test_a_fraction_is_blamed_on_the_house_rule_that_brought_it():
    text = "extends: classic\npipelines:\n  attack:\n    stages:\n      extra dice: ‸extra_dice = net / 2\n"
    assert_fault(text, "unrounded", "round_down")


def test_a_misspelt_thing_on_a_menu_is_not_taken_for_a_new_one(tmp_path):
    base = write_rules(tmp_path, game("x = 3\noffer edge to actor paying x"), "base.yaml")
    rules = houserule.load(write_rules(tmp_path, f"extends: {base.name}\nspends: {{edge: {{sharpens: {{cost: 1}}}}}}"))
    assert [each.hint for each in rules.warnings if each.marked == "sharpens"] == ["Did you mean to change `sharpen`?"]


def test_a_change_to_something_of_the_base_is_not_taken_for_a_new_thing():
    changes = "formulas: {usual_move(who): '\"punch\"'}\ntraits: {aimed: {range: 0..9}}\n"
    assert warnings_of(changes) == []
