"""Constant folding for the handout: puts the options' values into parsed code, and drops the code that they disable."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from houserule.base.collector import words_in
from houserule.base.diagnostics import Fault
from houserule.base.frozen import frozen
from houserule.compiler.typecheck.builtins import BUILTINS
from houserule.model.operations import NONE_AS_TEXT, OPERATORS, bounded
from houserule.model.ruleset import FormulaText, Modifier, Ruleset
from houserule.model.values import Maneuver, Record, Value
from houserule.read.merge import AS_BEFORE, Stacked
from houserule.read.nodes import Scalar
from houserule.syntax import tree
from houserule.syntax.parser import parse_code, parse_expression, parse_template
from houserule.syntax.tree import Block, Expression, Statement, walk

# Fields in which a name is a label or a place to store, and is not evaluated.
_LABELS = ("target", "field", "callee", "variable", "question", "kind", "menu", "purse")

# The value of an expression that is known only in play.
_UNKNOWN = object()


@frozen
class Folded(Expression):
    """A value that the options decide. `option` is set if it is the value of that option itself."""

    value: Value
    option: str = ""

    def parts(self) -> tuple[object, ...]:
        return ()


@frozen
class Template(Expression):
    """A text, cut into its words and the expressions between them."""

    pieces: tuple[str | Expression, ...]


@frozen
class Revealed(Expression):
    """`reveal(X)` as the whole value of an assignment or a definition. Anywhere else it is folded to X."""

    value: Expression


@frozen
class BuiltOn(Expression):
    """A definition in which `as_before` stays a name for the `earlier` one, whose `inputs` may go by other names."""

    value: Expression
    earlier: Expression
    inputs: dict[str, str]


def names_set_in(code: Block) -> set[str]:
    names = set()
    for node in walk(code):
        match node:
            case tree.Assign(target=tree.Name() as name) | tree.Offer(purse=tree.Name() as name):
                names.add(name.name)
            case tree.Ask(question=name) | tree.For(variable=name):
                names.add(name.name)
    return names


class ConstantFolder:
    """Folds code under one set of options."""

    def __init__(self, ruleset: Ruleset, options: dict[str, Value]) -> None:
        self._ruleset, self._options = ruleset, options
        self._locals: frozenset[str] = frozenset()
        self._known: dict[str, Value] = {}
        self._declared: frozenset[str] = frozenset()
        self._formulas: dict[Scalar, Value] = {}
        self._stages: dict[object, tuple[Block, dict[str, Value]]] = {}
        self._as_before: Expression | None = None

    def with_locals(self, names: Iterable[str], known: dict[str, Value] | None = None) -> ConstantFolder:
        """A folder for code with these local names, which shadow the ruleset's. Some may have `known` values."""
        other = ConstantFolder(self._ruleset, self._options)
        other._locals, other._formulas, other._known = frozenset(names), self._formulas, known or {}
        other._stages = self._stages
        return other

    def stages(self, codes: Iterable[Scalar], declared: Iterable[str] = ()) -> list[Block]:
        """Stages that run in order, up to one that always stops.

        A `declared` value may be changed to fit as it is stored, so what it holds is not followed.
        """
        self._declared, self._known = frozenset(declared), {}
        blocks: list[Block] = []
        for code in codes:
            if not blocks or not _ends(blocks[-1]):
                blocks.append(self._stage(code))
        self._known = {}
        return blocks

    def _stage(self, code: Scalar) -> Block:
        """The maneuvers of a pipeline share most of its stages, so each is folded once."""
        key = code, self._locals.intersection(words_in(code.text)), self._declared, repr(self._known)
        if key not in self._stages:
            self._stages[key] = self._block(parse_code(code)), dict(self._known)
        block, known = self._stages[key]
        self._known = dict(known)
        return block

    def code(self, code: Scalar) -> Expression:
        written, ruleset = parse_expression(code), self._ruleset
        names = (self._locals, ruleset.formulas, ruleset.tables, ruleset.maneuvers)
        if isinstance(code, Stacked) and not any(AS_BEFORE in each for each in names):
            return self._built_on(written, code)
        return self._expression(written)

    def _built_on(self, written: Expression, code: Stacked) -> Expression:
        """The earlier code is written in where that is safe. Doing so twice would double the text with each file."""
        earlier = self.with_locals(self._locals if code.inputs is None else code.inputs).code(code.earlier)
        value, inputs = self._expression(written), code.inputs or {}
        uses = sum(isinstance(each, tree.Name) and each.name == AS_BEFORE for each in walk(value))
        is_renamed = any(theirs != own for theirs, own in inputs.items())
        if uses and (uses > 1 or is_renamed) and self._value(earlier) is _UNKNOWN:
            return BuiltOn(written.span, value, earlier, inputs)
        self._as_before = earlier
        value, self._as_before = self._expression(written), None
        return value

    def may_apply(self, modifier: Modifier) -> bool:
        return not modifier.when or self.verdict(self.with_locals(modifier.inputs).code(modifier.when)) is not False

    def definition(self, code: Scalar) -> Expression:
        written = parse_expression(code)
        return Revealed(written.span, self.code(code)) if self._revealed(written) else self.code(code)

    def verdict(self, condition: Expression) -> bool | None:
        """Whether a folded condition holds, or None if that is known only in play."""
        value = self._value(condition)
        return value if type(value) is bool else None

    def _block(self, block: Block) -> Block:
        folded: Block = ()
        for statement in block:
            if not _ends(folded):
                folded += self._statement(statement)
        return folded

    def _statement(self, node: Statement) -> Block:
        if isinstance(node, tree.If):
            return self._if(node)
        if isinstance(node, tree.While) and self.verdict(self._expression(node.condition)) is False:
            return ()
        if isinstance(node, tree.While | tree.For):
            self._forget((node,))
            before = dict(self._known)
            head = self._fold_parts(replace(node, body=()))
            body, self._known = self._block(node.body), before
            if isinstance(head, tree.For) and isinstance(head.items, Folded) and head.items.value == ():
                return ()
            return (replace(head, body=body),) if body or self._has_effects(head) else ()
        folded = self._fold_parts(node)
        if isinstance(node, tree.Assign) and (shown := self._revealed(node.value)):
            is_same = node.sign == "=" and node.target is not None and node.target.span.text == shown.span.text
            if node.target is None or (is_same and not self._starts_a_clock(node)):
                if not self._has_effects(shown):
                    return ()
            elif not isinstance(folded.value, Folded):
                folded = replace(folded, value=Revealed(node.span, folded.value))
        self._forget((node,))
        match folded:
            case tree.Assign(target=tree.Name(name=name), sign="=", value=Folded(value=value)):
                if name not in self._declared and type(value) in (int, bool, str):
                    self._known[name] = value
        return (folded,)

    def _starts_a_clock(self, node: tree.Assign) -> bool:
        name = node.target.field.name if isinstance(node.target, tree.Field) else ""
        return name in self._ruleset.sheet.clocks or name in self._ruleset.scene.clocks

    def _revealed(self, node: Expression) -> Expression | None:
        match node:
            case tree.Call(callee=tree.Name(name="reveal" as name), arguments=(tree.Argument(value=value),)):
                return None if name in self._ruleset.formulas or name in self._ruleset.actions else value
        return None

    def _if(self, node: tree.If) -> Block:
        condition = self._expression(node.condition)
        if (verdict := self.verdict(condition)) is not None:
            return self._block(node.then if verdict else node.otherwise)
        before = dict(self._known)
        then, self._known = self._block(node.then), dict(before)
        otherwise, self._known = self._block(node.otherwise), before
        self._forget(then + otherwise)
        if not then and otherwise:
            condition, then, otherwise = tree.Operator(node.span, "unary not", (condition,)), otherwise, ()
        return (tree.If(node.span, condition, then, otherwise),) if then or self._has_effects(condition) else ()

    def _forget(self, code: Block) -> None:
        # A menu shares the values of whatever offers it.
        if any(isinstance(node, tree.Offer) for node in walk(code)):
            self._known.clear()
        for name in names_set_in(code) if self._known else ():
            self._known.pop(name, None)

    def _fold_parts(self, node: Any) -> Any:
        """A copy of a node with each expression in it folded."""
        parts = {
            name: self._fold_part(value)
            for name, value in vars(node).items()
            if name != "span" and not (isinstance(value, tree.Name) and name in _LABELS)
        }
        return replace(node, **parts)

    def _fold_part(self, part: Any) -> Any:
        match part:
            case Expression():
                return self._expression(part)
            case tree.Argument():
                return part._replace(value=self._expression(part.value))
            case tree.Roller():
                return part._replace(who=self._expression(part.who))
            case tree.Time():
                return part._replace(length=self._expression(part.length))
        return tuple(map(self._fold_part, part)) if isinstance(part, tuple) else part

    def _expression(self, node: Expression) -> Expression:
        if shown := self._revealed(node):
            return self._expression(shown)
        match node:
            case tree.Operator(sign="()", operands=(inner,)):
                return self._expression(inner)
            case tree.Operator():
                return self._operator(self._fold_parts(node))
            case tree.Text():
                return Template(node.span, self._fold_part(parse_template(node)))
            case tree.Field(owner=tree.Name(name="options"), field=option) if "options" not in self._locals:
                return self._option(option.name, node)
            case tree.Name(name=name) if name == AS_BEFORE and self._as_before and name not in self._locals:
                return self._as_before
            case tree.Name(name=name) if name not in self._locals and name in self._ruleset.formulas:
                return self._formula(name, node)
            case tree.OverList():
                outer = self._locals, self._known
                own = {"it", node.variable.name} if node.variable else {"it"}
                self._locals, self._known = self._locals | own, {n: v for n, v in self._known.items() if n not in own}
                folded: Expression = self._fold_parts(node)
                self._locals, self._known = outer
                return self._filtered(folded)
        folded = self._fold_parts(node)
        match folded:
            case tree.Call(callee=tree.Name(name=name)) if name in self._ruleset.formulas:
                return folded if self._has_effects(folded) else self._formula(name, folded)
            case tree.Call(
                callee=tree.Name(name="count"), arguments=(tree.Argument(value=Folded(value=tuple() as all_)),)
            ):
                return folded if "count" in self._ruleset.actions else Folded(node.span, len(all_))
            case tree.Field(owner=Folded(value=Record() as record), field=field) if field.name in record.fields:
                return Folded(node.span, record.fields[field.name])
            case tree.Index(owner=tree.Name(name=name), key=Folded(value=key)) if name not in self._locals:
                if (table := self._ruleset.tables.get(name)) and table.has(key):
                    return Folded(node.span, table.look_up(key))
        return folded

    def _filtered(self, node: Expression) -> Expression:
        if isinstance(node, tree.OverList) and node.kind == "where" and not self._has_effects(node.items):
            verdict = False if self._value(node.items) == () else self.verdict(node.body)
            return node if verdict is None else node.items if verdict else Folded(node.span, ())
        return node

    def _option(self, name: str, use: Expression) -> Expression:
        value, declared = self._options.get(name, _UNKNOWN), self._ruleset.options.traits.get(name)
        if declared and declared.derived:
            value = self._constant_value(declared.derived, ())
        return use if value is _UNKNOWN else Folded(use.span, value, name)

    def _formula(self, name: str, use: Expression) -> Expression:
        formula = self._ruleset.formulas[name]
        value = self._constant_value(formula.code, formula.parameters)
        if value is _UNKNOWN and isinstance(use, tree.Call):
            value = self._switch_by_name(formula, use)
        if value is not _UNKNOWN and any(map(self.may_apply, self._ruleset.modifiers.get(formula, ()))):
            return use
        return use if value is _UNKNOWN else Folded(use.span, value)

    def _switch_by_name(self, formula: FormulaText, call: tree.Call) -> Value:
        """The yes or no of a formula that looks its one input, a plain text, up in the options."""
        given = [self._value(each.value) for each in call.arguments]
        if len(formula.parameters) != 1 or list(map(type, given)) != [str] or "options" not in formula.code.text:
            return _UNKNOWN
        inner = self.with_locals(formula.parameters, {formula.parameters[0]: given[0]})
        verdict = inner.verdict(inner.code(formula.code))
        return _UNKNOWN if verdict is None else verdict

    def _constant_value(self, code: Scalar, parameters: Iterable[str]) -> Value:
        """The value of a formula, if the options decide it whatever its inputs are."""
        if code not in self._formulas:
            body = self.with_locals(parameters).code(code)
            self._formulas[code] = body.value if isinstance(body, Folded) else _UNKNOWN
        return self._formulas[code]

    def _operator(self, node: tree.Operator) -> Expression:
        operands = node.operands
        if node.sign in ("in", "not in") and isinstance(run := operands[1], tree.Operator) and run.sign == "..":
            item, low, high = numbers = [self._value(each) for each in (operands[0], *run.operands)]
            if all(type(each) is int for each in numbers) and self._depends_on_options(node):
                return Folded(node.span, (low <= item <= high) == (node.sign == "in"))
        values = [self._value(each) for each in operands]
        decided = [
            value is not _UNKNOWN and self._depends_on_options(each)
            for each, value in zip(operands, values, strict=True)
        ]
        if not any(decided):
            return node
        if node.sign in ("+", "-") and not decided[0] and values[0] is _UNKNOWN and repr(values[1]) == "0":
            return operands[0]
        if node.sign == "if" and decided[0]:
            taken, value = (operands[1], values[1]) if values[0] else (operands[2], values[2])
            return taken if value is _UNKNOWN or isinstance(taken, Folded) else Folded(node.span, value)
        if node.sign in ("and", "or"):
            index = decided.index(True)
            if values[index] is (node.sign == "and"):
                other = 1 - index
                return operands[other] if values[other] is _UNKNOWN else Folded(node.span, values[other])
            return node if index == 1 and self._has_effects(operands[0]) else Folded(node.span, values[index])
        value = _UNKNOWN if _UNKNOWN in values or node.sign == "[]" else _evaluate(node.sign, values)
        return node if value is _UNKNOWN else Folded(node.span, value)

    def _value(self, node: Expression) -> Value:
        match node:
            case Folded(value=value) | tree.Literal(value=value):
                return value
            case Template(pieces=pieces) if all(isinstance(piece, str) for piece in pieces):
                return "".join(map(str, pieces))
            case tree.Name(name=name):
                return self._known.get(name, _UNKNOWN)
            case tree.Operator(sign="[]" | "unary -" as sign, operands=operands):
                values = [self._value(each) for each in operands]
                return _UNKNOWN if _UNKNOWN in values else _evaluate(sign, values)
        return _UNKNOWN

    def _depends_on_options(self, node: Expression) -> bool:
        """For a constant node. Arithmetic on literals alone is left as the author wrote it."""
        return any(isinstance(each, Folded | tree.Name) for each in walk(node))

    def _has_effects(self, root: object) -> bool:
        return any(map(self._is_an_effect, walk(root)))

    def _is_an_effect(self, node: tree.Node) -> bool:
        if not isinstance(node, tree.Call):
            return isinstance(node, tree.Dice)
        name, ruleset = node.callee.span.text, self._ruleset
        return name not in ruleset.formulas and (
            name in ruleset.actions or name in ("roll", "draw") or name not in BUILTINS
        )


def _ends(block: Block) -> bool:
    return bool(block) and isinstance(last := block[-1], tree.Command) and last.word in ("stop", "refuse")


def _evaluate(sign: str, values: list[Value]) -> Value:
    """_UNKNOWN for what would fail in play, and for a range, which reads better by its ends."""
    if sign == "[]":
        return tuple(values)
    if sign in ("in", "not in") and values[1] is not None:
        return any(_evaluate("==", [values[0], each]) for each in values[1]) == (sign == "in")
    if sign in ("==", "!="):
        values = _comparable(values)
    elif sign not in OPERATORS or sign == ".." or (None in values and sign != "unary not"):
        return _UNKNOWN
    try:
        return bounded(OPERATORS[sign].function(*values))
    except Fault:
        return _UNKNOWN


def _comparable(values: list[Value]) -> list[Value]:
    """A row or a maneuver equals its name, and none equals the text "none"."""
    if not any(each is None or type(each) is str for each in values):
        return values
    return [NONE_AS_TEXT.function(each.name if isinstance(each, Record | Maneuver) else each) for each in values]
