"""Warns of code and declarations that have no effect. In a house rule, that often means a misspelt name."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, groupby

from houserule.base.diagnostics import Diagnostic, diagnose, warning
from houserule.base.source import Span
from houserule.base.spelling import is_one_slip_from, nearest
from houserule.compiler.ir.control_flow import NOWHERE, slots_written, successors
from houserule.compiler.ir.instructions import Assign, Finish, Routine, Stop
from houserule.compiler.lower.routines import Compiled
from houserule.compiler.program import Program
from houserule.model.declarations import Declaration, Table
from houserule.model.ruleset import Menu, Named, Ruleset
from houserule.model.terms import Constant, Local
from houserule.read.document import Document
from houserule.read.nodes import NOTES, Mapping as Written

_LIKELY_TYPO = 0.8

# Each search for the name that was meant looks at all the others.
_MOST_SEARCHES = 30
_MOST_ROW_SEARCHES = 200


def unused_parts(program: Program, compiled: list[Compiled], is_whole: bool) -> Iterator[Diagnostic]:
    """Unless the rules are whole, a part that was left out for an error may be what reads a declaration."""
    sources = () if is_whole else program.ruleset.sources
    words = Counter(word for source in sources for word in re.findall(r"\w+", source.text))
    yield from (each for each in _unread_declarations(program) if words[each.marked] <= 1)
    yield from _unmentioned(program)
    yield from _misspelt_rows(program)
    routines = list({each.routine: each for each in compiled}.values())
    used = {variable.span for routine in routines for variable in routine.variables if variable.was_used}
    unread = {
        variable.span: (variable.name, routine)
        for routine in routines
        for variable in routine.variables
        if not (variable.span in used or variable.span.source.shipped or variable.declared)
        and variable.name not in ("maneuver", *routine.routine.results)
    }
    for index, (span, (name, routine)) in enumerate(unread.items()):
        others = [each.name for each in routine.variables if each.span not in unread] if index < _MOST_SEARCHES else []
        if meant := next((other for other in others if other.casefold() == name.casefold()), None):
            message = f"`{name}` would be a new value beside `{meant}`, and nothing reads it"
            yield diagnose(span, "capital-letter", message, f"Write `{meant}`: capitals count in a name.")
        else:
            yield from _nothing_reads("value", name, span, others)
    yield from _results_never_set(routines)
    yield from _lost_changes(routines)


def _unread_declarations(program: Program) -> Iterator[Diagnostic]:
    ruleset, searches = program.ruleset, count()
    pipelines = dict.fromkeys(action.pipeline for action in ruleset.actions.values())
    sections: list[tuple[str, str, Mapping[str, Declaration | Menu]]] = [
        ("option", r"options\.", ruleset.options.traits),
        ("menu", "offer +", ruleset.menus),
        *(("stat", r"\.", pipeline.stats) for pipeline in pipelines),
    ]
    for kind, written_after, section in sections:
        for name, each in section.items():
            # If its own file reads it, then a house rule took that code away, and meant to.
            if each.span.source.shipped or each in program.used:
                continue
            if not re.search(rf"{written_after}{re.escape(name)}\b", each.span.source.text):
                yield from _nothing_reads(kind, name, each.span, section if next(searches) < _MOST_SEARCHES else ())


def _unmentioned(program: Program) -> Iterator[Diagnostic]:
    """These may be there for a command or a sheet alone, so they count only if they look like a slip for another."""
    ruleset = program.ruleset
    pipelines = {name: action for name, action in ruleset.actions.items() if action.maneuver is None}
    sections: list[tuple[str, Mapping[str, Declaration | Table | Named]]] = [
        ("table", ruleset.tables),
        ("formula", ruleset.formulas),
        ("trait", ruleset.sheet.traits),
        ("pipeline", pipelines),
    ]
    words = Counter(
        word for source in ruleset.sources if not source.shipped for word in re.findall(r"\w+", source.text)
    )
    grouped = {name for members in ruleset.sheet.groups.values() if len(members) > 1 for name in members}
    for kind, section in sections:
        shipped = _shipped_names(ruleset.document, f"{kind}s")
        for name, each in section.items():
            source = each.span.source
            if name in shipped or source.shipped or words[name] > 1 or name in grouped or len(ruleset.sources) == 1:
                continue
            others = (other for other, theirs in section.items() if theirs.span.source is not source)
            close = nearest(name, others, _LIKELY_TYPO if kind in ("trait", "pipeline") else 0.7)
            if _stands_alone(ruleset, kind, name, close):
                continue
            # `crone` is no slip for `prone`.
            rhymes = close is not None and close[1:] == name[1:]
            hint = f"Did you mean to change `{close}`?" if close and not rhymes else ""
            if hint := _namesake(kind, name, ruleset) or hint:
                yield warning(each.span, "unread", f"`{name}` is a new {kind}, which nothing uses", hint)


def _stands_alone(ruleset: Ruleset, kind: str, name: str, close: str | None) -> bool:
    """A trait that modifies is at work, and a pipeline with inputs and stages of its own is there to be run."""
    if not isinstance(written := ruleset.document.rules.section(f"{kind}s").get(name), Written):
        return False
    if kind == "pipeline" and close and "takes" in written:
        own, old = ({stage.name for stage in ruleset.actions[each].stages} for each in (name, close))
        return bool(own) and own.isdisjoint(old)
    return kind == "trait" and "modifies" in written


def _namesake(kind: str, name: str, ruleset: Ruleset) -> str:
    """The hint for a name that the rules already have under another heading."""
    if kind == "trait" and name in ruleset.formulas:
        return f"To change the formula `{name}`, put it under `formulas`."
    if kind == "formula" and name in ruleset.sheet.traits:
        return f"To change the trait `{name}`, put it under `traits`."
    tables = (each for each in ruleset.tables.values() if kind == "table" and name in each.rows)
    table = next(tables, None)
    return f"To change the row `{name}`, put it under `{table.name}`." if table else ""


def _shipped_names(document: Document, section: str) -> set[str]:
    """A user's entry under one of these changes it, though it then has their file's position."""
    files = (file for file in document.files if file.span.source.shipped)
    return {key.text.partition("(")[0].strip() for file in files for key, _ in file.section(section)}


def _misspelt_rows(program: Program) -> Iterator[Diagnostic]:
    """New rows of a table, and new things on a menu, that are nearly an old one."""
    sources = [source for source in program.ruleset.sources if not source.shipped]
    words = Counter(word for source in sources for word in re.findall(r"\w+", source.text))
    rules, searches = program.ruleset.document.rules, count()
    for kind, section in (("row", "tables"), ("thing to buy", "spends")) if sources else ():
        for _, table in rules.section(section):
            names = [key for key, _ in table.without(*NOTES, "columns")] if isinstance(table, Written) else []
            has_several_files = len({key.span.source for key in names}) > 1
            for index, key in enumerate(names):
                source = key.span.source
                if source.shipped or words[key.text] != 1 or not has_several_files:
                    continue
                earlier = names[:index] if next(searches) < _MOST_ROW_SEARCHES else []
                alike = (old for old in earlier if old.span.source is not source and _is_slip_for(key.text, old.text))
                if old := next(alike, None):
                    message = f"`{key.text}` is a new {kind}, which nothing uses"
                    yield warning(key.span, "unread", message, f"Did you mean to change `{old.text}`?")


def _is_slip_for(new: str, old: str) -> bool:
    """Rows are often much alike, as `stake` and `stave` are, so a changed letter counts only in a long name."""
    if new[0] != old[:1] or len(new) < 4 or not new.replace("_", "").isalpha():
        return False
    if new == f"{old}es" or _letters(new) == _letters(old):
        return True
    return is_one_slip_from(new, old) and (len(new) != len(old) or (len(new) > 6 and new[-2] != "_"))


def _letters(name: str) -> list[str]:
    return sorted(letter for letter, _ in groupby(name))


def _results_never_set(compiled: list[Compiled]) -> Iterator[Diagnostic]:
    """Where a value of nearly that name is set instead. Any other such result may be there for a house rule."""
    writes: dict[Span, int] = {}
    candidates = {}
    for each in compiled:
        results = [one for one in each.variables if one.name in each.routine.results and one.declared]
        if own := [one for one in results if not one.span.source.shipped]:
            counts = Counter(slot for instruction in each.routine.code for slot in slots_written(instruction))
            for result in own:
                writes[result.span] = max(writes.get(result.span, 0), counts[result.slot])
                candidates[result.span] = result, each
    # The one write is that of its starting value.
    never = [candidates[span] for span, number in writes.items() if number == 1]
    for result, each in never[:_MOST_SEARCHES]:
        values = {one.name: one for one in each.variables if not one.declared and one.name not in each.routine.results}
        is_input = each.routine.pipeline is not None and result.name in each.routine.pipeline.inputs
        alike = [name for name, one in values.items() if one.was_used and abs(len(name) - len(result.name)) <= 1]
        if not is_input and (close := nearest(result.name, alike, _LIKELY_TYPO)):
            message = f"`{close}` is set here, but the result `{result.name}` never is"
            yield warning(values[close].span, "never-set", message, f"Did you mean `{result.name}`?")


def _nothing_reads(kind: str, name: str, span: Span, others: Iterable[str]) -> Iterator[Diagnostic]:
    """Not for a shipped ruleset, which keeps some values for house rules alone."""
    close = nearest(name, (other for other in others if other != name))
    hint = f"Did you mean `{close}`?" if close else "Use it, or delete it."
    if kind == "menu" and not close:
        hint = f"A stage has to offer it: `offer {name} to WHO paying PURSE`. The purse is a value or a trait."
    yield warning(span, "unread", f"nothing reads the {kind} `{name}`", hint)


def _lost_changes(compiled: list[Compiled]) -> Iterator[Diagnostic]:
    """A house rule's change to a value of its base that no maneuver goes on to read."""
    lost: dict[Span, list[Diagnostic | None]] = {}
    for each in compiled:
        homes = {variable.slot: variable.span.source.name for variable in each.variables}
        for pc, assign in enumerate(each.routine.code):
            if isinstance(assign, Assign) and assign.note and isinstance(root := assign.root, Local):
                span = root.span
                if not span.source.shipped and homes.get(root.slot) not in (None, span.source.name):
                    lost.setdefault(span, []).append(_lost(each.routine, pc, root, root.slot in assign.value.reads))
    return (found[0] for found in lost.values() if found[0] and all(found))


