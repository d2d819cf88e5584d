"""`/storyteller`, and the commands under `/scene`, which are the Storyteller's alone."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe

from houserule.base.diagnostics import error
from houserule.bot import claims, uploads
from houserule.bot.commands import completion
from houserule.bot.commands.pairs import read_pairs
from houserule.bot.messages import Attached, Message, mention
from houserule.bot.visit import Command, Visit, attended
from houserule.scenes.moves.requests import not_allowed

_Options = ParamSpec("_Options")
_WHO = "A character, a crowd such as Thug, or several with commas"
_WHY = "Your reason, for your own log"
_CASCADE = "Also take back the later moves that depend on it"

scene = app_commands.Group(name="scene", description="For the Storyteller: begin a fight, undo and overrule")


def _command(work: Callable[Concatenate[Visit, _Options], Awaitable[None]]) -> Command:
    """The only way into the group, so none of its commands can lack the check."""

    @wraps(work)
    async def checked(visit: Visit, /, *args: _Options.args, **options: _Options.kwargs) -> None:
        visit.game.require_storyteller(visit.account)
        await work(visit, *args, **options)

    return scene.command(name=work.__name__.removesuffix("_"))(attended(checked))


@app_commands.command()
@describe(member="Who it is to be; you if left out")
@attended
async def storyteller(visit: Visit, member: discord.Member | discord.User | None = None) -> None:
    """Name the Storyteller of this channel, who sees every secret"""
    if not (visit.interaction.permissions.manage_channels or visit.game.is_storyteller(visit.account)):
        raise not_allowed("only the Storyteller, or someone who may manage this channel, can name the Storyteller")
    named = _person(member).id if member else visit.account
    news = f"{mention(visit.account)} has made {mention(named)} the Storyteller of this channel."
    if named != visit.game.roster.storyteller:
        # Nobody comes by the secrets unseen: if this cannot be posted, it is not done.
        await visit.post(Message(news, pings=(named,) * (named != visit.account)), or_fail=True)
        visit.game.roster.storyteller = named
    visit.say(f"{mention(named)} is the Storyteller, and begins a fight with `/scene begin`.")


@describe(
    rules="A ruleset, or a rule file of the bot's folder; the last scene's if left out",
    cast="Everyone's sheets: a spreadsheet, stat blocks, YAML or JSON",
    hide="Whose sheets are secret, such as: Thug, Boss",
    settings="Traits and standing answers, such as: gang.tactics=sensible, aim=none",
    newcomers="Sheets of new foes, to join whoever is still standing",
    rule_file="Your own rules, in place of the option rules",
    options="Options of the rules, such as: deadly=yes",
    who="Who takes part; everyone if left out",
    real_dice="Have each roll wait for the faces of real dice",
    free="No turns: nothing happens until someone acts",
    name="What to call the scene",
    seed="Roll the same dice as another time. Players could guess a small one",
)
@autocomplete(rules=completion.rulesets)
@_command
async def begin(
    visit: Visit,
    rules: str = "",
    cast: discord.Attachment | None = None,
    hide: str = "",
    settings: str = "",
    newcomers: discord.Attachment | None = None,
    rule_file: discord.Attachment | None = None,
    options: str = "",
    who: str = "",
    real_dice: bool = False,
    free: bool = False,
    name: str | None = None,
    seed: int | None = None,
) -> None:
    """Begin a fight in this channel's campaign"""
    game = visit.game
    if game.has_scene and (await game.view())["waiting"]:
        raise error(None, "wrong-call", "a scene is under way here", "Finish it, or stop it with `/scene end`.")
    if rules and rule_file:
        raise error(
            None, "wrong-call", "give `rules` or `rule_file`, not both", "The file names its base in `extends`."
        )
    people = {"who": [who] if who else None, "hidden": [hide] * bool(hide), "inputs": read_pairs(settings)}
    manner = {"options": read_pairs(options), "real_dice": real_dice, "free": free, "name": name, "seed": seed}
    async with (
        uploads.rule_file(game, rule_file) as attached,
        uploads.cast_file(game, cast) as everyone,
        uploads.cast_file(game, newcomers) as added,
    ):
        begun = await game.begin(**(attached or {"rules": rules}), cast=everyone, add=added, **people, **manner)
    await visit.report(begun["warnings"], f"{begun['name']} has begun, under {begun['rules']}")


@_command
async def end(visit: Visit) -> None:
    """End the scene where it stands"""
    await visit.move("end_scene")


@describe(character="Whom to hand out", member="Their player; you take them back if left out")
@autocomplete(character=completion.anyone)
@_command
async def assign(visit: Visit, character: str, member: discord.Member | discord.User | None = None) -> None:
    """Give a character to a player, or take one back"""
    await claims.seat(visit, await visit.game.character(character), _person(member).id if member else None)


