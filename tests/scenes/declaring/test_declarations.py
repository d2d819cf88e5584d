"""What a declaration answers, how long it holds, and who sees it."""

import json

import pytest

import houserule
from support import load_text
from support.quick_table import PLAYERS, rules_for
from support.scenes import DUELS


def answers(scene, who, after=0):
    """Those that somebody chose, as the working has them."""
    steps = (step for move in scene.log(after=after) if not move.undone for step in move.working)
    chosen = (step.text for step in steps if step.kind == "answer" and step.how != "by default")
    return [text.removeprefix(f"{who}: ") for text in chosen if text.startswith(f"{who}: ")]


def asked(scene):
    return [(each.who, each.name) for each in scene.view().waiting]


def declared(scene, viewer="storyteller"):
    return [tuple(each.values()) for each in scene.view(viewer).declared]


def told(move):
    return [step.text for step in move.working if step.kind == "say" and step.how]


def others_bide(scene, but):
    for who in (each for each in reversed(PLAYERS) if each != but):
        scene.declare("bide Gunman 2", by=who)


def test_one_line_answers_a_whole_turn_and_only_that_turn(fight):
    fight.declare("kick Thug 2, aim head, willpower, blood dexterity", by="Ada")
    others_bide(fight, "Ada")
    assert answers(fight, "Ada") == [
        "blood = dexterity",
        "foe = Thug 2",
        "move = kick",
        "aim = head",
        "spend_willpower = yes",
    ]
    view = fight.view()
    assert (view.cast["Ada"]["willpower"], view.cast["Ada"]["blood"], view.scene["round"]) == (4, 7, 2)
    assert asked(fight) == [("Ada", "blood")] and view.forms["Ada"]["asked"] == view.waiting[0].id


def test_it_plays_as_the_same_answers_given_one_by_one(fight):
    by_hand = houserule.Scene.from_json(fight.to_json())
    fight.declare("kick Thug 2, aim head, willpower", by="Ada")
    others_bide(fight, "Ada")
    wanted = {"Ada": {"foe": "Thug 2", "move": "kick", "aim": "head", "spend_willpower": "yes"}}
    while (view := by_hand.view()).scene["round"] == 1:
        (each,) = view.waiting
        by_hand.answer({each.name: wanted.get(each.who, {"foe": "Gunman 2", "move": "bide"}).get(each.name, ...)})
    assert by_hand.view().cast == fight.view().cast


def test_same_again_repeats_the_switches_and_a_new_line_does_not(fight):
    fight.declare("punch Thug 2, willpower", by="Ada")
    for line, willpower in [("same again", 3), ("punch Thug 3", 3)]:
        others_bide(fight, "Ada")
        fight.declare(line, by="Ada")
        assert fight.view().cast["Ada"]["willpower"] == willpower + (line == "same again")
    others_bide(fight, "Ada")
    assert answers(fight, "Ada").count("spend_willpower = yes") == 2


def test_several_actions_split_the_pool_and_willpower_goes_to_the_first(fight):
    fight.declare("punch Thug 1, kick Thug 2, limb, willpower", by="Ada")
    others_bide(fight, "Ada")
    assert answers(fight, "Ada") == [
        *["actions = 2", "foe = Thug 1", "move = punch", "foe = Thug 2", "move = kick"],
        *["aim = limb", "spend_willpower = yes", "aim = limb"],
    ]


def test_celerity_repeats_the_attack(fight):
    fight.set({"Ada.celerity": 1})
    fight.declare("punch Thug 1, celerity", by="Ada")
    others_bide(fight, "Ada")
    assert answers(fight, "Ada") == ["blood = celerity", *["foe = Thug 1", "move = punch"] * 2]


@pytest.mark.parametrize(("line", "question"), [("kick", "foe"), ("kick Thug", "foe"), ("Thug 3", "move")])
def test_only_what_is_missing_or_ambiguous_is_asked(fight, line, question):
    fight.declare(f"{line}, aim head", by="Ada")
    others_bide(fight, "Ada")
    assert asked(fight) == [("Ada", question)]
    fight.answer({question: {"foe": "Thug 3", "move": "kick"}[question]}, by="Ada")
    assert answers(fight, "Ada") == ["foe = Thug 3", "move = kick", "aim = head"]
    assert fight.view().forms["Ada"]["again"] == "kick Thug 3, aim head"


