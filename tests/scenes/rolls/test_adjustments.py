"""Extra dice and a changed difficulty, given before the roll."""

import pytest

import houserule
from support import load_text

PUNCH = {"actor": "Ana", "target": "Bo"}


def checks(*moves):
    """The pool and the difficulty of each roll, by its purpose."""
    calls = (step.how for move in moves for step in move.working if step.name == "check")
    return {how.rpartition("purpose ")[2]: how.rpartition(", purpose")[0] for how in calls}


def named(move):
    return [step.text for step in move.working if step.name == "adjusted"]


def on_auto(scene):
    scene.always(auto="everyone")
    return scene


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [
        ("+2 dice", "pool 9, difficulty 6"),
        ("+2", "pool 9, difficulty 6"),
        ("2 extra dice, diff 8", "pool 9, difficulty 8"),
        ("dice-=1 difficulty+=1", "pool 6, difficulty 7"),
        ("-1 die at difficulty -2", "pool 6, difficulty 4"),
        ("difficulty +9", "pool 7, difficulty 10 (15, held to its range)"),
    ],
)
def test_as_people_type_them(table, typed, rolled):
    assert checks(on_auto(table()).do("punch", PUNCH, adjust=typed))["attack"] == rolled


@pytest.mark.parametrize("name", ["classic", "mod-dot", "play-by-post", "tick-wheel", "vampire", "contest"])
def test_under_each_system_of_the_world_of_darkness(table, name):
    action, purpose = ("exchange", "action") if name == "contest" else ("punch", "attack")
    scene = on_auto(table(name))
    move = scene.do(action, PUNCH, adjust="+2 dice, difficulty 8")
    first = next(step.how for step in move.working if step.name == "check")
    assert first == f"pool {8 if name == 'contest' else 9}, difficulty 8, purpose {purpose}"
    assert move.text.endswith(", +2 dice, difficulty 8")
    assert named(scene.move(move.number, "public")) == ["Ana's roll: +2 dice", "Ana's roll: difficulty 8"]


def test_a_forum_is_told_the_adjusted_pool(table):
    scene = on_auto(table("play-by-post"))
    scene.adjust("Bo +1 die on defence, difficulty +2 on defence")
    move = scene.do("punch", PUNCH | {"defence": "dodge"}, adjust="+2 dice, difficulty 7")
    (post,) = houserule.posts([scene.move(move.number, "public")], style="markdown", brief=True)
    assert "with 9 dice" in post and "takes off 3 dice. Ana, roll 6 dice at difficulty 7" in post and "2 dice (" in post


def test_in_exalted_a_point_of_difficulty_is_a_success(table):
    scene = on_auto(table("exalted"))
    move = scene.do("punch", PUNCH, adjust="-3 dice, difficulty +2", dice=[[7, 7, 2, 2]])
    assert move.working[-1].text == "Ana misses Bo."
    with pytest.raises(houserule.CallError, match="only be raised or lowered"):
        scene.adjust("Ana difficulty 3")


def test_in_single_roll_they_count_before_the_defense(table):
    def dice(adjust):
        move = on_auto(table("single-roll")).do("punch", PUNCH, adjust=adjust)
        return next(len(step.value) for step in move.working if step.kind == "roll")

    assert dice("+5 dice, difficulty +2") == dice("") + 3


def test_each_roll_of_an_attack_can_be_named(table):
    scene = on_auto(table())
    scene.adjust("Bo -3 dice on defence, +2 dice on soak")
    scene.adjust("+1 die on damage", by="Ana")
    assert scene.view("public").adjustments == {
        "Bo": ["-3 dice on defence", "+2 dice on soak"],
        "Ana": ["+1 die on damage"],
    }
    move = scene.do(
        "punch", PUNCH | {"defence": "dodge"}, dice=[[6, 2, 2, 2, 2, 2, 2], [2], [6, 2, 2, 2], [2, 2, 2, 2]]
    )
    pools = {purpose: how.split(",")[0] for purpose, how in checks(move).items()}
    assert pools == {"attack": "pool 7", "defence": "pool 1", "damage": "pool 4", "soak": "pool 4"}
    assert not scene.view().adjustments


