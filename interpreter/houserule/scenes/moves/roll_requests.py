"""Turns a typed pool, or typed adjustments, into a command, if they are that person's to give."""

import re
from dataclasses import replace

from houserule.base.diagnostics import error
from houserule.base.spelling import listing, match_name
from houserule.compiler.rolls import Pool, roll_rules
from houserule.machine.adjustments import Adjustment, owner_of
from houserule.machine.stops import Chance, Question
from houserule.model import types
from houserule.model.values import STORYTELLER, Character
from houserule.read.nodes import mapping_from_python, name_from_python
from houserule.scenes.declaring.vocabulary import names_meant
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.commands import Adjust, AnswerQuestion, Do, GiveRoll, Throw
from houserule.scenes.moves.requests import Request, not_allowed, person
from houserule.scenes.rolls.typed_adjustments import by_start, read_adjustments, tidied
from houserule.scenes.rolls.typed_pools import TypedPool, read_plain_dice, read_pool
from houserule.scenes.viewers import GAME_MASTER, may_see

_NOTHING = ("none", "nothing", "clear")


def request_to_roll_pool(live: LiveScene, by: str, typed: str, who: str | None, secretly: bool) -> Request:
    actors, typed = _whose(live, by, who, tidied(typed))
    if len(names := [each.name for each in actors]) > 1:
        raise error(None, "ambiguous", "a pool is rolled for one character", f"Choose from: {listing(names)}.")
    actor = next(iter(actors), None)
    if (terms := read_plain_dice(typed)) is not None:
        return Request(Throw(names, terms, secretly), f"roll {typed}" + "".join(f" for {each}" for each in names))
    if (pool := (rules := roll_rules(live.world.program)).pool) is None:
        hint = "Plain dice such as `3d6` always work. For pools, the rules need a `rolls` section."
        raise error(None, "wrong-call", "these rules do not say how a pool is rolled", hint)
    layout, owner = live.ruleset.sheet, actor or STORYTELLER
    traits = {
        name: each
        for name, each in layout.traits.items()
        if each.type == types.NUMBER and may_see(by, live.world.audience_of(owner, each)) and "traits" in pool.inputs
    }
    # Book-keeping has to be spelt out, so that it makes no start of a name ambiguous.
    traits = {name: each for name, each in traits.items() if not (each.quiet or each.lasts) or name in typed}
    # The name of a kind of roll is no pool, though a trait may keep its result.
    traits = {name: each for name, each in traits.items() if not (each.lasts_scene and name in rules.purposes)}
    read = read_pool(typed, pool, traits)
    if read.traits and actor is None:
        raise error(None, "missing-input", f"whose {read.traits[0]} is it?", "Put a character's name first.")
    text = f"roll {read}" + "".join(f" for {each}" for each in names)
    return Request(_pool_command(live, pool, read, actor, secretly), text)


def _pool_command(live: LiveScene, pool: Pool, read: TypedPool, actor: Character | None, secretly: bool) -> Do:
    parts = {"dice": read.dice, "who": actor and actor.name, "traits": read.traits, "secretly": secretly}
    written = {name: parts[key] for key, name in pool.inputs.items() if parts[key] is not None} | read.others
    given = live.session.given(name_from_python(pool.action.name), mapping_from_python(written, "inputs"))
    declared = pool.action.pipeline.parameters.values()
    values = zip(declared, given.inputs[1:], strict=True)
    return Do(pool.action.name, {each.name: live.codec.write(value, each.type) for each, value in values}, [], secretly)


def _whose(live: LiveScene, by: str, who: str | None, typed: str) -> tuple[list[Character], str]:
    """The character or the crowd, who may be named before the rest or after `for`, and the rest."""
    cast, names = live.session.characters, list[str]()
    if who is None:
        cuts = [(typed[: gap.start()], typed[gap.end() :]) for gap in re.finditer(r"(?:['’]s)?[:,\s]+", typed)][::-1]
        cuts += [(typed[gap.end() :], typed[: gap.start()]) for gap in re.finditer(r"\s+for\s+", typed)]
        named = ((_named(live, name), rest) for name, rest in cuts)
        names, typed = next(((each, rest) for each, rest in named if each), ([], typed))
    if by != GAME_MASTER and (by not in cast or names not in ([], [by]) or (who and match_name(who, cast) != by)):
        raise not_allowed(f"{by} may roll only for {by}" if by in cast else f"{by} takes no part in this scene")
    return [person(live, each) for each in ([by] if by != GAME_MASTER else names if who is None else [who])], typed


