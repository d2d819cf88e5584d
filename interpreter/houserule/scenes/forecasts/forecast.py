"""The odds of a question's choices, as results for a caller."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass(frozen=True)
class Prospect:
    """What one answer may lead to. `chances` are from 0 to 1, and `text` has all the figures in words.

    `runs` is None if they are exact, and else the number of simulated runs.
    """

    answer: Any
    text: str
    chances: Mapping[str, float] = field(default_factory=dict)
    averages: Mapping[str, float] = field(default_factory=dict)
    runs: int | None = None


@dataclass(frozen=True)
class Forecast:
    """For the open question with this `id`. A choice with no odds is left out. That of a line has no `id`, and
    its one choice is the part of the line that is counted.

    `notes` say what the figures take for granted, or why there are none.
    """

    id: str
    who: str
    name: str
    choices: tuple[Prospect, ...] = ()
    notes: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"choices": list(map(asdict, self.choices)), "notes": list(self.notes)}


def prospect(answer: Any, figures: Mapping[str, tuple[bool, float]], runs: int | None) -> Prospect:
    """With each figure comes whether it is a chance."""
    words = ", ".join(
        f"{name.replace('_', ' ')} {_percent(value, runs is None) if is_chance else f'{value:.1f}'}"
        for name, (is_chance, value) in figures.items()
    )
    chances = {name: value for name, (is_chance, value) in figures.items() if is_chance}
    averages = {name: value for name, (is_chance, value) in figures.items() if not is_chance}
    return Prospect(answer, words if runs is None else f"about: {words}", chances, averages, runs)


def _percent(chance: float, is_exact: bool) -> str:
    """Rounding never makes something certain."""
    text = f"{chance:.0%}"
    if is_exact and chance in (0, 1):
        return text
    return {"0%": "<1%", "100%": ">99%"}.get(text, text)
