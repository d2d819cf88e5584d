"""One channel's campaign, and what an account may see and do in it."""

import asyncio
import re
from typing import Any

from houserule.base.diagnostics import error
from houserule.base.spelling import listing, match_name, suggest
from houserule.bot.engine import Engine
from houserule.bot.roster import RosterFile
from houserule.scenes.moves.requests import not_allowed
from houserule.scenes.viewers import GAME_MASTER, PUBLIC
from houserule.service.requests import Data

SUBFOLDER = "discord"
UPLOADS = f"{SUBFOLDER}/upload-"
ROSTER_SUFFIX = ".players"
# Each takes a post up to its last paragraph with such a title. A NUL stands between its messages.
_ENDINGS = [
    re.compile(rf"(.*)(?:^|\n\n|\0)(?:{title})(?:[\n\0]|$)", re.DOTALL)
    for title in (
        r"\*\*Waiting for\*\*|\*\*The scene is over\.\*\*|Nobody owes an answer\.",
        r"\*\*How things stand\*\*",
    )
]


class Game:
    """Read from the disk for each interaction, so a restart loses nothing. Its scene is the one that was begun last."""

    def __init__(self, engine: Engine, channel: int) -> None:
        """Reads files. `open` does so off the event loop."""
        self.engine, self.channel = engine, channel
        self.file = f"{SUBFOLDER}/{channel}.scene"
        self.has_scene = (engine.folder / self.file).exists()
        self._saved = RosterFile.open((engine.folder / self.file).with_suffix(ROSTER_SUFFIX))
        self.roster = self._saved.roster()
        self._views: dict[str, Data] = {}
        self._stories: dict[tuple[str, int, int], list[str]] = {}

    @classmethod
    async def open(cls, engine: Engine, channel: int) -> "Game":
        return await asyncio.to_thread(cls, engine, channel)

    async def save(self) -> None:
        self._saved = await asyncio.to_thread(self._saved.save, self.roster)

    async def call(self, operation: str, /, **request: Any) -> Data:
        """An operation on the campaign."""
        if not self.has_scene:
            hint = "The Storyteller begins one with `/scene begin`. `/help` tells more."
            raise error(None, "missing-file", "this channel has no scene yet", hint)
        return await self.engine.call(self.channel, operation, {"file": self.file, **request})

    async def begin(self, **request: Any) -> Data:
        begun = await self.engine.call(self.channel, "new_scene", {"file": self.file, **request})
        self.has_scene, self._views, self._stories = True, {GAME_MASTER: begun}, {}
        return begun

    async def move(self, operation: str, /, **request: Any) -> Data:
        """Gives the move as its maker sees it."""
        self._views = {}
        view = await self.call(operation, **request)
        self._views[view["viewer"]] = view
        return dict(view["made"])

    async def view(self, viewer: str = PUBLIC) -> Data:
        if viewer not in self._views:
            self._views[viewer] = view = await self.call("view_scene", viewer=viewer)
            self.roster.follow(view["name"], view["move"])
        return self._views[viewer]

    async def posts(self, viewer: str, after: int, **request: Any) -> list[str]:
        request = {"style": "discord", "brief": True} | request
        return list((await self.call("scene_posts", viewer=viewer, after=after, **request))["posts"])

    async def story(self, viewer: str, after: int, until: int) -> list[str]:
        """The posts of those moves, with the boxes and conditions that they leave, but not who is waited for."""
        if (key := (viewer, after, until)) not in self._stories:
            text = "\0".join(await self.posts(viewer, after, until=until))
            for ending in _ENDINGS:
                text = found[1] if (found := ending.match(text)) else text
            self._stories[key] = list(filter(None, text.split("\0")))
        return self._stories[key]

    def is_storyteller(self, account: int) -> bool:
        return account == self.roster.storyteller

    def require_storyteller(self, account: int) -> None:
        if self.roster.storyteller is None:
            hint = "Someone who may manage this channel names one with `/storyteller`."
            raise not_allowed("this channel has no Storyteller yet", hint)
        if not self.is_storyteller(account):
            raise not_allowed("that is for the Storyteller alone")

    async def viewers(self, account: int) -> list[str]:
        """The names that an account plays under in this scene. An onlooker has none."""
        if self.is_storyteller(account):
            return [GAME_MASTER]
        cast = (await self.view())["cast"]
        return [name for name in self.roster.characters_of(account) if name in cast]

    async def own(self, account: int) -> list[str]:
        """Like `viewers`, for a move. An onlooker is turned down."""
        if not (viewers := await self.viewers(account)):
            raise not_allowed("you have no character in this scene", "Ask for one with `/claim`.")
        return viewers

    async def player(self, account: int, character: str | None = None) -> str:
        """Whom an account moves as: the character named, their only one, or the only one who is waited for."""
        if self.is_storyteller(account) and character:
            return await self.character(character)
        own = await self.own(account)
        if character:
            if (name := match_name(character, own)) is None:
                raise not_allowed(f"`{character}` is not yours to play", f"You play {listing(own)}.")
            return name
        if len(own) > 1 and len(asked := {by for by, _ in await self.questions(account)}) == 1:
            return asked.pop()
        if len(own) > 1:
            raise error(None, "ambiguous", f"you play {listing(own)}", "Say which with `character`.")
        return own[0]

    async def viewer(self, account: int, character: str | None = None) -> str:
        """Like `player`, for a look. An onlooker gets the public's."""
        return await self.player(account, character) if character or await self.viewers(account) else PUBLIC

    async def character(self, typed: str) -> str:
        cast = (await self.view())["cast"]
        if (name := match_name(typed, cast)) is None:
            raise error(None, "unknown-name", f"there is no character called `{typed}`", suggest(typed, cast))
        return name

    async def question(self, account: int, id_: str | None) -> tuple[str, Data]:
        """One of `questions`: that with the id, or else the account's own if it has just one."""
        everyone = await self.questions(account)
        own = [pair for pair in everyone if self.roster.account_for(pair[1]["who"]) == account]
        found = [pair for pair in everyone if pair[1]["id"] == id_] if id_ else own
        if len(found) > 1:
            raise error(None, "ambiguous", f"you have {len(found)} open questions", "Say which with `question`.")
        if not found:
            message = f"question {id_} is not open to you" if id_ else "nothing is asked of you now"
            raise error(None, "not-asked", message, "`/questions` shows what is open.")
        return found[0]

    async def questions(self, account: int) -> list[tuple[str, Data]]:
        """The open questions that an account may answer, each with the name to answer under. Their own come first."""
        found = [
            (viewer, each)
            for viewer in await self.viewers(account)
            for each in (await self.view(viewer))["waiting"]
            if viewer in (GAME_MASTER, each["who"])
        ]
        return sorted(found, key=lambda pair: self.roster.account_for(pair[1]["who"]) != account)
