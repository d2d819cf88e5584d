"""Words about something that a house rule has changed are left out, and `check` asks for new ones."""

import json

import pytest

import houserule
from support import run_cli, write_rules
from support.handout_reading import rendered

BASE = """houserule: 1
name: Brawl
options:
  slope: {about: Added to each fall., default: 2}
  cruel: no
tables:
  grounds: {columns: {slip: 0, noise: 0}, mud: {slip: 1}}
traits:
  skills: {each: [balance, grip], default: 5}
  heavy: {default: yes, modifies: {footing: 1}}
  drunk: {about: Adds 3 to a fall., default: no, modifies: {footing: 3}}
formulas:
  base: 3
  footing(who): base + options.slope + grounds.mud.slip
  upright(who): who.balance > 0
pipelines:
  test:
    takes: {pool: 1, needed: 6}
    gives: {passed: no}
    stages:
      roll: passed = count(roll(pool, d10) where it >= needed) > 0
  climb:
    takes: {actor: {type: character}}
    gives: {up: no}
    stages:
      hard: up = test(actor.grip, 8).passed
  act:
    takes: {actor: {type: character}}
    gives: {fell: no}
    stages:
      start: fell = no
maneuvers:
  trip:
    ruling: Stay up at difficulty 7.
    pipeline: act
    stages: {start: 'fell = not test(actor.balance, footing(actor)).passed and options.cruel'}
  shove:
    about: A plain test at 6.
    pipeline: act
    when: {it needs Grip 2: actor.grip >= 2}
    stages: {start: fell = test(2).passed}
  scale:
    about: Grip against 8.
    pipeline: act
    stages: {start: fell = not climb(actor).up}
rulings:
  mud: Mud adds 1.
"""
TRIP, SHOVE, SCALE, DRUNK, MUD, GRIP = WORDS = (
    "Stay up at difficulty 7",
    "A plain test at 6",
    "Grip against 8",
    "Adds 3 to a fall",
    "Mud adds 1",
    "it needs Grip 2",
)
HARDER = "maneuvers: {trip: {stages: {start: 'fell = not test(actor.balance, 9).passed and options.cruel'}}}"


def load(text, **keywords):
    return houserule.loads(f"houserule: 1\nextends: ./base.yaml\n{text}", within={"base.yaml": BASE}, **keywords)


def left_out(rules):
    text = rendered(rules.handout()).text
    return {each for each in WORDS if each not in text}


CASES = {
    HARDER: {TRIP},
    "formulas: {base: 5}": {TRIP},
    "options: {slope: 4}": {TRIP},
    "options: {cruel: yes}": {TRIP},
    "tables: {grounds: {mud: {slip: 3}}}": {TRIP, MUD},
    "traits: {heavy: {modifies: {footing: 3}}}": {TRIP},
    "traits: {heavy: no}": {TRIP},
    "traits: {drunk: yes}": {TRIP, DRUNK},
    "traits: {icy: {default: yes, modifies: {footing: 2}}}": {TRIP},
    "traits: {drunk: {modifies: {footing: 4}}}": {DRUNK},
    "pipelines: {test: {takes: {needed: 8}}}": {SHOVE},
    "pipelines: {climb: {stages: {hard: 'up = test(actor.grip, 9).passed'}}}": {SCALE},
    "pipelines: {climb: {stages: {hard: 'up = test(actor.balance, 8).passed'}}}": {SCALE},
    "maneuvers: {shove: {when: {it needs Grip 2: actor.grip >= 4}}}": {SHOVE, GRIP},
    "formulas: {base: '3 # as it was'}": set(),
    "tables: {grounds: {ice: {slip: 5}}}": set(),
    "traits: {icy: {default: no, modifies: {footing: 2}}}": set(),
    "traits: {skills: {default: 1}}": set(),
}


@pytest.mark.parametrize("text", CASES)
def test_words_go_when_what_they_rest_on_changes_and_a_note_says_so(text):
    rules = load(text)
    assert left_out(rules) == CASES[text]
    noted = "\n".join(map(str, rules.notes()))
    assert {each for each in WORDS if each in noted} == CASES[text]
    shorter = rendered(rules.handout(changes=True)).text + rendered(rules.handout(page=True)).text
    assert [each for each in CASES[text] - {GRIP} if each in shorter] == []


