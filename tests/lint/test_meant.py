"""A change under the wrong heading or name is pointed to the right one, and something new is left alone."""

import pytest

from support.marked import assert_fault, assert_findings, findings_in

BASE = "extends: classic\n"


def after(stage, code):
    return f"{BASE}pipelines:\n  attack:\n    stages:\n      after {stage}:\n        mine: {code}\n"


@pytest.mark.parametrize(
    ("text", "finding", "says"),
    [
        ("‸weapons:\n  katana: {damage: 3}", "unknown-key", "the table `weapons`, put it under `tables`"),
        ("‸edition: second", "unknown-key", "the option `edition`, put it under `options`"),
        ("‸stages:\n  cancel: cancelled = 0", "unknown-key", "Stages belong to a pipeline"),
        ("‸flaws: {}", "unknown-key", "pipelines, maneuvers"),
        ("pipelines:\n  ‸punch: {stages: {daze: remove}}", "breaks-base", "put it under `maneuvers`"),
        ("maneuvers:\n  ‸attack: {stages: {daze: remove}}", "duplicate-key", "put it under `pipelines`"),
        ("formulas:\n  daze_limt: ‸who.stamina", "unknown-name", "Did you mean to change `daze_limit`?"),
        ("formulas:\n  reach: {‸takes: [who], is: 1}", "unknown-key", "`reach(who): ...`"),
        ("traits:\n  rage: {default: no, ‸triggers: {when: self.prone}}", "unknown-key", "at the margin"),
        ("spends: {blood: {heal: {cost: 2 ‸blood}}}", "syntax", "If `blood` is the unit, leave it out"),
        ("traits:\n  lore: {default: 0, ‸group: abilities}", "unknown-key", "`abilities: {each: [lore]}`"),
    ],
)
def test_an_entry_in_the_wrong_place(text, finding, says):
    assert_fault(BASE + text, finding, says)


@pytest.mark.parametrize(
    ("text", "home"),
    [
        ("traits: {‸unread‸initiative_rating: who.wits}", "formulas"),
        ("formulas: {‸unread‸wound_penalty: 0}", "traits"),
        ("tables: {‸unread‸sword: {damage: 5}}", "weapons"),
    ],
)
def test_a_change_that_would_pass_for_something_new(text, home):
    (found,) = assert_findings(BASE + text)
    assert found.hint.endswith(f"put it under `{home}`.")


def test_something_new_may_be_named_like_something_old():
    traits = "traits:\n  blond: {default: no, modifies: {appearance: 1}}\n  crone: no\n"
    feast = "pipelines:\n  feast:\n    takes: {actor: {type: character}}\n    stages: {drink: actor.blood += 3}\n"
    assert findings_in(BASE + traits + feast) == []


def test_a_misspelt_pipeline_is_known_by_its_stages():
    assert_findings(f"{BASE}pipelines:\n  ‸unread‸chek:\n    takes: {{difficulty: 7}}\n    stages: {{botch: stop}}")


@pytest.mark.parametrize("name", ["attacker", "defender", "enemy", "self"])
def test_another_word_for_a_character(name):
    assert_fault(after("pool", f"pool += ‸{name}.wits"), "unknown-name", "Write `actor.wits` or `target.wits`.")


def test_a_misspelt_character_is_still_a_misspelling():
    assert_fault(after("pool", "pool += ‸targt.wits"), "unknown-name", "Did you mean `target`?")


def test_a_bonus_that_only_a_miss_would_keep():
    (found,) = assert_findings(after("pool", "‸lost-change‸damage += 2"))
    assert found.hint == "Put this under `after damage`."
    assert findings_in(after("damage", "damage += 2")) == []


@pytest.mark.parametrize(
    ("modifies", "hint"),
    [
        ("modifies: ‸wrong-shape‸stamina - 1", "Write `modifies: {stamina: -1}`."),
        ("‸wrong-shape‸modifies:\n      - stamina: -1", "Take the dashes away, so that each line is `name: ...`."),
    ],
)
def test_a_misshapen_part_is_one_finding_and_stays_in_its_trait(modifies, hint):
    (found,) = assert_findings(f"{BASE}traits:\n  frail:\n    default: no\n    {modifies}\n")
    assert found.hint == hint


@pytest.mark.parametrize(
    "removal", ["maneuvers: {bite: remove}", "maneuvers: {reload: remove}", "tables: {aims: {precise: remove}}"]
)
def test_what_the_base_only_asks_about_can_be_removed(removal):
    assert findings_in(BASE + removal) == []
