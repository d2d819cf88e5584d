"""The odds of each choice of an open question. The expected figures are worked out by hand from a six-sided die."""

import pytest

import houserule
from houserule.base import limits
from houserule.service.service import Service
from support import load_text

DARTS = """
    traits:
      skill: 1
      padding: 0
      bruises: 0
    cast: {Ana: {skill: 2}, Bo: {padding: 1}}
    pipelines:
      throw:
        takes: {actor: {type: character}, target: {type: character}}
        gives: {hit: no, harm: 0}
        stats: {force: 1}
        stages:
          wind: wind = 1d2 - 1 + target.padding
          aim: ask actor for aim from ["body", "head"]
          duck: ask target for duck from [no, yes]
          roll: hit = 1d6 + actor.skill >= (if aim == "head" then 7 else 5) + (if duck then 1 else 0)
          harm: if hit then harm = max(0, maneuver.force + (if aim == "head" then 2 else 0) - target.padding)
          mark: target.bruises += harm
      pick:
        takes: {fighter: {type: character}, foe: {type: character}}
        stages:
          choose: ask fighter for move from maneuvers(fighter, foe)
          say: say "{move}"
    maneuvers:
      lob: {pipeline: throw}
      hurl: {pipeline: throw, stats: {force: 4}}
      gust: {pipeline: throw, stages: {before roll: {blow: if wind > 0 then stop}}}
"""
FORECASTS = """
    forecasts:
      pipelines:
        throw: {hit: hit, bruises: target.bruises}
      questions:
        move: {about: If thrown now., try: choice, with: [self, foe]}
"""


def aiming(rules=DARTS, move="lob", **settings):
    scene = load_text(rules).scene(seed=1, **settings)
    scene.do(move, {"actor": "Ana", "target": "Bo"})
    return scene


def figures(forecast):
    return {each.answer: {**each.chances, **each.averages} for each in forecast.choices}


def test_by_default_they_are_of_the_results_and_change_nothing():
    scene = aiming()
    before = scene.to_json()
    (forecast,) = scene.choice_odds("Ana")
    assert figures(forecast) == {"body": {"hit": 4 / 6, "harm": 0}, "head": {"hit": 2 / 6, "harm": 4 / 6}}
    assert [each.text for each in forecast.choices] == ["hit 67%, harm 0.0", "hit 33%, harm 0.7"]
    assert forecast.notes == ("Taken for granted: duck no for Bo.",) and scene.to_json() == before


def test_only_whoever_may_answer_gets_them():
    scene = aiming()
    assert scene.choice_odds("Bo") == scene.choice_odds("public") == []
    with pytest.raises(houserule.CallError, match="not open to Bo"):
        scene.choice_odds("Bo", question=scene.view().waiting[0].id)


def test_a_choice_of_maneuver_is_tried():
    scene = load_text(DARTS + FORECASTS).scene(seed=1)
    scene.do("pick", {"fighter": "Ana", "foe": "Bo"})
    (forecast,) = scene.choice_odds("Ana")
    assert figures(forecast)["hurl"] == {"hit": 4 / 6, "bruises": 2} and figures(forecast)["gust"]["hit"] == 0
    assert forecast.notes[0] == "If thrown now."


def test_a_hidden_sheet_is_blank_to_a_player():
    scene = aiming(hidden=["Bo"])
    (own,), (whole,) = scene.choice_odds("Ana"), scene.choice_odds()
    assert (figures(own)["head"]["harm"], figures(whole)["head"]["harm"]) == (1, 4 / 6)
    assert "What is hidden of Bo is taken to be as on a blank sheet." in own.notes


def test_a_secret_value_of_the_action_withholds_them():
    scene = aiming(move="gust", hidden=["Bo"])
    (own,) = scene.choice_odds("Ana")
    assert not own.choices and own.notes == ("The odds depend on something that is secret from you.",)
    assert figures(scene.choice_odds()[0])["body"]["hit"] == 0


def test_the_standing_answers_of_others_count_for_the_storyteller_alone():
    scene = aiming()
    scene.always({"Bo.duck": True})
    assert [figures(scene.choice_odds(who)[0])["body"]["hit"] for who in ("Ana", "storyteller")] == [4 / 6, 3 / 6]


def test_what_is_too_big_is_simulated_or_left_out_and_says_so(monkeypatch):
    scene = aiming()
    monkeypatch.setattr(limits, "FORECAST_BRANCHES", 0)
    (forecast,) = scene.choice_odds()
    body = forecast.choices[0]
    assert body.runs == 200 and body.text.startswith("about") and body.chances["hit"] == pytest.approx(4 / 6, abs=0.1)
    assert "200 simulated runs" in forecast.notes[0]
    monkeypatch.setattr(limits, "FORECAST_ROLLS", 10)
    (forecast,) = scene.choice_odds()
    assert not forecast.choices and "too big" in forecast.notes[0]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("throw: {hit", "thrw: {hit", "no pipeline called `thrw`"),
        ("target.bruises}", "target.name}", "the figure `bruises`"),
        ("move: {about", "mve: {about", "no question called `mve`"),
        ("[self, foe]", "[self, fo]", "`fo`"),
    ],
)
def test_faults_in_the_section_are_found(right, wrong, said):
    with pytest.raises(houserule.RuleError, match=said):
        load_text(DARTS + FORECASTS.replace(right, wrong))


