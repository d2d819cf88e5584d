"""Checked expressions: every name is resolved, and every node has a type."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

from houserule.base.frozen import frozen
from houserule.base.source import Span
from houserule.model.declarations import Declaration
from houserule.model.ruleset import Action, Layout
from houserule.model.types import Type
from houserule.model.values import Value


class Depth(NamedTuple):
    """How deep a term nests, and the formulas in it, counting the insides of each formula."""

    terms: int
    formulas: int


# Tens of thousands of terms have a few hundred depths between them.
_shared_depth = cache(Depth)


@frozen
class Term:
    span: Span
    type: Type
    parts: tuple[Term, ...]

    @cached_property
    def reads(self) -> frozenset[int]:
        """The slots of the frame that it depends on."""
        return frozenset().union(*(part.reads for part in self.parts))

    @cached_property
    def has_effects(self) -> bool:
        return isinstance(self, Effect) or any(part.has_effects for part in self.parts)

    @cached_property
    def can_fail(self) -> bool:
        """Odds may skip work that nothing reads only where this is false."""
        return self._fails() or any(part.can_fail for part in self.parts)

    @cached_property
    def depth(self) -> Depth:
        terms = formulas = 0
        for part in self.parts:
            terms, formulas = max(terms, part.depth.terms), max(formulas, part.depth.formulas)
        for formula in self._formulas():
            terms, formulas = max(terms, formula.term.depth.terms), max(formulas, formula.term.depth.formulas + 1)
        return _shared_depth(terms + 1, formulas)

    @cached_property
    def may_be_modified(self) -> bool:
        """Whether a modifier may have a part in its value."""
        inside = (isinstance(each, Modified) or each.term.may_be_modified for each in self._formulas())
        return any(inside) or any(part.may_be_modified for part in self.parts)

    def _formulas(self) -> list[Formula]:
        return []

    def _fails(self) -> bool:
        return False


@frozen
class Constant(Term):
    """`name` is how the working calls it, if it has a name."""

    value: Value
    name: str = ""


@frozen
class Local(Term):
    """A value in the frame. One that the compiler made for itself has no name."""

    slot: int
    name: str = ""
    declared: Declaration | None = None
    maybe_unset: bool = False

    @cached_property
    def reads(self) -> frozenset[int]:
        return frozenset((self.slot,))

    def _fails(self) -> bool:
        return self.maybe_unset


@frozen
class Formula:
    """An expression with a frame of its own, whose first slots are its inputs."""

    name: str
    term: Term
    size: int

    @cached_property
    def compiled(self) -> dict[object, Any]:
        """A cache of its compiled forms. Kept here, so that it is freed with a temporary formula."""
        return {}


class Change(NamedTuple):
    """One part of a modifier that the trait `name` bears. `kind` is `set`, `add`, `at_least` or `at_most`."""

    name: str
    kind: str
    applies: Term
    amount: Term
    span: Span


@frozen
class Modified(Formula):
    """A trait or a formula as it is read. `term` is all of it; `base` and `changes` are its parts, for the working.

    For a trait, `declared` calls it derived, since that is what it is to everything that only reads it.
    """

    base: Term
    changes: tuple[Change, ...]
    declared: Declaration | None


@frozen
class Trait(Term):
    """Of the owner in `parts`, a character or the scene. With no parts, an option. `formula` derives it."""

    declared: Declaration
    slot: int
    formula: Formula | None

    def _formulas(self) -> list[Formula]:
        return [self.formula] if self.formula else []

    def _fails(self) -> bool:
        return self.formula is not None and self.formula.term.can_fail


@frozen
class NamedTrait(Term):
    """`who[name]`: `parts` are the owner and the name. Each of `traits` reads its owner from slot 0."""

    traits: dict[str, Trait]

    def _formulas(self) -> list[Formula]:
        return [trait.formula for trait in self.traits.values() if trait.formula]

    def _fails(self) -> bool:
        return self.parts[1].type.choices is None or any(trait.can_fail for trait in self.traits.values())


class Cast(Term):
    """The list of all characters."""


class Unseen(Cast):
    """Those whose sheets are hidden. Only `is_hidden` reads it."""


@frozen
class Field(Term):
    """Of a record."""

    name: str


class Precedence:
    """The levels of the grammar, loosest first. Plain numbers, since the working compares them at every step."""

    IF, OR, AND, NOT, COMPARISON, RANGE, SUM, PRODUCT, ATOM = range(9)


class Operation(NamedTuple):
    """`form` tells the working how to write it: infix, prefix, call, index, field, list, same or value."""

    name: str
    function: Callable[..., Any]
    form: str = "call"
    can_fail: bool = False
    precedence: int = Precedence.ATOM


@frozen
class Apply(Term):
    operation: Operation

    def _fails(self) -> bool:
        return self.operation.can_fail


@frozen
class Choose(Term):
    """`if`, `and` or `or`, by `word`. `parts` are a condition and the values for yes and for no."""

    word: str


class IfItApplies(Choose):
    """A modifier's amount, or else nothing. It differs from an `if` only in that coverage notes it."""


@frozen
class Each(Term):
    """`parts` are a list and what to work out for each item, which goes into `slot`. `kind` is as in the syntax."""

    kind: str
    slot: int

    @cached_property
    def reads(self) -> frozenset[int]:
        return self.parts[0].reads | (self.parts[1].reads - {self.slot})


@frozen
class UseFormula(Term):
    formula: Formula

    def _formulas(self) -> list[Formula]:
        return [self.formula]

    def _fails(self) -> bool:
        return self.formula.term.can_fail


@frozen
class Allowed(Term):
    """`maneuvers(...)`: those of `actions` whose conditions hold. `names` has None for an input given by position."""

    names: tuple[str | None, ...]
    actions: tuple[Action, ...]

    def _fails(self) -> bool:
        return True


class Effect(Term):
    """Stops the machine, so it becomes an instruction of its own."""


class Roll(Effect):
    """`parts` are the number of dice and the die."""


class Draw(Effect):
    """`parts` are the deck and, for a list of cards, how many."""


@frozen
class Call(Effect):
    """`parts` are the action's name or a maneuver, then the inputs. `pick` keeps one result, not the record."""

    names: tuple[str | None, ...]
    actions: tuple[Action, ...]
    pick: str | None = None


def unmodified(term: Term) -> Term:
    """A trait without its modifiers. Any other term is given back as it is."""
    if isinstance(term, Trait) and isinstance(term.formula, Modified):
        return replace(term.formula.base, span=term.span, parts=term.parts)
    if isinstance(term, NamedTrait) and term.may_be_modified:
        return replace(term, traits={name: cast(Trait, unmodified(each)) for name, each in term.traits.items()})
    return term


def stored_trait(span: Span, owner: Term, layout: Layout, declared: Declaration) -> Trait:
    return Trait(span, declared.type, (owner,), declared, layout.places[declared.name], None)


def constant(span: Span, type_: Type, value: Value, name: str = "") -> Constant:
    return Constant(span, type_, (), value, name)


def apply(span: Span, type_: Type, operation: Operation, *parts: Term) -> Apply:
    return Apply(span, type_, parts, operation)


def is_operation(term: Term, operation: Operation) -> bool:
    return isinstance(term, Apply) and term.operation is operation
