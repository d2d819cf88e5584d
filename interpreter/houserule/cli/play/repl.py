"""The loop of `play`: show what happened, ask, and act on the line that is typed."""

import io
import re
import shlex
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from houserule.api.rules import Rules, loaded_of
from houserule.authoring.describe import Description
from houserule.base.diagnostics import CallError, HouseruleError, Refused, error
from houserule.base.spelling import capital, fold, nearest, suggest
from houserule.cli.arguments import pairs
from houserule.cli.output.terminal import Terminal
from houserule.cli.output.wording import listed
from houserule.cli.play.declaring import DeclaringCommands
from houserule.cli.play.game import Game
from houserule.cli.play.keyboard import Keyboard
from houserule.cli.play.prompts import Prompts
from houserule.cli.play.rolling import HELP as ROLLING_HELP, RollingCommands
from houserule.cli.play.standing_answers import StandingCommands, read_only
from houserule.cli.play.status import StatusLine
from houserule.cli.show.details import draw_details
from houserule.machine.trace.steps import HEADLINES
from houserule.model.coerce import as_number
from houserule.model.declarations import Declaration
from houserule.model.values import Value, show
from houserule.session.standing_answers import Standing, read_people
from houserule.session.status import Status
from houserule.session.typed_input import is_named, read_choice, read_faces, read_reply

_HELP = {
    "Enter": "take the default, which has a star",
    "2, or a name": "answer; the start of a name will do",
    "?": "the question again, with more about each choice",
    "back [N]": "take back the last move, or the last N",
    "always [ANSWER] [for WHO]": "answer so from now on; with no answer, take the default",
    "always QUESTION=ANSWER": "the same for any question, and for everyone",
    "only QUESTION, ... [for WHO]": "ask these, and take the default of all others",
    "auto [WHO]": "take every default: `auto Bo`, `auto everyone but Ana`",
    "tactics [NAME [for WHO]]": "list the tactics, or let one answer from now on",
    "standing, forget WHAT": "list those; drop by number, question, name or `all`",
    "switch [WHO]": "see who owes an answer, or turn to one of them",
    "do [ACTION INPUT=VALUE ...]": "take one of the scene's actions, at any time",
    **ROLLING_HELP,
    "status, sheet [WHO]": "what has changed for everyone; one whole sheet",
    "show NAME": "look up a maneuver, a table or any other rule",
    "brief, why": "turn the arithmetic off or on; the last move in full",
    "quit": "leave",
}
_INPUT = re.compile(r"""\s*([^\s=]+)\s*=\s*("[^"]*"|'[^']*'|.*?)(?=\s+[^\s=]+\s*=|\s*$)""")


def play(rules: Rules, game: Game, arguments: Namespace, terminal: Terminal) -> None:
    standing = [Standing(read_people(who, game.session.characters)) for who in arguments.auto]
    standing += [read_only(game, arguments.only)] if arguments.only is not None else []
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    screen = Terminal(sys.stderr) if arguments.json else terminal
    screen.heading(rules.name, f"seed {game.seed}")
    screen.prose("", "Enter takes the default, `back` takes a move back, and `help` tells the rest.", "dim")
    screen.line()
    try:
        Repl(screen, rules, game, arguments.brief).run(standing)
    except (EOFError, KeyboardInterrupt) as leaving:
        screen.line()
        if isinstance(leaving, KeyboardInterrupt):
            _show_result(screen, game, arguments)
            raise
    _show_result(screen, game, arguments)
    if arguments.json:
        terminal.json(game.as_json())


def _show_result(screen: Terminal, game: Game, arguments: Namespace) -> None:
    results = listed(game.result) if game.is_over else ""
    text = f"Result: {results}" if results else "The scene is over." if game.is_over else "Left in mid-scene."
    screen.heading(text, f"seed {game.seed}")
    if (path := arguments.save or arguments.resume) and not game.is_over:
        words = shlex.join([path, *(["--scene", arguments.scene] if arguments.scene else [])])
        screen.line(f"It is saved. `houserule play --resume {words}` carries on.")


