"""Every recipe loads, moves its odds and stacks. HOUSERULE_THOROUGH also tries each on top of all the others."""

import os
import re
from functools import cache
from itertools import combinations, permutations

import pytest

from houserule.authoring.recipes.cookbook import cookbook, filled, games
from houserule.authoring.recipes.outline import Outline
from houserule.authoring.recipes.ticking import with_recipe
from houserule.service.service import Service
from support import write
from support.cookbook_page import SHOWN

RECIPES = cookbook()
RIVALS = ("Fixed initiative", "Initiative once a fight")
CAST = "name,dexterity,brawl,side\nMary Ann,4,3,a\nThug x4,3,2,b\n"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    return Service(write(tmp_path_factory.mktemp("recipes"), CAST, "tonight.csv").parent)


def call(service, operation, text, **request):
    return service.call(operation, {"rules": "mine.yaml", "text": text} | request)


def empty(game="classic"):
    return f"houserule: 1\nextends: {game}\n"


@cache
def stacked(titles, game="classic"):
    file = Outline("mine.yaml", empty(game))
    for title in titles:
        file = with_recipe(file, RECIPES[title], {})
    return file.text


def odds(service, text, question, **request):
    """None if these rules do not know what it asks about."""
    asked = {"action": question["action"], "typed": question["inputs"], "of": question["of"]}
    answer = call(service, "chart", text, **asked, runs=question["runs"] and 200, **request)
    return [cell["odds"] for cell in answer["result"]["cells"]] if "result" in answer else None


def moves(service, text, question, **request):
    """Something new, which the base cannot be asked about, has to have more than one outcome."""
    own, base = (odds(service, text, question, of_base=each, **request) for each in (False, True))
    outcomes = {each["value"] for cell in own or () for found in cell.values() for each in found}
    return own is not None and (own != base if base else len(outcomes) > 1)


def findings(service, text):
    return [each["message"] for each in call(service, "check", text)["result"]["findings"]]


@pytest.mark.parametrize("title", RECIPES)
def test_it_loads_with_no_warning_passes_its_examples_and_moves_its_odds(service, title):
    ticked = call(service, "tick_recipe", SHOWN[title], recipe=title)["result"]
    assert ticked["text"] == SHOWN[title] and findings(service, ticked["text"]) == []
    examples = call(service, "test", ticked["text"])["result"]["examples"]
    assert examples and [each["failures"] for each in examples if each["failures"]] == []
    assert moves(service, ticked["text"], ticked["question"])
    assert call(service, "tick_recipe", stacked((title,)), recipe=title, on=False)["result"]["text"] == empty()


@pytest.mark.parametrize("game", games())
def test_all_stack_and_each_question_fits_a_real_cast(service, game):
    titles = tuple(title for title, each in RECIPES.items() if game not in each.not_over and title != RIVALS[1])
    text = stacked(titles, game)
    assert findings(service, text) == []
    for title in titles:
        ticked = call(service, "tick_recipe", text, recipe=title, people=["Bo", "Nobody"])["result"]
        assert ticked["text"] == text and ticked["question"]["inputs"].get("actor", "Bo") == "Bo"
    for title in ("Fixed initiative", "Called shots"):
        question = call(service, "tick_recipe", text, recipe=title, cast="tonight.csv")["result"]["question"]
        assert 'cast["Thug 1"]' in question["of"]
        assert odds(service, text, question, cast="tonight.csv")


@pytest.mark.parametrize("end", ["low", "high"])
def test_every_number_may_be_at_the_end_of_its_range_and_the_sentence_follows(service, end):
    file = Outline("mine.yaml", stacked(tuple(title for title in reversed(RECIPES) if title != RIVALS[0])))
    chosen = {title: {name: getattr(e, end) for name, e in RECIPES[title].numbers.items()} for title in RECIPES}
    for title, numbers in chosen.items():
        file = with_recipe(file, RECIPES[title], numbers) if numbers else file
    assert findings(service, file.text) == []
    for shown in service.call("recipes", {"text": file.text})["result"]["recipes"]:
        assert {each["name"]: each["value"] for each in shown["numbers"]} == chosen[shown["title"]]
        assert shown["about"] in file.text or shown["title"] == RIVALS[0]
        assert not re.search(r"\b1 (dice|turns|dots|points|levels|successes)|\$", shown["about"])


