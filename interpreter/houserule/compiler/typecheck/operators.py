"""Checks the operands of each operator, and picks its operation from the table."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from houserule.base.diagnostics import Fault, error
from houserule.base.source import Span
from houserule.compiler.scope import Scope, Variable
from houserule.compiler.typecheck.assignable import (
    check_can_equal,
    common_type,
    is_dice_literal,
    list_compared,
    mismatch,
    need,
    quoted,
    totalled,
)
from houserule.model import operations, types
from houserule.model.terms import Apply, Choose, Constant, Local, Operation, Term, apply, constant, is_operation
from houserule.model.types import Type
from houserule.read.merge import removed_names
from houserule.syntax import tree

_NAMED_KINDS = ("character", "maneuver", "record")


def check_operator(node: tree.Operator, scope: Scope) -> Term:
    sign, span = node.sign, node.span
    terms: list[Term] = []
    for index, written in enumerate(node.operands):
        with _guarded_by(terms[0], scope) if index == 1 and sign in ("if", "and") else nullcontext():
            terms.append(scope.check(written))
    if sign in operations.COMPARISONS or sign in ("in", "not in"):
        _check_not_a_list(terms[0], sign, terms[1])
    match sign:
        case "()":
            return terms[0]
        case "[]":
            return list_term(span, terms)
        case "if":
            branches = terms[1:]
            if any(branch.type.kind == "number" for branch in branches):
                branches = [totalled(branch) for branch in branches]
            shared = common_type(branches, "the two values of an `if`")
            return Choose(span, shared, (need(terms[0], types.TRUTH, "`if`"), *branches), "if")
        case "and" | "or":
            return logic(span, sign, *(need(term, types.TRUTH, f"`{sign}`") for term in terms))
        case "unary not":
            return apply(span, types.TRUTH, operations.NOT, need(terms[0], types.TRUTH, "`not`"))
        case "unary +":
            return need(terms[0], types.FRACTION, "`+`")
        case "unary -":
            operand = need(terms[0], types.FRACTION, "`-`")
            if isinstance(operand, Constant):
                return constant(span, operand.type, operations.NEGATE.function(operand.value))
            return apply(span, operand.type, operations.NEGATE, operand)
        case "..":
            ends = (need(term, types.NUMBER, "`..`") for term in terms)
            return apply(span, types.list_of(types.NUMBER), operations.THROUGH, *ends)
        case "in" | "not in":
            found = _membership(span, terms[0], terms[1], scope)
            return found if sign == "in" else apply(span, types.TRUTH, operations.NOT, found)
        case "==" | "!=":
            return apply(span, types.TRUTH, operations.COMPARISONS[sign], *_comparable(terms[0], terms[1], scope))
        case "<" | "<=" | ">" | ">=":
            sides = (need(term, types.FRACTION, f"`{sign}`") for term in terms)
            return apply(span, types.TRUTH, operations.COMPARISONS[sign], *sides)
    return arithmetic(span, sign, terms[0], terms[1])


def _check_not_a_list(left: Term, sign: str, right: Term) -> None:
    """A roll is a list of faces, which people often take for one of them."""
    is_membership = sign.endswith("in")
    mirrored = [] if is_membership else [(right, operations.MIRRORED[sign], left)]
    for items, how, other in [(left, sign, right), *mirrored]:
        one = other.type.items.kind if is_membership else other.type.kind
        if (
            items.type.kind == "list"
            and one == items.type.items.kind in ("number", "text")
            and not is_dice_literal(items)
        ):
            raise list_compared(items, how, other)
        if items.type.kind == "die" and one == "number":
            raise mismatch(items, types.NUMBER, f"`{sign}`")


@contextmanager
def _guarded_by(test: Term, scope: Scope) -> Iterator[None]:
    """In `if name in LIST then table[name]`, a name that is not in the list never reaches the table."""
    is_membership = is_operation(test, operations.IN) or is_operation(test, operations.IN_TABLE)
    size = len(scope.inner)
    if is_membership and isinstance(item := test.parts[0], Local) and item.type.kind == "text":
        scope.inner.append(Variable(item.name, item.slot, _narrowed(item.type, test.parts[1].type, scope), item.span))
    try:
        yield
    finally:
        del scope.inner[size:]


def _narrowed(text: Type, within: Type, scope: Scope) -> Type:
    allowed = scope.program.ruleset.tables[within.table].rows if within.table else within.items.choices
    return types.TEXT if text.choices and allowed is not None and not set(text.choices) & set(allowed) else text


def logic(span: Span, word: str, left: Term, right: Term) -> Term:
    decided = constant(span, types.TRUTH, word == "or")
    return Choose(span, types.TRUTH, (left, decided, right) if word == "or" else (left, right, decided), word)


def list_term(span: Span, items: list[Term]) -> Term:
    return apply(span, types.list_of(common_type(items, "the items of a list")), operations.LIST, *items)


def as_list(term: Term, like: Type) -> Term:
    """Wraps a single item in a list, so that it can be combined with a list of type `like`."""
    is_list = term.type.kind == "list" and not (like.items.kind == "list" and term.type.items.kind != "list")
    return need(term, like, "this") if is_list or term.type.kind == "unknown" else list_term(term.span, [term])


def among(term: Term, items: Term) -> Term:
    """As `as_list`, for what to take out of `items`: a name stands for the first row or character that has it."""
    if term.type.kind == "text" and _has_name(items.type.items):
        return apply(term.span, items.type, operations.FIRST_CALLED, as_text(term), items)
    return as_list(term, items.type)


def arithmetic(span: Span, sign: str, left: Term, right: Term) -> Term:
    left, right = (need(term, types.FRACTION, f"`{sign}`") for term in (left, right))
    operation = operations.ARITHMETIC[sign]
    if isinstance(right, Constant) and sign in ("/", "mod"):
        try:
            operation.function(1, right.value)
        except Fault as fault:
            raise fault.at(span) from None
    is_fraction = sign == "/" or "fraction" in (left.type.kind, right.type.kind)
    return apply(span, types.FRACTION if is_fraction else types.NUMBER, operation, left, right)


def _names(type_: Type, scope: Scope) -> tuple[str, ...] | None:
    """The texts that a value of this type can equal."""
    ruleset = scope.program.ruleset
    names = type_.choices
    if type_.kind == "maneuver":
        names = tuple(ruleset.maneuvers)
    elif type_.kind == "record" and type_.table:
        names = (*ruleset.tables[type_.table].rows, "custom")
    elif type_.kind == "character" and scope.characters:
        names = tuple(scope.characters)
    return names if names is None or not type_.optional else (*names, "none")


def as_text(term: Term) -> Term:
    """A character, a row or a maneuver equals its name, and none equals the text "none"."""
    if term.type.kind == "text" and not term.type.optional:
        return term
    operation = operations.NONE_AS_TEXT if term.type.kind in ("text", "none") else operations.NAME_OF
    return apply(term.span, types.TEXT, operation, term)


def _has_name(type_: Type) -> bool:
    return type_.kind in _NAMED_KINDS and (type_.kind != "record" or type_.table is not None)


def _comparable(left: Term, right: Term, scope: Scope) -> tuple[Term, Term]:
    if "number" in (left.type.kind, right.type.kind):
        left, right = totalled(left), totalled(right)
    for subject, other in sorted(((left, right), (right, left)), key=lambda pair: isinstance(pair[0], Constant)):
        is_named = _has_name(subject.type)
        by_name = other.type.kind == "text" or (other.type.kind == "none" and subject.type.kind in ("text", "record"))
        if by_name and (is_named or subject.type.kind == "text"):
            if other.type.kind == "text" and not scope.lenient and not (left.reads | right.reads) & scope.loose:
                names = _names(subject.type, scope)
                # A base may ask about what a house rule has removed. The answer is no.
                if names is not None and other.span.source.shipped:
                    names = (*names, *removed_names(scope.program.ruleset.document.rules))
                check_can_equal(other.span, names, _names(other.type, scope), subject)
            return as_text(left), as_text(right)
    if types.unify(left.type, right.type) is None:
        message = f"{quoted(left)} is {left.type}, so it can never equal {right.type}"
        hint = "Compare two values of one kind."
        if left.type.kind == "list":
            hint = f"To look at the items, write `X in {left.span.text}` or `count({left.span.text} where it == X)`."
        elif left.type.kind == "truth":
            hint = "Compare it with `yes` or `no`, with no quotes."
        raise error(left.span.through(right.span), "wrong-type", message, hint)
    return left, right


def _membership(span: Span, item: Term, items: Term, scope: Scope) -> Term:
    if items.type.kind == "table":
        table = scope.program.ruleset.tables[items.type.table or ""]
        key = as_text(item) if _has_name(item.type) else item
        key = need(key, types.NUMBER if table.ranges else types.TEXT, f"the table `{table.name}`")
        return apply(span, types.TRUTH, operations.IN_TABLE, key, items)
    items = need(items, types.list_of(types.UNKNOWN), "`in`")
    for member in items.parts if is_operation(items, operations.LIST) else ():
        _comparable(item, member, scope)
    item, member = _comparable(item, Term(items.span, items.type.items, (items,)), scope)
    if isinstance(member, Apply):
        convert = member.operation.function
        items = apply(items.span, items.type, Operation("names", lambda all_: tuple(map(convert, all_)), "same"), items)
    return apply(span, types.TRUTH, operations.IN, item, items)
