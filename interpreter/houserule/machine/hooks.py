"""The points at which a host can step in while the machine runs."""

from collections.abc import Callable
from typing import Protocol

from houserule.machine.frames import Frame, Task
from houserule.machine.stops import Question, Refusal
from houserule.machine.trace.steps import Step


class Hooks(Protocol):
    def before_run(self, task: Task) -> None:
        """A task is about to get its turn."""

    def after_step(self, step: Step) -> None:
        """A line has been added to the working."""

    def before_settled(self, question: Question) -> None:
        """A question has only one answer, which it is about to get without being asked."""

    def before_finish(self, task: Task, frame: Frame) -> None:
        """A frame has come to its end, and its results have not been read yet."""

    def intercepts_call(self, task: Task, frame: Frame) -> bool:
        """True if the host has dealt with the call, so that `frame` is not entered."""

    def intercepts_refusal(self, task: Task, refusal: Refusal) -> bool:
        """True if the host has moved the task on, so that the action is not refused."""


class ObservedSteps(list[Step]):
    def __init__(self, observe: Callable[[Step], None]) -> None:
        self._observe = observe

    def append(self, step: Step) -> None:
        super().append(step)
        self._observe(step)
