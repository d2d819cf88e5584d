"""Expressions in English. Brackets stand wherever the words alone could be grouped in two ways."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from houserule.handout.constant_folding import BuiltOn, Folded, Revealed, Template
from houserule.handout.english import idioms, names
from houserule.handout.english.values import text_words, value_words
from houserule.handout.english.vocabulary import ARITHMETIC, COMPARISONS, FUNCTIONS, LOGIC, Level, Phrase
from houserule.handout.render.inline import TextRun, Words, fill, joined, linked, named, words
from houserule.model.operations import OPERATORS
from houserule.model.ruleset import Ruleset
from houserule.model.terms import Precedence
from houserule.model.values import show
from houserule.read.merge import AS_BEFORE
from houserule.syntax import tree
from houserule.syntax.tree import Expression

_TAKE_A_CLAUSE = ("count", "first", "last", "sum")
_NAMES = {"cast": "the characters", "scene": "the scene", "storyteller": "the Storyteller", "it": "it"}


class Phraser:
    """Puts folded code into words. `values` are the code's own names, and `myself` is what `self` stands for."""

    def __init__(self, ruleset: Ruleset, values: Iterable[str] = (), myself: str = "") -> None:
        self.ruleset, self._values, self._myself = ruleset, frozenset(values), myself

    def value(self, node: Expression, level: Level = Level.CHOICE) -> Words:
        return self._phrase(node).within(level)

    def condition(self, node: Expression, level: Level = Level.EITHER) -> Words:
        return condition_phrase(self, node, True).within(level)

    def action(self, call: tree.Call) -> Words:
        """A pipeline or maneuver, with what it is given."""
        action = self.ruleset.actions.get(call.callee.span.text)
        name = linked("action", action.name) if action else self.value(call.callee, Level.WORD)
        return self.given(name, call.arguments, tuple(action.pipeline.parameters) if action else ())

    def is_action(self, node: Expression) -> bool:
        if not isinstance(node, tree.Call) or (name := node.callee.span.text) in self.ruleset.formulas:
            return False
        return name in self.ruleset.actions or name not in FUNCTIONS

    def builtin(self, node: Expression) -> str:
        name = node.callee.span.text if isinstance(node, tree.Call) else ""
        return name if name in FUNCTIONS and name not in (*self.ruleset.formulas, *self.ruleset.actions) else ""

    def alternatives(self, node: Expression) -> Words:
        match node:
            case tree.Operator(sign="[]", operands=(_, _, *_) as items):
                return joined((self.value(each, Level.NOUN) for each in items), last=" or ")
        return ()

    def dice(self, count: Expression, die: Expression) -> Words:
        how_many = self.value(count, Level.WORD)
        if isinstance(die, tree.Call) and self.builtin(die) == "exploding":
            plain = self.dice(count, die.arguments[0].value)
            return fill("{} (a die that shows its highest face is rolled again and added to)", plain)
        if isinstance(die, tree.Dice):
            return fill("{} {}", how_many, self.value(die))
        dice = fill("{} {}", how_many, "die" if how_many == words("1") else "dice")
        if isinstance(die, tree.Call) and self.builtin(die) == "d":
            return fill("{} with {} sides", dice, self.value(die.arguments[0].value, Level.WORD))
        if faces := self.alternatives(die):
            return fill("{} showing ({})", dice, faces)
        return fill("{} of {}", dice, self.value(die, Level.NOUN))

    def counted(self, items: Expression) -> Phrase:
        """A list, as it reads after "the number of" or "there are no"."""
        level = Level.CLAUSE if isinstance(items, tree.OverList) else Level.NOUN
        text, source = self.value(items, level), items
        while isinstance(source, tree.OverList) and source.kind != "for":
            source = source.items
        name = source.callee if isinstance(source, tree.Call) and not self.builtin(source) else source
        if isinstance(name, tree.Name) and names.is_plural(name.name) and not text[0].text.startswith(("(", "its ")):
            return Phrase(words(text[0].text.removeprefix("the "), text[1:]) if not text[0].style else text, level)
        return Phrase(fill("items in {}", text), level)

    def _phrase(self, node: Expression) -> Phrase:
        match node:
            case tree.Literal(value=value):
                return Phrase(words(show(value)), Level.WORD)
            case Folded():
                return _folded(node)
            case Revealed():
                template, level = FUNCTIONS["reveal"][1]
                return Phrase(fill(template, self.value(node.value)), level)
            case BuiltOn():
                return self._built_on(node)
            case Template():
                return Phrase(self._template(node), Level.WORD)
            case tree.Dice(count=count, sides=sides):
                return Phrase(words(f"{'' if count is None else count}d{sides}"), Level.WORD)
            case tree.Name():
                return self._name(node.name)
            case tree.Field():
                return self._field(node.owner, node.field.name)
            case tree.Index():
                return self._index(node)
            case tree.Call():
                return self._call(node)
            case tree.OverList():
                return self._over_list(node)
            case tree.Operator(sign=sign) if sign in LOGIC:
                return Phrase(fill("whether {}", self.condition(node)), Level.CHOICE)
            case tree.Operator():
                return self._operator(node)
        raise NotImplementedError(f"the handout has no words for `{node.span.text}`")

    def _built_on(self, node: BuiltOn) -> Phrase:
        inner = Phraser(self.ruleset, node.inputs or self._values, self._myself)
        renamed = joined(fill("{} for {}", named(own), named(old)) for old, own in node.inputs.items() if old != own)
        if isinstance(node.earlier, BuiltOn) and not renamed:
            # A third definition would be a third pair of brackets.
            layers = self.value(node.value), named(AS_BEFORE), inner.value(node.earlier)
            return Phrase(fill("{}. Here {} is: {}", *layers), Level.CHOICE)
        parts = self.value(node.value, Level.CLAUSE), named(AS_BEFORE), inner.value(node.earlier, Level.SUM)
        return Phrase(fill("{}, where {} is {}{}", *parts, renamed and fill(", reading {}", renamed)), Level.CHOICE)

    def _template(self, node: Template) -> Words:
        if not node.pieces:
            return words("blank")
        if len(node.pieces) == 1 and isinstance(node.pieces[0], str):
            return fill("“{}”", text_words(node.pieces[0]) or " ")
        pieces = (each if isinstance(each, str) else fill("‹{}›", self.value(each)) for each in node.pieces)
        return fill("“{}”", words(*pieces))

    def global_name(self, node: Expression) -> str:
        """The name, unless the node is no name or a local one."""
        return node.name if isinstance(node, tree.Name) and node.name not in self._values else ""

    def _name(self, name: str) -> Phrase:
        if name in self._values:
            return Phrase(named(name), Level.WORD)
        if name in self.ruleset.tables:
            return Phrase(linked("table", name), Level.WORD)
        if name in self.ruleset.maneuvers:
            return Phrase(linked("action", name), Level.WORD)
        if name in self.ruleset.formulas:
            return Phrase(named(name, ("formula", name)), Level.WORD)
        fixed = self._myself if name == "self" else _NAMES.get(name)
        return Phrase(words(fixed) if fixed else named(name), Level.WORD)

    def _field(self, owner: Expression, name: str) -> Phrase:
        section, field = self.global_name(owner), named(name)
        if section == "traits":
            return Phrase(fill("the {}" if names.is_plural(name) else "the {} traits", field), Level.NOUN)
        if section == "options":
            return Phrase(fill("the option {}", named(name, ("option", name))), Level.NOUN)
        if section in self.ruleset.tables:
            return Phrase(fill("the {} entry for “{}”", linked("table", section), text_words(name)), Level.NOUN)
        if isinstance(owner, tree.Index) and (table := self.global_name(owner.owner)) in self.ruleset.tables:
            key = self.value(owner.key, Level.WORD)
            return Phrase(fill("the {} of {} in {}", field, key, linked("table", table)), Level.NOUN)
        if isinstance(owner, tree.Call) and self.is_action(owner):
            return Phrase(fill("the {} of {}", field, self.action(owner)), Level.NOUN)
        return self._belonging(owner, field)

    def _belonging(self, owner: Expression, thing: Words) -> Phrase:
        if self.global_name(owner) == "it":
            return Phrase(fill("its {}", thing), Level.WORD)
        if (whose := self._phrase(owner)).level == Level.WORD:
            return Phrase(fill("{}’s {}", whose.text, thing), Level.WORD)
        return Phrase(fill("the {} of {}", thing, whose.within(Level.NOUN)), Level.NOUN)

    def _index(self, node: tree.Index) -> Phrase:
        if place := idioms.place_within(node, self.builtin):
            parts = self.value(node.owner, Level.NOUN), self.value(place, Level.SUM)
            return Phrase(fill("the item of {} whose place is {}, or else the last", *parts), Level.CLAUSE)
        key = self.value(node.key, Level.WORD)
        if (table := self.global_name(node.owner)) in self.ruleset.tables:
            return Phrase(fill("the {} entry for {}", linked("table", table), key), Level.NOUN)
        if idioms.is_a_number(node.key, self.builtin) or idioms.is_a_list(node.owner, self.builtin, self.ruleset):
            item = words("that item") if self.global_name(node.key) == "it" else fill("item {}", key)
            return Phrase(fill("{} of {}", item, self.value(node.owner, Level.NOUN)), Level.NOUN)
        # As in a text, angle brackets mark a placeholder.
        return self._belonging(node.owner, fill("‹{}›", self.value(node.key)))

    def _operator(self, node: tree.Operator) -> Phrase:
        match node.sign, node.operands:
            case "[]", items:
                listed = joined(self.value(each, Level.SUM) for each in items)
                return Phrase(fill("the list ({})", listed) if items else words("an empty list"), Level.NOUN)
            case "if", (condition, then, otherwise):
                is_a_chain = isinstance(otherwise, tree.Operator) and otherwise.sign == "if"
                rest = self.value(otherwise, Level.CHOICE if is_a_chain else Level.SUM)
                text = fill("{} if {}, otherwise {}", self.value(then, Level.SUM), self.condition(condition), rest)
                return Phrase(text, Level.CHOICE)
            case "..", ends:
                return Phrase(fill("the numbers {} to {}", *(self.value(e, Level.NOUN) for e in ends)), Level.CLAUSE)
            case "unary +", (operand,):
                return self._phrase(operand)
            case "unary -", (tree.Literal(value=number),):
                return Phrase(words(f"-{number}"), Level.WORD)
            case "unary -", (operand,):
                return Phrase(fill("the negative of {}", self.value(operand, Level.NOUN)), Level.NOUN)
        level = Level.SUM if OPERATORS[node.sign].precedence == Precedence.SUM else Level.PRODUCT
        # Words have no precedence: only a run of one kind of sign, read from the left, goes without brackets.
        left = self._phrase(node.operands[0])
        start = left.text if left.level == level else left.within(Level.NOUN)
        return Phrase(fill("{} {} {}", start, ARITHMETIC[node.sign], self.value(node.operands[1], Level.NOUN)), level)

    def _over_list(self, node: tree.OverList) -> Phrase:
        if node.kind == "for" and node.variable:
            each, items, inner = self.loop(node, node.variable)
            return Phrase(fill("{} for each {} among {}", inner.before_a_clause(node.body), each, items), Level.CLAUSE)
        items = self.before_a_clause(node.items)
        if node.kind == "where":
            return Phrase(fill("{} {}", items, relative_clause(self, node.body)), Level.CLAUSE)
        first = {"sorted by": "lowest", "sorted by descending": "highest"}[node.kind]
        keys = node.body.operands if isinstance(node.body, tree.Operator) and node.body.sign == "[]" else ()
        key = joined((self.value(each, Level.SUM) for each in keys or (node.body,)), " and then ")
        return Phrase(fill("{} in order of {}, {} first", items, key, first), Level.CLAUSE)

    def before_a_clause(self, node: Expression) -> Words:
        """Without brackets, "the first of them that are 6" would be the first of those that are 6."""
        return self.value(node, Level.WORD if self.builtin(node) in _TAKE_A_CLAUSE else Level.NOUN)

    def loop(self, node: tree.OverList, variable: tree.Name) -> tuple[Words, Words, Phraser]:
        """The variable and the list in words, and the phraser that knows the variable."""
        inner = Phraser(self.ruleset, {*self._values, variable.name}, self._myself)
        return named(variable.name), inner.value(node.items, Level.NOUN), inner

    def _call(self, node: tree.Call) -> Phrase:
        if self.is_action(node):
            return Phrase(fill("the outcome of {}", self.action(node)), Level.NOUN)
        if (name := self.builtin(node)) in ("any", "all"):
            return Phrase(fill("whether {}", self.condition(node)), Level.CHOICE)
        if name:
            return self._builtin(name, node.arguments)
        formula = self.ruleset.formulas[node.callee.span.text]
        name_words = named(formula.name, ("formula", formula.name))
        if not node.arguments or node.arguments[0].name:
            return Phrase(self.given(name_words, node.arguments, formula.parameters), Level.NOUN)
        subject = self.value(node.arguments[0].value, Level.WORD if node.arguments[1:] else Level.NOUN)
        form = names.formula_form(formula.name)
        is_its = subject == words("it") and form == "the {} of {}"
        head = fill("its {}", name_words) if is_its else fill(form, name_words, subject)
        return Phrase(self.given(head, node.arguments[1:], formula.parameters[1:]), Level.NOUN)

    def given(self, head: Words, arguments: Sequence[tree.Argument], parameters: Sequence[str]) -> Words:
        return fill("{} ({})", head, self._arguments(arguments, parameters)) if arguments else head

    def _arguments(self, arguments: Sequence[tree.Argument], parameters: Sequence[str] = ()) -> Words:
        parts = []
        for index, (written, value) in enumerate(arguments):
            name = written.name if written else parameters[index] if index < len(parameters) else ""
            text = self.value(value, Level.SUM)
            speaks_for_itself = not name or (isinstance(value, tree.Name) and value.name == name)
            match value:
                case Template(pieces=(str(trait),)) if not written and trait in self.ruleset.sheet.traits:
                    text, speaks_for_itself = named(trait), True
            parts.append(text if speaks_for_itself else fill("{}: {}", text_words(name), text))
        return joined(parts)

    def _builtin(self, name: str, arguments: Sequence[tree.Argument]) -> Phrase:
        forms, inputs = FUNCTIONS[name], [each.value for each in arguments]
        match name, inputs:
            case "roll", [count, die]:
                level = Level.NOUN if isinstance(die, tree.Dice) else Level.CLAUSE
                return Phrase(fill(forms[2][0], self.dice(count, die)), level)
            case "count", [items]:
                counted = self.counted(items)
                return Phrase(fill(forms[1][0], counted.text), counted.level)
            case "min" | "max", _ if bounded := idioms.bounded(name, inputs, self.builtin):
                return Phrase(
                    fill("{}, kept within {} to {}", *(self.value(e, Level.SUM) for e in bounded)), Level.CLAUSE
                )
            case "max", [items] if floored := idioms.with_a_floor(items, self.builtin):
                parts = self.value(floored[0], Level.NOUN), self.value(floored[1])
                return Phrase(fill("the highest of {}, but at least {}", *parts), Level.CLAUSE)
            case "min" | "max", [tree.Literal() | Folded() as bound, other] | [other, tree.Literal() as bound]:
                edge = "most" if name == "min" else "least"
                return Phrase(
                    fill("{}, but at {} {}", self.value(other, Level.SUM), edge, self.value(bound)), Level.CLAUSE
                )
        template, level = forms.get(len(inputs)) or forms[None]
        if len(inputs) not in forms:
            listed = joined((self.value(each, Level.NOUN) for each in inputs), last=" and ")
            return Phrase(fill(template, self._arguments(arguments) if "(" in template else listed), level)
        phrases = [self._phrase(each) for each in inputs]
        if name in _TAKE_A_CLAUSE and isinstance(inputs[0], tree.OverList):
            return Phrase(fill(template, phrases[0].text), Level.CLAUSE)
        room = Level.SUM if name in ("round_up", "round_down") else Level.NOUN
        return Phrase(fill(template, *(each.within(room) for each in phrases)), level)


