"""A stand-in for Discord on loopback: its HTTP API, its gateway and its files, as far as the bot uses them.

It turns down what Discord would, and lists that under `faults`. People act only on what they can see.
"""

import asyncio
import itertools
import json
import re
from dataclasses import dataclass, field

from aiohttp import web

from bot import discord_limits

TOKEN, APPLICATION, SERVER, TABLE, THREAD = "a-token", 900, 50, 100, 200
EPHEMERAL = 64
MANAGE_CHANNELS, VIEW, SEND, ATTACH, SEND_IN_THREADS = (1 << each for each in (4, 10, 11, 15, 38))
COMMAND, CLICK, COMPLETION, FORM = 2, 3, 4, 5
# The responses that Discord takes for each kind of interaction.
_RESPONSES = {COMMAND: {4, 5, 9}, CLICK: {4, 5, 6, 7, 9}, COMPLETION: {8}, FORM: {4, 5, 6, 7}}
_OPTION_TYPES = {3: str, 4: int, 5: bool, 6: int, 11: tuple}
_TIME = "2024-01-01T00:00:00+00:00"


def user(account):
    data = {"id": str(account), "username": f"user{account}", "discriminator": "0", "avatar": None}
    return data | {"bot": account == APPLICATION}


@dataclass(eq=False)
class Message:
    """One that is `only_for` an account is ephemeral, or in a direct message."""

    id: int
    channel: int
    only_for: int | None
    content: str = ""
    rows: list = field(default_factory=list)
    files: dict = field(default_factory=dict)
    pings: set = field(default_factory=set)
    is_deleted: bool = False

    @property
    def controls(self):
        return [each for row in self.rows for each in row["components"]]

    @property
    def buttons(self):
        return [each["label"] for each in self.controls if each["type"] == 2]

    @property
    def options(self):
        return [option["label"] for each in self.controls for option in each.get("options", ())]

    @property
    def text(self):
        """As it reads: without the escapes, and with what its controls and files say."""
        options = (option for each in self.controls for option in each.get("options", ()))
        remarks = [each.get("description", "") for each in options]
        files = [each.decode(errors="replace") for each in self.files.values()]
        content = re.sub(r"(`[^`]+`)|\\(.)|\*|\u200b", lambda found: found[1] or found[2] or "", self.content)
        return "\n".join(filter(None, [content, *self.buttons, *self.options, *remarks, *files]))


@dataclass(eq=False)
class Interaction:
    payload: dict
    account: int
    channel: int
    clicked: Message | None
    response: dict | None = None
    original: Message | None = None
    replies: list = field(default_factory=list)
    # Three seconds have passed with no response, or fifteen minutes with one.
    is_expired: bool = False

    @property
    def text(self):
        return "\n".join(each.text for each in self.replies)

    @property
    def panel(self):
        return self.replies[-1]

    @property
    def fields(self):
        """Those of the form that it opened."""
        return {each["label"].lower(): each["component"] for each in self.response["data"]["components"]}


