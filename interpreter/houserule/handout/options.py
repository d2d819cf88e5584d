"""An option in one line."""

from collections.abc import Sequence

from houserule.handout.english.statements import run_on
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.render.inline import Words, bare, fill, joined, named, quiet, spoken, strong, title, words
from houserule.handout.topic import Topic, by_key

_LONGEST_CODE, _MOST_NAMED = 300, 6


def option_line(name: str, value: Words, was: Words, about: Words) -> Words:
    """`was` is empty for a new option. The words of a switch tell what it does when it is on."""
    if bare(value) in ("yes", "no"):
        is_on = bare(value) == "yes"
        meaning = about if is_on else about and words("So this does not apply: ", about)
        return joined([fill("{} is {}.", strong(title(name)), "on" if is_on else "off"), meaning], " ")
    return joined([fill("{}: {}{}.", strong(title(name)), value, was and quiet(fill(" (was: {})", was))), about], " ")


def told_by_its_code(name: str, parts: Parts, topics: Sequence[Topic]) -> Words:
    """For an option with no words: the steps that read it, as they now stand, or else the names of what reads it."""
    if parts.ruleset.options.traits[name].seen_by != "everyone":
        return ()
    readers = [key for key, part in parts.items() if f"options . {name} " in f"{part.code.text} "]
    told = by_key(topics)

    def called(key: Key) -> Words:
        return words(named(key.name), key.owner and f" ({spoken(key.owner)})")

    def step(key: Key) -> Words:
        topic = told.get(key)
        return fill("In {}: {}", called(key), run_on(topic.lines)) if topic else fill("So {} is skipped.", called(key))

    are_steps = all(key.kind == "step" and (key in told or parts.is_idle(key)) for key in readers)
    if are_steps and len(bare(text := joined(map(step, readers), " "))) <= _LONGEST_CODE:
        return text
    rest = ["more"] if len(readers) > _MOST_NAMED else []
    return fill("It bears on {}.", joined([*map(called, readers[:_MOST_NAMED]), *rest], last=" and "))
