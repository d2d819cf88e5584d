"""Turns written characters into sheets, and holds them to the rules."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from houserule.base import limits
from houserule.base.diagnostics import Diagnostic, HouseruleError, RuleError, diagnose, error, warning
from houserule.base.quota import USUAL_MEMORY, over_limit
from houserule.base.source import Span
from houserule.base.spelling import fold, plural
from houserule.compiler.program import Program
from houserule.machine.closures.expressions import formula_evaluator
from houserule.machine.sheets.aliases import TraitNames, respelled
from houserule.machine.sheets.edits import holding, remember
from houserule.machine.sheets.remarks import Remark
from houserule.machine.sheets.templates import filled_in
from houserule.machine.sheets.written_cast import as_warnings, understand
from houserule.machine.world import FULL_FUEL, Sheet, Sheets, World, limits_of, new_world
from houserule.model.coerce import Names, by_name, matches, read_value
from houserule.model.declarations import Declaration
from houserule.model.ruleset import Condition, Layout
from houserule.model.terms import NamedTrait, Term, Trait, UseFormula
from houserule.model.values import Character, show
from houserule.read.casts.files import CastFile
from houserule.read.casts.grid import Cell, Spreadsheet
from houserule.read.files import encoding_doubts
from houserule.read.nodes import Entry, Mapping, Node, as_mapping

_CROWD = re.compile(r"(.*\S)\s+[xX×]\s?([0-9]{1,9})")
# A crowd that may as well be the name of one, such as `Android X9`.
_MODEL = re.compile(r"(.*\S)\s+X\s?([0-9]{1,9})")
_MEANT = re.compile(r"Did you mean `([^`]*)`")
_MOST_REPORTED = 20


class Cast(NamedTuple):
    """`sheets` has the scene's at 0, and each character's at its index."""

    characters: dict[str, Character]
    sheets: Sheets


def default_sheet(layout: Layout) -> Sheet:
    return tuple(each.default for each in layout.stored.values())


def edited(sheet: Sheet, changes: Mapping, layout: Layout, names: Names, what: str) -> Sheet:
    values = list(sheet)
    for name, (_, node) in by_name(changes, layout.traits, what).items():
        slot = layout.slots[name]
        values[slot] = read_value(node, layout.traits[name], names, values[slot])
        layout.restart_clock(values, name)
    return tuple(values)


def for_a_new_scene(program: Program, sheets: Sheets) -> Sheets:
    ruleset = program.ruleset
    layout, kept = ruleset.sheet, list(map(list, sheets[1:]))
    for sheet in kept:
        for name, slot in layout.slots.items():
            if ruleset.ends_with_scene(layout.traits[name], layout.period_given(sheet, name)):
                sheet[slot] = layout.traits[name].default
                layout.restart_clock(sheet, name)
        for trigger in ruleset.watched:
            sheet[layout.places[trigger.action.key]] = True
    return (default_sheet(ruleset.scene), *map(tuple, kept))


def read_cast(program: Program, options: Sheet, node: Node | None, base: Cast | None = None) -> Cast:
    """Adds characters to `base`, or changes those that it has."""
    with _errors_by_cell(node):
        cast, _, noticed = understand(program.ruleset, node) if node else (None, {}, [])
        errors = [each for each in noticed if each.kind == "error"]
        if headings := {each.span: each for each in errors if each.is_shared}:
            raise RuleError(_first(each.remark for each in headings.values()))
        built = build_sheets(program, options, cast, base, _MOST_REPORTED)
        faults = [*(each.remark for each in errors[:_MOST_REPORTED]), *_once_for_each_value(built)]
        if errors:
            faults.sort(key=lambda each: (each.finding.line, each.finding.column))
        if node and (reported := _first(faults) or _first(built.twins) or _first(built.breaches)):
            raise type(error(node.span, "", ""))(reported)
    before = base and holding(new_world(program, options, tuple(base.characters.values()), base.sheets))
    remember(built.world, before)
    return Cast(built.cast.characters, built.world.sheets)


def names_in_cast(program: Program, node: Node) -> list[str]:
    with _errors_by_cell(node):
        return list(members_of(understand(program.ruleset, node).cast))


@contextmanager
def _errors_by_cell(node: Node | None) -> Iterator[None]:
    try:
        yield
    except RuleError as problem:
        if not isinstance(node, Spreadsheet):
            raise
        found = list(map(node.with_cell, problem.diagnostics))
        if len(node.grids) > 1 and found[-1].code in ("unknown-name", "wrong-shape", "duplicate-key"):
            hint = "To leave a whole worksheet out, start its name with `#`."
            found[-1] = replace(found[-1], notes=(*found[-1].notes, hint))
        raise RuleError(found) from None


def with_cells(node: Node, remarks: list[Remark]) -> list[Remark]:
    """Names the cell of each of a spreadsheet's first errors."""
    if not isinstance(node, Spreadsheet):
        return remarks
    errors = islice((each for each in remarks if each.kind == "error"), _MOST_REPORTED)
    named = {each: replace(each, finding=node.with_cell(each.finding)) for each in errors}
    return [named.get(each, each) for each in remarks]