def test_a_switch_that_is_named_alone_is_asked(fight):
    fight.declare("kick Thug 1, aim", by="Ada")
    others_bide(fight, "Ada")
    assert asked(fight) == [("Ada", "aim")]


def test_a_declaration_is_replaced_amended_and_withdrawn(fight):
    fight.declare("punch Thug 1, willpower", by="Di")
    fight.declare("kick Thug 2", by="Di")
    fight.declare("aim head", by="Di")
    assert declared(fight) == [("Di", "kick Thug 2, aim head", "ahead", "")]
    fight.withdraw(by="Di")
    others_bide(fight, "Di")
    assert asked(fight) == [("Di", "blood")]
    with pytest.raises(houserule.CallError, match="Di has declared nothing"):
        fight.withdraw(by="Di")


def test_the_next_turn_can_be_declared_while_this_one_waits(fight):
    fight.always({"blood": "done"})
    first = asked(fight)[0][0]
    fight.declare("punch Thug 1", by=first)
    fight.declare("kick Thug 2, willpower", by=first)
    assert [each[1:3] for each in declared(fight)] == [("punch Thug 1", "given"), ("kick Thug 2, willpower", "ahead")]
    others_bide(fight, first)
    assert fight.view().cast[first]["willpower"] == 5
    others_bide(fight, first)
    assert answers(fight, first)[-4:-1] == ["foe = Thug 2", "move = kick", "spend_willpower = yes"]


def test_one_whose_foe_has_fallen_is_put_back_before_anything_is_spent(fight):
    fight.declare("kick Thug 2, blood strength, aim head", by="Ben")
    fight.do("yield", {"actor": "Thug 2"})
    assert declared(fight, "Ben")[0][2:] == ("ahead", "Thug 2 is no longer standing")
    fight.declare("bide Gunman 2", by="Ada")
    assert told(fight.log("Ben")[-1]) == ["Ben's declaration is put back: Thug 2 is no longer standing."]
    assert not any(told(move) for move in fight.log("Ada"))
    assert asked(fight) == [("Ben", "blood")] and declared(fight, "Ben")[-1][2] == "put back"
    assert fight.view().cast["Ben"]["blood"] == 8
    fight.declare("Thug 3", by="Ben")
    fight.declare("bide Gunman 2", who="Cy, Di")
    assert answers(fight, "Ben") == ["blood = strength", "foe = Thug 3", "move = kick", "aim = head"]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("shoot Thug 1", "`shoot` is not possible: it needs a gun or a bow"),
        ("kick Ben", "`Ben` is not on offer for `foe`"),
        ("kick Thug 1, celerity", "`celerity` is not on offer for `blood`"),
    ],
)
def test_the_reason_is_given(fight, line, problem):
    fight.declare(line, by="Ada")
    assert declared(fight)[0][2:] == ("put back", problem) and asked(fight) == [("Ada", "blood")]


def test_a_second_choice_saves_being_asked(fight):
    fight.do("yield", {"actor": "Thug 2"})
    fight.declare("kick Thug 2 or any Gunman", by="Ada")
    others_bide(fight, "Ada")
    assert answers(fight, "Ada")[0] == "foe = Gunman 1"


def test_a_word_that_nothing_called_for_is_told(fight):
    fight.declare("bide Thug 1, willpower", by="Ada")
    others_bide(fight, "Ada")
    assert told(fight.log("Ada")[-1]) == ["Nothing called for this part of Ada's declaration: willpower."]


def rolls_to_hit(scene):
    calls = (step.how for move in scene.log() for step in move.working if step.kind == "call" and step.name == "check")
    return [how.partition(", purpose")[0] for how in calls if "purpose attack" in how]


def test_extra_dice_and_a_difficulty_go_to_the_roll_of_their_own_turn(fight):
    """Ada punches with Dexterity 4 + Brawl 2."""
    fight.declare("punch Thug 1, +5 dice", by="Ada")
    fight.declare("punch Thug 1, +2 dice, difficulty 7", by="Ada")
    for line in ("bide Thug 1, +3 dice", "punch Thug 2", "punch Thug 2"):
        others_bide(fight, "Ada")
        fight.declare(line, by="Ada")
    assert rolls_to_hit(fight) == ["pool 8, difficulty 7", "pool 6, difficulty 6"]
    assert "Nothing called for this part of Ada's declaration: +3 dice." in sum(map(told, fight.log()), [])


