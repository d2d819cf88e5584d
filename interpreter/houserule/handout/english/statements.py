"""Statements in English: a line for each, with the lines of a block below its head."""

from collections.abc import Sequence
from dataclasses import replace

from houserule.handout.constant_folding import Revealed, Template
from houserule.handout.english import idioms
from houserule.handout.english.effects import time_words
from houserule.handout.english.expressions import Phraser
from houserule.handout.english.vocabulary import FUNCTIONS, Level
from houserule.handout.render.blocks import Bullet
from houserule.handout.render.inline import (
    Words,
    capitalised,
    fill,
    joined,
    linked,
    lowered,
    named,
    quiet,
    sentence,
    unstopped,
    words,
)
from houserule.syntax import tree
from houserule.syntax.tree import Block, Expression, Statement

# By the word and the number of things that follow it.
COMMANDS = {
    ("say", 1): "announce {}",
    ("tell", 2): "tell only {}: {}",
    ("stop", 0): "stop here",
    ("stop", 1): "stop here",
    ("refuse", 1): "turn the action down: {}",
    ("start", 1): "begin {}, and go on without waiting for it",
    ("wait", 1): "wait until {}",
}
_ANSWERS = {"number": "any number", "text": "any text"}


def lines_of(block: Block, phraser: Phraser) -> tuple[Bullet, ...]:
    return tuple(line for statement in block for line in _lines(statement, phraser))


def _lines(node: Statement, phraser: Phraser) -> list[Bullet]:
    match node:
        case tree.If():
            return _branches(node, phraser)
        case tree.For():
            head = fill("for each {} among {}", named(node.variable.name), phraser.value(node.items, Level.CLAUSE))
            at_once = ", all at the same moment" if node.together else ""
            return [_nested(words(head, at_once), node.body, phraser)]
        case tree.While():
            return [_nested(fill("repeat as long as {}", phraser.condition(node.condition)), node.body, phraser)]
    return [Bullet(sentence(_clause(node, phraser)))]


def _branches(node: tree.If, phraser: Phraser) -> list[Bullet]:
    lines = [_branch(fill("if {}", phraser.condition(node.condition)), node.then, phraser)]
    rest = node.otherwise
    while len(rest) == 1 and isinstance(inner := rest[0], tree.If):
        lines.append(_branch(fill("otherwise, if {}", phraser.condition(inner.condition)), inner.then, phraser))
        rest = inner.otherwise
    return [*lines, _branch(words("otherwise"), rest, phraser)] if rest else lines


def _branch(head: Words, block: Block, phraser: Phraser) -> Bullet:
    if len(block) == 1 and not isinstance(block[0], tree.If | tree.For | tree.While):
        return Bullet(sentence(fill("{}, {}", head, _clause(block[0], phraser))))
    return _nested(head, block, phraser)


def _nested(head: Words, block: Block, phraser: Phraser) -> Bullet:
    return Bullet(words(capitalised(head), ":"), lines_of(block, phraser) or (Bullet(words("Nothing happens.")),))


def _clause(node: Statement, phraser: Phraser) -> Words:
    match node:
        case tree.Assign(value=Revealed(value=value)):
            return fill(FUNCTIONS["reveal"][1][0], _clause(replace(node, value=value), phraser))
        case tree.Assign():
            lasting = fill(", for {}", time_words(node.lasting, phraser)) if node.lasting else ()
            notes = _roller(node.roller, phraser), _label(node.because, phraser)
            return words(_assignment(node, phraser), lasting, *notes)
        case tree.Pass():
            who = "everyone" if node.who is None else phraser.value(node.who, Level.CLAUSE)
            return fill("let {} pass for {}", time_words(node.time, phraser), who)
        case tree.Ask():
            return _question(node, phraser)
        case tree.Offer():
            who, purse = (phraser.value(each, Level.NOUN) for each in (node.who, node.purse))
            menu = linked("menu", node.menu.name)
            text = fill("let {} buy from {} until they are done, paying with {}", who, menu, purse)
            return words(text, _default(node.default, phraser))
        case tree.Command():
            return _command(node, phraser)
    raise NotImplementedError(f"the handout has no words for `{node.span.text}`")


