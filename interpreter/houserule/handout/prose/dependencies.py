"""What the words about a part rest on, and which of that has changed since they were written.

Words rest *closely* on their own part, and on the formulas, tables, options, defaults and modifiers that its code
uses: any change there counts. They rest *loosely* on all else that it leads to, such as the pipelines that it calls.
There a change counts only if it takes away a figure or a trait that the words name.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from houserule.handout.prose.parts import Key, Parts
from houserule.model.declarations import Declaration

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
# Words can give the others in ways that `figures_in` misses: "no", "a", "twice", "twenty".
_ONLY_FIGURES = {str(each) for each in range(3, 13)}
_DECLARED = ("option", "trait", "scene trait", "input", "result", "stat", "column", "menu")

# A name that is used in more places than this is not described by any one of them.
_FEW_USERS = 3


def figures_in(text: str) -> list[str]:
    """In digits. "One" is left out, since it is seldom a figure."""
    spelt = (str(_NUMBERS.index(word) + 2) for word in re.findall(r"[a-z]+", text.lower()) if word in _NUMBERS)
    return [*re.findall(r"\d+", text), *spelt]


class Subject(NamedTuple):
    """The parts that words describe, those `beside` them, which are followed for one step, and `users`, for none.

    One that `is_declared` is its author's own list, so the steps that only feed it are no part of it.
    """

    parts: Sequence[Key]
    beside: Sequence[Key] = ()
    users: Sequence[Key] = ()
    is_declared: bool = False


class Drift:
    """From the rules as an author knew them (`then`) to those in force (`now`). `exempt` parts count as unchanged."""

    def __init__(self, then: Parts, now: Parts, exempt: Collection[Key] = ()) -> None:
        self.then, self.now = then, now
        self.changed = {key for key in now.changes_since(then) if key not in exempt and self._matters(key)}
        self._uses: dict[Key, list[Key]] = {}
        self._leads: dict[Key, list[Key]] = {}

    def causes(self, subject: Subject, text: str) -> set[Key]:
        """The changes that may have made `text` false."""
        if not self.changed:
            return set()
        parts = [inner for each in subject.parts for inner in self._with_its_parts(each)]
        close = _reached([*parts, *(each for key in parts for each in self._used_by(key))], self._value_from)
        close |= {rival for key in parts for rival in self._rivals(key)}
        close |= {each for key in subject.beside for each in (key, *self._used_by(key))}
        close |= set(subject.users)
        close |= {step for key in close if key.kind == "input" for step in self._overriding(key, text)}
        found = {key for key in close & self.changed if self._bears_on(key, close)}
        named = {*figures_in(text), *re.findall(r"\w+", text.lower())}
        if suspects := {key for key, lost in self._losses.items() if named & lost} - found:
            leads = self._led_to_by if subject.is_declared else lambda key: [*self._led_to_by(key), *self._feeding(key)]
            found |= suspects & _reached([*parts, *subject.beside], leads)
        figures = Counter(figures_in(text))
        if subject.is_declared:
            # A figure that their own code holds is not the default of an input.
            figures -= Counter(
                token for key in {*parts} & self.then.keys() for token in self.then[key].code.text.split()
            )
        elif figures.keys() - {"1"}:
            return found
        return {key for key in found if not self._is_another_figure(key, figures)}

    def subject_of(self, key: Key, text: str) -> Subject:
        """What the words beside a part describe, where their author has not said."""
        has_figures = bool(figures_in(text))
        if key.kind == "ruling":
            return self.mentioned_in(f"`{key.name}` {text}")
        if key.kind in ("pipeline", "state") and not has_figures:
            return Subject([], self._with_its_parts(key))
        if key.kind in ("step", "maneuver") and has_figures:
            steps = (each for each in self._with_its_parts(key) if each.kind == "step")
            return Subject([key], [*(e for step in steps for e in self._feeding(step)), *self._reading_stats_of(key)])
        users = self._users(key) if key.kind in _DECLARED else []
        # What a column means does not depend on what is in it.
        own = [] if key.kind == "column" and not has_figures else [key]
        users = users if len(users) <= _FEW_USERS else [each for each in users if self._gives(each, text)]
        return Subject(own, beside=users) if has_figures else Subject(own, users=users)

    def mentioned_in(self, text: str) -> Subject:
        """What stands in backticks, and any maneuver, table, row or option that the words name."""
        quoted = (key for name in re.findall(r"`([^`]+)`", text) for key in self.then.named(name))
        said = f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "
        plain = (key for key in self.then if key.kind in ("maneuver", "table", "row", "option"))
        spelt_out = (key for key in plain if any(f" {key.name.replace('_', ' ')}{s} " in said for s in ("", "s")))
        return Subject([*quoted, *spelt_out])

    def _matters(self, key: Key) -> bool:
        """Of what is new, only a modifier, and a step that does something."""
        return key in self.then or (key.kind in ("step", "modifier") and not self.now.is_idle(key))

    def _bears_on(self, change: Key, parts: Collection[Key]) -> bool:
        """Where code asks a list of options for its items by name, an item bears only on the code that names it."""
        old, new = (each.options.get(change.name) for each in (self.then, self.now))
        if change.kind != "option" or not isinstance(old, tuple) or not isinstance(new, tuple):
            return True
        askers = [self._by_field.get(str(item)) for item in set(old) ^ set(new)]
        return any(each is None or any(key in parts for key in each) for each in askers)

    def _is_another_figure(self, change: Key, figures: Collection[str]) -> bool:
        """Whether it is only a new default for an input, in place of a number that is not among these."""
        if change.kind != "input" or change not in self.then or change not in self.now:
            return False
        old, new = self.then[change].facts, self.now[change].facts
        return old["default"] in _ONLY_FIGURES.difference(figures) and new == old | {"default": new["default"]}

    def _with_its_parts(self, key: Key) -> list[Key]:
        part = self.then.get(key) or self.now.get(key)
        if part is None or key.owner:
            return [key]
        inside = (each for side in (self.then, self.now) for each in side.inside.get((part.section, key.name), ()))
        return [key, *(each for each in inside if each.kind not in ("stat", "result", "column"))]

    def _value_from(self, key: Key) -> list[Key]:
        """A test, such as who can still act, says when a rule applies and not what it is. Only its options count."""
        uses = self._used_by(key)
        is_a_test = key.kind in ("formula", "trait") and key in self.then and self.then[key].code.is_a_test
        return [each for each in uses if each.kind == "option"] if is_a_test else uses

    def _used_by(self, key: Key) -> list[Key]:
        if key not in self._uses:
            self._uses[key] = [*self._named_in(key), *self._usual_modifiers(key)]
        return self._uses[key]

    def _named_in(self, key: Key) -> Iterator[Key]:
        then = self.then
        if key not in then:
            return
        code, ruleset = then[key].code, then.ruleset
        for name in code.names:
            yield from [Key("formula", name)] if name in ruleset.formulas else ()
            if table := ruleset.tables.get(name):
                columns = [each for each in table.row.fields if each in code.fields] or table.row.fields or ["value"]
                yield from (Key("column", each, name) for each in columns)
            if key.kind == "step" and Key("input", name, key.owner) in then:
                yield Key("input", name, key.owner)
        for name in code.fields:
            yield from [Key("option", name)] if "options" in code.names else ()
            yield from [Key("scene trait", name)] if "scene" in code.names else ()
            if (trait := then.get(Key("trait", name))) and not trait.code.is_a_test:
                yield from [trait.key] if trait.code.text else self._usual_modifiers(trait.key)
        for call in code.calls:
            if action := ruleset.actions.get(call.name):
                left_out = list(action.pipeline.parameters)[call.in_order :]
                yield from (Key("input", name, action.pipeline.name) for name in left_out if name not in call.by_name)

    def _rivals(self, key: Key) -> Iterator[Key]:
        """The steps that have begun to set a value which this one sets. Two that only adjust it can both hold."""
        if key.kind != "step" or key not in self.then:
            return
        own = self.then[key].code
        for other in self.now.routines.get(key.owner, ()):
            if other in self.changed:
                code = self.now[other].code
                new = code.writes - (self.then[other].code.writes if other in self.then else set())
                shared = new & own.writes & (own.sets | code.sets)
                if any(name[0] != "." or other.owner == key.owner for name in shared):
                    yield other

    def _overriding(self, key: Key, text: str) -> list[Key]:
        """The new steps that change an input whose default the words give."""
        if key not in self.then or self.then[key].facts["default"] not in figures_in(text):
            return []
        new = (step for step in self.now.routines.get(key.owner, ()) if step in self.changed and step not in self.then)
        return [step for step in new if key.name in self.now[step].code.writes]

    def only_adjusts(self, change: Key) -> bool:
        """Whether it is a new step that adds to old values or bounds them, and sets none outright."""
        if change.kind != "step" or change in self.then:
            return False
        old = (self.then[step].code.writes for step in self.then.routines.get(change.owner, ()))
        inputs = (key.name for key in self.then if key.kind == "input" and key.owner == change.owner)
        code = self.now[change].code
        return code.sets.isdisjoint(set(inputs).union(*old)) and code.names.isdisjoint(("stop", "refuse"))

    def _usual_modifiers(self, key: Key) -> list[Key]:
        """With their traits. One that only some sheets turn on is an exception to a rule, and no change of it."""
        found = []
        for each in self._modifiers.get(key.name, ()) if key.kind in ("formula", "trait") else ():
            traits = [side.ruleset.sheet.traits.get(each.owner) for side in (self.then, self.now)]
            if any(map(starts_on, traits)) or (each not in self.then and traits[1] and traits[1].derived):
                found += [each, Key("trait", each.owner)]
        return found

    @cached_property
    def _modifiers(self) -> dict[str, list[Key]]:
        """By their target."""
        found: dict[str, list[Key]] = {}
        for key in self.then.modifiers | self.now.modifiers:
            found.setdefault(key.name, []).append(key)
        return found

    def _led_to_by(self, key: Key) -> list[Key]:
        if key not in self._leads:
            self._leads[key] = found = [*self._used_by(key)]
            if part := self.then.get(key):
                found += (Key("trait", name) for name in part.code.fields)
                found += (step for call in part.code.calls for step in self.then.routines.get(call.name, ()))
                found += self._modifiers.get(key.name, ()) if key.kind in ("formula", "trait") else ()
        return self._leads[key]

    @cached_property
    def _losses(self) -> dict[Key, set[str]]:
        """The figures and the traits that each changed part no longer has. Code is full of 0 and 1, so not those."""
        found = {}
        for key in self.changed:
            old, new = (" ".join(each[key].facts.values()) if key in each else "" for each in (self.then, self.now))
            figures = Counter(re.findall(r"\d+", old)) - Counter(re.findall(r"\d+", new))
            names = set(re.findall(r"\w+", old)) - set(re.findall(r"\w+", new))
            found[key] = (set(figures) - {"0", "1"}) | (names & self._grouped_traits)
        return found

    @cached_property
    def _grouped_traits(self) -> set[str]:
        return {name for members in self.then.ruleset.sheet.groups.values() for name in members}

    def _gives(self, key: Key, text: str) -> bool:
        return not (set(figures_in(text)) - {"0", "1"}).isdisjoint(self.then[key].code.text.split())

    def _feeding(self, step: Key) -> list[Key]:
        """The earlier steps that set a value which this one reads."""
        stages = self.then.routines.get(step.owner, [])
        if step not in stages:
            return []
        reads = self.then[step].code.names
        return [each for each in stages[: stages.index(step)] if self.then[each].code.writes & reads]

    def _reading_stats_of(self, key: Key) -> list[Key]:
        """The steps that read a figure in which a maneuver is unusual."""
        action = self.then.ruleset.actions.get(key.name)
        if key.kind != "maneuver" or action is None or action.maneuver is None:
            return []
        stats = action.maneuver.stats.items()
        own = {name for name, value in stats if type(value) is int and value != action.pipeline.stats[name].default}
        codes = ((step, self.then[step].code) for step in self.then.routines[key.name])
        return [step for step, code in codes if any(f"maneuver . {name} " in f"{code.text} " for name in own)]

    def _users(self, key: Key) -> list[Key]:
        if key.kind in ("input", "result"):
            return [step for step in self.then.routines[key.owner] if key.name in self.then[step].code.names]
        if key.kind == "menu":
            return [other for other, part in self.then.items() if {"offer", key.name} <= part.code.names]
        owner = {"option": "options", "stat": "maneuver"}.get(key.kind, "")
        users = self._by_field.get(key.name, [])
        return [each for each in users if f"{owner} . {key.name} " in f"{self.then[each].code.text} "]

    @cached_property
    def _by_field(self) -> dict[str, list[Key]]:
        found: dict[str, list[Key]] = {}
        for key, part in self.then.items():
            for name in part.code.fields:
                found.setdefault(name, []).append(key)
        return found


def starts_on(trait: Declaration | None) -> bool:
    return trait is not None and getattr(trait.default, "name", trait.default) not in (None, 0, "", (), "none")


def _reached(roots: Iterable[Key], edges: Callable[[Key], list[Key]]) -> set[Key]:
    reached = set(roots)
    pending = list(reached)
    while pending:
        new = set(edges(pending.pop())) - reached
        reached |= new
        pending += new
    return reached
