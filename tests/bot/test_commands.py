"""The slash commands, and what they offer as they are typed."""

import json

import pytest

import houserule
from bot.games import DUEL
from bot.group import ANA, BO, STORYTELLER, in_a_group
from houserule.bot.commands.pairs import read_pairs

PLAYERS = {"Ana": ANA, "Bo": BO}


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("", {}),
        ("target=Thug 2 move=punch", {"target": "Thug 2", "move": "punch"}),
        ("Thug 2.lethal+=1, Mary Ann.blood = 3,", {"Thug 2.lethal+": "1", "Mary Ann.blood": "3"}),
        ("picks=a, b, aim=head", {"picks": "a, b", "aim": "head"}),
        ("guard=if self.hurt >= 2 then low else high", {"guard": "if self.hurt >= 2 then low else high"}),
    ],
)
def test_pairs_may_hold_spaces_and_lists(text, pairs):
    assert read_pairs(text) == pairs


@pytest.mark.parametrize("text", ["dodge", "=3", "aim=head aim=limb"])
def test_what_is_no_list_of_pairs_is_refused(text):
    with pytest.raises(houserule.CallError):
        read_pairs(text)


@in_a_group
async def test_each_channel_has_its_own_campaign_and_players(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    assert "no scene yet" in (await group.use(BO, "questions", channel=101)).text
    await group.begin(channel=101, rule_file=DUEL)
    assert "no character" in (await group.use(BO, "questions", channel=101)).text
    await group.use(BO, "answer", answer="low")
    assert (group.view().move, group.view(101).move) == (2, 1)


@in_a_group
async def test_rules_come_from_the_folder_or_an_attachment_and_faults_have_their_place(group):
    (group.folder / "duel.yaml").write_bytes(DUEL[1])
    group.discord.managers.add(STORYTELLER)
    await group.use(STORYTELLER, "storyteller")
    assert await group.completions(STORYTELLER, "scene begin", "rules", "du") == ["duel.yaml"]
    assert await group.completions(STORYTELLER, "scene begin", "rules", "post") == ["play-by-post"]
    for options, told in [
        ({"rule_file": ("mine.yaml", b"houserule: 1\nextends: ./duel.yaml\ntraits: {brawn: 9}\n")}, "mine.yaml:3"),
        ({"rules": "../duel.yaml"}, "outside"),
        ({"rules": "duel.yaml", "rule_file": DUEL}, "not both"),
        ({"rule_file": ("mine.yaml", b"\0\1\2\xff" * 9)}, "mine.yaml"),
        ({"rules": "duel.yaml", "cast": ("cast.csv", b"name,brawn\nDi,7\n")}, "cast.csv:2"),
    ]:
        assert told in (text := (await group.use(STORYTELLER, "scene begin", **options)).text)
        assert str(group.folder) not in text
    await group.use(STORYTELLER, "scene begin", rules="duel.yaml", cast=("cast.csv", b"name,brawn\nDi,5\nEd,1\n"))
    assert "under way" in (await group.use(STORYTELLER, "scene begin")).text
    await group.use(STORYTELLER, "scene end")
    await group.use(STORYTELLER, "scene begin", newcomers=("foes.txt", b"name,brawn\nThug x2,2\n"), hide="Thug")
    assert (list(group.view().cast), group.view().hidden) == (["Di", "Ed", "Thug 1", "Thug 2"], ("Thug 1", "Thug 2"))
    assert sorted(each.name for each in (group.folder / "discord").iterdir()) == ["100.players", "100.scene"]


@in_a_group
async def test_a_bundle_can_be_attached_and_the_rules_changed(group):
    files = {"duel.yaml": DUEL[1].decode(), "mine.yaml": "houserule: 1\nextends: ./duel.yaml\nname: Mine\n"}
    bundle = json.dumps({"houserule_bundle": 1, "rules": "mine.yaml", "files": files}).encode()
    await group.begin(rule_file=("mine.houserule", bundle), cast=("cast.csv", b"name,brawn\nDi,5\nEd,1\n"))
    await group.use(STORYTELLER, "answer")
    assert (group.view().rules, list(group.view().cast), group.view().move) == ("Mine", ["Di", "Ed"], 2)
    (group.folder / "duel.yaml").write_bytes(DUEL[1])
    await group.use(STORYTELLER, "scene rules", rules="duel.yaml", now=True)
    assert group.view().rules == "Duel"


@in_a_group
async def test_a_tactic_or_a_standing_answer_spares_a_question(group):
    await group.begin({"Ana": ANA}, rule_file=DUEL)
    assert await group.completions(STORYTELLER, "scene tactics", "tactic", who="Bo") == ["crouching", "none"]
    await group.use(STORYTELLER, "scene tactics", who="Bo", tactic="crouching")
    assert await group.completions(ANA, "always", "answers", "a") == ["aim=", "guard="]
    assert await group.completions(ANA, "always", "answers", "aim=l") == ["aim=low"]
    await group.use(ANA, "always", answers="aim=low")
    await group.use(ANA, "answer")
    assert [(each.who, each.name) for each in group.view().waiting] == [("Ana", "guard")]
    assert group.discord.seen_by(None).count("lands") == 3


@in_a_group
async def test_an_action_and_its_inputs_are_completed(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    assert await group.completions(ANA, "do", "action") == ["taunt"]
    assert await group.completions(STORYTELLER, "do", "action") == ["taunt", "swing", "bell"]
    assert await group.completions(ANA, "do", "inputs", "words=Ho, f", action="taunt") == ["words=Ho, foe="]
    assert await group.completions(ANA, "do", "inputs", "words=Ho, foe=b", action="taunt") == ["words=Ho, foe=Bo"]


@in_a_group
async def test_the_storyteller_undoes_and_overrules(group):
    await group.begin(PLAYERS, rule_file=DUEL, real_dice=True, settings="guard=high, aim=low")
    await group.use(ANA, "answer", answer="6 5 3 1")

    async def bruises_after(name, **options):
        await group.use(STORYTELLER, f"scene {name}", **options)
        return group.view().cast["Bo"]["bruises"]

    assert await group.completions(STORYTELLER, "scene undo", "move") == ["2", "1"]
    assert await bruises_after("undo", move="2") == 0
    assert "takes back" in (post := group.discord.posts()[-1]).text and post.pings == {ANA}
    assert await bruises_after("redo") == 2
    (line,) = await group.completions(STORYTELLER, "scene change", "at", "count hits", move="2")
    assert await bruises_after("change", values="hits=4", at=line, move="2") == 4
    assert await group.completions(STORYTELLER, "scene set", "trait", "bru", who="Bo") == ["bruises"]
    assert await bruises_after("set", who="Bo", trait="bruises", value="-= 1", because="a hidden ward") == 3
    assert await bruises_after("set", who="Bo", trait="bruises", value="7") == 7
    assert "hidden ward" not in group.discord.seen_by(BO)
    assert "not the number of a move" in (await group.use(STORYTELLER, "scene undo", move="last")).text

    await group.use(STORYTELLER, "scene hide", who="Bo")
    assert "bruises" not in (await group.use(ANA, "sheet", character="Bo")).text
    await group.use(STORYTELLER, "scene reveal", who="Bo")
    assert "bruises 7" in (await group.use(ANA, "sheet", character="Bo")).text
    files = (await group.use(STORYTELLER, "scene export")).panel.files
    assert houserule.Scene.from_json(files["scene.json"]).view().cast["Bo"]["bruises"] == 7
    assert b"blackmail" in files["sheets.csv"]


@in_a_group
async def test_a_long_post_is_cut_short_and_attached_whole(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    posted = len(group.discord.posts())
    await group.use(STORYTELLER, "do", action="bell")
    first, *_, last = posts = group.discord.posts()[posted:]
    assert len(posts) == 4 and first.files["moves.md"].count(b"The bell rings") == 300
    assert "numbered 300." in last.text and last.buttons == ["Answer"]


@in_a_group
async def test_dice_can_be_rolled_after_the_fight(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    await group.use(STORYTELLER, "scene end")
    await group.use(ANA, "roll", pool="3d6")
    ended, rolled = group.discord.posts()[-2:]
    assert "The scene is over." in ended.text and "Ana rolls 3d6" in rolled.text and "over" not in rolled.text


@in_a_group
async def test_what_a_completion_shows_will_do_for_its_value(group):
    """Discord sends that, once a command has been edited or pasted."""

    async def shown(account, name, option, typed="", **options):
        asked = await group.use(account, name, focused=option, **options, **{option: typed})
        first = asked.response["data"]["choices"][0]
        assert first["name"] != first["value"]
        return first["name"]

    await group.begin(PLAYERS, rule_file=DUEL)
    question = await shown(BO, "answer", "question")
    assert await group.completions(BO, "answer", "answer", question=question) == ["high", "low"]
    await group.use(BO, "answer", answer="low", question=question)
    await group.use(STORYTELLER, "scene undo", move=await shown(STORYTELLER, "scene undo", "move"))
    trait = await shown(STORYTELLER, "scene set", "trait", "bru", who="Bo")
    await group.use(STORYTELLER, "scene set", who="Bo", trait=trait, value="2")
    view = group.view()
    assert (view.move, view.waiting[0].who, view.cast["Bo"]["bruises"]) == (4, "Bo", 2)


@in_a_group
async def test_hints_name_the_bots_commands_and_not_the_terminals(group):
    await group.begin(PLAYERS, rule_file=DUEL)
    assert "`/scene set` changes a sheet" in (await group.use(STORYTELLER, "scene add", name="Bo")).text
    await group.use(STORYTELLER, "scene end")
    told = (await group.use(STORYTELLER, "scene begin", rules="classic", who="Ana")).text
    assert "(`newcomers`)" in told and "--" not in told