@pytest.mark.parametrize("title", RECIPES)
def test_each_number_stands_in_both_the_sentence_and_the_code(title):
    recipe = RECIPES[title]
    code = "\n".join(line for piece in recipe.pieces for line in piece.lines).replace(recipe.sentence, "")
    assert set(re.findall(r"\$\{(\w+)", recipe.sentence)) == set(re.findall(r"\$\{(\w+)", code)) == set(recipe.numbers)


def test_the_players_page_prints_each_sentence(service):
    titles = tuple(title for title in RECIPES if title != RIVALS[1])
    one_die = "handout: {replace odds: {a die: {do: check, with: {pool: 1}, of: {botch: botch}}}}"
    page = call(service, "handout", stacked(titles) + one_die, page=True)["result"]["text"]
    sentences = (filled(RECIPES[title].sentence, RECIPES[title].defaults) for title in titles)
    assert [each for each in sentences if re.sub(r"\W", "", each) not in re.sub(r"\W", "", page)] == []


def test_a_number_gives_the_odds_that_its_sentence_says(service):
    ticked = call(service, "tick_recipe", empty(), recipe="10s count double", numbers={"worth": 4})["result"]
    assert "Every 10 is 4 successes" in ticked["text"]
    [cell] = odds(service, ticked["text"], ticked["question"] | {"inputs": {"pool": "1"}})
    assert {each["value"]: each["exact"] for each in cell["successes"]} == {0: "1/2", 1: "2/5", 4: "1/10"}


def test_those_that_cannot_go_together_say_why(service):
    places = {title: {piece.keys for piece in each.pieces} for title, each in RECIPES.items()}
    assert [pair for pair in combinations(RECIPES, 2) if places[pair[0]] & places[pair[1]]] == [RIVALS]
    for first, second in permutations(RIVALS):
        said = call(service, "tick_recipe", stacked((first,)), recipe=second)["problem"]["message"]
        assert f"cannot go with “{first}”: both change `initiative`" in said


@pytest.mark.parametrize(
    ("text", "asked", "words"),
    [
        (empty("vampire"), {"recipe": "Frenzy"}, "It has frenzy already"),
        (empty("blades"), {"recipe": "No soak roll"}, "does not fit these rules"),
        (empty("clasic"), {"recipe": "No soak roll"}, "Did you mean `classic`?"),
        (empty(), {"recipe": "No soak roll", "numbers": {"least": 99}}, "has to be from 0 to 3"),
        (empty(), {"recipe": "No soak roll", "numbers": {"most": 1}}, "no number called `most`"),
        (empty(), {"recipe": "No soak rol"}, "Did you mean `No soak roll`?"),
    ],
)
def test_a_tick_that_cannot_be_made_says_why(service, text, asked, words):
    assert words in call(service, "tick_recipe", text, **asked)["problem"]["message"]


@pytest.mark.skipif("HOUSERULE_THOROUGH" not in os.environ, reason="it loads and solves all the recipes 60 times")
@pytest.mark.parametrize("title", RECIPES)
def test_it_still_moves_its_odds_on_top_of_all_the_others(service, title):
    question = call(service, "tick_recipe", empty(), recipe=title)["result"]["question"]
    rival = RIVALS[title != RIVALS[1]]
    others = tuple(each for each in RECIPES if each not in (title, rival))
    assert odds(service, stacked((*others, title)), question) not in (None, odds(service, stacked(others), question))
