"""A group of people at the mock of Discord, with the bot connected to it through discord.py."""

import asyncio
import json
import logging
import re
from contextlib import asynccontextmanager, suppress
from functools import wraps
from unittest import mock

import discord
import yarl

import houserule
from bot.mock_discord import TABLE, TOKEN, MockDiscord
from houserule.bot import client
from houserule.bot.engine import Engine
from houserule.service.service import Service
from houserule.web.workers.pool import Reply

STORYTELLER, ANA, BO, CY, STRANGER = 1, 2, 3, 4, 5
# Only so that a test which has gone wrong ends.
PATIENCE = 120


class Threads:
    """Stands in for the pool of workers, which takes a second to start. Jobs wait while it is not `open`."""

    def __init__(self, folder):
        self._service, self.open = Service(folder), asyncio.Event()
        self.open.set()

    @asynccontextmanager
    async def started(self):
        yield

    async def run(self, operation, request):
        await self.open.wait()
        ((kind, data),) = (await asyncio.to_thread(self._service.call, operation, request)).items()
        return Reply(kind.encode(), json.dumps(data).encode())


class Group(logging.Handler):
    """It is also the handler for what discord.py and the bot log, since an error there is a fault."""

    def __init__(self, folder, discord_):
        super().__init__(logging.ERROR)
        self.folder, self.discord, self.told = folder, discord_, []

    def emit(self, record):
        self.discord.faults.append(self.format(record))

    async def start_bot(self, pool=None):
        self.pool = pool or Threads(self.folder)
        self.bot = client.Bot(Engine(self.folder, self.pool), self.told.append)
        self.discord.connected.clear()
        self._serving = asyncio.create_task(self.bot.serve(TOKEN))
        connected = asyncio.create_task(self.discord.connected.wait())
        await asyncio.wait([self._serving, connected], return_when=asyncio.FIRST_COMPLETED)
        assert connected.done(), self._serving.result()
        self.discord.permissions = int(re.search(r"permissions=(\d+)", self.told[1])[1])

    async def stop_bot(self):
        """As Ctrl-C does."""
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self._serving

    async def send(self, *interactions):
        """Gives the last of them, once the bot has done all that it does about them."""
        heard = len(self.discord.shown.setdefault(None, []))
        for each in interactions:
            await self.discord.dispatch(each)
        await self.responded(*interactions)
        await self.settled()
        for each in interactions:
            is_thinking = each.original is not None and not each.original.content
            has_come = each.replies or each.response["type"] in (8, 9) or len(self.discord.shown[None]) > heard
            assert has_come and not is_thinking, "no reply has come"
            assert all(reply.only_for == each.account for reply in each.replies), "a reply is not private"
        return interactions[-1]

    async def responded(self, *interactions):
        while any(each.response is None for each in interactions):
            assert self.discord.faults == []
            await asyncio.sleep(0.001)

    async def settled(self):
        names = ("CommandTree-invoker", "discord.py: on_interaction")
        while tasks := [each for each in asyncio.all_tasks() if each.get_name() in names]:
            await asyncio.wait(tasks)
        assert self.discord.faults == []

    async def use(self, account, name, /, **options):
        return await self.send(self.discord.command(account, name, **options))

    async def click(self, account, message, *labels):
        return await self.send(self.discord.click(account, message, *labels))

    async def type(self, account, message, text, button="Type it"):
        return await self.send(self.discord.submit(await self.click(account, message, button), text))

    async def declare(self, account, message, text="", **picked):
        return await self.send(self.discord.submit(await self.click(account, message, "Declare turn"), text, **picked))

    async def completions(self, account, name, focused, /, typed="", **options):
        asked = await self.use(account, name, focused=focused, **options, **{focused: typed})
        return [each["value"] for each in asked.response["data"]["choices"]]

    async def panel(self, account):
        return (await self.use(account, "questions")).panel

    async def begin(self, players=None, channel=TABLE, **options):
        self.discord.managers.add(STORYTELLER)
        await self.use(STORYTELLER, "storyteller", channel=channel)
        begun = await self.use(STORYTELLER, "scene begin", channel=channel, **{"seed": 1} | options)
        assert "has begun" in begun.text, begun.text
        for name, account in (players or {}).items():
            await self.use(STORYTELLER, "scene assign", channel=channel, character=name, member=account)
        return begun

    def campaign(self, channel=TABLE):
        return houserule.Campaign(self.folder / "discord" / f"{channel}.scene")

    def view(self, channel=TABLE):
        """From the file, and not through the bot."""
        with self.campaign(channel) as campaign:
            return campaign.scene().view()


@asynccontextmanager
async def mocked_discord():
    """Both of discord.py's addresses lead to the mock while it runs."""
    await (discord_ := MockDiscord()).start()
    try:
        with (
            mock.patch.object(discord.http.Route, "BASE", f"http://{discord_.address}/api"),
            mock.patch.object(
                discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{discord_.address}/gateway")
            ),
            # Tests call `catch_up` themselves.
            mock.patch.object(client, "WATCH_SECONDS", PATIENCE),
        ):
            yield discord_
    finally:
        await discord_.stop()


def in_a_group(test):
    """Runs an async test. The folder that pytest gives for its first argument is replaced by a Group in that folder."""

    async def session(folder, arguments):
        async with mocked_discord() as discord_, asyncio.timeout(PATIENCE):
            logging.getLogger().addHandler(group := Group(folder, discord_))
            try:
                await group.start_bot()
                await test(group, **arguments)
            finally:
                await group.stop_bot()
                logging.getLogger().removeHandler(group)
            assert discord_.faults == []

    @wraps(test)
    def run(group, **arguments):
        asyncio.run(session(group, arguments))

    return run