def test_an_option_that_is_set_on_loading_counts_too_but_keeps_its_own_words():
    rules = load("", options={"slope": 4})
    assert left_out(rules) == {TRIP} and rules.notes() == []
    assert "Added to each fall." in rules.handout()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HARDER.replace("{stages", "{ruling: Stay up at 9., stages"), "Stay up at 9"),
        (HARDER + "\nhandout: {still_true: trip}", TRIP),
        (HARDER.replace("start: ", "start: {about: It is 9., do: ") + "}", "It is 9"),
    ],
)
def test_each_answer_to_the_note_silences_it(text, words):
    rules = load(text)
    assert rules.notes() == [] and words in rules.handout()


@pytest.mark.parametrize(
    ("default", "words", "holds"),
    [
        ("needed: 8", "Roll 6 dice.", True),
        ("needed: 8", "Roll 6 dice, for a 6.", False),
        ("needed: 8", "Roll for a six with 6 dice.", False),
        ("bonus: 3", "Roll with one die more.", False),
    ],
)
def test_a_new_default_unsettles_only_a_line_that_may_give_the_old_one(default, words, holds):
    base = BASE.replace("needed: 6}", "needed: 6, bonus: 1}").replace("test(2)", "test(6)")
    base += f"handout: {{quick_reference: {{Falls: {{Shove: {{about: '{words}', rests_on: shove.start}}}}}}}}"
    text = f"houserule: 1\nextends: ./base.yaml\npipelines: {{test: {{takes: {{{default}}}}}}}"
    assert (words in houserule.loads(text, within={"base.yaml": base}).handout(page=True)) == holds


def test_the_note_for_a_row_asks_for_a_ruling_and_that_answers_it():
    text = "tables: {grounds: {mud: {slip: 3}}}\n"
    assert "under `rulings`, in a sentence that has “mud” in it" in load(text).notes()[0].hint
    assert load(text + "rulings: {wet: Mud adds 3.}").notes() == []


def test_a_later_file_unsettles_the_words_of_the_house_rule_before_it():
    files = {
        "base.yaml": BASE,
        "a.yaml": "houserule: 1\nabout: The base is 5.\nextends: ./base.yaml\nformulas: {base: 5}\n"
        "handout: {still_true: trip}",
    }
    assert "The base is 5" in houserule.load("a.yaml", within=files).handout(page=True)
    files["b.yaml"] = "houserule: 1\nextends: ./base.yaml\nformulas: {base: 1}"
    rules = houserule.load("a.yaml", also=["b.yaml"], within=files)
    assert "The base is 5" not in rules.handout(page=True) + rules.handout()
    assert left_out(rules) == {TRIP} and {each.file for each in rules.notes()} == {"b.yaml"}


def test_a_note_has_the_line_of_the_change_and_fails_nothing(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE.replace("  upright(who): who.balance > 0\n", ""))
    path = write_rules(tmp_path, "extends: ./base.yaml\nformulas:\n  base: 5")
    finished = run_cli("check", path, "--strict")
    assert finished.status == 0 and "no faults" in finished.stdout
    assert f"{path.name}:3:3: note: " in finished.stderr and "still_true: [trip]" in finished.stderr
    report = json.loads(run_cli("check", path, "--json").stdout)
    assert report["findings"] == [] and [each["code"] for each in report["notes"]] == ["stale-words"]
    assert run_cli("check", path, "--format", "github").stdout.startswith("::notice ")


@pytest.mark.parametrize(
    ("section", "hint"),
    [
        ("still_true: [tripp]", "`trip`"),
        ("quick_reference: {Falls: {Trip: {about: Up at 7., rests_on: act.strat}}}", "`act.start`"),
        ("quick_reference: {Falls: {Trip: {about: Up at 7., options: {cruel: maybe}}}}", "yes"),
        ("edition: slop", "`slope`"),
        ("odds: {a test: {do: tset, of: {pass: passed}}}", "`test`"),
    ],
)
def test_a_name_in_the_section_that_stands_for_nothing_is_a_warning(section, hint):
    rules = load(f"handout: {{{section}}}")
    (found,) = rules.check()
    assert (found.severity, found.line) == ("warning", 3) and hint in found.hint
    assert rules.handout(page=True)
