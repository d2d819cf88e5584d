"""How a character gets a player. A claim opens a sheet's secrets, so each one waits for the Storyteller."""

import discord

from houserule.base.diagnostics import HouseruleError, error
from houserule.base.spelling import fold
from houserule.bot import uploads
from houserule.bot.messages import Attached, Message, button, controls, custom_id, escaped, mention, token
from houserule.bot.uploads import Upload
from houserule.bot.visit import Visit
from houserule.scenes.moves.requests import not_allowed
from houserule.session.standing_answers import crowd_of

_ASKED = "The Storyteller has been asked."


async def request(visit: Visit, typed: str) -> None:
    name = await visit.game.character(typed)
    _check_is_free(visit, name)
    allow = button("Allow", custom_id("allow", visit.account, token(name)), is_default=True)
    await _ask_storyteller(visit, f"asks to play **{escaped(name)}**.", [allow])


async def allow(account: int, character: str, visit: Visit) -> None:
    visit.game.require_storyteller(visit.account)
    if (name := next((each for each in (await visit.game.view())["cast"] if token(each) == character), None)) is None:
        raise error(None, "unknown-name", "that character is no longer in the scene")
    if visit.game.roster.players.get(name) != account:
        _check_is_free(visit, name)
    await seat(visit, name, account)


async def seat(visit: Visit, name: str, account: int | None) -> None:
    """With no account, the character goes back to the Storyteller."""
    players = visit.game.roster.players
    players.pop(name, None)
    players.update({name: account} if account else {})
    await visit.settle(f"{mention(account) if account else 'The Storyteller'} plays **{escaped(name)}**.")
    await visit.announce()


async def offer(visit: Visit, attachment: discord.Attachment) -> None:
    """Keeps a player's own sheet, in place of any that they sent before, until the Storyteller lets it in."""
    upload, place = await uploads.download(attachment), _place(visit, visit.account)
    await uploads.discard(visit.game, place)
    try:
        name = await _newcomer(visit, await uploads.store(visit.game, place, upload))
    except HouseruleError:
        await uploads.discard(visit.game, place)
        raise
    which = visit.account, _digest(upload)
    buttons = [button("Allow", custom_id("admit", *which), True), button("See the sheet", custom_id("inspect", *which))]
    await _ask_storyteller(visit, f"asks to join as **{escaped(name)}**, with a sheet of their own.", buttons)


async def inspect(account: int, digest: str, visit: Visit) -> None:
    upload = await _offered(visit, account, digest)
    visit.replies.append(Message(f"The sheet that {mention(account)} sent.", files=(Attached(*upload),)))


async def admit(account: int, digest: str, visit: Visit) -> None:
    place = _place(visit, account)
    file = await uploads.store(visit.game, place, await _offered(visit, account, digest))
    name = await _newcomer(visit, file)
    made = await visit.game.move("add_characters", cast=file)
    await uploads.discard(visit.game, place)
    await seat(visit, name, account)
    await visit.report(made["warnings"], made["text"])


async def _offered(visit: Visit, account: int, digest: str) -> Upload:
    visit.game.require_storyteller(visit.account)
    upload = await uploads.stored(visit.game, _place(visit, account))
    if upload is None or _digest(upload) != digest:
        raise error(None, "missing-file", "that sheet has been let in already, or its player has sent another")
    return upload


async def _newcomer(visit: Visit, file: str) -> str:
    """The name on a sheet. It has to be new, or the sheet's sender would be given someone else's character."""
    try:
        people = (await visit.game.call("preview_scene", add=file))["people"]
    except HouseruleError as failure:
        # The service reads it as the Storyteller, whose errors may quote a secret.
        if visit.game.has_scene and not visit.game.is_storyteller(visit.account):
            own = [each for each in failure.diagnostics if each.file == file or file in each.message]
            raise HouseruleError(own) if own else _unreadable() from None
        raise
    if len(new := [each["name"] for each in people if each["is_new"]]) != 1:
        raise error(None, "wrong-call", f"that file has {len(new)} characters", "Attach the sheet of just one.")
    # A newcomer whose name is taken has been given a number.
    if fold(crowd_of(new[0])[0]) in {fold(crowd_of(each["name"])[0]) for each in people if not each["is_new"]}:
        raise error(None, "bad-name", "the name on that sheet is taken", "Choose another, or use `/claim`.")
    return str(new[0])


def _unreadable() -> HouseruleError:
    return error(None, "hidden-fault", "that sheet cannot be taken in", "The Storyteller can try `/scene add` on it.")


async def _ask_storyteller(visit: Visit, what: str, buttons: list[discord.ui.Button[discord.ui.View]]) -> None:
    if (storyteller := visit.game.roster.storyteller) is None:
        return visit.game.require_storyteller(visit.account)
    text = f"{mention(storyteller)}: {mention(visit.account)} {what}"
    await visit.post(Message(text, controls(buttons), pings=(storyteller,)))
    return visit.say(_ASKED)


def _check_is_free(visit: Visit, name: str) -> None:
    if name in visit.game.roster.players:
        raise not_allowed(f"{name} has a player already", "The Storyteller can change that with `/scene assign`.")


def _place(visit: Visit, account: int) -> str:
    return f"{visit.game.channel}-from-{account}"


def _digest(upload: Upload) -> str:
    return token([upload.name, upload.data.hex()])
