"""The machine. `advance` runs to the next stop; `roll`, `answer` or `postpone` gets past it."""

from collections.abc import Callable
from typing import NamedTuple

from houserule.base.diagnostics import HouseruleError
from houserule.compiler.ir import instructions
from houserule.compiler.ir.instructions import Ask, CallAction, Instruction, RollDice
from houserule.machine.core import Core
from houserule.machine.frames import Frame, Frozen, Task
from houserule.machine.hooks import Hooks, ObservedSteps
from houserule.machine.stops import (
    Chance,
    NextState,
    Pick,
    Question,
    callee_for,
    dice_for,
    question_for,
)
from houserule.machine.tactics import options_by_tactic, pick_among, tactic_of
from houserule.machine.trace.recorder import BY_TACTIC, Recorder, Unasked
from houserule.machine.world import FULL_FUEL, Sheets, World
from houserule.model.values import Value

Stop = Chance | Question | NextState


class Snapshot(NamedTuple):
    sheets: Sheets
    tasks: tuple[Frozen, ...]
    tasks_begun: int
    scene_task: int | None
    working_length: int


class Machine(Core[Stop]):
    """Keeps the working, and stops for every roll and question.

    Where an error ends the run anyway, a driver may turn off `undoes`, which saves a snapshot at each pause.
    """

    def __init__(self, world: World, hooks: Hooks | None = None) -> None:
        super().__init__(world, Recorder(world), hooks)
        if hooks:
            self.recorder.steps = ObservedSteps(hooks.after_step)
        self.undoes = True
        self._last_pause = self.snapshot()

    def snapshot(self) -> Snapshot:
        tasks = tuple(map(Task.freeze, self.tasks))
        return Snapshot(self.world.sheets, tasks, self.tasks_begun, self.scene_task, len(self.recorder.steps))

    def restore(self, snapshot: Snapshot) -> None:
        self.world.sheets, self.tasks = snapshot.sheets, list(map(Task.thaw, snapshot.tasks))
        self.tasks_begun, self.scene_task = snapshot.tasks_begun, snapshot.scene_task
        del self.recorder.steps[snapshot.working_length :]
        self._last_pause = snapshot

    def advance(self) -> Stop | None:
        """None when nothing can move: all has ended, waits, or is postponed. An error undoes to the last pause."""
        self.recorder.settled = len(self.recorder.steps)
        try:
            return self._run_tasks()
        except HouseruleError:
            if self.undoes:
                self.restore(self._last_pause)
            raise

    def roll(self, chance: Chance, faces: tuple[Value, ...]) -> None:
        self._pause(refuel=False)
        if (task := self.tasks[0]).number != chance.task:
            self._bring_forward(task := self.task(chance.task))
        frame = task.frames[-1]
        instruction = frame.executable.code[frame.pc]
        assert isinstance(instruction, RollDice)
        frame.values[instruction.result.slot] = faces = chance.die.in_order(faces)
        self.recorder.rolled(task, instruction, chance, faces)
        frame.pc += 1
        task.touched, task.postponed = True, False

    def answer(self, question: Question, value: Value, by_default: Unasked = False) -> None:
        """`value` is one that `question` allows. Take a postponed question afresh from `questions`."""
        self._pause(refuel=False)
        self._bring_forward(task := self.task(question.task))
        self._take_answer(task, question, value, by_default)

    def by_tactic(self, question: Question, roll: Callable[[Pick], tuple[Value, ...]]) -> tuple[Value, Unasked] | None:
        """None for someone who has no tactic. Where no line of it holds, the default."""
        if (tactic := tactic_of(self.world, question.who)) is None:
            return None
        values = self.task(question.task).frames[-1].values
        options = options_by_tactic(self.world, tactic, question, lambda local: values[local.slot])
        return (pick_among(options, question, roll), BY_TACTIC) if options else (question.default, True)

    def postpone(self) -> None:
        """Leaves the question or roll that `advance` gave for later, so that other tasks can move."""
        self.tasks[0].postponed = True

    def questions(self) -> list[Question]:
        """The postponed questions, oldest task first, with their choices as they are now."""
        return [self._question(task) for task in self._postponed_at(Ask)]

    def chances(self) -> list[Chance]:
        """The postponed rolls, likewise."""
        return list(map(self._chance, self._postponed_at(RollDice)))

    def _postponed_at(self, kind: type) -> list[Task]:
        postponed = (task for task in self.tasks if task.postponed and type(task.frames[-1].instruction) is kind)
        return sorted(postponed, key=lambda task: task.number)

    def family_of(self, question: Question) -> int:
        return self.task(question.task).family

    def _pause(self, refuel: bool = True) -> None:
        if self.undoes:
            self._last_pause = self.snapshot()
        if refuel:
            self.world.fuel = FULL_FUEL

    def _new_first_task(self) -> Task:
        self._pause()
        return super()._new_first_task()

    def _needs_nobody(self, task: Task) -> bool:
        is_asking = type(task.frames[-1].instruction) is Ask
        return self._question(task).is_settled if is_asking else self._chance(task).dice <= 0

    def _run_ops(self, task: Task, frame: Frame) -> Instruction:
        return self.recorder.run_ops(task, frame)

    def _on_call(self, task: Task, frame: Frame, call: CallAction) -> None:
        self._call(task, frame, call, callee_for(call, frame.executable.evaluators, self.world, frame.values))

    def _on_roll(self, task: Task, frame: Frame, roll: RollDice) -> Chance | None:
        if (chance := self._chance(task)).dice > 0:
            return chance
        task.postponed = False
        frame.values[roll.result.slot] = ()
        self.recorder.rolled(task, roll, chance, ())
        frame.pc += 1
        return None

    def _on_ask(self, task: Task, frame: Frame, ask: Ask) -> Question | None:
        if not (question := self._question(task)).is_settled:
            return question
        if self.hooks:
            self.hooks.before_settled(question)
        self._take_answer(task, question, question.default, True)
        return None

    def _on_say(self, task: Task, frame: Frame, say: instructions.Say) -> None:
        who = self._value(frame, say.who) if say.who else None
        self.recorder.said(task, self._value(frame, say.text), who)

    def _on_new_state(self, name: str) -> NextState:
        return NextState(name)

    def _chance(self, task: Task) -> Chance:
        frame = task.frames[-1]
        instruction = frame.executable.code[frame.pc]
        assert isinstance(instruction, RollDice)
        dice, die = dice_for(instruction, frame.executable.evaluators, self.world, frame.values)
        roller, secretly = self._roller(frame, instruction.roller)
        label = self.recorder.roll_label(task)
        secretly = secretly or frame.audience is not None
        fields = dice, die, label, instruction.span, instruction.is_draw, roller, secretly, task.number
        return tuple.__new__(Chance, fields)

    def _question(self, task: Task) -> Question:
        frame = task.frames[-1]
        ask = frame.executable.code[frame.pc]
        assert isinstance(ask, Ask)
        return question_for(task.number, ask, frame.executable.evaluators, self.world, frame.values)

    def _take_answer(self, task: Task, question: Question, value: Value, by_default: Unasked) -> None:
        frame = task.frames[-1]
        frame.values[question.asked_by.result.slot] = value
        self.recorder.answered(task, question, value, by_default)
        frame.pc += 1
        task.postponed = False
