"""What the browser keeps: two tabs, a full disk, files from the computer, and a new version of the site."""

import json
import shutil
from base64 import b64encode

import pytest

from static_site.hosting import hosting
from static_site.visiting import CAST, EDITOR, LUCKY, command_line, visiting
from support import ROOT, write

FIGHT = {"file": "fight.scene"}
INSTALL = """const { installing } = await (await navigator.serviceWorker.ready).update();
return new Promise((resolve) => (installing.onstatechange = () => resolve(installing.state)));"""
# As the first release wrote it. Like the samples that it reads, this is never written anew.
STORE_AS_FORMAT_1 = """const [{ database, version, stamp, localStorage: remembered }, files] = arguments;
for (const [key, value] of Object.entries(remembered)) localStorage.setItem(key, JSON.stringify(value));
const request = indexedDB.open(database, version);
request.onupgradeneeded = () => {
    const [index, contents] = ["index", "files"].map((name) => request.result.createObjectStore(name));
    for (const [name, bytes] of files) contents.put(Uint8Array.from(atob(bytes), (each) => each.charCodeAt(0)), name);
    const listed = files.map(([name, bytes]) => [name, { stamp, size: atob(bytes).length }]);
    index.put({ revision: stamp, files: new Map(listed) }, "index");
};
await new Promise((resolve) => (request.onsuccess = resolve));
request.result.close();"""


@pytest.fixture
def visitor(tmp_path):
    with visiting("chromium", tmp_path / "visitor") as visitor:
        yield visitor


def begin(visitor, host):
    visitor.go(f"{host.address}files.html")
    begun = visitor.call("POST", "/api/scenes/new", FIGHT | {"rules": "classic", "cast": CAST.name, "free": True})
    assert begun["move"] == 1


def test_what_the_first_release_stored_still_opens(visitor, host):
    samples = ROOT / "tests/formats"
    stored = json.loads((samples / "browser-1.json").read_bytes())
    files = [(name, b64encode((samples / each).read_bytes()).decode()) for name, each in stored["files"].items()]
    visitor.go(f"{host.address}licences.txt")
    visitor.script(STORE_AS_FORMAT_1, stored, files)
    visitor.go(host.address)
    visitor.wait(visitor.chart)
    assert visitor.script(f"return {EDITOR}.getValue()") == "houserule: 1\nextends: bases/rules.yaml\n"
    assert visitor.field("Odds of").get_property("value") == "Bo.coins"
    assert visitor.call("GET", "/api/scenes/view?file=market.scene&scene=market")["waiting"][0]["who"] == "Cy"
    visitor.click("Cast")
    assert visitor.field("Notes").get_property("value") == "Owes Bo."
    visitor.click("Files")
    assert visitor.download("cast.csv").read_bytes() == (samples / "cast-1.csv").read_bytes()


def test_two_tabs_that_move_at_once_lose_no_move(visitor, host):
    begin(visitor, host)
    tabs = [visitor.driver.current_window_handle]
    visitor.driver.switch_to.new_window("window")
    visitor.go(f"{host.address}files.html")
    tabs.append(visitor.driver.current_window_handle)
    assert visitor.call("GET", "/api/scenes/view?file=fight.scene")["move"] == 1
    for tab, who in zip(tabs, ("Ada", "Ben"), strict=True):
        visitor.driver.switch_to.window(tab)
        visitor.script(
            """const { call } = await import(new URL("static/shared/client.js", location));
            const set = (values) => call("POST", "/api/scenes/set", { file: "fight.scene", values });
            const move = (_, at) => set({ [arguments[0]]: 1 + at % 2 });
            window.moved = new Promise((go) => (new BroadcastChannel("go").onmessage = go))
                .then(() => Promise.all(Array.from({ length: 8 }, move)));""",
            f"{who}.wits",
        )
    visitor.script("new BroadcastChannel('go').postMessage('')")
    numbers = []
    for tab in tabs:
        visitor.driver.switch_to.window(tab)
        numbers += visitor.script("return (await window.moved).map((each) => each.made.number)")
    assert sorted(numbers) == list(range(2, 18))
    assert len(visitor.call("GET", "/api/scenes/log?file=fight.scene&after=1")["moves"]) == 16


