"""Validates a file against its JSON Schema, and turns the errors into diagnostics."""

import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain, islice
from typing import Any

from houserule.base.collector import MOST_ERRORS, in_file_order
from houserule.base.diagnostics import Diagnostic, RuleError, diagnose
from houserule.base.spelling import suggest
from houserule.read.merge import REPLACE, is_removal
from houserule.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from houserule.read.rule_pitfalls import capital_letter, rule_pitfalls, shape_pitfall
from houserule.read.schema_hints import how_to_write, where_it_belongs

_SHAPES = {"object": "names with values", "array": "a list", "string": "a single value"}


@cache
def validator(name: str) -> Any:
    # Imported late: it is the slowest part of start-up, and shipped rulesets do without it.
    from jsonschema import Draft202012Validator
    from referencing import Registry

    schema = json.loads(files("houserule.schemas").joinpath(f"{name}.schema.json").read_text("utf-8"))
    return Draft202012Validator(schema, registry=Registry())


@cache
def format_words() -> frozenset[str]:
    """Every key that has a meaning of its own in a rule file."""

    def within(part: Any) -> Iterator[str]:
        if isinstance(part, dict):
            yield from part.get("properties", ())
        for each in part.values() if isinstance(part, dict) else part if isinstance(part, list) else ():
            yield from within(each)

    return frozenset(within(validator("rules").schema))


def validate(root: Node, schema: str) -> None:
    if found := shape_faults(root, schema):
        raise RuleError(in_file_order(found))


def shape_faults(root: Node, schema: str) -> list[Diagnostic]:
    found = (each for problem in validator(schema).iter_errors(_plain(root)) for each in _describe(root, problem))
    return list(islice(chain(rule_pitfalls(root) if schema == "rules" else (), found), MOST_ERRORS + 1))


def early_faults(root: Mapping, has_yaml_faults: bool) -> list[Diagnostic]:
    """For `parse_yaml`: the schema's faults in a rule file that will be refused before it is validated."""
    is_refused = has_yaml_faults if "houserule" in root else "Houserule" in root
    return shape_faults(root, "rules") if is_refused else []


def _entries(node: Mapping) -> dict[str, Entry]:
    replaced = {key.removeprefix(REPLACE): entry for key, entry in node.entries.items() if key.startswith(REPLACE)}
    return {key: entry for key, entry in node.entries.items() if not key.startswith(REPLACE)} | replaced


def _plain(node: Node) -> Any:
    if isinstance(node, Mapping):
        return {key: _plain(entry.value) for key, entry in _entries(node).items()}
    if isinstance(node, Sequence):
        return [_plain(item) for item in node.items]
    assert isinstance(node, Scalar)
    if node.span.text in ("", "null", "~"):
        return None
    return int(node.text) if node.text.isascii() and node.text.isdigit() and len(node.text) < 20 else node.text


def _describe(root: Node, problem: Any) -> Iterator[Diagnostic]:
    node, key = root, None
    for step in problem.absolute_path:
        if isinstance(node, Sequence):
            node = node.items[step]
        elif isinstance(node, Mapping):
            key, node = node.entries.get(f"{REPLACE}{step}") or node.entries[step]
    what = f"`{key.text}`" if key else "the file"
    if key and problem.absolute_path and isinstance(problem.absolute_path[-1], int):
        what = f"this item of {what}"
    span = node.span if key is None or (isinstance(node, Scalar) and node.text) else key.span
    schema = problem.schema
    example = f"For example: {schema['examples'][0]}" if "examples" in schema else schema.get("description", "")
    if problem.validator == "additionalProperties" and isinstance(node, Mapping):
        yield from _unknown_keys(node, what, [name for name in schema["properties"] if name != "$schema"])
    elif problem.validator == "required":
        missing = next(name for name in problem.validator_value if name not in problem.instance)
        hint = schema["properties"][missing].get("description", "")
        if missing.capitalize() not in problem.instance:
            yield diagnose(node.span, "missing-key", f"`{missing}` is missing here", hint)
    elif problem.validator == "enum":
        choices = [str(choice) for choice in problem.validator_value if choice != "remove"]
        hint = suggest(str(problem.instance), choices)
        yield diagnose(span, "wrong-value", f"{what} cannot be `{node.span.text.strip()[:40]}`", hint)
    elif not is_removal(node):
        kinds = schema.get("type", [])
        kinds = [kinds] if isinstance(kinds, str) else kinds
        shapes = [_SHAPES[kind] for kind in kinds if kind in _SHAPES and (kind != "string" or "pattern" not in schema)]
        message = f"{what} is empty" if problem.instance is None else f"{what} needs {' or '.join(shapes)}"
        trap = shape_pitfall(node, "object" in kinds, _SHAPES["string"] in shapes)
        hint = how_to_write(key.text, node) if key and "object" in kinds else ""
        yield trap or diagnose(span, "wrong-shape", message, hint or example)


def _unknown_keys(node: Mapping, what: str, known: list[str]) -> Iterator[Diagnostic]:
    left_empty = None
    for name, (key, value) in _entries(node).items():
        if name in known or name == "$schema":
            left_empty = None if value.span.text else name
        elif name.lower() in known:
            yield capital_letter(key)
        else:
            indent = f"If it belongs to `{left_empty}`, indent it further than that." if left_empty else ""
            otherwise = indent or where_it_belongs(name, value, known) or f"Choose from: {', '.join(known)}."
            # A word of the format is spelt right, however like another it is.
            hint = otherwise if name in ("stages", "takes") else suggest(name, known, otherwise)
            yield diagnose(key.span, "unknown-key", f"{what} has no part called `{name}`", hint)
