"""What a character could choose just now, worked out from no more than their player may know, and why not."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice, product
from typing import NamedTuple

from houserule.base.diagnostics import HouseruleError
from houserule.base.spelling import listing
from houserule.compiler.declaring import form_code
from houserule.machine.closures.expressions import failed_condition
from houserule.machine.sheets.cast import default_sheet
from houserule.machine.trace.visibility import Inputs, may_see_formula, narrowest
from houserule.model.terms import Formula
from houserule.model.values import SCENE, Character, Value, show
from houserule.scenes.live import LiveScene
from houserule.scenes.storage.declarations import Word
from houserule.scenes.viewers import may_see

# Choices that depend on earlier answers are gathered for so many of those.
MOST_COMBINATIONS = 12


class Offer(NamedTuple):
    choices: tuple[Value, ...]
    default: Value


def offers_for(live: LiveScene, who: Character, only: str | None = None) -> dict[str, Offer]:
    """By question, for those that the rules put on the form, or `only` for those of one kind."""
    offers: dict[str, Offer] = {}
    for name, code in form_code(live.world.program).items():
        if only not in (None, live.ruleset.declaring.kind_of(name)):
            continue
        earlier = islice(product(*(offers[each].choices for each in code.after)), MOST_COMBINATIONS)
        found = (_as_known(live, who, code.choices, *answers) or () for answers in earlier)
        choices = tuple(dict.fromkeys(one for each in found for one in each))
        usual = show(_as_known(live, who, code.default)) if code.default else None
        offers[name] = Offer(
            choices, next((each for each in choices if show(each) == usual), next(iter(choices), None))
        )
    return offers


def first_obstacle(live: LiveScene, who: Character, words: Sequence[Word]) -> tuple[str, str] | None:
    """The question, if any, that could not take the first answer declared for it just now, and why."""
    chosen: dict[str, list[Value]] = {}
    for name, code in form_code(live.world.program).items() if words else ():
        if live.ruleset.declaring.kind_of(name) != "main":
            continue
        earlier = list(islice(product(*(chosen[each] for each in code.after)), MOST_COMBINATIONS))
        found = [one for answers in earlier for one in _as_known(live, who, code.choices, *answers) or ()]
        word = next((each for each in words if name in each.questions and each.answers), None)
        chosen[name] = [each for each in found if word is None or show(each) in word.answers]
        if word and earlier and not chosen[name]:
            return name, why_not(live, who, word, next((one for one in earlier[0] if type(one) is Character), None))
    return None


def why_not(live: LiveScene, who: Character, word: Word, other: Character | None) -> str:
    """`other` is whom a maneuver would be aimed at."""
    ruleset, first = live.ruleset, word.answers[0]
    if all(each in live.everyone for each in word.answers):
        people = [live.everyone[each] for each in word.answers]
        names, verb = listing(word.answers), "is" if len(people) == 1 else "are"
        if live.overrides.absent.issuperset(people):
            return f"{names} {verb} no longer in the scene"
        if ruleset.in_play and all(_is_out(live, who, each, ruleset.in_play) for each in people):
            return f"{names} {verb} no longer {ruleset.in_play.replace('_', ' ')}"
    is_main = ruleset.declaring.kind_of(word.questions[0]) == "main"
    if first in ruleset.maneuvers and is_main and (reason := _refusal(live, who, first, other)):
        return f"`{word.text}` is not possible: {reason}"
    return f"`{word.text}` is not on offer for `{ruleset.declaring.label_of(word.questions[0])}`"


def _is_out(live: LiveScene, viewer: Character, who: Character, trait: str) -> bool:
    world, layout = live.world, live.ruleset.sheet
    declared = layout.traits[trait]
    formula = world.program.derived(layout, declared, declared.span)
    audience = may_see_formula(world, formula, Inputs([who])) if formula else world.audience_of(who, declared)
    return may_see(viewer.name, audience) and not live.session.trait(who, layout, trait)


def _refusal(live: LiveScene, who: Character, maneuver: str, other: Character | None) -> str:
    """The condition that fails, if the player may know of it."""
    world, action, people = live.world, live.ruleset.actions[maneuver], [who, other]
    inputs: list[Value] = [action.maneuver]
    for each in action.pipeline.parameters.values():
        inputs.append(people.pop(0) if each.type.kind == "character" and people else each.default)
        if inputs[-1] is None and each.required:
            return ""
    with suppress(HouseruleError):
        failed = failed_condition(world, action, inputs)
        tried = action.conditions[: action.conditions.index(failed) + 1] if failed else ()
        audiences = (may_see_formula(world, world.program.condition(action, each), Inputs(inputs)) for each in tried)
        if failed and all(may_see(who.name, each) for each in audiences):
            return failed.name
    return ""


def _as_known(live: LiveScene, who: Character, formula: Formula, *more: Value) -> Value:
    """None where it cannot be worked out. A form is only a help, and the question itself has the last word."""
    world, inputs, value, secrets_read = live.world, [who, *more], None, list[frozenset[str]]()
    # One pass gives both the value and whether it is known, since this is most of the work of a view.
    world.secrets_read = secrets_read
    try:
        with suppress(HouseruleError):
            value = live.session.evaluate(formula, inputs)
    finally:
        world.secrets_read = None
    if may_see(who.name, narrowest(*secrets_read)):
        return value
    with suppress(HouseruleError), _without_secrets(live, who):
        return live.session.evaluate(formula, inputs)
    return None


@contextmanager
def _without_secrets(live: LiveScene, viewer: Character) -> Iterator[None]:
    """For a while, each trait that the viewer may not see is at its default."""
    world, sheets = live.world, live.world.sheets
    known = []
    for owner in (SCENE, *live.everyone.values()):
        layout = live.layout_of(owner)
        sheet = list(default_sheet(layout))
        for name, slot in layout.slots.items():
            if may_see(viewer.name, world.audience_of(owner, layout.traits[name])):
                sheet[slot] = sheets[owner.index][slot]
        known.append(tuple(sheet))
    world.sheets = tuple(known)
    try:
        yield
    finally:
        world.sheets = sheets
