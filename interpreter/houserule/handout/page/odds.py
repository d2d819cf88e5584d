"""What a house rule does to the odds: the sample questions, solved exactly with it and without it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from houserule.analysis.exact import distributions
from houserule.analysis.query import query_of
from houserule.base.diagnostics import Diagnostic, HouseruleError, TooBigError, error
from houserule.base.quota import OVER_LIMIT, Limits
from houserule.compiler.program import Program
from houserule.handout.page.house_rules import HouseRule
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.prose.section import Sample
from houserule.handout.render.inline import Words, fill, joined, named, one_line, spoken, title, words
from houserule.machine.sheets.cast import default_sheet, edited, read_cast
from houserule.machine.world import limits_of
from houserule.model.builders.ruleset import build_ruleset
from houserule.model.coerce import Names, by_name
from houserule.model.ruleset import Ruleset
from houserule.model.values import show
from houserule.odds.query import Query
from houserule.read.document import Document
from houserule.read.nodes import Mapping, as_mapping, as_scalar, from_python, name_from_python
from houserule.session.session import Session

# For one sample. It keeps a rule that never ends from holding up the page.
_MOST_STEPS = 100_000
_MOST_SHOWN, _MOST_VARIANTS, _MOST_PLAIN_SAMPLES = 2, 4, 6
_SAMPLE_NUMBER, _SAMPLE_TRAIT = 5, 2
# No line breaks beside it.
_ARROW = "\u00a0→\u00a0"


class Figure(NamedTuple):
    value: Fraction
    is_chance: bool

    def written(self, places: int = 0) -> str:
        if not self.is_chance:
            return f"{float(self.value):.{places + 1}f}"
        text = f"{float(self.value) * 100:.{places}f}"
        # Only what is sure is rounded to nothing or to everything.
        if self.value not in (0, 1) and float(text) in (0, 100):
            return f"under {10**-places:g}%" if float(text) == 0 else f"over {100 - 10**-places:g}%"
        return f"{text}%"


Figures = dict[str, Figure]


class Solver:
    """Some rules under some options. Only the code that a sample runs is compiled, and none is checked."""

    def __init__(self, program: Program, options: Mapping) -> None:
        self._program, self.ruleset = program, program.ruleset
        layout = self.ruleset.options
        known = Mapping(options.span, {name: e for name, e in options.entries.items() if name in layout.slots})
        self._options = edited(default_sheet(layout), known, layout, Names(self.ruleset.maneuvers, {}), "option")
        self._solved: dict[Sample, Figures | None] = {}
        self.too_big: set[Sample] = set()

    @staticmethod
    def of(document: Document | None, options: Mapping) -> "Solver | None":
        """None if these files do not make rules by themselves."""
        with suppress(HouseruleError):
            if document and not (program := Program(build_ruleset(document))).ruleset.findings.errors:
                steps = min(document.limits.steps or _MOST_STEPS, _MOST_STEPS)
                limits_of(program, from_now_on=Limits(steps, document.limits.memory))
                return Solver(program, options)
        return None

    def under(self, options: Mapping) -> "Solver":
        return Solver(self._program, options)

    def figures(self, sample: Sample) -> Figures | None:
        """None if these rules cannot play it, or its odds cannot be had exactly."""
        if sample not in self._solved:
            try:
                self._solved[sample] = self._solve(sample)
            except HouseruleError as problem:
                self._solved[sample] = None
                if isinstance(problem, TooBigError) or problem.diagnostics[0].code == OVER_LIMIT:
                    self.too_big.add(sample)
        return self._solved[sample]

    def faults(self, sample: Sample) -> Iterator[Diagnostic]:
        """Nothing is run."""
        try:
            self._query(sample)
        except HouseruleError as problem:
            yield from (replace(each, severity="warning") for each in problem.diagnostics)

    def _solve(self, sample: Sample) -> Figures | None:
        query, labels = self._query(sample), list(sample.form.section("of").entries)
        found = distributions(query, len(labels))
        if any(each.refused or each.endless or each.unresolved > Fraction(1, 10**6) for each in found):
            return None
        kinds = (each.kind == "truth" for each in query.types)
        return {
            label: Figure(odds[True] if is_chance else odds.mean or Fraction(0), is_chance)
            for label, odds, is_chance in zip(labels, found, kinds, strict=False)
        }

    def _query(self, sample: Sample) -> Query:
        cast = read_cast(self._program, self._options, sample.cast)
        session = Session(self._program, self._options, cast)
        call = session.given_with_traits(sample.form.scalar("do"), sample.form.section("with"))
        codes = [as_scalar(code, "`of`") for _, code in sample.form.section("of")]
        formulas = [session.formula(code, call.action, "`of`") for code in codes]
        for code, formula in zip(codes, formulas, strict=True):
            if formula.term.type.kind not in ("truth", "number", "fraction"):
                raise error(
                    code.span, "wrong-type", "this is neither a number nor a yes or no", "Compare it with `==`."
                )
        return query_of(session, call, formulas)


def declared_options(ruleset: Ruleset, written: Mapping) -> Mapping:
    """Options as they were given, under their declared names."""
    return Mapping(written.span, by_name(written, ruleset.options.traits, "option"))


class Shift(NamedTuple):
    """`before` is None for something that could not be done before."""

    sample: Sample
    label: Words
    before: Figures | None
    after: Figures

    @property
    def size(self) -> Fraction:
        """How far the figures have moved, each as a share of the larger."""
        pairs = ((old.value, self.after[label].value) for label, old in (self.before or {}).items())
        return Fraction(sum(abs(new - old) / max(abs(new), abs(old)) for old, new in pairs if old != new))

    @property
    def text(self) -> Words:
        pieces = []
        for label, new in self.after.items():
            name = one_line(label) if new.is_chance else f"average {one_line(label)}"
            if self.before is None:
                pieces += [f"{name} {new.written()}"] if new.value else []
            elif (places := _places_to_tell_apart(self.before[label], new)) is not None:
                pieces.append(f"{name} {self.before[label].written(places)}{_ARROW}{new.written(places)}")
        return words(pieces and fill("{}: {}.", self.label, joined(pieces)) or ())


def _places_to_tell_apart(old: Figure, new: Figure) -> int | None:
    return next((places for places in (0, 1) if old.written(places) != new.written(places)), None)


class Variant(NamedTuple):
    """A sample that brings in something new, and the one to set it against if that thing is new."""

    sample: Sample
    label: Words
    against: Sample | None
    is_new: bool


class Comparison:
    """`now` has the house rule and `before` does not. Only the samples that it `may_move` are searched."""

    def __init__(
        self, now: Solver, before: Solver, samples: Sequence[Sample], may_move: Callable[[Sample], bool] = bool
    ) -> None:
        self._now, self._before, self._samples, self._may_move = now, before, samples, may_move

    def shifts(self, own: Sequence[Sample] = (), may_be_new: bool = True, most: int = _MOST_SHOWN) -> list[Shift]:
        """The author's own samples, or else the first that moves for each pipeline."""
        if found := [
            shift for each in own if (shift := self._shift(each)) and shift.text and (may_be_new or shift.before)
        ]:
            return found
        for samples in self._by_pipeline():
            for sample in samples if len(found) < most else ():
                if (shift := self._shift(sample)) and shift.before and shift.text:
                    found.append(shift)
                if sample in self._now.too_big | self._before.too_big or (found and found[-1] is shift):
                    break
        return found

    def shifts_of_what_is_new(self, rule: HouseRule, parts: Parts) -> Iterator[Shift]:
        """For each new maneuver, row, trait or answer, the way of bringing it in that moves the odds most."""
        ruleset = self._now.ruleset
        fights = (each for each in self._samples if each.form.text("do") in ruleset.maneuvers and each.people)
        if (plain := next(fights, None)) is None or not self._now.figures(plain):
            return
        before = rule.work.parts_before or ()
        groups = [
            [*self._variants(key, plain, key not in before), *self._answered(key, plain, parts, key not in before)]
            for key in rule.changes
        ]
        for variants in list(filter(None, groups))[:_MOST_VARIANTS]:
            shifts = (shift for each in variants if (shift := self._shift_of(each)) and shift.text)
            yield from sorted(shifts, key=lambda each: -each.size)[:1]

    def _by_pipeline(self) -> list[list[Sample]]:
        found: dict[str, list[Sample]] = {}
        for each in filter(self._may_move, self._samples):
            found.setdefault(self._pipeline(each.form.text("do")), []).append(each)
        return [samples for name, samples in found.items() if name]

    def _pipeline(self, name: str) -> str:
        action = self._now.ruleset.actions.get(name)
        return action.pipeline.name if action else ""

    def _shift(self, sample: Sample) -> Shift | None:
        after = self._now.figures(sample)
        return Shift(sample, words(sample.title), self._before.figures(sample), after) if after else None

    def _shift_of(self, variant: Variant) -> Shift | None:
        if not (after := self._now.figures(variant.sample)):
            return None
        before = None if variant.is_new else self._before.figures(variant.sample)
        if variant.is_new and variant.against:
            before = (self._before if self._may_move(variant.against) else self._now).figures(variant.against)
        return Shift(variant.sample, variant.label, before, after) if before or not variant.against else None

    def _variants(self, key: Key, plain: Sample, is_new: bool) -> Iterator[Variant]:
        ruleset, name = self._now.ruleset, key.owner if key.kind in ("step", "modifier") else key.name
        if key.kind in ("maneuver", "step") and name in ruleset.maneuvers:
            like = ruleset.document.rules.section("maneuvers").section(name).text("like")
            is_new = is_new and key.kind == "maneuver"
            if like and is_new:
                yield Variant(
                    _with(plain, name), fill("{} in place of {}", title(name), spoken(like)), _with(plain, like), True
                )
            elif self._pipeline(name) == self._pipeline(plain.form.text("do")):
                yield Variant(_with(plain, name), words(title(name)), None, is_new)
        elif setting := _setting(key, name, ruleset):
            trait, value, said = setting
            for who in plain.people:
                label = fill("{}, with {} for the {}", plain.title, said, spoken(who).lower())
                yield Variant(
                    _with(plain, **{f"{who}.{trait}": value}), label, plain, is_new and key.kind != "modifier"
                )

    def _answered(self, key: Key, plain: Sample, parts: Parts, is_new: bool) -> Iterator[Variant]:
        """The answer that brings a question, a menu or a new choice into play."""
        answers: list[tuple[str, str]] = []
        if key.kind == "step" and key in parts:
            code, menus = parts[key].code.text, parts.ruleset.menus
            answers += re.findall(r"for (\w+) from (?:\d+ \.\. |\[ no , )(\d+|yes)", code)
            offered = (menus[name] for name in re.findall(r"offer (\w+)", code) if name in menus)
            answers += ((menu.name, spend) for menu in offered for spend in menu.spends)
        elif key.kind == "row":
            asking = re.compile(rf"for (\w+) from keys \( {re.escape(key.owner)} \)")
            answers += ((name, key.name) for step in parts.stages for name in asking.findall(parts[step].code.text))
        for name, value in answers[:1]:
            label = fill("{}, with {} {}", plain.title, spoken(name), spoken(value))
            yield Variant(_with(plain, **{name: value}), label, plain, is_new)


