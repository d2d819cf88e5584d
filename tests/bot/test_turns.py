"""A turn in one line, free rolls and extra dice, at a table of ten."""

import re

from bot.group import ANA, BO, STORYTELLER, STRANGER, in_a_group
from houserule.bot import turn_form
from support import ROOT

CAST = ("tonight.csv", (ROOT / "tests/acceptance/encounter.csv").read_bytes())
# The gang stands idle, so that nobody's pool shrinks.
SETTINGS = (
    "gang.npc=yes, Cy.npc=yes, Di.npc=yes, gang.tactics=sensible, Cy.tactics=sensible, Di.tactics=sensible, "
    "gang.move=bide, gang.turn=whole, days=1"
)


async def begin(group):
    await group.begin({"Ada": ANA, "Ben": BO}, rules="play-by-post", cast=CAST, hide="Thug", settings=SETTINGS)


def attacks(group, who):
    return re.findall(rf"{who} attacks (.+?) \((.+?)\) with (\d+) dice", group.discord.seen_by(None))


@in_a_group
async def test_a_turn_is_one_command_and_the_next_one_click(group):
    await begin(group)
    assert "strike Thug 2" in await group.completions(ANA, "turn", "line", "strike th")
    assert await group.completions(ANA, "turn", "line", "strike Thug 2, aim h") == [
        "strike Thug 2, aim h",
        "strike Thug 2, aim head",
    ]
    assert (await group.completions(ANA, "turn", "line", "strike "))[1] == "strike Thug 1"
    assert "Thug 1" not in (await group.completions(ANA, "turn", "line", "strike Thug 2,"))[1]
    assert await group.completions(STRANGER, "turn", "line") == []
    assert "only for Ada" in (await group.use(ANA, "turn", line="Ben: punch Thug 1")).text
    assert "not yours" in (await group.use(ANA, "withdraw", character="Ben")).text

    await group.use(ANA, "turn", line="punch Thug 2, aim head")
    await group.declare(BO, await group.panel(BO), move=["kick"], foe=["Thug 3"])
    # Dexterity and Brawl come to 6 for Ada, and to 7 for Ben.
    assert attacks(group, "Ada") == [("Thug 2", "punch, aim: head", "6")]
    assert attacks(group, "Ben") == [("Thug 3", "kick", "7")]

    panel = await group.panel(ANA)
    (again,) = (each for each in panel.buttons if each.startswith("Again"))
    await group.send(*(group.discord.click(ANA, panel, again) for _ in range(2)))
    assert attacks(group, "Ada") == [("Thug 2", "punch, aim: head", "6")] * 2

    assert "Declared: kick Thug 1" in (await group.use(ANA, "turn", line="kick Thug 1")).text
    assert "Declared" not in (await group.use(ANA, "withdraw")).text
    await group.use(STORYTELLER, "turn", line="punch Gunman 1", character="Ben")
    assert attacks(group, "Ben")[1][0] == "Gunman 1" and len(attacks(group, "Ada")) == 2


@in_a_group
async def test_pools_are_rolled_and_adjusted_by_their_owners(group):
    await begin(group)
    chat = group.discord
    assert "dexterity + brawl" in await group.completions(ANA, "roll", "pool", "dexterity + br")
    assert "wits, difficulty 7" in await group.completions(ANA, "roll", "pool", "wits, diff")
    await group.use(ANA, "roll", pool="dexterity + melee, difficulty 7")
    assert "8d10" in (post := chat.posts()[-1]).text and not post.pings and "Waiting" not in post.text
    moves = group.view().move
    for name, options in [("roll", {"pool": "Thug 1 strength"}), ("adjust", {"change": "Ben -3 dice"})]:
        assert "only" in (await group.use(ANA, name, **options)).text
    assert group.view().move == moves

    assert "13d10" in (await group.use(BO, "roll", pool="13", secretly=True)).text
    assert "11d10" in (await group.use(STORYTELLER, "roll", pool="strength + 8", character="Thug 1")).text
    assert not re.search("1[13]d10", chat.seen_by(ANA))

    assert "+2 dice" in await group.completions(ANA, "adjust", "change", "+2")
    assert "For your next roll: +2 dice" in (await group.use(ANA, "adjust", change="+2 dice")).panel.text
    await group.use(ANA, "turn", line="punch Thug 2")
    assert attacks(group, "Ada") == [("Thug 2", "punch", "8")]
    feat = await group.use(BO, "do", action="feat", inputs="attribute=strength ability=brawl", adjust="+6 dice")
    assert "14d10" in feat.text + chat.posts()[-1].text


@in_a_group
async def test_a_turn_is_one_form_on_the_channels_post_and_the_next_one_click_on_it(group):
    await begin(group)
    chat, post = group.discord, group.discord.latest_with("Answer")
    assert "no character" in (await group.click(STRANGER, post, "Declare turn")).text
    assert "has a turn to declare" in (await group.click(STORYTELLER, post, "Same again")).text
    await group.declare(ANA, post, "+2 dice", move=["punch"], foe=["Thug 2"], extras=["aim head"])
    left_open = await group.click(BO, post, "Declare turn")
    await group.declare(BO, post, move=["kick"], foe=["Gunman 2"])
    assert "no longer open" in (await group.send(chat.submit(left_open))).text
    # Dexterity and Brawl come to 6 for Ada, and to 7 for Ben.
    assert attacks(group, "Ada") == [("Thug 2", "punch, aim: head", "8")]

    post = chat.posts()[-1]
    second = await group.send(*(chat.click(ANA, post, "Same again") for _ in range(2)))
    assert len(attacks(group, "Ada")) == 2 and "used that button already" in second.text
    assert [each for each in group.view().declared if each["state"] == "ahead"] == []
    # His form starts with what he did last.
    await group.declare(BO, post)
    assert attacks(group, "Ben") == [("Gunman 2", "kick", "7")] * 2


@in_a_group
async def test_a_form_that_cannot_wait_for_its_choices_takes_a_line(group, monkeypatch):
    await begin(group)
    monkeypatch.setattr(turn_form, "SECONDS_TO_LOOK", 0)
    opened = await group.click(ANA, group.discord.latest_with("Answer"), "Declare turn")
    assert len(opened.fields) == 1
    # She has nothing to read afterwards but the channel's post.
    assert (await group.send(group.discord.submit(opened, "punch Gunman 1"))).replies == []
    assert attacks(group, "Ada") == [("Gunman 1", "punch", "6")]


@in_a_group
async def test_a_scene_opens_with_one_post_and_wounds_come_as_boxes_to_their_owner(group):
    await begin(group)
    chat = group.discord
    (opening,) = (each for each in chat.posts() if "begins" in each.text)
    assert "Di, Thug 1 (hidden)" in opening.text and "strength" not in chat.seen_by(None)
    await group.use(STORYTELLER, "scene set", who="Ada", trait="lethal", value="2")
    boxes = "Ada: health " + "\u2612" * 2 + "\u2610" * 5
    assert boxes in (await group.use(ANA, "questions")).text
    await group.use(BO, "questions")
    assert boxes not in chat.seen_by(BO)

    # Who did the damage goes with its secret dice. A roll that was posted is not told again for its difficulty.
    await group.use(ANA, "turn", line="strike Thug 1, +9 dice")
    assert f"Waiting for Ben (<@{BO}>)\n" in chat.posts()[-1].text
    told = (await group.use(STORYTELLER, "questions")).text
    assert re.search(r"Ada attacks Thug 1 .*\n.*damage: ", told) and "Ada, to hit" not in told
