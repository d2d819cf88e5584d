"""Builds a site in a scratch folder, and only then puts it in its place."""

import gzip
import hashlib
import json
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from houserule.base.diagnostics import Diagnostic, error
from houserule.service.service import OPERATIONS, Service
from houserule.static_site.libraries import licences, python_archive
from houserule.static_site.pages import as_module, page_files, settings
from houserule.static_site.published import published_files
from houserule.static_site.pyodide import runtime_files

# It lists the files that were written, so that the next build knows which are its own.
MANIFEST = "houserule-site.json"

# A first screen asks for these, and gets them before Python has started. Those that are True read the folder, so they
# hold only while the visitor has stored nothing.
_READY_ANSWERS = {"shipped": False, "recipes": False, "vocabulary": False, "list_files": True, "list_scenes": True}
_COMPILE_SECONDS = 600
_SERVICE_WORKER = "service-worker.js"


class Site(NamedTuple):
    published: list[str]
    compressed_bytes: int
    warnings: list[Diagnostic]


def write_site(folder: Path, rules: Iterable[str], pyodide: Path | None) -> Site:
    written_before, published = _own_files(folder), published_files(rules)
    # Some hosts do not know that .mjs is a script.
    runtime = {f"engine/pyodide/{name.replace('.mjs', '.js')}": data for name, data in runtime_files(pyodide).items()}
    files = dict(page_files()) | runtime | dict(_ready_answers(published))
    files["engine/libraries.bin"] = python_archive()
    files["engine/settings.js"] = as_module(settings() | {"answers": _READY_ANSWERS})
    files["static/site/published.js"] = as_module({name: b64encode(data).decode() for name, data in published.items()})
    files["package.json"] = b'{"private": true, "type": "module", "exports": "./houserule.js"}\n'
    files["licences.txt"] = licences()
    warnings = _compile_python(files)
    files["engine/version.js"] = as_module({"version": (version := _version(files))})
    kept = {name: _integrity(name, data) for name, data in sorted(files.items()) if name != _SERVICE_WORKER}
    preamble = f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(kept)};\n"
    files[_SERVICE_WORKER] = preamble.encode() + files[_SERVICE_WORKER]
    # Without this, GitHub Pages would treat the folder as a blog's source.
    files[".nojekyll"] = b""
    try:
        # The list goes first and names the old files too, so that a build that is cut short can be done again.
        _write(folder, {MANIFEST: json.dumps({"files": sorted({*files, *written_before})}).encode()} | files)
        for name in written_before - files.keys():
            (folder / name).unlink(missing_ok=True)
        _write(folder, {MANIFEST: json.dumps({"files": sorted(files)}).encode()})
    except OSError as failure:
        raise error(None, "unwritable-file", f"`{folder}` cannot be written: {failure.strerror}") from None
    return Site(list(published), sum(len(gzip.compress(data, 6)) for data in files.values()), warnings)


def _own_files(folder: Path) -> set[str]:
    """Those of an earlier build. A folder that holds anything else, and no earlier build, is refused."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        names = json.loads((folder / MANIFEST).read_bytes())["files"]
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())}
    if folder.exists() and (not folder.is_dir() or any(not each.name.startswith(".") for each in folder.iterdir())):
        what = "holds files that are not a site's" if folder.is_dir() else "is not a folder"
        hint = "Name a new folder first, and then any rule files: houserule site public lucky.yaml"
        raise error(None, "file-exists", f"`{folder}` {what}", hint)
    return set()


def _ready_answers(published: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    assert _READY_ANSWERS.keys() <= OPERATIONS.keys()
    with TemporaryDirectory() as scratch:
        _write(Path(scratch), published)
        for operation in _READY_ANSWERS:
            yield f"answers/{operation}.json", json.dumps(Service(scratch).call(operation, {})).encode()


def _compile_python(files: dict[str, bytes]) -> list[Diagnostic]:
    """Has the site's own Python compile itself, under Node. A site works without that, but is slower to start."""
    why = "Node.js is not installed"
    if node := shutil.which("node"):
        with TemporaryDirectory() as scratch:
            _write(Path(scratch), {name: files[name] for name in files if name.startswith(("engine/", "package.json"))})
            command = [node, str(Path(__file__).with_name("compile.mjs")), scratch]
            try:
                subprocess.run(command, capture_output=True, check=True, timeout=_COMPILE_SECONDS)
            except (OSError, subprocess.SubprocessError) as failure:
                said = (getattr(failure, "stderr", None) or b"").decode(errors="replace")
                why = f"Node.js failed: {' '.join(said.split())[-300:] or failure}"
            else:
                for name in ("engine/libraries.bin", "engine/pyodide/python_stdlib.zip"):
                    files[name] = Path(scratch, name).read_bytes()
                return []
    message = f"the site's Python is not compiled, so a first visit will be slower. {why}"
    return [Diagnostic("not-compiled", message, "Install Node.js 20 or later, and build it again.", severity="warning")]


def _version(files: dict[str, bytes]) -> str:
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    return hashlib.sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()[:16]


def _integrity(name: str, data: bytes) -> str:
    """Some hosts add to every page, so pages are taken as they come."""
    return "" if name.endswith(".html") else f"sha256-{b64encode(hashlib.sha256(data).digest()).decode()}"


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
