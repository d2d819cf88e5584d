"""Players on phones, in a real browser. As on a home network, their address is no secure context."""

import json
import re
from urllib.parse import urlsplit

import pytest

import houserule
from static_site.visiting import visiting
from support import write
from support.quick_table import rules_for
from web.serving import PATIENCE, phone_for
from web.table_game import FILE, begin, elsewhere
from web.workbench_page import button, expect

CAST = """\
name,nature,side,npc,strength,dexterity,stamina,brawl,melee,firearms,dodge,weapon,armour
Marcus,vampire,coterie,,4,4,3,4,5,0,3,axe,
Layla,vampire,coterie,,2,4,3,2,4,0,3,sword,
Nadia,vampire,coterie,,2,4,2,1,1,4,3,heavy_pistol,
Ghoul,mortal,gang,yes,3,2,3,2,0,0,1,,kevlar_vest
"""
PLAYERS = ("Marcus", "Layla", "Nadia")
OPEN_QUESTION = ".question[data-id]"


@pytest.fixture
def open_page(browser, table):
    """Each page is a device of its own. The test fails if a script does, or if anything is asked of another site."""
    contexts, faults, asked = [], [], []

    def open_(url, is_phone=True):
        phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
        contexts.append(context := browser.new_context(**phone if is_phone else {}))
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        context.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
    assert [
        url for url in asked if not url.startswith((f"{table.address}/", f"{table.sharing.origin}/", "data:"))
    ] == []


def shows_move(phone, number):
    expect(phone.locator(".phone")).to_have_attribute("data-move", str(number))


def part(phone, name):
    phone.get_by_role("navigation").get_by_role("button", name=name).tap()
    return phone.get_by_role("region", name="Questions" if name == "Play" else name, exact=True)


def recorded(phone):
    """All that the server tells this phone from now on."""
    bodies = []
    phone.on("requestfinished", lambda request: "/api/" in request.url and bodies.append(request.response().text()))
    return bodies


def begin_at_the_table(desk):
    desk.get_by_label("Rules", exact=True).select_option("play-by-post")
    desk.get_by_label("Cast", exact=True).select_option("alley.csv")
    desk.get_by_label("Hide the sheet of Ghoul").check()
    desk.get_by_label("Seed").fill("2")
    button(desk, "Begin").click()
    button(desk, "Players").click()
    button(desk, "A link each for Marcus, Layla, Nadia").click()
    links = {}
    for name in PLAYERS:
        button(desk, f"Show: {name}").click()
        assert desk.get_by_alt_text(f"The QR code of {name}").evaluate("(code) => code.decode().then(() => code.width)")
        links[name] = desk.get_by_label("Link", exact=True).input_value()
        button(desk, "← All links").click()
    button(desk, "Close").click()
    return links


