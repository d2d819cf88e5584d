"""A whole turn as one form, or as the last one again. Both are buttons on a panel, and on the channel's posts."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

import discord

from houserule.base.diagnostics import HouseruleError, error
from houserule.base.spelling import capital
from houserule.bot.game import Game
from houserule.bot.messages import (
    CHOICE_LENGTH,
    MOST_CHOICES,
    TITLE_LENGTH,
    Message,
    custom_id,
    form,
    label,
    size,
    text_box,
    token,
)
from houserule.bot.visit import SECONDS_TO_LOOK, Interaction, Visit, attend
from houserule.scenes.declaring.lines import AGAIN
from houserule.service.requests import Data

# A form has five fields. One is for the extras, and one for typed words.
_MOST_MAIN = 3
_EXTRAS, _TYPED = "extras", "typed"
_SEE = "`/questions` shows what you are asked."
_USED = "You have used that button already, so nothing was changed."


class Which(NamedTuple):
    """As a control names a turn. With no `question` or `character`, it is the next of whoever clicks."""

    scene: str
    question: str = ""
    character: str = ""


class _Turn(NamedTuple):
    by: str
    who: str
    form: Data


async def open_form(which: Which, interaction: Interaction) -> None:
    """A form has to be the very response to the click. If there is no time to find its choices, it takes a line."""
    try:
        async with asyncio.timeout(SECONDS_TO_LOOK):
            game = await Game.open(interaction.client.engine, interaction.channel_id or 0)
            turn = await _turn(game, interaction.user.id, which)
    except TimeoutError:
        title, fields = "Your turn", [text_box("The whole of it, in one line", _TYPED)]
    except HouseruleError as failure:
        return await attend(interaction, partial(_refuse, failure))
    else:
        which = Which(which.scene, turn.form["asked"] or "", token(turn.who))
        title, fields = f"Turn of {turn.who}", _fields(turn.form)
    await interaction.response.send_modal(form(custom_id("declared", *which), title, fields))
    return None


async def declare(which: Which, given: dict[str, list[str]], visit: Visit) -> None:
    turn, rest = await _turn(visit.game, visit.account, which), [*given.pop(_EXTRAS, ()), *given.pop(_TYPED, ())]
    main = " ".join(word for words in reversed(given.values()) for word in words)
    await visit.move("declare_turn", by=turn.by, who=turn.who, line=", ".join(filter(str.strip, [main, *rest])))


async def again(which: Which, visit: Visit) -> None:
    """A post's button names no question, so a second click would declare the next turn too but for its key."""
    turn, clicked = await _turn(visit.game, visit.account, which), visit.interaction.message
    key = f"discord {clicked and clicked.id} {visit.account} {which.question}"
    if (await visit.move("declare_turn", by=turn.by, who=turn.who, line=AGAIN, key=key))["repeated"]:
        visit.replies.insert(0, Message(_USED))


async def _refuse(failure: HouseruleError, visit: Visit) -> None:
    raise failure


async def _turn(game: Game, account: int, which: Which) -> _Turn:
    viewers = await game.own(account)
    turns = [_Turn(by, *each) for by in viewers for each in (await game.view(by))["forms"].items()]
    if which.question:
        turns = [each for each in turns if each.form["asked"] == which.question]
    elif which.character:
        turns = [each for each in turns if token(each.who) == which.character]
    else:
        turns = [each for each in turns if game.roster.account_for(each.who) == account]
    if which.scene != token((await game.view())["name"]) or (not turns and (which.question or which.character)):
        raise error(None, "not-asked", "that turn is no longer open to you, so nothing was changed", _SEE)
    if not turns:
        raise error(None, "not-asked", "nobody whom you play has a turn to declare", _SEE)
    asked = [each for each in turns if each.form["asked"]]
    if not asked and len(turns) > 1:
        raise error(None, "ambiguous", "you play several characters", "Use `/turn`, and say which with `character`.")
    return (asked or turns)[0]


def _fields(turn: Data) -> list[discord.ui.Label[Any]]:
    """What does not fit in a menu can be typed. A main question that is left out is asked afterwards."""
    fields: list[discord.ui.Label[Any]] = []
    extras: dict[str, discord.SelectOption] = {}
    for field in turn["fields"]:
        options = _options(field)
        if field["kind"] != "main":
            extras |= {word: each for word, each in options.items() if word != field["words"].get(field["default"])}
        elif len(fields) < _MOST_MAIN and len(field["choices"]) == len(options) <= MOST_CHOICES:
            for choice in [each for each in (*field["last"], field["default"]) if each in field["words"]][:1]:
                options[field["words"][choice]].default = True
            fields.append(_menu(capital(field["label"]), str(len(fields)), list(options.values())))
    if shown := list(extras.values())[:MOST_CHOICES]:
        fields.append(_menu("Extras", _EXTRAS, shown, required=False, min_values=0, max_values=len(shown)))
    such_as = "Such as: +2 dice" if turn["adjustable"] else None
    return [*fields, text_box("Anything else", _TYPED, such_as, is_required=False)]


def _options(field: Data) -> dict[str, discord.SelectOption]:
    """By the words that a line would have for them."""
    return {
        word: discord.SelectOption(label=label(word), value=word, description=label(note) if note else None)
        for choice, word in field["words"].items()
        for note in [field["notes"].get(choice)]
        if 0 < size(word) <= CHOICE_LENGTH
    }


def _menu(title: str, id_: str, options: list[discord.SelectOption], **manner: Any) -> discord.ui.Label[Any]:
    menu: discord.ui.Select[Any] = discord.ui.Select(custom_id=id_, options=options, **manner)
    return discord.ui.Label(text=label(title, TITLE_LENGTH), component=menu)
