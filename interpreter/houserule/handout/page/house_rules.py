"""Splits what a file changes into the house rules that its author would count: one for each thing with words."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from houserule.handout.left_out import LeftOut
from houserule.handout.prose.code_facts import CodeFacts
from houserule.handout.prose.parts import Key, Part, Parts
from houserule.handout.prose.stale import Prose
from houserule.handout.prose.works import Work

# Beyond this many changes, a file is a game of its own, and is not split.
_MOST_CHANGES = 300
# These come first in a rule, and so name it.
_DOING = ("maneuver", "step", "spend", "trigger")


class HouseRule(NamedTuple):
    """`lead` is the change whose own words tell the rule, if there is one. `changes` includes it."""

    work: Work
    lead: Key | None
    changes: Sequence[Key]


def house_rules_of(work: Work, prose: Prose) -> list[HouseRule]:
    changes = changes_in_force(work, prose)
    if work.is_ruleset or len(changes) > _MOST_CHANGES:
        return [HouseRule(work, None, changes)] if changes else []
    leads = [key for key in changes if own_words(key, work, prose)]
    left, links = [key for key in changes if key not in leads], _Links(work, prose)
    rules = []
    for lead in [*leads, *left]:
        if lead in leads or lead in left:
            members, left = [lead], [each for each in left if each != lead]
            for member in members:
                joining = [each for each in left if links.joins(member, each, has_words=lead in leads)]
                members += joining
                left = [each for each in left if each not in joining]
            in_order = sorted(members, key=lambda each: (each.kind not in _DOING, changes.index(each)))
            rules.append(HouseRule(work, lead if lead in leads else None, in_order))
    return sorted(rules, key=lambda rule: work.span_of(rule.lead or rule.changes[0]).start)


def own_words(key: Key, work: Work, prose: Prose) -> str:
    """The `about` that this work gives a part, if it still holds."""
    before, part = work.parts_before, prose.now.get(key)
    about = part.prose.get("about", "") if part and (key, "about") not in prose.stale else ""
    return "" if before and key in before and before[key].prose.get("about") == about else about


def changes_in_force(work: Work, prose: Prose) -> list[Key]:
    """A work's changes, less those that were overridden, that an option tells, or that lie in something new."""
    now, own, before = prose.now, work.parts, work.parts_before
    if own is None or before is None:
        return []
    left_out = LeftOut(now.ruleset)
    wholes = {key.name for key in work.changes if not key.owner and (key not in before or key not in own)}

    def is_told(key: Key) -> bool:
        if key.kind == "option" or key.owner in wholes or key.name in left_out.formulas | left_out.traits:
            return False
        if key.kind == "group" and not (key in before and key in own):
            return False
        if key.kind == "column" and key in before and key in own and _usual(key, before) == _usual(key, own):
            return False
        if key not in own or key not in now:
            return key not in own and key not in now
        return not now[key].differs_from(own[key]) and not (key not in before and _belongs_to_an_option(key, now))

    every = (*own, *(each for each in before if each not in own))
    return _told_once([key for key in every if key in work.changes and is_told(key)], own, before)


def _usual(column: Key, parts: Parts) -> object:
    declared = parts.ruleset.tables[column.owner].row.fields.get(column.name)
    return declared and declared.default


def _told_once(changes: list[Key], own: Parts, before: Parts) -> list[Key]:
    """A change to a whole group, or to a usual stat or cell, stands for all that follow from it."""

    def new_facts(key: Key) -> dict[str, str]:
        old = before[key].facts if key in before and key in own else {}
        return {label: own[key].facts[label] for label, e in old.items() if own[key].facts.get(label, e) != e}

    for name, group in sorted(own.ruleset.sheet.groups.items(), key=lambda each: -len(each[1])):
        members = [Key("trait", each) for each in group]
        if all(each in changes and new_facts(each) and new_facts(each) == new_facts(members[0]) for each in members):
            changes = [Key("group", name) if each in members else each for each in changes]
    stats = {(key.owner, key.name, new_facts(key).get("default")) for key in changes if key.kind == "stat"}
    columns = {(key.owner, key.name) for key in changes if key.kind == "column"}

    def follows(key: Key) -> bool:
        if key.kind == "row":
            return bool(new_facts(key)) and all((key.owner, name) in columns for name in new_facts(key))
        facts = new_facts(key) if key.kind == "maneuver" else {}
        return bool(facts) and all((own[key].facts["its pipeline"], *each) in stats for each in facts.items())

    return [key for key in dict.fromkeys(changes) if not follows(key)]


def _belongs_to_an_option(key: Key, now: Parts) -> bool:
    """Whether a new step does nothing now, or nothing without a switch, whose own line says what it does."""
    return now.is_idle(key, **{name: False for name in now[key].code.fields if now.options.get(name) is True})


class _Links:
    def __init__(self, work: Work, prose: Prose) -> None:
        self._now, self._before = prose.now, work.parts_before or dict[Key, Part]()

    def joins(self, member: Key, other: Key, has_words: bool) -> bool:
        """Whether `other` serves the same rule. Naming something old is no sign of that, unless it is set."""
        if member.kind == "ruling":
            said = f" {' '.join(re.findall(r'[a-z0-9]+', self._now[member].prose['about'].lower()))} "
            return any(f" {other.name.lower().replace('_', ' ')}{s} " in said for s in ("", "s"))
        if member.kind == "group" or other.kind == "group":
            group, trait = (member, other) if member.kind == "group" else (other, member)
            return trait.kind == "trait" and trait not in self._now and trait.name in self._old_facts(group)
        if member.kind == other.kind == "step" and member.name == other.name and not has_words:
            return True
        return self._uses(member, other) or (member not in self._before and self._uses(other, member))

    def _old_facts(self, key: Key) -> dict[str, str]:
        return self._before[key].facts if key in self._before else {}

    def _uses(self, user: Key, used: Key) -> bool:
        if used in self._before and used in self._now:
            return any(f".{used.name}" in code.writes for code in self._code_of(user))
        return any(used.name in code.names or used.name in code.fields for code in self._code_of(user))

    def _code_of(self, key: Key) -> Iterator[CodeFacts]:
        if part := self._now.get(key):
            inside = () if key.owner else self._now.inside.get((part.section, key.name), ())
            yield from (self._now[each].code for each in (key, *inside))


def covers(change: Key, cause: Key) -> bool:
    """A row is told in the place of its columns, a usual stat of the maneuvers, and something new of its parts."""
    is_its_row = (change.kind, cause.kind, change.owner) == ("row", "column", cause.owner)
    is_its_stat = (change.kind, cause.kind) == ("stat", "maneuver")
    return change == cause or is_its_row or is_its_stat or (not change.owner and change.name == cause.owner)
