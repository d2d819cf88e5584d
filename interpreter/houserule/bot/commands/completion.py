"""What a command's options offer as they are typed. Each reads only what the one who types may see."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from typing import Any

from discord.app_commands import Choice

from houserule.base.diagnostics import HouseruleError
from houserule.base.spelling import fold, match_name
from houserule.bot.game import SUBFOLDER, Game
from houserule.bot.messages import CHOICE_LENGTH, MOST_CHOICES, size, with_remark, without_remark
from houserule.bot.panel import title
from houserule.bot.visit import SECONDS_TO_LOOK, Interaction
from houserule.scenes.declaring.lines import AGAIN
from houserule.scenes.viewers import GAME_MASTER
from houserule.scenes.views.summary import in_words
from houserule.service.requests import Data

_LATEST_MOVES = 100
_EXTRA_DICE = ("+1 die", "+2 dice", "+3 dice", "-1 die", "-2 dice")
_DIFFICULTIES = ("difficulty +1", "difficulty -1", *(f"difficulty {number}" for number in range(4, 10)))

# A value, or a value and a remark on it.
Offer = str | tuple[str, str]
Source = Callable[[Game, Interaction, str], Awaitable[Iterable[Offer]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def completer(source: Source, *, filters: bool = True) -> Completer:
    """Unless the source `filters` for itself, the offers are those that hold what has been typed.

    If they take too long, nothing is offered, and the text can still be typed.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(SECONDS_TO_LOOK):
                game = await Game.open(interaction.client.engine, interaction.channel_id or 0)
                found = await source(game, interaction, typed)
        except (TimeoutError, HouseruleError):
            return []
        offers = dict((each, "") if isinstance(each, str) else each for each in found)
        shown = _matching(offers, without_remark(typed)) if filters else list(offers)
        fitting = [value for value in shown if 0 < size(value) <= CHOICE_LENGTH][:MOST_CHOICES]
        return [Choice(name=with_remark(value, offers[value]), value=value) for value in fitting]

    return complete


def _matching(offers: Mapping[str, str], typed: str) -> list[str]:
    wanted = fold(typed)
    holding = (value for value, shown in offers.items() if wanted in fold(value) or wanted in fold(shown))
    return sorted(holding, key=lambda value: not fold(value).startswith(wanted))


def _pairs(typed: str, values: Mapping[str, Iterable[Any]]) -> list[str]:
    """Goes on with the last NAME=VALUE of a list."""
    done, last = re.split(r"(?<=,)(?=[^,]*$)", typed) if "," in typed else ("", typed)
    done, (name, sign, begun) = done and f"{done} ", last.strip().partition("=")
    if not sign:
        left = {each: each for each in values if not re.search(rf"\b{re.escape(each)}\s*=", done)}
        return [f"{done}{each}=" for each in _matching(left, name)]
    known = match_name(name, values)
    offers = {text: text for text in map(in_words, values[known])} if known else {}
    return [f"{done}{known}={each}" for each in _matching(offers, begun)]


def _continued(typed: str, phrases: Iterable[str], between: str = ", ") -> list[str]:
    """The line with its last phrase finished, or with one more. Enter takes the first offer, so that is as typed."""
    known, line = list(dict.fromkeys(phrases)), typed.strip()
    for start in (0, *(found.end() for found in re.finditer(r"[\s,:+]+", typed))):
        begun = fold(typed[start:])
        if fitting := [each for each in known if fold(each).startswith(begun) and fold(each) != begun]:
            head = re.sub(r"(?<=[,:+])$", " ", typed[:start])
            return [line, *(head + each for each in fitting if begun or each not in head)]
    is_whole = any(fold(line).endswith(fold(each)) for each in known)
    return [line, *(line + between + each for each in known if is_whole and each not in line)]


def _option(interaction: Interaction, name: str) -> str:
    return without_remark(getattr(interaction.namespace, name) or "")


async def _player(game: Game, interaction: Interaction) -> str:
    return await game.player(interaction.user.id, interaction.namespace.character)


async def _as_storyteller(game: Game, interaction: Interaction) -> Data:
    game.require_storyteller(interaction.user.id)
    return await game.view(GAME_MASTER)


