"""Carries out a command on a stored state. Playing a move again is the same thing."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from houserule.base.diagnostics import Fault, HouseruleError, Refused, error
from houserule.base.spelling import fold, listing
from houserule.machine.answers import read_answer
from houserule.machine.sheets.edits import Holding, holding, remember
from houserule.machine.stops import Chance, Question, Refusal
from houserule.machine.trace.steps import Step
from houserule.model.values import SCENE, STORYTELLER, Character, Value
from houserule.read.nodes import from_python
from houserule.scenes.declaring.answering import Declarations
from houserule.scenes.declaring.keeping import keep, withdraw
from houserule.scenes.dice.source import Rolls, Supply
from houserule.scenes.live import LiveScene, write_standing
from houserule.scenes.moves import commands
from houserule.scenes.moves.amend import plan_amendment
from houserule.scenes.moves.change_rules import check_can_go_on
from houserule.scenes.moves.commands import Command
from houserule.scenes.moves.edits import Edit
from houserule.scenes.moves.follow_tables import follow_tables
from houserule.scenes.moves.remove import remove
from houserule.scenes.moves.roll_moves import settle_adjustments, take_adjustments, throw
from houserule.scenes.moves.set_values import carry_in, set_values
from houserule.scenes.secret_inputs import hide_inputs
from houserule.scenes.storage.declarations import read_words
from houserule.scenes.storage.rulebook import Rulebook
from houserule.scenes.storage.values import Data
from houserule.session.driver import Driver, Reply
from houserule.session.session import refused
from houserule.session.standing_answers import standing_answer

Stop = TypeVar("Stop", Question, Chance)
Rulebooks = Callable[[str], Rulebook]


class Setback(NamedTuple):
    """A fault that ended a move early. The move stands up to the question of `task`; with none, nothing of it does."""

    fault: HouseruleError
    task: int | None


class Performed(NamedTuple):
    state: Data
    steps: list[Step]
    rolls: list[Data]
    warnings: list[str]
    is_over: bool
    setback: Setback | None = None


def perform(
    rulebooks: Rulebooks, state: Data, command: Command, number: int, supply: Supply, up_to_fault: bool = False
) -> Performed:
    """Raises a HouseruleError, or a Fault, if the command cannot be carried out. `state` is left as it is.

    With `up_to_fault`, a move that meets a fault stops at the last question that a standing answer took before it.
    """
    held: Holding = {}
    if isinstance(command, commands.UseRules | commands.Add) and (earlier := rulebooks(state["rules"])).ruleset.watched:
        held = holding(LiveScene(earlier, state).world)
    if isinstance(command, commands.UseRules):
        state = state | {"rules": command.rules}
    elif isinstance(command, commands.Add):
        state = with_newcomers(state, command)
    rulebook = rulebooks(state["rules"])
    whole = _MoveDriver(rulebooks, LiveScene(rulebook, state), command, supply)
    try:
        return whole.carry_out(number, held)
    except HouseruleError as fault:
        if not up_to_fault or isinstance(fault, Refused):
            raise
        live = LiveScene(rulebook, state)
        done = Performed(state, [], [], [], live.is_over, Setback(fault, None))
        if whole.answered:
            with suppress(HouseruleError):
                done = _MoveDriver(rulebooks, live, command, supply, len(whole.answered) - 1).carry_out(number, held)
                done = done._replace(setback=Setback(fault, whole.answered[-1]))
        # The dice go on, or a fault that turns on them would only recur.
        return done._replace(state=done.state | {"dice": f"{whole.live.dice.state:x}"})


def with_newcomers(state: Data, command: commands.Add) -> Data:
    sheets = command.mentioned | state["sheets"] | command.sheets
    unseated = [*state["absent"], *(name for name in command.mentioned if name not in state["sheets"])]
    return state | {
        "cast": list(dict.fromkeys([*state["cast"], *command.sheets, *command.mentioned])),
        "sheets": sheets,
        "absent": [name for name in unseated if name not in command.sheets],
        "hidden": list(dict.fromkeys([*state["hidden"], *command.hidden])),
    }


class _MoveDriver(Driver):
    """`answered` has the task of each question that a standing answer took. It takes no more than `most_answered`."""

    def __init__(
        self, rulebooks: Rulebooks, live: LiveScene, command: Command, supply: Supply, most_answered: int | None = None
    ) -> None:
        super().__init__(live.machine)
        self.live, self._command = live, command
        self._rolls = Rolls(supply, live.dice, live.codec, for_one_roll=isinstance(command, commands.GiveRoll))
        self._by = live.everyone[command.by] if command.by else STORYTELLER
        self._later = list(command.then) if isinstance(command, commands.AnswerQuestion) else []
        self.answered: list[int] = []
        self._most_answered, self._rulebooks = most_answered, rulebooks
        live.overrides.overrules, live.overrides.because = command.overrule, command.because
        self._declarations, self._warnings = Declarations(live), list[str]()
        live.overrides.on_every_call = self._declarations.on_call
        live.overrides.on_settled = self._declarations.on_settled

    def carry_out(self, number: int, held: Holding) -> Performed:
        """`held` has the conditions of triggers as they were before the state got its newcomers or other rules."""
        live, command = self.live, self._command
        number = command.first_made_as or number
        for amendment in command.amendments:
            plan_amendment(live, self._rolls, amendment)
        take_adjustments(live, command)
        self._begin(command, held)
        self.run()
        unadjusted = list(settle_adjustments(live, command))
        may_give = self._by is STORYTELLER or live.real_dice is None or self._by in live.real_dice
        self._rolls.check_all_used(may_give=may_give)
        for _, label, name, _ in live.overrides.after_line:
            message = f"the move no longer comes to the line `{label or name}`, which was to be changed"
            raise error(None, "no-such-line", message, "Undo that change first, and make it again afterwards.")
        live.since |= dict.fromkeys(live.overrides.moved, number)
        live.since = {task.number: live.since.get(task.number, number) for task in self.machine.tasks}
        unused = [each["question"] for each in self._later]
        warnings = [f"nobody was asked for {listing(f'`{name}`' for name in unused)} in this move"] if unused else []
        warnings += [*self._warnings, *unadjusted]
        return Performed(live.state(), list(self.machine.recorder.steps), self._rolls.record, warnings, live.is_over)

    def faces_for(self, chance: Chance) -> tuple[Value, ...] | None:
        who = self.live.owes(chance)
        is_real = (self.live.real_dice is None or who in self.live.real_dice) and not any(
            each.covers_roll(who) for each in self.live.standing
        )
        # Once the scene is over, no roll can wait.
        is_real = is_real and not self.live.is_over
        if is_real and chance.task not in self.live.overrides.moved:
            return None
        may_be_given = self._by is STORYTELLER or (is_real and who is self._by)
        return self._rolls.faces(chance, self.live.roller_of(chance).name, is_real=is_real, may_be_given=may_be_given)

    def answer_for(self, question: Question) -> Reply | None:
        live = self.live
        if question.who in live.overrides.absent:
            return question.default, True
        is_same_action = isinstance(self._command, commands.AnswerQuestion) and question.task == self._command.task
        for each in self._later if is_same_action else ():
            if fold(each["question"]) == fold(question.name) and each["who"] in (None, question.who.name):
                self._later.remove(each)
                is_default = each["answer"] is None
                typed = from_python(each["answer"], each["question"])
                value = question.default if is_default else read_answer(question, typed)
                self._declarations.answered_otherwise(question, value)
                return value, is_default
        if len(self.answered) == self._most_answered:
            return None
        # Noted beforehand, since an answer that is code can fail too.
        self.answered.append(question.task)
        if (declared := self._declarations.answer_for(question)) is not None:
            return declared[0], False
        own = live.given_with.get(self.machine.family_of(question), ())
        reply: Reply | None = standing_answer(own, question, live.world) or standing_answer(
            live.standing, question, live.world
        )
        if reply is None or reply[1]:
            reply = self.machine.by_tactic(question, lambda pick: self._picked(pick, question)) or reply
        if reply is not None:
            self._declarations.overtaken(question, reply[0])
        elif self._declarations.takes_default(question):
            reply = question.default, True
        if reply is None:
            self.answered.pop()
        return reply

    def _picked(self, pick: Chance, question: Question) -> tuple[Value, ...]:
        return self._rolls.faces(pick, question.who.name, is_real=False, may_be_given=False) or ()

    def _begin(self, command: Command, held: Holding) -> None:
        live, machine, note = self.live, self.machine, self.live.overrides.note
        match command:
            case commands.Start() if not live.is_free:
                machine.begin_scene(live.ruleset.states[live.ruleset.start or ""])
            case commands.Do():
                self._do(command)
            case commands.AnswerQuestion():
                self._answer(command)
            case commands.GiveRoll():
                chance = self._still_open(live.chances, command.id)
                roller = live.roller_of(chance).name
                machine.roll(chance, self._rolls.faces(chance, roller, is_real=False, may_be_given=True) or ())
            case commands.Throw():
                throw(live, self._rolls, command)
            case commands.SetValues():
                set_values(live, [Edit(*each) for each in command.edits], command.within)
            case commands.Add():
                remember(live.world, held)
                for name in command.sheets:
                    note(f"{name} joins the scene")
                live.session.welcome(tuple(who for who in live.world.cast if who.name in command.sheets))
            case commands.Remove():
                remove(live, self._people(command.who))
            case commands.Hide() | commands.Reveal():
                people, hides = self._people(command.who), isinstance(command, commands.Hide)
                live.world.unseen = live.world.unseen.union(people) if hides else live.world.unseen.difference(people)
                for who in people:
                    note(f"{who.name}'s sheet is {'hidden' if hides else 'no longer hidden'}")
            case commands.Always():
                kept = [each for each in write_standing(live.standing) if each not in command.drop]
                live.standing = live.read_standing([*kept, *command.add])
            case commands.Declare():
                for who in self._people(list(command.words)):
                    self._warnings += keep(live, who, read_words(command.words[who.name]))
            case commands.Withdraw():
                for who in self._people(command.who):
                    withdraw(live, who)
            case commands.Carry():
                carry_in(live, command)
            case commands.UseRules():
                check_can_go_on(live)
                note("the scene goes on under other rules")
                for owner in (SCENE, *live.everyone.values()) if command.after else ():
                    follow_tables(live, self._rulebooks(command.after).ruleset, owner)
                remember(live.world, held)
            case commands.End():
                machine.tasks, machine.scene_task, live.is_ended = [], None, True
                note("the scene ends")

    def _do(self, command: commands.Do) -> None:
        machine, action = self.machine, self.live.ruleset.actions[command.action]
        declared, steps = action.pipeline.parameters, machine.recorder.steps
        inputs = [self.live.codec.read_trait(command.inputs[name], each) for name, each in declared.items()]
        self.live.overrides.on_next_call = partial(hide_inputs, self.live.world, action, self._by, command.secretly)
        task = machine.begin(action, [action.maneuver, *inputs])
        self.live.given_with = {**self.live.given_with, task: self.live.read_standing(command.answers)}
        self.run()
        if isinstance(outcome := machine.outcomes.get(task), Refusal):
            seen_by = next((step.seen_by for step in steps if step.kind == "refused" and step.task == task), None)
            if self._by is STORYTELLER or seen_by is None or self._by.name in seen_by:
                raise refused(outcome, in_place=self._by is STORYTELLER)
            raise refused(outcome._replace(message=f"{action.name} is refused"), in_place=False)

    def _answer(self, command: commands.AnswerQuestion) -> None:
        question = self._still_open(self.live.questions, command.id)
        value = self.live.codec.read(command.answer)
        if value not in question.choices and question.kind == "choice":
            if not self.live.overrides.overrules:
                raise Fault("depends", "its answer would not be on offer")
            question = question._replace(choices=(*question.choices, value))
        if question.kind == "several" and not self.live.overrides.overrules and not set(value) <= set(question.choices):
            raise Fault("depends", "its answer would not be on offer")
        self._declarations.answered_otherwise(question, value)
        self.machine.answer(question, value, by_default=command.by_default)

    def _still_open(self, stops: list[Stop], id_: str) -> Stop:
        for stop in stops:
            if self.live.id_of(stop) == id_:
                return stop
        raise Fault("depends", "its question would not be asked")

    def _people(self, names: list[str]) -> list[Character]:
        if any(name not in self.live.session.characters for name in names):
            raise Fault("depends", "it names someone who would not be in the scene")
        return [self.live.everyone[name] for name in names]