@pytest.mark.parametrize("name", ["classic", "play-by-post", "tick-wheel", "mod-dot"])
def test_a_paused_attack_agrees_with_the_odds_of_a_whole_one(name):
    rules, people = houserule.load(name), {"actor": "Ana", "target": "Bo"}
    scene = rules.scene(free=True, seed=1)
    scene.always(auto=["storyteller"])
    scene.do("punch", people)
    while (asked := scene.view().waiting[0]).name != "aim":
        scene.answer(question=asked.id)
    whole = rules.odds("punch", people | {"aim": "head"}, of="damage")
    assert figures(scene.choice_odds()[0])["head"]["damage"] == pytest.approx(float(whole.mean))


def test_through_the_service(tmp_path):
    service, place = Service(tmp_path), {"file": "a.scene"}
    service.call("new_scene", place | {"rules": "classic", "free": True})
    service.call("take_action", place | {"action": "punch", "inputs": {"actor": "Ana", "target": "Bo"}})
    (forecast,) = service.call("choice_odds", place | {"viewer": "Ana"})["result"]["forecasts"]
    assert [each["answer"] for each in forecast["choices"]] == ["none", "limb", "head", "precise"]


TURNS = """
      turn:
        takes: {fighter: {type: character}}
        stages:
          nerve: ask fighter for boast from [no, yes]
          foe: ask fighter for foe from (cast where it != fighter)
          move: ask fighter for move from maneuvers(fighter, foe)
          act: move(fighter, foe)
    scene:
      states:
        fight: {stages: {each: "for fighter in cast: turn(fighter)"}, next: fight}
    declaring:
      begins: turn
      questions:
        foe: {kind: main, choices: cast where it != self}
        move: {kind: main, choices: "maneuvers(self, foe)"}
        boast: {kind: rare, opens: yes}
        aim: {kind: rare}
        duck: {kind: standing}
    maneuvers:"""


def fighting(**settings):
    return load_text(DARTS.replace("\n    maneuvers:", TURNS) + FORECASTS).scene(seed=1, **settings)


def test_a_line_is_tried_and_not_declared():
    scene = fighting()
    before = scene.to_json()
    (forecast,) = scene.choice_odds("Ana", line="hurl twice, aim head, boast")
    # She hits the head on a 5 or a 6, for 4 + 2 - 1.
    assert figures(forecast) == {"hurl Bo, aim head": {"hit": 2 / 6, "bruises": 10 / 6}}
    assert forecast.notes[:2] == ("If thrown now.", "Not counted: boast, the further actions.")
    assert scene.to_json() == before
    with pytest.raises(houserule.Refused, match="Ana may declare only for Ana"):
        scene.choice_odds("Ana", line="hurl", who="Bo")


def test_what_others_have_declared_counts_for_the_storyteller_alone():
    scene = fighting()
    scene.declare("duck", by="Bo")
    chances = [figures(scene.choice_odds(by, line="lob", who="Ana")[0])["lob Bo"] for by in ("Ana", "storyteller")]
    assert [each["hit"] for each in chances] == [4 / 6, 3 / 6]


def test_what_has_been_declared_counts_in_an_open_question():
    scene = fighting()
    scene.declare("aim head", by="Ana")
    (forecast,) = scene.choice_odds("Ana")
    assert (forecast.name, figures(forecast)["hurl"]["hit"]) == ("move", 2 / 6)


def test_the_adjustments_of_a_line_take_the_place_of_those_declared(table):
    scene = table(free=False)
    scene.declare("+5 dice", by="Ana")
    (forecast,) = scene.choice_odds("Ana", line="punch Bo, -6 dice")
    # Of Dexterity 4 + Brawl 3 one die is left, which hits on 6 to 10.
    assert figures(forecast)["punch Bo, -6 dice"]["hit"] == 1 / 2


def test_a_line_that_is_not_possible_says_why(table):
    (forecast,) = table(free=False).choice_odds("Ana", line="shoot Bo")
    assert not forecast.choices and "needs a gun or a bow" in forecast.notes[0]


def test_a_question_that_changes_nothing_of_the_action_has_the_odds_of_its_own_pipeline():
    nerve = """
      nerve:
        takes: {who: {type: character}}
        gives: {calm: no}
        stages:
          ask: ask who for breathe from [no, yes]
          roll: calm = 1d6 >= (if breathe then 3 else 5)
    maneuvers:"""
    rules = DARTS.replace("\n    maneuvers:", nerve).replace("mark: ", "after: nerve(target)\n          mark: ")
    scene = aiming(rules + FORECASTS.replace("pipelines:", "pipelines:\n        nerve: {calm: calm}"))
    scene.answer({"aim": "body"}), scene.answer({"duck": False})
    assert figures(scene.choice_odds()[0]) == {False: {"calm": 2 / 6}, True: {"calm": 4 / 6}}