def _named(live: LiveScene, typed: str) -> list[str]:
    """A trait or a kind of roll goes before a part of a name. `Guard -1` is no `Guard 1`."""
    cast, rules = live.session.characters, roll_rules(live.world.program)
    words = [*live.ruleset.sheet.traits, *rules.words, *rules.purposes]
    if typed not in cast and re.search(r"\+|\s-", typed):
        return []
    if name := match_name(typed, cast):
        return [name]
    return [] if by_start(typed, words) else names_meant(typed, cast)


def request_to_adjust(live: LiveScene, by: str, typed: str, who: str | None, id_: str | None = None) -> Request:
    """With nobody named, it is for whoever the open question `id_` is about."""
    actors, typed = _whose(live, by, who, tidied(typed))
    actors = actors or [actor for each in live.stops if live.id_of(each) == id_ and (actor := _about(live, each))]
    if not (names := [each.name for each in actors]):
        raise error(None, "missing-input", "whose roll is it?", "Put a character's name first.")
    # One text for several would tell each of the others.
    concerns, found = tuple(names) * (len(names) == 1), list[Adjustment]()
    if typed.casefold() in _NOTHING:
        if not any(each.who in names for each in live.machine.adjustments):
            raise error(None, "wrong-call", f"no adjustment waits for a roll of {listing(names)}'s")
        return Request(Adjust(names), f"drop the adjustments of {listing(names)}", concerns)
    for actor in actors:
        own = [each for each in live.stops if _about(live, each) is actor]
        stop = next((each for each in own if live.id_of(each) == id_), own[0] if own else None)
        found += _placed(live, typed, actor, stop)
    told = ", ".join(str(each) for each in found if each.who == names[0])
    command = Adjust([], adjustments=[each._asdict() for each in found])
    return Request(command, f"adjust {listing(names)}'s roll: {told}", concerns)


def with_adjustments(live: LiveScene, request: Request, typed: str) -> Request:
    """Lets an action, an answer or a roll carry adjustments, for whoever acts, answers or rolls."""
    if not typed.strip():
        return request
    command = request.command
    if isinstance(command, AnswerQuestion | GiveRoll):
        stop = next(each for each in live.stops if each.task == command.task)
        if (actor := _about(live, stop)) is None:
            raise error(None, "missing-input", "this is about nobody's roll", "Use `adjust`, and name a character.")
        found = _placed(live, typed, actor, stop)
    else:
        assert isinstance(command, Do)
        first = next(map(live.codec.read, command.inputs.values()), None)
        who = first.name if type(first) is Character else None
        found = [each._replace(who=who) for each in read_adjustments(live.world.program, typed)]
    command = replace(command, adjustments=[*command.adjustments, *(each._asdict() for each in found)])
    return request._replace(command=command, text=", ".join([request.text, *map(str, found)]))


def _about(live: LiveScene, stop: Question | Chance) -> Character | None:
    """What the Storyteller owes is about whoever acts."""
    who = stop.who if isinstance(stop, Question) else live.roller_of(stop)
    return owner_of(live.machine.task(stop.task).frames) if who is STORYTELLER else who


def _placed(live: LiveScene, typed: str, actor: Character, stop: Question | Chance | None) -> list[Adjustment]:
    """What someone is waited for tells which roll they mean."""
    rules, purpose, at_once = roll_rules(live.world.program), "", isinstance(stop, Chance)
    if isinstance(stop, Question):
        at_once = owner_of(live.machine.task(stop.task).frames, maneuvers_only=True) not in (None, actor)
        purpose = next((name for name, asked in rules.reactions.items() if stop.name in asked), "")
    family = live.machine.task(stop.task).family if isinstance(stop, Chance) else None
    found = read_adjustments(live.world.program, typed)
    for each in found:
        if isinstance(stop, Chance) and not each.purpose and not live.machine.may_yet_take(stop.task, each.word):
            hint = "Name the kind of a later roll, with `on`, or use `change` afterwards."
            raise error(None, "wrong-call", f"it is too late for `{each}` on this roll", hint)
    return [
        each._replace(
            who=actor.name, purpose=each.purpose or purpose, at_once=at_once, family=None if each.purpose else family
        )
        for each in found
    ]
