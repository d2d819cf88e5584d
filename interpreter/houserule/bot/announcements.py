"""What the channel is told: the public's view of each move, and who is waited for."""

from collections.abc import Iterable
from contextlib import suppress

import discord

from houserule.base.spelling import listing
from houserule.bot.game import Game
from houserule.bot.messages import Message, button, controls, custom_id, escaped, fitted, mention, packed, token
from houserule.scenes.viewers import GAME_MASTER, PUBLIC
from houserule.service.requests import Data

_MOST_PINGS, _MOST_NAMES = 50, 30
_FIRST_STEPS = "-# `/claim` asks for a character, and `/status` shows how everyone stands."
# Lines of these kinds are posted at once. Mere answers wait for one, so that a turn is not told click by click.
_NEWS = ("say", "roll", "refused", "override")


async def announce(client: discord.Client, game: Game, mover: int | None = None) -> bool:
    """Posts what the channel has not heard yet, and says whether there was any. The `mover` needs no ping."""
    view, roster = await game.view(), game.roster
    public, actual = _owed(game, view), _owed(game, whole := await game.view(GAME_MASTER))
    is_new = {key: each for key, each in (public | actual).items() if key not in roster.pinged and each != mover}
    pings = tuple(dict.fromkeys(each for key, each in is_new.items() if key in public))[:_MOST_PINGS]
    has_moved = view["move"] > roster.posted
    moves = (await game.call("scene_log", viewer=PUBLIC, after=roster.posted))["moves"] if has_moved else []
    has_ended = view["finished"] and (bool(roster.pinged) or any(each["kind"] == "end" for each in moves))
    is_due = bool(pings) or has_ended or not roster.posted or any(map(_is_news, moves))
    if is_due:
        lines = [] if roster.posted else _opening(view)
        lines += await game.story(PUBLIC, roster.posted, view["move"]) if moves else []
        # A roll on the side need not tell again who is waited for.
        if list(public | actual) != roster.pinged or not roster.posted or has_ended:
            lines += _waiting(game, view)
        messages = fitted(packed(lines, between="\n\n"), "moves.md")
        buttons = _buttons(view, whole["forms"].values())
        for message in messages:
            below = buttons if message is messages[-1] else None
            await post(client, game, message._replace(controls=below, pings=pings))
        roster.posted = view["move"]
    for account in dict.fromkeys(each for key, each in is_new.items() if key not in public):
        await _ping_in_private(client, game, account)
    roster.pinged = list(public | actual)
    return is_due


async def post(client: discord.Client, game: Game, message: Message) -> None:
    await client.get_partial_messageable(game.channel).send(**message.as_arguments())


def _opening(view: Data) -> list[str]:
    """Ten sheets would fill three messages, so it has only the names."""
    names = listing((name + " (hidden)" * (name in view["hidden"]) for name in view["cast"]), _MOST_NAMES)
    head = f"**{escaped(view['name'])}** begins, under {escaped(view['rules'])}."
    return packed([head, escaped(f"With {names}.", 500), _FIRST_STEPS])


def _waiting(game: Game, view: Data) -> list[str]:
    """Each account comes with those whom it plays."""
    if view["finished"]:
        return ["**The scene is over.**"]
    names: dict[int | None, dict[str, None]] = {}
    for each in view["waiting"]:
        names.setdefault(game.roster.account_for(each["who"]), {})[each["who"]] = None
    parts = [escaped(listing(who, 6)) + f" ({mention(account or 0)})" * bool(account) for account, who in names.items()]
    return packed([f"**Waiting for** {parts[0]}", *parts[1:]], between=", ") if parts else []


def _buttons(view: Data, forms: Iterable[Data]) -> discord.ui.View | None:
    """The same for everyone. Each acts for whoever clicks it."""
    if not view["waiting"]:
        return None
    scene, forms = token(view["name"]), [each for each in forms if each["fields"]]
    in_the_open = {each["id"] for each in view["waiting"] if each["name"]}
    is_a_turn = any(each["asked"] in in_the_open for each in forms)
    answer = button("Answer", custom_id("open"), not is_a_turn)
    declare = button("Declare turn", custom_id("declare", scene), is_a_turn)
    return controls([answer, declare, button("Same again", custom_id("again", scene))] if forms else [answer])


def _owed(game: Game, view: Data) -> dict[str, int]:
    accounts = ((each["id"], game.roster.account_for(each["who"])) for each in view["waiting"])
    return {f"{id_} {account}": account for id_, account in accounts if account is not None}


def _is_news(move: Data) -> bool:
    return not move["undone"] and any(step["kind"] in _NEWS for step in move["working"])


async def _ping_in_private(client: discord.Client, game: Game, account: int) -> None:
    """For a question whose very asking is a secret. The channel hears that the Storyteller is waited for."""
    text = f"You have a secret question in <#{game.channel}>. Use `/questions` there."
    # They may have shut their direct messages.
    with suppress(discord.HTTPException):
        await (await client.create_dm(discord.Object(account))).send(**Message(text).as_arguments())
