"""The shipped rule files and the grammar, parsed when a site is built. Parsing them is a third of a first load."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from houserule.base.source import Source, Span
from houserule.read import document
from houserule.read.locate import rule_files, shipped_names
from houserule.read.nodes import Entry, Mapping, Node, Scalar, Sequence
from houserule.syntax import parser

_GRAMMAR = "grammar.cache"


def write(folder: Path) -> None:
    for path in (path for name in shipped_names() for path in rule_files(name)):
        if path.parent.name != "examples":
            file = document.read_shipped(path)
            (target := _place(folder, file.span.source)).parent.mkdir(parents=True, exist_ok=True)
            target.write_text(json.dumps(_as_data(file), separators=(",", ":")), "ascii")
    parser.build_parser(cache=str(folder / _GRAMMAR))


def use(folder: Path) -> None:
    """A site that was built without Node has no such folder, and parses as the command line does."""
    if folder.is_dir():
        vars(document)["parse_yaml"] = partial(_tree, folder, vars(document)["parse_yaml"])
        vars(parser)["build_parser"] = partial(parser.build_parser, cache=str(folder / _GRAMMAR))


def _tree(folder: Path, parse: Callable[..., Any], source: Source, *more: Any) -> Any:
    if source.shipped and (path := _place(folder, source)).is_file():
        return _as_node(json.loads(path.read_bytes()), source)
    return parse(source, *more)


def _place(folder: Path, source: Source) -> Path:
    return folder / f"{source.name}.json"


def _as_data(node: Node) -> list[Any]:
    """Where it starts and ends, and then its text, its items, or its entries by name."""
    if isinstance(node, Mapping):
        body: Any = {name: [_as_data(key), _as_data(value)] for name, (key, value) in node.entries.items()}
    elif isinstance(node, Sequence):
        body = list(map(_as_data, node.items))
    else:
        assert isinstance(node, Scalar)
        body = node.text
    return [node.span.start, node.span.end, body]


def _as_node(data: list[Any], source: Source) -> Any:
    start, end, body = data
    span = Span(source, start, end)
    if isinstance(body, dict):
        return Mapping(span, {name: Entry(*(_as_node(each, source) for each in pair)) for name, pair in body.items()})
    if isinstance(body, list):
        return Sequence(span, tuple(_as_node(each, source) for each in body))
    return Scalar(span, body)