def test_a_move_that_does_not_fit_is_refused_and_not_shown(visitor, host):
    begin(visitor, host)
    move = FIGHT | {"values": {"Ada.wits": 1}}
    visitor.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    # Chromium remembers for a while how much room there was, and counts down from that.
    visitor.wait(lambda: visitor.call("POST", "/api/scenes/set", FIGHT | {"values": {"Ben.wits": 1}}) == "cannot-save")
    before = visitor.call("GET", "/api/scenes/view?file=fight.scene")
    assert visitor.call("POST", "/api/scenes/set", move) == "cannot-save"
    visitor.see("storage is full")
    assert visitor.call("GET", "/api/scenes/view?file=fight.scene") == before
    visitor.driver.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    assert visitor.call("POST", "/api/scenes/set", move)["made"]["number"] == before["move"] + 1


def test_files_from_the_computer_open_and_overwrite_nothing_unasked(visitor, host, tmp_path):
    rules, campaign = write(tmp_path, LUCKY, "lucky.yaml"), tmp_path / "fight.scene"
    command_line("scene", "new", campaign, rules, "--cast", CAST, "--seed", 5)
    others = [write(tmp_path, "no database", "broken.scene"), write(tmp_path, "", "program.exe")]
    visitor.go(f"{host.address}files.html")

    def open_files(*paths):
        visitor.wait(lambda: visitor.driver.find_element("css selector", "input[multiple]")).send_keys(
            "\n".join(map(str, paths))
        )

    open_files(rules, campaign, *others)
    visitor.see("Left out 1 file: program.exe")
    visitor.see("broken.scene", ".files-page ul")
    assert visitor.call("GET", "/api/scenes/view?file=broken.scene") == "not-a-campaign"
    assert visitor.call("GET", "/api/scenes/view?file=fight.scene") == command_line("scene", "show", campaign)

    open_files(write(tmp_path / "other", LUCKY + "# another\n", "lucky.yaml"))
    visitor.click("Keep both")
    assert visitor.download("lucky-2.yaml").read_text().endswith("# another\n")
    visitor.click("Delete lucky-2.yaml")
    visitor.click("Delete")
    visitor.wait(lambda: "lucky-2.yaml" not in visitor.text(".files-page ul"))
    assert visitor.call("GET", "/api/workbench/files") == {"files": ["lucky.yaml"], "casts": [CAST.name]}
    assert visitor.call("GET", "/api/workbench/files/lucky.yaml")["text"] == LUCKY


def test_a_new_version_is_offered_and_keeps_the_files(visitor, built, tmp_path):
    site = shutil.copytree(built, tmp_path / "host" / "club")
    with hosting(site.parent) as host:
        visitor.go(f"{host.origin}/club/files.html")
        visitor.call("PUT", "/api/workbench/files/mine.yaml", {"text": LUCKY, "version": None})
        visitor.see("Works offline")
        for name, old, new in (
            ("service-worker.js", 'VERSION = "', 'VERSION = "next'),
            ("files.html", ">Cast<", ">New<"),
        ):
            (site / name).write_text((site / name).read_text().replace(old, new))
        # A site that is half uploaded is not kept.
        (site / "engine/libraries.bin").rename(tmp_path / "whole")
        write(site, "half", "engine/libraries.bin")
        # The file server tells a change only to the second.
        visitor.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        assert visitor.script(INSTALL) == "redundant"
        (tmp_path / "whole").replace(site / "engine/libraries.bin")
        visitor.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
        visitor.driver.refresh()
        visitor.see("A newer version")
        assert "New" not in visitor.text("nav")
        visitor.click("Use it now")
        visitor.see("New", "nav")
        visitor.see("mine.yaml")
