"""Faces that were given for one roll never become those of another."""

import pytest

from support import load_text
from support.scenes import owed, refusal

RULES = load_text("""
    pipelines:
      throw:
        takes: {actor: {type: character}}
        stages:
          throw: dice = roll(1, d10) by actor
      race:
        takes: {actor: {type: character}, target: {type: character}, tries: 1}
        stages:
          first: |
            for try in 1..tries:
              throw(actor)
          second: throw(target)
    cast: {Ana: {}, Bo: {}}
    """)
RACE = {"actor": "Ana", "target": "Bo"}


def faces(move):
    return [step.value for step in move.working if step.kind == "roll"]


@pytest.mark.parametrize("dice", ["1 0", "1,0", "[1 0]", [1, 0], "1d10: [1]\n1d10: [10]"], ids=repr)
@pytest.mark.parametrize("real_dice", [True, ["Ana"]])
def test_a_face_too_many_goes_to_nobody_else(dice, real_dice):
    scene = RULES.scene(free=True, real_dice=real_dice)
    scene.do("race", RACE)
    refusal("wrong-dice", scene.roll, dice)
    assert owed(scene) == [("Ana", "first")]


@pytest.mark.parametrize("by", ["Ana", "storyteller"])
def test_a_face_too_many_does_not_become_the_same_players_next_roll(by):
    scene = RULES.scene(free=True, real_dice=True)
    scene.do("race", RACE | {"tries": 2})
    assert "that is 2 faces, and the roll is 1d10" in str(refusal("wrong-dice", scene.roll, "1 0", by=by))


def test_dice_typed_with_an_action_stay_with_one_person():
    scene = RULES.scene(free=True, real_dice=True)
    assert "left over after Ana's dice" in str(refusal("wrong-dice", scene.do, "race", RACE, dice="1 0"))
    assert faces(scene.do("race", RACE | {"tries": 2}, dice="1 0")) == [[1], [10]]


def test_a_player_whose_dice_the_computer_rolls_is_told_so():
    scene = RULES.scene(free=True, real_dice=["Bo"])
    refused = refusal("wrong-dice", scene.roll_pool, "1d10", by="Ana", dice="7")
    assert "the computer rolls this player's dice" in str(refused)


def test_rolls_that_are_parted_by_hand_go_in_order():
    scene = RULES.scene(free=True, real_dice=True)
    assert faces(scene.do("race", RACE, dice="1; 0")) == [[1], [10]]
    scene.do("race", RACE)
    assert faces(scene.roll("1; 0")) == [[1], [10]]


def test_a_changed_move_keeps_each_persons_faces():
    scene = RULES.scene(free=True, seed=1)
    scene.do("race", RACE | {"tries": 2}, dice="1; 2; 3")
    assert faces(scene.change({"tries": 1})) == [[1], [3]]


def test_run_still_deals_a_flat_list_to_everyone():
    assert RULES.run("race", RACE, dice="1 0").dice == [[1], [10]]