@completer
async def anyone(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    return list((await game.view())["cast"])


@completer
async def unclaimed(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    view = await game.view()
    return [name for name in view["cast"] if name not in game.roster.players and name not in view["hidden"]]


@completer
async def own(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    account = interaction.user.id
    return list((await game.view())["cast"]) if game.is_storyteller(account) else game.roster.characters_of(account)


@completer
async def questions(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    return [(each["id"], title(each)) for _, each in await game.questions(interaction.user.id)]


@completer
async def choices(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    _, question = await game.question(interaction.user.id, _option(interaction, "question"))
    names = map(in_words, question["choices"] if question["kind"] != "roll" else ())
    return [(name, question["about"].get(name, "")) for name in names]


@completer
async def actions(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    open_ = (await game.view(by := await _player(game, interaction)))["actions"]
    rules = await game.call("describe_scene")
    abouts = {each["name"]: each["about"] for each in (*rules["maneuvers"], *rules["pipelines"])}
    names = [*open_, *(abouts if by == GAME_MASTER else ())]
    return [(name, abouts.get(name) or "") for name in names]


async def _inputs(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    view, rules = await game.view(await _player(game, interaction)), await game.call("describe_scene")
    known = {each["name"]: each for each in (*rules["maneuvers"], *rules["pipelines"])}
    if (action := match_name(_option(interaction, "action"), known)) is None:
        return []
    by_type = {
        "a character": list(view["cast"]),
        "a maneuver": [each["name"] for each in rules["maneuvers"]],
        "yes or no": [True, False],
    }
    taken = known[action]["inputs"]
    return _pairs(typed, {each["name"]: each["choices"] or by_type.get(each["type"], ()) for each in taken})


async def _standing_answers(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    await _player(game, interaction)
    known: dict[str, list[Any]] = {}
    for each in (await game.call("describe_scene"))["questions"]:
        known.setdefault(each["name"], []).extend(each["choices"] or [True, False] * (each["type"] == "yes or no"))
    return _pairs(typed, known)


async def _turn_words(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    if not game.is_storyteller(interaction.user.id):
        forms = list((await game.view(await _player(game, interaction)))["forms"].values())
    else:
        known = (await game.view(GAME_MASTER))["forms"]
        name = match_name(interaction.namespace.character or typed.partition(":")[0], known)
        forms = [known[name]] if name else [each for each in known.values() if each["asked"]]
    # Only 25 can be shown, so the answers to what the line has not settled yet go first.
    fields = (field["words"].values() for form in forms for field in form["fields"])
    settled = {word for words in fields if any(fold(each) in fold(typed) for each in words) for word in words}
    settled |= {AGAIN} if typed.strip() else set()
    words = (word for form in forms for word in form["completions"])
    return _continued(typed, sorted(words, key=settled.__contains__))


async def _pool_words(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    await _player(game, interaction)
    if "," in typed:
        return _continued(typed, _DIFFICULTIES)
    rules = await game.call("describe_scene")
    numbers = [each["name"] for each in rules["traits"] if each["type"] == "a number" and not each["quiet"]]
    return _continued(typed, numbers, between=" + ")


async def _adjustments(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    return _continued(typed, (*_EXTRA_DICE, *_DIFFICULTIES, *["none"] * ("," not in typed)))


inputs, standing_answers = completer(_inputs, filters=False), completer(_standing_answers, filters=False)
turn_words, pool_words = completer(_turn_words, filters=False), completer(_pool_words, filters=False)
adjustments = completer(_adjustments, filters=False)


@completer
async def rulesets(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    game.require_storyteller(interaction.user.id)
    files = (await game.engine.call(game.channel, "list_files", {}))["files"]
    shipped = (await game.engine.call(game.channel, "shipped", {}))["rulesets"]
    return [*(name for name in files if not name.startswith(f"{SUBFOLDER}/")), *(each["name"] for each in shipped)]


@completer
async def traits(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    view = await _as_storyteller(game, interaction)
    who = interaction.namespace.who or ""
    name = match_name(who, view["cast"])
    sheet = view["scene"] if fold(who) == "scene" else view["cast"][name] if name else {}
    if not sheet:
        return list(next(iter(view["cast"].values()), ()))
    return [(trait, f"now {in_words(value)}") for trait, value in sheet.items()]


@completer
async def tactics(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    await _as_storyteller(game, interaction)
    known = (await game.call("describe_scene"))["tactics"]
    return [*((each["name"], each["about"] or "") for each in known), "none"]


@completer
async def moves(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    game.require_storyteller(interaction.user.id)
    latest = (await game.call("scene_log", last=_LATEST_MOVES))["moves"][::-1]
    return [(str(each["number"]), each["text"]) for each in latest if not each["undone"]]


@completer
async def lines(game: Game, interaction: Interaction, typed: str) -> Iterable[Offer]:
    game.require_storyteller(interaction.user.id)
    latest = (await game.call("scene_log", last=_LATEST_MOVES))["moves"][::-1]
    wanted = _option(interaction, "move")
    move = next((each for each in latest if wanted in ("", str(each["number"])) and not each["undone"]), None)
    steps = enumerate(move["working"] if move else (), start=1)
    return [(str(number), f"{step['label']} {step['text']}") for number, step in steps if step["label"]]