def test_three_players_and_a_storyteller_finish_a_fight_with_a_hidden_foe(table, open_page):
    write(table.folder, CAST, "alley.csv")
    desk = open_page(table.link("/table"), is_phone=False)
    phones = {name: open_page(link) for name, link in begin_at_the_table(desk).items()}
    told = {name: recorded(phone) for name, phone in phones.items()}
    assert not phones["Marcus"].evaluate("isSecureContext")
    [file] = table.folder.glob("*.scene")
    movers, has_seen_odds = [], False
    with houserule.Campaign(file) as campaign:
        scene = campaign.scene()
        while not (view := scene.view()).finished:
            for name, phone in phones.items():
                shows_move(phone, view.move)
                on_screen = phone.locator(OPEN_QUESTION).evaluate_all("(all) => all.map((each) => each.dataset.id)")
                assert on_screen == [each.id for each in view.waiting if each.who == name]
            asked = view.waiting[0]
            if (page := phones.get(asked.who, desk)) is desk:
                expect(desk.locator(".move .number").first).to_have_text(str(view.move))
                # The players' forms and questions are on the Table too, and must not bury the Storyteller's.
                if asked.who == "Storyteller":
                    desk.evaluate("scrollTo(0, 0)")
                    expect(desk.locator(f".question[data-id='{asked.id}']")).to_be_in_viewport(ratio=1)
            # Marcus answers his first turn a question at a time, to see its odds. The rest say theirs on the form.
            is_stepping = asked.who == "Marcus" and not has_seen_odds
            if is_stepping and (steps := button(page, "Answer one question at a time")).is_visible():
                steps.tap()
            if is_stepping and asked.name == "move":
                odds = page.get_by_role("table", name="Marcus: move")
                expect(odds.get_by_role("row", name="strike")).to_contain_text(re.compile(r"\d%"))
                has_seen_odds = True
            default = page.locator(f".question[data-id='{asked.id}'] button.primary")
            if not is_stepping and view.forms.get(asked.who, {}).get("asked") == asked.id:
                if page is desk:
                    desk.get_by_role("tab", name=asked.who).click()
                default = page.get_by_role("group", name=f"The turn of {asked.who}").locator("button.primary")
            default.click() if page is desk else default.tap()
            shows_move(phones["Marcus"], view.move + 1)
            expect(page.locator("body.moving")).to_have_count(0)
            movers.append(asked.who if asked.who in phones else "Storyteller")
            assert len(movers) < 200
        moves, hurt = scene.log(after=1), view.cast["Ghoul"]
        public_ghoul = scene.view("public").cast["Ghoul"]

    assert [move.by for move in moves] == movers and set(movers) == {*PLAYERS, "Storyteller"}
    assert has_seen_odds and {"answer", "declare"} == {move.kind for move in moves}
    assert not hurt["standing"] and hurt["armour"]["name"] == "kevlar_vest"
    assert re.search(r"damage = \d", json.dumps([move.as_json() for move in moves]))
    expect(desk.get_by_role("heading", name="The scene is over")).to_be_visible()
    for name, phone in phones.items():
        expect(part(phone, "Play")).to_contain_text("The scene is over")
        expect(part(phone, "Sheet")).to_contain_text(re.compile(rf"melee\s*{view.cast[name]['melee']}"))
        expect(part(phone, "Scene").get_by_role("article", name="Ghoul")).to_contain_text("hidden")
        expect(part(phone, "Log")).to_contain_text("Ghoul")
        expect(phone.get_by_role("button", name=re.compile("Undo|Post|Other…|Export|Players"))).to_have_count(0)
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        assert not re.search(r"kevlar|Ghoul\.(bashing|lethal|stamina)|hits Ghoul for", "".join(told[name]))
        views = [found["view"] for found in map(json.loads, told[name]) if "view" in found]
        assert len(views) >= len(movers)
        for seen in views:
            assert (seen["viewer"], seen["seed"], seen["cast"]["Ghoul"].keys()) == (name, None, public_ghoul.keys())
            assert [who for who, sheet in seen["cast"].items() if {"lethal", "bashing"} & sheet.keys()] == [name]
            assert all(each["who"] == name or not each["choices"] for each in seen["waiting"])
    assert not {"strength", "stamina", "armour"} & public_ghoul.keys()


def test_what_a_player_must_see_is_in_sight_on_a_form_that_is_taller_than_the_phone(table, open_page):
    with houserule.Campaign(table.folder / FILE) as campaign:
        [asked] = campaign.new_scene(rules_for("tick-wheel"), seed=1).view().waiting
    other = next(name for name in ("Ada", "Ben") if name != asked.who)
    phone = open_page(phone_for(table, FILE, other).url)
    line = phone.get_by_role("combobox")
    line.fill("strike Thug 9")
    expect(phone.locator(".status")).not_to_be_in_viewport()
    expect(phone.get_by_text(f"Waiting for {asked.who}")).to_be_in_viewport()
    phone.evaluate("scrollTo(0, 0)")
    line.evaluate("(line) => line.form.requestSubmit()")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    line.fill("strike Thug 2")
    button(phone, "Say it").tap()
    expect(phone.locator(".status .declaration")).to_contain_text("strike Thug 2")
    expect(phone.locator(".status")).to_be_in_viewport(ratio=1)


def test_a_move_costs_a_phone_one_view_and_draws_only_what_is_in_sight(table, open_page):
    begin(table)
    phone = open_page(phone_for(table, FILE, "Bo").url)
    expect(phone.locator(".choice-odds")).to_contain_text("no roll")
    answered = []
    phone.on("response", lambda response: answered.append(urlsplit(response.url).path.removeprefix("/api/player/")))
    button(phone, "stand").tap()
    shows_move(phone, 2)
    part(phone, "Sheet")
    for number in range(3, 10):
        elsewhere(table, lambda scene: scene.answer())
        shows_move(phone, number)
    # Bo has been asked again meanwhile, but the odds are on another tab.
    assert answered == ["answer"] + 8 * ["view"] and phone.locator(".move").count() == 0
    expect(button(phone, "Your move")).to_be_visible()
    expect(part(phone, "Log").get_by_role("listitem")).to_have_count(9)
    expect(phone.get_by_role("listitem", name="Move 1")).to_contain_text("The scene begins")


