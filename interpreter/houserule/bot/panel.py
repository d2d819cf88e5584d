"""An account's private panel: an open question as buttons or menus, and the secrets that they have not seen yet."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import discord

from houserule.base.diagnostics import HouseruleError
from houserule.base.spelling import capital, listing
from houserule.bot.game import Game
from houserule.bot.messages import (
    MOST_CHOICES,
    Message,
    button,
    controls,
    custom_id,
    escaped,
    label,
    packed,
    sentence,
    size,
    token,
)
from houserule.markup.chat import DISCORD_LIMIT
from houserule.scenes.viewers import PUBLIC
from houserule.scenes.views.summary import in_words
from houserule.service.requests import Data

# A message has five rows. Three are for choices, one for other buttons, and one for the other open questions.
_CHOICE_ROWS, _BUTTONS_IN_A_ROW = 3, 5
_MOST_BUTTONS = 10
_PAGE = _CHOICE_ROWS * MOST_CHOICES
_MOVES_OF_SECRETS = 50
_PENDING_LENGTH = 200

Item = discord.ui.Item[Any]


async def panel(game: Game, account: int, wanted: str | None = None, page: int = 0) -> Message:
    """Shows the question with the id `wanted`, or else the account's first."""
    view, questions = await game.view(), await game.questions(account)
    own = [pair for pair in questions if game.roster.account_for(pair[1]["who"]) == account]
    found = [pair for pair in questions if pair[1]["id"] == wanted] or own
    shown = await _in_full(game, *found[0]) if found else None
    scene, others = token(view["name"]), [each for _, each in questions if not shown or each["id"] != shown["id"]]
    items = [*_answers(scene, shown, page), *_shortcuts(scene, shown)] if shown else []
    items += [_switch(scene, others)] if others else []
    text = _question(shown) if shown else await _idle(game, account)
    return Message(text, controls(items) if items else None)


async def new_secrets(game: Game, account: int) -> list[str]:
    """The lines that the account's posts have and the public's lack, since it was last told."""
    view, lines = await game.view(), []
    for viewer in await game.viewers(account):
        seen, now = game.roster.seen.get(key := f"{account} {viewer}", 0), view["move"]
        after, game.roster.seen[key] = max(seen, now - _MOVES_OF_SECRETS), now
        if after < now:
            own, public = ["\n\n".join(await game.story(each, after, now)) for each in (viewer, PUBLIC)]
            # Its first paragraph only says whom it is for.
            secret = list(_beyond(own.partition("\n\n")[2], public))
            lines += ["*`/log` has the earlier moves.*"] * (after > seen and bool(secret)) + secret
    return ["**Only you see this**", *lines] if lines else []


async def _in_full(game: Game, viewer: str, question: Data) -> Data:
    """With its `odds` by choice and the `notes` on those, if any can be had, and the `form` of a turn that it opens."""
    view = await game.view(viewer)
    form = next((each for each in view["forms"].values() if each["asked"] == question["id"]), None)
    odds, notes = {}, []
    if question["kind"] == "choice":
        with suppress(HouseruleError):
            for forecast in (await game.call("choice_odds", viewer=viewer, question=question["id"]))["forecasts"]:
                odds, notes = {token(each["answer"]): each["text"] for each in forecast["choices"]}, forecast["notes"]
    return question | {"odds": odds, "notes": notes, "form": form, "pending": _pending(view, question["who"])}


def _pending(view: Data, who: str) -> list[str]:
    """What a character has declared for later, and the extra dice that wait for their roll."""
    lines = []
    for each in (each for each in view["declared"] if each["who"] == who and each["state"] != "given"):
        verb = "Put back to you" if each["state"] == "put back" else "Declared"
        lines.append(f"{verb}: {each['line']}. {capital(each['problem'])}")
    lines += [f"For your next roll: {each}." for each in view["adjustments"].get(who, ())]
    return [sentence(each[:_PENDING_LENGTH]) for each in lines]


def _beyond(own: str, public: str) -> Iterator[str]:
    """Each secret line comes under the title or the first words of its paragraph, which say what it is about."""
    known = Counter(public.splitlines())
    # A roll that everyone has seen is no news for one more of its terms. `/log` has those.
    rolls = tuple(line.removesuffix("*") + ", " for line in known if re.fullmatch(r"\*[^*].*\]\*", line))
    for paragraph in map(str.splitlines, own.split("\n\n")):
        secret = [line for line in paragraph if known[line] <= 0 and not line.startswith(rolls)]
        known.subtract(paragraph)
        before = paragraph[: paragraph.index(secret[0])] if secret else []
        yield from [line for line in before if not re.match(r"- |\*[^*]", line)][:1]
        yield from secret


async def _idle(game: Game, account: int) -> str:
    view = await game.view()
    if view["finished"]:
        return "The scene is over."
    if not await game.viewers(account):
        return "You have no character in this scene. Ask for one with `/claim`."
    waited = listing(dict.fromkeys(each["who"] for each in view["waiting"]))
    idle = "Nothing is asked of you now." + f" Waiting for {escaped(waited)}." * bool(waited)
    return packed([idle, *await _all_pending(game, account)])[0]


