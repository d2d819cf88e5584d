"""From the first screen to a saved file of recipes, in a real browser."""

import pytest

from web.workbench_page import button, charted, editor_text, expect, type_over

SEARCHES = {
    "10s count double": "10s count double",
    "tens count twice": "10s count double",
    "no soak roll": "No soak roll",
    "a new Discipline power": "A new Discipline power",
    "ones don't cancel": "1s do not cancel",
    "no botches": "Rarer botches",
    "speed up combat": "Fixed initiative",
    "9-again": "Exploding 10s",
    "I want fewer botches": "Rarer botches",
    "armor penetration": "Armour piercing",
}


def recipe(page, title):
    return page.get_by_role("group", name=f"Recipe: {title}", exact=True)


def test_recipes_are_found_ticked_stacked_and_saved(page, site):
    page.goto(site.link())
    for words, title in SEARCHES.items():
        page.get_by_label("Search the recipes").fill(words)
        expect(page.locator(".recipe strong").first).to_have_text(title)
    page.get_by_label("Search the recipes").fill("")
    tens = recipe(page, "10s count double")
    tens.get_by_role("checkbox").click()
    expect(page.locator(".headline .moved")).to_contain_text("+")

    # One die: four faces are a success, and the 10 is three.
    page.get_by_label("pool", exact=True).fill("1")
    tens.get_by_role("spinbutton").fill("3")
    expect(page.locator(".headline")).to_contain_text("0.7")
    assert charted(page)[1] == pytest.approx([0.5, 0.4, 0.1])
    expect(tens).to_contain_text("Every 10 is 3 successes")

    type_over(page, "extends: classic", "extends: classic  # typed by hand")
    recipe(page, "Fixed initiative").get_by_role("checkbox").check()
    expect(page.get_by_label("Action", exact=True)).to_have_value("scene")
    expect(recipe(page, "Initiative once a fight")).to_contain_text("cannot go with “Fixed initiative”")
    recipe(page, "Fixed initiative").get_by_role("checkbox").uncheck()
    recipe(page, "1s do not cancel").get_by_role("checkbox").check()
    # Six such dice, with nothing taken away.
    expect(page.locator(".headline")).to_contain_text("4.2")

    button(page, "Save").click()
    page.keyboard.press("Enter")
    expect(page.locator(".file-bar .badge")).to_have_text("saved")
    saved = (site.folder / "house-rules.yaml").read_text()
    assert saved == editor_text(page) and "# typed by hand" in saved and "initiative" not in saved
    page.reload()
    expect(page.locator(".recipe :checked")).to_have_count(2)
    expect(tens.get_by_role("spinbutton")).to_have_value("3")