def _folded(node: Folded) -> Phrase:
    text = value_words(node.value, nested=True) if node.value != () else words("an empty list")
    text = fill("“{}”", text) if type(node.value) is str and node.value else text
    return Phrase(
        tuple(run._replace(link=("option", node.option)) for run in text) if node.option else text, Level.WORD
    )


# Comparisons of a count with 0, by whether they say that there is something.
_SOME = {">": True, "!=": True, "==": False, "<=": False}


def condition_phrase(phraser: Phraser, node: Expression, holds: bool) -> Phrase:
    """Says that a condition holds, or that it does not."""
    match node:
        case tree.Operator(sign="unary not", operands=(inner,)):
            return condition_phrase(phraser, inner, not holds)
        case tree.Operator(sign=sign, operands=(left, right)) if sign in COMPARISONS:
            return _comparison(phraser, sign if holds else COMPARISONS[sign][1], left, right)
        case tree.Operator(sign="and" | "or" as sign):
            parts = joined((phraser.condition(each, Level.TEST) for each in idioms.joined_by(sign, node)), f" {sign} ")
            whole = Phrase(parts, Level.ALL if sign == "and" else Level.EITHER)
        case tree.Call(arguments=(tree.Argument(value=items),)) if phraser.builtin(node) in ("any", "all"):
            whole = _any_or_all(phraser, phraser.builtin(node), items)
        case _:
            return Phrase(_claim(phraser, node, holds), Level.TEST)
    return whole if holds else Phrase(fill("it is not so that ({})", whole.text), Level.TEST)


