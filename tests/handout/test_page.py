"""The one page for players."""

import re

import pytest

import houserule
from houserule.api.rules import loaded_of
from houserule.authoring import scaffold
from houserule.authoring.recipes.cookbook import cookbook
from houserule.authoring.recipes.outline import Outline
from houserule.authoring.recipes.ticking import with_recipe
from houserule.handout.page.odds import Solver
from support import load_text, run_cli
from support.handout_reading import rendered

GAME = """houserule: 1
name: Coins
options:
  bonus: {about: Added to each toss., default: 0}
traits: {luck: 0}
pipelines:
  toss:
    takes: {coins: {type: number}}
    gives: {heads: 0}
    stages:
      roll: faces = roll(coins, d2)
      count: heads = count(faces where it == 2) + options.bonus
      cap: heads = min(heads, 9)
handout:
  quick_reference:
    A toss:
      Heads: {about: Each 2 is a head., rests_on: toss.count}
      Cap: {about: Nine is the most., rests_on: toss.cap}
  odds:
    two coins: {do: toss, with: {coins: 2}, of: {both: heads >= 2, heads: heads}}
"""
STAGES = "pipelines: {toss: {stages: {%s}}}"
ALWAYS = "count: {about: Every coin is a head., do: heads = count(faces)}"


def page(text, **keywords):
    rules = houserule.loads(f"houserule: 1\nextends: ./game.yaml\n{text}", within={"game.yaml": GAME}, **keywords)
    return rendered(rules.handout(page=True)).lines


def house_rules(lines):
    return lines[lines.index("House rules") + 1 : lines.index("Quick reference")]


def test_it_has_the_game_the_authors_words_the_odds_and_the_quick_reference():
    assert page("name: Mine\n" + STAGES % ALWAYS)[:10] == [
        "Mine",
        "House rules for Coins.",
        "House rules",
        "Count. Every coin is a head.",
        "  Odds. Two coins: both 25% → 100%, average heads 1.0 → 2.0.",
        "Quick reference",
        "A toss",
        "◆ Heads. See Count, above.",
        "Cap. Nine is the most.",
        "◆ marks what the house rules change. Odds are exact, and go from without a rule to with it.",
    ]


def test_each_rule_of_a_file_is_taken_away_by_itself():
    both = STAGES % f"{ALWAYS}, cap: 'heads = min(heads, 1)'"
    assert house_rules(page(both)) == [
        "Count. Every coin is a head.",
        "  Odds. Two coins: average heads 0.8 → 1.0.",
        "Cap (toss). Make heads at most 1.",
        "  Odds. Two coins: both 100% → 0%, average heads 2.0 → 1.0.",
    ]


def test_an_option_is_one_line():
    line = "Bonus: 1 (was: 0). Added to each toss. Two coins: both 25% → 75%, average heads 1.0 → 2.0."
    assert house_rules(page("", options={"bonus": 1})) == house_rules(page("options: {bonus: 1}")) == [line]


def test_a_switch_is_one_line_with_the_step_that_it_turns_on():
    text = "options: {lucky: {about: One more head., default: yes}}\n"
    text += STAGES % "after count: {lucky: if options.lucky then heads += 1}"
    assert house_rules(page(text)) == [
        "Lucky is on. One more head. Two coins: both 25% → 75%, average heads 1.0 → 2.0."
    ]
    assert "◆ Heads. Each 2 is a head. But see Lucky, above." in page(text)
    assert "Heads. Each 2 is a head." in page(text, options={"lucky": False})
    rules = houserule.loads(f"houserule: 1\nextends: ./game.yaml\n{text}", within={"game.yaml": GAME})
    assert rendered(rules.handout(changes=True)).lines[2:] == ["Options", "Lucky is on. One more head."]


