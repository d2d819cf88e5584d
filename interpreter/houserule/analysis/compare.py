"""The same cast and question under several rulesets, with the differences from the first."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from houserule.analysis.batch import Cell, CellQuery, Place, Work, blaming
from houserule.analysis.statistics import (
    PERCENTILES,
    Figures,
    figures_as_json,
    figures_of,
    figures_of_effort,
    values_in,
)
from houserule.analysis.sweep import Sweep, finish, points_of, read_axes
from houserule.analysis.sweep_axes import meanings_of
from houserule.analysis.workers import Workers
from houserule.base.argument_types import TEXT, checked, instance_of
from houserule.base.diagnostics import HouseruleError, diagnose, error
from houserule.base.spelling import suggest
from houserule.read.nodes import name_from_python
from houserule.session.arguments import Several, Values, find_action, seed_or_random
from houserule.session.loaded import Loaded

RUNS_IF_TOO_BIG = 10_000
_MOST_MISFITS_SHOWN = 3


@checked(cell=instance_of(Cell), of=TEXT)
@dataclass(frozen=True, eq=False)
class Comparison(Sweep):
    """For each combination of the axes, a cell for each of `labels`: `comparison["old"]`, `comparison[5, "old"]`.

    `unasked` has, by label, the standing answers that were left out since only other rules ask those questions.
    """

    labels: tuple[str, ...]
    unasked: dict[str, tuple[str, ...]]

    def __getitem__(self, values: Any) -> Cell:
        wanted = values if self.axes else (values,)
        for cell in self.cells:
            if (*cell.at.values(), cell.rules) == wanted:
                return cell
        raise KeyError(values)

    @property
    def size(self) -> int:
        return super().size * len(self.labels)

    @cached_property
    def _rows(self) -> dict[str, list[Cell]]:
        rows: dict[str, list[Cell]] = {}
        for cell in self.cells:
            rows.setdefault(repr(cell.at), []).append(cell)
        return rows

    def _row(self, cell: Cell) -> list[Cell]:
        if repr(cell.at) not in self._rows:
            raise error(None, "wrong-call", "this cell is not of this comparison")
        return self._rows[repr(cell.at)]

    def figures(self, cell: Cell, of: str | None = None, percentiles: Iterable[float] = PERCENTILES) -> Figures:
        """Of an expression, at every value that it has under any of the rules. With no `of`, of the effort."""
        if of is None:
            return figures_of_effort(cell.overall)
        if of not in self.of:
            raise error(None, "unknown-name", f"`{of}` was not compared", suggest(of, self.of))
        return figures_of(cell.odds[of], values_in(each.odds[of] for each in self._row(cell)), percentiles)

    def differences(self, cell: Cell, of: str | None = None, percentiles: Iterable[float] = PERCENTILES) -> Figures:
        """Those figures, less the same under the first rules."""
        first, percentiles = self._row(cell)[0], tuple(percentiles)
        if first is cell or first.rules != self.labels[0]:
            return {}
        return differences(self.figures(cell, of, percentiles), self.figures(first, of, percentiles))

    def as_json(self, percentiles: Iterable[float] = PERCENTILES) -> dict[str, Any]:
        cells, percentiles = [], tuple(percentiles)
        for cell in self.cells:
            found = {"rules": cell.rules, "at": cell.at, "method": "exact" if cell.is_exact else "simulated"}
            changes = {
                "odds": {name: figures_as_json(self.differences(cell, name, percentiles), True) for name in self.of},
                "effort": figures_as_json(self.differences(cell), True),
            }
            rest: dict[str, Any] = {"effort": figures_as_json(self.figures(cell)), "differences": changes}
            rest["unasked"] = list(self.unasked[cell.rules])
            cells.append(found | self._cell_as_json(cell, percentiles) | rest)
        axes = {name: list(values) for name, values in self.axes.items()}
        return {"labels": list(self.labels), "axes": axes, "cells": cells} | self._if_stopped()


def differences(figures: Figures, base: Figures) -> Figures:
    return {measure: figure.minus(base[measure]) for measure, figure in figures.items() if measure in base}


def compare(
    rules: Mapping[str, Loaded],
    action: str,
    inputs: Values | None,
    of: str | Several | None,
    given: str | None,
    over: Mapping[str, Iterable[Any]] | None,
    own_casts: bool,
    runs: int | None,
    seed: int | None,
    workers: Workers,
) -> Comparison:
    axes, seed, labels = read_axes(over or {}, inputs or {}, len(rules)), seed_or_random(seed), tuple(rules)
    or_own = ", or let each use its own with --own-casts"
    sides = dict(rules) if own_casts else {label: with_cast_of(rules, label, labels[0], or_own) for label in labels}
    shown = tuple(dict.fromkeys([of] if isinstance(of, str) else of or _shared_results(sides, action)))
    how = (runs is None, runs or RUNS_IF_TOO_BIG)
    # With nothing to compare but the effort, any expression will do.
    query = CellQuery(action, dict(inputs or {}), list(shown or ["yes"]), given, *how, effort=True)
    unasked = unasked_in(sides, action, [*map(str, query.inputs), *axes])
    places = [
        Place(at, label, seed + index, unasked[label]) for at in points_of(axes) for index, label in enumerate(labels)
    ]
    work = Work(sides, query, places, workers)
    return finish(work, lambda: Comparison(action, shown, given, axes, work.cells, how[1], seed, labels, unasked))


def _shared_results(sides: dict[str, Loaded], action: str) -> list[str]:
    results = []
    for label, rules in sides.items():
        with blaming(label):
            found = find_action(rules.program, name_from_python(action))
        results.append(list(found.pipeline.results) if found else [])
    return [name for name in results[0] if all(name in each for each in results)]


def unasked_in(sides: dict[str, Loaded], action: str, names: list[str]) -> dict[str, tuple[str, ...]]:
    """A house rule may well do away with a question, and should still be comparable with its base."""
    meanings = {}
    for label, rules in sides.items():
        with blaming(label):
            meanings[label] = {name: meanings_of(rules, action, name) for name in names}
    asked = [name for name in names if any(each[name].answers for each in meanings.values())]
    return {label: tuple(name for name in asked if not any(own[name])) for label, own in meanings.items()}


def with_cast_of(rules: Mapping[str, Loaded], label: str, first: str, other_way: str = "") -> Loaded:
    if rules[label].written_cast is rules[first].written_cast:
        return rules[label]
    try:
        return rules[label].with_cast(rules[first].written_cast)
    except HouseruleError as problem:
        hint = f"Give a cast that fits both with --cast{other_way}."
        misfit = diagnose(None, "cast-misfit", f"the cast of `{first}` does not fit `{label}`", hint)
        # The usual hint, to respell a trait, would mislead here.
        reasons = (replace(each, hint="") for each in problem.diagnostics[:_MOST_MISFITS_SHOWN])
        raise type(problem)([misfit, *reasons]) from None
