"""Whole turns at the prompt of `play`, and in `houserule scene`."""

import json
import re

from support import ROOT, run_cli

TEN = ["--cast", ROOT / "tests/acceptance/encounter.csv", "gang.tactics=sensible", "--seed", 1]


def play(*typed):
    finished = run_cli("play", "classic", *TEN, "--brief", stdin="".join(f"{line}\n" for line in typed))
    assert finished.status == 0, finished.stderr
    return " ".join(finished.stdout.split())


def test_a_whole_fight_is_four_lines_and_then_the_same_again():
    lines = [
        f"{who}: {'shoot' if who == 'Cy' else 'strike'} anyone, defence none" for who in ("Ada", "Ben", "Cy", "Di")
    ]
    screen = play(*lines, *["same"] * 40).partition("The scene is over.")
    attacks = sum(
        screen[0].count(f" {who}: {move}, at ") for who in ("Ada", "Ben", "Cy", "Di") for move in ("strike", "shoot")
    )
    assert screen[1] and 5 <= screen[0].count(" > ") <= 1.5 * attacks


def test_a_slip_is_told_and_a_declaration_is_listed_withdrawn_and_taken_back():
    screen = play("strike Thug 2, aim haed", "declare Ben: kick Thug 1", "declare", "withdraw Ben", "back", "help")
    assert "Did you mean `strike Thug 2, aim head`?" in screen
    assert "> declare Ben: kick Thug 1 (ahead)" in screen
    assert "Taken back: withdraw the declaration of Ben" in screen and "withdraw [WHO]" in screen


def test_a_line_for_another_says_what_stands_in_its_way_and_the_board_says_whose_turn_it_is():
    screen = play("ben shoots thug 1", "+1 die", "board")
    assert "Declared for Ben: shoot Thug 1 As things stand, it will be put back" in screen
    assert "> board Di declares now, since the slowest declare first. Di's next roll: +1 die. Declared: Ben:" in screen


def test_successes_are_spent_one_by_one_and_counted_down():
    """Ana's four successes beat Bo's one by three."""
    sheets = [f"{who}.{each}" for who in ("Ana", "Bo") for each in ("strength=2", "brawl=2", "willpower=0")]
    typed = "\nAna: Bo\n9 9 9 9\n9 2 2 2\ndifficulty\n"
    arena = ["attribute=strength", "ability=brawl", "veto=no", "claims=none"]
    screen = run_cli("play", "contest", "--real-dice", *sheets, *arena, stdin=typed).stdout
    assert re.findall(r"(\d) left to spend", screen) == ["3", "2"], screen


def test_a_wrong_answer_is_no_declaration():
    screen = play("7", "head", "1", "Thug 1", "Thug 2")
    assert screen.count("is not one of the choices") == 3 and "Declared" not in screen


def test_scene_declares_and_shows_it(tmp_path):
    file = tmp_path / "c.scene"
    run_cli("scene", "new", file, "classic", *TEN)
    assert (
        "Ben: kick Thug 1, aim head (ahead)"
        in run_cli("scene", "declare", file, "kick Thug 1, head", "--as", "Ben").stdout
    )
    seen = json.loads(run_cli("scene", "show", file, "--as", "Ada", "--json").stdout)
    assert [each["line"] for each in seen["declared"]] == ["kick Thug 1"] and list(seen["forms"]) == ["Ada"]
    assert "Declared:" not in run_cli("scene", "withdraw", file, "Ben").stdout
