"""service/test_recipes.py and test_pages.py run the recipes. This makes sure that their examples depend on them."""

import re

from houserule.authoring.recipes.cookbook import cookbook
from houserule.authoring.recipes.outline import Outline
from houserule.authoring.recipes.ticking import with_recipe
from support import load_text
from support.cookbook_page import PAGE, SHOWN


def test_the_contents_name_every_recipe():
    anchors = [title.lower().replace(" ", "-") for title in SHOWN]
    assert len(anchors) >= 20
    assert re.findall(r"\]\(#([\w-]+)\)", PAGE) == anchors


def test_each_recipe_has_an_example_that_fails_without_it():
    examples = {title: text.partition("\nexamples:\n")[2] for title, text in SHOWN.items()}
    results = load_text("extends: classic\nexamples:\n" + "".join(examples.values())).test()
    failed = [result.name for result in results if result.failures]
    assert [title for title, text in examples.items() if not any(f"name: {name}" in text for name in failed)] == []


def test_each_recipe_is_what_the_workbench_writes():
    empty = Outline("rules.yaml", "houserule: 1\nextends: classic\n")
    shown = {
        title: re.split(r"(?m)^(?:cast|examples):", re.sub(r"\A#.*\n", "", text))[0] for title, text in SHOWN.items()
    }
    # These move no odds, or are about files.
    for title in ("A hidden roll", "An option to switch a rule on", "Two house rules together"):
        del shown[title]
    assert shown == {title: with_recipe(empty, recipe, {}).text for title, recipe in cookbook().items()}
