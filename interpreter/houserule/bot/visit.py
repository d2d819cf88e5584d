"""One interaction from start to end: acknowledged at once, carried out in its turn, and answered in private."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast
from weakref import WeakValueDictionary

import aiohttp
import discord

from houserule.base.diagnostics import HouseruleError, error, internal_error
from houserule.bot.announcements import announce, post
from houserule.bot.engine import Engine
from houserule.bot.game import Game
from houserule.bot.messages import Message, explained, fitted, for_discord, packed, sentence, without_remark
from houserule.bot.panel import has_news, new_secrets, panel
from houserule.service.requests import Data

log = logging.getLogger("houserule.bot")

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

# Discord waits three seconds for a response. Completions and forms cannot be put off, so they get this long.
SECONDS_TO_LOOK = 2.0

_PERMISSIONS = (
    "I need View Channel, Attach Files, and Send Messages or Send Messages in Threads here. "
    "A private thread lets me in when you mention me in it."
)
_CANNOT_POST = f"That was done, but I could not post it. {_PERMISSIONS} A move that was missed is posted with the next."
_TOO_LARGE = "The file that goes here is larger than Discord allows. Whoever runs the bot has the campaign's own file."


class Host(discord.Client):
    """A client with games. Each channel's are played one interaction at a time, so its posts are in order."""

    def __init__(self, engine: Engine) -> None:
        # Interactions need no intent, so the bot hears nobody's messages.
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.engine = engine
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def is_busy(self, channel: int) -> bool:
        return (turn := self._turns.get(channel)) is not None and turn.locked()

    @asynccontextmanager
    async def playing(self, channel: int) -> AsyncIterator[Game]:
        async with self._turns.setdefault(channel, asyncio.Lock()):
            game = await Game.open(self.engine, channel)
            try:
                yield game
            finally:
                await game.save()


Interaction = discord.Interaction[Host]
Command = discord.app_commands.Command[Any, ..., None]
_Options = ParamSpec("_Options")


class Visit:
    """Gathers the private `replies`. Those that follow a click on a panel take its place, unless it `keeps_panel`."""

    def __init__(self, interaction: Interaction, game: Game) -> None:
        self.interaction, self.game, self.account = interaction, game, interaction.user.id
        self.replies: list[Message] = []
        self.has_posted = self.keeps_panel = False
        self._has_failed_to_post = False

    def say(self, text: str) -> None:
        self.replies.append(Message(text))

    async def post(self, message: Message, or_fail: bool = False) -> None:
        """In the channel, for everyone."""
        try:
            await post(self.interaction.client, self.game, message)
        except SEND_FAILURES:
            if or_fail:
                raise error(None, "no-connection", "I cannot post in this channel", _PERMISSIONS) from None
            self._cannot_post()

    async def settle(self, text: str) -> None:
        """Tells the channel, in place of the post whose button was clicked if there is one."""
        if self.interaction.message:
            with suppress(*SEND_FAILURES):
                await self.interaction.edit_original_response(**Message(text).as_arguments(is_edit=True))
                return
        self.say(text)
        await self.post(Message(text))

    async def move(self, operation: str, /, **request: Any) -> Data:
        """Discord may deliver an interaction twice, so its id is the move's key unless it has another."""
        made = await self.game.move(operation, **{"key": f"discord {self.interaction.id}"} | request)
        await self.report(made["warnings"], made["text"])
        return made

    async def report(self, warnings: Iterable[str] = (), done: str = "") -> None:
        """Tells the channel what is new, and the account its secrets and its next question."""
        await self.announce()
        lines = [sentence(f"Done: {done}")] * bool(done and self.interaction.message is None)
        lines += [sentence(f"Note: {for_discord(each)}") for each in warnings]
        lines += await new_secrets(self.game, self.account)
        next_ = None
        if not (done and self.has_posted) or await has_news(self.game, self.account):
            next_ = await panel(self.game, self.account)
        # A click replaces a panel's text, so secrets share no message with its controls.
        if next_ and not next_.controls:
            lines, next_ = [*lines, next_.text], None
        self.replies += [*fitted(packed(lines), "secrets.md"), *filter(None, [next_])]

    async def announce(self) -> None:
        try:
            self.has_posted |= await announce(self.interaction.client, self.game, self.account)
        except SEND_FAILURES:
            self._cannot_post()

    def _cannot_post(self) -> None:
        if not self._has_failed_to_post:
            self._has_failed_to_post = True
            self.say(_CANNOT_POST)


async def attend(interaction: Interaction, work: Callable[[Visit], Awaitable[None]]) -> None:
    try:
        await _attend(interaction, work)
    except SEND_FAILURES as failure:
        # Such as one that came too late. If it was not acknowledged, nothing has been done about it.
        log.warning("Discord did not take a reply in channel %s: %s", interaction.channel_id, failure)


async def _attend(interaction: Interaction, work: Callable[[Visit], Awaitable[None]]) -> None:
    """An error in `work` goes to whoever caused it, and to nobody else."""
    clicked, visit = interaction.message, None
    # Before any work. After a click the original response is the clicked message, which may be everyone's.
    await interaction.response.defer(ephemeral=True, thinking=clicked is None)
    try:
        async with interaction.client.playing(interaction.channel_id or 0) as game:
            await work(visit := Visit(interaction, game))
    except Exception as failure:
        if not isinstance(failure, HouseruleError):
            log.exception("An interaction failed")
        told = failure if isinstance(failure, HouseruleError) else internal_error(None)
        with_places = visit is not None and visit.game.is_storyteller(visit.account)
        await _deliver(interaction, [*(visit.replies if visit else ()), *explained(told, with_places)], not clicked)
        return
    # A panel that posts have pushed up the screen is sent anew at the bottom.
    is_replaced = clicked is not None and clicked.flags.ephemeral and not visit.keeps_panel
    edits = clicked is None or (is_replaced and not visit.has_posted)
    await _deliver(interaction, visit.replies, edits)
    if is_replaced and not edits:
        with suppress(discord.NotFound):
            await interaction.delete_original_response()


def attended(
    work: Callable[Concatenate[Visit, _Options], Awaitable[None]],
) -> Callable[Concatenate[Interaction, _Options], Coroutine[Any, Any, None]]:
    """Makes a slash command's callback. discord.py reads the options and the description from `work`."""

    @wraps(work)
    async def callback(interaction: Interaction, /, *args: _Options.args, **options: _Options.kwargs) -> None:
        for each in cast(Command, interaction.command).parameters:
            if each.autocomplete and isinstance(typed := options.get(each.name), str):
                options[each.name] = without_remark(typed)
        await attend(interaction, lambda visit: work(visit, *args, **options))

    return callback


async def _deliver(interaction: Interaction, replies: list[Message], edits: bool) -> None:
    """With `edits`, the first reply takes the place of the panel, or of the word that the bot is thinking."""
    for index, message in enumerate(replies):
        is_too_large = any(len(each.data) > interaction.filesize_limit for each in message.files)
        sent = Message(_TOO_LARGE) if is_too_large else message
        if edits and not index:
            with suppress(discord.NotFound):
                await interaction.edit_original_response(**sent.as_arguments(is_edit=True))
                continue
        await interaction.followup.send(ephemeral=True, **sent.as_arguments())
