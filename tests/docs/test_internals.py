"""docs/internals.md describes the package as it is."""

import re
import tomllib

from support import ROOT

PAGE = (ROOT / "docs/internals.md").read_text("utf-8")
PACKAGE = ROOT / "interpreter/houserule"


def test_its_folders_are_in_the_order_that_ci_holds():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    assert re.findall(r"(?m)^\| `([a-z_]+)` \|", PAGE) == contracts[0]["layers"][::-1]


def test_each_path_that_it_names_exists():
    paths = re.findall(r"(\.?\b(?:[a-z_-]+/)+(?:\w+\.\w+)?)`", PAGE)
    assert len(paths) > 20
    assert [path for path in paths if not ((PACKAGE / path).exists() or (ROOT / path).exists())] == []


def test_no_folder_has_more_than_15_modules():
    folders = {path.parent for path in PACKAGE.rglob("*.py")}
    assert [folder for folder in folders if len(list(folder.glob("*.py"))) > 15] == []