class MockDiscord:
    def __init__(self):
        self.messages, self.interactions, self.faults, self.commands = [], {}, [], []
        # Everything that an account was ever shown, edits and completions included. None is the channel.
        self.shown = {}
        self.managers, self.outsiders, self.shut, self.is_public = set(), set(), set(), False
        # What the bot was granted with its invitation, and how many of its next messages are over the rate limit.
        self.permissions, self.too_fast, self.file_bytes = 0, 0, 10 * 2**20
        self.connected = asyncio.Event()
        self._ids, self._files, self._socket = itertools.count(10**17), {}, None

    async def start(self):
        app = web.Application(middlewares=[self._strict], client_max_size=2**25)
        webhook = "/api/webhooks/{application}/{token}"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{application}/commands", self._register),
                web.post("/api/users/@me/channels", self._open_direct),
                web.post("/api/channels/{channel}/messages", self._post),
                web.post("/api/interactions/{id}/{token}/callback", self._respond),
                web.post(webhook, self._follow_up),
                web.patch(webhook + "/messages/@original", self._edit),
                web.delete(webhook + "/messages/@original", self._delete),
            ]
        )
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    # What people do

    def command(self, account, name, /, channel=TABLE, focused=None, **values):
        """A file is given as its name and its bytes."""
        first, *rest = name.split()
        declared = next(each for each in self.commands if each["name"] == first)
        for word in rest:
            declared = next(each for each in declared["options"] if each["name"] == word)
        known, resolved = {each["name"]: each for each in declared.get("options", ())}, {}
        assert known[focused]["autocomplete"] if focused else all(k in values for k in known if known[k]["required"])
        options = [
            self._option(known[key], value, resolved) | {"focused": key == focused} for key, value in values.items()
        ]
        for word in rest:
            options = [{"name": word, "type": 1, "options": options}]
        data = {"id": "1", "name": first, "type": 1, "options": options, "resolved": resolved}
        return self._interaction(COMPLETION if focused else COMMAND, data, account, channel)

    def click(self, account, message, *labels):
        """On a button, or on options of one menu."""
        assert message.only_for in (None, account) and not message.is_deleted, "they cannot see that message"
        for each in message.controls:
            options = {option["label"]: option["value"] for option in each.get("options", ())}
            if (each.get("label"),) == labels or (options.keys() >= set(labels) and len(labels) <= each["max_values"]):
                values = {"values": [options[label] for label in labels]} if options else {}
                data = {"custom_id": each["custom_id"], "component_type": each["type"]} | values
                return self._interaction(CLICK, data, account, message.channel, message)
        raise AssertionError(f"{labels} is not in: {message.text}")

    def submit(self, click, text="", **picked):
        """Menus go by their labels in lower case. One that is not named stays as it came."""
        fields = []
        for name, each in click.fields.items():
            given = {"value": text}
            if each["type"] == 3:
                values = {option["label"]: option["value"] for option in each["options"]}
                labels = picked.pop(name, [option["label"] for option in each["options"] if option["default"]])
                assert each["min_values"] <= len(labels) <= each["max_values"]
                given = {"values": [values[label] for label in labels]}
            assert any(given.values()) or not each["required"], f"{name} has to be filled in"
            fields.append({"type": 18, "component": {"type": each["type"], "custom_id": each["custom_id"]} | given})
        assert not picked, "the form has no such menu"
        data = {"custom_id": click.response["data"]["custom_id"], "components": fields}
        return self._interaction(FORM, data, click.account, click.channel, click.clicked)

    async def dispatch(self, interaction):
        await self._event("INTERACTION_CREATE", interaction.payload)

    def posts(self, channel=TABLE):
        return [each for each in self.messages if each.channel == channel and each.only_for is None]

    def latest_with(self, button):
        return next(each for each in reversed(self.posts()) if button in each.buttons)

    def seen_by(self, account):
        return "\n".join(text for reader in {None, account} for text in self.shown.get(reader, ()))

    def _option(self, declared, value, resolved):
        assert type(value) is _OPTION_TYPES[declared["type"]]
        if declared["type"] == 6:
            resolved.setdefault("users", {})[str(value)] = user(value)
            if value not in self.outsiders:
                resolved.setdefault("members", {})[str(value)] = {"roles": [], "flags": 0}
        if declared["type"] == 11:
            (name, content), value = value, next(self._ids)
            self._files[str(value)], url = content, f"http://{self.address}/files/{value}"
            attachment = {"id": value, "filename": name, "size": len(content), "url": url, "proxy_url": url}
            resolved.setdefault("attachments", {})[str(value)] = attachment
        value = str(value) if declared["type"] in (6, 11) else value
        return {"name": declared["name"], "type": declared["type"], "value": value}

    def _interaction(self, kind, data, account, channel, clicked=None):
        id_, permissions = str(next(self._ids)), str(MANAGE_CHANNELS * (account in self.managers))
        payload = {"id": id_, "application_id": str(APPLICATION), "type": kind, "token": f"t{id_}", "version": 1}
        payload |= {"data": data, "guild_id": str(SERVER), "attachment_size_limit": self.file_bytes}
        payload["channel"] = _channel(channel)
        payload["member"] = {"user": user(account), "roles": [], "flags": 0, "permissions": permissions}
        payload |= {"message": self._as_json(clicked)} if clicked else {}
        self.interactions[payload["token"]] = interaction = Interaction(payload, account, channel, clicked)
        return interaction

    # What the bot calls

    @web.middleware
    async def _strict(self, request, handler):
        has_own_token = not request.path.startswith("/api/") or "token" in request.match_info
        if not has_own_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if "token" in request.match_info and self.interactions[request.match_info["token"]].is_expired:
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        if self.too_fast and request.path.startswith(("/api/channels", "/api/webhooks")):
            self.too_fast -= 1
            return _json({"message": "You are being rate limited.", "retry_after": 0.001, "global": False}, 429)
        try:
            return await handler(request)
        except Exception as fault:
            self.faults.append(f"{request.method} {request.path}: {fault!r}")
            return _json({"message": str(fault), "code": 50035}, 400)

    async def _gateway(self, request):
        self._socket, self._sequence = socket, _ = web.WebSocketResponse(), itertools.count(1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for message in socket:
            if (sent := message.json())["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                # Members, presences and the content of messages need Discord's approval.
                assert sent["d"]["token"] == TOKEN and not sent["d"]["intents"] & (2 | 256 | 32768)
                ready = {"user": user(APPLICATION), "guilds": [{"id": SERVER, "unavailable": True}], "session_id": "s"}
                await self._event("READY", ready | {"resume_gateway_url": f"ws://{self.address}/gateway"})
                server = {"id": SERVER, "name": "club", "unavailable": False, "channels": [_channel(TABLE)]}
                await self._event("GUILD_CREATE", server)
                self.connected.set()
        return socket

    async def _event(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _file(self, request):
        return web.Response(body=self._files[request.match_info["id"]])

    async def _me(self, request):
        return _json(user(APPLICATION))

    async def _application(self, request):
        data = {"id": str(APPLICATION), "name": "bot", "description": "", "icon": None, "verify_key": ""}
        return _json(data | {"bot_public": self.is_public, "bot_require_code_grant": False, "owner": user(1)})

    async def _register(self, request):
        discord_limits.check_commands(commands := await request.json())
        self.commands = commands
        return _json([])

    async def _open_direct(self, request):
        """The channel of a direct message has the id of its account, which is below that of any other."""
        account = (await request.json())["recipient_id"]
        return _json({"id": account, "type": 1, "recipients": [user(account)]})

    async def _post(self, request):
        channel, (body, files) = int(request.match_info["channel"]), await _body(request)
        is_direct = channel < TABLE
        needed = VIEW | (SEND_IN_THREADS if channel == THREAD else SEND) | ATTACH * bool(files)
        if channel in self.shut or (needed & ~self.permissions and not is_direct):
            return _json({"message": "Forbidden", "code": 50007 if is_direct else 50013}, 403)
        assert not body.get("flags", 0) & EPHEMERAL, "only the reply to an interaction can be private"
        return self._write(self._new(channel, channel if is_direct else None), body, files)

    async def _respond(self, request):
        interaction, response = self.interactions[request.match_info["token"]], await request.json()
        assert interaction.response is None, "an interaction has had its one response"
        assert response["type"] in _RESPONSES[interaction.payload["type"]]
        kind, data = response["type"], response.get("data", {})
        assert kind != 6 or interaction.clicked, "there is no message to update"
        if kind == 5:
            interaction.original = self._new(interaction.channel, _reader(interaction, data))
        elif kind == 6:
            interaction.original = interaction.clicked
        elif kind == 8:
            discord_limits.check_completions(data["choices"])
            self.shown.setdefault(interaction.account, []).extend(each["name"] for each in data["choices"])
        else:
            assert kind == 9, "this mock takes no message as a first response"
            discord_limits.check_form(data)
            self.shown.setdefault(interaction.account, []).append(json.dumps(data))
        interaction.response = response
        return _json({"interaction": {"id": interaction.payload["id"], "type": interaction.payload["type"]}})

    def _acknowledged(self, request):
        interaction = self.interactions[request.match_info["token"]]
        assert interaction.original is not None, "the interaction has not been acknowledged"
        return interaction

    async def _follow_up(self, request):
        interaction, (body, files) = self._acknowledged(request), await _body(request)
        # While the bot is thinking, a follow-up takes that message's place, and is as public as it.
        is_thinking = not (interaction.original.content or interaction.original.is_deleted)
        message = interaction.original if is_thinking else self._new(interaction.channel, _reader(interaction, body))
        interaction.replies.append(message)
        return self._write(message, body, files)

    async def _edit(self, request):
        if (interaction := self._acknowledged(request)).original.is_deleted:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        # The message whose button was clicked may be everyone's.
        interaction.replies += [interaction.original] * (interaction.original.only_for is not None)
        return self._write(interaction.original, *await _body(request))

    async def _delete(self, request):
        if (message := self._acknowledged(request).original).is_deleted:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        message.is_deleted = True
        return web.Response(status=204)

    def _new(self, channel, only_for):
        self.messages.append(message := Message(next(self._ids), channel, only_for))
        return message

    def _write(self, message, body, files):
        discord_limits.check_message(body, files)
        assert all(len(each) <= self.file_bytes for each in files.values()), "a file is too large"
        is_new = not message.content
        message.content, message.files = body.get("content") or "", files or message.files
        message.rows = body.get("components", message.rows) or []
        allowed = body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]})
        assert not allowed.get("parse") and not allowed.get("roles"), "a message may mention whomever its text names"
        named = set(map(int, re.findall(r"<@!?(\d+)>", message.content)))
        # An edit notifies nobody.
        message.pings = named & set(map(int, allowed.get("users", ()))) if is_new else message.pings
        self.shown.setdefault(message.only_for, []).append(message.text)
        return _json(self._as_json(message))

    def _as_json(self, message):
        data = {"id": str(message.id), "channel_id": str(message.channel), "author": user(APPLICATION), "type": 0}
        data |= {"content": message.content, "components": message.rows, "timestamp": _TIME}
        return data | {"flags": EPHEMERAL * (message.only_for is not None)}


def _channel(id_):
    """A post in a forum is a thread too."""
    data = {"id": str(id_), "guild_id": str(SERVER), "type": 0, "name": "table", "position": 0}
    age = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _TIME, "locked": False}
    thread = {"type": 11, "parent_id": str(TABLE), "owner_id": "1", "message_count": 0, "member_count": 1}
    return data | (thread | {"thread_metadata": age} if id_ == THREAD else {})


def _reader(interaction, body):
    return interaction.account if body.get("flags", 0) & EPHEMERAL else None


def _json(data, status=200):
    """discord.py takes a body for JSON only if its type names no character set, and a 429 without `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 mock"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


async def _body(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    parts = dict(await request.post())
    body, files = json.loads(parts.pop("payload_json")), {}
    for each in parts.values():
        with each.file as file:
            files[each.filename] = file.read()
    return body, files
