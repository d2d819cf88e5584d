"""Reads the recipes in rulesets/house-rules/recipes/.

A recipe has `words` to find it by, `numbers` for its form, the lines that it `adds` under each path of a rule file,
and a `question` whose odds it moves. The first `about` in those lines, or else its ruling, says what it does.
`not_over` names the games that it is no use in, with the reason.

`${dice}` stands for a number, and `${dice|die|dice}` for the number with its noun. In a question, `${actor}` and
`${target}` stand for two of the cast, and a trait that the rules lack is left out.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from houserule.base.source import Source
from houserule.read.locate import shipped_folder
from houserule.read.nodes import as_written
from houserule.read.yaml.tree import parse_yaml

_BLANK = re.compile(r"\$\{(\w+)(?:\|(\w+)\|(\w+))?\}")

Keys = tuple[str, ...]


class Number(NamedTuple):
    label: str
    default: int
    low: int
    high: int


class Piece(NamedTuple):
    """One entry of a rule file, such as a stage: the keys that lead to it, and its lines with their blanks."""

    keys: Keys
    lines: tuple[str, ...]


class Recipe(NamedTuple):
    title: str
    chapter: str
    words: str
    numbers: dict[str, Number]
    pieces: tuple[Piece, ...]
    question: dict[str, Any]
    not_over: dict[str, str]

    @property
    def defaults(self) -> dict[str, int]:
        return {name: each.default for name, each in self.numbers.items()}

    @property
    def sentence(self) -> str:
        """With its blanks."""
        return next(text for piece in self.pieces for line in piece.lines if (text := prose_in(piece, line)))


def prose_in(piece: Piece, line: str) -> str:
    key, _, text = line.strip().partition(": ")
    return text if key == "about" or piece.keys[0] == "rulings" else ""


def filled(text: str, values: Mapping[str, int | str]) -> str:
    def word(blank: re.Match[str]) -> str:
        value = values[blank[1]]
        return f"{value} {blank[2] if value == 1 else blank[3]}" if blank[2] else str(value)

    return _BLANK.sub(word, text)


def numbers_in(template: str, line: str) -> list[tuple[str, int]] | None:
    """What stands in the blanks, or None if the line is another."""
    blanks = list(_BLANK.finditer(template))
    forms = [r"([0-9]{1,6})" + (f" (?:{each[2]}|{each[3]})" if each[2] else "") for each in blanks]
    between = map(re.escape, _BLANK.split(template)[::4])
    found = re.fullmatch("".join(text + form for text, form in zip(between, [*forms, ""], strict=True)), line)
    return found and [(blank[1], int(digits)) for blank, digits in zip(blanks, found.groups(), strict=True)]


@cache
def _read(name: str) -> Any:
    path = shipped_folder() / "house-rules" / "recipes" / f"{name}.yaml"
    return as_written(parse_yaml(Source(name, path.read_text("utf-8"))))


def games() -> list[str]:
    """The shipped games that a file of recipes may start from."""
    return list(_read("contents")["games"])


@cache
def cookbook() -> dict[str, Recipe]:
    """By title, in the order that they are offered."""
    recipes = {}
    for chapter in map(_read, _read("contents")["chapters"]):
        for title, each in chapter["recipes"].items():
            numbers = {
                key: Number(number["label"], int(number["default"]), *map(int, number["range"].split("..")))
                for key, number in each.get("numbers", {}).items()
            }
            pieces = tuple(_pieces(each["adds"]))
            recipes[title] = Recipe(
                title, chapter["heading"], each["words"], numbers, pieces, each["question"], each.get("not_over", {})
            )
    return recipes


def _pieces(adds: dict[str, str]) -> Iterator[Piece]:
    for path, text in adds.items():
        for entry in re.split(r"\n(?=\S)", text.strip()):
            yield Piece((*path.split("/"), entry.partition(":")[0]), tuple(entry.split("\n")))
