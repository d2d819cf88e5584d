"""A link's life: it is made, follows its character from scene to scene, outlasts the server, and is revoked."""

import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from types import SimpleNamespace

import pytest

import houserule
from web.serving import PATIENCE, Phone, phone_for, serving
from web.table_game import FILE, begin, elsewhere

LINKS = ".houserule-links/links.json"
TWELVE = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]


def next_scene(table, **settings):
    with houserule.Campaign(table.folder / FILE) as campaign:
        campaign.new_scene(**settings)


def waiting(phone):
    """A request that waits for something new. It gives a function for the status of the answer."""
    connection = phone.send("GET", f"/api/player/view?seen={phone.view().json['stamp']}")
    return lambda: (connection.getresponse().status, connection.close())[0]


def test_a_link_each_goes_to_those_who_look_like_players(table):
    cast = {"Ada": {}, "Ben": {}, "Thug x2": {"side": "gang"}, "Boss": {"side": "gang"}, "Dog": {"tactics": "reckless"}}
    with houserule.Campaign(table.folder / FILE) as campaign:
        campaign.new_scene(houserule.load("classic", cast=cast), hidden=["Boss"], free=True)
    phone_for(table, FILE, "ben", "thug 1")
    for _ in range(2):
        links = table.post("/api/links/each", file=FILE).json["links"]
        assert [each["characters"] for each in links] == [["Ben", "Thug 1"], ["Ada"]]
    assert links[1]["url"].startswith(f"http://players.test:{table.sharing.port}/#")
    assert (
        table.post("/api/links/new", file=FILE, characters=["Adda"]).json["findings"][0]["hint"]
        == "Did you mean `Ada`?"
    )
    assert table.post("/api/links/new", file="none.scene", characters=[]).problem == (404, "missing-file")


def test_without_the_flag_there_are_no_links(site):
    begin(site)
    assert site.sharing is None
    assert site.post("/api/links/new", file=FILE, characters=["Ana"]).problem == (409, "not-shared")


def test_one_link_plays_several_characters_and_says_who_is_asked(table):
    begin(table, cast={"Ana": {"brawn": 5, "nerve": 3}, "Bo": {"nerve": 5}, "Cy": {}})
    phone = phone_for(table, FILE, "Ana", "Bo")
    first, second = phone.view().json, phone.view(character="Bo").json
    assert (first["character"], first["asked"], first["view"]["cast"]["Ana"]["nerve"]) == ("Ana", ["Bo"], 3)
    assert (second["character"], second["asked"], second["view"]["cast"]["Bo"]["nerve"]) == ("Bo", [], 5)
    assert phone.move("answer", character="Bo").json["made"]["by"] == "Bo"
    answer = waiting(phone)
    table.post("/api/links/change", id=phone.id, characters=["Cy"])
    assert answer() == 200 and phone.view().json["characters"] == ["Cy"]
    assert phone.move("answer", character="Ana").problem == (403, "not-yours")


def test_a_link_follows_its_character_into_the_next_scene_and_into_no_other(table):
    begin(table, cast={"Ana": {}, "Bo": {}, "Cy": {}}, name="alley")
    ana, cy, onlooker = phone_for(table, FILE, "Ana"), phone_for(table, FILE, "Cy"), phone_for(table, FILE)
    next_scene(table, name="roof", who=["Ana", "Bo"], free=True)
    assert [phone.view().json["view"]["name"] for phone in (ana, cy, onlooker)] == ["roof", "alley", "roof"]
    for phone, scene in ((ana, "alley"), (cy, "roof")):
        assert phone.move("do", action="boast", scene=scene).problem == (409, "not-allowed")
    assert ana.move("do", action="boast", scene="roof").status == 200
    with houserule.Campaign(table.folder / FILE) as campaign:
        campaign.scene("alley").end()
        campaign.scene("roof").remove("Ana")
    assert ana.view().json["view"] is None


def test_twelve_phones_all_see_a_move_and_one_that_slept_catches_up(table):
    begin(table, cast={name: {} for name in TWELVE})
    phones = [phone_for(table, FILE, name) for name in TWELVE]
    stamps = [phone.view().json["stamp"] for phone in phones]
    with ThreadPoolExecutor(len(phones)) as threads:
        answers = [threads.submit(phone.view, seen=stamp) for phone, stamp in zip(phones, stamps, strict=True)]
        elsewhere(table, lambda scene: scene.answer({"stance": "duck"}))
        seen = [each.result().json for each in answers]
    assert [(each["view"]["viewer"], each["view"]["move"]) for each in seen] == [(name, 2) for name in TWELVE]
    assert all("Player A shoves Player B" in str(each["moves"][-1]["working"]) for each in seen)
    elsewhere(table, lambda scene: (scene.undo(), scene.answer(), scene.answer()))
    woken = phones[0].view(seen=seen[0]["stamp"]).json
    assert [(move["number"], move["undone"]) for move in woken["moves"]] == [(n, n == 2) for n in range(1, 6)]