def _assignment(node: tree.Assign, phraser: Phraser) -> Words:
    value = node.value
    if node.target is None:
        if isinstance(value, tree.Call) and phraser.is_action(value):
            return fill("carry out {}", phraser.action(value))
        return fill("work out {}", phraser.value(value))
    target = phraser.value(node.target, Level.NOUN)
    if node.sign != "=":
        template = {"+=": "add {} to {}", "-=": "take {} from {}"}[node.sign]
        is_a_count = phraser.builtin(value) == "count"
        return fill(template, phraser.value(value, Level.CLAUSE if is_a_count else Level.SUM), target)
    if isinstance(value, tree.Call) and phraser.is_action(value):
        return fill("carry out {}, and call the outcome {}", phraser.action(value), target)
    if isinstance(value, tree.Call) and phraser.builtin(value) == "roll":
        return fill("roll {}, and call the result {}", phraser.dice(*(each.value for each in value.arguments)), target)
    if lessened := idioms.lessened(node.target, value, phraser.builtin):
        amount, floor = (phraser.value(each, Level.SUM) for each in lessened)
        return fill("take {} from {}, leaving at least {}", amount, target, floor)
    if bound := idioms.bound_on(node.target, value, phraser.builtin):
        edge = "at most" if phraser.builtin(value) == "min" else "at least"
        return fill("make {} {} {}", target, edge, phraser.value(bound, Level.SUM))
    return fill("set {} to {}", target, phraser.value(value))


def _roller(roller: tree.Roller | None, phraser: Phraser) -> Words:
    if roller is None:
        return ()
    return fill("; {} rolls{}", phraser.value(roller.who, Level.NOUN), " in secret" if roller.secretly else "")


def _label(because: Expression | None, phraser: Phraser) -> Words:
    if because is None or (isinstance(because, Template) and not because.pieces):
        return ()
    return quiet(fill(", noted as {}", phraser.value(because)))


def _default(default: Expression | None, phraser: Phraser) -> Words:
    return () if default is None else fill("; by default, {}", phraser.value(default))


def _question(node: tree.Ask, phraser: Phraser) -> Words:
    who, name = phraser.value(node.who, Level.NOUN), named(node.question.name)
    if node.kind is not None:
        wanted = fill("for {}, which may be {}", name, _ANSWERS[node.kind.name])
    elif node.choices is None:
        wanted = fill("for the go-ahead to {}", name)
    elif node.most is not None:
        most, choices = phraser.value(node.most, Level.NOUN), phraser.value(node.choices, Level.CLAUSE)
        wanted = fill("to choose {}, up to {} of them, from {}", name, most, choices)
    elif listed := phraser.alternatives(node.choices):
        wanted = fill("to choose {} ({})", name, listed)
    else:
        wanted = fill("to choose {} from {}", name, phraser.value(node.choices, Level.CLAUSE))
    text = joined(["ask", who, "in secret" if node.secretly else "", wanted], " ")
    saying = () if node.saying is None else quiet(fill(". {}", phraser.value(node.saying)))
    return words(text, _default(node.default, phraser), saying)


def _command(node: tree.Command, phraser: Phraser) -> Words:
    template = COMMANDS[node.word, len(node.operands)]
    match node.word, node.operands:
        case "stop", because:
            return words(template, *(_label(each, phraser) for each in because))
        case "wait", (condition,):
            return fill(template, phraser.condition(condition))
        case "start", (tree.Call() as call,):
            return fill(template, phraser.action(call))
    return fill(template, *map(phraser.value, node.operands))


def run_on(lines: Sequence[Bullet]) -> Words:
    """A sentence for each line, in which what stood below it follows a colon."""
    return lowered(joined((sentence(_with_its_block(line)) for line in lines), " "))


def _with_its_block(line: Bullet) -> Words:
    """A block within a block has brackets if more follows it."""
    inner = [lowered(_with_its_block(each)) for each in line.below]
    inner = [
        fill("({})", e) if own.below and e is not inner[-1] else e for e, own in zip(inner, line.below, strict=True)
    ]
    return joined([unstopped(line.text), joined(inner, "; ")], " ")
