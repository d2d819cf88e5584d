"""A scene as `play` sees it: one question at a time, with the working so far."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from itertools import islice
from typing import Any, NamedTuple

from houserule.api.scene import Scene
from houserule.base.diagnostics import CallError, error
from houserule.base.spelling import match_name, suggest
from houserule.machine.frames import people_in
from houserule.machine.stops import Chance, Question
from houserule.machine.trace.steps import Step
from houserule.model import values
from houserule.model.ruleset import Action
from houserule.model.values import Character, Value
from houserule.read.nodes import Entry, from_python, name_from_python
from houserule.scenes.history.undo import undo
from houserule.scenes.live import LiveScene, write_standing
from houserule.scenes.moves import requests
from houserule.scenes.moves.apply import Setback
from houserule.scenes.moves.commands import Always, SetValues, Start
from houserule.scenes.moves.edits import read_edit
from houserule.scenes.moves.requests import Request
from houserule.scenes.new_scene import SceneSettings, create_scene
from houserule.scenes.storage.sqlite import Store
from houserule.scenes.stored_scene import StoredScene
from houserule.scenes.viewers import GAME_MASTER
from houserule.scenes.views.redact_errors import guarded
from houserule.scenes.views.view import Move, View
from houserule.session.arguments import SCENE, find_action, read_answers, seed_or_random
from houserule.session.loaded import Loaded
from houserule.session.results import Run, as_typed, sheets_of
from houserule.session.standing_answers import Standing, as_standing, with_standing

# What is told again on taking a saved scene up.
_MOVES_RECALLED = 3


class _Made(NamedTuple):
    """A move of this game, and where things stood before it."""

    what: str
    working_length: int
    focus: int | None


class Game:
    """After each move, a `chance` waits for real dice, there are `questions`, all waits for an action, or it `is_over`.

    A move that meets a fault in the rules raises it. In a file, none of that move stands. In memory, the game stands
    at the last question before the fault, which is put to a person even if it has a standing answer.
    """

    def __init__(self, scene: StoredScene) -> None:
        self._scene, self._is_saved = scene, scene.store.path is not None
        self._focus: int | None = None
        self._made: dict[int, _Made] = {}
        with scene.reading() as journal:
            self._live, self._at_first, self.seed = journal.live(), journal.state, journal.seed
            recalled = list(islice(journal.entries("status != 'merged'", order="DESC"), _MOVES_RECALLED))
            self.moves = journal.last_move
        self.session = self._live.session
        self.working: list[Step] = [
            step for entry in reversed(recalled) if entry.status != "undone" for step in entry.heading + entry.steps
        ]

    @staticmethod
    def in_memory(
        loaded: Loaded, inputs: Mapping[str, Any] | None = None, seed: int | None = None, real_dice: bool = False
    ) -> "Game":
        """`inputs` are the scene's traits, `WHO.TRAIT`s and standing answers. Nothing runs until `start`."""
        find_action(loaded.program, name_from_python(SCENE))
        settings = SceneSettings(seed=seed_or_random(seed), real_dice=real_dice)
        with guarded(store := Store(None, None), creates=True):
            name = create_scene(store, loaded, inputs or {}, settings, starts=False).name
        return Game(StoredScene(store, name))

    @property
    def live(self) -> LiveScene:
        """To look at. Only a move may change it."""
        return self._live

    @property
    def is_over(self) -> bool:
        return self._live.is_over

    @property
    def standing(self) -> tuple[Standing, ...]:
        return self._live.standing

    @property
    def questions(self) -> list[Question]:
        return self._live.questions

    @property
    def chance(self) -> Chance | None:
        """The roll to make next. It goes before any question."""
        return next(iter(self._live.chances), None)

    @property
    def question(self) -> Question | None:
        """The one to put next: that of the task last dealt with, or else the oldest."""
        in_focus = (each for each in self.questions if each.task == self._focus)
        return None if self._live.chances else next(in_focus, next(iter(self.questions), None))

    @property
    def actions(self) -> list[Action]:
        """Those that may be taken at any time."""
        return [self.session.ruleset.actions[name] for name in self._live.actions_open_to(GAME_MASTER)]

    @property
    def result(self) -> dict[str, Any]:
        """The scene's traits."""
        return self.session.sheet(values.SCENE)

    def as_json(self) -> dict[str, Any]:
        """As that of a run, but with no record to replay, and with whether the scene came to its end."""
        sheets = sheets_of(self.session)
        data = Run(self.result, tuple(self.working), self.seed, [], [], (), lambda: sheets).as_json()
        return {"finished": self.is_over} | {
            key: data[key] for key in data if key not in ("dice", "answers", "assumed")
        }

    def view(self) -> View:
        return Scene(self._scene, self._scene.name).view()

    def action_of(self, question: Question | None) -> tuple[str, list[Character]] | None:
        """The action that a question, or else the roll, belongs to, and the characters that it was given."""
        stop = question or self.chance
        frame = stop and self._live.action_frame(stop.task)
        return (frame.source.name, list(dict.fromkeys(people_in(frame).values()))) if frame else None

    def find_action(self, typed: str) -> Action:
        names = [action.name for action in self.actions]
        if (name := match_name(typed, names)) is None:
            hint = suggest(typed, names, "" if names else "This scene has no such actions.")
            raise error(None, "unknown-name", f"`{typed}` is not an action that can be taken at any time", hint)
        return self.session.ruleset.actions[name]

    def read_standing(self, question: str, answer: str) -> Standing:
        """Checks that some question could take this answer. `Bo.NAME` is for Bo alone."""
        entry = Entry(name_from_python(question), from_python(answer))
        return as_standing(read_answers(self.session.program, self.session.names, None, [entry])[0])

    def known_questions(self) -> dict[str, set[str]]:
        return self._live.known_questions()

    def start(self, standing: Iterable[Standing] = ()) -> None:
        new = reduce(with_standing, standing, self.standing)
        if self.moves == 0:
            # They hold from the very start, which cannot be taken back.
            with guarded(self._scene.store, writes=True):
                journal = self._scene.journal()
                journal.state |= {"standing": write_standing(new)}
                journal.save()
            self._move("", lambda live: Request(Start(), ""), when_over=True)
        elif not self.is_over:
            self.set_standing(new, "standing answers for `play`")

    def switch(self, question: Question) -> None:
        self._focus = question.task

    def answer(self, question: Question, value: Value, by_default: bool = False) -> None:
        """`question` is one of `questions`, and `value` is an answer that it allows."""
        self.switch(question)
        id_, request = self._live.id_of(question), requests.answer_request(self._live, question, value, by_default)

        def if_still_open(live: LiveScene) -> Request:
            requests.by_id(live, live.questions, id_, GAME_MASTER)
            return request

        sent = f"{question.name}={... if by_default else as_typed(value)}"
        self._move(request.text, if_still_open, question=id_, sent=sent)

    def roll(self, faces: tuple[Value, ...] | None = None) -> None:
        """Gives the faces for `chance`, or with none leaves it to the seeded dice."""
        chance = self.chance
        assert chance is not None
        id_, dice = self._live.id_of(chance), faces and as_typed(faces)
        read = partial(requests.request_to_roll, by=GAME_MASTER, id_=id_, has_faces=dice is not None)
        self._move(f"{chance.label or 'the roll'}, {chance}", read, dice=dice, question=id_, sent=str(dice))

    def do(self, name: str, inputs: Mapping[str, Any]) -> None:
        """Takes one of `actions`. A name in `inputs` that is no input answers that action's questions."""
        action, task = self.find_action(name), self._live.machine.tasks_begun + 1
        if self.is_over:
            raise error(None, "wrong-call", "the scene is over")
        self._move(action.name, lambda live: requests.request_to_do(live, GAME_MASTER, action.name, inputs, False))
        self._focus = task

    def set_standing(self, standing: Iterable[Standing], what: str) -> None:
        """Replaces the standing answers, and plays on as far as they reach. `what` names the move for `back`."""
        old, new = write_standing(self.standing), write_standing(standing := tuple(standing))
        if not self._is_saved:
            self._move(what, lambda live: Request(Always(old, new), what), when_over=True)
        elif any(each not in old or each not in new for each in (*old, *new)):
            # Only what differs, since other programs may be setting answers in the same file.
            request = requests.standing_request(self._live, standing, what)
            self._move(what, lambda live: request)

    def set_traits(self, values: Mapping[str, Any], what: str) -> None:
        """Changes each `WHO.TRAIT` in one move, and plays on if that answers a question."""
        edits: list[Any] = [read_edit(name, value) for name, value in values.items()]
        self._move(what, lambda live: Request(SetValues(edits, None), what), when_over=True)

    def make(self, read: Callable[[LiveScene], Request], when_over: bool = False) -> Move:
        """Makes any other move, which `back` names by its own text."""
        return self._move(read(self._live).text, read, when_over=when_over)

    def add(self, cast: Any) -> Move:
        """Brings in what `Scene.add` takes."""
        try:
            move = Scene(self._scene, self._scene.name).add(cast)
        finally:
            self._refresh()
        self._made[move.number] = _Made(move.text, len(self.working), self._focus)
        self.working += move.working
        return move

    def back(self) -> str | None:
        """Takes back the last move, dice and standing answers included. Gives what it was, if there was one."""
        try:
            undone = self._scene.move(
                lambda journal, origin: undo(journal, None, None, False, origin), GAME_MASTER, "", None
            )
        except CallError:
            return None
        finally:
            self._refresh()
        what = undone.text.partition("(")[2].removesuffix(")")
        if made := self._made.pop(undone.working[0].value, None):
            del self.working[made.working_length :]
            if not self._is_saved:
                self._focus, what = made.focus, made.what
        return what

    def _move(self, what: str, read: Callable[[LiveScene], Request], **settings: Any) -> Move:
        setbacks: list[Setback] | None = None if self._is_saved else []
        try:
            move = self._scene.request(lambda live, _: read(live), GAME_MASTER, "", None, setbacks=setbacks, **settings)
        finally:
            self._refresh()
        self._made[move.number] = _Made(what, len(self.working), self._focus)
        self.working += move.working
        for fault, task in setbacks or ():
            self._focus = task or self._focus
            raise fault
        return move

    def _refresh(self) -> None:
        """Other programs may have made moves too."""
        with self._scene.reading() as journal:
            if journal.state["rules"] != self._at_first["rules"]:
                raise error(None, "wrong-call", "the scene's rules have changed", "Leave, and resume it again.")
            self._live.restore(journal.state)
            self.moves = next((entry.number for entry in journal.latest("made")), 0)
