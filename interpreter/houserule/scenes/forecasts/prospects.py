"""Works out the figures at the end of one action, and keeps what has to be said about them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from houserule.base import limits
from houserule.base.diagnostics import Fault, HouseruleError
from houserule.base.spelling import listing
from houserule.compiler.forecasts import Trial, figures_of
from houserule.machine.closures.expressions import formula_evaluator
from houserule.machine.frames import Frame
from houserule.machine.inputs import opening_values
from houserule.machine.world import Unset
from houserule.model import types
from houserule.model.ruleset import Action
from houserule.model.values import STORYTELLER, Character, Value, show
from houserule.odds.query import Query
from houserule.odds.resumed import Resumer, TableFinder, ends_of_action
from houserule.odds.split_roll import Budget, TooBig
from houserule.odds.weights import Failure
from houserule.scenes.forecasts.forecast import Prospect, prospect
from houserule.scenes.forecasts.knowledge import Knowledge
from houserule.scenes.viewers import GAME_MASTER

_TOO_BIG = "Some of the odds are too big to work out now."
_FAULT = "Some of the odds cannot be worked out."


class Secret(Exception):
    """The action goes on to read a value that the viewer may not know."""


class Start(NamedTuple):
    """An action with its opening values. If it has begun: the viewer's `frames`, and the `real` ones behind them."""

    action: Action
    values: list[Value]
    frames: Sequence[Frame] = ()
    real: Sequence[Frame] = ()


class Prospects:
    """For the choices of `who` in one family of tasks. All of them share one budget.

    `counted` gathers the questions that an answer which was given beforehand has settled.
    """

    def __init__(self, knowledge: Knowledge, who: Character, family: int) -> None:
        self._knowledge, self._who, self._family = knowledge, who, family
        self._program = knowledge.live.world.program
        self._exact, self._simulated = Budget(limits.FORECAST_BRANCHES), Budget(limits.FORECAST_ROLLS)
        self._notes: dict[str, None] = {}
        self._assumed: dict[str, dict[str, None]] = {}
        self._hidden: dict[str, None] = {}
        self.counted: set[str] = set()

    def note(self, text: str) -> None:
        self._notes[text] = None

    def notes(self, found: Sequence[Prospect]) -> tuple[str, ...]:
        runs = next((each.runs for each in found if each.runs), None)
        hidden = listing(self._hidden)
        assumed = "; ".join(f"{what} for {listing(who)}" for what, who in self._assumed.items())
        return (
            *filter(None, self._notes),
            *[f"Figures marked “about” are from {runs} simulated runs, so a chance may be 7 points out."] * bool(runs),
            *[f"What is hidden of {hidden} is taken to be as on a blank sheet."] * bool(hidden and found),
            *[f"Taken for granted: {assumed}."] * bool(assumed and found),
        )

    def tried(self, trial: Trial, choice: Value, values: Sequence[Value]) -> Start | None:
        known, formulas = [self._who, choice, *values], (trial.maneuver, *trial.inputs)
        if any(known[slot] is Unset for each in formulas for slot in each.term.reads):
            raise Secret
        world = self._knowledge.world()
        maneuver, *inputs = (formula_evaluator(self._program, each)(world, known.copy()) for each in formulas)
        if show(maneuver) not in self._program.ruleset.maneuvers:
            return None
        action = self._program.ruleset.actions[show(maneuver)]
        given = zip(action.pipeline.parameters.values(), trial.inputs, strict=False)
        needed = list(action.pipeline.parameters.values())[len(inputs) :]
        if (
            len(inputs) > len(action.pipeline.parameters)
            or any(each.required for each in needed)
            or any(declared.type.kind != formula.term.type.kind for declared, formula in given)
        ):
            return None
        return Start(action, opening_values(action, (None,) * len(inputs), inputs))

    def of(self, answer: object, start_for: Callable[[], Start | None]) -> Prospect | None:
        try:
            start = start_for()
            return start and self._worked_out(answer, start)
        except TooBig:
            self.note(_TOO_BIG)
        except (HouseruleError, Failure, Fault):
            self.note(_FAULT)
        return None

    def _worked_out(self, answer: object, start: Start) -> Prospect | None:
        inputs = zip(start.action.pipeline.parameters, start.values[1:], strict=False)
        people = {name: value for name, value in inputs if type(value) is Character}
        if not (figures := figures_of(self._program, start.action, people)):
            return None
        world = self._knowledge.world()
        answers = self._knowledge.answers(self._family, next(iter(people.values()), None), world)
        query = Query(world, start.action, start.values, answers, [*figures.values()])
        if not query.traits(start.action).rolls and not start.frames:
            return None

        def make(table_for: TableFinder) -> Resumer:
            return Resumer(query, table_for, start.frames, self._knowledge.adjustments(self._family, people.values()))

        self._check_nothing_secret_is_read(make(lambda *_: None), start.real)
        chances, runs = ends_of_action(query, make, self._exact, limits.FORECAST_RUNS, self._simulated)
        ends = {end.values: chance for end, chance in chances.items() if end.values is not None}
        if sum(ends.values()) < 1 - 1e-9:
            # It may be refused, or never end.
            return None
        self.counted |= {each.question for each in answers.used() if each.who is self._who}
        self._hidden |= {who.name: None for who in people.values() if self._knowledge.is_hidden(who)}
        for who, name, default in query.assumed:
            if who not in (self._who.name, STORYTELLER.name):
                self._assumed.setdefault(f"{name.replace('_', ' ')} {default}", {})[who] = None
        found = {
            name: (each.term.type == types.TRUTH, float(sum(chance * (end[n] or 0) for end, chance in ends.items())))
            for n, (name, each) in enumerate(figures.items())
        }
        return prospect(answer, found, runs)

    def _check_nothing_secret_is_read(self, explorer: Resumer, frames: Sequence[Frame]) -> None:
        if not frames or self._knowledge.viewer == GAME_MASTER:
            return
        explorer.start()
        frozen = explorer.freeze(at_table=False)[1][0][2]
        for real, (_, _, _, slots, values, _) in zip(frames, frozen, strict=True):
            blanks = (slot for slot, value in zip(slots, values, strict=True) if value is Unset)
            if any(real.values[slot] is not Unset or not self._knowledge.knows(real, slot) for slot in blanks):
                raise Secret
