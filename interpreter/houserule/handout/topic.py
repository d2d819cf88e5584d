"""One thing in a ruleset, put into words. A handout lays topics out, and `--changes` compares two lists of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from houserule.handout.render.blocks import Bullet
from houserule.handout.render.inline import Anchor, Words, fill, joined, named, strong, words


@dataclass(frozen=True)
class Topic:
    """`facts` are keyed by the handout's own labels, and `figures` by the names of stats and columns.

    Only a maneuver has a `pipeline`. A trait that is just like the rest of its group is `told_by_group`.
    """

    kind: str
    name: str
    about: Words = ()
    ruling: Words = ()
    facts: dict[str, Words] = field(default_factory=dict)
    figures: dict[str, Words] = field(default_factory=dict)
    lines: tuple[Bullet, ...] = ()
    parts: Sequence[Topic] = ()
    pipeline: str = ""
    told_by_group: bool = False

    @property
    def key(self) -> Anchor:
        return self.kind, self.name

    @property
    def notes(self) -> Words:
        return joined([self.about, self.ruling and words(strong("Ruling:"), " ", self.ruling)], " ")

    def fact(self, label: str) -> Words:
        return self.facts.get(label, ())


def of_kind(topics: Iterable[Topic], kind: str) -> list[Topic]:
    return [each for each in topics if each.kind == kind]


def by_key(topics: Sequence[Topic]) -> dict[tuple[str, str, str], Topic]:
    """They and their parts, by kind, name and owner."""
    wholes = {(each.kind, each.name, ""): each for each in topics}
    return wholes | {(part.kind, part.name, each.name): part for each in topics for part in each.parts}


def out_of_order(now: Sequence[Topic], before: Sequence[Topic]) -> set[Anchor]:
    """The keys of the topics that are in both lists, but have moved."""
    shared = {each.key for each in now} & {each.key for each in before}
    ours, theirs = ([each.key for each in side if each.key in shared] for side in (now, before))
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return shared - {key for start, _, size in blocks for key in ours[start : start + size]}


def place_of(index: int, stages: Sequence[Topic]) -> Words:
    return fill("after {}", named(stages[index - 1].name)) if index else words("first")
