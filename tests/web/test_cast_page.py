"""The Cast page, in a real browser."""

import houserule
from web.workbench_page import button, expect

MARKUP = "<img src=x onerror=alert(1)>"
CELLS = f"Name\tStrength\tBrwal\tAbout\nMarcus\t4\t3\t{MARKUP}\n"
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "more.csv"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def dots(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def test_paste_mend_save_and_use(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(site.link("/cast"))
    page.get_by_label("Rules", exact=True).select_option("classic")
    page.get_by_label("Paste them here").fill(CELLS)
    page.reload()
    button(page, "Read").click()
    expect(dots(page, "Strength")).to_have_attribute("aria-valuenow", "4")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Marcus is not understood")
    button(page, "Use brawl").press("Enter")
    expect(dots(page, "Brawl")).to_have_attribute("aria-valuenow", "3")
    dots(page, "Melee").locator(".dot").nth(1).click()
    dots(page, "Stamina").press("ArrowRight")
    page.get_by_label("Weapon", exact=True).select_option(label="axe")
    page.get_by_label("Side", exact=True).fill("anarchs")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.evaluate(DROP, f"Name,Wits\n{MARKUP},4\nSpare,1\n")
    button(page, "Spare").click()
    button(page, "Delete").click()
    expect(button(page, MARKUP)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("main img")).to_have_count(0)
    button(page, "Save").click()
    page.get_by_role("link", name="Begin a scene").click()
    expect(page.get_by_label("Hide the sheet of Marcus")).to_be_visible()
    page.goto(site.link("/cast"))
    page.get_by_role("link", name="How hard is the fight?").click()
    expect(page.get_by_label("How many of Marcus")).to_be_visible()
    page.goto(site.link("/cast"))
    button(page, "Use in the workbench").click()
    expect(page.get_by_label("Cast", exact=True)).to_have_value("cast.yaml")

    saved = houserule.load("classic").read_cast(site.folder / "cast.yaml")
    marcus = saved.sheets["Marcus"]
    assert [marcus[name] for name in ("strength", "brawl", "melee", "stamina", "side")] == [4, 3, 2, 3, "anarchs"]
    assert (marcus["weapon"]["name"], saved.notes) == ("axe", {"Marcus": (MARKUP,), MARKUP: ()})