def test_with_nothing_new_the_answer_is_only_the_stamp(table, monkeypatch):
    begin(table)
    monkeypatch.setattr("houserule.web.share.player_routes._SECONDS_TO_WAIT", 0.1)
    stamp = (phone := phone_for(table, FILE, "Ana")).view().json["stamp"]
    assert phone.view(seen=stamp).json == {"stamp": stamp}


@pytest.mark.parametrize("how", ["revoke", "renew", "delete the file", "damage the file"])
def test_a_revoked_link_stops_even_while_it_waits(table, how):
    begin(table)
    phone, other = phone_for(table, FILE, "Bo"), phone_for(table, FILE, "Ana")
    answer = waiting(phone)
    if how == "delete the file":
        (table.folder / LINKS).unlink()
    elif how == "damage the file":
        (table.folder / LINKS).write_text('{"links": [{"id": "a", "secret": "", "file": "", "characters": []}]}')
        assert table.call("GET", f"/api/links?file={FILE}").problem == (422, "damaged")
    else:
        links = table.post(f"/api/links/{how}", id=phone.id).json["links"]
        assert other.view().status == 200 and len(links) == (2 if how == "renew" else 1)
        assert Phone(table, links[0]).view().json["character"] == ("Bo" if how == "renew" else "Ana")
    assert answer() == 401
    assert phone.move("answer").problem == (401, "wrong-token")


def test_links_outlast_a_restart_on_the_same_port_and_revoked_ones_stay_so(tmp_path):
    with serving(tmp_path, share={}, workers=1) as first:
        begin(first)
        kept, revoked = phone_for(first, FILE, "Bo"), phone_for(first, FILE, "Ana")
        first.post("/api/links/revoke", id=revoked.id)
        answer = waiting(kept)
    assert answer() == 200
    assert (tmp_path / LINKS).with_name(".gitignore").read_text() == "*\n"
    assert os.name != "posix" or (tmp_path / LINKS).parent.stat().st_mode & 0o077 == 0
    with serving(tmp_path, share={"port": None}, workers=1) as second:
        assert [each["url"] for each in second.call("GET", f"/api/links?file={FILE}").json["links"]] == [kept.url]
        assert (kept.move("answer").status, revoked.view().status) == (200, 401)


def test_each_link_has_limits_of_its_own(tmp_path, monkeypatch):
    with serving(tmp_path, share={}, workers=1, link_requests=6, link_moves=2, link_open_requests=2) as site:
        clock = SimpleNamespace(monotonic=lambda: 0)
        monkeypatch.setattr("houserule.web.share.guard.time", clock)
        begin(site)
        eager, wordy, many_tabs = (phone_for(site, FILE, "Ana") for _ in range(3))
        assert [eager.move("do", action="boast").status for _ in range(3)] == [200, 200, 429]
        assert [eager.view().status for _ in range(4)] == [200, 200, 200, 429]
        assert wordy.move("answer", answers="a" * 10_000).problem == (413, "limit")
        assert wordy.view(last=10**6).status == 400 and wordy.view().status == 200
        stamp = many_tabs.view().json["stamp"]
        with ThreadPoolExecutor(3) as threads:
            answers = [threads.submit(many_tabs.view, seen=stamp) for _ in range(3)]
            assert next(as_completed(answers)).result().problem == (429, "busy")
            elsewhere(site, lambda scene: scene.end())
            assert sorted(each.result().status for each in answers) == [200, 200, 429]
        clock.monotonic = lambda: 60
        assert eager.view().status == 200


def test_behind_a_proxy_it_answers_to_the_proxys_name_and_its_own(table):
    begin(table)
    phone, proxy = phone_for(table, FILE, "Ana"), f"players.test:{table.sharing.port}"
    for headers, status in (
        ({"Host": proxy, "Origin": f"http://{proxy}"}, 200),
        ({"Origin": f"http://{proxy}"}, 200),
        ({"Host": "other.invalid"}, 403),
        ({"Host": proxy, "Origin": "http://other.invalid"}, 403),
        ({"Host": proxy, "Origin": table.address}, 403),
    ):
        assert phone.call("GET", "/api/player/view", headers=headers).status == status, headers


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_odds_that_a_phone_has_dropped_leave_the_queue(table):
    begin(table)
    phone, lock = phone_for(table, FILE, "Ana"), table.sharing.turn_for_odds
    # As if another player's odds were being worked out.
    lock._locked = True
    try:
        connection = phone.send("GET", "/api/player/odds")
        wait_until(lambda: lock._waiters)
        connection.close()
        wait_until(lambda: not lock._waiters)
    finally:
        lock._locked = False
    assert [phone.call("GET", "/api/player/odds").status for _ in range(2)] == [200, 200]