def test_a_shared_screen_shows_the_whole_fight_at_once(table, open_page):
    begin(table)
    screen = open_page(phone_for(table, FILE).url, is_phone=False)
    for name in ("Waiting for Bo", "turns", "Log"):
        expect(screen.get_by_role("region", name=name)).to_be_in_viewport()
    screen.set_viewport_size({"width": 360, "height": 740})
    expect(screen.get_by_role("navigation").get_by_role("button")).to_have_text(["Play", "Scene", "Log"])


def test_a_player_plays_in_firefox(table, tmp_path):
    begin(table)
    with visiting("firefox", tmp_path) as player:
        player.driver.set_window_size(500, 800)
        player.go(f"{table.sharing.own}/#{phone_for(table, FILE, 'Bo').token}")
        player.click("duck")
        player.see("Waiting for Ana", "header")
        elsewhere(table, lambda scene: scene.answer(dice=[6, 6, 1]))
        player.see("Bo shoves Ana for 2.", ".lately")
        player.click("Scene")
        player.find("[aria-label='Ana'] [aria-label='health: 2 bruises of 6']")


def test_a_phone_that_slept_or_lost_its_network_catches_up(table, open_page):
    begin(table)
    phone = open_page(phone_for(table, FILE, "Bo").url)
    shows_move(phone, 1)
    set_hidden = """(value) => {
      Object.defineProperty(document, "hidden", {value, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(set_hidden, True)
    elsewhere(table, lambda scene: (scene.answer(), scene.answer()))
    shows_move(phone, 1)
    phone.evaluate(set_hidden, False)
    shows_move(phone, 3)
    expect(part(phone, "Log").get_by_role("listitem")).to_have_count(3)

    phone.context.set_offline(True)
    phone.evaluate(set_hidden, False)
    expect(phone.get_by_role("alert")).to_contain_text("no connection")
    elsewhere(table, lambda scene: scene.undo())
    phone.context.set_offline(False)
    expect(phone.get_by_role("listitem", name="Move 3")).to_contain_text("undone")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_a_player_with_two_characters_goes_on_into_the_next_scene_until_the_link_is_revoked(table, open_page):
    marked_up = "<b>Cy</b>"
    begin(table, cast={"Ana": {"brawn": 1}, "Bo": {"brawn": 2}, marked_up: {}}, who=["Ana", "Bo"], real_dice=True)
    desk = open_page(table.link(f"/table?file={FILE}"), is_phone=False)
    button(desk, "Players").click()
    button(desk, "New link").click()
    for name in ("Ana", "Bo"):
        desk.get_by_role("dialog").get_by_label(name).check()
    button(desk, "Make the link").click()
    phone = open_page(desk.get_by_label("Link", exact=True).input_value())

    expect(phone.get_by_role("heading", level=1)).to_have_text("Ana")
    button(phone, "stand").tap()
    # The roll is Bo's, so the page turns to him.
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bo")
    for face in ("6", "5"):
        button(phone, face).tap()
    button(phone, "Use these").tap()
    expect(phone.locator(".lately")).to_contain_text("Bo shoves Ana for 2.")

    part(phone, "Dice").get_by_label("Pool").fill("3d6")
    button(phone, "Roll it").tap()
    expect(phone.locator(".outcome")).to_contain_text("Bo rolls 3d6")
    part(phone, "Play")

    with houserule.Campaign(table.folder / FILE) as campaign:
        campaign.new_scene(name="the roof", free=True, add={marked_up: {}})
    expect(phone.locator("header")).to_contain_text("the roof")
    button(phone, "boast").tap()
    button(phone, "Do it").tap()
    expect(phone.get_by_role("group", name="How big?")).to_be_visible()
    expect(part(phone, "Scene").get_by_role("heading", name=marked_up)).to_be_visible()

    button(desk, "← All links").click()
    button(desk, "Characters: Ana, Bo").click()
    desk.get_by_role("dialog").get_by_label("Bo").uncheck()
    button(desk, "Save").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ana")
    button(desk, "Revoke: Ana").click()
    expect(phone.locator("main")).to_have_text(
        re.compile(r"^This link does not work\s*Ask the Storyteller for a new one\.$")
    )
