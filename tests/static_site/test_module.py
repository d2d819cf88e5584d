"""The ES module, under Node."""

import json
import re
import shutil
import subprocess

import pytest

from static_site.visiting import CAST, LUCKY, command_line
from support import ROOT, write

GUIDE = (ROOT / "docs/guides/javascript.md").read_text("utf-8")
EXAMPLE, PRINTED = re.search(r"(?s)```js\n(.*?)```.*?```text\n(.*?)```", GUIDE).groups()
TSC = ("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,webworker")
# A result has every field that its type promises, and may have more.
AT_LEAST = """import type * as Types from "./site/houserule.js";
type AtLeast<T> = Types.Value extends T ? T : T extends unknown[] ? { [Key in keyof T]: AtLeast<T[Key]> }
  : T extends object ? { [Key in keyof T]: AtLeast<T[Key]> } & Record<string, unknown> : T;
"""


@pytest.fixture
def project(built, tmp_path):
    """A program's folder, with the site in it as the guide has it."""
    shutil.copytree(built, tmp_path / "site")
    return tmp_path


def run(project, *command):
    done = subprocess.run(command, cwd=project, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    return done.stdout


def test_the_guides_example_prints_what_it_says_and_ends(project):
    write(project, EXAMPLE, "bot.mjs")
    assert run(project, "node", "bot.mjs") == PRINTED
    assert command_line("scene", "show", project / "fight.scene")["move"] == 2


@pytest.mark.skipif(not shutil.which("tsc"), reason="there is no tsc on PATH")
def test_the_example_fits_the_types_and_a_slip_does_not(project):
    without_node = re.sub(r'import .* from "node:.*', "declare const writeFile: Function;", EXAMPLE)
    slips = ["await rules.odds('check', {}, { off: 'successes' });", "(await rules.run('check')).results;"]
    write(project, without_node + "".join(f"// @ts-expect-error\n{each}\n" for each in slips), "bot.mts")
    run(project, *TSC, "bot.mts")


PROGRAM = """
import { readFileSync } from "node:fs";
import { close, load, openScene } from "./site/houserule.js";

const files = { "bases/lucky.yaml": readFileSync("lucky.yaml"), "cast.csv": readFileSync(process.argv[2]) };
const rules = await load({ text: "houserule: 1\\nextends: bases/lucky.yaml" }, { files, cast: "cast.csv" });
const other = await load("bases/lucky.yaml", { files: { "bases/lucky.yaml": "houserule: 1\\nextends: classic" } });
const failure = (promise) => promise.then(() => "none", (each) => each.findings ? each.code : each.name);
const found = {
  run: await rules.run("punch", { actor: "Ada", target: "Thug 1" }, { seed: 7 }),
  tens: await Promise.all([other, rules].map((each) => each.run("check", { pool: 1 }, { dice: [10] }))),
  simulated: await rules.simulate("check", { pool: 6 }, { runs: 500, seed: 2 }),
  failures: [
    await failure(load({ text: "houserule: 1\\nextends: clasic" })),
    await failure(rules.odds("check", { pool: 2 }, { off: "botch" })),
    await failure(openScene(new Uint8Array([1, 2, 3]))),
    await failure(load({ text: `houserule: 1\\nformulas: {deep: "${"(".repeat(5000)}1${")".repeat(5000)}"}` })),
    await failure(load({ text: `houserule: 1\\nformulas: {long: "1${" + 1".repeat(90)}"}` })),
  ],
};
const stop = new AbortController();
const cancelled = { runs: 1e9, signal: stop.signal, onProgress: () => stop.abort() };
found.failures.push(await failure(rules.simulate("check", { pool: 6 }, cancelled)));
found.odds = await rules.odds("punch", { actor: "Ada", target: "Ben" }, { of: "hit" });
found.findings = await load({ text: "houserule: 1\\nextends: clasic" }).catch((each) => each.findings);
const scene = await rules.scene({ seed: 1 });
await scene.answer();
const copy = await openScene(scene.save());
await copy.undo();
found.undone = [(await scene.log()).at(-1).undone, (await copy.log())[1].undone];
found.moved = await scene.declare("strike Ben", { who: "Thug 1" });
console.log(JSON.stringify(found));
close();
"""


def test_it_gives_what_the_command_line_does(project):
    rules = write(project, LUCKY, "lucky.yaml")
    write(project, PROGRAM, "program.mjs")
    found = json.loads(run(project, "node", "program.mjs", CAST))
    assert found["run"] == command_line(
        "run", rules, "punch", "actor=Ada", "target=Thug 1", "--cast", CAST, "--seed", 7
    )
    assert [each["result"]["successes"] for each in found["tens"]] == [1, 2]
    simulated = command_line("simulate", rules, "check", "pool=6", "--runs", 500, "--seed", 2, "--jobs", 1)
    assert found["simulated"]["odds"] == simulated["odds"]
    assert found["failures"] == ["missing-file", "wrong-call", "not-a-campaign", "limit", "none", "AbortError"]
    assert found["undone"] == [False, True]
    assert "Ben" in found["moved"]["made"]["text"]
    if shutil.which("tsc"):
        types = {"run": "Run", "odds": "Odds", "simulated": "Estimate", "moved": "Moved", "findings": "Finding[]"}
        lines = (f"const {name}: AtLeast<Types.{each}> = {json.dumps(found[name])};" for name, each in types.items())
        write(project, AT_LEAST + "\n".join(lines), "results.mts")
        run(project, *TSC, "results.mts")
