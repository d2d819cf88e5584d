"""The machine of a saved scene, which changes a roll as people have asked, and says so in the working."""

from houserule.compiler.ir.instructions import CallAction, RollDice
from houserule.compiler.rolls import roll_rules
from houserule.machine.adjustments import Adjustment, Call, adjust, due
from houserule.machine.frames import Frame, Task
from houserule.machine.inputs import input_slots
from houserule.machine.machine import Machine
from houserule.machine.trace.recorder import Caller
from houserule.machine.trace.steps import Step
from houserule.machine.trace.visibility import narrowest, only
from houserule.machine.world import Audience
from houserule.model.ruleset import Action
from houserule.model.values import STORYTELLER, Value
from houserule.scenes.storage.resume_points import resume_points

ADJUSTED = "adjusted"


class AdjustingMachine(Machine):
    """`adjustments` are those that still wait for their roll."""

    adjustments: tuple[Adjustment, ...] = ()

    def _enter(self, task: Task, action: Action, inputs: list[Value], caller: Caller | None) -> None:
        if self.adjustments:
            roller = self._roller(caller[0], caller[1].roller)[0] if caller else None
            call = Call(action, inputs, roller, task.frames, task.family)
            for each, slot in list(due(roll_rules(self.world.program), self.adjustments, call)):
                wanted = adjust(each, call, slot)
                if caller and slot in (given := input_slots(action, caller[1].names)):
                    caller[2][given.index(slot)] = wanted
                self._use_up(each, task, caller[0] if caller else None)
        super()._enter(task, action, inputs, caller)

    def adjust_waiting_rolls(self) -> None:
        for chance in self.chances():
            *outer, frame = (task := self.task(chance.task)).frames
            if isinstance(frame.source, Action):
                call = Call(frame.source, frame.values, chance.roller, outer, task.family)
                for each, slot in list(due(roll_rules(self.world.program), self.adjustments, call)):
                    if self._is_unread(frame, each.word):
                        adjust(each, call, slot)
                        self._use_up(each, task, frame)

    def may_yet_take(self, task: int, word: str) -> bool:
        """Whether the roll that this task waits for can be changed: at once, or by what its own code calls next."""
        frame, adjustable = self.task(task).frames[-1], roll_rules(self.world.program).adjustable
        called = (one for each in frame.executable.code[frame.pc :] if type(each) is CallAction for one in each.actions)
        places = filter(None, (adjustable.get(each.pipeline.name) for each in called))
        return self._is_unread(frame, word) or any(word in each.inputs for each in places)

    def _is_unread(self, frame: Frame, word: str) -> bool:
        """A roll that waits for real dice can still be changed, if its pipeline has yet to read the value."""
        action, program = frame.source, self.world.program
        if not isinstance(action, Action) or any(type(each) is RollDice for each in frame.executable.code[: frame.pc]):
            return False
        place = roll_rules(program).adjustable.get(action.pipeline.name)
        if place is None or word not in place.inputs:
            return False
        slot = list(action.pipeline.parameters).index(place.inputs[word].name) + 1
        return slot in resume_points(program, action).still_read(frame.pc)

    def may_see(self, adjustment: Adjustment) -> Audience:
        return narrowest(*(only(who) for who in self.world.unseen if who.name == adjustment.who))

    def announce(self, adjustment: Adjustment) -> None:
        whose = f"{adjustment.who}'s" if adjustment.who else "the"
        self._note(adjustment, f"{whose} next roll: {adjustment}", self.may_see(adjustment), None)

    def _use_up(self, adjustment: Adjustment, task: Task, frame: Frame | None) -> None:
        place = self.adjustments.index(adjustment)
        self.adjustments = self.adjustments[:place] + self.adjustments[place + 1 :]
        seen_by = narrowest(self.may_see(adjustment), self.recorder.may_know_of(frame) if frame else None)
        whose = f"{adjustment.who}'s" if adjustment.who else "the"
        self._note(adjustment, f"{whose} roll: {adjustment}", seen_by, task)

    def _note(self, adjustment: Adjustment, text: str, seen_by: Audience, task: Task | None) -> None:
        depth, number = (len(task.frames), task.number) if task else (0, 0)
        label, amount = adjustment.by or STORYTELLER.name, adjustment.amount
        self.recorder.steps.append(Step("override", depth, label, text, "", ADJUSTED, amount, number, seen_by))
