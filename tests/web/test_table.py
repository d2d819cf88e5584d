"""The Table, in a real browser."""

import json

import pytest

import houserule
from support import write
from support.quick_table import rules_for
from web.table_game import FILE, GAME, begin, elsewhere, trait
from web.workbench_page import button, expect


def open_table(page, site, **settings):
    begin(site, **settings)
    go_to_table(page, site)


def go_to_table(page, site):
    page.goto(site.link(f"/table?file={FILE}"))
    expect(page.locator(".board")).to_be_visible()


def shove(site, dice):
    inputs = {"actor": "Ana", "target": "Bo", "stance": "stand"}
    elsewhere(site, lambda scene: scene.do("shove", inputs, dice=dice))


def expect_track(page, who, label):
    expect(page.get_by_role("article", name=who).get_by_role("img", name=label)).to_be_visible()


def expect_moves(page, number):
    expect(page.locator(".move .number").first).to_have_text(str(number))
    expect(page.get_by_role("dialog")).to_have_count(0)


def confirm(page, verb, reason=""):
    dialog = page.get_by_role("dialog")
    if reason:
        dialog.get_by_label("Reason").fill(reason)
    button(dialog, verb).click()


def test_a_scene_is_begun_from_the_form_and_opened_again(page, site):
    write(site.folder, GAME, "scuffle.yaml")
    write(site.folder, "name,brawn\nCy,5\nDee,2\nEve,1\n", "gang.csv")
    page.goto(site.link("/table"))
    page.get_by_label("Cast", exact=True).select_option("gang.csv")
    page.get_by_label("Hide the sheet of Dee").check()
    page.get_by_role("checkbox", name="Eve", exact=True).uncheck()
    page.get_by_label("Real dice").check()
    page.get_by_label("Name of the scene").fill("The yard")
    page.get_by_label("Keep it in").fill("fight")
    button(page, "Begin").click()
    expect(page.locator("article h3")).to_have_text(["Cy", "Dee"])
    expect(page.get_by_role("article", name="Dee")).to_contain_text("hidden")
    button(page, "stand").click()
    expect(page.get_by_role("group", name="Roll 5d6")).to_be_visible()
    page.get_by_role("link", name="All scenes").click()
    page.get_by_role("link", name="The yard").click()
    expect_moves(page, 2)


