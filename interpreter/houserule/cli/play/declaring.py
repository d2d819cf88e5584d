"""Whole turns at the prompt of `play`."""

from houserule.base.diagnostics import CallError
from houserule.cli.output.terminal import Terminal
from houserule.cli.play.game import Game
from houserule.cli.scene.render import draw_beside_question, draw_board, draw_declarations
from houserule.model.values import STORYTELLER, Character
from houserule.scenes.declaring.answering import owner_of
from houserule.scenes.declaring.vocabulary import phrase_of, topics_for
from houserule.scenes.moves.declare import read_said, request_to_declare, request_to_withdraw, speaker_in
from houserule.scenes.viewers import GAME_MASTER
from houserule.scenes.views.declarations import declared_in, form_for

_HELP = {
    "ANSWER, ANSWER, ...": "a whole turn at once; `same` repeats the last",
    "declare [WHO: ANSWER, ...]": "the same ahead of time; alone, it lists them",
    "withdraw [WHO]": "take a declaration back",
    "board": "whose turn it is and why, what is declared, what is left to spend",
}


class DeclaringCommands:
    def __init__(self, terminal: Terminal, game: Game) -> None:
        self._terminal, self._game = terminal, game
        self._mistyped = ""

    @property
    def help(self) -> dict[str, str]:
        """Only for rules that mark their questions."""
        return _HELP if self._game.live.ruleset.declaring.questions else {}

    def take_mistyped(self) -> str:
        """A line that has just been turned down, to be mended rather than typed again."""
        mistyped, self._mistyped = self._mistyped, ""
        return mistyped

    def declare(self, typed: str) -> None:
        if not typed:
            declared = declared_in(self._game.live, GAME_MASTER)
            draw_declarations(self._terminal, declared)
            self._terminal.hint("Nothing is declared. " * (not declared) + "Type `declare WHO: WORDS`.")
            return
        names, words = self._speaker_in(typed) or (self._usual, typed)
        try:
            move = self._game.make(lambda live: request_to_declare(live, GAME_MASTER, words, names or None))
        except CallError:
            self._mistyped = typed if names or ":" in typed else ""
            raise
        self._terminal.prose("", f"Declared for {move.text}", "magenta")
        for warning in move.warnings:
            self._terminal.prose("", f"{warning}.", "yellow")
        for each in declared_in(self._game.live, GAME_MASTER):
            if each["who"] in names and each["state"] == "ahead" and each["problem"]:
                self._terminal.prose("", f"As things stand, it will be put back: {each['problem']}.", "yellow")

    def withdraw(self, typed: str) -> None:
        who = typed or (self._asked.name if self._asked else None)
        self._game.make(lambda live: request_to_withdraw(live, GAME_MASTER, who))

    def is_one(self, typed: str) -> bool:
        """Whether what is no answer to the question in hand looks like a declaration, and not like a slip."""
        live, who, tokens = self._game.live, self._asked, phrase_of(typed)
        if live.machine.scene_task is None or not tokens:
            return False
        if self._speaker_in(typed):
            return True
        if who is None:
            return False
        rules, topics = live.ruleset.declaring, topics_for(live, who, by_storyteller=True)
        try:
            line = read_said(live, GAME_MASTER, who, typed)
        except CallError:
            known = {each[0] for topic in topics.values() for each in (*topic.bare, *topic.labels)}
            is_several = len([each for each in tokens if each.isalpha()]) > 1
            return tokens[0] in ("same", "again") or (is_several and not known.isdisjoint(tokens))
        if line.is_again or len(line.words) > 1:
            return True
        # A lone word is more likely a wrong answer, unless it is a main one at the start of a turn.
        asked = rules.questions.get(self._game.question.name) if self._game.question else None
        is_main = any(word.questions[0] in rules.main for word in line.words)
        return bool(line.words) and (who.name in live.declared or (is_main and asked is not None and asked.opens))

    def completions(self) -> list[str]:
        who = self._asked
        phrases = form_for(self._game.live, who)["completions"] if who and self._terminal.stream.isatty() else []
        return [each.replace(" ", "_") for each in phrases]

    def board(self, _: str) -> None:
        draw_board(self._terminal, self._game.view())

    def draw(self) -> None:
        """Once anyone has declared, a question comes with its part of the board, and says if a whole turn will do."""
        live, who = self._game.live, self._asked
        if not (live.declared or live.machine.adjustments):
            return
        if stop := self._game.question or self._game.chance:
            draw_beside_question(self._terminal, self._game.view(), live.id_of(stop))
        if not live.declared or who is None or not (form := form_for(live, who))["asked"]:
            return
        declared = declared_in(live, GAME_MASTER)
        if stuck := [each for each in declared if each["who"] == who.name and each["state"] == "put back"]:
            draw_declarations(self._terminal, stuck)
        elif form["again"] and form["again_problem"]:
            self._terminal.hint(f"Or type the whole turn. It was {form['again']}, but {form['again_problem']}.")
        else:
            self._terminal.hint("Or type the whole turn." + f" `same` is {form['again']}." * bool(form["again"]))

    def _speaker_in(self, typed: str) -> tuple[list[str], str] | None:
        return speaker_in(self._game.live, typed, self._usual, may_be_another=True)

    @property
    def _usual(self) -> list[str]:
        return [self._asked.name] if self._asked else []

    @property
    def _asked(self) -> Character | None:
        question = self._game.question
        is_theirs = question and question.who is not STORYTELLER and owner_of(self._game.live, question)
        return question.who if question and is_theirs else None
