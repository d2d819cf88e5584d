"""Runs README.md and every page under docs/, each in an empty folder of its own.

- A `yaml` block that starts with `houserule: 1` has to load, and its examples have to pass.
- A block is saved for later commands under the name in its first line (`# NAME.yaml`), or in a comment above it
  (`<!-- file: NAME -->`).
- Each `$ houserule ...` in a `console` block has to exit with 0, and print the lines under it in that order. A line
  `...` stands for lines left out. Lines that start with `>` are what is typed in, as at the prompt of `play`.
- `<!-- exit: N -->` above a `console` block expects that status; above a `yaml` block, that it is faulty.
"""

import contextlib
import io
import re
import shlex
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

import houserule
from houserule.authoring.recipes.cookbook import cookbook
from houserule.cli.main import main
from support import ROOT
from support.cookbook_page import SHOWN

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]

_BLOCK = re.compile(
    r"(?ms)^(?P<notes>(?: *<!--[^\n]*-->\s*\n)*)(?P<indent> *)```(?P<kind>\w*)[^\n]*\n(?P<text>.*?)^ *```"
)
# service/test_recipes.py loads these, and runs their examples.
_RECIPES = {SHOWN[title] for title in cookbook()}
_NAMED = re.compile(r"# *([\w./-]+\.(?:ya?ml|json|csv)) *\n")


class Block(NamedTuple):
    line: int
    kind: str
    text: str
    notes: dict[str, str]


def blocks_of(page):
    for found in _BLOCK.finditer(page):
        text = re.sub(rf"(?m)^{found['indent']}", "", found["text"])
        notes = dict(re.findall(r"<!-- *(\w+): *(.*?) *-->", found["notes"]))
        yield Block(page.count("\n", 0, found.start("kind")) + 1, found["kind"], text, notes)


def faults_of(page):
    for block in blocks_of(page):
        faults = command_faults(block) if block.kind == "console" else file_faults(block)
        yield from (f"line {block.line}: {fault}" for fault in faults)


def file_faults(block):
    named = _NAMED.match(block.text)
    body = block.text[named.end() :] if named else block.text
    is_rule_file = block.kind == "yaml" and body.startswith("houserule: 1")
    name = block.notes.get("file") or (named and named[1]) or (is_rule_file and f"line-{block.line}.yaml")
    if not name:
        return
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    # In YAML the name is a comment. It stays, so that line numbers in messages are those that a reader would get.
    Path(name).write_text(block.text if block.kind == "yaml" else body, encoding="utf-8")
    if is_rule_file and block.text not in _RECIPES:
        try:
            faults = [str(fault) for result in houserule.load(name).test() for fault in result.failures]
        except houserule.HouseruleError as problem:
            faults = [str(problem)]
        if block.notes.get("exit", "0") == "0":
            yield from faults
        elif not faults:
            yield "this is marked as faulty, but it loads and passes"


def command_faults(block):
    for entry in re.split(r"(?m)^\$ ", block.text.replace("\\\n", " "))[1:]:
        command, *shown = entry.splitlines()
        if command.split()[0] != "houserule":
            continue
        typed = "".join(f"{line[2:]}\n" for line in shown if line == ">" or line.startswith("> "))
        status, output = run(shlex.split(command, comments=True)[1:], typed)
        if status != int(block.notes.get("exit", 0)):
            yield f"`{command}` exits with {status}:\n{output}"
        elif (missing := first_missing(shown, output)) is not None:
            yield f"`{command}` does not print, or not in this order:\n{missing}\nIt prints:\n{output}"


def run(words, typed):
    output = io.StringIO()
    with (
        mock.patch("sys.stdin", io.StringIO(typed)),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        return main(words), output.getvalue()


def first_missing(shown, output):
    # Word by word, since a page that leaves lines out may close up the columns.
    printed = (line.split() for line in output.splitlines())
    return next((line for line in shown if line.strip() not in ("", "...") and line.split() not in printed), None)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_page_does_what_it_says(page):
    if faults := list(faults_of(page.read_text(encoding="utf-8"))):
        pytest.fail("\n\n".join(faults), pytrace=False)


_SOUND_PAGE = """\
```yaml
# coin.yaml
houserule: 1
traits: {luck: 0}
pipelines:
  toss:
    takes: {who: {type: character}}
    gives: {total: 0}
    stages: {add: total = who.luck + 1d2}
examples:
  - {name: Heads, cast: {Al: {}}, do: toss, with: {who: Al}, dice: [2], expect: {total: 2}}
```

<!-- file: cast.csv -->
```csv
name,luck
Di,3
```

```console
$ houserule run coin.yaml toss who=Di --cast cast.csv --dice 1
Di: toss
...
Result: total 4
```

<!-- exit: 2 -->
```console
$ houserule run coin.yaml spin
```
"""


def test_a_sound_page_has_no_faults():
    assert list(faults_of(_SOUND_PAGE)) == []


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [
        ("expect: {total: 2}", "expect: {total: 3}", "`total` is 2, not 3"),
        ("who.luck", "who.lack", "lack"),
        ("Result: total 4", "Result: total 5", "does not print"),
        ("Di: toss\n...\nResult: total 4", "Result: total 4\nDi: toss", "does not print"),
        ("<!-- exit: 2 -->", "", "exits with 2"),
        ("```yaml", "<!-- exit: 1 -->\n```yaml", "marked as faulty"),
    ],
)
def test_a_wrong_page_is_found_out(right, wrong, fault):
    assert fault in next(faults_of(_SOUND_PAGE.replace(right, wrong)))
