"""The turn form of the Table, in a real browser."""

import houserule
from support.quick_table import attacks_in, next_step, rules_for, wishes
from web.table_game import FILE, elsewhere
from web.workbench_page import button, expect


def open_fight(page, site, system):
    with houserule.Campaign(site.folder / FILE) as campaign:
        campaign.new_scene(rules_for(system), seed=1)
    page.goto(site.link(f"/table?file={FILE}"))
    expect(page.locator(".turn")).to_be_visible()


def form_of(page, who):
    return page.get_by_role("group", name=f"The turn of {who}", exact=True)


def test_a_whole_fight_takes_at_most_three_clicks_for_each_attack(page, site):
    """tests/scenes/declaring/test_pace.py counts them for each system, without a browser."""
    open_fight(page, site, "play-by-post")
    page.evaluate("() => { window.taps = 0; addEventListener('pointerdown', () => window.taps++, true) }")
    begun = set()
    while not (view := elsewhere(site, lambda scene: scene.view().as_json()))["finished"]:
        who, is_same = next_step(view, begun)
        if who is None:
            page.locator(".question .first").first.click()
        else:
            if not (form := form_of(page, who)).is_visible():
                page.get_by_role("tab", name=who).click()
            labels = {each["name"]: each["label"] for each in view["forms"][who]["fields"]}
            for name, answer in {}.items() if is_same else wishes(who, view["forms"][who]).items():
                form.get_by_role("radiogroup", name=labels[name]).get_by_label(answer, exact=True).check()
            form.get_by_role("button", name="Same again" if is_same else "Declare").click()
            begun.add(who)
        expect(page.locator(".move .number").first).to_have_text(str(view["move"] + 1))
        expect(page.locator("body.moving")).to_have_count(0)
    attacks = elsewhere(site, lambda scene: attacks_in(scene.log()))
    assert attacks >= 5 and attacks <= page.evaluate("window.taps") <= 3 * attacks


def test_the_odds_follow_the_form_and_the_line(page, site):
    open_fight(page, site, "classic")
    ada, attack = form_of(page, "Ada"), {"actor": "Ada", "target": "Thug 2"}

    def expect_chance(said, action, **answers):
        chance = rules_for("classic").odds(action, attack | {"defence": "none"} | answers, of="hit")[True]
        expect(ada.locator(".turn-outlook")).to_contain_text(f"{said}: hit {float(chance):.0%}")

    page.get_by_label("See it as").select_option("Ada")
    for choice in ("Thug 2", "kick", "head"):
        ada.locator("label").get_by_text(choice, exact=True).click()
    expect_chance("kick Thug 2, aim head", "kick", aim="head")
    ada.get_by_role("combobox").fill("punch thug 2")
    expect_chance("punch Thug 2", "punch")


def test_a_line_is_mended_and_switches_go_off_again(page, site):
    open_fight(page, site, "classic")
    ada, declared = form_of(page, "Ada"), page.get_by_role("list", name="Declared")
    ada.get_by_role("combobox").fill("strike Thug 2, aim h")
    expect(ada.locator("datalist option").first).to_have_attribute("value", "strike Thug 2, aim head")
    page.keyboard.type("aed\n")
    expect(ada.get_by_role("alert")).to_contain_text("Did you mean strike Thug 2, aim head?")
    expect(ada.get_by_role("combobox")).to_have_value("strike Thug 2, aim haed")
    ada.get_by_role("combobox").fill("shoot Thug 2")
    page.keyboard.press("Enter")
    expect(declared).to_contain_text("put backWithdrawshoot is not possible: it needs a gun or a bow")

    page.get_by_role("tab", name="Di").click()
    di = form_of(page, "Di")
    button(di, "Add an action").click()
    for choice in ("Thug 3", "kick", "head", "willpower", "dodge"):
        di.locator("label").get_by_text(choice, exact=True).click()
    button(di, "Raise the dice").click(click_count=2)
    button(di, "Declare").click()
    expect(declared).to_contain_text("Di strike Thug 1, kick Thug 3, defence dodge, aim head, willpower, +2 dice")
    page.get_by_role("tab", name="Di").click()
    expect(di.get_by_role("checkbox", checked=True)).to_have_count(0)
    button(page, "Withdraw the declaration of Di").click()
    expect(declared.get_by_role("listitem")).to_have_count(1)
