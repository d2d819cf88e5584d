import pytest

import houserule
from support import write_rules
from support.handout_reading import page_of

BASE = """
name: Brawl
options: {rough: no}
traits:
  skills: {each: [kick, duck], range: 0..5}
  nerve: 1
tables:
  tools: {columns: {harm: 0}, stick: {harm: 1}, stone: {harm: 2}}
pipelines:
  hit:
    gives: {x: 0}
    stats: {bonus: 0}
    stages:
      one: x += maneuver.bonus
      two: x += 2
      three: x += 3
      four: if options.rough then x += 4
maneuvers:
  jab: {pipeline: hit}
  hook: {pipeline: hit, stats: {bonus: 1}}
"""
STAGES = "pipelines: {hit: {stages: {%s}}}"


def changes(folder, text, **keywords):
    write_rules(folder, BASE, "base.yaml")
    rules = houserule.load(write_rules(folder, f"extends: ./base.yaml\n{text}"), **keywords)
    return page_of(rules, changes=True).under("This gives only what differs from the base rules, Brawl.", None)


CASES = {
    STAGES % "two: x += 5": ["Changed step two", "  Now: Add 5 to x.", "  Was: Add 2 to x."],
    STAGES % "two: remove": ["Removed step two.", "  Was: Add 2 to x."],
    STAGES % "after two: {more: x -= 1}": ["New step more, after two.", "  Take 1 from x."],
    STAGES % "three: remove, before one: {three: x += 3}": ["Moved step three, first"],
    "tables: {tools: {stick: {harm: 3}}}": ["Changed row stick. Harm: 3 (was: 1)."],
    "tables: {tools: {stone: remove, club: {harm: 4}}}": ["New row club: harm 4.", "Removed row stone: harm 2."],
    "maneuvers: {hook: {stats: {bonus: 2}}}": ["Hook. Bonus: 2 (was: 1)."],
    "maneuvers: {hook: remove}": ["Maneuver: Hook."],
    "traits: {nerve: 3}": ["Nerve. Starts as: 3 (was: 1)."],
    "traits: {duck: 2}": ["Duck. Starts as: 2 (was: 0)."],
    "traits: {skills: {range: 0..9}}": ["Skills. Holds: 0 to 9 (was: 0 to 5)."],
}


@pytest.mark.parametrize("text", CASES)
def test_only_the_change_is_given(tmp_path, text):
    _chapter, _section, *lines = changes(tmp_path, text)
    assert lines == CASES[text]


def test_a_new_maneuver_is_given_in_full(tmp_path):
    lines = changes(tmp_path, "maneuvers: {swing: {like: hook, stats: {bonus: 3}}}")
    assert lines[1] == "New: hit maneuvers"
    assert lines[-2:] == ["Maneuver | Bonus", "Swing | 3"]


def test_a_new_stat_is_given_once_and_then_where_it_is_not_as_usual(tmp_path):
    lines = changes(tmp_path, "pipelines: {hit: {stats: {pace: 3}}}\nmaneuvers: {hook: {stats: {pace: 5}}}")
    assert lines[2:5] == ["All hit maneuvers. New stat pace: usually 3.", "Hook. Pace: 5 (new).", "Step by step"]


def test_a_figure_that_follows_the_usual_one_is_not_listed_and_one_that_stays_behind_is(tmp_path):
    lines = changes(tmp_path, "pipelines: {hit: {stats: {bonus: 2}}}")
    assert lines[2] == "All hit maneuvers. Changed stat bonus. Usually: 2 (was: 0)." and "Jab" not in str(lines)
    lines = changes(tmp_path, "pipelines: {hit: {stats: {bonus: 2}}}\nmaneuvers: {jab: {stats: {bonus: 0}}}")
    assert "Jab. Bonus: still 0." in lines


def test_code_that_is_only_written_differently_is_no_change(tmp_path):
    assert changes(tmp_path, STAGES % 'two: "x+=(2) # as before"') == ["Nothing differs."]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("options: {rough: yes}", "Rough is on. In four (hit): add 4 to x."),
        (
            "options: {mild: no}\n" + STAGES % "after two: {less: if options.mild then x = 0}",
            "So less (hit) is skipped.",
        ),
        (
            "options: {mild: yes}\n" + STAGES % "after two: {less: if options.mild then x = 0}",
            "less (hit): set x to 0.",
        ),
    ],
)
def test_an_option_with_no_words_is_one_line_too(tmp_path, text, line):
    _chapter, only = changes(tmp_path, text)
    assert only.endswith(line)


def test_a_base_that_is_at_fault_by_itself_is_named(tmp_path):
    write_rules(tmp_path, BASE.replace("x += 2", "x += count()"), "base.yaml")
    rules = houserule.load(write_rules(tmp_path, "extends: ./base.yaml\n" + STAGES % "two: x += 2"))
    with pytest.raises(houserule.RuleError, match=r"base\.yaml:14:"):
        page_of(rules, changes=True)


@pytest.mark.parametrize(
    ("name", "also", "base"),
    [
        ("single-roll", [], "Exalted"),
        ("exalted", [], "Exalted"),
        ("mod-dot", ["house-rules/long-track"], "Mod-Dot"),
    ],
)
def test_the_base_is_the_nearest_whole_ruleset(name, also, base):
    assert f"differs from the base rules, {base}." in page_of(houserule.load(name, also=also), changes=True).text


def test_a_folder_of_rules_is_compared_with_the_plain_file_that_it_extends(tmp_path):
    write_rules(tmp_path, BASE, "base.yaml")
    (folder := tmp_path / "mine").mkdir()
    write_rules(folder, STAGES % "two: x += 20", "part.yaml")
    rules = houserule.load(write_rules(folder, "name: Mine\nextends: [../base.yaml, ./part.yaml]", "ruleset.yaml"))
    page = page_of(rules, changes=True)
    assert "differs from the base rules, Brawl." in page.text
    assert "  Now: Add 20 to x." in page.lines


def test_a_step_that_only_reveals_a_value_is_no_change(tmp_path):
    write_rules(tmp_path, BASE, "base.yaml")
    rules = houserule.load(
        write_rules(tmp_path, "extends: ./base.yaml\n" + STAGES % "after two: {show: x = reveal(x)}")
    )
    assert "Nothing differs." in page_of(rules, changes=True).lines


def test_house_rules_gathered_in_one_file_all_count_as_changes():
    rules = houserule.loads("houserule: 1\nextends: [house-rules/forgiving-ones, house-rules/capped-damage]")
    lines = page_of(rules, changes=True).lines
    assert [line for line in lines if line.startswith("Changed step")] == [
        "Changed step cancel",
        "Changed step extra dice",
    ]