def relative_clause(phraser: Phraser, condition: Expression) -> Words:
    """The condition of a `where`, as it reads after the list."""
    clauses: list[Words] = []
    for each in idioms.joined_by("and", condition):
        text = phraser.condition(each, Level.TEST)
        if doing := _what_they_do(phraser, each):
            clauses.append(words("that", doing))
        elif text[:2] == (TextRun("it"), TextRun(" is ")):
            goes_on = bool(clauses) and clauses[-1][0].text.endswith("are ")
            clauses.append(words("are " if goes_on else "that are ", text[2:]))
        else:
            clauses.append(words("whose ", text[1:]) if text[0] == TextRun("its ") else fill("for which {}", text))
    return joined(clauses, " and ")


def _what_they_do(phraser: Phraser, node: Expression, holds: bool = True) -> Words:
    match node:
        case tree.Operator(sign="unary not", operands=(inner,)):
            return _what_they_do(phraser, inner, not holds)
        case tree.Call(arguments=(tree.Argument(None, first), *_)) if phraser.global_name(first) == "it":
            return _doing(phraser, node, holds, plural=True)
    return ()


def _doing(phraser: Phraser, call: tree.Call, holds: bool, plural: bool = False) -> Words:
    """A formula that is named by a verb, as it follows its first input."""
    name, others = call.callee.span.text, call.arguments[1:]
    formula = phraser.ruleset.formulas.get(name)
    if not formula or names.predicate(name, holds) or not (text := names.verb(name, holds, ("formula", name), plural)):
        return ()
    if others and not others[0].name and names.takes_an_object(name):
        text, others = fill("{} {}", text, phraser.value(others[0].value, Level.WORD)), others[1:]
    return phraser.given(text, others, formula.parameters[len(call.arguments) - len(others) :])