def test_a_change_to_a_whole_group_or_a_usual_stat_is_one_rule():
    game = "houserule: 1\ntraits: {skills: {each: [a, b, c], range: 0..9}}\n"
    game += "pipelines: {p: {stats: {aim: 0}, stages: {s: 'say \"{maneuver.aim}\"'}}}\n"
    game += "maneuvers: {jab: {pipeline: p}, hook: {pipeline: p}}"
    text = "houserule: 1\nextends: ./game.yaml\ntraits: {skills: {range: 0..5}}\npipelines: {p: {stats: {aim: 2}}}"
    lines = rendered(houserule.loads(text, within={"game.yaml": game}).handout(page=True)).lines
    assert lines[3:] == ["Skills. Each can be 0 to 5 (was 0 to 9).", "Aim (p). Usually 2 (was 0)."]


def test_a_new_usual_cell_is_one_rule():
    game = "houserule: 1\ntables: {tools: {columns: {harm: 0}, saw: {harm: 5}, rope: {}, cup: {}}}"
    text = "houserule: 1\nextends: ./game.yaml\ntables: {tools: {columns: {harm: 2}}}"
    lines = rendered(houserule.loads(text, within={"game.yaml": game}).handout(page=True)).lines
    assert lines[3:] == ["Harm (tools). 2 for all, but saw 5."]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (STAGES % "after count: {lucky: heads += 1}", "Lucky (toss). After count, add 1 to heads."),
        (STAGES % "cap: 'heads = max(0, heads - 2)'", "Cap (toss). Take 2 from heads, leaving at least 0."),
        (STAGES % "cap: remove", "Cap (toss). This step is skipped."),
        ("formulas: {fortune(who): who.luck + 1}", "Fortune. luck plus 1."),
        (
            "options: {lucky: yes}\n" + STAGES % "after count: {more: if options.lucky then heads += 1}",
            "Lucky is on. In more (toss): add 1 to heads. Two coins: both 25% → 75%, average heads 1.0 → 2.0.",
        ),
    ],
)
def test_a_rule_with_no_words_is_named_for_what_it_changes(text, line):
    assert house_rules(page(text))[0] == line


def test_a_sample_that_a_rule_cannot_reach_is_not_solved(monkeypatch):
    solved, solve = [], Solver._solve
    monkeypatch.setattr(Solver, "_solve", lambda self, sample: solved.append(sample) or solve(self, sample))
    page("pipelines: {spin: {gives: {x: 0}, stages: {s: x = 1}}}\ntraits: {cursed: {default: no, modifies: {luck: 1}}}")
    assert solved == []


def test_a_house_rule_can_reword_add_and_remove_lines():
    lines = page(STAGES % ALWAYS + "\nhandout: {quick_reference: {A toss: {Heads: All., Cap: remove, Tails: None.}}}")
    assert lines[lines.index("A toss") + 1 : -1] == ["◆ Heads. All.", "◆ Tails. None."]


def test_a_secret_option_is_not_given_away():
    text = "options: {rigged: {default: 7, seen_by: storyteller}}\n" + STAGES % "cap: heads += options.rigged"
    assert not re.search(r"7|8\.0|Odds\.", "\n".join(page(text)))


def test_a_rule_that_never_ends_has_no_odds():
    lines = page(STAGES % 'cap: "while heads >= 0:\\n  heads += 1d2"')
    assert not any("Odds." in line for line in lines) and "◆ Cap. See Cap, above." in lines
    assert "Some odds of two coins are left out" in lines[-1]


def test_rules_with_no_handout_section_get_an_outline_and_plain_samples():
    game = GAME.partition("handout:")[0].replace("  toss:\n", "  toss:\n    about: Toss some coins.\n")
    text = "houserule: 1\nextends: ./game.yaml\nhandout: {still_true: toss}\n" + STAGES % ALWAYS
    lines = rendered(houserule.loads(text, within={"game.yaml": game}).handout(page=True)).lines
    assert {"  Odds. Toss, coins 5: average heads 2.5 → 5.0.", "Toss. Toss some coins."} <= set(lines)


def test_a_users_text_stays_text():
    markup = "<img src=x> [a](b) **c**"
    rules = load_text(f"handout: {{game: '{markup}', quick_reference: {{'{markup}': {{'{markup}': '{markup}'}}}}}}")
    assert "<img" not in rules.handout(page=True, format="html")
    assert rendered(rules.handout(page=True)).text.count(markup) == 4


def test_it_is_one_page_or_the_changes():
    assert run_cli("handout", "blades", "--page", "--changes").status == 2


