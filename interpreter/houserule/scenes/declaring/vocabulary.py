"""The words that a declaration may use: the questions of a scene, and the answers that each could take."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from houserule.base.spelling import fold
from houserule.compiler.declaring import asked_in_turns
from houserule.compiler.ir.instructions import Ask
from houserule.model.declaring import KINDS, USUAL
from houserule.model.terms import Constant
from houserule.model.values import Character, show
from houserule.scenes.declaring.offers import offers_for
from houserule.scenes.live import LiveScene
from houserule.scenes.rolls.typed_adjustments import SHORTEST_START
from houserule.session.standing_answers import crowd_of

Phrase = tuple[str, ...]

# These mean something only beside the name of their question.
_VAGUE = ("yes", "no", "none", "done", USUAL)
MARKS = "!?()&/*\"'’`"
_TOKEN = re.compile(rf"['’]s\b|[,;{MARKS}]|(?<!\w)[+-]?\d+|\d+|[^\s\d,;{MARKS}.#:=_+-]+")


def tokens_in(text: str) -> list[re.Match[str]]:
    return list(_TOKEN.finditer(text))


def phrase_of(text: str) -> Phrase:
    """`Thug 2`, `thug2` and `THUG_2` are one phrase."""
    return tuple(fold(each[0]) if each[0][0] != "-" else each[0] for each in tokens_in(text))


def names_meant(typed: str, names: Iterable[str]) -> list[str]:
    """One name, or those of a crowd, or else the only one that has this word in it, as `Voss` is `Dr. Voss`."""
    phrase, phrases = phrase_of(typed), {name: phrase_of(name) for name in names}
    whole = [name for name, each in phrases.items() if each == phrase]
    crowd = [name for name, each in phrases.items() if each[:-1] == phrase and crowd_of(name)[1] is not None]
    is_word = len(phrase) == 1 and len(phrase[0]) >= SHORTEST_START and phrase[0].isalpha()
    part = [name for name, each in phrases.items() if is_word and phrase[0] in each]
    return [*filter(typed.strip().__eq__, whole)] or whole * (len(whole) == 1) or crowd or part * (len(part) == 1)


@dataclass
class Topic:
    """One question. `answers` go by the phrases for them, of which those that are `bare` need not name the question.

    `takes` is the kind of its answers, or `go`. Those of an `is_open` question cannot all be known beforehand.
    A menu's can be given many times over. Those that are `offered` are on the form just now.
    """

    name: str
    rank: int
    labels: list[Phrase]
    takes: str
    is_open: bool = False
    is_public: bool = False
    is_menu: bool = False
    offered: tuple[str, ...] = ()
    answers: dict[Phrase, tuple[str, ...]] = field(default_factory=dict)
    texts: dict[Phrase, str] = field(default_factory=dict)
    bare: set[Phrase] = field(default_factory=set)

    def learn(self, text: str, answers: Iterable[str]) -> None:
        if phrase := phrase_of(text):
            self.texts.setdefault(phrase, text.replace("_", " "))
            self.answers[phrase] = tuple(dict.fromkeys([*self.answers.get(phrase, ()), *answers]))
            if text not in _VAGUE and not text.lstrip("-").isdigit():
                self.bare.add(phrase)


def topics_for(live: LiveScene, who: Character, by_storyteller: bool) -> dict[str, Topic]:
    """The Storyteller may also answer those of their own questions that are marked."""
    program, declaring = live.world.program, live.ruleset.declaring
    asked, has_secret_calls = asked_in_turns(program)
    offers, topics = offers_for(live, who), {}
    for name in dict.fromkeys([*declaring.questions, *asked]):
        marked = declaring.questions.get(name)
        takes_all = by_storyteller and bool(marked and marked.kind)
        asks = [
            each
            for each in asked.get(marked.asked_as if marked else name, ())
            if takes_all or type(each.who) is not Constant
        ]
        if not asks:
            continue
        labels = list(dict.fromkeys(map(phrase_of, (declaring.label_of(name), name))))
        takes = "go" if asks[0].kind == "go" else asks[0].answer_type.kind
        topics[name] = topic = Topic(name, KINDS.index(declaring.kind_of(name)), labels, takes)
        is_secret = has_secret_calls or any(each.secretly for each in asks)
        topic.is_public = marked is not None and marked.kind == "main" and not marked.secret and not is_secret
        topic.is_menu = name in live.ruleset.menus
        topic.offered = tuple(map(show, offers[name].choices if name in offers else ()))
        answers = [*(one for ask in asks for one in _answers_to(live, ask, topic)), *topic.offered]
        answers += (
            show(one) for each in live.questions if (each.who, each.name) == (who, name) for one in each.choices
        )
        for answer in dict.fromkeys(answers):
            topic.learn(answer, [answer])
            crowd, number = crowd_of(answer)
            if takes == "character" and number is not None and crowd not in answers:
                topic.learn(crowd, [answer])
        if declaring.kind_of(name) == "standing":
            topic.learn(USUAL, [USUAL])
        for word, meant in marked.words.items() if marked else ():
            is_default = meant.text == USUAL and USUAL not in answers and declaring.kind_of(name) != "standing"
            answer = show(offers[name].default) if is_default and topic.offered else meant.text
            # A house rule may have taken the answer away, or have made the word an answer of its own.
            is_known = phrase_of(answer) in topic.answers or (topic.is_open and not is_default)
            if is_known and phrase_of(word) not in topic.answers:
                topic.learn(word, [answer])
    return topics


def _answers_to(live: LiveScene, ask: Ask, topic: Topic) -> Iterable[str]:
    type_, ruleset = ask.answer_type, live.ruleset
    nothing = ["none"] * (type_.optional or ask.kind == "several")
    if type_.kind == "character":
        return [*live.session.characters, *nothing]
    if type_.kind == "truth":
        return ["yes", "no"]
    if type_.choices is not None:
        return [*type_.choices, *nothing]
    if type_.kind == "maneuver":
        return [*ruleset.maneuvers, *nothing]
    if type_.table in ruleset.tables:
        return [*map(show, ruleset.tables[type_.table].rows), *nothing]
    topic.is_open = True
    return nothing