def test_withdrawing_takes_the_extra_dice_away(fight):
    fight.declare({"foe": "Thug 1", "move": "punch", "adjust": "dice +2"}, by="Ada")
    assert fight.view().adjustments == {"Ada": ["+2 dice"]}
    fight.withdraw(by="Ada")
    assert fight.view().adjustments == {}


def test_answering_by_hand_asks_every_question_again(fight):
    fight.declare("punch Thug 1", by="Ada")
    others_bide(fight, "Ada")
    fight.answer("blood", by="Ada")
    others_bide(fight, "Ada")
    fight.answer({"actions": 1, "foe": "Thug 2", "move": "punch"}, by="Ada")
    assert asked(fight) == [("Ada", "aim")]


def test_an_action_outside_the_turn_asks_as_ever(fight):
    fight.declare("punch Thug 1, willpower", by="Ada")
    fight.do("feat", {"actor": "Ada", "attribute": "wits", "ability": "brawl"}, by="Ada")
    assert ("Ada", "spend_willpower") in asked(fight)


@pytest.fixture
def mauled():
    """Bo, with no Dexterity to speak of, comes last, so Ana's blows fall after he has declared."""
    ana = {"dexterity": 10, "wits": 10, "brawl": 10, "strength": 0, "side": "a"}
    scene = houserule.load("classic", cast={"Ana": ana, "Bo": {"stamina": 10, "side": "b"}}).scene(seed=1)
    scene.declare("Ana: sweep Bo")
    return scene


def test_a_defence_is_asked_once_and_then_stands(mauled):
    mauled.declare("guard", by="Bo")
    assert asked(mauled) == [("Bo", "defence")]
    assert told(mauled.answer({"defence": "block"}, by="Bo"))[0].startswith("From now on, Bo: defence block.")
    mauled.declare("guard", by="Bo")
    mauled.declare("same", by="Ana")
    assert answers(mauled, "Bo").count("defence = block") == 2
    mauled.declare("guard, defence ask", by="Bo")
    mauled.declare("same", by="Ana")
    assert asked(mauled) == [("Bo", "defence")]


def test_willpower_for_the_attack_is_not_spent_against_the_beast():
    text = """
        extends: vampire
        scene: {states: {round: {stages: {before act: {rage: 'hold_the_beast(first(cast), 2, 9)'}}}}}
    """
    scene = load_text(text, cast={"Ana": {"willpower": 5}, "Bo": {"tactics": "mook", "side": "b"}}).scene(seed=1)
    scene.declare("kick, willpower, defence none", by="Ana")
    assert scene.view().waiting[0].prompt == "Spend Willpower against the Beast?"
    scene.declare("no resist", by="Ana")
    assert answers(scene, "Ana").count("spend_willpower = yes") == 1 and scene.view().scene["round"] == 2


def test_a_post_takes_one_move_and_a_named_defence_splits_its_pool():
    scene = houserule.load("play-by-post").scene({"Bo.tactics": "mook", "Dee.tactics": "mook"}, seed=1)
    move = scene.declare("punch Bo, dodge", by="Ana")
    assert move.text == "Ana: punch Bo, guard Bo, defence dodge"
    said = [step.text for step in move.working if step.kind == "say"]
    # The smaller pool is Dexterity 4 + Dodge 2, in even shares.
    assert "Ana will dodge with 3 dice." in said and any(each.startswith("Ana rolls") for each in said)


@pytest.mark.parametrize(("more", "effort"), [("", "attack_virtue"), (", willpower damage virtue", "damage_virtue")])
def test_a_virtue_brings_its_willpower_with_it(more, effort):
    scene = rules_for("exalted").scene({"Ada.valor": 3, "defence": "none"}, who=["Ada", "Thug 1"], seed=1)
    scene.declare(f"strike Thug 1, valor{more}", by="Ada")
    spent = [each for each in answers(scene, "Ada") if each.startswith(("effort", "virtue"))]
    assert (
        spent == [f"effort = {effort}", "virtue = valor"] and scene.view().forms["Ada"]["again"].count("willpower") == 1
    )


