"""Every route against every role. The routes are read from the applications, so a new one is tried unasked."""

import json
import re
from copy import copy
from typing import NamedTuple
from urllib.parse import urlencode

import pytest

from web.serving import Phone, need_the_extra, phone_for
from web.table_game import FILE, GAME, begin, elsewhere, trait

WITH_A_LINK = ("player", "onlooker")
# All that is given without a link: the page, and scripts that hold no data.
OPEN_TO_ALL = re.compile(r"/|/static/icon\.svg|/static/(phone|table|shared)/.*")
# All that a link reaches. A new route fails here until someone has judged that a player may have it.
READ = ("view", "rules", "odds")
MOVES = ("do", "answer", "declare", "withdraw", "roll", "pool", "adjust", "always")
# What a request may say to the Storyteller's routes, and never through a link.
NOT_A_PLAYERS = {"file": FILE, "by": "storyteller", "viewer": "storyteller", "overrule": True}


class Route(NamedTuple):
    method: str
    path: str


def routes_of(guarded):
    """A folder of files stands for each file at its top, and for one in each of its folders."""
    from fastapi.routing import iter_route_contexts
    from starlette.routing import Mount

    found = set()
    for route in iter_route_contexts(guarded._app.routes):
        if isinstance(mount := route.original_route, Mount):
            folder = mount.app.directory
            files = {path.parent: path for path in sorted(folder.rglob("*.*")) if path.is_file()}.values()
            found |= {Route("GET", f"{route.path}/{path.relative_to(folder).as_posix()}") for path in files}
        else:
            found |= {
                Route(method, re.sub(r"\{.*?\}", "scuffle.yaml", route.path)) for method in route.methods - {"HEAD"}
            }
    return found


@pytest.fixture(scope="module")
def routes(site_with_players):
    """Those of the Storyteller's application, and those of the players'."""
    need_the_extra()
    from houserule.web.app import make_app
    from houserule.web.limits import Caps
    from houserule.web.share.player_app import make_player_app

    sharing = site_with_players.sharing
    own = routes_of(make_app(sharing.service, sharing.pool, "", 0, Caps(), sharing))
    players = routes_of(make_player_app(sharing, Caps()))
    assert {Route("GET", "/api/scenes/export"), Route("PUT", "/api/workbench/files/scuffle.yaml")} < own
    judged = {Route("GET" if name in READ else "POST", f"/api/player/{name}") for name in READ + MOVES}
    assert {route for route in players if not OPEN_TO_ALL.fullmatch(route.path)} == judged
    return own, players


@pytest.fixture
def tokens(table):
    begin(table, hidden=["Bo"])
    revoked = phone_for(table, FILE, "Ana")
    table.post("/api/links/revoke", id=revoked.id)
    links = {"player": phone_for(table, FILE, "Ana"), "onlooker": phone_for(table, FILE), "revoked": revoked}
    return {"storyteller": table.token, "nobody": "", "guess": "A" * 22} | {role: links[role].token for role in links}


def caller(table, port, token):
    site = copy(table)
    site.port, site.token = port, token
    return site


def ask(site, route, **fields):
    """Any field that the route needs is filled in, so that the request is not turned down for the lack of it."""
    if route.method == "GET":
        answer = site.call("GET", f"{route.path}?{urlencode(fields)}")
    else:
        answer = site.call(route.method, route.path, fields)
    lacking = re.findall(r"`(\w+)`: field required", answer.json["message"]) if answer.status == 400 else []
    return ask(site, route, **fields, **dict.fromkeys(lacking, "x")) if lacking else answer


def everything_in(table):
    return {path: path.read_bytes() for path in table.folder.rglob("*") if path.is_file()}


def test_the_storytellers_address_lets_in_the_storyteller_alone(table, routes, tokens):
    own, players = routes
    before = everything_in(table)
    for role, token in tokens.items():
        site = caller(table, table.port, token)
        for route in own | players:
            status = site.call(*route, None if route.method == "GET" else {}).status
            assert (status == 401) == (role != "storyteller"), (role, route)
    assert everything_in(table) == before


def test_the_players_address_has_none_of_the_storytellers_routes_even_for_the_token(table, routes, tokens):
    own, players = routes
    before = everything_in(table)
    for role, token in tokens.items():
        site = caller(table, table.sharing.port, token)
        for route in own | players:
            status = site.call(*route, None if route.method == "GET" else {"file": FILE}).status
            if OPEN_TO_ALL.fullmatch(route.path):
                wanted = {200}
            elif route.path.startswith("/static/"):
                wanted = {404}
            elif role not in WITH_A_LINK:
                wanted = {401}
            else:
                wanted = {200, 400} if route in players else {404}
            assert status in wanted, (role, route)
    assert everything_in(table) == before


def test_no_players_route_takes_anyone_elses_part(table, routes, tokens):
    before = everything_in(table)
    for role in WITH_A_LINK:
        site = caller(table, table.sharing.port, tokens[role])
        for route in (each for each in routes[1] if not OPEN_TO_ALL.fullmatch(each.path)):
            for other in ("Bo", "storyteller", "public", "ana", ""):
                assert ask(site, route, character=other).problem == (403, "not-yours"), (role, route, other)
            for name, value in NOT_A_PLAYERS.items():
                answer = ask(site, route, **{name: value})
                assert answer.status == 400 and f"`{name}`: there is no such field" in answer.json["message"], route
            if role == "onlooker" and route.method != "GET":
                assert ask(site, route).problem == (403, "not-allowed"), route
    assert everything_in(table) == before


