import pytest
from hypothesis import given, settings, strategies as st

import houserule
from houserule.session.standing_answers import Standing
from support import ROOT, load_text
from support.hand_driving import new_game

SKIRMISH = houserule.load(ROOT / "tests/acceptance/skirmish.yaml")
FAIR = houserule.load(ROOT / "tests/cli/fair.yaml")


def started(rules, inputs=None, standing=(), **keywords):
    game = new_game(rules, inputs, **{"seed": 1} | keywords)
    game.start(standing)
    return game


def asked(game):
    return game.question.who.name, game.question.name


def trait(game, who, name):
    return game.session.sheet(game.session.characters[who])[name]


def take_default(game):
    game.answer(game.question, game.question.default, by_default=True)


def all_about(game):
    questions = [(each.task, each.name, each.choices) for each in game.questions]
    return game.as_json(), questions, game.question, game.chance, game.standing


@pytest.mark.parametrize("seed", range(5))
def test_default_answers_give_the_fight_that_run_gives(seed):
    game = started(SKIRMISH, seed=seed)
    while not game.is_over:
        take_default(game)
    run = SKIRMISH.run("scene", seed=seed)
    assert (tuple(game.working), game.result) == (run.working, run.result)


def test_back_takes_back_the_dice_too():
    game = started(SKIRMISH)
    take_default(game)
    first = list(game.working)
    assert any(step.kind == "roll" for step in first)
    assert game.back() == "Ana: move = strike"
    assert not any(step.kind == "roll" for step in game.working)
    take_default(game)
    assert game.working == first


def test_there_is_nothing_to_take_back_at_the_start():
    assert started(SKIRMISH).back() is None


@settings(max_examples=12)
@given(st.data(), st.booleans())
def test_any_moves_can_be_taken_back_one_by_one(data, real_dice):
    game, past = started(FAIR, real_dice=real_dice), []
    for move in data.draw(st.lists(st.sampled_from(["answer"] * 6 + ["gift", "auto"]), min_size=5, max_size=20)):
        if move == "answer" and game.question:
            game.switch(data.draw(st.sampled_from(game.questions)))
        past.append(all_about(game))
        if move == "answer" and game.chance:
            game.roll()
        elif move == "answer" and game.question:
            take_default(game)
        elif move == "auto":
            game.set_standing([Standing(frozenset([game.session.characters["Ana"]]))], "auto")
        else:
            game.do("gift", {"to": "Ana", "coins": 0})
    for before in reversed(past):
        assert game.back()
        assert all_about(game) == before
    assert game.back() is None


def test_each_task_waits_on_its_own_person():
    game = started(FAIR)
    assert [(each.who.name, each.name) for each in game.questions] == [("Ana", "way"), ("Mary Ann", "way")]
    game.switch(game.questions[1])
    take_default(game)
    assert [each.name for each in game.questions] == ["way", "stake"]
    assert asked(game) == ("Mary Ann", "stake")


def test_inputs_are_traits_of_the_scene_or_standing_answers():
    game = started(FAIR, {"day": 7, "Ana.way": "left"})
    assert game.result["day"] == 7
    assert [each.name for each in game.questions] == ["stake", "way"]


def test_real_dice_are_asked_for():
    game = started(FAIR, {"Ana.way": "left", "stake": 2}, real_dice=True)
    assert (game.chance.dice, game.chance.roller.name, game.chance.label) == (3, "Ana", "throw")
    game.roll((3, 9, 4))
    game.answer(game.question, (9, 4))
    assert trait(game, "Ana", "points") == 2 * (9 + 4)


def test_the_computer_rolls_for_whoever_takes_every_default():
    game = new_game(FAIR, {"way": "left", "stake": 2}, seed=1, real_dice=True)
    game.start([Standing(frozenset([game.session.characters["Ana"]]))])
    assert game.chance.roller.name == "Mary Ann"
    assert trait(game, "Ana", "points") == 4