def test_the_posts_of_someone_on_a_tactic_need_no_go_aheads_though_they_are_no_npc():
    cast = {"Ana": {"side": "a"}, "Bo": {"side": "b", "tactics": "mook"}}
    scene = houserule.load("play-by-post", cast=cast).scene(seed=1)
    assert ("Storyteller", "state_reduction") in asked(scene)
    said = [step.text for step in scene.declare("punch Bo", by="Ana").working]
    assert any(each.startswith("Bo rolls") for each in said)
    assert {name for _, name in asked(scene)}.isdisjoint({"state_reduction", "resolve"})


def test_the_storyteller_keeps_the_rulings_about_those_on_no_tactic():
    scene = houserule.load("play-by-post").scene(seed=1)
    scene.declare("punch Bo", by="Ana")
    assert asked(scene) == [("Storyteller", "opponent")]


def test_it_is_saved_exported_and_undone(fight, tmp_path):
    before = json.loads(fight.to_json())["state"]
    fight.declare("kick Thug 2, willpower", by="Di", key="one")
    assert fight.declare("kick Thug 2, willpower", by="Di", key="one").repeated
    with houserule.Campaign(tmp_path / "c.scene") as campaign:
        campaign.import_scene(fight.to_json())
    with houserule.Campaign(tmp_path / "c.scene") as campaign:
        others_bide(scene := campaign.scene(), "Di")
        assert answers(scene, "Di") == ["foe = Thug 2", "move = kick", "spend_willpower = yes"]
        with pytest.raises(houserule.DependencyError):
            scene.undo(2)
    fight.undo()
    assert json.loads(fight.to_json())["state"] == before and "declared" not in before
    fight.redo()
    assert declared(fight) == [("Di", "kick Thug 2, willpower", "ahead", "")]


def test_a_damaged_declaration_is_not_imported(fight):
    fight.declare("kick Thug 2", by="Di")
    exported = json.loads(fight.to_json())
    exported["state"]["declared"]["Di"]["ahead"]["words"][0]["questions"] = []
    with pytest.raises(houserule.HouseruleError, match="questions"):
        houserule.Scene.from_json(json.dumps(exported))


def test_others_see_only_the_main_answers_and_nothing_of_the_hidden(fight):
    fight.hide("Cy")
    fight.declare("kick Thug 2, willpower, dodge", by="Di")
    fight.declare("shoot Thug 1", by="Cy")
    assert declared(fight, "Ada") == declared(fight, "public") == [("Di", "kick Thug 2", "ahead", "")]
    assert [move.text for move in fight.log("Ada") if move.kind == "declare"] == []
    assert [list(fight.view(each).forms) for each in ("Ada", "public", "storyteller")] == [["Ada"], [], list(PLAYERS)]


def test_a_player_declares_only_for_their_own(fight):
    fight.declare("kick Thug 1", by="Di")
    for move in (
        lambda: fight.declare("Di: punch Thug 1", by="Ada"),
        lambda: fight.declare("punch Thug 1", who="everyone", by="Ada"),
        lambda: fight.withdraw("Di", by="Ada"),
        lambda: fight.declare("punch Thug 1", by="public"),
    ):
        with pytest.raises(houserule.Refused):
            move()


def test_the_form_offers_what_the_character_has(fight):
    fight.set({"Cy.willpower": 0, "Cy.celerity": 1})
    ada, cy = ({each["name"]: each for each in fight.view(who).forms[who]["fields"]} for who in ("Ada", "Cy"))
    assert (ada["move"]["default"], cy["move"]["default"]) == ("strike", "shoot")
    assert "shoot" not in ada["move"]["choices"] and "Ben" not in ada["foe"]["choices"]
    assert "spend_willpower" in ada.keys() - cy.keys()
    assert set(cy["blood"]["choices"]) - set(ada["blood"]["choices"]) == {"celerity"}


@pytest.mark.parametrize("system", ["vampire", "contest", "play-by-post", "mod-dot", "tick-wheel", "single-roll"])
def test_every_completion_is_understood(system):
    scene = rules_for(system).scene(seed=1)
    words = scene.view("Di").forms["Di"]["completions"]
    assert len(words) > 12 and scene.declare(", ".join(words), by="Di").kind == "declare"


