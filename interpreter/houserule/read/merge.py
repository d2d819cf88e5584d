"""Merges a house rule over its base."""

import re
from collections.abc import Collection, Iterator

from houserule.base.collector import MOST_ERRORS
from houserule.base.diagnostics import Diagnostic, HouseruleError, error
from houserule.base.frozen import frozen
from houserule.base.source import Source, Span
from houserule.base.spelling import suggest
from houserule.read.collisions import Collision
from houserule.read.nodes import NOTES, Entry, Layers, Mapping, Node, Scalar, Sequence, as_items, wrap

REPLACE = "replace "

# Kept in a declaration when a house rule changes its default, since the first one set its type.
FIRST_DEFAULT = "first default"

Path = tuple[str, ...]


AS_BEFORE = "as_before"
_USES_AS_BEFORE = re.compile(rf"(?<![\w.]){AS_BEFORE}\b")


@frozen
class Stacked(Scalar):
    """Code that says `as_before`, with the code that it replaces.

    For a formula, `inputs` gives each input of the earlier code the name that it has in this one.
    """

    earlier: Scalar
    inputs: dict[str, str] | None


def is_removal(node: Node) -> bool:
    return isinstance(node, Scalar) and node.text == "remove"


def is_blank(node: Node | None) -> bool:
    """A heading with nothing under it."""
    return isinstance(node, Scalar) and node.span.text in ("", "null", "~")


def formula_name(key: str) -> str:
    return key.partition("(")[0].strip()


def formula_inputs(key: str) -> list[str]:
    return [name for part in key.partition("(")[2].removesuffix(")").split(",") if (name := part.strip())]


def _holds_declarations(path: Path) -> bool:
    match path:
        case ("options",) | ("traits",) | ("scene", "traits") | ("tables", _, "columns"):
            return True
        case ("pipelines", _, "takes" | "gives" | "stats"):
            return True
    return path[-1:] == ("fields",) and (_holds_declarations(path[:-2]) or path[-2:-1] == ("list_of",))


def _is_empty_heading(old: Node, new: Node, path: Path) -> bool:
    """Over a declaration, `null` is a default."""
    return is_blank(new) and (not new.span.text if _holds_declarations(path) else isinstance(old, Mapping | Layers))


def _is_layered(path: Path) -> bool:
    match path:
        case ("pipelines", _, "stages" | "when") | ("maneuvers", _, "stages" | "when" | "stats"):
            return True
        case ("scene", "states", _, "stages"):
            return True
    return False


@frozen
class _Merged(Mapping):
    """`removed` holds the line that removed each name, for a later file that still expects it."""

    removed: dict[str, Scalar]


def removed_names(rules: Mapping) -> set[str]:
    """The maneuvers and the rows of tables that a user's file took away."""
    holders = (rules.get("maneuvers"), *(table for _, table in rules.section("tables")))
    removals = (each.removed for each in holders if isinstance(each, _Merged))
    return {name for removed in removals for name, key in removed.items() if not key.span.source.shipped}


