"""Attached files. They are untrusted, so only a worker reads them as rules or as sheets."""

import asyncio
import re
import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import discord

from houserule.base import limits
from houserule.base.diagnostics import Fault, error
from houserule.bot.game import UPLOADS, Game
from houserule.bot.visit import SEND_FAILURES
from houserule.read.bundle import is_bundle
from houserule.read.files import source_of
from houserule.read.locate import BUNDLE_SUFFIX, SUFFIXES
from houserule.service.folder import CAST_SUFFIXES
from houserule.service.requests import Data

_NAME_LENGTH = 80


class Upload(NamedTuple):
    name: str
    data: bytes


async def download(attachment: discord.Attachment, suffixes: tuple[str, ...] = CAST_SUFFIXES) -> Upload:
    name = re.sub(r"[^\w.-]+", "_", attachment.filename, flags=re.ASCII)[-_NAME_LENGTH:].lstrip(".")
    if not name.lower().endswith(suffixes):
        raise error(None, "wrong-call", f"`{name}` has to end in {' or '.join(suffixes)}")
    if attachment.size > limits.FILE_BYTES:
        raise error(None, "limit", f"`{name}` is larger than {limits.FILE_BYTES:,} bytes", "Attach a smaller file.")
    try:
        return Upload(name, await attachment.read())
    except SEND_FAILURES:
        raise error(None, "unreadable-file", f"Discord did not hand over `{name}`", "Attach it again.") from None


@asynccontextmanager
async def rule_file(game: Game, attachment: discord.Attachment | None) -> AsyncIterator[Data]:
    """As the fields of a request. One file goes as text, so that it can extend those of the folder by their names."""
    if attachment is None:
        yield {}
    elif is_bundle((upload := await download(attachment, (*SUFFIXES, BUNDLE_SUFFIX))).name):
        async with _for_a_moment(game, upload) as file:
            yield {"rules": file}
    else:
        try:
            source = await asyncio.to_thread(source_of, upload.data, upload.name)
        except Fault as fault:
            raise fault.at(None) from None
        yield {"rules": upload.name, "text": source.text}


@asynccontextmanager
async def cast_file(game: Game, attachment: discord.Attachment | None) -> AsyncIterator[str | None]:
    if attachment is None:
        yield None
    else:
        async with _for_a_moment(game, await download(attachment)) as file:
            yield file


@asynccontextmanager
async def _for_a_moment(game: Game, upload: Upload) -> AsyncIterator[str]:
    """Its name in the folder, which no other channel can guess, for as long as the service needs it."""
    place = f"{game.channel}-{secrets.token_hex(8)}"
    try:
        yield await store(game, place, upload)
    finally:
        await discard(game, place)


async def store(game: Game, place: str, upload: Upload) -> str:
    def write() -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(upload.data)

    path = _folder(game, place) / upload.name
    await asyncio.to_thread(write)
    return path.relative_to(game.engine.folder).as_posix()


async def stored(game: Game, place: str) -> Upload | None:
    def read() -> Upload | None:
        return next((Upload(path.name, path.read_bytes()) for path in _folder(game, place).glob("*")), None)

    return await asyncio.to_thread(read)


async def discard(game: Game, place: str) -> None:
    await asyncio.to_thread(shutil.rmtree, _folder(game, place), ignore_errors=True)


def _folder(game: Game, place: str) -> Path:
    return game.engine.folder / f"{UPLOADS}{place}"