def test_rules_that_mark_nothing_take_a_line_for_one_round_of_questions():
    scene = load_text(DUELS).scene({"guard": "stand"}, seed=1)
    who = scene.view().waiting[0].who
    scene.declare("shoot", by=who)
    assert answers(scene, who) == ["move = shoot"] and (who, "move") in asked(scene)
    scene.declare("same again", by=who)
    assert answers(scene, who) == ["move = shoot"] * 2 and (who, "move") in asked(scene)


def test_a_free_scene_has_no_turns():
    with pytest.raises(houserule.CallError, match="no turns to declare"):
        rules_for("classic").scene(free=True).declare("kick Thug 1", by="Ada")


@pytest.mark.parametrize(
    ("section", "hint"),
    [
        ("{begins: new_trun}", "Did you mean `new_turn`?"),
        ("{questions: {ami: {kind: rare}}}", "Did you mean `aim`?"),
        ("{questions: {aim: {words: {high: haed}}}}", "Did you mean `head`?"),
        ("{questions: {aim: {choices: 'keys(aimz)'}}}", "Did you mean `aims`?"),
        ("{questions: {aim: {kind: rair}}}", "Did you mean `rare`?"),
    ],
)
def test_a_slip_in_the_section_is_found(section, hint):
    with pytest.raises(houserule.RuleError) as raised:
        load_text(f"extends: classic\ndeclaring: {section}")
    assert [each.hint for each in raised.value.diagnostics] == [hint]


def test_a_house_rule_can_unmark_a_question_or_take_it_away():
    text = """
        extends: classic
        declaring: {questions: {aim: {kind: remove}}}
        pipelines: {attack: {stages: {declare willpower: spend_willpower = no}}}
    """
    scene = load_text(text).scene({"Bo.tactics": "mook", "defence": "none"}, seed=1)
    assert "spend_willpower" not in [each["name"] for each in scene.view().forms["Ana"]["fields"]]
    scene.declare("kick", by="Ana")
    assert asked(scene) == [("Ana", "aim")]


def test_a_maneuver_of_a_house_rule_goes_before_a_word_for_another():
    scene = load_text("extends: classic\nmaneuvers: {wait: {pipeline: deed}, bide: remove}").scene(seed=1)
    assert scene.declare("wait", by="Ana").text == "Ana: wait"
    with pytest.raises(houserule.CallError, match="`pass` is no answer"):
        scene.declare("pass", by="Ana")


def test_a_form_tells_nothing_of_a_hidden_sheet():
    text = """
        extends: classic
        maneuvers: {kick: {when: {the target is too quick: target.wits < 4}}}
    """
    scene = load_text(text).scene(seed=1)

    def may_kick(wits):
        scene.set({"Bo.wits": wits})
        return "kick" in scene.view("Ana").forms["Ana"]["completions"]

    assert (may_kick(1), may_kick(5)) == (True, False)
    scene.hide("Bo")
    assert (may_kick(1), may_kick(5)) == (True, True)


def test_a_word_for_a_question_with_one_answer_is_used_up_and_its_player_told():
    scene = load_text("""
        cast: {Ana: {}, Bo: {}, Cy: {}, Di: {}}
        pipelines:
          turn:
            takes: {fighter: {type: character}}
            stages:
              begin: ask fighter for stance from ["high", "low"]
              throws: |
                for reach in [2, 4]:
                  ask fighter for foe from (cast[n] for n in 2..reach)
                  say "{foe} is hit."
        scene: {states: {fight: {stages: {act: "turn(first(cast))"}}}}
        declaring:
          questions: {stance: {kind: rare, opens: yes}, foe: {kind: main}}
        """).scene()
    said = [step.text for step in scene.declare("Cy, Di", by="Ana").working if step.kind == "say"]
    assert said == ["Ana declared Cy, but the only foe on offer is Bo.", "Bo is hit.", "Di is hit."]


def test_an_npc_is_offered_only_those_whose_posts_it_answers():
    cast = {"Ada": {"side": "us"}, "Di": {"side": "us"}, "Stalker": {"side": "them", "npc": True}}
    scene = houserule.load("play-by-post", cast=cast).scene(seed=1)
    scene.set({"Stalker.opponents": ["Di"]})
    scene.declare("punch Ada", who="Stalker")
    assert scene.view().forms["Stalker"]["fields"][0]["choices"] == ["Di"]
    assert "`Ada` is not on offer" in scene.view().declared[0]["problem"]
