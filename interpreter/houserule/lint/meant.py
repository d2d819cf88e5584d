"""Better hints for errors whose cause lies outside their own code: a wrong heading, or a name that the base lacks."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace

from houserule.base.collector import names_in
from houserule.base.diagnostics import Diagnostic
from houserule.base.spelling import is_one_slip_from, nearest
from houserule.compiler.lower.routines import Compiled
from houserule.read.merge import formula_name
from houserule.read.nodes import Mapping, trail_to

_SECTIONS = ("pipelines", "maneuvers", "tables", "options", "traits", "formulas")
_OTHER_SECTION = {"pipelines": "maneuvers", "maneuvers": "pipelines"}
_LIKELY_TYPO = 0.8


def with_the_entry_meant(found: Diagnostic, files: tuple[Mapping, ...]) -> Diagnostic:
    """For an error in an entry that was to change one of the base, but has the wrong heading or name."""
    if found.severity != "error" or not (trail := trail_to(found, files)):
        return found
    earlier = files[: [file.span.source.name for file in files].index(found.file)]
    section = trail[0].key.text
    if len(trail) == 1:
        home = next((each for each in _SECTIONS if section in _names(earlier, each)), None)
        is_stray = found.code == "unknown-key" and not found.hint.startswith("If it belongs")
        return replace(found, hint=_put_under(section, home)) if home and is_stray else found
    name = trail[1].key.text
    if section not in ("formulas", *_OTHER_SECTION) or formula_name(name) in (old := _names(earlier, section)):
        return found
    if section in _OTHER_SECTION and name in _names(earlier, home := _OTHER_SECTION[section]):
        return replace(found, hint=_put_under(name, home), notes=())
    # A formula that is changed keeps its inputs, and a new one has none.
    is_input_missing = section == "formulas" and "(" not in name and found.code == "unknown-name"
    is_explained = found.hint.startswith("Did you mean")
    if is_input_missing and not is_explained and (close := nearest(name, old, _LIKELY_TYPO)):
        return replace(found, hint=f"`{name}` is a new formula. Did you mean to change `{close}`?")
    return found


def _put_under(name: str, section: str) -> str:
    return f"To change the {section[:-1]} `{name}`, put it under `{section}`."


def _names(files: Iterable[Mapping], section: str) -> list[str]:
    sections = (file.get(section) for file in files)
    return [formula_name(key.text) for each in sections if isinstance(each, Mapping) for key, _ in each]


def with_the_characters(compiled: Compiled, traits: Container[str]) -> Iterator[Diagnostic]:
    """Its findings. An unknown name with a trait after it, as in `attacker.strength`, stands for a character."""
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
