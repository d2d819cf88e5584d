"""Text and controls within Discord's limits. Whatever comes from a user or a rule file goes through here."""

import hashlib
import io
import json
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import discord

from houserule.base.diagnostics import HouseruleError, printable
from houserule.base.spelling import capital
from houserule.bot.game import UPLOADS
from houserule.markup.chat import DISCORD_LIMIT, Line, as_discord

MOST_CHOICES, MOST_MESSAGES = 25, 4
TITLE_LENGTH, BUTTON_LENGTH, CHOICE_LENGTH = 45, 80, 100
_TYPED_LENGTH = 2000
_MOST_FINDINGS = 8
# Escaping can make a text three times as long.
_SENTENCE_LENGTH = 600
_CUSTOM_ID = "houserule"
_BEFORE_A_REMARK = " \u203a "
# An attached file is called what its sender called it, and not by where the bot has put it.
_STORED_AT = re.compile(rf"{UPLOADS}[\w-]+/")
# Hints name the terminal's commands and flags.
_COMMANDS = {
    **{f"`{each}`": f"`/scene {each}`" for each in ("set", "add", "change", "undo")},
    "`new`": "`/scene begin`",
    "`do`": "`/do`",
    "`houserule cast`": "`/sheet`",
    "`--add FILE`": "`newcomers`",
    "`--who`": "`who`",
    "`--free`": "`free`",
}


class Attached(NamedTuple):
    name: str
    content: str | bytes

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content

    def as_file(self) -> discord.File:
        return discord.File(io.BytesIO(self.data), re.sub(r"[^\w.-]+", "_", self.name)[-CHOICE_LENGTH:])


class Message(NamedTuple):
    """`text` is Discord's Markdown, escaped already. It notifies only the accounts in `pings`."""

    text: str
    controls: discord.ui.View | None = None
    files: tuple[Attached, ...] = ()
    pings: tuple[int, ...] = ()

    def as_arguments(self, is_edit: bool = False) -> dict[str, Any]:
        """For discord.py's `send` or `edit`. An edit has to say so if it takes the controls away."""
        users = [discord.Object(each) for each in self.pings]
        allowed = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
        arguments: dict[str, Any] = {"content": self.text, "allowed_mentions": allowed}
        if self.controls or is_edit:
            arguments["view"] = self.controls
        if self.files:
            arguments["attachments" if is_edit else "files"] = [each.as_file() for each in self.files]
        return arguments


def size(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def label(text: str, most: int = CHOICE_LENGTH) -> str:
    """For a control or a completion, which Discord shows as plain text. It is never empty."""
    text = printable(" ".join(text.split())) or "(blank)"
    if size(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def with_remark(value: str, remark: str) -> str:
    """What a completion shows."""
    has_room = size(value + _BEFORE_A_REMARK) < CHOICE_LENGTH
    return label(value + _BEFORE_A_REMARK + remark if remark.strip() and has_room else value)


def without_remark(typed: str) -> str:
    """Once a command has been edited or pasted, Discord sends what a completion showed, and not its value."""
    return typed.partition(_BEFORE_A_REMARK)[0]


def escaped(text: str, most: int = 200) -> str:
    """A name or a phrase, to go into a line of the bot's own."""
    return "".join(as_discord([Line("prose", label(text, most))]))


def mention(account: int) -> str:
    return f"<@{account}>"


def fitted(texts: list[str], name: str = "whole.md") -> list[Message]:
    """No more than a few messages. Of a longer text the end is shown, and the whole is attached."""
    if len(texts) <= MOST_MESSAGES:
        return list(map(Message, texts))
    whole = Message("The start of this is only in the file.", files=(Attached(name, "\n\n".join(texts)),))
    return [whole, *map(Message, texts[1 - MOST_MESSAGES :])]


def packed(lines: Iterable[str], room: int = DISCORD_LIMIT, between: str = "\n") -> list[str]:
    """Joins lines of Markdown, each of which fits, into as few messages as it takes."""
    texts: list[str] = []
    for line in lines:
        if texts and size(texts[-1] + between + line) <= room:
            texts[-1] += between + line
        else:
            texts.append(line)
    return list(filter(str.strip, texts))


def sentence(text: str) -> str:
    """One of houserule's own messages, in which names stand between backticks."""
    pieces = label(_STORED_AT.sub("", text), _SENTENCE_LENGTH).split("`")
    if len(pieces) % 2 == 0 or not all(each.strip() for each in pieces[1::2]):
        return escaped("`".join(pieces), _SENTENCE_LENGTH)
    return "".join(
        f"`{piece}`" if index % 2 else piece.replace(words, escaped(words, _SENTENCE_LENGTH)) if words else piece
        for index, piece in enumerate(pieces)
        for words in [piece.strip()]
    )


def for_discord(hint: str) -> str:
    return re.sub("|".join(_COMMANDS), lambda found: _COMMANDS[found[0]], hint)


def explained(failure: HouseruleError, with_places: bool) -> list[Message]:
    """A player is shown no place but in a file of their own."""
    lines = []
    for each in failure.diagnostics[:_MOST_FINDINGS]:
        has_place = each.line and (with_places or _STORED_AT.match(each.file))
        message = f"`{each.place}`: {each.message}" if has_place else capital(each.message)
        # In a hint about a rule file, `set` and `add` are words of the language.
        lines.append(sentence(f"{message.rstrip('.')}. {each.hint if each.line else for_discord(each.hint)}"))
        lines += [f"- {sentence(note)}" for note in each.notes[:_MOST_FINDINGS]]
    if (more := len(failure.diagnostics) - _MOST_FINDINGS) > 0:
        lines.append(f"There are {more} more.")
    return fitted(packed(lines))


def token(value: Any) -> str:
    """Stands for a name or a choice in a control, where only 100 characters fit."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def custom_id(verb: str, *parts: object) -> str:
    """A control carries all that its click needs, so it still works after a restart."""
    return ":".join(map(str, (_CUSTOM_ID, verb, *parts)))


def read_custom_id(text: str) -> list[str]:
    """The verb and its parts, or nothing for a control that is not the bot's."""
    head, *rest = text.split(":")
    return rest if head == _CUSTOM_ID else []


def button(text: str, id_: str, is_default: bool = False, row: int | None = None) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle.primary if is_default else discord.ButtonStyle.secondary
    return discord.ui.Button(label=label(text, BUTTON_LENGTH), custom_id=id_, style=style, row=row)


def controls(items: Iterable[discord.ui.Item[Any]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    # discord.py would otherwise keep it in memory, to wait for its clicks.
    view.stop()
    return view


def text_box(title: str, id_: str, such_as: str | None = None, is_required: bool = True) -> discord.ui.Label[Any]:
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=id_, placeholder=such_as, required=is_required, max_length=_TYPED_LENGTH
    )
    return discord.ui.Label(text=title, component=box)


def form(id_: str, title: str, fields: Iterable[discord.ui.Label[Any]]) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=label(title, TITLE_LENGTH), custom_id=id_, timeout=None)
    for field in fields:
        modal.add_item(field)
    modal.stop()
    return modal
