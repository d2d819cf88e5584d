"""The Storyteller's hooks in the machine: changed lines, overruled refusals, and characters who have left."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from houserule.base.diagnostics import error
from houserule.compiler.ir.instructions import Branch
from houserule.machine.frames import Frame, Task
from houserule.machine.stops import Question, Refusal
from houserule.machine.trace.steps import Step
from houserule.machine.trace.visibility import narrowest
from houserule.machine.world import Audience, World
from houserule.model.ruleset import Action
from houserule.model.values import Character, Value
from houserule.scenes.rolls.adjusting_machine import AdjustingMachine
from houserule.scenes.storage.continuations import missing_value

# A line of the working: its kind, label and name, and how many such lines there are up to it.
LineKey = tuple[str, str, str, int]
Intervention = Callable[[Task], None]


class Overrides:
    """`after_line` runs just after a line is written, `on_next_call` before a frame begins, and `on_finish` as it ends.

    Nothing is done by or to those who are `absent`. `moved` gathers the tasks that have run.
    """

    def __init__(self, world: World) -> None:
        self.machine = AdjustingMachine(world, hooks=self)
        self.machine.undoes = self.overrules = False
        self.because = ""
        self.absent: frozenset[Character] = frozenset()
        self.after_line: dict[LineKey, list[Intervention]] = {}
        self.on_next_call: Callable[[Frame], None] | None = None
        self.on_every_call: Callable[[Frame], None] | None = None
        self.on_settled: Callable[[Question], None] | None = None
        self.on_finish: dict[Frame, list[Intervention]] = {}
        self.moved: set[int] = set()

    def before_run(self, task: Task) -> None:
        self.moved.add(task.number)

    def after_step(self, step: Step) -> None:
        if any(key[:3] == (step.kind, step.label, step.name) for key in self.after_line):
            for intervene in self.after_line.pop(line_keys(self.machine.recorder.steps)[-1], ()):
                intervene(self.machine.task(step.task))

    def before_settled(self, question: Question) -> None:
        if self.on_settled:
            self.on_settled(question)

    def before_finish(self, task: Task, frame: Frame) -> None:
        for intervene in self.on_finish.pop(frame, ()):
            intervene(task)

    def intercepts_call(self, task: Task, frame: Frame) -> bool:
        prepare, self.on_next_call = self.on_next_call, None
        if prepare:
            prepare(frame)
        if is_skipped := self._has_absent(frame.values):
            self._pass_over(task, frame)
        elif self.on_every_call:
            self.on_every_call(frame)
        return is_skipped

    def intercepts_refusal(self, task: Task, refusal: Refusal) -> bool:
        if not self.overrules:
            return False
        frame = task.frames[-1]
        following = frame.pc + (not refusal.condition)
        if (name := missing_value(self.machine.world, frame, following)) is not None:
            message = f"this refusal cannot be overruled, since `{name}` would have no value: {refusal.message}"
            raise error(None, "refused", message, "Make the outcome come about with `set`.")
        self.machine.recorder.refused(task, refusal)
        seen_by = narrowest(self.machine.recorder.steps.pop().seen_by, frame.audience)
        self.note(f"overruled: {refusal.message}", seen_by, task)
        frame.pc = following
        return True

    def note(
        self, text: str, seen_by: Audience = None, task: Task | None = None, name: str = "", value: Any = None
    ) -> None:
        """A reason may hold a secret, so only the Storyteller reads it."""
        depth, number = (len(task.frames), task.number) if task else (0, 0)
        step = Step("override", depth, "Storyteller", text, self.because, name, value, number, seen_by, frozenset())
        self.machine.recorder.steps.append(step)

    def cut_short(self) -> None:
        """Ends every pipeline that was given someone who is absent."""
        for task in list(self.machine.tasks):
            for depth, frame in enumerate(task.frames):
                if isinstance(frame.source, Action) and self._has_absent(frame.values[: 1 + _inputs(frame.source)]):
                    del task.frames[depth:]
                    task.postponed = False
                    self._pass_over(task, frame)
                    break

    def _pass_over(self, task: Task, frame: Frame) -> None:
        """A `while` about someone who is absent ends too, since it may be waiting for them to act."""
        self.machine.give_up(task, frame, None)
        for outer in task.frames[-1:]:
            for head in outer.executable.code[: outer.pc]:
                if type(head) is Branch and head.repeats and outer.pc < head.target:
                    is_about_them = self._has_absent([outer.values[slot] for slot in head.condition.reads])
                    outer.pc = head.target if is_about_them else outer.pc

    def _has_absent(self, values: list[Value]) -> bool:
        return bool(self.absent) and any(type(each) is Character and each in self.absent for each in values)


def line_keys(steps: list[Step] | tuple[Step, ...]) -> list[LineKey]:
    seen: Counter[tuple[str, str, str]] = Counter()
    keys = []
    for step in steps:
        seen[key := (step.kind, step.label, step.name)] += 1
        keys.append((*key, seen[key]))
    return keys


def _inputs(action: Action) -> int:
    return len(action.pipeline.parameters)
