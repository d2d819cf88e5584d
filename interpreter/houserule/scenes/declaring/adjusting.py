"""Extra dice and the like in a declaration. They wait for a roll only while its turn lasts."""

import re
from collections.abc import Iterable
from contextlib import suppress

from houserule.base import limits
from houserule.base.diagnostics import CallError, error
from houserule.compiler.rolls import roll_rules
from houserule.machine.adjustments import DICE, Adjustment
from houserule.model.values import Character
from houserule.scenes.live import LiveScene
from houserule.scenes.rolls.typed_adjustments import SHORTEST_START, read_adjustments, tidied
from houserule.scenes.storage.declarations import NO_QUESTION, Declared, Word

# Under this name a form gives them.
FORM_KEY = "adjust"


def split_off(live: LiveScene, line: str) -> tuple[str, str]:
    """The line without its adjustments, and those."""
    rules = roll_rules(live.world.program)
    word, kind = _starts(each for each in rules.words if each != DICE), _starts(rules.purposes)
    dice, signed = rf"(?:(?:extra|more) )?(?:{DICE}|die|d)\b", r"(?:\+\s*|(?<!\w)[-\u2212\u2013])\d+"
    amount = r"[ =:]*[-+\u2212\u2013]?=?\d+"
    one = (
        rf"(?:{signed}(?: *{dice}| *{word}(?!{amount}))?|\b{DICE} *[-+]=?\d+|\b\d+ (?=extra|more){dice}|{word}{amount})"
    )
    # Whatever follows `on` is taken for a kind of roll, so that a wrong one is turned down and not read as an answer.
    after = rf" +(?:on|to|for) +(?:the +)?[^\W\d]+| +{kind}(?= *(?:[-+,;]|$))"
    several = rf"{one}(?: +(?:and +|at +)?{one})*"
    pattern = rf"(?i)(?<!\bno ){kind} +{several}|{several}(?:{after})?"
    return re.sub(pattern, " ", line), ", ".join(re.findall(pattern, line))


def _starts(names: Iterable[str]) -> str:
    """A pattern for any of these, or for the start of one."""
    starts = {re.escape(name[:end]) for name in names for end in range(min(SHORTEST_START, len(name)), len(name) + 1)}
    return rf"\b(?:{'|'.join(sorted(starts)) or '(?!)'})(?![^\W\d])"


def adjusting_words(live: LiveScene, typed: str, by: str) -> list[Word]:
    """Each has as its answer whoever gave it, which is empty for the Storyteller."""
    found = read_adjustments(live.world.program, typed) if tidied(typed) else []
    if len(found) > limits.ADJUSTMENTS_DECLARED:
        message = f"a declaration has at most {limits.ADJUSTMENTS_DECLARED} adjustments"
        raise error(None, "wrong-call", message, "Add them up.")
    return [Word((NO_QUESTION,), (by,), str(each)) for each in found]


def put_in_force(live: LiveScene, who: Character, declared: Declared) -> None:
    for place in declared.places_for(NO_QUESTION):
        if not (word := declared.words[place]).is_used:
            live.machine.adjustments += _adjustments(live, who, word)
            declared.words[place] = word._replace(is_used=True)


def take_back(live: LiveScene, who: Character, declared: Declared) -> None:
    """Those that no roll has taken up count as unused again."""
    for place in declared.places_for(NO_QUESTION):
        waiting = list(live.machine.adjustments)
        if (word := declared.words[place]).is_used:
            for each in (each for each in _adjustments(live, who, word) if each in waiting):
                waiting.remove(each)
                live.machine.adjustments, declared.words[place] = tuple(waiting), word.as_new()


def _adjustments(live: LiveScene, who: Character, word: Word) -> tuple[Adjustment, ...]:
    """There are none if the scene has since moved to rules that do not know the word."""
    with suppress(CallError):
        found = read_adjustments(live.world.program, word.text)
        return tuple(each._replace(who=who.name, by=next(iter(word.answers), "") or None) for each in found)
    return ()
