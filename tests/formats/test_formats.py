"""What users have stored opens, whole, in every later release. These samples are never written anew: add others."""

import json
import shutil
from pathlib import Path

import pytest

import houserule
from houserule.authoring.links import bundle_in
from houserule.bot.roster import RosterFile

HERE = Path(__file__).parent


def test_a_rule_file_and_a_cast_of_format_1_load():
    rules = houserule.load(HERE / "rules-1.yaml", cast=HERE / "cast-1.csv")
    assert rules.run("force", {"actor": "Bo"}, dice=[3, 6, 5]).cast["Bo"]["coins"] == 5 + 2 + 3 + 11 + 100


def test_a_bundle_and_a_link_of_format_1_open():
    rules = houserule.load(HERE / "bundle-1.houserule")
    # Its house rule makes the edge 200, and its option doubles a charm's 10 luck.
    assert rules.run("force", {"actor": "Bo"}, dice=[3, 6, 5]).cast["Bo"]["coins"] == 5 + 2 + 3 + 11 + 200
    assert rules.run("haggle", {"actor": "Ana"}, answers=[{"shop": "charm"}]).cast["Ana"]["coins"] == 9 - 2 + 10 * 2
    linked = bundle_in((HERE / "link-1.txt").read_text())
    assert linked.as_json() == json.loads((HERE / "bundle-1.houserule").read_bytes())
    assert linked.question == {"action": "force", "of": "Bo.coins", "inputs": {"actor": "Bo"}, "runs": 1000}


def test_the_players_links_of_format_1_still_lead_to_their_characters(tmp_path):
    pytest.importorskip("pydantic")
    from houserule.web.share.links import Links

    (tmp_path / ".houserule-links").mkdir()
    shutil.copy(HERE / "links-1.json", tmp_path / ".houserule-links/links.json")
    links = Links(tmp_path)
    player, screen = map(links.with_secret, ["sample-of-a-players-link", "sample-of-a-shared-screen"])
    assert (player.file, player.characters, screen.characters) == ("declared-1.scene", ("Ana", "Bo"), ())
    assert links.port == 8620


def test_the_bots_roster_of_format_1_still_says_who_plays_whom():
    roster = RosterFile.open(HERE / "roster-1.players").roster()
    assert [roster.account_for(name) for name in ("Ana", "Bo", "Cy")] == [12, 13, 11] and roster.posted == 5


@pytest.fixture(params=["campaign-1.scene", "scene-1.json"])
def scene(request, tmp_path):
    path = Path(shutil.copy(HERE / request.param, tmp_path))
    if path.suffix == ".json":
        yield houserule.Scene.from_json(path.read_text())
    else:
        with houserule.Campaign(path) as campaign:
            yield campaign.scene("market" if request.param == "campaign-1.scene" else "brawl")


def test_a_scene_of_format_1_goes_on_from_each_kind_of_place(scene):
    owed = [(each.who, each.name) for each in scene.view().waiting]
    assert owed == [("Cy", "take"), ("Ana", "shop"), ("Bo", "turn"), ("Fay", "cut"), ("Eve", "gift")]
    # In a menu, of which the charm has been bought: 9 coins less 2 and 1, and then 11 luck at stakes of 2.
    assert scene.view().waiting[1].choices == ("done", "snack")
    scene.answer({"shop": "snack"}), scene.answer({"shop": "done"})
    # In a call within an expression, after a d4 that showed 3.
    scene.roll("6 5", by="Bo")
    scene.roll("2", by="Fay")
    # In the second turn of a loop, under a secret test. The first turn gave 5.
    scene.answer({"take": False}), scene.answer({"take": True})
    coins = {name: sheet["coins"] for name, sheet in scene.view().cast.items()}
    assert coins == {"Ana": 6 + 22, "Bo": 5 + 2 + 3 + 11 + 100, "Cy": 5 + 5 + 15, "Dee": 5, "Eve": 8, "Fay": 7}
    assert (scene.view().cast["Bo"]["tool"]["uses"], scene.view().scene["deck"]) == (0, [1, 3])
    assert "Cy" not in str([move.working for move in scene.log("public", after=12)])


def test_it_goes_on_from_within_together_to_the_end_of_the_scene(scene):
    move = scene.answer({"gift": 3}, by="Eve")
    assert move.working[-1].text == "The pot holds 7." and scene.view().finished


def test_its_past_is_whole(scene):
    assert [(move.text, move.because) for move in scene.log() if move.kind == "set" and not move.undone] == [
        ("set Eve.coins = 8", "a gift")
    ]
    assert scene.answer({"shop": "charm"}, key="post-1").repeated
    scene.redo()
    assert scene.view().cast["Fay"]["code"] == 1
    scene.undo(who="Ana")
    assert scene.view().cast["Ana"]["coins"] == 9


@pytest.mark.parametrize("scene", ["declared-1.scene", "declared-1.json"], indirect=True)
def test_its_declarations_and_adjustments_still_hold(scene):
    """Each throws 2 dice, one more for a boast and one fewer if the foe ducks, as Cy always does. 4 or more bruises."""
    # Ana is in the middle of `Cy, +1 die`.
    scene.roll("6 1", by="Ana")
    # Bo has declared `Cy, boast` ahead, and 2 more dice wait for his roll.
    scene.roll("6 5 4 1", by="Bo")
    assert scene.view().cast["Cy"]["bruises"] == 1 + 3
    assert scene.declare("same again", by="Ana").text == "Ana: Cy, +1 die"