def test_a_round_is_played_by_keyboard_with_real_dice(page, site):
    open_table(page, site, real_dice=True)
    order = page.get_by_role("region", name="turns")
    expect(order.locator("[aria-current] .who")).to_have_text("Ana")
    expect(button(page.get_by_role("region", name="Waiting for Bo"), "stand")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    faces = page.get_by_label("Faces")
    expect(faces).to_be_focused()
    page.keyboard.type("6 5\n")
    expect(page.get_by_role("alert")).to_contain_text("Add 1 more face")
    page.keyboard.type(" 2\n")
    expect_track(page, "Bo", "health: 2 bruises of 6")
    expect(page.get_by_role("article", name="Bo").locator(".box .cross")).to_have_count(2)
    expect(order.locator("[aria-current] .who")).to_have_text("Bo")
    expect(button(page.get_by_role("region", name="Waiting for Ana"), "stand")).to_be_focused()
    page.keyboard.press("Enter")
    button(page, "Roll for me").click()
    clock = page.get_by_role("region", name="time")
    expect(clock.get_by_role("img")).to_have_accessible_name("The hand is at 2")
    expect(clock.get_by_role("listitem").locator(".who")).to_have_text(["Bo tires", "Ana tires", "dawn"])
    expect(clock.locator(".token")).to_have_count(3)


def test_every_kind_of_question_can_be_answered(page, site):
    open_table(page, site, free=True)
    button(page, "boast").click()
    page.get_by_label("actor").select_option("Bo")
    confirm(page, "Do it")
    for name, typed in (("size", "3"), ("words", "ha")):
        expect(page.get_by_label(name, exact=True)).to_be_focused()
        page.get_by_label(name, exact=True).fill(typed)
        page.keyboard.press("Enter")
    page.get_by_label("spin").check()
    page.get_by_label("bow").check()
    button(page, "Pick up to 2").click()
    button(page, "Go ahead").click()
    expect(page.locator(".move .headline")).to_have_text("Bo says ha 3 times, with spin, bow.")


def test_lines_of_the_working_are_changed_by_a_click(page, site):
    begin(site, free=True)
    shove(site, [6, 4, 4, 1])
    go_to_table(page, site)
    working = page.locator(".move:not(.undone) .working")
    working.locator("button.call").click()
    page.get_by_label("difficulty").fill("4")
    confirm(page, "Play it again", "slippery floor")
    expect_track(page, "Bo", "health: 3 bruises")
    expect(page.locator(".because")).to_have_text("slippery floor")
    working.locator("button.roll").click()
    page.get_by_role("textbox", name="Dice").fill("6 6 6 6")
    confirm(page, "Play it again")
    expect_track(page, "Bo", "health: 4 bruises")
    working.locator("button.set", has_text="to hit").click()
    page.get_by_role("textbox", name="hits").fill("2")
    confirm(page, "Play it again")
    expect_track(page, "Bo", "health: 2 bruises")


def test_a_trait_is_edited_and_refusals_are_overruled(page, site):
    open_table(page, site, free=True)

    def edit(name):
        button(page, "Sheet of Bo").click()
        page.locator("button.trait", has_text=name).click()
        return page.get_by_role("dialog").get_by_label("Value")

    edit("tricks").fill("feint, low blow")
    confirm(page, "Change")
    expect_moves(page, 2)
    assert trait(site, "Bo", "tricks") == ["feint", "low blow"]
    edit("prone").select_option("yes")
    confirm(page, "Change")
    expect_moves(page, 3)
    edit("bruises").fill("7")
    confirm(page, "Change")
    expect(page.get_by_role("alert")).to_contain_text("nobody has over six bruises")
    confirm(page, "Overrule")
    expect_track(page, "Bo", "health: 7 bruises of 6")
    button(page, "shove").click()
    confirm(page, "Do it")
    expect(page.get_by_role("alert")).to_contain_text("target is down")
    confirm(page, "Overrule", "a kick")
    expect(page.get_by_role("group", name="Stand or duck?")).to_be_visible()
    assert elsewhere(site, lambda scene: scene.log()[-1].because) == "a kick"


def test_a_refusal_in_the_log_is_overruled(page, site):
    open_table(page, site, cast={"Ana": {"brawn": 4}, "Bo": {"prone": True}})
    expect(page.get_by_role("region", name="Waiting for Ana")).to_be_visible()
    page.locator("button.refused").click()
    confirm(page, "Play it again")
    expect(page.get_by_role("region", name="Waiting for Bo")).to_be_visible()


def test_characters_are_added_hidden_and_removed(page, site):
    open_table(page, site, free=True)
    button(page, "Add someone").click()
    page.get_by_label("Name", exact=True).fill("Cy")
    page.get_by_label("Traits", exact=True).fill("brawn: 5\nbruises = 1")
    confirm(page, "Add")
    expect_track(page, "Cy", "health: 1 bruises")
    for number, (who, verb) in enumerate((("Cy", "Hide"), ("Ana", "Remove")), start=3):
        button(page, f"Sheet of {who}").click()
        confirm(page, verb)
        confirm(page, verb, "the plot")
        expect_moves(page, number)
    view = elsewhere(site, lambda scene: scene.view())
    assert (list(view.cast), view.hidden) == (["Bo", "Cy"], ("Cy",))


def test_the_scene_goes_on_under_edited_rules(page, site):
    open_table(page, site, free=True)
    write(site.folder, GAME.replace("boxes: 6", "boxes: 9").replace("extra: 0}", "extra: 0, reach: 1}"), "scuffle.yaml")
    button(page, "Change the rules").click()
    confirm(page, "Go on")
    expect_track(page, "Bo", "health: none of 9")
    button(page, "shove").click()
    expect(page.get_by_label("reach")).to_be_visible()


def test_a_house_rule_is_laid_over_the_rules_and_stays_when_they_are_changed(page, site):
    write(site.folder, GAME, "scuffle.yaml")
    lucky = "houserule: 1\nname: Lucky\nextends: scuffle.yaml\ntraits: {luck: 7}\n"
    write(site.folder, lucky, "lucky.yaml")
    write(site.folder, "houserule: 1\nname: Witty\nextends: scuffle.yaml\ntraits: {wit: 8}\n", "witty.yaml")
    page.goto(site.link("/table"))
    page.get_by_label("Rules", exact=True).select_option("witty.yaml")
    page.get_by_text("Together with").click()
    page.get_by_label("lucky.yaml").check()
    page.get_by_label("Free").check()
    page.get_by_label("Keep it in").fill(FILE)
    button(page, "Begin").click()
    button(page, "Change the rules").click()
    expect(page.get_by_text("Together with lucky.yaml")).to_be_visible()
    write(site.folder, lucky.replace("luck:", "charm: 1, luck:"), "lucky.yaml")
    confirm(page, "Go on")
    expect_moves(page, 2)
    names = elsewhere(site, lambda scene: {each["name"] for each in scene.rules.describe()["traits"]})
    assert {"charm", "luck", "wit"} < names


def test_a_fight_of_ten_is_seen_without_scrolling(page, site):
    with houserule.Campaign(site.folder / FILE) as campaign:
        [asked] = campaign.new_scene(rules_for("tick-wheel"), seed=1).view().waiting
    go_to_table(page, site)
    wheel = page.get_by_role("region", name="wheel")
    for shown in (wheel.locator(".why"), wheel.locator(".dial"), page.get_by_role("article", name="Thug 3")):
        expect(shown).to_be_in_viewport(ratio=1)
    # The last token is the uppermost.
    acting = wheel.locator(".token").last
    expect(acting).to_have_text(asked.who[:2])
    tip = wheel.locator(".hand").evaluate("(hand) => { const { x, y } = hand.getPointAtLength(82); return [x, y]; }")
    assert acting.evaluate(
        "(token) => { const { e, f } = token.transform.baseVal[0].matrix; return [e, f]; }"
    ) == pytest.approx(tip, abs=0.1)


def test_the_next_scene_carries_on_with_the_sheets(page, site):
    begin(site, free=True)
    shove(site, [6, 6, 1, 1])
    go_to_table(page, site)
    button(page, "End the scene").click()
    confirm(page, "End it")
    page.get_by_role("link", name="Begin the next scene").click()
    button(page, "Begin").click()
    expect(page.get_by_role("heading", level=1, name="scene 2")).to_be_visible()
    expect_track(page, "Bo", "health: 2 bruises")


def options_in_force(site):
    return elsewhere(site, lambda scene: {each["name"]: each["value"] for each in scene.rules.describe()["options"]})


def test_options_are_set_at_the_start_and_later_and_are_offered_for_the_next_scene(page, site):
    write(site.folder, GAME, "scuffle.yaml")
    write(site.folder, GAME.replace("Scuffle", "Another"), "another.yaml")
    page.goto(site.link("/table"))
    page.get_by_label("Rules", exact=True).select_option("scuffle.yaml")
    page.get_by_label("Free").check()
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("rough").select_option("yes")
    page.get_by_label("Keep it in").fill(FILE)
    button(page, "Begin").click()
    button(page, "Change the rules").click()
    assert options_in_force(site) == {"rough": True, "edge": 0}
    page.get_by_text("Options", exact=True).click()
    expect(page.get_by_label("rough").locator(":checked")).to_have_text("(yes)")
    page.get_by_label("edge").fill("2")
    confirm(page, "Go on")
    button(page, "End the scene").click()
    confirm(page, "End it")
    assert options_in_force(site) == {"rough": True, "edge": 2}
    page.get_by_role("link", name="Begin the next scene").click()
    button(page, "Begin").click()
    expect(page.get_by_role("heading", level=1, name="scene 2")).to_be_visible()
    assert options_in_force(site) == {"rough": True, "edge": 2}
    assert elsewhere(site, lambda scene: scene.view().rules) == "Scuffle"


def test_a_standing_answer_is_set_listed_for_its_own_player_and_dropped(page, site):
    open_table(page, site)
    button(page, "Always…").click()
    page.get_by_label("stance").select_option("duck")
    confirm(page, "Always give it")
    expect(page.get_by_role("region", name="Waiting for Ana")).to_be_visible()
    standing = page.get_by_role("region", name="Standing answers")
    expect(standing).to_contain_text("Bo stance: duck")
    page.get_by_label("See it as").select_option("Ana")
    expect(standing).to_be_hidden()
    page.get_by_label("See it as").select_option("Bo")
    button(page, "Drop Bo: stance: duck").click()
    expect(standing).to_be_hidden()
    page.get_by_label("See it as").select_option("Ana")
    button(page, "stand").click()
    expect(page.get_by_role("region", name="Waiting for Bo")).to_be_visible()


def test_undo_names_the_dependents_and_redo_brings_them_back(page, site):
    begin(site, free=True)
    shove(site, [6, 1, 1, 1])
    shove(site, [6, 6, 1, 1])
    go_to_table(page, site)
    expect(button(page, "Redo")).to_be_disabled()
    button(page, "Undo move 2").click()
    confirm(page, "Undo")
    expect(page.get_by_role("alert")).to_contain_text("Move 3 (shove")
    confirm(page, "Take those back too")
    expect_track(page, "Bo", "health: none")
    expect(page.locator(".move.undone")).to_have_count(2)
    button(page, "Redo").click()
    expect_track(page, "Bo", "health: 3 bruises")
    button(page, "Undo").click()
    expect_track(page, "Bo", "health: 1 bruises")


def test_a_player_is_sent_nothing_that_is_secret(page, site):
    open_table(page, site, cast={"Ana": {"brawn": 4}, "Bo": {"nerve": 77777}})
    expect_track(page, "Bo", "nerve: 77777")
    bodies = []
    page.on("response", lambda response: "/stamp" not in response.url and bodies.append(response))
    page.get_by_label("See it as").select_option("Ana")
    expect(button(page, "Undo")).to_be_hidden()
    expect(page.get_by_role("region", name="Waiting for Bo").get_by_role("button")).to_have_count(0)
    assert bodies and not any("77777" in each.text() for each in bodies)
    assert "77777" not in page.content()
    page.get_by_label("See it as").select_option("Bo")
    button(page, "duck").click()
    expect_moves(page, 2)
    assert elsewhere(site, lambda scene: scene.log()[-1].by) == "Bo"
    page.reload()
    expect(page.get_by_label("See it as")).to_have_value("Bo")
    page.get_by_label("See it as").select_option("public")
    expect(page.get_by_role("region", name="Actions")).to_be_hidden()


def test_it_follows_other_programs_and_keeps_what_is_half_typed(page, site):
    open_table(page, site, real_dice=True)
    elsewhere(site, lambda scene: scene.answer())
    page.get_by_label("Faces").press_sequentially("6 6")
    elsewhere(site, lambda scene: scene.set({"Ana.bruises": 4}))
    expect_track(page, "Ana", "health: 4 bruises")
    page.keyboard.type(" 6 1\n")
    expect_track(page, "Bo", "health: 3 bruises")


def test_a_move_whose_answer_was_lost_counts_once_when_it_is_sent_again(page, site):
    open_table(page, site, free=True)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/scenes/set", lose_the_answer, times=1)
    button(page, "Sheet of Bo").click()
    page.locator("button.trait", has_text="tally").click()
    page.get_by_label("How").select_option("Add")
    page.get_by_label("Value").fill("1")
    confirm(page, "Change")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    confirm(page, "Change")
    expect_moves(page, 2)
    assert trait(site, "Bo", "tally") == 1


def test_a_post_is_copied_in_each_style_and_the_scene_is_exported(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    begin(site, free=True)
    shove(site, [6, 6, 1, 1])
    go_to_table(page, site)
    button(page, "Post move 2").click()
    for style, markup in (("BBCode", "[code]"), ("Markdown", "```"), ("Discord", "```")):
        button(page, f"Copy {style}").click()
        expect(page.get_by_role("dialog").get_by_role("status")).to_have_text(f"Copied as {style}.")
        copied = page.evaluate("navigator.clipboard.readText()")
        assert markup in copied and "Ana shoves Bo for 2." in copied
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        button(page, "Export").click()
    assert json.loads(download.value.path().read_text()) == json.loads(elsewhere(site, lambda scene: scene.to_json()))


def test_text_from_files_stays_text_and_fits_a_phone(page, site):
    markup = "<img src=x onerror=alert(1)>" + "W" * 30
    text = GAME.replace("Stand or duck?", markup).replace("name: Scuffle", f"name: {markup}")
    text = text.replace("boxes: 6", f"boxes: 6\n        label: '\"{markup}\"'").replace("dawn:", f"{markup}:")
    page.set_viewport_size({"width": 360, "height": 700})
    open_table(page, site, text=text, cast={markup: {}, "constructor": {}}, name=markup)
    for shown in (".prompt", "h1", "article h3", ".box span", ".clock .who"):
        expect(page.locator(shown, has_text=markup).first).to_be_visible()
    button(page, "stand").click()
    expect_moves(page, 2)
    expect(page.locator("main img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_scene_that_is_not_there_says_so(page, site):
    page.goto(site.link("/table?file=gone.scene"))
    expect(page.get_by_role("alert")).to_contain_text("no campaign in gone.scene")
