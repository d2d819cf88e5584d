"""Recognises the shapes of code that have a plainer reading than that of their parts."""

from collections.abc import Callable, Sequence
from itertools import permutations

from houserule.handout.english.names import is_plural
from houserule.handout.english.vocabulary import ARITHMETIC
from houserule.model.ruleset import Ruleset
from houserule.syntax import tree
from houserule.syntax.tree import Expression

# Gives the name of the built-in that a node calls, or an empty text.
Builtin = Callable[[Expression], str]


def is_a_number(node: Expression, builtin: Builtin) -> bool:
    is_a_sum = isinstance(node, tree.Operator) and node.sign in ARITHMETIC
    return is_a_sum or isinstance(node, tree.Literal) or builtin(node) in ("min", "max", "count")


def is_a_list(node: Expression, builtin: Builtin, ruleset: Ruleset) -> bool:
    """A guess from its form or its name, since the tree has no types."""
    if not isinstance(named_by := node.field if isinstance(node, tree.Field) else node, tree.Name):
        return isinstance(node, tree.OverList) or builtin(node) not in ("", "first", "last", "record")
    trait = ruleset.sheet.traits.get(named_by.name) or ruleset.scene.traits.get(named_by.name)
    return trait.item is not None if trait and not trait.derived else is_plural(named_by.name)


def joined_by(sign: str, node: Expression) -> list[Expression]:
    if isinstance(node, tree.Operator) and node.sign == sign:
        return [part for operand in node.operands for part in joined_by(sign, operand)]
    return [node]


def inputs_of(node: Expression, name: str, builtin: Builtin) -> list[Expression]:
    return [each.value for each in node.arguments] if isinstance(node, tree.Call) and builtin(node) == name else []


def place_within(node: tree.Index, builtin: Builtin) -> Expression | None:
    """The PLACE of `LIST[min(PLACE, count(LIST))]`."""
    for place, bound in _either_way(inputs_of(node.key, "min", builtin)):
        if [each.span.text for each in inputs_of(bound, "count", builtin)] == [node.owner.span.text]:
            return place
    return None


def bounded(name: str, inputs: Sequence[Expression], builtin: Builtin) -> tuple[Expression, ...]:
    """The X, LOW and HIGH of `max(LOW, min(HIGH, X))`, written in any order. Nothing if it is not that."""
    for outer, inside in _either_way(inputs):
        for inner, value in _either_way(inputs_of(inside, "min" if name == "max" else "max", builtin)):
            low, high = (outer, inner) if name == "max" else (inner, outer)
            match low, high:
                case tree.Literal(value=int(least)), tree.Literal(value=int(most)) if least <= most:
                    return value, low, high
    return ()


def with_a_floor(items: Expression, builtin: Builtin) -> tuple[Expression, ...]:
    """The LIST and the NUMBER of `join(NUMBER, LIST)`. Nothing if it is not that."""
    match inputs_of(items, "join", builtin):
        case [tree.Literal() as floor, rest]:
            return rest, floor
    return ()


def lessened(target: Expression, value: Expression, builtin: Builtin) -> tuple[Expression, ...]:
    """The AMOUNT and the FLOOR of `TARGET = max(FLOOR, TARGET - AMOUNT)`. Nothing if it is not that."""
    for pair in _either_way(inputs_of(value, "max", builtin)):
        match pair:
            case tree.Literal() as floor, tree.Operator(sign="-", operands=(whole, amount)) if _same(whole, target):
                return amount, floor
    return ()


def bound_on(target: Expression, value: Expression, builtin: Builtin) -> Expression | None:
    """The BOUND of `TARGET = min(TARGET, BOUND)`, or of the same with `max`."""
    inputs = inputs_of(value, "min", builtin) or inputs_of(value, "max", builtin)
    return next((bound for own, bound in _either_way(inputs) if _same(own, target)), None)


def _same(one: Expression, other: Expression) -> bool:
    return isinstance(one, tree.Name) and isinstance(other, tree.Name) and one.name == other.name


def _either_way(inputs: Sequence[Expression]) -> list[tuple[Expression, ...]]:
    return list(permutations(inputs)) if len(inputs) == 2 else []
