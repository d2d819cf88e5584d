"""The Encounter page, in a real browser."""

import houserule
from web.workbench_page import button, expect

MARKUP = "<img src=x onerror=alert(1)>"
# A close fight, so that a margin of one point leaves time to cancel.
CAST = f"""name,side,nature,strength,dexterity,stamina,melee,weapon
{MARKUP},coterie,vampire,3,3,3,3,sword
Guard x2,gang,mortal,2,2,2,1,club
"""


def test_line_up_play_cancel_and_take_to_the_table(page, site):
    (site.folder / "tonight.csv").write_text(CAST)
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(site.link("/encounter"))
    page.get_by_label("Rules", exact=True).select_option("vampire")
    page.get_by_label("Cast", exact=True).select_option("tonight.csv")
    page.get_by_label("How many of Guard").fill("1")
    page.get_by_label("Tactic of Guard").select_option("none")
    page.get_by_label("Fighter for gang").select_option(label="thug (template)")
    button(page, "Add to gang").press("Enter")
    expect(page.get_by_label("How many of Thug")).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.get_by_label("Margin").select_option("1")
    status = page.locator(".outlook [role=status]")
    expect(page.get_by_role("rowheader")).to_have_text([MARKUP, "Guard", "Thug 1", "Thug 2"])
    expect(page.get_by_role("row", name="Guard")).to_contain_text("default answers")
    expect(status).to_contain_text("so far")
    button(page, "Cancel").click()
    expect(status).to_contain_text("Stopped after")

    page.reload()
    page.get_by_label("Margin").select_option("5")
    expect(status).to_contain_text("95% interval")
    expect(page.locator(".outcome").first).to_contain_text("coterie wins")
    expect(page.locator("main img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    button(page, "Take it to the Table").click()
    page.wait_for_url("**/table?*")
    with houserule.Campaign(site.folder / "campaign.scene") as campaign:
        cast = campaign.scene().view().cast
    assert [each["side"] for each in cast.values()] == ["coterie", "gang", "gang", "gang"]
    assert [each["tactics"] == "sensible" for each in cast.values()] == [False, False, True, True]
    assert cast["Thug 2"]["weapon"]["name"] == "knife"

    (site.folder / "tonight.csv").write_text(CAST + "Wolf,pack,mortal,3,3,3,1,club\n")
    page.goto(site.link("/encounter"))
    expect(page.get_by_label("How many of Wolf")).to_be_visible()
    expect(page.locator("main")).to_contain_text("The cast has 3 sides")


def test_a_simulated_change_in_the_workbench_has_its_margin(page, site):
    page.goto(site.link("/encounter"))
    texts = page.evaluate("""async () => {
      const { differenceText } = await import("/static/workbench/results/figures.js");
      const base = { figure: 0.5, interval: [0.47, 0.53] };
      const others = [0.52, 0.6].map((figure) => ({ figure, interval: [figure - 0.039, figure + 0.039] }));
      const pairs = [...others.map((own) => [own, base]), [{ figure: 0.6 }, { figure: 0.5 }]];
      return pairs.map((pair) => differenceText({ isChance: true }, ...pair));
    }""")
    # The root of 3 squared and 3.9 squared is 4.92, which is rounded up.
    assert texts == ["+2.0 ±5.0 (within the noise)", "+10.0 ±5.0", "+10.0"]
