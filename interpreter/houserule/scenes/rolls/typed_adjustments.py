"""Reads `+2 dice, difficulty 7` and the like."""

import re
from collections.abc import Iterable, Iterator

from houserule.base import limits
from houserule.base.diagnostics import HouseruleError, error
from houserule.base.spelling import fold, listing, suggest
from houserule.compiler.ir.instructions import CallAction
from houserule.compiler.program import Program
from houserule.compiler.rolls import RollRules, roll_rules
from houserule.machine.adjustments import DICE, Adjustment
from houserule.machine.inputs import input_slots
from houserule.model.declarations import Declaration
from houserule.model.ruleset import Action
from houserule.model.terms import Constant
from houserule.model.values import Value

_TOKEN = re.compile(r"[-+]?[0-9]+|[^\W\d]\w*|\S")
_FILLERS = {"=", ":", "and", "at", "extra", "for", "more", "on", "roll", "the", "to", "with"}
SHORTEST_START = 3


def by_start(typed: str, names: Iterable[str]) -> list[str]:
    """The name itself, or else all that begin so."""
    names, folded = list(names), fold(typed)
    starts = [each for each in names if len(folded) >= SHORTEST_START and fold(each).startswith(folded)]
    return [each for each in names if fold(each) == folded] or starts


def tidied(typed: str) -> str:
    """Phones type a minus in several ways."""
    if len(typed) > limits.TYPED_ROLL:
        raise error(None, "wrong-call", f"that is more than {limits.TYPED_ROLL} characters", "Shorten it.")
    return re.sub("[\u2212\u2013\u2014]", "-", typed).strip()


def read_adjustments(program: Program, typed: str) -> list[Adjustment]:
    """They are for nobody yet. A purpose holds for the part between commas that it stands in."""
    if not (rules := roll_rules(program)).words:
        message = "these rules do not say how a roll is adjusted"
        raise error(None, "wrong-call", message, "They need a `rolls` section. Until then, use `change` afterwards.")
    text = re.sub(r"([-+])\s*=?\s*(?=[0-9])", r" \1", tidied(typed))
    if not (found := [each for part in re.split("[,;]", text) if part.strip() for each in _part(rules, part)]):
        raise _unreadable(rules, typed)
    for each in (each for each in found if each.purpose):
        if each.purpose not in (kinds := _kinds_rolled(program, each.word)):
            message = f"these rules have no roll that could take `{each}`"
            raise error(None, "wrong-call", message, f"It may be on: {listing(kinds)}." * bool(kinds))
    return found


def _kinds_rolled(program: Program, word: str) -> list[str]:
    """Those that the rules call for. One that a base names may never be rolled under the rules on top of it."""
    rules, kinds = roll_rules(program), set[Value]()
    code = (each for routine in program.reachable(program.ruleset.everything_that_runs) for each in routine.code)
    calls = [(each, action) for each in code if isinstance(each, CallAction) for action in each.actions]
    for name, (inputs, purpose) in rules.adjustable.items():
        if purpose and word in inputs:
            given = [_given(call, action, purpose) for call, action in calls if action.pipeline.name == name]
            kinds.update(given if given and None not in given else purpose.choices or ())
    return [each for each in rules.purposes if each in kinds]


def _given(call: CallAction, action: Action, declared: Declaration) -> Value:
    """None if it is worked out in play."""
    slot = list(action.pipeline.parameters).index(declared.name) + 1
    term = dict(zip(input_slots(action, call.names), call.arguments, strict=True)).get(slot)
    return declared.default if term is None else term.value if isinstance(term, Constant) else None


def _part(rules: RollRules, part: str) -> Iterator[Adjustment]:
    purposes, items = [], []
    for token in _TOKEN.findall(part):
        if token[-1] in "0123456789" and token[0] in "+-0123456789":
            items.append(token)
        elif len(words := by_start(DICE if fold(token) in ("die", "d") else token, rules.words)) == 1:
            items.append(words[0])
        elif len(named := by_start(token, rules.purposes)) == 1:
            purposes += named
        elif fold(token) not in _FILLERS:
            hint = suggest(token, [*rules.words, *rules.purposes], _examples(rules))
            raise error(None, "unknown-name", f"`{token}` means nothing in an adjustment", hint)
    # A number by itself is of dice, if it has a sign.
    if len(items) % 2 and DICE in rules.words and DICE not in items:
        items = [DICE, *items] if items[0][0] in "+-" else [*items, DICE] if items[-1][0] in "+-" else items
    if not items or len(items) % 2 or len(purposes) > 1:
        raise _unreadable(rules, part)
    for pair in zip(items[::2], items[1::2], strict=True):
        word, number = pair if pair[0] in rules.words else pair[::-1]
        if word not in rules.words or number in rules.words:
            raise _unreadable(rules, part)
        if abs(amount := int(number)) > limits.DICE_IN_A_ROLL:
            raise error(None, "out-of-range", f"an adjustment is at most {limits.DICE_IN_A_ROLL:,}", "Give less.")
        sets = word != DICE and number[0] not in "+-"
        if sets and word in rules.relative:
            message = f"under these rules `{word}` can only be raised or lowered"
            raise error(None, "wrong-call", message, f"Give it a sign, as in `{word} +1`.")
        yield Adjustment(None, word, amount, sets, "".join(purposes))


def _unreadable(rules: RollRules, typed: str) -> HouseruleError:
    return error(None, "wrong-call", f"`{typed.strip()}` is not an adjustment", _examples(rules))


def _examples(rules: RollRules) -> str:
    examples = [f"`+2 {word}`" if word == DICE else f"`{word} +1`" for word in rules.words]
    return f"Write {' or '.join(examples)}." + f" It may be on: {listing(rules.purposes)}." * bool(rules.purposes)