def test_one_that_comes_with_a_declaration_waits_for_the_action_itself(table):
    scene = table(free=False, who=["Ana", "Bo"])
    scene.always({"Ana.defence": "dodge", "aim": "none", "spend_willpower": False, "actions": 1})
    scene.set({"Bo.brawl": 8, "Bo.wits": 10})
    moves = []
    while not any("Ana's roll" in text for move in moves for text in named(move)):
        asked = scene.view().waiting[0]
        moves.append(scene.answer(question=asked.id, adjust="+2" * (asked.who == "Ana" and len(moves) < 3)))
        assert not named(scene.roll_pool("wits", by="Ana")) and len(moves) < 9
    steps = [step for move in moves for step in move.working]
    after = steps[next(n for n, step in enumerate(steps) if step.text == "Ana's roll: +2 dice") + 1]
    assert after.how == "pool 9, difficulty 6, purpose attack"


def test_one_that_comes_with_a_defence_is_for_the_defence(table):
    scene = table()
    scene.do("punch", PUNCH | {"aim": "none", "spend_willpower": False}, dice=[[9] * 7])
    assert checks(scene.answer({"defence": "dodge"}, by="Bo", adjust="+1"))["defence"] == "pool 5, difficulty 6"


def test_a_roll_that_waits_for_real_dice_grows(table):
    scene = table(real_dice=True)
    scene.roll_pool("wits", by="Ana")
    scene.adjust("+1", by="Ana")
    assert scene.view().waiting[0].dice == 3
    move = scene.roll("9 8 7 6", by="Ana", adjust="+1 die, difficulty 8")
    assert move.working[-1].text == "Ana rolls 2 successes with wits."


def test_it_is_too_late_once_a_pool_has_been_halved(table):
    scene = table("mod-dot", real_dice=True)
    scene.roll_pool("wits", by="Ana")
    for move in (lambda: scene.roll("win win", by="Ana", adjust="+2"), lambda: scene.adjust("+2", by="Ana")):
        with pytest.raises(houserule.CallError, match="too late for `\\+2 dice`"):
            move()


@pytest.mark.parametrize("name", ["classic", "exalted", "mod-dot"])
def test_initiative_rises_by_one_for_each_die(table, name):
    def second_round(adjust):
        scene = table(name, free=False, who=["Ana", "Bo"])
        for each in adjust:
            scene.adjust(each)
        while scene.view().scene["round"] == 1:
            asked = scene.view().waiting[0]
            scene.answer({"move": "bide"} if asked.name == "move" else {}, question=asked.id)
        return scene.view().cast["Ana"]["initiative"]

    assert second_round(["Ana init +3"]) == second_round([]) + 3


def test_a_die_of_initiative_that_is_waited_for_takes_dice_but_no_difficulty(table):
    scene = table(free=False, real_dice=True)
    scene.adjust("+2", by="Ana")
    with pytest.raises(houserule.CallError, match="too late for `difficulty 7`"):
        scene.adjust("diff 7", by="Ana")
    scene.roll("5", by="Ana")
    assert scene.view().cast["Ana"]["initiative"] == 4 + 2 + 5 + 2


def test_on_the_wheel_they_move_the_target_number_of_a_wound(table):
    def target_number(*adjust):
        scene = on_auto(table("tick-wheel"))
        for each in adjust:
            scene.adjust(each)
        move = scene.do("punch", PUNCH | {"defence": "none"}, dice=[[9, 9, 9, 9, 2, 2, 2]])
        return int(next(step.how for step in move.working if step.name == "withstand").split()[1].rstrip(","))

    # Half of the rating counts.
    assert target_number("Ana +4 on damage", "Bo +1 on soak, diff +3 on soak") == target_number() + 2 - 1 + 3


