"""Three players and a Storyteller fight a hidden foe to the end through the bot, which is restarted on the way."""

import re

from bot.group import ANA, BO, CY, STORYTELLER, STRANGER, in_a_group

PLAYERS = {"Ada": ANA, "Ben": BO, "Cy": CY}
SEED = 4_815_162_349
CAST = b"""\
name,nature,side,strength,dexterity,stamina,brawl,melee,firearms,dodge,weapon,armour,npc
Ada,vampire,coterie,3,4,3,2,4,1,3,sword,,
Ben,vampire,coterie,4,3,4,4,2,0,2,axe,thick_clothing,
Cy,vampire,coterie,2,4,2,1,1,4,3,heavy_pistol,,
Stranger,mortal,gang,3,3,2,3,3,2,0,knife,kevlar_vest,yes
"""


def default_of(panel):
    return next(each["label"] for each in panel.controls if each.get("style") == 1)


async def set_up(group):
    settings = "aim=none, turn=whole, show_damage=no"
    await group.begin(rules="play-by-post", cast=("tonight.csv", CAST), hide="Stranger", settings=settings, seed=SEED)
    await group.use(STORYTELLER, "scene set", who="Stranger", trait="brawl", value="4")
    for name, account in PLAYERS.items():
        await group.use(account, "claim", character=name)
        await group.click(STORYTELLER, group.discord.posts()[-1], "Allow")


async def try_to_answer_for(group, question, account):
    for other in {*PLAYERS.values(), STRANGER} - {account}:
        assert "not open to you" in (await group.use(other, "answer", question=question.id)).text
    assert await group.completions(BO if account == ANA else ANA, "answer", "answer", question=question.id) == []


async def try_what_is_not_theirs(group):
    assert "Storyteller alone" in (await group.use(ANA, "scene undo")).text
    assert "only for Ben" in (await group.use(BO, "do", action="yield", inputs="actor=Ada")).text
    assert "only for Cy" in (await group.use(CY, "turn", line="Stranger: bide")).text


@in_a_group
async def test_a_play_by_post_fight_with_a_hidden_foe(group):
    await set_up(group)
    chat, asked, answers, mover = group.discord, {}, 0, None
    view = group.view()
    await try_what_is_not_theirs(group)
    while not view.finished:
        question = view.waiting[0]
        account = PLAYERS.get(question.who, STORYTELLER)
        if account not in asked:
            await try_to_answer_for(group, question, account)
        asked.setdefault(account, set()).add(question.prompt)
        if account != mover and question.id.startswith(f"{view.move}."):
            assert account in next(each for each in reversed(chat.posts()) if each.pings).pings or not answers
        panel = (await group.click(account, chat.latest_with("Answer"), "Answer")).panel
        if (answers := answers + 1) == 6:
            await group.stop_bot()
            await group.start_bot()
        if account == BO and "Declare turn" in panel.buttons:
            await group.use(BO, "turn", line="strike Stranger")
        elif account == CY and "Declare turn" in panel.buttons:
            await group.declare(CY, chat.latest_with("Declare turn"))
        else:
            await group.click(account, panel, default_of(panel))
        before, view, mover = view, group.view(), account
        assert view.move == before.move + 1
    assert asked.keys() == {STORYTELLER, *PLAYERS.values()} and answers > 6
    assert "The scene is over." in chat.posts()[-1].text
    assert not view.cast["Stranger"]["standing"]

    for account in (*asked, STRANGER):
        await group.use(account, "status")
        await group.use(account, "log", moves=500)
        for name in ("Ada", "Stranger"):
            sheet = (await group.use(account, "sheet", character=name)).text
            assert bool(re.search(r"lethal +\d", sheet)) == (account in (STORYTELLER, PLAYERS.get(name)))

    with group.campaign() as campaign:
        log = campaign.scene().log()
    assert any(move.kind == "declare" for move in log)
    accounts = {"Storyteller": STORYTELLER} | PLAYERS
    for move in (each for each in log if each.kind in ("answer", "declare")):
        assert accounts[move.by] == PLAYERS.get(move.text.partition(":")[0], STORYTELLER)
    rolls = [step for move in log for step in move.working if step.kind == "roll" and len(step.value) > 2]
    open_rolls = {step.text.partition(" = ")[2] for step in rolls if step.seen_by is None}
    secret_rolls = {step.text.partition(" = ")[2] for step in rolls if step.seen_by and step.seen_by <= {"Stranger"}}
    secret_rolls |= {step.text.partition(" = ")[2] for step in rolls if step.seen_by == frozenset()}
    assert open_rolls and all(faces in chat.seen_by(None) for faces in open_rolls)
    assert secret_rolls - open_rolls
    for secret in ("kevlar", "brawl 3 \u2192 4", *(secret_rolls - open_rolls), "Whom does Stranger"):
        assert secret in chat.seen_by(STORYTELLER)
        assert not any(secret in chat.seen_by(account) for account in (*PLAYERS.values(), STRANGER)), secret
    for account in (*PLAYERS.values(), STRANGER):
        theirs = set().union(*(prompts for other, prompts in asked.items() if other != account)) - asked.get(
            account, set()
        )
        shown = chat.seen_by(account).splitlines()
        assert str(SEED) not in chat.seen_by(account) and not [prompt for prompt in theirs if prompt in shown]