async def has_news(game: Game, account: int) -> bool:
    """Whether the account's panel would tell more than the channel's post does."""
    is_asked = any(game.roster.account_for(each["who"]) == account for _, each in await game.questions(account))
    return is_asked or bool(await _all_pending(game, account))


async def _all_pending(game: Game, account: int) -> list[str]:
    return [line for viewer in await game.viewers(account) for line in _pending(await game.view(viewer), viewer)]


def title(question: Data) -> str:
    within = f" ({question['action'].removeprefix(question['who'] + ': ')})" if question["action"] else ""
    return f"{question['who']}: {question['name']}{within}".replace("_", " ")


def wording(choice: Any) -> str:
    return in_words(choice).replace("_", " ")


def _question(question: Data) -> str:
    lines = [f"**{escaped(title(question))}**", *([escaped(question["prompt"], 500)] if question["prompt"] else ())]
    lines += [f"{question['left']} left to spend."] * (question["left"] is not None) + question["pending"]
    if question["kind"] == "several":
        lines.append(f"Pick up to {question['most']}.")
        lines += ["To pick from more than one menu, type them."] * (len(question["choices"]) > MOST_CHOICES)
    # Figures are not shown without what they take for granted, so the notes get their room first.
    notes = [f"-# {escaped(' '.join(question['notes']), 400)}"] * bool(question["notes"])
    room = DISCORD_LIMIT - sum(size(each) + 1 for each in notes)
    if _has_buttons(question):
        remarks = ((each, _remark(question, each)) for each in question["choices"])
        lines += [f"- **{escaped(wording(each), 40)}**: {escaped(text, 130)}" for each, text in remarks if text]
    return "\n".join([packed(lines, room)[0], *notes])


def _remark(question: Data, choice: Any) -> str:
    return ". ".join(filter(None, [question["odds"].get(token(choice)), question["about"].get(in_words(choice))]))


def _has_buttons(question: Data) -> bool:
    return question["kind"] == "choice" and len(question["choices"]) <= _MOST_BUTTONS


def _answers(scene: str, question: Data, page: int) -> Iterator[Item]:
    def id_for(verb: str, *parts: object) -> str:
        return custom_id(verb, scene, question["id"], *parts)

    kind, default = question["kind"], question["default"]
    choices = list({token(each): each for each in question["choices"]}.items())
    if _has_buttons(question):
        for index, (key, each) in enumerate(choices):
            yield button(wording(each), id_for("pick", key), each == default, index // _BUTTONS_IN_A_ROW)
        return
    pages = -(-len(choices) // _PAGE) if kind in ("choice", "several") else 0
    if pages:
        page %= pages
        for row, start in enumerate(range(page * _PAGE, min(len(choices), (page + 1) * _PAGE), MOST_CHOICES)):
            yield _menu(question, choices[start : start + MOST_CHOICES], id_for("menu", row), row)
    words = {"go": "Go ahead", "roll": "Roll for me"}.get(kind) or f"Default: {label(wording(default))}"
    yield button("Leave it blank" if default == "" and kind == "text" else words, id_for("default"), True, _CHOICE_ROWS)
    # A row holds five buttons, so beside the pages and the shortcuts, `none` has to be typed.
    if kind == "several" and default and not (pages > 1 and question["form"]):
        yield button("None", id_for("none"), row=_CHOICE_ROWS)
    if kind != "go":
        yield button("Type the faces" if kind == "roll" else "Type it", id_for("type"), row=_CHOICE_ROWS)
    if pages > 1:
        yield button(f"More choices ({page + 1} of {pages})", id_for("page", page + 1), row=_CHOICE_ROWS)


def _shortcuts(scene: str, question: Data) -> Iterator[Item]:
    if (form := question["form"]) and form["fields"]:
        if form["again"] and not form["again_problem"]:
            yield button(f"Again: {form['again']}", custom_id("again", scene, question["id"]), row=_CHOICE_ROWS)
        yield button("Declare turn", custom_id("declare", scene, question["id"]), row=_CHOICE_ROWS)


def _menu(question: Data, choices: list[tuple[str, Any]], id_: str, row: int) -> Item:
    options = [
        discord.SelectOption(label=label(wording(each)), value=key, description=label(remark) if remark else None)
        for key, each in choices
        for remark in [_remark(question, each)]
    ]
    span = f"{label(options[0].label, 40)} … {label(options[-1].label, 40)}"
    most = min(question["most"], len(options)) if question["kind"] == "several" else 1
    placeholder = span if len(question["choices"]) > MOST_CHOICES else "Choose"
    return discord.ui.Select(custom_id=id_, options=options, placeholder=placeholder, max_values=max(1, most), row=row)


def _switch(scene: str, questions: list[Data]) -> Item:
    options = [discord.SelectOption(label=label(title(each)), value=each["id"]) for each in questions[:MOST_CHOICES]]
    rest = f" (the first {MOST_CHOICES}; /answer has all)" * (len(questions) > MOST_CHOICES)
    id_ = custom_id("switch", scene)
    return discord.ui.Select(custom_id=id_, options=options, placeholder=f"Other open questions{rest}", row=4)
