"""What the options switch off is not shown, and nothing else is lost."""

import operator
import random
from textwrap import indent

import pytest

import houserule
from houserule.api.rules import loaded_of
from houserule.handout.constant_folding import ConstantFolder, Folded
from houserule.read.nodes import from_python
from houserule.syntax import tree
from support.handout_reading import page_of

RULES = """
houserule: 1
options:
  gritty: no
  era: {choices: [old, new]}
  cap: 3
  epic: {is: options.cap > 5}
  twist: {default: no, seen_by: storyteller}
tables:
  caps: {old: 1, new: 9}
traits: {luck: 0}
formulas:
  harsh(who): options.gritty and who.luck < 0
spends:
  edge:
    push: {cost: 1, do: level += 1}
pipelines:
  other: {gives: {fine: yes}}
  act:
    takes: {who: {type: character}, keen: no, level: 0}
    gives: {x: 0, small: {range: 0..1}}
    stages:
      only: |
"""

CASES = {
    "if options.gritty then x = 1 else x = 2": ["Set x to 2."],
    "if not options.gritty and keen then x = 1": ["If keen is yes, set x to 1."],
    "if keen and options.gritty then x = 1\nx += 2": ["Add 2 to x."],
    'if keen or options.era == "old" then x = 1': ["Set x to 1."],
    'if options.era in ["new"] or options.cap not in 1..3 then x = 1\nx += 2': ["Add 2 to x."],
    "x = min(x, options.cap)": ["Make x at most 3."],
    "x = caps[options.era] + (if options.cap - 1 > 2 then level else 7)": ["Set x to 8."],
    "if harsh(who) then x = 1 else x = 2": ["Set x to 2."],
    "if keen:\n  if options.gritty: x = 1\nelse:\n  x = 2": ["If keen is no, set x to 2."],
    "for n in cast where options.gritty:\n  x += 1\nx += 2": ["Add 2 to x."],
    "x = 1\nif not options.gritty then stop\nx = 2": ["Set x to 1.", "Stop here."],
    "again = if options.gritty then level else 0\nwhile again > 0:\n  again -= 1\nx = 2": ["Set x to 2."],
    "mild = not options.gritty\nif mild then x = 1 else x = 2": ["Set x to 1."],
    "if options.epic then x = 1 else x = 2": ["Set x to 2."],
    "if options.twist then x = 1": ["If the option twist is yes, set x to 1."],
    "x = 2 + 3": ["Set x to 2 plus 3."],
}

# The options decide each of these at first, but not by the time that it is tested.
STILL_OPEN = [
    "n = options.cap\nif keen then n = 0\nif n == 0 then x = 77",
    "n = options.cap\nfor each in 1..level:\n  if n == 0 then x = 77\n  n = 0",
    "n = 0\nif keen then n = options.cap\nif n == 0 then x = 77",
    "n = 0\nfor each in 1..level:\n  n = options.cap\nif n == 0 then x = 77",
    "n = options.cap\nask who for n from [0, 1]\nif n == 0 then x = 77",
    "n = options.cap\noffer edge to who paying n\nif n == 0 then x = 77",
    "n = options.cap\nif any(n == 0 for n in [level]) then x = 77",
    "small = options.cap\nif small == 1 then x = 77",
    "if other().fine and options.gritty then x = 77",
]


def steps(code, **options):
    first, *others = page_of(RULES + indent(code, " " * 8), options=options).under("Act", "Other")[2:]
    return [line.strip() for line in [first.removeprefix("Only."), *others] if line]


@pytest.mark.parametrize("code", CASES)
def test_what_the_options_decide_is_worked_in(code):
    assert steps(code) == CASES[code]


def test_other_options_give_other_steps():
    assert steps("if harsh(who) then x = 1", gritty=True) == ["If who counts as harsh, set x to 1."]
    assert steps("if options.cap in 4..5 then x = 1 else x = 2", cap=5) == ["Set x to 1."]


@pytest.mark.parametrize("code", STILL_OPEN)
def test_a_condition_that_is_still_open_stays(code):
    assert [line for line in steps(code) if line.startswith("If ") and line.endswith(", set x to 77.")]


SWITCHED = """
options: {magic: no}
spends:
  edge:
    push: {cost: 1, do: points += 0}
    hex: {cost: 1, when: options.magic, do: points += 0}
pipelines:
  act:
    takes: {points: 1}
    stages:
      spend: offer edge to storyteller paying points
      chant: {about: Words of power., do: if options.magic then points += 1}
maneuvers:
  wave: {pipeline: act}
  fireball: {pipeline: act, when: options.magic}
scene:
  states:
    day: {next: {ritual: options.magic, night: otherwise}}
    ritual: {next: night}
    night: {}
"""


@pytest.mark.parametrize("word", ["Hex", "Chant", "Words of power", "Fireball", "Ritual"])
def test_spends_stages_maneuvers_and_states_come_and_go_with_an_option(word):
    assert word not in page_of(SWITCHED).text
    assert word in page_of(SWITCHED, options={"magic": True}).text


NUMBERS = ["{n} + {n}", "{n} - {n}", "{n} * {n}", "-{n}", "if {t} then {n} else {n}"]
TESTS = ["{n} < {n}", "{n} >= {n}", "{n} == {n}", "{t} != {t}", "{t} and {t}", "{t} or {t}", "not {t}"]
TESTS += ["{n} in {n}..{n}", "{n} not in [{n}, {n}]"]
LEAVES = {"n": ["1", "3", "level", "options.cap", "options.cap"], "t": ["yes", "keen", "options.gritty"]}
MEANINGS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "<": operator.lt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
    "unary -": operator.neg,
    "unary not": operator.not_,
    "if": lambda test, then, otherwise: then if test else otherwise,
    "..": lambda low, high: range(low, high + 1),
    "[]": lambda *items: items,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}


def random_code(chance, kind, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(LEAVES[kind])
    first, *pieces = chance.choice(NUMBERS if kind == "n" else TESTS).split("{")
    return first + "".join(f"({random_code(chance, each[0], depth - 1)}){each[2:]}" for each in pieces)


def value_of(node, inputs):
    if isinstance(node, tree.Operator):
        return MEANINGS[node.sign](*(value_of(each, inputs) for each in node.operands))
    return inputs[node.name] if isinstance(node, tree.Name) else node.value


def test_settled_code_gives_what_the_machine_gives():
    chance = random.Random(7)
    codes = {f"r{number}": random_code(chance, "t", 3) for number in range(150)}
    text = (
        "houserule: 1\noptions: {gritty: no, cap: 0}\npipelines:\n  p:\n    takes: {level: 0, keen: no}\n    gives:\n"
    )
    loaded = houserule.loads(text + "".join(f"      {name}: {{is: '{code}'}}\n" for name, code in codes.items()))
    for options in ({"gritty": True, "cap": 1}, {"gritty": False, "cap": 3}):
        folder = ConstantFolder(loaded_of(loaded).ruleset, options)
        settled = {name: folder.code(from_python(code)) for name, code in codes.items()}
        assert not any(isinstance(node, tree.Field) for node in tree.walk(tuple(settled.values())))
        assert 20 < sum(isinstance(each, Folded) for each in settled.values()) < 130
        for inputs in ({"level": level, "keen": keen} for level in (0, 1, 3) for keen in (False, True)):
            expected = loaded.with_options(options).run("p", inputs).result
            assert {name: value_of(each, inputs) for name, each in settled.items()} == expected
