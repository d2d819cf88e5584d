"""The server's pages, scripts and routes, as the files of a static site."""

import json
from collections.abc import Iterator
from pathlib import Path

from fastapi.routing import APIRoute

from houserule.service.requests import Data
from houserule.service.service import OPERATIONS
from houserule.static_site.published import ALL_SUFFIXES
from houserule.web.limits import Caps
from houserule.web.pages import PAGES, STATIC, ace_folder, page_text, plotly_script
from houserule.web.responses import STATUSES
from houserule.web.routes import router

_HERE = Path(__file__).parent
# Those that the editor loads at once, and those that its keys ask for.
_ACE = ("ace", "mode-yaml", "ext-language_tools", "ext-searchbox", "ext-prompt", "ext-settings_menu")
# A file host sends no headers of ours, so each page states the policy.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self'; worker-src 'self'; frame-src blob:; base-uri 'none'; form-action 'none'"
)
# Python in a browser takes about twice as long.
_SLOWER = 2


def page_files() -> Iterator[tuple[str, bytes]]:
    pages = {"./" if path == "/" else f"{name}.html": name for path, name in PAGES.items()} | {"files.html": "files"}
    for address, page in pages.items():
        yield address.replace("./", "index.html"), _for_a_site(page_text(page, pages, "")).encode()
    for folder, prefix in ((STATIC, "static/"), (_HERE / "public", "")):
        for path in filter(Path.is_file, folder.rglob("*")):
            yield prefix + path.relative_to(folder).as_posix(), path.read_bytes()
    for path in filter(Path.is_file, (ace_folder() / f"{name}.js" for name in _ACE)):
        yield f"libraries/ace/{path.name}", path.read_bytes()
    yield "libraries/plotly.js", plotly_script()


def _for_a_site(text: str) -> str:
    additions = {
        '<meta charset="utf-8">': f'\n<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        "</title>": '\n<link rel="stylesheet" href="static/site/site.css">'
        '\n<script defer src="static/site/support.js"></script>'
        '\n<script type="module" src="static/site/transport.js"></script>',
        "<body": ' data-transport="static/site/transport.js" data-ending=".html"',
        "</header>": "\n" + (_HERE / "intro.html").read_text("utf-8"),
    }
    for mark, addition in additions.items():
        assert text.count(mark) == 1, mark
        text = text.replace(mark, mark + addition)
    return text


def settings() -> Data:
    """What the scripts need to know of the server that they stand in for."""
    caps, routes = Caps(), (each for each in router.routes if isinstance(each, APIRoute) and each.name in OPERATIONS)
    return {
        "routes": [
            {"method": method, "path": f"/api{route.path}", "operation": route.name}
            for route in routes
            for method in sorted(route.methods or ())
        ],
        "operations": {name: {"isLong": each.is_long, "writes": each.writes} for name, each in OPERATIONS.items()},
        "statuses": STATUSES,
        "suffixes": ALL_SUFFIXES,
        "seconds": caps.seconds * _SLOWER,
        "longSeconds": caps.long_seconds * _SLOWER,
        "requestBytes": caps.request_bytes,
    }


def as_module(data: Data) -> bytes:
    return f"export default {json.dumps(data)};\n".encode()
