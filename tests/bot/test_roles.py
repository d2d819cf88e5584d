"""Who becomes the Storyteller or a player, and what each may do."""

from bot.games import DUEL
from bot.group import ANA, BO, CY, STORYTELLER, STRANGER, in_a_group
from bot.mock_discord import APPLICATION

PLAYERS = {"Ana": ANA, "Bo": BO}
SHEET = ("cy.csv", b"name,brawn,motive\nCy,5,glory\n")


@in_a_group
async def test_only_a_manager_or_the_storyteller_names_the_storyteller_and_in_the_open(group):
    chat = group.discord
    assert "no Storyteller yet" in (await group.use(ANA, "scene begin", rules="classic")).text
    assert "may manage this channel" in (await group.use(ANA, "storyteller")).text
    chat.managers.add(CY)
    assert "bot cannot play" in (await group.use(CY, "storyteller", member=APPLICATION)).text
    chat.outsiders.add(STRANGER)
    assert "not in this server" in (await group.use(CY, "storyteller", member=STRANGER)).text
    await group.use(CY, "storyteller", member=STORYTELLER)
    await group.use(STORYTELLER, "storyteller", member=BO)
    assert [each.pings for each in chat.posts()] == [{STORYTELLER}, {BO}]
    assert "Storyteller alone" in (await group.use(STORYTELLER, "scene end")).text
    chat.shut.add(chat.posts()[0].channel)
    assert "cannot post" in (await group.use(CY, "storyteller")).text
    assert f"The Storyteller: <@{BO}>" in (await group.use(CY, "help")).text


@in_a_group
async def test_no_scene_command_or_its_completion_works_for_anyone_else(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.use(BO, "answer", answer="low")
    group.discord.managers.add(STRANGER)
    commands = next(each for each in group.discord.commands if each["name"] == "scene")["options"]
    assert len(commands) > 10
    for command in commands:
        name, options = f"scene {command['name']}", command["options"]
        given = {each["name"]: "Bo" for each in options if each["required"]}
        for account in (ANA, STRANGER):
            assert (await group.use(account, name, **given)).text == "That is for the Storyteller alone."
        for option in (each["name"] for each in options if each.get("autocomplete")):
            others = {key: value for key, value in given.items() if key != option}
            assert await group.completions(ANA, name, option, **others) in ([], ["Ana", "Bo"])
    assert group.view().move == 2


@in_a_group
async def test_a_player_is_nobody_but_their_own_character(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    for character in ("Bo", "storyteller"):
        for name, options in [
            ("status", {}),
            ("log", {}),
            ("always", {"auto": True}),
            ("do", {"action": "taunt", "inputs": "words=Ouch"}),
        ]:
            for account in (ANA, STRANGER):
                told = (await group.use(account, name, character=character, **options)).text
                assert "is not yours" in told or "no character in this scene" in told
    assert "only for Ana" in (await group.use(ANA, "always", answers="Bo.guard=low")).text
    assert "may overrule" in (await group.use(ANA, "do", action="taunt", inputs="words=Ho", overrule=True)).text
    assert "not for a player" in (await group.use(ANA, "do", action="bell")).text
    assert "not yours" in (await group.use(ANA, "release", character="Bo")).text
    assert group.view().move == 1

    for account in (ANA, BO, STORYTELLER, STRANGER):
        for name in PLAYERS:
            assert list((await group.use(account, "sheet", character=name)).panel.files) == [f"{name}.txt"]
    seen = {account: group.discord.seen_by(account) for account in (ANA, BO, STORYTELLER, STRANGER)}
    assert [account for account, text in seen.items() if "revenge" in text] == [ANA, STORYTELLER]
    assert [account for account, text in seen.items() if "blackmail" in text] == [BO, STORYTELLER]


@in_a_group
async def test_a_claim_waits_for_the_storyteller(group):
    await group.begin(rule_file=DUEL)
    assert await group.completions(BO, "claim", "character") == ["Ana", "Bo"]
    assert "Did you mean `Bo`?" in (await group.use(BO, "claim", character="Boo")).text
    await group.use(BO, "claim", character="bo")
    await group.use(STRANGER, "claim", character="Bo")
    own, rival = group.discord.posts()[-2:]
    assert own.pings == {STORYTELLER}
    assert "Storyteller alone" in (await group.click(BO, own, "Allow")).text
    assert not (await group.panel(BO)).buttons
    await group.send(*(group.discord.click(STORYTELLER, own, "Allow") for _ in range(2)))
    assert [each for each in group.discord.posts() if "plays Bo" in each.text] == [own] and not own.buttons
    assert "has a player already" in (await group.click(STORYTELLER, rival, "Allow")).text
    assert (await group.panel(BO)).buttons == ["high", "low"]
    assert await group.completions(ANA, "claim", "character") == ["Ana"]

    await group.use(BO, "release", character="Bo")
    assert group.discord.posts()[-1].pings == {STORYTELLER} and not (await group.panel(BO)).buttons


@in_a_group
async def test_one_account_can_play_two_characters(group):
    await group.begin({"Ana": ANA, "Bo": ANA}, rule_file=DUEL)
    await group.use(ANA, "do", action="taunt", inputs="words=Here")
    await group.use(ANA, "do", action="taunt", inputs="words=There", character="Ana")
    assert "Bo shouts, Here" in (heard := group.discord.seen_by(None)) and "Ana shouts, There" in heard
    assert "Ana: aim" in (await group.click(ANA, await group.panel(ANA), "low")).panel.text


@in_a_group
async def test_a_player_joins_with_the_sheet_that_the_storyteller_saw(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.use(CY, "join", sheet=("cy.csv", b"name,brawn\nCy,1\n"))
    await group.use(CY, "join", sheet=SHEET)
    replaced, asked = group.discord.posts()[-2:]
    assert "has sent another" in (await group.click(STORYTELLER, replaced, "Allow")).text
    for button in asked.buttons:
        assert "Storyteller alone" in (await group.click(ANA, asked, button)).text
    assert (await group.click(STORYTELLER, asked, "See the sheet")).panel.files == dict([SHEET])
    await group.send(*(group.discord.click(STORYTELLER, asked, "Allow") for _ in range(2)))
    assert list(group.view().cast) == ["Ana", "Bo", "Cy"] and group.view().cast["Cy"]["brawn"] == 5
    assert "glory" in (await group.use(CY, "sheet")).text and "glory" not in group.discord.seen_by(ANA)
    assert not list(group.folder.glob("discord/upload-*"))


@in_a_group
async def test_a_sheet_that_will_not_do_is_turned_down_to_its_sender(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.use(STORYTELLER, "scene add", name="Lurker", hidden=True)
    await group.use(STORYTELLER, "scene remove", who="Lurker")
    posted = len(group.discord.posts())
    for sheet, told in [
        (("cy.csv", b"name,brawn\nCy,9\n"), "cy.csv:2"),
        (("cy.csv", b"name,brawn\nBo,5\n"), "name on that sheet is taken"),
        (("cy.csv", b"name,brawn\nlurker,5\n"), "name on that sheet is taken"),
        (("cy.csv", b"name,brawn\nCy x2,5\n"), "has 2 characters"),
        (("../../cy.exe", b"name\nCy\n"), "has to end in"),
        (("cy.csv", b"x" * 1_000_001), "larger than"),
    ]:
        assert told in (text := (await group.use(CY, "join", sheet=sheet)).text) and "upload" not in text
    assert len(group.discord.posts()) == posted and not list(group.folder.glob("discord/upload-*"))
