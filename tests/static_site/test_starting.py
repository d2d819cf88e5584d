"""A site starts whatever becomes of its snapshots, starts no oftener than it has to, and says where it cannot."""

import shutil

import pytest

from static_site.hosting import hosting
from static_site.visiting import visiting

ROLL = {"rules": "classic", "action": "check", "inputs": {"pool": 2}, "dice": [7, 8]}
SNAPSHOTS = 'const { keepSnapshot, readSnapshot } = await import(new URL("engine/snapshots.js", location));'


@pytest.fixture(scope="module")
def visitor(tmp_path_factory):
    with visiting("chromium", tmp_path_factory.mktemp("visitor")) as visitor:
        yield visitor


def test_it_starts_the_slow_way_if_a_snapshot_cannot_be_made_or_read(visitor, built, tmp_path):
    script = shutil.copytree(built, tmp_path / "club") / "engine/python.js"
    assert (option := "_makeSnapshot: forSnapshot") in script.read_text()
    script.write_text(script.read_text().replace(option, f"{option} && gone()"))
    with hosting(tmp_path) as host:
        visitor.go(f"{host.origin}/club/files.html")
        assert visitor.call("POST", "/api/run", ROLL)["result"]["successes"] == 2
        assert visitor.script(
            SNAPSHOTS + "await keepSnapshot(new Uint8Array(99)); return (await readSnapshot()).length"
        )
        visitor.reload()
        assert visitor.call("POST", "/api/run", ROLL)["result"]["successes"] == 2
        assert visitor.script(SNAPSHOTS + "return readSnapshot()") is None


def test_the_first_screen_leads_to_a_chart_with_no_new_page_and_later_pages_have_a_snapshot(visitor, host):
    visitor.go(host.address)
    visitor.script("window.isFirstPage = true")
    visitor.find(".recipe input[type=checkbox]").click()
    visitor.wait(visitor.chart)
    assert "?file=" in visitor.driver.current_url and visitor.script("return window.isFirstPage")
    visitor.wait(lambda: visitor.script(SNAPSHOTS + "return (await readSnapshot())?.length"))
    visitor.click("New")
    visitor.see("Start a house rule")
    visitor.find("a.file").click()
    visitor.wait(visitor.chart)
    # A snapshot that failed would have been dropped.
    assert visitor.script(SNAPSHOTS + "return (await readSnapshot())?.length")
    visitor.driver.back()
    visitor.see("Start a house rule")


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ("delete window.DecompressionStream", "This browser is too old"),
        (
            "Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })",
            "allows the site no storage",
        ),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(visitor, host, lack, words):
    added = visitor.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": lack})
    visitor.go(host.address)
    visitor.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
    visitor.see(words)


def test_a_page_that_is_opened_from_its_folder_says_what_to_do(visitor, built):
    visitor.go((built / "index.html").as_uri())
    visitor.see("Put the folder on a file host")