class Repl:
    def __init__(self, terminal: Terminal, rules: Rules, game: Game, brief: bool) -> None:
        self._terminal, self._game, self._is_brief = terminal, game, brief
        self._description = Description(loaded_of(rules), game.session)
        self._keyboard = Keyboard(terminal)
        self._status = StatusLine(terminal, Status(game.session))
        self._prompts = Prompts(terminal, game, self._status)
        self._shown = self._shown_before = 0
        self._is_leaving = self._has_tipped = False
        self._defaults_taken: Counter[str] = Counter()
        self._rolling = rolling = RollingCommands(terminal, game)
        standing = StandingCommands(terminal, game)
        self._declaring = DeclaringCommands(terminal, game)
        # The first group moves the game on, after which the question is drawn anew.
        self._moves: dict[str, Callable[[str], None]] = {
            "back": self._back,
            "always": standing.always,
            "only": standing.only,
            "auto": standing.auto,
            "tactics": standing.tactics,
            "forget": standing.forget,
            "declare": self._declaring.declare,
            "withdraw": self._declaring.withdraw,
            "switch": self._switch,
            "do": self._do,
            "roll": rolling.roll,
            "adjust": rolling.adjust,
            "set": rolling.set,
            "add": rolling.add,
        }
        self._commands = self._moves | {
            "?": lambda _: self._prompts.draw(in_full=True),
            "help": self._help,
            "odds": rolling.odds,
            "board": self._declaring.board,
            "standing": standing.show_all,
            "status": lambda _: self._status.draw_all(),
            "sheet": self._sheet,
            "show": self._show,
            "brief": self._brief,
            "why": lambda _: terminal.working(game.working[self._shown_before :]),
            "quit": self._quit,
            "exit": self._quit,
        }

    def run(self, standing: Sequence[Standing]) -> None:
        """Returns on `quit` or after the scene. End of input and Ctrl-C are raised."""
        game = self._game
        try:
            game.start(standing)
        except HouseruleError as problem:
            if not game.questions:
                raise
            self._show_error(problem)
        has_moved = True
        while not self._is_leaving:
            if has_moved:
                self._show_working()
                self._status.draw_if_changed()
                self._prompts.draw()
                self._declaring.draw()
                self._tip()
            words = [*map(show, self._choices()), *self._commands, *game.session.characters]
            typed = self._keyboard.read([*words, *self._declaring.completions()], self._declaring.take_mistyped())
            moves = game.moves
            try:
                has_moved = self._act(typed)
            except HouseruleError as problem:
                has_moved = game.moves != moves or not isinstance(problem, CallError | Refused)
                self._show_error(problem)

    def _show_working(self) -> None:
        if steps := self._game.working[self._shown :]:
            self._shown_before = self._shown
            headlines = (
                each._replace(how="") if each.kind == "action" else each for each in steps if each.kind in HEADLINES
            )
            self._terminal.working(headlines if self._is_brief else steps)
        self._shown = len(self._game.working)

    def _tip(self) -> None:
        """Shown once, at a question whose default has been taken twice already."""
        question = self._game.question
        if question and not self._has_tipped and self._defaults_taken[question.name] >= 2 and not self._game.standing:
            self._has_tipped = True
            self._terminal.hint("Tip: `always for everyone` stops this question, and `only` picks those to keep.")

    def _show_error(self, problem: HouseruleError) -> None:
        terminal = self._terminal
        self._show_working()
        if isinstance(problem, CallError | Refused):
            for each in problem.diagnostics:
                message = capital(each.message) if isinstance(problem, CallError) else each.message
                terminal.prose("", f"{message.rstrip('.')}. {each.hint}", "red")
            return
        terminal.diagnostics(problem.diagnostics)
        advice = "The game stands as it did before that fault. Try again, answer otherwise, or go `back`."
        terminal.prose("", advice, "yellow")

    def _choices(self) -> Sequence[Value]:
        game = self._game
        if game.chance or game.question:
            return game.chance.die.faces if game.chance else game.question.choices if game.question else ()
        return [] if game.is_over else [action.name for action in game.actions]

    def _act(self, typed: str) -> bool:
        """Returns whether the game has moved. A choice wins over a command of its name, unless `/` comes first."""
        word, _, rest = typed.removeprefix("/").partition(" ")
        word, question = word.casefold(), self._game.question
        is_text = bool(rest) and question is not None and question.kind == "text"
        if word in self._commands and (typed[0] == "/" or not (is_text or is_named(typed, self._choices()))):
            self._commands[word](rest.strip())
            return word in self._moves and bool(rest or word not in ("declare", "do", "switch", "tactics"))
        if typed.startswith("/"):
            raise error(None, "unknown-name", f"there is no command called `{word}`", suggest(word, self._commands))
        try:
            self._reply(typed)
        except CallError as problem:
            if self._rolling.is_adjustment(typed):
                self._rolling.adjust(typed)
                return True
            if self._declaring.is_one(typed):
                self._declaring.declare(typed)
                return True
            first = problem.diagnostics[0]
            if "Did you mean" in first.hint or (close := nearest(word, self._commands)) is None:
                raise
            raise CallError([replace(first, hint=f"{first.hint} Or did you mean the command `{close}`?")]) from None
        return not self._is_leaving

    def _reply(self, typed: str) -> None:
        game = self._game
        if game.chance:
            game.roll(read_faces(game.chance, typed) if typed else None)
        elif question := game.question:
            self._defaults_taken[question.name] += not typed
            game.answer(question, read_reply(question, typed) if typed else question.default, by_default=not typed)
        elif game.is_over and not typed:
            self._quit("")
        elif game.is_over or not game.actions:
            raise error(None, "wrong-call", "there is nothing to answer", "Type `back` or `quit`.")
        elif typed:
            self._do(typed)
        else:
            raise error(None, "wrong-call", "there is no default here", "Type the number or name of an action.")

    def _back(self, typed: str) -> None:
        if (times := as_number(typed or "1")) is None or times < 1:
            raise error(None, "wrong-call", f"`{typed}` is not a number of moves", "Type `back`, or `back 3`.")
        if (what := self._game.back()) is None:
            raise error(None, "wrong-call", "there is nothing to take back")
        while what is not None:
            self._terminal.prose("", f"Taken back: {what}", "magenta")
            times -= 1
            what = self._game.back() if times else None
        self._shown = self._shown_before = len(self._game.working)

    def _switch(self, typed: str) -> None:
        game, number = self._game, as_number(typed)
        if not game.questions:
            raise error(None, "wrong-call", "no question is open", "This roll comes first." * bool(game.chance))
        if not typed:
            self._prompts.owed()
            self._terminal.hint("Type `switch NUMBER` or `switch NAME`.")
            return
        if number is None:
            people = read_people(typed, game.session.characters)
            fitting = [each for each in game.questions if people is None or each.who in people]
        else:
            fitting = [each for index, each in enumerate(game.questions, start=1) if index == number]
        if not fitting:
            raise error(None, "wrong-call", f"`{typed}` owes no answer", "`switch` shows who does.")
        # Repeating it cycles through one person's questions.
        current = game.question.task if game.question else 0
        game.switch(next((each for each in fitting if each.task > current), fitting[0]))

    def _do(self, typed: str) -> None:
        game = self._game
        if not game.actions:
            raise error(None, "wrong-call", "this scene has no actions that can be taken at any time")
        if not typed:
            self._prompts.actions()
            self._terminal.hint("Type `do NAME INPUT=VALUE ...`.")
            return
        name, _, rest = typed.partition(" ")
        with suppress(CallError):
            name = read_choice(name, [each.name for each in game.actions])
        action = game.find_action(name)
        found = _INPUT.findall(rest)
        words = [key + "=" + value.strip("\"'") for key, value in found]
        inputs = pairs([*_INPUT.sub("", rest).split(), *words])
        for declared in action.pipeline.parameters.values():
            if declared.required and not {fold(declared.name), *map(fold, declared.aliases)} & set(map(fold, inputs)):
                inputs[declared.name] = self._ask_for_input(action.name, declared)
        game.do(action.name, inputs)

    def _ask_for_input(self, action: str, declared: Declaration) -> str:
        terminal, cast = self._terminal, tuple(self._game.session.characters.values())
        choices = declared.choices or (cast if declared.type.kind == "character" else ())
        terminal.heading(f"{action}: {declared.name}?")
        if choices:
            self._prompts.choices(choices, question=None, default=None, in_full=False)
        terminal.hint(f"{declared.about} {'' if choices else f'Type {declared.type}.'} Enter: never mind")
        while (typed := self._keyboard.read(map(show, choices))) not in ("", "/back"):
            if typed.lstrip("/") in ("back", "quit") and not is_named(typed, choices):
                self._is_leaving = typed != "back"
                break
            try:
                return show(read_choice(typed, choices)) if choices else typed
            except CallError as problem:
                self._show_error(problem)
        raise error(None, "wrong-call", f"`{action}` was not taken")

    def _sheet(self, typed: str) -> None:
        game = self._game
        cast = game.session.characters
        asked = game.question.who if game.question else game.chance and game.chance.roller
        people = read_people(typed, cast) if typed else frozenset([asked])
        if not (chosen := [who for who in cast.values() if people is None or who in people]):
            raise error(None, "wrong-call", "`sheet` needs a character", suggest("", cast))
        for who in chosen:
            if who is not chosen[0]:
                self._terminal.line()
            draw_details(self._terminal, [self._description.character(who)])
            self._status.draw_effects(who)

    def _show(self, typed: str) -> None:
        draw_details(self._terminal, self._description.details(typed or "scene"))

    def _brief(self, _: str) -> None:
        self._is_brief = not self._is_brief
        text = "The arithmetic is left out; `why` shows it." if self._is_brief else "The working is whole."
        self._terminal.line(text)

    def _help(self, _: str) -> None:
        width = max(map(len, _HELP)) + 2
        for typed, meaning in (self._declaring.help | _HELP).items():
            self._terminal.prose(self._terminal.paint(f"  {typed:<{width}}", "cyan"), meaning)
        self._terminal.hint("Where a command could be taken for an answer, start it with `/`.")

    def _quit(self, _: str) -> None:
        self._is_leaving = True
