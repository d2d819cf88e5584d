"""`houserule bundle`, and the other commands on what it writes."""

import json
import shlex
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import houserule
from houserule.cli.main import COMMANDS
from support import run_cli, write, write_rules

GAME = """
options: {bonus: 0}
traits: {skill: 1}
cast: {Ana: {skill: 2}}
pipelines:
  throw:
    takes: {actor: {type: character}}
    gives: {total: 0}
    stages: {roll: total = sum(1d4) + actor.skill + options.bonus}
  guess: {takes: {actor: {type: character}}, gives: {n: 0}, stages: {pick: "ask actor for n from [1, 2]"}}
scene: {states: {only: {stages: {greet: 'say "hello"'}}}}
encounter: {side: self.name, wins: self.skill > 2}
"""
DOUBLED = """
extends: ../base/game.yaml
pipelines: {throw: {stages: {after roll: {double: total = total * 2}}}}
examples:
  - {name: Twice 1 and 2, do: throw, with: {actor: Ana}, options: {bonus: 0}, dice: [1], expect: {total: 6}}
"""
QUESTION = ["throw", "actor=Zoë", "--of", "total"]


@pytest.fixture(autouse=True)
def bundled(tmp_path, monkeypatch):
    """Only the bundle is left: what it was made from is deleted."""
    monkeypatch.chdir(tmp_path)
    write_rules("own/base", GAME, "game.yaml"), write_rules("own/rules", DOUBLED, "doubled.yaml")
    write("own", "name,skill\nZoë,5\n", "tonight.csv")
    done = run_cli("bundle", "own/rules/doubled.yaml", *QUESTION, "--cast", "own/tonight.csv", "--option", "bonus=1")
    assert done.status == 0, done.stderr
    shutil.rmtree("own")
    return done


def rewrite(**changes):
    data = json.loads(Path("doubled.houserule").read_bytes())
    files = data["files"] | changes.pop("files", {})
    return write(".", json.dumps(data | {"files": files} | changes), "other.houserule")


def mean(*arguments):
    done = run_cli(*arguments, "--json")
    assert done.status == 0, done.stderr
    return json.loads(done.stdout)["summary"]["total"]["mean"]["value"]


def test_it_holds_the_bases_the_cast_the_options_and_the_question(bundled):
    data = json.loads(Path("doubled.houserule").read_bytes())
    assert list(data["files"]) == ["base/game.yaml", "rules/doubled.yaml", "tonight.csv"]
    assert mean(*shlex.split(bundled.stdout.splitlines()[-1])[1:]) == (2.5 + 5 + 1) * 2


def test_the_callers_cast_and_options_go_first():
    rules = houserule.load("doubled.houserule", options={"Bonus": 3}, cast={"Cy": {"skill": 0}})
    assert rules.run("throw", {"actor": "Cy"}, dice=[4]).result["total"] == (4 + 3) * 2
    assert houserule.load("doubled.houserule").odds("throw", {"actor": "Zoë"}, of="total")[14] == Fraction(1, 4)


CALLS = {
    "show": "B throw",
    "cast": "B more.csv",
    "play": "B",
    "scene": "new fight.scene B",
    "run": "B throw actor=Zoë",
    "odds": "B throw actor=Zoë",
    "simulate": "B throw actor=Zoë --runs 50",
    "compare": "B B:bonus=2 throw actor=Zoë",
    "encounter": "B --runs 20 --cast more.csv",
    "advise": "B guess actor=Zoë --for Zoë --of n>1",
    "new": "more --extends B",
    "check": "B --strict --play 2",
    "test": "B --coverage",
    "bundle": "B --also B --unpack copy",
    "handout": "B",
}


@pytest.mark.parametrize("command", [each for each in COMMANDS if each not in ("list", "serve", "site", "discord")])
def test_every_command_takes_it(command):
    """`site` is given one where the tests build it. The other three take no rules."""
    write(".", "name,skill\nCy,3\nDi,1\n", "more.csv")
    done = run_cli(command, *CALLS[command].replace("B", "doubled.houserule").split())
    assert done.status == 0, done.stdout + done.stderr


def test_what_is_on_top_is_packed_too():
    write_rules("more", "pipelines: {throw: {stages: {after double: {one more: total += 1}}}}", "plus.yaml")
    assert run_cli("bundle", "doubled.houserule", "--also", "more/plus.yaml", "--output", "b.houserule").status == 0
    shutil.rmtree("more"), Path("doubled.houserule").unlink()
    done = run_cli("bundle", "b.houserule", "--unpack", "copy")
    assert mean(*shlex.split(done.stdout.splitlines()[-1])[1:]) == (2.5 + 5 + 1) * 2 + 1
    assert mean("odds", "b.houserule", *QUESTION) == (2.5 + 5 + 1) * 2 + 1


def test_a_link_unpacks_to_files_that_give_the_same_odds():
    link = run_cli("bundle", "doubled.houserule", "--link", "https://me:secret@example.org/a/?token=secret#old").stdout
    assert link.startswith("https://example.org/a/#share=") and "secret" not in link
    done = run_cli("bundle", link, "--unpack", "copy")
    assert mean(*shlex.split(done.stdout.splitlines()[-1])[1:]) == (2.5 + 5 + 1) * 2