@describe(
    cast="Their sheets, as a file",
    name="Or a name, such as: Guard x2. Someone who was removed comes back",
    traits="For that name: TRAIT=VALUE, with commas between several",
    hidden="Keep their sheets secret",
)
@_command
async def add(
    visit: Visit, cast: discord.Attachment | None = None, name: str = "", traits: str = "", hidden: bool = False
) -> None:
    """Bring characters into the scene"""
    if bool(cast) == bool(name) or (cast and traits):
        raise error(None, "wrong-call", "attach a `cast`, or else give a `name` with its `traits`")
    async with uploads.cast_file(visit.game, cast) as file:
        await visit.move("add_characters", cast=file or {name: read_pairs(traits)}, hidden=hidden)


@describe(who=_WHO)
@autocomplete(who=completion.anyone)
@_command
async def remove(visit: Visit, who: str) -> None:
    """Take characters out of the scene"""
    await visit.move("remove_characters", who=[who])


@describe(who=_WHO)
@autocomplete(who=completion.anyone)
@_command
async def hide(visit: Visit, who: str) -> None:
    """Make sheets secret"""
    await visit.move("hide_sheets", who=[who])


@describe(who=_WHO)
@autocomplete(who=completion.anyone)
@_command
async def reveal(visit: Visit, who: str) -> None:
    """Show hidden sheets from now on"""
    await visit.move("reveal_sheets", who=[who])


@describe(who="A character, a crowd or a side", tactic="How they fight; none has you asked again")
@autocomplete(who=completion.anyone, tactic=completion.tactics)
@_command
async def tactics(visit: Visit, who: str, tactic: str) -> None:
    """Let a tactic answer for characters"""
    if (trait := (await visit.game.call("describe_scene"))["tactic_trait"]) is None:
        raise error(None, "wrong-call", "these rules have no tactics", "`/always` can take every default for someone.")
    await visit.move("set_values", values={f"{who}.{trait}": tactic})


@describe(
    who="A character, a crowd, a side, or: scene",
    trait="Which trait",
    value="Its new value. +=2 adds, and -=2 takes away",
    overrule="Allow a sheet that the rules would not",
    because=_WHY,
)
@autocomplete(who=completion.anyone, trait=completion.traits)
@_command
async def set_(visit: Visit, who: str, trait: str, value: str, overrule: bool = False, because: str = "") -> None:
    """Change a trait"""
    sign = adds[1] if (adds := re.match(r"\s*([+-]=)", value)) else ""
    values = {f"{who}.{trait}{sign}": value.strip().removeprefix(sign).strip()}
    await visit.move("set_values", values=values, overrule=overrule, because=because)


@describe(
    values="Such as: difficulty=5, pool+=2",
    at="The line of the working just after which they change",
    move="Which move; the latest if left out",
    overrule="Let through what the rules refused",
    cascade=_CASCADE,
    because=_WHY,
)
@autocomplete(at=completion.lines, move=completion.moves)
@_command
async def change(
    visit: Visit,
    values: str = "",
    at: str | None = None,
    move: str | None = None,
    overrule: bool = False,
    cascade: bool = False,
    because: str = "",
) -> None:
    """Play a move again with the same dice, and change a pool, a difficulty or a result"""
    line = _number(at) if at and at.isdecimal() else at
    request = {"move": _number(move), "overrule": overrule, "cascade": cascade, "because": because}
    await visit.move("change_move", values=read_pairs(values), at=line, **request)


@describe(move="Which move; the latest if left out", who="Or the latest of this character", cascade=_CASCADE)
@autocomplete(move=completion.moves, who=completion.anyone)
@_command
async def undo(visit: Visit, move: str | None = None, who: str | None = None, cascade: bool = False) -> None:
    """Take back a move"""
    await visit.move("undo_move", move=_number(move), who=who, cascade=cascade)


@_command
async def redo(visit: Visit) -> None:
    """Put back what you have just undone"""
    await visit.move("redo_move")


@describe(
    rules="A ruleset, or a rule file of the bot's folder",
    options="Such as: deadly=yes",
    now="Do not wait for the actions that are under way",
)
@autocomplete(rules=completion.rulesets)
@_command
async def rules_(visit: Visit, rules: str, options: str = "", now: bool = False) -> None:
    """Go on under other rules, or under a rule file that has been edited"""
    await visit.move("use_rules", rules=rules, options=read_pairs(options), now=now)


@_command
async def export(visit: Visit) -> None:
    """Get everyone's sheets as a spreadsheet, and the scene as JSON"""
    sheets, whole = await visit.game.call("export_sheets"), await visit.game.call("export_scene")
    files = Attached("sheets.csv", sheets["text"]), Attached("scene.json", await asyncio.to_thread(json.dumps, whole))
    visit.replies.append(Message("These hold every secret, so they are not for players.", files=files))


def _number(text: str | None) -> int | None:
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise error(None, "wrong-call", f"`{text}` is not the number of a move or a line", "Pick one from the list.")
    return None if text is None else int(text)


def _person(member: discord.Member | discord.User) -> discord.Member:
    if not isinstance(member, discord.Member):
        raise error(None, "wrong-call", "they are not in this server", "Name one of its members.")
    if member.bot:
        raise error(None, "wrong-call", "a bot cannot play", "Name a person.")
    return member


COMMANDS: tuple[Command | app_commands.Group, ...] = (storyteller, scene)
