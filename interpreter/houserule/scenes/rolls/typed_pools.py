"""Reads a pool as people type it: `wits + law + 2, difficulty 7, specialty`, or plain dice such as `3d6 + 1`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from houserule.base import limits
from houserule.base.diagnostics import HouseruleError, error
from houserule.base.spelling import fold, listing, suggest
from houserule.compiler.rolls import Pool
from houserule.model.declarations import Declaration
from houserule.scenes.rolls.typed_adjustments import by_start

_TOKEN = re.compile(r"[0-9]+|[^\W\d]\w*(?:-[^\W\d]\w*)*|\S")
_THROW = re.compile(r"(?i)(?<![^\W\d])[0-9]*d(?:[0-9]+|%)")
_TERM = re.compile(r"(?i)\s*([-+]?)\s*(?:([0-9]*)d([0-9]+|%)|([0-9]+))\s*")
_FILLERS = {"=", ":", "and", "at", "d", "dice", "die", "extra", "plus", "with"}
_MOST_WORDS_IN_A_NAME = 3
_EXAMPLE = "Write traits and numbers with `+` between them, or plain dice such as `3d6`."


class TypedPool(NamedTuple):
    """`others` are the further inputs of the pipeline that were named."""

    traits: list[str]
    dice: int
    others: dict[str, int | bool]

    def __str__(self) -> str:
        words = " + ".join(self.traits)
        words += f" {'+' if self.dice > 0 else '-'} {abs(self.dice)}" * bool(self.dice) if words else str(self.dice)
        rest = (name if value is True else f"{name} {value}" for name, value in self.others.items())
        return ", ".join([words, *rest]).replace("_", " ")


def read_plain_dice(typed: str) -> list[list[int]] | None:
    """Each term as a count and a number of sides, which is 0 for a bare number. None if it names no die."""
    if not _THROW.search(typed):
        return None
    terms, at = list[list[int]](), 0
    while at < len(typed):
        if (found := _TERM.match(typed, at)) is None or (terms and not found[1]):
            pool = re.sub(r"(?i)(?<=[0-9])d[0-9]+", "", typed)
            hint = f"Plain dice are only added up, as in `2d10 + 3`. A pool names no die, as in `{pool}`."
            raise error(None, "wrong-call", f"`{typed}` cannot be read as plain dice", hint)
        sign, count, sides, number = found.groups()
        size = 0 if sides is None else 100 if sides == "%" else int(sides)
        if sides is not None and not (2 <= size <= limits.SIDES and int(count or 1) > 0):
            message = f"`{found[0].strip()}` needs one die or more, of 2 to {limits.SIDES:,} sides"
            raise error(None, "out-of-range", message)
        terms.append([int(f"{sign}{number or count or 1}"), size])
        at = found.end()
    if sum(abs(count) for count, sides in terms if sides) > limits.DICE_IN_A_ROLL:
        raise _too_many()
    if any(abs(count) > limits.NUMBER // len(terms) for count, _ in terms):
        raise error(None, "out-of-range", "that number is too large", "Add less.")
    return terms


def read_pool(typed: str, pool: Pool, traits: Mapping[str, Declaration]) -> TypedPool:
    """`traits` are those that may be named."""
    parameters = pool.action.pipeline.parameters
    free = (each for name, each in parameters.items() if name not in pool.inputs.values())
    inputs = {each.name: each for each in free if each.type.kind in ("number", "truth")}
    # A switch that also goes by the name of a trait lends it its other names.
    by_switch = {
        alias: traits[name]
        for each in inputs.values()
        for name in each.aliases
        if name in traits
        for alias in each.aliases
    }
    tokens = [each for each in _TOKEN.findall(typed) if fold(each) not in _FILLERS]
    found, has_term, sign = TypedPool([], 0, {}), False, ""
    while tokens:
        if tokens[0] in "+-,;":
            sign = tokens.pop(0).strip(",;")
            continue
        # A word that no sign leads up to is a switch before it is a trait, since one may have the name of the other.
        if has_term and not sign and (declared := _take_name(tokens, inputs)):
            found.others[declared.name] = True if declared.type.kind == "truth" else _take_number(tokens, declared)
        elif tokens[0].isascii() and tokens[0].isdigit() and (sign or not has_term):
            found = found._replace(dice=found.dice + int(sign + tokens.pop(0)))
        elif sign != "-" and (declared := _take_name(tokens, traits) or _take_name(tokens, by_switch)):
            found.traits.append(declared.name)
        else:
            raise _unknown(tokens[0], sign, [*traits, *inputs])
        has_term, sign = True, ""
    if not has_term or sign:
        raise error(None, "wrong-call", f"`{typed}` is not a pool" if typed else "there is nothing to roll", _EXAMPLE)
    if abs(found.dice) > limits.DICE_IN_A_ROLL:
        raise _too_many()
    return found


def _take_name(tokens: list[str], known: Mapping[str, Declaration]) -> Declaration | None:
    """The longest run of words that is a name or an alias, or else one word that begins just one name."""
    spellings = {fold(name): each for key, each in known.items() for name in (*each.aliases, key)}
    for length in range(min(_MOST_WORDS_IN_A_NAME, len(tokens)), 0, -1):
        if declared := spellings.get(fold(" ".join(tokens[:length]))):
            del tokens[:length]
            return declared
    if len(names := by_start(tokens[0], known)) > 1:
        raise error(None, "ambiguous", f"`{tokens[0]}` could be any of: {listing(names)}", "Type more of it.")
    del tokens[: len(names)]
    return known[names[0]] if names else None


def _take_number(tokens: list[str], declared: Declaration) -> int:
    """With a sign, it is counted from the default."""
    sign = tokens.pop(0) if tokens and tokens[0] in "+-" else ""
    if not tokens or not (tokens[0].isascii() and tokens[0].isdigit()):
        raise error(None, "wrong-call", f"`{declared.name}` needs a number after it", "Write it in digits.")
    return int(sign + tokens.pop(0)) + (int(declared.default or 0) if sign else 0)


def _unknown(token: str, sign: str, known: list[str]) -> HouseruleError:
    if token.isdigit() and not sign:
        return error(None, "wrong-call", f"it is not clear what the {token} is", "Put `+` or its name before it.")
    if sign == "-" or not token[0].isalpha():
        return error(None, "wrong-call", f"`{sign}{token}` does not fit in a pool here", _EXAMPLE)
    return error(None, "unknown-name", f"there is no trait called `{token}` to roll", suggest(token, known, _EXAMPLE))


def _too_many() -> HouseruleError:
    return error(None, "out-of-range", f"a roll has at most {limits.DICE_IN_A_ROLL:,} dice", "Roll fewer.")