def _setting(key: Key, name: str, ruleset: Ruleset) -> tuple[str, object, Words] | None:
    """The trait and the value that give a character a row, or turn a modifier on, and the words for that."""
    if key.kind == "row":
        holder = next((e for e in ruleset.sheet.traits.values() if e.table and e.table.name == key.owner), None)
        return (holder.name, key.name, named(key.name)) if holder else None
    trait = ruleset.sheet.traits.get(name) if key.kind in ("trait", "modifier") else None
    if (
        trait is None
        or trait.derived
        or not (trait.type.kind == "truth" or (trait.modifies and trait.type.kind == "number"))
    ):
        return None
    if trait.type.kind == "truth":
        return name, True, named(name)
    number = trait.fit(_SAMPLE_TRAIT) if trait.fit else _SAMPLE_TRAIT
    return name, number, words(named(name), f" {number}")


def _with(sample: Sample, do: str = "", /, **inputs: Any) -> Sample:
    given = sample.form.section("with")
    changes = {"with": Mapping(given.span, given.entries | as_mapping(from_python(inputs), "").entries)}
    form = as_mapping(from_python(changes | ({"do": do} if do else {})), "")
    return replace(sample, form=Mapping(sample.form.span, sample.form.entries | form.entries))


def plain_samples(ruleset: Ruleset) -> list[Sample]:
    """For rules that name none: each action that gives a figure, between characters with default sheets."""
    found = []
    for action in ruleset.actions.values():
        needed = {name: each for name, each in action.pipeline.parameters.items() if each.required}
        results = [name for name, each in action.pipeline.results.items() if each.type.kind in ("truth", "number")]
        if results and all(each.type.kind in ("number", "character") for each in needed.values()):
            people = {name: f"Sample {name}" for name, each in needed.items() if each.type.kind == "character"}
            numbers = {
                n: e.fit(_SAMPLE_NUMBER) if e.fit else _SAMPLE_NUMBER for n, e in needed.items() if n not in people
            }
            label = ", ".join([spoken(action.name), *(f"{spoken(name)} {show(e)}" for name, e in numbers.items())])
            form = {"do": action.name, "with": people | numbers, "of": {spoken(name): name for name in results[:3]}}
            cast = from_python({name: {} for name in people.values()}) if people else None
            about = "The characters have default sheets." if people else ""
            found.append(Sample(name_from_python(label), as_mapping(from_python(form), ""), cast, about, None))
    return found[:_MOST_PLAIN_SAMPLES]
