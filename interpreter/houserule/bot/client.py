"""The bot: it logs in, registers its commands, and watches its campaigns for moves that were made elsewhere."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import discord
from discord import app_commands

from houserule.base.diagnostics import error
from houserule.bot.announcements import announce
from houserule.bot.clicks import on_click
from houserule.bot.commands import players, storyteller, turns
from houserule.bot.engine import Engine
from houserule.bot.game import ROSTER_SUFFIX, SUBFOLDER
from houserule.bot.visit import SEND_FAILURES, Host, Interaction, log
from houserule.web.limits import Caps
from houserule.web.workers.pool import WorkerPool

WATCH_SECONDS = 3.0
# Fewer workers than the server's, with more room: a crowded one is replaced, and the next compiles the rules anew.
CAPS = Caps(workers=2, worker_megabytes=200)
_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
_IS_PUBLIC = (
    "Anyone can add this bot to a server, and play by the rule files in its folder. "
    "To stop that, turn off Public Bot in Discord's developer portal."
)


class Bot(Host):
    def __init__(self, engine: Engine, tell: Callable[[str], None]) -> None:
        """`tell` takes a line for whoever runs the bot."""
        super().__init__(engine)
        self._tell, self._stamps = tell, dict[int, tuple[int, int]]()
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in (*players.COMMANDS, *turns.COMMANDS, *storyteller.COMMANDS):
            self.tree.add_command(command)

    async def serve(self, token: str) -> None:
        """Until the bot is closed, or cancelled."""
        async with self.engine.pool.started(), self:
            try:
                await self.login(token)
            except discord.LoginFailure:
                hint = "Make a new one on the Bot page of Discord's developer portal."
                raise error(None, "bad-token", "Discord does not accept this token", hint) from None
            except SEND_FAILURES as failure:
                message = f"the bot could not log in to Discord: {failure}"
                raise error(None, "no-connection", message, "Check the network, and try again.") from None
            watching = asyncio.create_task(self._watch())
            try:
                await self.connect()
            except discord.ConnectionClosed as failure:
                message = f"Discord has closed the bot's connection, with the code {failure.code}"
                raise error(None, "no-connection", message, "If its token was reset, give it the new one.") from None
            finally:
                watching.cancel()

    async def setup_hook(self) -> None:
        await self.tree.sync()
        assert self.application is not None
        self._tell(f"Logged in as {self.user}, with campaigns in {self.engine.folder / SUBFOLDER}. Ctrl-C stops it.")
        self._tell(
            f"To add it to a server, open {discord.utils.oauth_url(self.application.id, permissions=_PERMISSIONS)}"
        )
        if self.application.bot_public:
            self._tell(_IS_PUBLIC)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await on_click(interaction)

    async def catch_up(self) -> None:
        """Posts the moves of campaigns that have changed: at the Table, or just before the bot last stopped."""
        for channel, stamp in (await asyncio.to_thread(self._read_stamps)).items():
            if self._stamps.get(channel) != stamp and not self.is_busy(channel):
                self._stamps[channel] = stamp
                try:
                    async with self.playing(channel) as game:
                        await announce(self, game)
                except Exception as failure:
                    log.warning("Channel %s could not be brought up to date: %s", channel, failure)

    async def _watch(self) -> None:
        while True:
            await self.catch_up()
            await asyncio.sleep(WATCH_SECONDS)

    def _read_stamps(self) -> dict[int, tuple[int, int]]:
        stamps = {}
        for roster in (self.engine.folder / SUBFOLDER).glob(f"*{ROSTER_SUFFIX}"):
            with suppress(OSError, ValueError):
                stat = roster.with_suffix(".scene").stat()
                stamps[int(roster.stem)] = stat.st_mtime_ns, stat.st_size
        return stamps


def run(folder: Path, token: str, tell: Callable[[str], None]) -> None:
    async def serve() -> None:
        await Bot(Engine(folder, WorkerPool(folder, CAPS)), tell).serve(token)

    # It has no voice, so the warning that a library for that is missing would only confuse.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Without a handler, discord.py would keep quiet about a lost connection.
    logging.getLogger("discord").addHandler(warnings := logging.StreamHandler())
    try:
        asyncio.run(serve())
    finally:
        logging.getLogger("discord").removeHandler(warnings)
