"""Starting the bot, answering in time, and going on after trouble."""

import asyncio
import sys
import threading

import pytest

from bot.games import DUEL, asking
from bot.group import ANA, BO, STORYTELLER, in_a_group, mocked_discord
from bot.mock_discord import SEND_IN_THREADS, TABLE, THREAD
from houserule.bot import client
from houserule.bot.commands import completion
from houserule.cli.main import main
from houserule.web.limits import Caps
from houserule.web.workers.pool import WorkerPool

PLAYERS = {"Ana": ANA, "Bo": BO}


@pytest.mark.parametrize(("folder", "told"), [(".", "DISCORD_TOKEN"), ("nowhere", "is not a folder")])
def test_the_command_needs_a_folder_and_a_token(folder, told, tmp_path, capsys):
    assert main(["discord", str(tmp_path / folder)]) == 2
    assert told in capsys.readouterr().err


def test_a_wrong_token_is_explained_and_not_repeated(tmp_path, monkeypatch, capsys):
    async def session():
        async with mocked_discord():
            return await asyncio.to_thread(main, ["discord", str(tmp_path)])

    monkeypatch.setenv("DISCORD_TOKEN", "not-the-token")
    monkeypatch.setattr(client, "CAPS", Caps(workers=0))
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    assert asyncio.run(session()) == 2
    assert "does not accept this token" in (told := capsys.readouterr().err) and "not-the-token" not in told


@in_a_group
async def test_it_gives_its_invitation_and_warns_if_anyone_may_use_it(group):
    assert "client_id=900" in group.told[1] and len(group.told) == 2
    await group.stop_bot()
    group.discord.is_public = True
    await group.start_bot()
    assert "Public Bot" in group.told[-1]


@in_a_group
async def test_every_interaction_has_its_response_before_any_work_is_done(group, monkeypatch):
    monkeypatch.setattr(completion, "SECONDS_TO_LOOK", 0.05)
    await group.begin(PLAYERS, rule_file=asking("ask who for answer as number"))
    chat, panel = group.discord, await group.panel(ANA)
    group.pool.open.clear()
    opening = await group.click(ANA, panel, "Type it")
    interactions = [
        chat.submit(opening, "3"),
        chat.click(ANA, panel, "Default: 0"),
        chat.click(BO, chat.latest_with("Answer"), "Answer"),
    ]
    for command in chat.commands:
        for each in command["options"] if command["name"] == "scene" else [command]:
            name = f"scene {each['name']}" if each is not command else each["name"]
            given = {o["name"]: ("a.csv", b"") if o["type"] == 11 else "x" for o in each["options"] if o["required"]}
            interactions.append(chat.command(STORYTELLER, name, **given))
            for option in (option["name"] for option in each["options"] if option.get("autocomplete")):
                interactions.append(chat.command(STORYTELLER, name, focused=option, **given | {option: ""}))
    for each in interactions:
        await chat.dispatch(each)
    await group.responded(*interactions)
    assert group.view().move == 1
    group.pool.open.set()
    await group.settled()
    assert all(each.replies for each in interactions if each.response["type"] != 8)


_watched = {}


def _note_files(event, arguments):
    """An audit hook cannot be taken off again, so this one does nothing unless a test has named a folder."""
    is_a_use = _watched and event in ("open", "sqlite3.connect", "os.scandir", "os.mkdir", "os.rename")
    if is_a_use and _watched["folder"] in str(arguments[0]):
        _watched["threads"].add(threading.current_thread())


@in_a_group
async def test_no_file_is_touched_on_the_event_loop(group):
    sys.addaudithook(_note_files)
    _watched.update(folder=str(group.folder), threads=(threads := set()))
    try:
        await group.begin(PLAYERS, rule_file=DUEL, cast=("cast.csv", b"name,brawn\nAna,2\nBo,2\n"))
        await group.use(ANA, "join", sheet=("cy.csv", b"name,brawn\nCy,2\n"))
        await group.click(STORYTELLER, group.discord.posts()[-1], "Allow")
        await group.completions(BO, "answer", "answer")
        await group.bot.catch_up()
    finally:
        _watched.clear()
    assert threads and threading.current_thread() not in threads


