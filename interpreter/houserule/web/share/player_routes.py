"""All that a player's link can reach. The campaign and the character come from the link, and never from a field."""

import asyncio
import hashlib
import json
import time
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, create_model

from houserule.service.problems import Problem
from houserule.service.requests import Data
from houserule.service.service import OPERATIONS
from houserule.web import models
from houserule.web.responses import json_response
from houserule.web.share.guard import link_of
from houserule.web.share.links import Link
from houserule.web.share.sharing import Sharing

# Proxies and phones give up on a request after half a minute or so.
_SECONDS_TO_WAIT = 20
_MOST_MOVES = 400

# By path: the operation, and those of its fields that a player may give.
MOVES = {
    "do": ("take_action", ("action", "inputs", "dice", "adjust", "secretly")),
    "answer": ("answer_question", ("answers", "question", "dice", "adjust")),
    "declare": ("declare_turn", ("line", "who")),
    "withdraw": ("withdraw_declaration", ("who",)),
    "roll": ("give_roll", ("dice", "question", "adjust")),
    "pool": ("roll_pool", ("pool", "who", "dice", "secretly")),
    "adjust": ("adjust_roll", ("adjust", "who", "question")),
    "always": ("set_standing_answers", ("answers", "auto", "forget")),
}

router = APIRouter(prefix="/api/player")


class _Seat(models.Query):
    character: str | None = Field(None, description="Which of the link's characters; by default, the first.")


class _Look(_Seat):
    seen: str = Field("", description="The `stamp` of the last answer. This one then waits for a change.")
    last: int = Field(20, ge=1, le=_MOST_MOVES)


class _Odds(_Seat):
    line: str | None = Field(None, description="A turn in one line, for the odds of its first action.")


class _Move(models.Body):
    character: str | None = None
    scene: str | None = Field(None, description="The scene on the player's screen. If it is not theirs now, no move.")
    because: str = Field("", max_length=200)
    key: str | None = Field(None, max_length=100)


@router.get("/view")
async def view(request: Request, asked: Annotated[_Look, Query()]) -> Response:
    """With nothing new after a while, the answer has only the `stamp`."""
    sharing = _sharing(request)
    link, until = link_of(request, sharing.links), time.monotonic() + _SECONDS_TO_WAIT
    stamp = _stamp(link, await sharing.stamp(link.file))
    while stamp == asked.seen:
        if time.monotonic() > until or sharing.is_stopping or await request.is_disconnected():
            return json_response({"stamp": stamp})
        of_file = await sharing.next_stamp(link.file)
        stamp = _stamp(link := link_of(request, sharing.links), of_file)
    character = _character(link, asked.character)
    others = [name for name in link.characters if name != character]
    seen = await _result(request, "seat_view", file=link.file, character=character, others=others, last=asked.last)
    return json_response(seen | {"stamp": stamp, "character": character, "characters": link.characters})


@router.get("/rules")
async def rules(request: Request, asked: Annotated[_Seat, Query()]) -> Response:
    link = link_of(request, _sharing(request).links)
    character = _character(link, asked.character)
    return json_response(await _result(request, "seat_rules", file=link.file, character=character))


@router.get("/odds")
async def odds(request: Request, asked: Annotated[_Odds, Query()]) -> Response:
    """All the players' odds share one worker, and wait for it apart from their links' other requests."""
    sharing = _sharing(request)
    _character(link_of(request, sharing.links), asked.character)
    # A page drops its request with each tap. Left in the queue, those would use up what the link may have open.
    await request.body()
    turn, dropped = asyncio.ensure_future(sharing.turn_for_odds.acquire()), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([turn, dropped], return_when=asyncio.FIRST_COMPLETED)
        link = link_of(request, sharing.links)
        if dropped.done() or (character := _character(link, asked.character)) is None:
            return json_response({"forecasts": []})
        scene = await _scene(request, link, character, None)
        fields = {"file": link.file, "scene": scene, "viewer": character, "line": asked.line}
        return json_response(await sharing.result("choice_odds", fields))
    finally:
        dropped.cancel()
        if not turn.cancel():
            sharing.turn_for_odds.release()


def _add_move(path: str, operation: str, allowed: tuple[str, ...]) -> None:
    declared = models.request_model(OPERATIONS[operation].request, models.Body).model_fields
    own: Data = {name: (declared[name].annotation, declared[name]) for name in allowed}
    Fields: Any = create_model(f"Player{path.title()}", __base__=_Move, **own)

    async def move(request: Request, asked: Fields) -> Response:
        link = link_of(request, _sharing(request).links)
        if (character := _character(link, asked.character)) is None:
            raise Problem("forbidden", "not-allowed", "this link is only for watching")
        scene = await _scene(request, link, character, asked.scene)
        # A key of one link's can never pass for another's.
        key = asked.key and f"link {link.id} {asked.key}"
        fields = asked.model_dump(include={*allowed, "because"})
        found = await _result(request, operation, **fields, file=link.file, scene=scene, by=character, key=key)
        return json_response({"made": found["made"]})

    router.add_api_route(f"/{path}", move, methods=["POST"], name=operation)


def _sharing(request: Request) -> Sharing:
    sharing: Sharing = request.app.state.sharing
    return sharing


def _character(link: Link, chosen: str | None) -> str | None:
    if chosen is None:
        return next(iter(link.characters), None)
    if chosen not in link.characters:
        raise Problem("forbidden", "not-yours", "this link is not for that character", "Ask the Storyteller.")
    return chosen


async def _scene(request: Request, link: Link, character: str, on_screen: str | None) -> str:
    scene: str | None = (await _result(request, "seat", file=link.file, character=character))["scene"]
    if scene is None:
        raise Problem("conflict", "not-allowed", f"{character} is in no scene")
    if on_screen not in (None, scene):
        raise Problem("conflict", "not-allowed", f"{character} is in another scene now", "Nothing was changed.")
    return scene


async def _result(request: Request, operation: str, /, **fields: Any) -> Data:
    sharing = _sharing(request)
    async with request.state.usage.turn:
        # The link may have been revoked while this request waited for its turn.
        link_of(request, sharing.links)
        return await sharing.result(operation, fields)


def _stamp(link: Link, of_file: str) -> str:
    return hashlib.sha256(json.dumps([of_file, link.characters]).encode()).hexdigest()[:16]


for path, (operation, allowed) in MOVES.items():
    _add_move(path, operation, allowed)
