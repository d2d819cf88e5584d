"""Hints for the wrong shapes and misplaced keys that beginners often write."""

import re
from collections.abc import Iterable
from dataclasses import replace

from houserule.base.diagnostics import Diagnostic
from houserule.base.spelling import nearest
from houserule.read.merge import formula_name
from houserule.read.nodes import Mapping, Node, Scalar, Sequence, trail_to

_SECTIONS = ("pipelines", "maneuvers", "tables", "options", "traits", "formulas")
_OTHER_SECTION = {"pipelines": "maneuvers", "maneuvers": "pipelines"}
_LIKELY_TYPO = 0.8
_FOR_A_RANGE = "Write both ends as one, as in `range: 0..10`."
_OTHER_WORDS = {
    **dict.fromkeys(("min", "max", "minimum", "maximum"), ("range", _FOR_A_RANGE)),
    **dict.fromkeys(("description", "notes", "note", "text"), ("about", "A description goes under `about`.")),
    **dict.fromkeys(("effect", "code", "action"), ("do", "What happens goes under `do`.")),
    **dict.fromkeys(("if", "condition", "requires"), ("when", "A condition goes under `when`.")),
    **dict.fromkeys(("formula", "equals"), ("is", "A formula goes under `is`.")),
}


def where_it_belongs(name: str, value: Node, known: list[str]) -> str:
    """For a key that is not among the `known` ones of its place."""
    meant, hint = _OTHER_WORDS.get(name.lower(), ("", ""))
    if meant in known:
        return hint
    if name == "stages" and "pipelines" in known:
        return "Stages belong to a pipeline: write `pipelines:`, its name under that, and `stages:` under the name."
    if name in ("takes", "inputs") and "to_modify" in known:
        return "A formula's inputs follow its name, as in `reach(who): ...`. One that you change keeps those it had."
    if name == "triggers" and "modifies" in known:
        return "Triggers have a heading of their own, at the margin: `triggers:`, and under it a name for each."
    if name == "group" and "each" in known:
        return "To add a trait to a group, list it there, as in `abilities: {each: [lore]}`."
    text = value.text if isinstance(value, Scalar) else ""
    if "stats" in known and re.fullmatch(r"[-+]?[0-9]{1,9}", text):
        return f"A figure goes under `stats`, as in `stats: {{{name}: {text}}}`."
    if "stages" in known and ("=" in text or name.startswith(("before ", "after "))):
        return "A stage goes under `stages`, indented further than that."
    return ""


def how_to_write(name: str, node: Node) -> str:
    """The hint for a value of `name` that should have been a mapping."""
    items = node.items if isinstance(node, Sequence) else ()
    text = node.text if isinstance(node, Scalar) else ""
    first = items[0] if items else None
    if isinstance(first, Mapping) and len(first.entries) == 1:
        return "Take the dashes away, so that each line is `name: ...`."
    if name.startswith(("before ", "after ")) and not node.span.text:
        return f"Write the new stage below it, indented further than `{name}`."
    if name == "cast" and re.search(r"(?i)\.(csv|tsv|xlsx|ya?ml|json)$", text):
        return "A rule file names no cast file. Delete this line, and add `--cast FILE` to the command."
    if name == "expect" and (found := re.fullmatch(r"([\w.]{1,40}) *==? *(\w{1,40})", text)):
        return f"Write `expect: {{{found[1]}: {found[2]}}}`."
    if name == "modifies" and (found := re.fullmatch(r"(\w{1,40}) *(?:\+|(-))=? *([0-9]{1,9})", text)):
        return f"Write `modifies: {{{found[1]}: {found[2] or ''}{found[3]}}}`."
    word = first.text if isinstance(first, Scalar) else text
    if word.isidentifier() and len(word) < 40:
        return {
            "cast": f"Give each a sheet, which may be empty: `cast: {{{word}: {{}}}}`.",
            "takes": f"Give each a type or a default, as in `takes: {{{word}: {{type: character}}}}`.",
            "gives": f"Give each its starting value, as in `gives: {{{word}: 0}}`.",
            "traits": f"Give each its default, as in `traits: {{{word}: 0}}`.",
        }.get(name, "")
    return ""


def with_the_entry_meant(found: Diagnostic, files: tuple[Mapping, ...]) -> Diagnostic:
    """For an error in an entry that was to change one of the base, but has the wrong heading or name."""
    if found.severity != "error" or not (trail := trail_to(found, files)):
        return found
    earlier = files[: [file.span.source.name for file in files].index(found.file)]
    section = trail[0].key.text
    if len(trail) == 1:
        home = next((each for each in _SECTIONS if section in _names(earlier, each)), "")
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