@pytest.mark.parametrize(
    ("name", "typed"),
    [("classic", "diff 7 on initiative"), ("contest", "+1 on soak"), ("tick-wheel", "diff 7 on damage")],
)
def test_one_that_no_roll_of_these_rules_could_take_is_turned_down(table, name, typed):
    with pytest.raises(houserule.CallError, match="no roll that could take"):
        table(name).adjust(typed, by="Ana")


def test_a_crowd_is_adjusted_as_one_and_a_minus_is_no_part_of_a_name(table):
    scene = table()
    scene.adjust("Thug -1 die")
    scene.adjust("thug2 +3")
    assert scene.view().adjustments == {"Thug 1": ["-1 die"], "Thug 2": ["-1 die", "+3 dice"]}


def test_they_are_saved_undone_and_dropped(table):
    scene = on_auto(table())
    given = scene.adjust("+2", who="Ana")
    scene = houserule.Scene.from_json(scene.to_json())
    assert checks(scene.do("punch", PUNCH))["attack"].startswith("pool 9")
    with pytest.raises(houserule.DependencyError):
        scene.undo(given.number)
    scene.undo()
    assert scene.view().adjustments == {"Ana": ["+2 dice"]}
    scene.adjust("none", by="Ana")
    assert checks(scene.do("punch", PUNCH))["attack"].startswith("pool 7")


def test_one_that_its_action_never_uses_is_dropped_with_a_warning(table):
    scene = on_auto(table())
    assert scene.do("bide", {"actor": "Ana"}, adjust="+2").warnings == ("the action made no roll for `+2 dice`",)
    assert not scene.view().adjustments


def test_those_of_a_hidden_character_are_secret(table):
    scene = on_auto(table(hidden=["Ana"]))
    scene.adjust("Ana +2")
    assert scene.view("Bo").adjustments == {} != scene.view("Ana").adjustments
    scene.do("punch", PUNCH)
    assert not any(map(named, scene.log("Bo")))


@pytest.mark.parametrize("name", ["classic", "play-by-post", "exalted"])
def test_the_odds_of_a_choice_count_them(table, name):
    def odds(adjust, **sheet):
        scene = table(name)
        scene.set({"Ana.brawl": 3, "Bo.dodge": 2} | sheet)
        scene.always({"defence": "dodge"})
        scene.do("punch", PUNCH)
        for each in adjust:
            scene.adjust(each)
        return scene.choice_odds()[0].choices[0].chances["hit"]

    assert odds(["Ana +2", "Bo -1 on defence"]) == odds([], **{"Ana.brawl": 5, "Bo.dodge": 1}) != odds([])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Bo +2", "only for Ana"),
        ("2", "not an adjustment"),
        ("dice", "not an adjustment"),
        ("", "not an adjustment"),
        ("+2 dcie", "Did you mean `dice`"),
        ("+9999 dice", "at most 1,000"),
        ("none", "no adjustment waits"),
    ],
)
def test_what_is_turned_down(table, typed, message):
    with pytest.raises(houserule.HouseruleError, match=message):
        table().adjust(typed, by="Ana")


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("adjustable: {chek: {inputs: {dice: pool}}}", "no pipeline called `chek`"),
        ("adjustable: {check: {inputs: {dice: pol}}}", "no input called `pol`"),
        ("adjustable: {check: {inputs: {dice: lucky}}}", "has to be a number"),
        ("pool: {pipeline: check}", "needs `pipeline` and `dice`"),
    ],
)
def test_faults_in_the_section_are_found(section, message):
    with pytest.raises(houserule.RuleError, match=message):
        load_text(f"""
            pipelines:
              check: {{takes: {{pool: 1, lucky: no}}, stages: {{roll: 'if lucky then say "{{pool}}"'}}}}
            rolls:
              {section}
            """)