def test_the_page_holds_nothing_of_the_storytellers(table, tokens):
    site = caller(table, table.sharing.port, "")
    page = site.call("GET", f"/?token={table.token}")
    assert b"phone.js" in page.body and str(table.folder).encode() not in page.body and "set-cookie" not in page.headers
    assert "default-src 'none'" in page.headers["content-security-policy"]
    for path in ("/static/phone/../workbench/bench.js", "/static/table/%2e%2e/%2e%2e/app.py"):
        assert site.call("GET", path).status == 404
    own_host = {"Host": f"127.0.0.1:{table.port}", "Authorization": f"Bearer {table.token}"}
    assert site.call("GET", "/api/scenes", headers=own_host).problem == (403, "wrong-host")


def test_no_route_of_the_storytellers_reads_the_links_as_a_file(table, tokens):
    assert table.call("GET", "/api/workbench/files/.houserule-links/links.json").problem == (403, "out-of-reach")
    assert "links" not in table.call("GET", "/api/workbench/files").body.decode()


def test_a_player_moves_only_their_own_character(table):
    begin(table)
    ana, bo = (phone_for(table, FILE, name) for name in ("Ana", "Bo"))
    [asked] = bo.view().json["view"]["waiting"]
    assert (asked["who"], asked["choices"]) == ("Bo", ["stand", "duck"])
    for kind, body in (
        ("answer", {"question": asked["id"], "answers": {"stance": "stand"}}),
        ("answer", {"answers": {"Bo.stance": "stand"}}),
        ("do", {"action": "shove", "inputs": {"actor": "Bo", "target": "Ana"}}),
        ("do", {"action": "shove", "inputs": {"target": "Bo", "Bo.stance": "stand"}}),
        ("do", {"action": "shove", "inputs": {"target": "Bo", "Bo.brawn": 1}}),
        ("do", {"action": "check"}),
        ("always", {"answers": {"Bo.stance": "stand"}}),
        ("declare", {"who": "Bo", "line": {"stance": "stand"}}),
        ("declare", {"line": {"Bo.stance": "stand"}}),
        ("withdraw", {"who": "Bo"}),
        ("pool", {"who": "Bo", "pool": "2d6"}),
        ("pool", {"pool": "2d6", "dice": [6, 6]}),
        ("adjust", {"who": "Bo", "adjust": "-1 die"}),
        ("adjust", {"question": asked["id"], "adjust": "-1 die"}),
        ("always", {"auto": ["Bo"]}),
    ):
        assert ana.move(kind, **body).status in (400, 409), body
    # These would be the faces of Ana's roll.
    assert bo.move("answer", answers={"stance": "duck"}, dice=[1, 1, 1]).status == 400
    assert elsewhere(table, lambda scene: scene.view().move) == 1
    assert bo.move("answer", answers={"stance": "duck"}).json["made"]["by"] == "Bo"


def test_a_key_counts_once_and_only_for_its_own_link(table):
    begin(table)
    ana, bo = (phone_for(table, FILE, name) for name in ("Ana", "Bo"))
    made = [phone.move("do", action="boast", key="1").json["made"] for phone in (ana, ana, bo)]
    assert [(each["by"], each["number"], each["repeated"]) for each in made] == [
        ("Ana", 2, False),
        ("Ana", 2, True),
        ("Bo", 3, False),
    ]


def test_a_link_shows_the_same_whatever_the_secrets_are(table):
    """Two campaigns that differ only in a hidden sheet, the seed, and someone who has not come in yet."""
    seen = []
    for nerve, lurker in ((2, "Cy"), (5, "Dee")):
        (table.folder / FILE).unlink(missing_ok=True)
        text = GAME.replace("Bo: {nerve: 5}", f"Bo: {{nerve: {nerve}, tricks: [t{nerve}]}}\n      {lurker}: {{}}")
        begin(table, text, hidden=["Bo"], who=["Ana", "Bo"], seed=nerve)
        assert trait(table, "Bo", "nerve") == nerve
        for phone in (phone_for(table, FILE, "Ana"), phone_for(table, FILE)):
            told = {name: phone.call("GET", f"/api/player/{name}").json for name in READ}
            assert "Bo" in told["view"]["view"]["cast"] and told["rules"]["traits"] and "forecasts" in told["odds"]
            seen.append(re.sub(r'"(stamp|at)": "[^"]*"', "", json.dumps(told)))
    assert seen[:2] == seen[2:]


def test_a_players_odds_are_their_own_and_use_no_secret(table):
    """Bo shoves with his brawn, less a die if Ana ducks, and each die bruises one time in three."""
    text = GAME + "    forecasts: {pipelines: {shove: {bruises: target.bruises}}}\n"
    begin(table, text, cast={"Ana": {}, "Bo": {"brawn": 5}})
    ana, bo = (phone_for(table, FILE, name) for name in ("Ana", "Bo"))

    def bruises(site, path="/api/player/odds"):
        return [
            each["averages"]["bruises"] for one in site.call("GET", path).json["forecasts"] for each in one["choices"]
        ]

    assert (bruises(ana), bruises(bo)) == (pytest.approx([5 / 3, 4 / 3]), [])
    elsewhere(table, lambda scene: scene.hide("Bo"))
    assert bruises(table, f"/api/scenes/odds?file={FILE}") == pytest.approx([5 / 3, 4 / 3])
    # With no brawn to go by, it is the default's 3 dice or no figure at all.
    assert bruises(ana) in ([], pytest.approx([3 / 3, 2 / 3]))


def test_a_link_whose_character_is_named_like_a_role_gets_no_scene(table):
    begin(table)
    assert table.post("/api/links/new", file=FILE, characters=["storyteller"]).problem == (400, "unknown-name")
    table.sharing.links.add(FILE, [["Storyteller"]], table.sharing.port)
    phone = Phone(table, table.call("GET", f"/api/links?file={FILE}").json["links"][-1])
    assert phone.view().json["view"] is None
    assert phone.move("answer").problem == (409, "not-allowed")
