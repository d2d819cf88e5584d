"""Running text with no markup in it, so that each format can keep a user's text as text."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from houserule.base.diagnostics import printable
from houserule.base.spelling import capital

Style = Literal["", "name", "strong", "quiet"]

# The kind and the name of something that may have a place in the handout.
Anchor = tuple[str, str]


class TextRun(NamedTuple):
    text: str
    style: Style = ""
    link: Anchor | None = None


Words = tuple[TextRun, ...]


def words(*parts: str | Words) -> Words:
    return tuple(run for part in parts if part for run in ((TextRun(part),) if isinstance(part, str) else part))


def fill(template: str, *parts: str | Words) -> Words:
    """Puts each part in the place of a `{}`."""
    return words(*(each for pair in zip(template.split("{}"), (*parts, ""), strict=True) for each in pair))


def joined(parts: Iterable[str | Words], between: str = ", ", last: str | None = None) -> Words:
    kept = [part for part in parts if part]
    gaps = ["", *[between] * (len(kept) - 2), last or between]
    return words(*(each for pair in zip(gaps, kept, strict=False) for each in pair))


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def spoken(name: str) -> str:
    return one_line(name.replace("_", " ")) or one_line(name)


def title(name: str) -> str:
    return capital(spoken(name))


def named(name: str, link: Anchor | None = None) -> Words:
    return (TextRun(spoken(name), "name", link),)


def linked(kind: str, name: str) -> Words:
    return (TextRun(title(name), "", (kind, name)),)


def strong(text: str, link: Anchor | None = None) -> Words:
    return (TextRun(text, "strong", link),)


def quiet(text: Words) -> Words:
    return tuple(run if run.style else run._replace(style="quiet") for run in text)


def prose(text: str) -> Words:
    """An author's own sentences, in which a `name` may stand in backticks."""
    pieces = re.split(r"(?<![^\s(])`(\w+)`(?![\w`])", one_line(text))
    return words(*(named(piece) if index % 2 else piece for index, piece in enumerate(pieces)))


def capitalised(text: Words) -> Words:
    if not text or text[0].style == "name":
        return text
    return (text[0]._replace(text=capital(text[0].text)), *text[1:])


def lowered(text: Words) -> Words:
    if not text or text[0].style or text[0].link:
        return text
    return (text[0]._replace(text=text[0].text[:1].lower() + text[0].text[1:]), *text[1:])


def unstopped(text: Words) -> Words:
    return text and words(text[:-1], (text[-1]._replace(text=text[-1].text.removesuffix(".")),))


def sentence(text: Words) -> Words:
    return words(capitalised(text), "" if bare(text).endswith((".”", "?”", "!”")) else ".")


def bare(text: Words) -> str:
    return "".join(run.text for run in text)