class Overlay:
    """Merges one file. `bases` are the files that it extends; overriding any other file is a collision.

    With `bases`, a faulty entry is skipped and added to `findings`. Without, it raises.
    `decided` has the path of each thing that the file sets outright, whatever came before.
    """

    def __init__(self, bases: Collection[Source] | None = None) -> None:
        self.bases = bases
        self.findings: list[Diagnostic] = []
        self.collisions: list[Collision] = []
        self.decided: set[Path] = set()

    def merge(self, base: Mapping, over: Mapping, path: Path = ()) -> Mapping:
        merged = _Merged(over.span, dict(base.entries), dict(base.removed) if isinstance(base, _Merged) else {})
        for key, value in over:
            try:
                self._merge_entry(merged, key, value, path)
            except HouseruleError as problem:
                if self.bases is None:
                    raise
                self.findings += problem.diagnostics
                if len(self.findings) > MOST_ERRORS:
                    break
        return merged

    def _merge_entry(self, into: _Merged, key: Scalar, value: Node, path: Path) -> None:
        entries, replaces = into.entries, key.text.startswith(REPLACE)
        if replaces:
            key = Scalar(key.span, key.text.removeprefix(REPLACE).strip())
        name = formula_name(key.text) if path == ("formulas",) else key.text
        old = entries.get(name)
        here = (*path, name)
        if old is not None and not replaces and _is_empty_heading(old.value, value, path):
            return
        if _is_layered(here):
            entries[name] = Entry(key, self._layer(old, key, value, replaces, here))
            return
        if old is None and name in into.removed:
            self.decided.add(here)
        if old is None and (removal := into.removed.get(name)) and self._is_from_unrelated_file(removal.span):
            if is_removal(value):
                return
            self._collide(key, removal.span, "removed", here)
        elif old is None and (replaces or is_removal(value)):
            self._remove_from_groups(entries, key, path)
        elif old is not None and (replaces or is_removal(value)):
            self._note_collision(old.value, key, value, here)
        if is_removal(value):
            into.removed[name] = key
            if entries.pop(name, None) and path == ("traits",):
                entries.update(_without_member(entries, name))
            return
        merged = self._merge_value(None if old is None or replaces else old.value, key, value, here)
        keeps_parameters = old is not None and path == ("formulas",) and "(" not in key.text
        key = old.key if old and keeps_parameters else key
        entries[name] = Entry(key, merged if old is None else _stacked(old, key, value, merged, path))

    def _merge_value(self, old: Node | None, key: Scalar, new: Node, path: Path) -> Node:
        if old is not None and _holds_declarations(path[:-1]):
            old, new = _long_forms(old, key, new)
        elif old is not None and path[:-1] in (("formulas",), ("requires",)):
            old, new = (node if isinstance(node, Mapping) else wrap("is", node) for node in (old, new))
        elif path[::2] == ("traits", "modifies") and len(path) == 4 and isinstance(old, Scalar | Mapping):
            old, new = (wrap("add", node) if isinstance(node, Scalar) else node for node in (old, new))
        if isinstance(new, Mapping):
            return self.merge(old if isinstance(old, Mapping) else Mapping(new.span, {}), new, path)
        if old is not None and path[-1] == "each" and _holds_declarations(path[:-2]):
            return Sequence(new.span, as_items(old) + as_items(new))
        if old is not None and not (path[-1] == "is" and _says_as_before(new)):
            is_implied = key.span == new.span and len(path) > 1
            self._note_collision(old, Scalar(key.span, path[-2]) if is_implied else key, new, path)
        return new

    def _layer(self, old: Entry | None, key: Scalar, value: Node, replaces: bool, path: Path) -> Layers:
        if isinstance(value, Layers):
            # A variant is putting back what it kept.
            return value
        earlier = old.value if old and isinstance(old.value, Layers) else Layers(value.span, ())
        for layer in earlier.layers:
            if replaces or not isinstance(layer, Mapping) or not isinstance(value, Mapping):
                # Named conditions add to an unnamed one. Anything else replaces the earlier layer.
                if replaces or not isinstance(value, Mapping):
                    self._note_collision(layer, key, value, path)
            else:
                theirs = dict(_changes_in(layer))
                for name, change in _changes_in(value):
                    if name in theirs:
                        self._note_collision(theirs[name].value, change.key, change.value, (*path, name))
        if is_removal(value):
            return Layers(value.span, (), fresh=True)
        return Layers(value.span, (value,) if replaces else (*earlier.layers, value), replaces or earlier.fresh)

    def _remove_from_groups(self, entries: dict[str, Entry], key: Scalar, path: Path) -> None:
        changed = _without_member(entries, key.text) if path == ("traits",) else {}
        if not changed:
            members = (member.text for _, node in entries.values() for member in _members(node))
            hint = suggest(key.text, [*entries, *members], "Delete this line, or check what the file extends.")
            raise error(key.span, "not-there", f"there is no `{key.text}` here to remove or replace", hint)
        entries.update(changed)

    def _is_from_unrelated_file(self, span: Span) -> bool:
        return self.bases is not None and span.source not in self.bases

    def _note_collision(self, old: Node, key: Scalar, new: Node, path: Path) -> None:
        self.decided.add(path)
        if self.bases is None or key.text in NOTES or old.span.text.strip() == new.span.text.strip():
            return
        if theirs := next(filter(self._is_from_unrelated_file, _spans_in(old)), None):
            self._collide(key, theirs, "removed" if is_removal(old) else "also changed", path)

    def _collide(self, key: Scalar, theirs: Span, how: str, path: Path) -> None:
        self.collisions.append(Collision(path, key, theirs, how, key.span.source))


