"""Dice and the Storyteller's changes at the prompt of `play`: `roll`, `adjust`, `odds`, `set` and `add`."""

import re
from collections.abc import Callable

from houserule.base.diagnostics import CallError, error
from houserule.cli.arguments import pairs
from houserule.cli.output.terminal import Terminal
from houserule.cli.play.game import Game
from houserule.cli.scene.render import draw_forecasts
from houserule.model.values import STORYTELLER
from houserule.scenes.declaring.adjusting import split_off
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.declare import speaker_in
from houserule.scenes.moves.requests import Request
from houserule.scenes.moves.roll_requests import request_to_adjust, request_to_roll_pool
from houserule.scenes.viewers import GAME_MASTER

HELP = {
    "roll [WHO] POOL": "any pool now: `roll wits + law, diff 7`, `roll 3d6`",
    "adjust [WHO] +N dice": "change their next roll: also `difficulty 8`, `none`",
    "odds [TURN]": "what each choice, or a whole turn, may lead to",
    "set WHO.TRAIT=VALUE ...": "change a sheet, or a value of this action; `+=` adds",
    "add NAME [TRAIT=VALUE ...]": "bring in a character, `Thug x3`, or a cast file",
}
_NAME_AND_SIGN = re.compile(r"(?:^|(?<=[\s,]))([^\s=,]+)=")
_AROUND = " ,\"'"


class RollingCommands:
    def __init__(self, terminal: Terminal, game: Game) -> None:
        self._terminal, self._game = terminal, game

    def roll(self, typed: str) -> None:
        """A pool of traits with no name before it is that of whoever is being asked."""
        game = self._game
        stop = game.question or game.chance
        asked = game.live.owes(stop) if stop else STORYTELLER

        def read(live: LiveScene) -> Request:
            try:
                return request_to_roll_pool(live, GAME_MASTER, typed, None, secretly=False)
            except CallError as problem:
                if problem.diagnostics[0].code != "missing-input" or asked is STORYTELLER:
                    raise
            return request_to_roll_pool(live, GAME_MASTER, typed, asked.name, secretly=False)

        self._make(read, when_over=True)

    def adjust(self, typed: str) -> None:
        stop = self._game.question or self._game.chance
        id_ = self._game.live.id_of(stop) if stop else None
        self._make(lambda live: request_to_adjust(live, GAME_MASTER, typed, None, id_))

    def is_adjustment(self, typed: str) -> bool:
        """Whether a line that is no answer holds nothing else. A bare number is more likely a wrong answer."""
        rest, adjustments = split_off(self._game.live, typed)
        return not rest.strip(" ,;") and any(map(str.isalpha, adjustments))

    def odds(self, line: str) -> None:
        """A line with no name before it is that of whoever is being asked."""
        from houserule.scenes.forecasts.choices import forecasts
        from houserule.scenes.forecasts.lines import line_forecasts

        live, question = self._game.live, self._game.question
        if question is None:
            raise error(None, "wrong-call", "no question is open")
        if line:
            asked = [] if question.who is STORYTELLER else [question.who.name]
            names, words = speaker_in(live, line, asked, may_be_another=True) or (asked, line)
            found = line_forecasts(live, GAME_MASTER, words, names or None)
        else:
            found = forecasts(live, GAME_MASTER, live.id_of(question))
        draw_forecasts(self._terminal, found)

    def set(self, typed: str) -> None:
        before, values = _settings(typed, self._game)
        if before or not values:
            raise error(None, "wrong-call", "`set` needs names with values", "Type `set WHO.TRAIT=VALUE`, or `+=`.")
        self._game.set_traits(values, f"set {typed}")

    def add(self, typed: str) -> None:
        name, traits = _settings(typed, None)
        if not name:
            raise error(None, "wrong-call", "`add` needs a name", "Type `add Thug x2 TRAIT=VALUE ...`, or a cast file.")
        self._warn(self._game.add({name: traits} if traits else name).warnings)

    def _make(self, read: Callable[[LiveScene], Request], when_over: bool = False) -> None:
        self._warn(self._game.make(read, when_over).warnings)

    def _warn(self, warnings: tuple[str, ...]) -> None:
        for warning in warnings:
            self._terminal.prose("", f"{warning.rstrip('.')}.", "yellow")


def _settings(typed: str, game: Game | None) -> tuple[str, dict[str, str]]:
    """What stands before the first NAME=VALUE, and those. Names and values may have spaces in them, without quotes."""
    typed = re.sub(r"\s+([-+]?=)", r"\1", typed)
    for name in game.session.characters if game else ():
        typed = re.sub(rf"(?i)(?<!\S){re.escape(name)}(?=\.)", lambda found: found[0].replace(" ", "_"), typed)
    before, *rest = _NAME_AND_SIGN.split(typed)
    words = (f"{name}={value.strip(_AROUND)}" for name, value in zip(rest[::2], rest[1::2], strict=True))
    return before.strip(_AROUND), pairs(words)