ENDLESS = b"""\
houserule: 1
scene:
  states:
    spin:
      stages:
        roll: dice = roll(1000, d10)
      next: {over: count(dice where it == 1) == 1000, spin: otherwise}
    over: {stages: {end: say "Over."}}
cast: {Thug x2000: {}}
"""


@in_a_group
async def test_endless_rules_are_stopped_and_the_bot_goes_on(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.use(STORYTELLER, "storyteller", channel=101)
    await group.stop_bot()
    await group.start_bot(WorkerPool(group.folder, Caps(workers=1, seconds=2)))
    told = (await group.use(STORYTELLER, "scene begin", channel=101, rule_file=("a.yaml", ENDLESS))).text
    assert "longer than 2 seconds" in told and "loop in the rules" in told
    await group.use(BO, "answer", answer="low")
    assert group.view().move == 2 and not (group.folder / "discord/101.scene").exists()


@in_a_group
async def test_a_stuck_channel_takes_one_worker_and_holds_up_no_other(group, monkeypatch):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.begin(PLAYERS, channel=101, rule_file=DUEL)
    stuck, freed, run = [], asyncio.Event(), group.pool.run

    async def run_all_but_one_channel(operation, request):
        if "101" in request["file"]:
            stuck.append(operation)
            await freed.wait()
        return await run(operation, request)

    monkeypatch.setattr(completion, "SECONDS_TO_LOOK", 0.05)
    group.pool.run, chat = run_all_but_one_channel, group.discord
    asked = [chat.command(BO, "answer", channel=101, focused=each, answer="low") for each in (None, *["answer"] * 3)]
    for each in (*asked, other := chat.command(BO, "answer", answer="low")):
        await chat.dispatch(each)
        await group.responded(each)
    while not other.replies:
        await asyncio.sleep(0.01)
    assert len(stuck) == 1 and group.view().move == 2
    freed.set()
    await group.settled()
    assert group.view(101).move == 2


@in_a_group
async def test_moves_that_were_not_posted_are_posted_later_and_once(group):
    await group.begin(PLAYERS, rule_file=DUEL, settings="guard=high")
    group.discord.shut.add(TABLE)
    assert "could not post" in (await group.use(ANA, "answer", answer="low")).text
    await group.stop_bot()
    with group.campaign() as campaign:
        campaign.scene().answer({"aim": "high"}, by="Bo")
    group.discord.shut.clear()
    posted = len(group.discord.posts())
    await group.start_bot()
    while len(group.discord.posts()) == posted:
        await asyncio.sleep(0.01)
    await group.use(BO, "questions")
    await group.bot.catch_up()
    (post,) = group.discord.posts()[posted:]
    assert "Ana lands" in post.text and "Bo lands" in post.text and post.pings == {ANA}


@in_a_group
async def test_a_damaged_file_is_reported_and_left_as_it_is(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    for name, told in [("100.scene", "100.scene"), ("100.players", "who plays whom")]:
        (path := group.folder / "discord" / name).write_text('{"players": ["Ana"]}')
        assert told in (await group.use(STORYTELLER, "questions")).text
        await group.bot.catch_up()
        assert path.read_text() == '{"players": ["Ana"]}'


@in_a_group
async def test_a_thread_is_a_table_of_its_own_with_a_permission_of_its_own(group):
    await group.begin(PLAYERS, channel=THREAD, rule_file=DUEL)
    assert group.discord.posts(THREAD)[-1].pings == {BO} and not group.discord.posts()
    group.discord.permissions &= ~SEND_IN_THREADS
    assert "Send Messages in Threads" in (await group.use(BO, "answer", channel=THREAD, answer="low")).text


@in_a_group
async def test_what_discord_turns_down_is_sent_again_explained_or_left_undone(group, caplog):
    await group.begin(PLAYERS, rule_file=DUEL)
    chat = group.discord
    (late := chat.command(BO, "answer", answer="low")).is_expired = True
    await chat.dispatch(late)
    while "did not take a reply" not in caplog.text:
        assert chat.faults == []
        await asyncio.sleep(0.001)
    assert group.view().move == 1

    chat.too_fast, posted = 2, len(chat.posts())
    assert "Done" in (await group.use(BO, "answer", answer="low")).text
    assert [each.pings for each in chat.posts()[posted:]] == [{ANA}] and not chat.too_fast

    chat.file_bytes = 1000
    assert "larger than Discord allows" in (await group.use(STORYTELLER, "scene export")).text
