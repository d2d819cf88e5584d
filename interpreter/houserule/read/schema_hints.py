"""Hints for the wrong shapes and misplaced keys that beginners often write."""

import re

from houserule.read.nodes import Mapping, Node, Scalar, Sequence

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