def test_an_action_goes_ahead_of_what_is_open():
    game = started(FAIR)
    game.do("gift", {"to": "Mary Ann", "coins": 2})
    assert asked(game) == ("Mary Ann", "thanks")
    take_default(game)
    assert trait(game, "Mary Ann", "coins") == 5
    assert asked(game) == ("Ana", "way")


def test_answers_given_with_an_action_hold_for_it_alone():
    game = started(FAIR)
    game.do("gift", {"to": "Ana", "thanks": "nod"})
    assert trait(game, "Ana", "coins") == 4
    game.do("gift", {"to": "Ana"})
    assert asked(game) == ("Ana", "thanks")


def test_a_refused_action_leaves_no_trace():
    game = started(FAIR)
    game.do("gift", {"to": "Ana", "coins": 7, "thanks": "nod"})
    before = all_about(game)
    with pytest.raises(houserule.Refused, match="nobody gives to the rich"):
        game.do("gift", {"to": "Ana"})
    assert all_about(game) == before
    assert game.back() == "gift"
    assert trait(game, "Ana", "coins") == 3


def test_only_the_scenes_actions_can_be_taken_and_only_while_it_lasts():
    game = started(FAIR)
    with pytest.raises(houserule.CallError, match="at any time"):
        game.do("visit", {"who": "Ana"})
    game.do("close", {})
    assert game.is_over and not game.questions
    with pytest.raises(houserule.CallError, match="is over"):
        game.do("close", {})


def test_a_fault_leaves_the_question_open():
    game = started(FAIR)
    before = all_about(game)
    with pytest.raises(houserule.RuleError, match="divides by zero"):
        game.answer(game.question, "lost")
    assert all_about(game) == before
    assert game.back() is None


_FAULT_IN_ROUND_3 = """
    scene:
      traits: {round: 0, share: 0}
      states:
        round:
          stages:
            count: scene.round += 1
            ask: ask storyteller for spare from [0, 1]
            share: scene.share = round_down(6 / (3 - scene.round + spare))
          next: {round: scene.round < 3, over: otherwise}
        over: {stages: {end: say "Done."}}
"""


def test_a_fault_under_standing_answers_keeps_what_came_before_and_asks_a_person():
    game = started(load_text(_FAULT_IN_ROUND_3))
    with pytest.raises(houserule.RuleError):
        game.set_standing([Standing(None)], "auto")
    assert (game.result["round"], asked(game)) == (3, ("Storyteller", "spare"))
    game.answer(game.question, 1)
    assert game.is_over and game.result["share"] == 6
    assert [game.back(), game.back()] == ["Storyteller: spare = 1", "auto"]
    assert game.result["round"] == 1


def test_a_fault_that_turns_on_the_dice_does_not_recur_for_ever():
    rules = load_text("""
        scene:
          traits: {share: 0}
          states:
            only:
              stages:
                go: ask storyteller to begin
                share: scene.share = round_down(6 / (1d2 - 1))
    """)
    faults = 0
    for seed in range(8):
        game = started(rules, seed=seed)
        for _ in range(20):
            try:
                take_default(game)
                break
            except houserule.RuleError:
                faults += 1
        assert game.is_over
    assert faults


def test_a_fault_in_a_question_that_was_open_undoes_the_whole_move():
    rules = load_text("""
        pipelines:
          close:
            stages:
              close: scene.doors = []
              sure: ask storyteller to confirm
        scene:
          traits: {doors: [1, 2], door: 0}
          actions: {close: {by: storyteller}}
          states:
            only:
              stages:
                pick: |
                  ask storyteller for door from scene.doors
                  scene.door = door
    """)
    game = started(rules)
    with pytest.raises(houserule.RuleError, match="nothing to choose from"):
        game.do("close", {"confirm": "yes"})
    assert game.question.choices == (1, 2) and game.result["doors"] == [1, 2]