def _lost(routine: Routine, start: int, value: Local, is_added_to: bool) -> Diagnostic | None:
    code, pending, seen, overwriter = routine.code, [start + 1], {NOWHERE}, None
    is_added_to, may_stop = is_added_to and value.name in routine.results, False
    while pending:
        if (pc := pending.pop()) in seen:
            continue
        seen.add(pc)
        instruction = code[pc]
        is_result = isinstance(instruction, Finish) and value.name in routine.results
        if is_result or any(value.slot in term.reads for term in (instruction.label, *instruction.terms) if term):
            return None
        if value.slot in slots_written(instruction):
            overwriter = overwriter or instruction
        elif is_added_to and isinstance(instruction, Stop) and instruction.span.source.shipped:
            # A bonus is no less lost for being the result of an early stop.
            may_stop = True
        else:
            pending += successors(instruction, pc)
    if may_stop and overwriter is None:
        return None
    label = overwriter.label if overwriter else None
    if isinstance(label, Constant) and label.value:
        message = f"the stage `{label.value}` sets `{value.name}` anew before anything reads this"
        return warning(value.span, "lost-change", message, f"Put this under `after {label.value}`.")
    message = f"nothing reads `{value.name}` after this" if overwriter is None else f"`{value.name}` is set anew later"
    return warning(value.span, "lost-change", message, "Move this stage: `houserule show` lists the stages in order.")
