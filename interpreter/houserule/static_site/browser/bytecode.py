"""Compiles the site's Python when it is built, so that no visitor has to. Only Pyodide can make its bytecode."""

import io
import py_compile
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import houserule
from houserule.authoring.recipes.cookbook import games
from houserule.static_site.browser import preparsed
from houserule.static_site.browser.archive import pack
from houserule.static_site.browser.worker import PREPARSED, warm_up

_FIXED_TIME = (1980, 1, 1, 0, 0, 0)


def libraries(folder: str) -> bytes:
    preparsed.write(PREPARSED)
    files = {each.relative_to(folder).as_posix(): each for each in Path(folder).rglob("*") if each.is_file()}
    return pack(dict(_compiled(name, path.read_bytes()) for name, path in files.items()))


def standard_library() -> bytes:
    """Bytecode is larger than source, so only the modules that houserule imports are compiled."""
    warm_up()
    rules = houserule.load(games()[0])
    rules.simulate("check", {"pool": 1}, runs=1, seed=1)
    rules.scene(seed=1)
    path = next(each for each in sys.path if each.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            entry, data = _compiled(name, old.read(name)) if f"{path}/{name}" in used else (name, old.read(name))
            new.writestr(zipfile.ZipInfo(entry, _FIXED_TIME), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _compiled(name: str, data: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, data
    with TemporaryDirectory() as scratch:
        source, target = Path(scratch, "source"), Path(scratch, "target")
        source.write_bytes(data)
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), str(target), name, doraise=True, invalidation_mode=mode)
        return f"{name}c", target.read_bytes()
