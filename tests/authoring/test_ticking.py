"""Ticking a recipe loses nothing that was typed by hand."""

import pytest

from houserule import HouseruleError
from houserule.authoring.recipes.cookbook import cookbook
from houserule.authoring.recipes.outline import Outline
from houserule.authoring.recipes.ticking import standings, with_recipe, without_recipe
from houserule.read.nodes import as_written

HEAD = "houserule: 1\nextends: classic\n"
OWN = f"""\
# Agreed on Tuesday.
{HEAD}
pipelines:   # mine
    attack:
        stages:
            before damage:
                mine: |
                    # A remark in code

                    damage_dice += 1
# Out of line
            halve: remove

# The tests
examples:
- {{name: Zoë’s, do: check}}
"""
NO_SOAK, CAPPED = cookbook()["No soak roll"], cookbook()["Capped damage"]


def file(text):
    return Outline("mine.yaml", text)


def state(text, recipe):
    return standings(file(text))[recipe.title].state


@pytest.mark.parametrize("title", ["No soak roll", "A feint", "Called shots"])
def test_ticking_and_unticking_gives_the_same_text_back(title):
    ticked = with_recipe(file(OWN), cookbook()[title], {})
    assert state(ticked.text, cookbook()[title]) == "on" and ticked.text.endswith(OWN[OWN.index("\n# The tests") :])
    assert without_recipe(ticked, cookbook()[title]).text == OWN


def test_it_joins_the_headings_that_are_there():
    stages = as_written(with_recipe(file(OWN), NO_SOAK, {"least": 2}).root)["pipelines"]["attack"]["stages"]
    assert list(stages) == ["before damage", "halve", "soak"]
    assert list(stages["before damage"]) == ["mine", "no soak roll"]
    assert stages["before damage"]["no soak roll"]["do"] == "damage_dice = max(2, damage_dice - soak)"


def test_braces_on_one_line_are_unfolded():
    text = HEAD + "pipelines: {attack: {stages: {halve: remove}}, check: {stages: {cancel: 'cancelled = 0'}}}  # mine"
    lines = with_recipe(file(text), CAPPED, {}).text.splitlines()
    assert lines[2:7] == ["pipelines:  # mine", "  attack:", "    stages:", "      halve: remove", "      extra dice:"]
    assert lines[-1] == "  check: {stages: {cancel: 'cancelled = 0'}}"


@pytest.mark.parametrize(
    "text",
    [
        '{"houserule": 1, "extends": "classic"}',
        HEAD + "pipelines: {attack:\n  {stages: {halve: remove}}}\n",
        HEAD + "pipelines:\n  attack: remove\n",
        HEAD + "pipelines:\n  hazard: &both\n    stages:\n      halve: remove\n  attack: *both\n",
        "- a list\n",
    ],
)
def test_a_layout_that_it_cannot_edit_safely_is_refused(text):
    with pytest.raises(HouseruleError, match="Edit the file by hand"):
        with_recipe(file(text), CAPPED, {})


def test_a_stage_of_the_authors_own_is_not_written_over():
    text = HEAD + "pipelines:\n  attack:\n    stages:\n      extra dice: extra_dice = 0\n"
    assert standings(file(text))[CAPPED.title][2:] == (6, "This file has its own `extra dice`.")
    with pytest.raises(HouseruleError, match="has its own"):
        with_recipe(file(text), CAPPED, {})
    assert without_recipe(file(text), CAPPED).text == text


@pytest.mark.parametrize(("old", "new"), [("- soak)", "- soak * 2)"), ("soak: remove", "soak: remove  # for Bo")])
def test_one_that_was_changed_by_hand_keeps_the_change(old, new):
    text = with_recipe(file(HEAD), NO_SOAK, {}).text.replace(old, new)
    assert state(text, NO_SOAK) == "edited"
    with pytest.raises(HouseruleError, match="changed by hand"):
        with_recipe(file(text), NO_SOAK, {"least": 2})
    unticked = without_recipe(file(text), NO_SOAK)
    assert new in unticked.text and list(as_written(unticked.root)) == ["houserule", "extends"]
    assert state(with_recipe(unticked, NO_SOAK, {}).text, NO_SOAK) == "on"


def test_a_number_that_was_changed_in_the_code_is_carried_into_the_sentence():
    text = with_recipe(file(HEAD), CAPPED, {"most": 1}).text
    assert "at most 1 die to" in text
    stale = file(text.replace("min(1,", "min(9,"))
    assert standings(stale)[CAPPED.title][:2] == ("stale", {"most": 9})
    assert with_recipe(stale, CAPPED, {}).text == text.replace("min(1,", "min(9,").replace("1 die", "9 dice")
