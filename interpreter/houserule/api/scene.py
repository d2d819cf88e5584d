"""A saved scene, and the moves that can be made in it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from houserule.api.rules import Rules, loaded_of
from houserule.base.argument_types import TEXT, checked, instance_of
from houserule.base.diagnostics import error
from houserule.base.quota import Limits, read_limits
from houserule.base.spelling import listing
from houserule.machine.sheets.cast import cast_doubts
from houserule.read.casts.files import GivenCast, written_cast
from houserule.scenes.campaign_sheets import hidden_names, kept_names
from houserule.scenes.export import import_scene, read_scene_json, scene_as_json
from houserule.scenes.forecasts.forecast import Forecast
from houserule.scenes.history import undo
from houserule.scenes.history.journal import Entry, Journal, Origin, keep_rules
from houserule.scenes.joining import campaign_sheets, out_of_play, written_sheets
from houserule.scenes.live import LiveScene
from houserule.scenes.moves import requests
from houserule.scenes.moves.change_rules import check_between_actions, lost_traits
from houserule.scenes.moves.commands import End, Hide, Remove, Reveal, SetValues, UseRules
from houserule.scenes.moves.declare import Said, request_to_declare, request_to_withdraw
from houserule.scenes.moves.edits import read_edit
from houserule.scenes.moves.follow_tables import outdated_defaults
from houserule.scenes.moves.requests import Request
from houserule.scenes.moves.roll_requests import request_to_adjust, request_to_roll_pool, with_adjustments
from houserule.scenes.storage.rulebook import rulebook_text
from houserule.scenes.storage.sqlite import Store
from houserule.scenes.stored_scene import StoredScene, as_seen, going_on
from houserule.scenes.viewers import GAME_MASTER, PUBLIC, read_viewer
from houserule.scenes.views.redact_errors import guarded
from houserule.scenes.views.view import Move, View, move_of, view_of, withheld_from
from houserule.session.arguments import Values
from houserule.session.standing_answers import Names

Dice = str | Sequence[Any]
Key = str | int | None


@checked(rules=instance_of(Rules))
class Scene:
    """Made by `Rules.scene`, `Scene.from_json` or a `Campaign`. Each move is made and saved whole, or not at all.

    `by` is who makes a move: a character's player, or the Storyteller, who may make any. `because` is the reason for
    the log. A move with the `key` of an earlier one, such as the id of a chat message, is not made again.
    """

    def __init__(self, stored: StoredScene, name: str, warnings: tuple[str, ...] = ()) -> None:
        self._stored, self._name, self._warnings = stored, name, warnings

    def __repr__(self) -> str:
        return f"<Scene {self.name!r}>"

    @property
    def name(self) -> str:
        return self._name

    @property
    def warnings(self) -> tuple[str, ...]:
        """What there was to say when the scene was begun or imported."""
        return self._warnings

    def view(self, viewer: str = GAME_MASTER) -> View:
        """The scene as a character's player, the "storyteller" or the "public" may see it."""
        with self._stored.reading(viewer) as journal:
            live, hidden = journal.live(), hidden_names(journal.store)
            # A scene that is over hears no more of the campaign's sheets, but what has been hidden since is hidden.
            live.world.unseen |= {who for name, who in live.everyone.items() if name in hidden}
            return view_of(journal, live, read_viewer(viewer, journal.state["cast"]))

    def choice_odds(
        self, viewer: str = GAME_MASTER, *, question: str | None = None, line: str | None = None, who: str | None = None
    ) -> list[Forecast]:
        """From what the viewer may see: of each choice of their open questions, or of one by its `id`.

        With a `line` and `who`, as `declare` takes them, they are of its first action instead. Nothing is declared.
        """
        from houserule.scenes.forecasts.choices import forecasts
        from houserule.scenes.forecasts.lines import line_forecasts

        with self._stored.reading(viewer) as journal:
            live, viewer = journal.live(), read_viewer(viewer, journal.state["cast"])
        # Outside the transaction, so that no move waits for it.
        return forecasts(live, viewer, question) if line is None else line_forecasts(live, viewer, line, who)

    def log(self, viewer: str = GAME_MASTER, *, after: int = 0, last: int | None = None) -> list[Move]:
        """The moves of which the viewer may see anything, oldest first: those `after` a number, or the `last` few."""
        _check_bounds(after, "last", last)
        with self._stored.reading(viewer) as journal:
            viewer = read_viewer(viewer, journal.state["cast"])
            entries = journal.entries("number > ? AND status != 'merged'", after, order="DESC")
            return list(islice(filter(None, (move_of(each, viewer) for each in entries)), last))[::-1]

    def left_out(self, viewer: str = PUBLIC, *, after: int = 0, until: int | None = None) -> list[Move]:
        """For the Storyteller alone: the moves that a post for `viewer` tells only in part, with the secret lines."""
        _check_bounds(after, "until", until)
        with self._stored.reading() as journal:
            viewer, until = read_viewer(viewer, journal.state["cast"]), journal.last_move if until is None else until
            entries = journal.entries("number > ? AND number <= ? AND status NOT IN ('merged', 'undone')", after, until)
            return list(filter(None, (withheld_from(each, viewer) for each in entries)))

    def move(self, number: int, viewer: str = GAME_MASTER) -> Move:
        """One move as a viewer may see it, which may be no more than its number."""
        with self._stored.reading(viewer) as journal:
            return as_seen(journal.entry(number), read_viewer(viewer, journal.state["cast"]), repeated=False)

    def do(
        self,
        action: str,
        inputs: Values | None = None,
        *,
        by: str = GAME_MASTER,
        dice: Dice | None = None,
        adjust: str = "",
        secretly: bool = False,
        overrule: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Takes an action. A name in `inputs` that is no input answers that action's questions."""

        def read(live: LiveScene, by: str) -> Request:
            return with_adjustments(live, requests.request_to_do(live, by, action, inputs or {}, secretly), adjust)

        return self._stored.request(read, by, because, key, dice=dice, overrule=overrule)

    def answer(
        self,
        answers: Values | str | None = None,
        *,
        by: str = GAME_MASTER,
        question: str | None = None,
        dice: Dice | None = None,
        adjust: str = "",
        overrule: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Answers an open question, and any that follow it in the same action. `...`, or a lone name, is the default.

        With the `id` of the `question`, an answer can never land on a later question of the same name.
        """
        given = {answers: ...} if isinstance(answers, str) else {} if answers is None else answers
        if not isinstance(given, Mapping):
            raise error(None, "wrong-call", "`answers` needs names with values", 'Write {"QUESTION": ANSWER}.')

        def read(live: LiveScene, by: str) -> Request:
            return with_adjustments(live, requests.request_to_answer(live, by, given, question, overrule), adjust)

        sent = ", ".join(f"{name}={value}" for name, value in given.items())
        return self._stored.request(read, by, because, key, dice=dice, overrule=overrule, question=question, sent=sent)

    def declare(
        self, line: Said, *, who: str | None = None, by: str = GAME_MASTER, because: str = "", key: Key = None
    ) -> Move:
        """Says a whole turn, now or ahead of time: "strike Bo, aim head", "same again", or answers by question.

        It is the player's own, or for the Storyteller that of `who`, or of the only character who is being asked.
        """
        return self._stored.request(lambda live, by: request_to_declare(live, by, line, who), by, because, key)

    def withdraw(self, who: str | None = None, *, by: str = GAME_MASTER, because: str = "", key: Key = None) -> Move:
        """Takes a declaration back, so that its questions are asked one by one."""
        return self._stored.request(lambda live, by: request_to_withdraw(live, by, who), by, because, key)

    def roll(
        self,
        dice: Dice | None = None,
        *,
        by: str = GAME_MASTER,
        question: str | None = None,
        adjust: str = "",
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Gives the faces of a roll that waits for real dice, or with none leaves it to the scene."""

        def read(live: LiveScene, by: str) -> Request:
            return with_adjustments(live, requests.request_to_roll(live, by, question, dice is not None), adjust)

        return self._stored.request(read, by, because, key, dice=dice, question=question, sent=str(dice))

    @checked(who=TEXT)
    def roll_pool(
        self,
        pool: str,
        *,
        who: str | None = None,
        by: str = GAME_MASTER,
        dice: Dice | None = None,
        secretly: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Rolls "wits + law, difficulty 7", "7" or "3d6" at any time. The open questions stay as they are."""

        def read(live: LiveScene, by: str) -> Request:
            return request_to_roll_pool(live, by, pool, who, secretly)

        return self._stored.request(read, by, because, key, dice=dice, when_over=True)

    @checked(who=TEXT)
    def adjust(
        self,
        adjust: str,
        *,
        who: str | None = None,
        question: str | None = None,
        by: str = GAME_MASTER,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Gives "+2 dice, difficulty 7" to the next roll of `who`, or of whoever `question` is about. "none" drops."""
        return self._stored.request(
            lambda live, by: request_to_adjust(live, by, adjust, who, question), by, because, key
        )

    def always(
        self,
        answers: Values | None = None,
        *,
        auto: Names = (),
        forget: Names = (),
        by: str = GAME_MASTER,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Sets standing answers. Those on `auto` take every default; `forget` names a question, a person or "all"."""

        def read(live: LiveScene, by: str) -> Request:
            return requests.request_to_stand(live, by, answers or {}, _several(auto), _several(forget))

        return self._stored.request(read, by, because, key)

    def set(
        self,
        values: Values,
        *,
        question: str | None = None,
        overrule: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Changes `WHO.TRAIT`, `scene.TRAIT`, or a value of the action that waits at `question`. `NAME+=` adds."""
        edits = _edits(values, may_be_empty=False)

        def read(live: LiveScene, by: str) -> Request:
            command = SetValues(edits, requests.task_at(live, question) if question else None)
            return Request(command, "set " + ", ".join(f"{name} {sign} {value}" for name, sign, value in edits))

        return self._stored.request(read, GAME_MASTER, because, key, overrule=overrule, when_over=True)

    def change(
        self,
        values: Values | None = None,
        *,
        at: str | int | None = None,
        move: int | None = None,
        overrule: bool = False,
        cascade: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Plays the latest move, or `move`, again with the same dice, and changes `values` just after the line `at`.

        That is a line's number or label. On a call the names are its inputs and results, and on a roll `dice`.
        """
        edits = _edits(values or {}, may_be_empty=overrule)
        return self._stored.move(
            lambda journal, origin: undo.change(journal, move, at, edits, overrule, cascade, origin),
            GAME_MASTER,
            because,
            key,
        )

    def add(self, cast: GivenCast | Sequence[str], *, hidden: bool = False, because: str = "", key: Key = None) -> Move:
        """Brings in the characters of a cast file, sheets by name, or mere names. The campaign's own keep theirs."""
        written = written_cast(_as_sheets(cast))

        def make(journal: Journal, origin: Origin) -> Entry:
            live = going_on(journal)
            given = written_sheets(live, written)
            if not given:
                hint = "They are in the scene already. For more of a crowd, raise its number."
                raise error(None, "bad-name", "there is nobody new to add", hint)
            journal.warnings += [each.in_one_line for each in cast_doubts(live.world.program, written)]
            joining = campaign_sheets(journal.store, live, given, list(given), journal.warnings)
            joining = replace(joining, hidden=[*joining.hidden, *(given if hidden else ())], because=because)
            entry = journal.make(Request(joining, f"add {listing(joining.sheets)}"), origin)
            journal.warnings += out_of_play(journal.live(), given.keys() & set(kept_names(journal.store)))
            return entry

        return self._stored.move(make, GAME_MASTER, because, key)

    def remove(self, who: Names, *, because: str = "", key: Key = None) -> Move:
        """Takes characters out of the scene. What was being done by or to them ends, and their sheets stay."""
        return self._about_people(Remove, who, because, key)

    def hide(self, who: Names, *, because: str = "", key: Key = None) -> Move:
        """Makes whole sheets secret, in every scene of the campaign, with all that is worked out from them."""
        return self._about_people(Hide, who, because, key)

    def reveal(self, who: Names, *, because: str = "", key: Key = None) -> Move:
        """Takes `hide` back from now on."""
        return self._about_people(Reveal, who, because, key)

    def undo(
        self,
        move: int | None = None,
        *,
        who: str | None = None,
        cascade: bool = False,
        because: str = "",
        key: Key = None,
    ) -> Move:
        """Takes back the latest move, the latest of `who`, or `move`, and leaves all others as they were.

        Raises DependencyError if later moves would not have gone as they did; `cascade` takes those back too.
        """

        def make(journal: Journal, origin: Origin) -> Entry:
            name = None if who is None else read_viewer(who, journal.state["cast"]).replace(GAME_MASTER, "Storyteller")
            return undo.undo(journal, move, name, cascade, origin)

        return self._stored.move(make, GAME_MASTER, because, key)

    def redo(self, *, because: str = "", key: Key = None) -> Move:
        """Takes back the latest undo, if no move has been made since."""
        return self._stored.move(undo.redo, GAME_MASTER, because, key)

    def use_rules(self, rules: Rules, *, now: bool = False, because: str = "", key: Key = None) -> Move:
        """Goes on under other rules, between actions or else `now`. The past stays as it was."""

        def make(journal: Journal, origin: Origin) -> Entry:
            live = going_on(journal)
            digest = keep_rules(journal.store, rulebook_text(loaded_of(rules), live.rulebook))
            if digest == live.rules:
                raise error(None, "wrong-call", "the scene has these very rules already")
            if not now:
                check_between_actions(live)
            journal.warnings += lost_traits(live.ruleset, journal.rulebook(digest).ruleset)
            command = UseRules(digest, live.rules, because=because)
            entry = journal.make(Request(command, f"go on under {rules.name}"), origin)
            journal.warnings += outdated_defaults(live.ruleset, journal.live())
            return entry

        return self._stored.move(make, GAME_MASTER, because, key)

    def end(self, *, because: str = "", key: Key = None) -> Move:
        """Ends the scene where it stands."""
        return self._stored.request(lambda live, by: Request(End(), "end the scene"), GAME_MASTER, because, key)

    @property
    def rules(self) -> Rules:
        """The rules that the scene goes by, with the cast of its rule files."""
        with self._stored.reading() as journal:
            return Rules(journal.rulebook(journal.state["rules"]).as_loaded())

    def to_json(self, *, history: int | None = None) -> str:
        """Everything, secrets and rules included. With `history`, only so many of the latest moves can be undone."""
        if history is not None and (type(history) is not int or not 0 <= history < 2**62):
            raise error(None, "wrong-call", "`history` has to be a whole number of 0 or more")
        with self._stored.reading() as journal:
            return "".join(scene_as_json(journal, history))

    @staticmethod
    def from_json(text: str | bytes, *, limits: Limits | None = None) -> Scene:
        store = Store(None, limits and read_limits(limits))
        data = read_scene_json(text)
        with guarded(store, creates=True):
            return scene_of(import_scene(store, data, None))

    def _about_people(self, kind: type[Remove | Hide | Reveal], who: Names, because: str, key: Key) -> Move:
        def read(live: LiveScene, by: str) -> Request:
            if not (names := requests.people(live, who)):
                raise error(None, "wrong-call", f"there is nobody to {kind.kind}", "Name a character.")
            return Request(kind(names), f"{kind.kind} {listing(names)}")

        return self._stored.request(read, GAME_MASTER, because, key, when_over=kind is not Remove)


def _check_bounds(after: int, name: str, bound: int | None) -> None:
    is_bound = bound is None or (type(bound) is int and 0 <= bound < 2**63)
    if type(after) is not int or abs(after) >= 2**63 or not is_bound:
        raise error(None, "wrong-call", f"`after` and `{name}` have to be whole numbers of 0 or more")


def _edits(values: Values, may_be_empty: bool) -> list[Any]:
    if not isinstance(values, Mapping) or not (values or may_be_empty):
        raise error(None, "wrong-call", "there is nothing to change", "Give names with their new values.")
    return [read_edit(name, value) for name, value in values.items()]


def _as_sheets(cast: Any) -> GivenCast:
    """A text that does not end as a file's name does is a character's."""
    names = [cast] if isinstance(cast, str) and not re.search(r"\.\w{2,7}$", cast) else cast
    is_names = isinstance(names, list | tuple) and all(isinstance(each, str) for each in names)
    sheets: GivenCast = {name: {} for name in names} if is_names else cast
    return sheets


def _several(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(map(str, names))


def scene_of(journal: Journal) -> Scene:
    return Scene(StoredScene(journal.store, journal.name), journal.name, tuple(dict.fromkeys(journal.warnings)))


def stored_of(scene: Scene) -> StoredScene:
    """What the facade wraps, for the package's own front ends."""
    return scene._stored  # noqa: SLF001
