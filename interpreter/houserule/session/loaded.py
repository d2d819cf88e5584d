"""Rules that have been read and checked, with their options and their cast."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from houserule.base.collector import has_errors, in_file_order
from houserule.base.diagnostics import CallError, Diagnostic, RuleError
from houserule.compiler.program import Program
from houserule.machine.sheets.cast import Cast, cast_doubts, default_sheet, edited, read_cast
from houserule.machine.world import Sheet, limits_of
from houserule.model.builders.ruleset import build_ruleset
from houserule.model.coerce import Names, by_name
from houserule.read.bundle import is_in_bundle
from houserule.read.document import Document, read_document
from houserule.read.nodes import NOTES, Entry, Mapping, Node, as_mapping
from houserule.session.session import Session

_MOST_PROGRAMS_KEPT = 8
# Longer rules are not kept, so that the cache stays small.
_LONGEST_KEPT = 20_000


class Loaded:
    """It never changes. Raises RuleError with every fault in the rules or the cast.

    `unchecked` rules are only for a preview. As with shipped ones, code is checked when it is first run.
    A `program` that has been made of this document saves compiling it again.
    """

    def __init__(
        self,
        document: Document,
        options: Mapping | None,
        cast: Node | None,
        unchecked: bool = False,
        program: Program | None = None,
    ) -> None:
        self.document, self.written_cast = document, cast
        self.written_options = Mapping(document.main.span, {}) if options is None else options
        self.program = program or (_unchecked_program if unchecked else _program_for)(document)
        self.ruleset = self.program.ruleset
        self.files = tuple(file.span.source.name for file in document.files)
        # The project's tests check the shipped rulesets, so a start-up compiles only what it runs.
        if unchecked or all(file.span.source.shipped for file in document.files):
            self.options, self.cast = self._read(self.written_options, self.written_cast)
            findings = []
        else:
            findings = self._check_and_read()
        self._rule_warnings = [*document.warnings, *findings]

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        return tuple(in_file_order([*self._rule_warnings, *self.cast_warnings], self.files))

    @property
    def cast_warnings(self) -> list[Diagnostic]:
        return cast_doubts(self.program, self.written_cast)

    @staticmethod
    def from_path(path: Path) -> Loaded:
        document = read_document(str(path))
        return Loaded(document, None, document.cast)

    @property
    def inputs(self) -> tuple[Document, Mapping, Node | None]:
        """What another process needs in order to load the same rules."""
        return self.document, self.written_options, self.written_cast

    def with_options(self, options: Mapping) -> Loaded:
        declared = self.ruleset.options.traits
        changes, kept = (by_name(each, declared, "option") for each in (options, self.written_options))
        return self._with(Mapping(self.written_options.span, kept | changes), self.written_cast)

    def with_cast(self, cast: Node | None) -> Loaded:
        return self._with(self.written_options, cast)

    def for_examples(self) -> Loaded:
        """A cast that came in a bundle is for its question. The examples were written for the rules' own."""
        is_bundled = self.written_cast is not None and is_in_bundle(self.written_cast.span.source.name)
        return self.with_cast(self.document.cast) if is_bundled else self

    def session(self, options: Mapping | None = None) -> Session:
        """A fresh start from the cast as it was loaded. `options` are changes for this session alone."""
        if options is None or not options.entries:
            return Session(self.program, self.options, self.cast)
        edited_options = self._edited_options(self.options, options)
        return Session(self.program, edited_options, read_cast(self.program, edited_options, self.written_cast))

    def lint(self, also: tuple[Diagnostic, ...] = ()) -> list[Diagnostic]:
        """Checks all the code. Findings that a house rule caused, those in `also` included, move to its line."""
        from houserule.compiler.displays import display_faults
        from houserule.compiler.forecasts import forecast_faults
        from houserule.compiler.rolls import roll_rules
        from houserule.lint.check import check_program

        def check() -> list[Diagnostic]:
            own = [*display_faults(self.program), *forecast_faults(self.program), *roll_rules(self.program).faults]
            found = check_program(self.program, [*own, *also])
            return found if has_errors(found) else [*found, *self._template_faults()]

        return check() if also else self.program.once(check_program, check)

    def template(self, name: str, options: Sheet) -> Cast:
        """A cast of one, who has the template's name and sheet."""
        key, sheet = self.ruleset.sheet.templates[name]
        entry = Entry(key, as_mapping(sheet, "a template").without(*NOTES))
        return read_cast(self.program, options, Mapping(key.span, {name: entry}))

    def _template_faults(self) -> Iterator[Diagnostic]:
        for name in self.ruleset.sheet.templates:
            try:
                self.template(name, default_sheet(self.ruleset.options))
            except RuleError as problem:
                yield from problem.diagnostics

    def _check_and_read(self) -> list[Diagnostic]:
        from houserule.lint.check import data_only

        findings = self.lint()
        try:
            if has_errors(findings):
                with suppress(CallError):
                    read_cast(data_only(self.program), default_sheet(self.ruleset.options), self.written_cast)
                raise RuleError(findings)
            self.options, self.cast = self._read(self.written_options, self.written_cast)
        except RuleError as problem:
            if problem.diagnostics == tuple(findings):
                raise
            raise RuleError(self.lint(problem.diagnostics)) from None
        return findings

    def _with(self, options: Mapping, cast: Node | None) -> Loaded:
        other = copy(self)
        other.written_options, other.written_cast = options, cast
        other.options, other.cast = self._read(options, cast)
        return other

    def _read(self, written_options: Mapping, cast: Node | None) -> tuple[Sheet, Cast]:
        options = self._edited_options(default_sheet(self.ruleset.options), written_options)
        return options, read_cast(self.program, options, cast)

    def _edited_options(self, options: Sheet, changes: Mapping) -> Sheet:
        return edited(options, changes, self.ruleset.options, Names(self.ruleset.maneuvers, {}), "option")


@dataclass(frozen=True)
class _Texts:
    """A document, equal to any other that was merged in the same way from the same texts."""

    key: tuple[object, ...]
    document: Document = field(compare=False)


def _program_for(document: Document) -> Program:
    """Rules that were loaded a moment ago are not compiled and checked again."""
    sources = [file.span.source for file in document.files]
    texts = tuple((Path(each.root), each.name, each.text, each.shipped) for each in sources)
    key = (texts, document.files.index(document.main), document.findings, document.limits)
    is_short = sum(len(each.text) for each in sources if not each.shipped) <= _LONGEST_KEPT
    return (_program if is_short else _program.__wrapped__)(_Texts(key, document))


def _unchecked_program(document: Document) -> Program:
    """It is not kept, so that what it runs has no say in the order of a later check."""
    program = _program.__wrapped__(_Texts((), document))
    if has_errors(findings := list(program.ruleset.findings)):
        raise RuleError(findings)
    return program


@lru_cache(maxsize=_MOST_PROGRAMS_KEPT)
def _program(texts: _Texts) -> Program:
    program = Program(build_ruleset(texts.document))
    limits_of(program, from_now_on=texts.document.limits)
    return program