def _any_or_all(phraser: Phraser, name: str, items: Expression) -> Phrase:
    if isinstance(items, tree.OverList) and items.variable:
        each, among, inner = phraser.loop(items, items.variable)
        how_many = "some" if name == "any" else "every"
        text = fill("{} for {} {} among {}", inner.condition(items.body, Level.TEST), how_many, each, among)
        return Phrase(text, Level.EITHER)
    template, level = FUNCTIONS[name][1]
    return Phrase(fill(template, phraser.value(items, Level.NOUN)), level)


def _comparison(phraser: Phraser, sign: str, left: Expression, right: Expression) -> Phrase:
    is_zero = isinstance(right, tree.Literal) and right.value == 0
    if is_zero and sign in _SOME and isinstance(left, tree.Call) and phraser.builtin(left) == "count":
        items, how_many = left.arguments[0].value, "any" if _SOME[sign] else "no"
        if isinstance(items, tree.Field) and names.is_plural(items.field.name):
            owner = phraser.value(items.owner, Level.WORD)
            return Phrase(fill("{} has {} {}", owner, how_many, named(items.field.name)), Level.TEST)
        text, level = phraser.counted(items)
        return Phrase(fill("there are {} {}", how_many, text), Level.TEST if level == Level.NOUN else Level.EITHER)
    relation, other = COMPARISONS[sign][0], phraser.value(right, Level.SUM)
    if sign in ("in", "not in") and (listed := phraser.alternatives(right)):
        relation, other = "one of " if sign == "in" else "none of ", fill("({})", listed)
    elif sign in ("in", "not in") and isinstance(right, tree.Operator) and right.sign == "..":
        ends = (phraser.value(each, Level.NOUN) for each in right.operands)
        relation, other = "from " if sign == "in" else "not from ", fill("{} to {}", *ends)
    return Phrase(words(phraser.value(left, Level.SUM), " is ", relation, other), Level.TEST)


def _claim(phraser: Phraser, node: Expression, holds: bool) -> Words:
    """A yes-or-no value, read as a statement about someone if its name allows."""
    ruleset = phraser.ruleset
    match node:
        case tree.Name(name=name) if not names.is_adjective(name):
            link = ("formula", name) if phraser.global_name(node) else None
            if predicate := names.predicate(name, holds, link):
                return words("the scene" if link and ruleset.states else "this", predicate)
        case tree.Field(owner=owner, field=field) if phraser.global_name(owner) not in ("options", *ruleset.tables):
            if predicate := names.predicate(field.name, holds):
                return words(phraser.value(owner, Level.WORD), predicate)
        case tree.Call(callee=tree.Name(name=name), arguments=(tree.Argument(None, first), *others)):
            if formula := ruleset.formulas.get(name):
                subject, link = phraser.value(first, Level.WORD), ("formula", name)
                if doing := _doing(phraser, node, holds):
                    return words(subject, doing)
                counts = fill(" {} as {}", "counts" if holds else "does not count", named(name, link))
                text = words(subject, names.predicate(name, holds, link) or counts)
                return phraser.given(text, others, formula.parameters[1:])
    return fill("{} is {}", phraser.value(node, Level.SUM), "yes" if holds else "no")
