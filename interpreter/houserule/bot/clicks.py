"""Clicks on buttons and menus, and the forms that they open."""

from collections.abc import Awaitable, Callable
from functools import partial

from houserule.bot import claims, turn_form
from houserule.bot.messages import custom_id, form, read_custom_id, text_box, token
from houserule.bot.panel import panel
from houserule.bot.turn_form import Which
from houserule.bot.visit import Interaction, Visit, attend
from houserule.service.requests import Data

_STALE = "That question is no longer open to you, so nothing was changed."


async def on_click(interaction: Interaction) -> None:
    data: Data = dict(interaction.data or {})
    match read_custom_id(data.get("custom_id", "")):
        case ["open"]:
            await attend(interaction, Visit.report)
        case ["switch", scene]:
            await _on_question(interaction, scene, data["values"][0], partial(_show, 0))
        case ["page", scene, question, page]:
            await _on_question(interaction, scene, question, partial(_show, int(page)))
        case ["pick", scene, question, choice]:
            await _on_question(interaction, scene, question, partial(_pick, [choice]))
        case ["menu", scene, question, _]:
            await _on_question(interaction, scene, question, partial(_pick, data["values"]))
        case ["none", scene, question]:
            await _on_question(interaction, scene, question, partial(_pick, []))
        case ["default", scene, question]:
            await _on_question(interaction, scene, question, partial(reply, None))
        case ["type", scene, question]:
            box = text_box("An answer, or the faces of your dice", "answer")
            await interaction.response.send_modal(form(custom_id("typed", scene, question), "Your answer", [box]))
        case ["typed", scene, question]:
            await _on_question(interaction, scene, question, partial(reply, _given(data)["answer"][0]))
        case ["declare", *which]:
            await turn_form.open_form(Which(*which), interaction)
        case ["declared", *which]:
            await attend(interaction, partial(turn_form.declare, Which(*which), _given(data)))
        case ["again", *which]:
            await attend(interaction, partial(turn_form.again, Which(*which)))
        case ["allow", account, character]:
            await attend(interaction, partial(claims.allow, int(account), character))
        case ["admit", account, upload]:
            await attend(interaction, partial(claims.admit, int(account), upload))
        case ["inspect", account, upload]:
            await attend(interaction, partial(claims.inspect, int(account), upload))


async def reply(answer: str | None, visit: Visit, by: str, question: Data, adjust: str = "") -> None:
    """Gives an answer, or the faces of a roll. None takes the default, or has the scene roll."""
    if question["kind"] == "roll":
        await visit.move("give_roll", by=by, question=question["id"], dice=answer, adjust=adjust)
    else:
        answers = None if answer is None else {question["name"]: answer}
        await visit.move("answer_question", by=by, question=question["id"], answers=answers, adjust=adjust)


async def _on_question(
    interaction: Interaction, scene: str, id_: str, act: Callable[[Visit, str, Data], Awaitable[None]]
) -> None:
    """A second click finds its question closed. The ids of questions begin anew in each scene."""

    async def work(visit: Visit) -> None:
        if scene == token((await visit.game.view())["name"]):
            for by, question in await visit.game.questions(visit.account):
                if question["id"] == id_:
                    return await act(visit, by, question)
        return await _stale(visit)

    await attend(interaction, work)


async def _stale(visit: Visit) -> None:
    # The first of two clicks may have put something in the panel's place that has not been read yet.
    visit.keeps_panel = True
    visit.say(_STALE)
    await visit.report()


async def _show(page: int, visit: Visit, by: str, question: Data) -> None:
    visit.replies.append(await panel(visit.game, visit.account, question["id"], page))


async def _pick(picked: list[str], visit: Visit, by: str, question: Data) -> None:
    on_offer = {token(each): each for each in question["choices"]}
    if not on_offer.keys() >= set(picked):
        return await _stale(visit)
    choices = [on_offer[each] for each in picked]
    answers = {question["name"]: choices if question["kind"] == "several" else choices[0]}
    await visit.move("answer_question", by=by, question=question["id"], answers=answers)
    return None


def _given(submitted: Data) -> dict[str, list[str]]:
    """What was picked or typed in each field of a form."""
    fields = (each["component"] for each in submitted["components"])
    return {each["custom_id"]: each.get("values") or [each.get("value") or ""] for each in fields}
