"""Wrong words that the types alone cannot explain: a text that is nearly a choice, or another name for a character."""

import re
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import replace
from functools import cache

from houserule.base.collector import names_in
from houserule.base.diagnostics import Diagnostic, warning
from houserule.base.spelling import is_one_slip_from, nearest
from houserule.compiler.ir.control_flow import origins_of
from houserule.compiler.ir.instructions import Ask, Assign, Instruction, Routine
from houserule.compiler.lower.routines import Compiled
from houserule.compiler.typecheck.places import declaration_of
from houserule.lint.narrowing import bare
from houserule.model import operations
from houserule.model.declarations import Declaration, Table
from houserule.model.ruleset import Ruleset
from houserule.model.terms import Apply, Choose, Constant, Local, Term, Trait, UseFormula, is_operation

_LIKELY_SLIP = 0.65
_MOST_SEARCHES = 200


def misspelt_choices(ruleset: Ruleset, routines: Iterable[Routine], conditions: Iterable[Term]) -> list[Diagnostic]:
    search = _Search(ruleset)
    for routine in routines:
        if own := [each for each in routine.code if not each.span.source.shipped]:
            search.origins = origins_of(routine)
            for instruction in own:
                search.in_instruction(instruction)
    search.origins = {}
    for term in conditions:
        search.in_term(term)
    return search.found


class _Search:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.found: list[Diagnostic] = []
        self.origins: dict[int, list[Instruction]] = {}
        self.in_term = cache(self._in_term)
        self._searches = 0

    def in_instruction(self, instruction: Instruction) -> None:
        if isinstance(instruction, Assign) and (note := instruction.note) and (held := declaration_of(note.place)):
            self._hold_to(note.operand, _allowed_in(held), f"a choice of `{held.name}`")
        for term in filter(None, instruction.terms):
            self.in_term(term)

    def _in_term(self, term: Term) -> None:
        if term.span.source.shipped:
            return
        for part in term.parts:
            self.in_term(part)
        if isinstance(term, UseFormula):
            origins, self.origins = self.origins, {}
            self.in_term(term.formula.term)
            self.origins = origins
        if is_operation(term, operations.ROW) or is_operation(term, operations.IN_TABLE):
            owner, key = term.parts if is_operation(term, operations.ROW) else term.parts[::-1]
            if isinstance(owner, Constant) and isinstance(table := owner.value, Table):
                self._hold_to(key, table.rows, f"a row of `{table.name}`")
        elif isinstance(term, Apply) and term.operation.name in ("==", "!=", "in") and len(term.parts) == 2:
            for subject, other in (term.parts, term.parts[::-1]):
                self._compared(bare(subject), other)

    def _compared(self, subject: Term, other: Term) -> None:
        subject = subject.parts[0] if is_operation(subject, operations.PRESENT) else subject
        if subject.type.kind == "record" and (table := self.ruleset.tables.get(subject.type.table or "")):
            self._hold_to(other, table.rows, f"a row of `{table.name}`")
        elif isinstance(subject, Trait) and subject.type.kind == "text" and subject.type.choices is None:
            # Any text may stand here, so only one that is written nowhere else is in doubt.
            for text in _texts_in(other) if isinstance(default := subject.declared.default, str) else ():
                if self._meant(text, [default]) and sum(s.text.count(text.value) for s in self.ruleset.sources) == 1:
                    self._hold_to(text, [default], f"ever stored in `{subject.declared.name}`")

    def _hold_to(self, term: Term, allowed: Collection[str], what: str) -> None:
        if not allowed or "text" not in (term.type.kind, term.type.items.kind):
            return
        texts = list(_texts_in(term))
        origins = self.origins.get(term.slot, []) if isinstance(term, Local) else []
        for origin in origins if set(term.type.choices or ()) - set(allowed) else ():
            texts += _texts_in(self._written(origin))
        for text in texts:
            if close := self._meant(text, allowed):
                message = f"`{text.value}` is not {what}"
                self.found.append(warning(text.span, "misspelt-choice", message, f"Did you mean `{close}`?"))

    def _written(self, origin: Instruction) -> Term | None:
        """What it stores, or for an answer, the choices."""
        if isinstance(origin, Assign) and isinstance(answer := origin.value, Local) and not answer.name:
            origin = next(iter(self.origins.get(answer.slot, [])), origin)
        return origin.choices if isinstance(origin, Ask) else origin.value if isinstance(origin, Assign) else None

    def _meant(self, text: Constant, allowed: Collection[str]) -> str | None:
        if text.value in allowed or text.value in ("", "none") or text.span.source.shipped:
            return None
        self._searches += 1
        return nearest(text.value, allowed, _LIKELY_SLIP) if self._searches <= _MOST_SEARCHES else None


def _allowed_in(declared: Declaration) -> Collection[str]:
    declared = declared.item or declared
    return declared.table.rows if declared.table else declared.type.choices or ()


def _texts_in(term: Term | None) -> Iterator[Constant]:
    """The texts in quotes that it can come to, or hold."""
    if isinstance(term, Constant) and isinstance(term.value, str):
        yield term
    elif isinstance(term, Choose) or (isinstance(term, Apply) and term.operation in (operations.LIST, operations.JOIN)):
        for part in term.parts[isinstance(term, Choose) :]:
            yield from _texts_in(part)


def with_the_characters(compiled: Compiled, traits: Container[str]) -> Iterator[Diagnostic]:
    """Its findings. An unknown name with a trait after it, as in `someone.luck`, stands for a character."""
    inputs = compiled.routine.pipeline.inputs if compiled.routine.pipeline else {}
    characters = [name for name, each in inputs.items() if each.type.kind == "character"]
    for found in compiled.findings:
        after = re.match(r"\.(\w+)", found.source_line[found.column - 1 + found.length :])
        is_unknown = found.message == f"`{found.marked}` is not known here"
        if characters and is_unknown and after and after[1] in traits and _is_a_wild_guess(found, characters):
            named = " or ".join(f"`{each}.{after[1]}`" for each in characters)
            yield replace(found, hint=f"Write {named}.")
        else:
            yield found


def _is_a_wild_guess(found: Diagnostic, characters: list[str]) -> bool:
    if found.hint.startswith("Did you mean `"):
        guess = names_in(found.hint)[0]
        return guess not in characters and not is_one_slip_from(found.marked.lower(), guess)
    return found.hint.startswith(("Set it first", "`self` is"))