@pytest.mark.parametrize("name", [each.name for each in houserule.shipped()])
def test_a_shipped_page_has_words_for_every_line(name):
    text = rendered(houserule.load(name).handout(page=True)).text
    assert "Quick reference" in text and "see the full reference" not in text.lower()
    assert ". See " not in text or name.startswith("house-rules/")


@pytest.mark.parametrize(("edition", "words"), [("second", "More 1s than successes"), ("twentieth", "10 counts twice")])
def test_the_page_follows_the_edition(edition, words):
    rules = houserule.load("classic", options={"edition": edition})
    text = rendered(rules.handout(page=True)).text
    assert f"{edition} edition." in text and words in text and "◆" not in text
    assert len(rendered(rules.handout(changes=True)).under("Options", None)) == 1


@pytest.mark.parametrize(
    ("base", "rule", "kept", "left_out"),
    [
        # An attack has a 6 of its own.
        (
            "classic",
            "pipelines: {check: {takes: {difficulty: 7}}}",
            "Difficulty. It is 6, and",
            "at difficulty 6. Each",
        ),
        (
            "classic",
            "pipelines: {attack: {stages: {difficulty: difficulty = 7}}}",
            "Roll them at difficulty 6",
            "It is 6",
        ),
        ("classic", "pipelines: {attack: {stages: {halve: remove}}}", "Stamina + 2", "They halve"),
        ("classic", "options: {ones_cancel_damage: yes}", "◆ Ones. Each 1 cancels a success, even on", "except on"),
        (
            "classic",
            "maneuvers: {butt: {like: punch, stats: {difficulty: 1}}}",
            "1 (added to the difficulty of 6)",
            "◆",
        ),
        ("exalted", "tables: {weapons: {straight_sword: {damage: 5}}}", "earns up to three dice", "◆"),
    ],
)
def test_a_page_keeps_what_still_holds_and_only_that(base, rule, kept, left_out):
    rules = load_text(f"extends: {base}\n{rule}")
    text = rendered(rules.handout(page=True)).text
    assert kept in text and left_out not in text


def test_a_line_goes_with_what_a_whole_system_takes_out():
    assert "Dazed" not in houserule.load("play-by-post").handout(page=True)


def test_the_first_rule_of_the_readme_draws_no_note():
    rules = load_text("extends: classic\npipelines: {check: {stages: {after tens: {double: rolled += tens}}}}")
    assert rules.notes() == [] and "is a success. But see *Double*" in rules.handout(page=True)


def with_recipes(*titles):
    file = Outline("mine.yaml", "houserule: 1\nextends: classic\n")
    for title in titles:
        file = with_recipe(file, cookbook()[title], {})
    return houserule.loads(file.text)


def test_the_recipes_have_their_own_words_and_draw_no_note():
    titles = [title for title in cookbook() if title != "Initiative once a fight"]
    rules = with_recipes(*titles)
    assert rules.notes() == []


def test_a_recipes_odds_are_those_of_the_dice():
    # Without cancelling, five dice fail one time in 32, and each is half a success.
    lines = house_rules(rendered(with_recipes("1s do not cancel").handout(page=True)).lines)
    assert lines[0].endswith(cookbook()["1s do not cancel"].sentence)
    assert re.search(r"success \d+% → 97%, average successes [\d.]+ → 2\.5\.", lines[1])


def test_a_starter_draws_no_note():
    starter = scaffold.starter_house_rule(loaded_of(houserule.load("classic")), "classic")
    assert houserule.loads(starter.text).notes() == []


@pytest.mark.parametrize(
    "rule",
    [
        "maneuvers: {hail: {like: full_auto, stats: {accuracy: 8}}}",
        "pipelines: {defend: {stages: {abort: aborts = no}}}",
        "formulas: {defends_by_celerity: no}",
        "options: {old_results: [all]}",
        "pipelines: {attack: {stats: {accuracy: 7}}}",
        "tables: {weapons: {columns: {reloading: 1}}}",
    ],
)
def test_the_changes_of_a_one_line_rule_are_under_200_words(rule):
    assert len(load_text(f"extends: classic\n{rule}").handout(changes=True).split()) < 200
