"""Guesses which line is wrongly indented. YAML often takes such a line, and goes wrong only further down."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from houserule.authoring.slips.repair import Repair
from houserule.base.diagnostics import Diagnostic, diagnose
from houserule.base.source import Source, Span
from houserule.base.spelling import plural
from houserule.read.schema import format_words
from houserule.read.yaml.errors import Line

_ABOUT_SHAPE = ("indentation", "unknown-key", "wrong-shape", "missing-key", "syntax")
_VAGUE_HINTS = (
    "Choose from",
    "If it belongs",
    "A stage goes",
    "Stages belong",
    "Triggers",
    "To change the",
    "An operator",
)
_HEADING = re.compile(r"[^#]*:(?: +[|>][-+]?)?(?: +#.*)?")
_MOST_SUSPECTS = 12


class _Row(NamedTuple):
    """A line that is neither blank nor a comment. `inset` is the width of its dashes."""

    line: Line
    number: int
    indent: int
    inset: int
    is_heading: bool


class _Move(NamedTuple):
    """Of the rows from `first` up to `end`, by so many `spaces` to the right."""

    first: int
    end: int
    spaces: int


def moved_lines(source: Source, fault: Diagnostic) -> Iterator[Repair]:
    """The likeliest first: those that leave the fewest uneven steps in the file, nearest to the fault."""
    rows = list(_rows(source.text))
    steps = Counter(b.indent - a.indent - a.inset for a, b in pairwise(rows) if a.is_heading and b.indent > a.indent)
    step = min((size for size in steps if size > 0), key=lambda size: (-steps[size], size), default=2)
    at = next((index for index, row in enumerate(rows) if row.number >= fault.line), len(rows) - 1)
    uneven = [index for index in range(len(rows)) if _is_uneven(rows, index, step)]
    suspects = sorted({*uneven, *(index - 1 for index in uneven if index)}, key=lambda index: abs(index - at))
    # A line that is moved from the end of one block to the next leaves every step even.
    beside = [at, _end_of_block(rows, at)] if rows and fault.code in _ABOUT_SHAPE else []
    gains = {}
    for index in (each for each in (*beside, *suspects[:_MOST_SUSPECTS]) if each < len(rows)):
        for move in _moves(rows, index, step):
            # Further than a step, a line of code would leave its stage.
            if fault.code == "syntax" and abs(move.spaces) > step:
                continue
            if fault.code == "wrong-shape" and move.spaces < 0 and index == at and _is_a_part_of_an_entry(rows, at):
                continue
            around = range(move.first, min(move.end + 1, len(rows)))
            after = _moved(rows, move)
            gain = sum(_is_uneven(rows, each, step) - _is_uneven(after, each, step) for each in around)
            if gain > 0 or (gain == 0 and index in beside and _could_be_bettered(fault)):
                gains[move] = gain
    for move in sorted(gains, key=lambda move: (-gains[move], move.end - move.first, abs(move.first - at))):
        yield Repair(_text_after(source.text, rows, move), _finding(source, rows, move, fault, gains[move] > 0))


def _rows(text: str) -> Iterator[_Row]:
    number, counted = 1, 0
    for found in re.finditer(r"(?m)^ *[^ #\n]", text):
        line = Line(text, found.start())
        number, counted = number + text.count("\n", counted, line.start), line.start
        inset = line.content - line.start - line.indent
        yield _Row(line, number, line.indent, inset, _HEADING.fullmatch(line.text.rstrip()) is not None)


def _is_uneven(rows: list[_Row], index: int, step: int) -> bool:
    """Whether a row stands otherwise than a tidy writer would put it after the one above."""
    row = rows[index]
    if index == 0:
        return row.indent > 0
    above = rows[index - 1]
    edge = above.indent + above.inset
    if above.is_heading:
        return row.indent != edge + step and not (row.inset and row.indent == edge)
    if row.indent > edge:
        is_more_of_a_value = above.line.name and not row.line.name and not row.inset
        return not (is_more_of_a_value or above.line.text.rstrip().endswith((",", "[", "{", "(")))
    outer = next(each for each in (*reversed(rows[:index]), row) if each.indent <= row.indent)
    return row.indent not in (0, outer.indent, outer.indent + outer.inset)


def _could_be_bettered(fault: Diagnostic) -> bool:
    if fault.code == "wrong-shape":
        return not fault.message.endswith("is empty")
    return fault.code in ("indentation", "missing-key") or fault.hint.startswith(_VAGUE_HINTS)


def _is_a_part_of_an_entry(rows: list[_Row], index: int) -> bool:
    """As `modifies` is of a trait. Moved out, it would pass for a trait of that name."""
    owner = next((each for each in reversed(rows[:index]) if each.indent < rows[index].indent), None)
    words = format_words()
    return owner is not None and rows[index].line.name in words and owner.line.name not in words


def _end_of_block(rows: list[_Row], index: int) -> int:
    return index + 1 + sum(1 for _ in takewhile(lambda row: row.indent > rows[index].indent, rows[index + 1 :]))


def _moves(rows: list[_Row], index: int, step: int) -> Iterator[_Move]:
    """A step either way or into line with a neighbour, alone or with the lines under it."""
    row, neighbours = rows[index], rows[max(0, index - 1) : index + 2]
    edges = {each.indent + shift for each in neighbours for shift in (-step, 0, step, each.inset)}
    for edge in sorted((each for each in edges - {row.indent} if each >= 0), key=lambda each: abs(each - row.indent)):
        for end in dict.fromkeys((index + 1, _end_of_block(rows, index))):
            yield _Move(index, end, edge - row.indent)


def _moved(rows: list[_Row], move: _Move) -> list[_Row]:
    shifted = (row._replace(indent=row.indent + move.spaces) for row in rows[move.first : move.end])
    return [*rows[: move.first], *shifted, *rows[move.end :]]


def _text_after(text: str, rows: list[_Row], move: _Move) -> str:
    lines = text.split("\n")
    for row in rows[move.first : move.end]:
        lines[row.number - 1] = " " * (row.indent + move.spaces) + row.line.text[row.indent :]
    return "\n".join(lines)


def _title(row: _Row) -> str:
    return (row.line.name or row.line.rest(row.line.content))[:40]


def _finding(source: Source, rows: list[_Row], move: _Move, fault: Diagnostic, is_sure: bool) -> Diagnostic:
    row, under = rows[move.first], move.end - move.first - 1
    what = f"this line and the {plural(under, 'line')} under it" if under else "this line"
    how = f"{what} {plural(abs(move.spaces), 'space')} to the {'right' if move.spaces > 0 else 'left'}"
    edge, above = row.indent + move.spaces, rows[: move.first][::-1]
    owner = next((each for each in above if each.indent < edge), None)
    place = f"under `{_title(owner)}`" if owner else "at the margin"
    beside = next((each for each in above if each.indent <= edge), None)
    if beside and edge in (beside.indent, beside.indent + beside.inset) and (is_sure or beside.inset):
        place = f"in line with `{_title(beside)}`"
    if not is_sure and fault.line == row.number and fault.code != "indentation":
        others = f" {fault.hint}" * (fault.hint.startswith("Choose from") or fault.code == "wrong-shape")
        return replace(fault, hint=f"If it belongs {place}, move {how}.{others}")
    start = row.line.start + row.indent
    message = "this line is not indented far enough" if move.spaces > 0 else "this line is indented too far"
    span = Span(source, start, start + max(1, row.inset + len(row.line.name)))
    return diagnose(span, "indentation", message, f"Move {how}, so that it stands {place}.")