def test_nothing_is_overwritten():
    before = Path("doubled.houserule").read_bytes()
    write("copy", "mine", "tonight.csv")
    for flags in (["--unpack", "copy"], ["--option", "bonus=2"], ["--output", "copy/tonight.csv", "--replace"]):
        assert run_cli("bundle", "doubled.houserule", *flags).status == 2
    assert (Path("doubled.houserule").read_bytes(), Path("copy/tonight.csv").read_text()) == (before, "mine")
    assert run_cli("bundle", "doubled.houserule", "--option", "bonus=2", "--replace").status == 0
    assert mean("odds", "doubled.houserule", *QUESTION) == (2.5 + 5 + 2) * 2


def test_a_wrong_question_is_not_packed():
    done = run_cli("bundle", "doubled.houserule", "throw", "actor=Zoë", "--of", "totl", "--output", "a.houserule")
    assert "Did you mean `total`?" in done.stderr and not Path("a.houserule").exists()


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("base/game.yaml", GAME.replace("actor.skill", "actor.skil") + "houserule: 1\n", "base/game.yaml:9:45"),
        ("tonight.csv", "name,skill\nZoë,5\nCy,many\n", "tonight.csv:3:4"),
    ],
)
def test_a_fault_is_placed_in_the_inner_file(name, text, place):
    done = run_cli("check", rewrite(files={name: text}))
    assert done.status == 1 and f"other.houserule/{place}" in done.stderr.replace("\\", "/")


@pytest.mark.parametrize("name", ["../../private.yaml", "{folder}/private.yaml", "../../doubled.houserule"])
def test_a_name_in_it_reaches_no_other_file(tmp_path, name):
    write_rules(".", "name: Private\n" + GAME, "private.yaml")
    text = f"houserule: 1\nextends: {name.format(folder=tmp_path.as_posix())}\n"
    path = rewrite(files={"rules/doubled.yaml": text})
    with pytest.raises(houserule.RuleError) as failure:
        houserule.load(path, also="private.yaml")
    assert [(each.code, each.line) for each in failure.value.diagnostics] == [("out-of-reach", 2)]
    assert run_cli("bundle", path, "--unpack", "copy").status == 1 and not Path("copy").exists()


@pytest.mark.parametrize(
    "name",
    [
        *("../a.yaml", "/a.yaml", "C:/a.yaml", "a\\b.yaml", ".github/a.yml", "a.py", "a//b.yaml", "nul.yaml"),
        *("a\n.yaml", "a./b.yaml", "Tonight.CSV", "tonight.csv/a.yaml", "a" * 300 + ".yaml"),
    ],
)
def test_a_file_in_it_has_a_plain_name(name):
    done = run_cli("bundle", rewrite(files={name: ""}), "--unpack", "copy")
    assert done.status == 1 and "bundle" in done.stderr and not Path("copy").exists()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"houserule_bundle": 2}, "reads bundles of format 1, not `2`"),
        ({"rules": "gone.yaml"}, "holds no such file"),
        ({"rules": "tonight.csv"}, "is not a rule file"),
        ({"files": {"a.yaml": 3}}, "`files.a.yaml` in this bundle is wrong"),
        ({"files": {"a.yaml": "\ud800"}}, "surrogate"),
        ({"files": {"a.yaml": "#" * 1_000_000}}, "larger than 1,000,000 bytes"),
        ({"question": {"action": "throw", "runs": 10**9}}, "`question.runs`"),
    ],
)
def test_a_wrong_bundle_says_what_is_wrong(changes, words):
    assert words in run_cli("show", rewrite(**changes)).stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [('{"houserule_bundle": 1,\n"ru', "cut short"), ("[" * 100_000, "not a bundle"), ("", "not a bundle")],
)
def test_a_file_that_is_no_bundle_says_so(text, words):
    assert words in run_cli("show", write(".", text, "other.houserule")).stderr


def test_bases_are_packed_however_they_are_named(tmp_path):
    write_rules("all/game", GAME, "ruleset.yaml")
    write_rules("all/rules", "extends: ../game", "first.yaml")
    write_rules("all/rules", "extends: ../../all/rules/first.yaml", "second.yaml")
    assert run_cli("bundle", "all/rules/second.yaml").status == 0
    assert mean("odds", "second.houserule", "throw", "actor=Ana", "--of", "total") == 2.5 + 2
    write_rules("all", f"extends: {tmp_path.as_posix()}/all/game", "absolute.yaml")
    assert "cannot go into a bundle" in run_cli("bundle", "all/absolute.yaml").stderr


def test_a_workbook_goes_in_as_text():
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["name", "skill"]), book.active.append(["Zoë", 3])
    book.save("sheets.xlsx")
    assert run_cli("bundle", "doubled.houserule", "--cast", "sheets.xlsx", "--output", "b.houserule").status == 0
    assert mean("odds", "b.houserule", *QUESTION) == (2.5 + 3 + 1) * 2
