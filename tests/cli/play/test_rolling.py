"""`roll`, `adjust`, `odds`, `set` and `add` at the prompt of `play`."""

import json

from support import run_cli


def play(*lines, more=()):
    finished = run_cli("play", "classic", "--seed", 1, "--json", *more, stdin="\n".join([*lines, "quit\n"]))
    return json.loads(finished.stdout), finished.stderr


def test_a_pool_is_that_of_whoever_is_asked_unless_someone_is_named():
    _, screen = play("roll dex + brawl", "roll Ana dex + brawl, diff 8", "roll 2d6", "roll wit + brawll")
    assert "6d10, by Bo" in screen and "pool 7, difficulty 8" in screen and "Storyteller rolls 2d6" in screen
    assert "Did you mean `brawl`?" in screen and screen.count("Bo: actions?") == 4


def test_an_adjustment_reaches_the_roll_and_the_odds():
    _, screen = play("adjust Ana +2 dice", "", "punch", "", "punch", "odds", "", "")
    assert "Ana's next roll: +2 dice" in screen and "pool 9, difficulty 6, purpose attack" in screen
    assert "precise  hit " in screen


def test_set_and_add_can_be_taken_back():
    typed = ["add Big Thug x2 side=gang weapon=heavy pistol", "set Big Thug 2.lethal += 2, Ana.weapon=axe", "status"]
    data, screen = play(*typed, "sheet Big Thug 1")
    assert (data["cast"]["Big Thug 2"]["lethal"], data["cast"]["Ana"]["weapon"]["name"]) == (2, "axe")
    assert data["cast"]["Big Thug 1"]["weapon"]["name"] == "heavy_pistol" and "| Big Thug 2  lethal 2" in screen
    data, _ = play(*typed, "back 2", "status")
    assert list(data["cast"]) == ["Ana", "Bo"] and data["cast"]["Ana"]["weapon"]["name"] == "sword"


def test_a_newcomer_fights_in_a_saved_game(tmp_path):
    data, screen = play("add Cy side=gang brawl=3", "auto everyone", more=["--save", tmp_path / "a.scene"])
    assert data["finished"] and "Cy: declare" in screen


def test_slips_change_nothing():
    data, screen = play("set", "set lethal", "set Ana.lethl=1", "add", "add Cy brawll=2", "adjust more", "roll")
    assert list(data["cast"]) == ["Ana", "Bo"] and "houserule could not go on" not in screen
    for words in (
        "needs names with values",
        "`lethal`",
        "needs a name",
        "`brawl`",
        "not an adjustment",
        "nothing to roll",
    ):
        assert words in screen


def test_the_odds_of_a_line_are_of_whoever_it_names():
    """Of Ana's seven dice one is left, which hits on 6 to 10."""
    _, screen = play("odds Ana: punch Bo, -6 dice")
    assert "Ana: turn" in screen and "punch Bo, -6 dice  hit 50%" in screen
