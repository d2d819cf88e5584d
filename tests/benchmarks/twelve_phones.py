"""How long after the Storyteller sends a move the last of twelve phones has it, on loopback.

Twelve vampires with a link each fight six mortals on tactics, two hidden, under `play-by-post` and `vampire`.
A phone is a connection that asks for the view as the page does. With `--browsers` it is a tab of Chromium, which asks
for odds too and has to have drawn the move. The tabs then compete with the server for this machine's cores.
"""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

import psutil

import houserule

sys.path.insert(0, str(Path(__file__).parents[1]))
from web.conftest import _QUIET  # noqa: E402
from web.serving import phone_for, serving  # noqa: E402

FILE, PHONES, MOVES, MOVES_BEFORE = "fight.scene", 12, 30, 40
NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
VAMPIRE = {"nature": "vampire", "side": "coterie", "dexterity": 4, "melee": 3, "dodge": 2, "weapon": "sword"}
MORTAL = {"nature": "mortal", "side": "gang", "npc": True, "stamina": 4, "armour": "kevlar_vest"}
CAST = dict.fromkeys(NAMES, VAMPIRE) | {"Thug x4": MORTAL | {"melee": 3}, "Gunman x2": MORTAL | {"weapon": "shotgun"}}

# What the page asks for while its log is out of sight.
LAST = 6

# The tabs note the time themselves, since asking twelve of them over and over would slow them down.
_WATCH = """() => {
  const phone = document.querySelector(".phone"), moves = {};
  window.drawn = (number) => (moves[number] ??= Promise.withResolvers());
  new MutationObserver(() => drawn(phone.dataset.move).resolve(Date.now() / 1000)).observe(phone, {attributes: true});
}"""
_WHEN_DRAWN = "(number) => (setTimeout(drawn(number).reject, 300_000, 'It never came.'), drawn(number).promise)"


def begin(folder):
    """Under way, so that every log is a full page."""
    rules = houserule.load("play-by-post", also=["vampire"], cast=CAST)
    with houserule.Campaign(folder / FILE) as campaign:
        scene = campaign.new_scene(rules, {"gang.tactics": "sensible"}, seed=1, hidden=["Gunman"])
        for _ in range(MOVES_BEFORE):
            scene.answer(question=scene.view("public").waiting[-1].id)


def connections(phones, stack):
    """Gives a function that starts them waiting, and gives a function for the time at which the last had the move."""
    threads = stack.enter_context(ThreadPoolExecutor(PHONES))
    stamps = {
        phone: found.json["stamp"]
        for phone, found in zip(phones, threads.map(lambda each: each.view(), phones), strict=True)
    }

    def wait(phone, number):
        while True:
            found = phone.view(seen=stamps[phone], last=LAST).json
            stamps[phone] = found["stamp"]
            if "view" in found and found["view"]["move"] >= number:
                return time.time()

    def expect(number):
        waiting = [threads.submit(wait, phone, number) for phone in phones]
        return lambda: max(each.result() for each in waiting)

    return expect


def tabs(phones, stack):
    from playwright.sync_api import sync_playwright

    browser = stack.enter_context(sync_playwright()).chromium.launch(
        executable_path=shutil.which("chromium"), args=_QUIET
    )
    pages = [browser.new_context(viewport={"width": 390, "height": 780}).new_page() for _ in phones]
    for page, phone in zip(pages, phones, strict=True):
        page.set_default_timeout(300_000)
        page.goto(phone.url)
        page.wait_for_selector(".phone[data-move]")
        page.evaluate(_WATCH)
    asked = Counter()
    for page in pages:
        page.on("request", lambda request: asked.update([urlsplit(request.url).path]))
    stack.callback(lambda: print("The tabs asked for", ", ".join(f"{path} {n} times" for path, n in asked.items())))
    return lambda number: lambda: max(page.evaluate(_WHEN_DRAWN, number) for page in pages)


def processor_time():
    workers = [each for each in psutil.Process().children() if "worker" in " ".join(each.cmdline())]
    return sum(sum(each.cpu_times()[:2]) for each in workers) + sum(psutil.Process().cpu_times()[:4])


def main():
    with ExitStack() as stack:
        begin(folder := Path(stack.enter_context(tempfile.TemporaryDirectory())))
        site = stack.enter_context(serving(folder, share={}))
        phones = [phone_for(site, FILE, name) for name in NAMES]
        expect, times = (tabs if "--browsers" in sys.argv else connections)(phones, stack), []
        view = site.call("GET", f"/api/scenes/view?file={FILE}").json
        began = processor_time()
        while len(times) < MOVES and view["waiting"]:
            last = expect(view["move"] + 1)
            time.sleep(0.3)
            sent = time.time()
            question = view["waiting"][-1]["id"]
            view = site.post("/api/scenes/answer", file=FILE, question=question, key=question).json
            times.append(last() - sent)
        work = (processor_time() - began) / len(times)
    late = sum(each > 1 for each in times)
    print(f"From sending a move until the last of {PHONES} phones has it, on {os.cpu_count()} cores:")
    print(f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s, {late} of {len(times)} over a second")
    print(f"The server, its workers and this script took {work:.2f} s of processor time for each move.")


if __name__ == "__main__":
    main()
