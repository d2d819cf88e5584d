"""The shipped rule files and the grammar, parsed when a site is built. Parsing them is a third of a first load."""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from houserule.base.source import Source
from houserule.read import document
from houserule.read.locate import rule_files, shipped_names
from houserule.syntax import parser

_GRAMMAR = "grammar.pickle"


def write(folder: Path) -> None:
    for path in (path for name in shipped_names() for path in rule_files(name)):
        if path.parent.name != "examples":
            file = document.read_shipped(path)
            (target := _place(folder, file.span.source)).parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(pickle.dumps(file))
    parser.build_parser(cache=str(folder / _GRAMMAR))


def use(folder: Path) -> None:
    """A site that was built without Node has no such folder, and parses as the command line does."""
    if folder.is_dir():
        vars(document)["parse_yaml"] = partial(_tree, folder, vars(document)["parse_yaml"])
        vars(parser)["build_parser"] = partial(parser.build_parser, cache=str(folder / _GRAMMAR))


def _tree(folder: Path, parse: Callable[..., Any], source: Source, *more: Any) -> Any:
    if source.shipped and (path := _place(folder, source)).is_file():
        return pickle.loads(path.read_bytes())  # noqa: S301 - the build wrote it, where no visitor's file can go
    return parse(source, *more)


def _place(folder: Path, source: Source) -> Path:
    return folder / f"{source.name}.pickle"
