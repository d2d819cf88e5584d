"""What each answer to an open question may lead to, up to the end of one action."""

from collections.abc import Callable
from functools import partial

from houserule.base import limits
from houserule.compiler.forecasts import Trial, has_figures, is_passed_over, trial_for, values_for_trial
from houserule.machine.stops import Question
from houserule.model.ruleset import Action
from houserule.model.values import STORYTELLER, Value
from houserule.scenes.forecasts.forecast import Forecast, Prospect
from houserule.scenes.forecasts.knowledge import Knowledge
from houserule.scenes.forecasts.prospects import Prospects, Secret, Start
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.requests import by_id
from houserule.scenes.viewers import GAME_MASTER, may_see
from houserule.session.results import as_typed


def forecasts(live: LiveScene, viewer: str, id_: str | None) -> list[Forecast]:
    """For the questions that the viewer may answer."""
    own = [each for each in live.questions if viewer in (GAME_MASTER, each.who.name)]
    knowledge = Knowledge(live, viewer)
    return [
        _Forecaster(knowledge, each).forecast() for each in (own if id_ is None else [by_id(live, own, id_, viewer)])
    ]


class _Forecaster:
    def __init__(self, knowledge: Knowledge, question: Question) -> None:
        live = knowledge.live
        self._knowledge, self._question, self._program = knowledge, question, live.world.program
        self._frames = live.machine.task(question.task).frames
        self._prospects = Prospects(knowledge, question.who, live.machine.family_of(question))

    def forecast(self) -> Forecast:
        question, found = self._question, list[Prospect]()
        if len(question.choices) > limits.FORECAST_CHOICES and question.kind == "choice":
            self._prospects.note(f"There are no odds for more than {limits.FORECAST_CHOICES} choices.")
        elif question.kind == "choice":
            found = self._best()
        id_ = self._knowledge.live.id_of(question)
        return Forecast(id_, question.who.name, question.name, (*found,), self._prospects.notes(found))

    def _best(self) -> list[Prospect]:
        """Those of a trial, or else of the outermost pipeline under way in which the choice makes a difference."""
        is_secret, alike = False, list[Prospect]()
        if trial := trial_for(self._program, self._question.asked_by):
            try:
                if found := self._each(partial(self._tried, trial)):
                    self._prospects.note(trial.about)
                return found
            except Secret:
                is_secret = True
        for depth in self._depths():
            try:
                found = self._each(partial(self._resumed, depth))
            except Secret:
                is_secret = True
                continue
            if len({each.text for each in found}) != 1:
                return found
            alike = alike or found
        if is_secret and not alike:
            self._prospects.note("The odds depend on something that is secret from you.")
        # Many of the Storyteller's answers change no figure, and then the figures would only distract.
        return [] if self._question.who is STORYTELLER else alike

    def _each(self, start_for: Callable[[Value], Start | None]) -> list[Prospect]:
        found = (self._prospects.of(as_typed(each), partial(start_for, each)) for each in self._question.choices)
        return list(filter(None, found))

    def _depths(self) -> list[int]:
        running = {depth: each.source for depth, each in enumerate(self._frames) if isinstance(each.source, Action)}
        listed = [depth for depth, action in running.items() if has_figures(self._program, action)]
        innermost = [depth for depth in running if self._frames[depth].is_action][-1:]
        return listed or [each for each in innermost if not is_passed_over(self._program, running[each])]

    def _tried(self, trial: Trial, choice: Value) -> Start | None:
        frame = self._knowledge.frame(self._frames[-1])
        values = [frame.values[each.slot] for each in values_for_trial(self._question.asked_by)]
        return self._prospects.tried(trial, choice, values)

    def _resumed(self, depth: int, choice: Value) -> Start:
        real = self._frames[depth:]
        if not all(may_see(self._knowledge.viewer, each.audience) for each in real):
            raise Secret
        frames = list(map(self._knowledge.frame, real))
        frames[0].is_action = True
        frames[-1].values[self._question.asked_by.result.slot] = choice
        frames[-1].pc += 1
        assert isinstance(frames[0].source, Action)
        return Start(frames[0].source, frames[0].values, frames, real)
