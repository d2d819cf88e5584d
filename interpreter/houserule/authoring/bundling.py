"""Packs loaded rules into a bundle, with the files that they need."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePath, PurePosixPath
from typing import Any

from houserule import __version__
from houserule.analysis.batch import OPTION
from houserule.analysis.sweep_axes import sort_words
from houserule.authoring.sheets.writing import cast_text
from houserule.base.diagnostics import Fault, HouseruleError, error
from houserule.base.source import Source
from houserule.read.bundle import Bundle, is_bundle, parse_bundle
from houserule.read.document import LINKING_KEYS, Document, read_document
from houserule.read.locate import CAST_SUFFIXES, MAIN_FILE, shipped_names
from houserule.read.nodes import Mapping, as_scalars, as_written
from houserule.read.sandbox import Sandbox
from houserule.read.yaml.writer import inline
from houserule.session.bases import path_of
from houserule.session.cast_reading import cast_reading
from houserule.session.loaded import Loaded

_LONGEST_STEM = 60


def pack(loaded: Loaded, question: dict[str, Any], also: Iterable[str] = ()) -> Bundle:
    """`question` is as the schema has it, but an option in its `inputs` need not be swept. `also` is as in `load`."""
    files, main = _rule_files(loaded.document, also)
    options, question = _with_options_apart(loaded, question)
    cast = None
    if loaded.written_cast is not None and loaded.written_cast is not loaded.document.cast:
        cast, text = _cast_file(loaded, loaded.written_cast.span.source)
        while any(cast.casefold() == name.partition("/")[0].casefold() for name in files):
            cast = f"cast-{cast}"
        files[cast] = text
    # Whatever is written has to pass as a stranger's would.
    try:
        bundle = parse_bundle(Bundle(main, files, cast, options, question, __version__).text, "the bundle")
    except Fault as fault:
        raise fault.at(None) from None
    try:
        check_whole(bundle)
    except HouseruleError as problem:
        found = problem.diagnostics[0]
        hint = "Name it by a plain relative path, as in `./base.yaml`. If it is a bundle, unpack it first."
        raise error(None, "bad-bundle", f"`{found.marked}`, at {found.place}, cannot go into a bundle", hint) from None
    return bundle


def check_whole(bundle: Bundle) -> None:
    """Raises unless its rules need no other file, so that they will reach none once they are written to a folder."""
    read_document(bundle.rules, sandbox=Sandbox.of_bundle(bundle))


def _rule_files(document: Document, also: Iterable[str]) -> tuple[dict[str, str], str]:
    """Several rules, or shipped ones, get a file that only extends them, since a bundle has one house rule."""
    own = {_place(file.span.source): file for file in document.files if not file.span.source.shipped}
    folders = [folder for path, file in own.items() for folder in _folders_named(path, file)]
    top = os.path.commonpath(folders) if folders else ""
    texts = {path.relative_to(top).as_posix(): file.span.source.text for path, file in own.items()}
    stack = [document.main.span.source, *(read_document(name).main.span.source for name in also)]
    names = [_shipped_name(each) if each.shipped else _place(each).relative_to(top).as_posix() for each in stack]
    if len(stack) == 1 and not stack[0].shipped:
        return texts, names[0]
    main = "-and-".join(map(stem_of, names))[:_LONGEST_STEM] + ".yaml"
    while main in texts:
        main = f"with-{main}"
    extends = inline(names if len(names) > 1 else names[0])
    return texts | {main: f"houserule: 1\nextends: {extends}\n"}, main


def stem_of(name: str) -> str:
    """A ruleset.yaml is known by its folder. Under that very name, it would take in the files around it."""
    path = PurePosixPath(name)
    return (path.parent.name or "shared") if path.name.lower() == MAIN_FILE else path.name.partition(".")[0].strip()


def _shipped_name(source: Source) -> str:
    name = next((name for name, path in shipped_names().items() if path == path_of(source)), None)
    return name or source.name.removeprefix("rulesets/").removesuffix(".yaml")


def _place(source: Source) -> Path:
    """Links are not followed, since `extends` does not follow them either. A bundle's files go into a plain folder."""
    parts = Path(os.path.abspath(Path(source.root, source.name))).parts
    return Path(*(f"{PurePath(each).stem}-bundle" if is_bundle(each) else each for each in parts))


def _folders_named(path: Path, file: Mapping) -> list[str]:
    """Its own folder, and each that it climbs to with `..`."""
    names = (each.text for key in LINKING_KEYS for each in as_scalars(file.get(key), f"`{key}`"))
    climbs = (Path(os.path.normpath(name)).parts.count("..") for name in names)
    return [os.path.normpath(path.parent.joinpath(*[".."] * count)) for count in (0, *climbs)]


def _cast_file(loaded: Loaded, source: Source) -> tuple[str, str]:
    """As its author wrote it, unless it is a workbook."""
    name = PurePath(source.name).name.lstrip(". ")
    if not source.text:
        reading = cast_reading(loaded, Path(source.root, source.name), name)
        return f"{PurePath(name).stem}.yaml", cast_text(loaded, reading, "yaml")
    return name if name.lower().endswith(CAST_SUFFIXES) else f"{name}.txt", source.text


def _with_options_apart(loaded: Loaded, question: dict[str, Any]) -> tuple[dict[str, str], dict[str, Any]]:
    """An option with one value holds for every command, and one that is swept belongs to the question."""
    options = {key.text: str(as_written(value)) for key, value in loaded.written_options}
    inputs = dict(question.get("inputs", {}))
    typed = [(name, text) for name, text in inputs.items() if name.startswith(OPTION)]
    fixed, swept = sort_words(loaded, question.get("action", ""), typed)
    options |= {name.removeprefix(OPTION): inputs.pop(name) for name in fixed}
    options = {name: text for name, text in options.items() if OPTION + name not in swept}
    asked = {key: value for key, value in (question | {"inputs": inputs}).items() if value}
    return options, asked if "action" in asked else {}