def _says_as_before(node: Node | None) -> bool:
    return isinstance(node, Scalar) and _USES_AS_BEFORE.search(node.text) is not None


def _stacked(old: Entry, key: Scalar, written: Node, merged: Node, path: Path) -> Node:
    """The merged definition, whose code keeps hold of the old one's if it says `as_before`."""
    is_bare_code = path in (("formulas",), ("requires",))
    earlier, code = (
        node.get("is") if isinstance(node, Mapping) else node if is_bare_code else None for node in (old.value, written)
    )
    if not (isinstance(earlier, Scalar) and isinstance(code, Scalar) and _says_as_before(code)):
        return merged
    inputs = None
    if path == ("formulas",):
        theirs, own = formula_inputs(old.key.text), formula_inputs(key.text)
        if len(own) < len(theirs):
            message = f"`{AS_BEFORE}` needs all the inputs of `{old.key.text}`"
            raise error(key.span, "wrong-call", message, f"Write `{old.key.text}:`, or just its name.")
        inputs = dict(zip(theirs, theirs if set(theirs) <= set(own) else own, strict=False))
    form = merged if isinstance(merged, Mapping) else wrap("is", merged)
    return Mapping(form.span, form.entries | wrap("is", Stacked(code.span, code.text, earlier, inputs)).entries)


def _changes_in(layer: Mapping) -> Iterator[tuple[str, Entry]]:
    """New stages never collide: each file's go in, in load order."""
    for entry in layer:
        if not entry.key.text.startswith(("before ", "after ")):
            yield entry.key.text.removeprefix(REPLACE), entry


def _spans_in(node: Node) -> Iterator[Span]:
    """The spans of a node and all inside it, which after a merge may lie in several files."""
    inner = [entry.value for entry in node] if isinstance(node, Mapping) else []
    for each in node.layers if isinstance(node, Layers) else inner:
        yield from _spans_in(each)
    yield node.span


def _members(group: Node) -> Iterator[Scalar]:
    members = as_items(group.get("each")) if isinstance(group, Mapping) else ()
    return (member for member in members if isinstance(member, Scalar))


def _long_forms(old: Node, key: Scalar, new: Node) -> tuple[Mapping, Mapping]:
    """Both declarations as mappings. A bare value over a declaration changes only its default."""
    old = old if isinstance(old, Mapping) else wrap("default", old)
    if not isinstance(new, Mapping):
        if "is" in old:
            hint = f"Write `{key.text}: {{is: ...}}`, or `replace {key.text}:` to make it an ordinary value."
            raise error(key.span, "derived", f"`{key.text}` is worked out by `is`, so it has no default", hint)
        new = wrap("default", new)
    default = old.get("default")
    is_none = isinstance(default, Scalar) and default.text == "none"
    if default is not None and not is_none and FIRST_DEFAULT not in old:
        old = Mapping(old.span, old.entries | wrap(FIRST_DEFAULT, default).entries)
    if default is not None and is_none and "optional" not in old and "choices" not in old:
        # The base's code may store none here, whatever the default becomes.
        old = Mapping(old.span, old.entries | wrap("optional", Scalar(default.span, "yes")).entries)
    return old, new


def _without_member(traits: dict[str, Entry], name: str) -> dict[str, Entry]:
    """The groups that hold this trait, as they are without it."""
    changed = {}
    for group, (key, node) in traits.items():
        if isinstance(node, Mapping) and (each := node.entries.get("each")):
            members = as_items(each.value)
            kept = tuple(item for item in members if not (isinstance(item, Scalar) and item.text == name))
            if len(kept) < len(members):
                smaller = Entry(each.key, Sequence(each.value.span, kept))
                changed[group] = Entry(key, Mapping(node.span, node.entries | {"each": smaller}))
    return changed
