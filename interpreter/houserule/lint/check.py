"""Checks all of a ruleset, and gives every finding in the order of its files."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from houserule.base.collector import Findings, has_errors, in_file_order, names_in, words_in
from houserule.base.diagnostics import Diagnostic, HouseruleError, diagnose
from houserule.base.spelling import listing
from houserule.compiler.declaring import declaring_faults
from houserule.compiler.ir.instructions import CallAction
from houserule.compiler.lower.routines import Compiled
from houserule.compiler.program import Program
from houserule.lint.attribution import at_their_causes
from houserule.lint.dataflow import dataflow_warnings
from houserule.lint.lost_writes import changed_copies
from houserule.lint.table_gaps import table_flaws
from houserule.lint.tactics import tactic_faults
from houserule.lint.timing import time_flaws
from houserule.lint.typos import misspelt_choices, with_the_characters
from houserule.lint.unreachable import state_flaws
from houserule.lint.unused import unused_parts
from houserule.model import types
from houserule.model.builders.ruleset import build_ruleset
from houserule.model.declarations import Declaration
from houserule.model.ruleset import Action, Layout, State
from houserule.model.terms import Formula, Term
from houserule.read.document import Document
from houserule.read.schema_hints import with_the_entry_meant
from houserule.syntax.recovery import salvage

_MENDED_ONCE = ("Declare it", "Set it first", "Give it a starting value", "Add it under")


def check_program(program: Program, more: Iterable[Diagnostic] = ()) -> list[Diagnostic]:
    """`more` are faults that were found elsewhere, as in the cast.

    The document's own warnings are among the findings only if there is an error, and so no `Rules` to hold them.
    """
    document = program.ruleset.document
    findings = _findings(program)
    findings.add(more)
    found = _told_once(at_their_causes(list(findings), document, _findings_alone))
    found = [with_the_entry_meant(each, document.files) for each in found]
    found += document.warnings if has_errors(found) else []
    return in_file_order(found, [source.name for source in program.ruleset.sources])


def data_only(program: Program) -> Program:
    """For reading a cast against rules whose code has errors, and so must not run."""

    def stored(layout: Layout) -> Layout:
        blanks = {name: Declaration(name, each.span, types.UNKNOWN) for name, each in layout.traits.items()}
        traits = blanks | {name: layout.traits[name] for name in layout.slots}
        return Layout(traits, layout.groups, templates=layout.templates)

    return Program(
        replace(program.ruleset, requires=(), modifiers={}, triggers={}, sheet=stored(program.ruleset.sheet))
    )


def _findings_alone(document: Document) -> Iterable[Diagnostic]:
    try:
        return _findings(Program(build_ruleset(document)))
    except HouseruleError as problem:
        return problem.diagnostics


def _findings(program: Program) -> Findings:
    ruleset = program.ruleset
    findings = ruleset.findings.copy()
    compiled: dict[Action | State, Compiled] = {}
    for source in (each for each in ruleset.everything_that_runs if vars(each).get("role") not in ("watch", "joining")):
        compiled[source] = program.compiled(source)
        faults = with_the_characters(compiled[source], ruleset.sheet.traits)
        findings.add([*faults, *_missing_stats(source, compiled[source])])
        if findings.is_full:
            return findings
    for menu in ruleset.menus.values():
        findings.add(each for spend in menu.spends.values() if spend.effect for each in salvage(spend.effect).errors)
    for check in _checks(program, compiled):
        try:
            check()
        except HouseruleError as problem:
            findings.add(problem.diagnostics)
        if findings.is_full:
            return findings
    findings.add(list(_warnings(program, compiled, findings)))
    return findings


def _warnings(program: Program, compiled: dict[Action | State, Compiled], findings: Findings) -> Iterator[Diagnostic]:
    ruleset = program.ruleset
    routines = {each.routine: each for each in compiled.values()}
    # Faulty code may be what reads a name, or tests it, or was meant to.
    in_doubt = findings.spoiled.union(*(each.spoiled for each in routines.values()))
    for found in (each for each in findings if each.severity == "error"):
        in_doubt |= words_in(found.source_line) | set(names_in(found.hint))
    if "offer" in in_doubt:
        in_doubt |= words_in(ruleset.document.rules.section("spends").span.text)
    copies = [(name, found) for routine in routines for name, found in changed_copies(routine) if name not in in_doubt]
    yield from (found for _, found in copies)
    told = {(found.file, name) for name, found in copies}
    idle = unused_parts(program, list(compiled.values()), is_whole=not findings.errors)
    for found in (*idle, *dataflow_warnings(program, compiled)):
        is_told = found.code in ("unread", "lost-change") and (found.file, found.marked) in told
        if not is_told and in_doubt.isdisjoint(re.findall(r"\w+", found.marked)[-1:]):
            yield found
    yield from misspelt_choices(ruleset, routines, _conditions(program))
    yield from table_flaws(ruleset, findings)
    if not findings.errors:
        yield from time_flaws(program)
        yield from tactic_faults(program)
        yield from declaring_faults(program)
    if findings.spoiled.isdisjoint(("next", "start", "states")):
        yield from state_flaws(ruleset, compiled, is_whole=not findings.errors)


def _conditions(program: Program) -> Iterator[Term]:
    """The code that stands outside the stages, where it has no errors."""
    for check in _checks(program, {}):
        with suppress(HouseruleError):
            if isinstance(checked := check(), Formula):
                yield checked.term


def _checks(program: Program, compiled: dict[Action | State, Compiled]) -> Iterator[Callable[[], object]]:
    ruleset = program.ruleset
    for layout in (ruleset.options, ruleset.sheet, ruleset.scene):
        for trait in layout.traits.values():
            yield partial(program.derived, layout, trait, trait.span)
    for trait in ruleset.sheet.traits.values():
        yield partial(program.modified, trait, trait.span)
    for trigger in ruleset.triggers.values():
        for condition in trigger.conditions:
            yield partial(program.condition, trigger.action, condition)
    for formula in ruleset.formulas.values():
        yield partial(
            program.formula, formula, tuple((name, types.UNKNOWN) for name in formula.parameters), formula.span
        )
    for requirement in ruleset.requires:
        yield partial(program.requirement, requirement)
    for action in ruleset.actions.values():
        for condition in action.conditions:
            yield partial(program.condition, action, condition)
    for routine in dict.fromkeys(each.routine for each in compiled.values()):
        for call in routine.code:
            if isinstance(call, CallAction) and len(call.actions) == 1:
                yield partial(program.check_can_run, call.actions[0], call.span)


def _missing_stats(source: Action | State, compiled: Compiled) -> Iterator[Diagnostic]:
    if isinstance(source, Action) and source.maneuver is not None:
        for stat in dict.fromkeys(stat for stat, _ in compiled.stat_reads if stat not in source.maneuver.stats):
            message = f"`{source.name}` has no stat `{stat}`, which its stages read"
            hint = f"Add it to its `stats`, or give it a default under the `stats` of `{source.pipeline.name}`."
            yield diagnose(source.span, "missing-key", message, hint)


def _told_once(findings: list[Diagnostic]) -> list[Diagnostic]:
    """One declaration mends every use of a name that has none, so those are one finding. A slip is one at each."""
    alike: dict[object, list[Diagnostic]] = {}
    # The schema finds a wrong shape at its name, and the reader again at the value below.
    shapes = {(each.file, each.line + 1, each.message) for each in findings if each.code == "wrong-shape"}
    findings = [
        each for each in findings if (each.file, each.line, each.message) not in shapes or each.marked[:1] != "-"
    ]
    for each in sorted(findings, key=lambda each: (each.line, each.column)):
        is_undeclared = each.code in ("unknown-name", "maybe-unset") and each.hint.startswith(_MENDED_ONCE)
        alike.setdefault((each.file, each.message, each.hint) if is_undeclared else each, []).append(each)
    told = []
    for first, *others in alike.values():
        lines = list(dict.fromkeys(str(each.line) for each in others if each.line != first.line))
        note = f"It is also on line{'s' * (len(lines) > 1)} {listing(lines)}."
        told.append(replace(first, notes=(*first.notes, note)) if lines else first)
    return told