def cast_doubts(program: Program, node: Node | None) -> list[Diagnostic]:
    """Warnings that a cast which has been read may not say what its writer meant."""
    if node is None:
        return []
    cast, _, noticed = understand(program.ruleset, node)
    return [*file_doubts(node, cast), *as_warnings(noticed)]


def file_doubts(node: Node, cast: Mapping) -> list[Diagnostic]:
    found = encoding_doubts(node.span.source)
    if isinstance(node, Spreadsheet):
        found += [each for grid in node.grids for each in grid.doubts]
    crowds = ((key, crowd) for key, _ in cast if (crowd := _MODEL.fullmatch(key.text.strip())))
    for key, crowd in islice(crowds, _MOST_REPORTED):
        name, size = crowd[1], int(crowd[2])
        message = f"`{crowd[0]}` is read as a crowd of {size}, from `{name} 1` on"
        hint = f"Write `{name} x{size}` for a crowd, or `{name} X-{crowd[2]}` for one character."
        found.append(warning(key.span, "crowd-or-name", message, hint))
    return found


class Built(NamedTuple):
    """`given` has each sheet's entries under their traits' own names. `twins` and `breaches` are found on demand."""

    cast: Cast
    world: World
    written: dict[str, Entry]
    given: dict[str, dict[str, Entry]]
    faults: list[Remark]
    twins: Iterator[Remark]
    breaches: Iterator[Remark]


