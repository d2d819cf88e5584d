"""A cast that has been read, in its shortest form and as the text of a file."""

from collections.abc import Collection, Iterable
from typing import Any

from houserule.base.diagnostics import error
from houserule.base.spelling import listing
from houserule.model.declarations import Declaration
from houserule.model.ruleset import Ruleset
from houserule.model.values import plain
from houserule.read.casts.export import cast_as_csv, cast_as_yaml
from houserule.session.cast_reading import CastReading, cast_reading
from houserule.session.loaded import Loaded

Data = dict[str, Any]

# By the end of a file's name.
FORMATS = {".yaml": "yaml", ".yml": "yaml", ".csv": "csv"}
# Without it, Excel garbles accents.
BYTE_ORDER_MARK = "\ufeff"

_WRITERS = {"yaml": cast_as_yaml, "csv": cast_as_csv}


def shortest(value: Any, declared: Declaration) -> Any:
    """Plain data as a person would write it: a row by its name, and a record without the fields that need no saying."""
    if table := declared.table:
        if isinstance(value, dict):
            if (row := plain(table.rows.get(value.get("name", "")))) is None:
                return value
            changes = {name: each for name, each in value.items() if each != row[name]}
            return {"name": value["name"]} | changes if changes else value["name"]
        rows = [*table.rows.items(), *((high if low is None else low, row) for low, high, row in table.ranges)]
        return next((name for name, row in rows if plain(row) == value), value)
    if isinstance(value, list) and declared.item:
        return [shortest(each, declared.item) for each in value]
    if isinstance(value, dict):
        usual = plain(declared.default) or {}
        fields = ((field, value[name], plain(field.default)) for name, field in declared.fields.items())
        return {
            field.name: shortest(each, field)
            for field, each, default in fields
            if not each == default == usual.get(field.name, default)
        }
    return value


def stored_traits(ruleset: Ruleset) -> dict[str, Declaration]:
    """All but the one that holds the notes."""
    layout = ruleset.sheet
    return {name: layout.traits[name] for name in layout.slots if name != ruleset.sheet_forms.notes}


def own_traits(ruleset: Ruleset, sheet: Data, also: Iterable[str] = ()) -> Data:
    """The stored traits that differ from their defaults, and those in `also`."""
    wanted, stored = set(also), stored_traits(ruleset).values()
    own = (each for each in stored if each.name in wanted or sheet[each.name] != plain(each.default))
    return {each.name: shortest(sheet[each.name], each) for each in own}


def with_notes(traits: Data, notes: Iterable[str]) -> Data:
    text = "\n".join(notes)
    return traits | {"about": text} if text.strip() else traits


def cast_text(loaded: Loaded, reading: CastReading, format_: str) -> str:
    """Reads back what it writes. A default is written only where a reader would otherwise put something else."""
    ruleset = loaded.ruleset
    needed: set[tuple[str, str]] = set()
    also: dict[str, list[str]] = {name: [] for name in reading.sheets}
    while True:
        own = {name: own_traits(ruleset, sheet, also[name]) for name, sheet in reading.sheets.items()}
        text = _WRITERS[format_]({name: with_notes(own[name], reading.notes[name]) for name in own})
        again = cast_reading(loaded, text, f"cast.{format_}")
        differing = _differences(stored_traits(ruleset), reading, again)
        if again.ok and not differing:
            return text
        if not (news := differing - needed):
            faults = [each.message for each in again.remarks if each.kind == "error"]
            reason = faults[0] if faults else listing(sorted(f"{name}'s `{trait}`" for name, trait in differing), 4)
            message = f"as {format_.upper()}, this cast would not load as it is now: {reason}"
            raise error(None, "unwritable-file", message, "Change that, or try the other format.")
        needed |= news
        for name, trait in news:
            also[name].append(trait)


def _differences(traits: Collection[str], reading: CastReading, again: CastReading) -> set[tuple[str, str]]:
    found = {(name, "name") for name in reading.sheets if name not in again.sheets}
    for name in reading.sheets.keys() & again.sheets.keys():
        found |= {(name, trait) for trait in traits if reading.sheets[name][trait] != again.sheets[name][trait]}
        if reading.notes[name] != again.notes[name]:
            found.add((name, "about"))
    # A default that was given on purpose must not be asked about again.
    missed = ((each.character, each.trait) for each in again.remarks if each.finding.code == "not-given")
    return found | {(name, trait) for name, trait in missed if trait in reading.given.get(name, ())}
