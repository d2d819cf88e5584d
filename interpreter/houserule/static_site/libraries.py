"""Packs houserule and the libraries that it imports, as they are installed here, for Pyodide to unpack."""

import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from importlib.util import find_spec
from pathlib import Path

from houserule.static_site.browser.archive import pack
from houserule.static_site.pyodide import PACKAGE

# By distribution, what it installs. All are pure Python, or work without their compiled parts.
_LIBRARIES = {
    "attrs": ("attr", "attrs"),
    "charset-normalizer": ("charset_normalizer",),
    "et-xmlfile": ("et_xmlfile",),
    "jsonschema": ("jsonschema",),
    "jsonschema-specifications": ("jsonschema_specifications",),
    "lark": ("lark",),
    "lazy-loader": ("lazy_loader",),
    "openpyxl": ("openpyxl",),
    "referencing": ("referencing",),
    "ruamel.yaml": ("ruamel.yaml",),
}
_OURS = ("houserule", "houserule.grammar", "houserule.rulesets", "houserule.schemas")
_SCRIPTS = ("django-ace", "plotly")
_LEFT_OUT = ("houserule/bot/", "houserule/cli/", "houserule/web/", "houserule/static_site/public/")
_LEFT_OUT_FOLDERS = {"__pycache__", "tests", "benchmarks"}
_COMPILED = (".so", ".pyd", ".dll", ".dylib", ".pyc", ".c")


def python_archive() -> bytes:
    packages = [*_OURS, *(package for each in _LIBRARIES.values() for package in each)]
    files = {name: path for package in packages for name, path in _files_of(package)}
    files["rpds.py"] = files.pop("houserule/static_site/browser/rpds.py")
    return pack({name: path.read_bytes() for name, path in files.items() if not name.startswith(_LEFT_OUT)})


def _files_of(package: str) -> Iterator[tuple[str, Path]]:
    """Nothing for one that is not installed, as the reader of workbooks may be."""
    spec = find_spec(package)
    for root in (spec and spec.submodule_search_locations or [])[:1]:
        for parent, folders, names in os.walk(root):
            folders[:] = (each for each in folders if each not in _LEFT_OUT_FOLDERS)
            for path in (Path(parent, name) for name in names if not name.endswith(_COMPILED)):
                yield f"{package.replace('.', '/')}/{path.relative_to(root).as_posix()}", path


def licences() -> bytes:
    """A site hands on other people's work, so it hands on their terms too."""
    parts = [f"engine/pyodide/ is from the npm package {PACKAGE} (MPL-2.0), which holds CPython (PSF-2.0)."]
    for name in (*_LIBRARIES, *_SCRIPTS):
        with suppress(PackageNotFoundError):
            found = distribution(name)
            texts = (each for each in found.files or () if each.name.upper().startswith(("LICEN", "COPYING")))
            parts += [
                f"==== {name} {found.version} ====",
                *(each.read_binary().decode(errors="replace") for each in texts),
            ]
    return "\n\n".join(parts).encode()