def build_sheets(program: Program, options: Sheet, node: Mapping | None, base: Cast | None, most_faults: int) -> Built:
    ruleset, layout = program.ruleset, program.ruleset.sheet
    characters = dict(base.characters) if base else {}
    sheets = list(base.sheets) if base else [default_sheet(ruleset.scene)]
    written = members_of(node) if node else {}
    blank = default_sheet(layout)
    if node and 8 * len(written) * len(blank) > (most := limits_of(program).memory or USUAL_MEMORY // 2):
        raise over_limit(node.span, most, "bytes")
    for name in written:
        if name not in characters:
            characters[name] = Character(len(sheets), name)
            sheets.append(blank)
    names, spelling = Names(ruleset.maneuvers, characters), TraitNames(layout)
    faults: dict[Diagnostic, Remark] = {}
    given: dict[str, dict[str, Entry]] = {}
    for name, (key, body) in written.items():
        index = characters[name].index
        sheets[index], given[name], found = _read_sheet(sheets[index], body, layout, names, spelling)
        for trait, each in found:
            fault = replace(each, message=f"{key.text}: {each.message}")
            faults.setdefault(fault, Remark("error", fault, name, trait, tuple(_MEANT.findall(fault.hint))))
        if len(faults) >= most_faults:
            break
    cast = Cast(characters, tuple(sheets))
    world = new_world(program, options, tuple(characters.values()), cast.sheets)
    if isinstance(node, CastFile) and ruleset.sheet_forms.written_out:
        _write_out(world, {characters[name]: traits for name, traits in given.items()})
        cast = Cast(characters, world.sheets)
    read = {name: Entry(written[name].key, Mapping(written[name].value.span, given[name])) for name in given}
    breaches = (
        Remark("error", fault, name, trait)
        for name, entry in read.items()
        for trait, fault in _breaches(world, characters[name], entry)
    )
    twins = _near_twins(cast, layout, read, ruleset.sheet_forms.notes)
    return Built(cast, world, written, given, list(faults.values()), twins, breaches)


def _write_out(world: World, given: dict[Character, dict[str, Entry]]) -> None:
    program, sheets = world.program, list(map(list, world.sheets))
    layout = program.ruleset.sheet
    for name in program.ruleset.sheet_forms.written_out:
        formula = program.modified(layout.traits[name], layout.traits[name].span)
        for who in (who for who, traits in given.items() if name not in traits):
            world.fuel = FULL_FUEL
            # A modifier that fails is reported when a rule first reads the trait.
            with suppress(HouseruleError):
                if formula:
                    sheets[who.index][layout.slots[name]] = formula_evaluator(program, formula)(world, [who])
    world.sheets = tuple(map(tuple, sheets))


def _once_for_each_value(built: Built) -> Iterable[Remark]:
    """A value that is given to a whole side is mended in one place."""
    found: dict[object, Remark] = {}
    for each in built.faults:
        entry = built.given.get(each.character, {}).get(each.trait)
        found.setdefault((id(entry.value), each.trait, each.finding.column, each.finding.line) if entry else each, each)
    return found.values()


def _first(faults: Iterable[Remark]) -> list[Diagnostic]:
    found: dict[Diagnostic, None] = {}
    for fault in faults:
        found[fault.finding] = None
        if len(found) == _MOST_REPORTED:
            break
    return list(found)


def _read_sheet(
    sheet: Sheet, body: Node, layout: Layout, names: Names, spelling: TraitNames
) -> tuple[Sheet, dict[str, Entry], list[tuple[str, Diagnostic]]]:
    """The sheet with these changes, the changes under their traits' own names, and each fault with its trait."""
    values = list(sheet)
    traits: dict[str, Entry] = {}
    faults: list[tuple[str, Diagnostic]] = []
    try:
        entries = filled_in(as_mapping(body, "a sheet"), layout, spelling)
    except HouseruleError as problem:
        return sheet, traits, [("", each) for each in problem.diagnostics]
    for key, node in entries:
        if len(faults) >= _MOST_REPORTED:
            break
        if (name := spelling.find(key.text)) is None:
            faults.append(("", spelling.unknown(key)))
        elif name in traits:
            message = f"`{key.text}` gives `{name}` a second time"
            faults.append(("", diagnose(key.span, "duplicate-key", message, "Keep one of the two.")))
        elif declared := layout.traits.get(name):
            try:
                traits[name] = Entry(key, value := respelled(node, declared))
                if (slot := layout.slots.get(name)) is not None:
                    values[slot] = read_value(value, declared, names, values[slot])
                    layout.restart_clock(values, name)
            except HouseruleError as problem:
                faults += [(name, each) for each in problem.diagnostics]
    return tuple(values), traits, faults


def members_of(cast: Mapping) -> dict[str, Entry]:
    members: dict[str, Entry] = {}
    taken = dict.fromkeys(["storyteller", "public", "none", "null", "~", ""], "")
    for entry in cast:
        text = entry.key.text.strip()
        crowd = _CROWD.fullmatch(text)
        size = int(crowd[2]) if crowd else 1
        if len(members) + size > limits.CAST_SIZE or size == 0:
            message = f"a cast has up to {limits.CAST_SIZE:,} characters, and a crowd at least 1"
            raise error(entry.key.span, "limit", message, f"This line has {plural(size, 'character')}.")
        for name in [f"{crowd[1]} {number}" for number in range(1, size + 1)] if crowd else [text]:
            if (other := taken.get(fold(name))) is not None:
                message = f"`{name}` cannot be told apart from `{other}`" if other else f"nobody can be called `{name}`"
                raise error(entry.key.span, "bad-name", message, "Choose another name.")
            members[name], taken[fold(name)] = entry, name
    return members


def _near_twins(cast: Cast, layout: Layout, written: dict[str, Entry], notes: str) -> Iterator[Remark]:
    """Rules compare free texts exactly, so `Reds` on one sheet and `reds` on another would be two things."""
    for trait, slot in layout.slots.items() if written else ():
        if layout.traits[trait].type.kind == "text" and layout.traits[trait].choices is None and trait != notes:
            first: dict[str, str] = {}
            for name in sorted(cast.characters, key=written.__contains__):
                text = cast.sheets[cast.characters[name].index][slot]
                alike = text and fold(unicodedata.normalize("NFKC", text)).rstrip(".")
                if alike and (other := first.setdefault(alike, text)) != text and name in written:
                    message = f"{name}: `{trait}` is `{text}` here, but `{other}` on another sheet"
                    own = as_mapping(written[name].value, "a sheet").get(trait) or written[name].key
                    yield Remark("error", diagnose(own.span, "near-twins", message, "Write them alike."), name, trait)


def broken_requirements(world: World, character: Character) -> Iterator[Condition]:
    for condition in world.program.ruleset.requires:
        world.fuel = FULL_FUEL
        if not formula_evaluator(world.program, world.program.requirement(condition))(world, [character]):
            yield condition


def _breaches(world: World, character: Character, entry: Entry) -> Iterator[tuple[str, Diagnostic]]:
    layout = world.program.ruleset.sheet
    body = as_mapping(entry.value, "a sheet")
    derived = [name for name in body.entries if name in layout.traits and name not in layout.slots]
    for name in derived:
        yield from ((name, each) for each in _disagreement(world, character, layout.traits[name], body.entries[name]))
    for condition in broken_requirements(world, character):
        read = dict.fromkeys(_traits_in(world.program.requirement(condition).term))
        written = body.without(*derived).entries
        at_fault = [name for name in read if name in written] or [name for name in read if name in layout.slots]
        sheet = world.sheets[character.index]
        values = ", ".join(f"`{name}` is {show(sheet[layout.slots[name]])}" for name in at_fault[:4])
        span = _place(written[at_fault[0]]) if at_fault and at_fault[0] in written else entry.key.span
        message = f'{entry.key.text} breaks the rule "{condition.name}"{": " * bool(values)}{values}'
        place = diagnose(condition.code.span, "", "").place
        yield "".join(at_fault[:1]), diagnose(span, "requires", message, f"Change the sheet. The rule is at {place}.")


def _disagreement(world: World, character: Character, declared: Declaration, entry: Entry) -> Iterator[Diagnostic]:
    """The sheets that a run prints hold derived traits too, and may be read back as long as those still hold."""
    formula = world.program.derived(world.program.ruleset.sheet, declared, entry.key.span)
    assert formula is not None
    world.fuel = FULL_FUEL
    try:
        value = formula_evaluator(world.program, formula)(world, [character])
    except HouseruleError:
        value = None
    if not matches(entry.value, value):
        message = f"{character.name}: `{declared.name}` is worked out by the rules, so it cannot be set"
        yield diagnose(_place(entry), "derived", message, f"Set what it is worked out from. It is {show(value)} now.")


def _place(entry: Entry) -> Span:
    """In a table, all the characters share one heading, so it is the value that is pointed at."""
    return entry.value.span if isinstance(entry.key, Cell) else entry.key.span


def _traits_in(term: Term) -> Iterator[str]:
    if isinstance(term, Trait):
        yield term.declared.name
    if isinstance(term, NamedTrait):
        yield from term.traits
    if isinstance(term, Trait | UseFormula) and term.formula is not None:
        yield from _traits_in(term.formula.term)
    for part in term.parts:
        yield from _traits_in(part)
