"""Finds the prose that may have become false since it was written, so that the handout can leave it out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from houserule.handout.prose.dependencies import Drift, Subject, figures_in
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.prose.section import HandoutSection, Line
from houserule.handout.prose.works import Work, place_of, works_of
from houserule.handout.topic import Topic
from houserule.model.values import show
from houserule.read.nodes import as_scalars
from houserule.session.loaded import Loaded

# The cause, where the rules as an author knew them cannot be rebuilt.
_UNKNOWN = frozenset([Key("unknown", "")])


class Stale(NamedTuple):
    """`field` is `about`, `ruling`, or `name` for a condition that is named by a sentence with a figure in it."""

    key: Key
    field: str
    text: str
    causes: frozenset[Key]
    author: Work


class Prose:
    """The prose of some rules, under the options in force."""

    def __init__(self, rules: Loaded) -> None:
        self.works, self.now = works_of(rules), Parts(rules.ruleset, rules.options)
        self.section = HandoutSection(self.works)
        self._drifts: dict[Work, Drift | None] = {}

    @cached_property
    def stale(self) -> dict[tuple[Key, str], Stale]:
        """It includes what went with the code that a house rule replaced."""
        return {(each.key, each.field): each for each in (*self._stale_notes(), *self._stale_names()) if each.causes}

    @cached_property
    def lines(self) -> list[Line]:
        """The quick reference: the wordings for the options in force, less any whose subject a system has taken out."""
        return [each for each in self.section.lines if self._holds(each) and not self._is_moot(each)]

    def _holds(self, line: Line) -> bool:
        wanted = ((key.text, as_scalars(values, "an option")) for key, values in line.options)
        options = self.now.options
        return all(name in options and show(options[name]) in [e.text for e in values] for name, values in wanted)

    def _is_moot(self, line: Line) -> bool:
        if all(self.now.named(each.text) for each in line.rests_on) or not (then := line.author.parts):
            return False
        gone = {key for each in line.rests_on for key in then.named(each.text) if key not in self.now}
        blamed = (self.blame(key, line.author) for key in gone & self.causes_for_line(line))
        return any(work and work.is_ruleset for work in blamed)

    def causes_for_line(self, line: Line) -> frozenset[Key]:
        drift = self._drift(self._last_to_vouch(line.author, [line.name]))
        if drift is None:
            return _UNKNOWN
        roots = [key for name in line.rests_on for key in drift.then.named(name.text)]
        subject = Subject(roots, is_declared=True) if roots else drift.mentioned_in(line.text)
        allowed_for = {Key("option", name) for name in line.options.entries}
        causes = drift.causes(subject, line.text) - allowed_for
        # Shipped rulesets stack without knowing each other, so each answers for its own changes.
        vouching = [each for each in self.works if each.is_ruleset and line.name in _still_true(each)]
        return frozenset(each for each in causes if not vouching or self.blame(each, line.author) not in vouching)

    def is_only_qualified(self, line: Line) -> bool:
        """Whether all that has happened to a line is that something is added to its result, so that it can stay."""
        drift = self._drift(self._last_to_vouch(line.author, [line.name]))
        return drift is not None and all(map(drift.only_adjusts, self.causes_for_line(line)))

    def causes_for_summary(self, work: Work) -> frozenset[Key]:
        """For the `about` of a file, which rests on all that the file does."""
        drift = self._drift(self._last_to_vouch(work, [work.name]))
        if drift is None:
            return _UNKNOWN
        if not drift.changed:
            return frozenset()
        declared = self._declared_subject(work, ["about"], drift.then)
        subject = declared or Subject([key for key in work.changes if key.kind != "column"])
        causes = drift.causes(subject, work.head.text("about"))
        games = self.section.games if work.is_ruleset else {}
        return frozenset(each for each in causes if not games or self.blame(each, work) not in games)

    def summary(self, work: Work) -> str:
        return "" if not work.head.text("about") or self.causes_for_summary(work) else work.head.text("about")

    def blame(self, cause: Key, author: Work) -> Work | None:
        """Who made a change that `author` knew nothing of. None if it is an option that was set on loading."""
        later = (each for each in reversed(self.works) if each.source not in author.known and each.bases)
        return next((each for each in later if cause in each.changes), None)

    def without_stale(self, topics: Sequence[Topic], owners: Sequence[str] = ("",)) -> list[Topic]:
        """A maneuver's step may be its own or its pipeline's, so there are several `owners`."""
        kept = []
        for topic in topics:
            kinds = ("pipeline", "maneuver") if topic.kind == "free action" else (topic.kind,)
            keys = (Key(kind, topic.name, owner) for kind in kinds for owner in owners)
            key = next((each for each in keys if each in self.now), Key("", ""))
            topic = replace(topic, parts=self.without_stale(topic.parts, (topic.name, topic.pipeline)))
            topic = replace(topic, about=()) if (key, "about") in self.stale else topic
            topic = replace(topic, ruling=()) if (key, "ruling") in self.stale else topic
            if (key, "name") in self.stale:
                topic = replace(topic, facts={label: e for label, e in topic.facts.items() if label != "refusal"})
            kept += [topic] if topic.kind != "ruling" or topic.about else []
        return kept

    def _stale_notes(self) -> Iterator[Stale]:
        for work in self.works:
            drift = self._drift(work)
            if drift is not None and not drift.changed:
                continue
            for key, part in (drift.then if drift else self.now).items():
                for field, text in part.prose.items() if key in self.now else ():
                    if self._author(key, field, text) is work:
                        yield Stale(key, field, text, self._causes_for_note(key, field, text, work), work)

    def _author(self, key: Key, field: str, text: str) -> Work | None:
        """The last to write it. A maneuver may have it from another, and then it is the first to know it."""
        place = place_of(self.now[key].section, key)
        written = (each for each in reversed(self.works) if (place, field) in each.notes)
        known = (e for e in self.works if e.parts and key in e.parts and e.parts[key].prose.get(field) == text)
        return next(written, None) or next(known, None)

    def _causes_for_note(self, key: Key, field: str, text: str, author: Work) -> frozenset[Key]:
        names = [str(key), f"{self.now[key].section}.{key}"]
        drift = self._drift(self._last_to_vouch(author, names))
        if drift is None:
            return _UNKNOWN
        if key not in drift.then:
            return frozenset()
        declared = self._declared_subject(author, names, drift.then)
        if field not in self.now[key].prose:
            declared = Subject([key])
        causes = drift.causes(declared or drift.subject_of(key, text), text)
        if key.kind == "option" and field == "about" and drift.then[key].facts["value"] not in figures_in(text):
            # It says what the option means, whatever its value.
            causes.discard(key)
        switches = {
            each for each in causes if each.kind == "option" and type(self.now.options.get(each.name)) is not int
        }
        if switches and drift.then.is_switched_off(key):
            # It was written for when it is switched on.
            causes -= switches
        return frozenset(causes - {Key("option", name) for name in re.findall(r"`(\w+)`", text)})

    def _stale_names(self) -> Iterator[Stale]:
        for key in self.now:
            if key.kind in ("condition", "requirement") and figures_in(key.name) and len(self.works) > 1:
                author = next((each for each in self.works if each.parts and key in each.parts), None)
                if author and (drift := self._drift(self._last_to_vouch(author, [str(key)]))):
                    yield Stale(key, "name", key.name, frozenset(drift.causes(Subject([key]), key.name)), author)

    def _declared_subject(self, author: Work, names: Iterable[str], parts: Parts) -> Subject | None:
        for name in names:
            for section in author.sections:
                if (written := section.section("rests_on").get(name)) is not None:
                    keys = [key for each in as_scalars(written, "`rests_on`") for key in parts.named(each.text)]
                    return Subject(keys, is_declared=True)
        return None

    def _last_to_vouch(self, author: Work, names: Sequence[str]) -> Work:
        """The author, or a later one who lists the words as `still_true`."""
        for work in reversed(self.works):
            if author.source in work.known and not _still_true(work).isdisjoint(names):
                return work
        return author

    def _drift(self, work: Work) -> Drift | None:
        if work not in self._drifts:
            # Prose is written for every edition.
            exempt = [Key("option", self.section.edition)]
            self._drifts[work] = None if work.parts is None else Drift(work.parts, self.now, exempt)
        return self._drifts[work]


def _still_true(work: Work) -> set[str]:
    return {each.text for section in work.sections for each in as_scalars(section.get("still_true"), "`still_true`")}
