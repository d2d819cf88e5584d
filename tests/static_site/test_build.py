"""What `houserule site` writes, and what it refuses."""

import gzip
import json
import re
import shutil
import subprocess

import pytest

from static_site.visiting import LUCKY
from support import ROOT, run_cli, write
from web.serving import need_the_extra


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    need_the_extra()
    monkeypatch.chdir(tmp_path)


def test_the_whole_site_is_under_15_mb_compressed(built):
    assert sum(len(gzip.compress(each.read_bytes(), 6)) for each in built.rglob("*") if each.is_file()) < 15e6


def test_no_page_has_an_address_that_starts_at_the_top_of_the_host():
    from houserule.web.pages import PAGES, STATIC

    names = "|".join(["static", "libraries", *(name for name in PAGES.values() if name != "workbench")])
    absolute = re.compile(rf"""(["'`(]/({names})\b|["'`]/\?)""")
    files = (path for folder in ("shared", *PAGES.values()) for path in (STATIC / folder).rglob("*.*"))
    assert [path.name for path in files if absolute.search(path.read_text("utf-8"))] == []


def test_a_rule_file_is_published_with_its_own_bases_and_no_more(tmp_path):
    from houserule.static_site.published import published_files

    write(tmp_path, LUCKY, "private/bases/lucky.yaml")
    write(tmp_path, "houserule: 1\nextends: ../bases/lucky.yaml\n", "private/rules/mine.yaml")
    write(tmp_path, "name,strength\nSecret,5\n", "private/rules/foes.csv")
    write(tmp_path, "Ada: {strength: 2}\n", "elsewhere/coterie.yaml")
    found = published_files(["private/rules", "elsewhere/coterie.yaml", "classic"])
    assert sorted(found) == ["bases/lucky.yaml", "coterie.yaml", "rules/mine.yaml"]
    assert found["bases/lucky.yaml"] == LUCKY.encode()
    assert run_cli("bundle", "private/bases/lucky.yaml", "--output", "sent.houserule").status == 0
    assert published_files(["sent.houserule"]) == {"lucky.yaml": LUCKY.encode()}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["lucky.yaml"], "is not a folder"),
        (["."], "holds files that are not a site's"),
        (["out", "fight.scene"], "whose secrets every visitor could read"),
        (["out", "faulty.yaml"], "Did you mean `tens`?"),
        (["out", "absent.yaml"], "absent.yaml"),
        (["out", "lucky.yaml", "other/lucky.yaml"], "two different files"),
        (["out", "--pyodide", "nowhere"], "there is no file or folder"),
        (["out", "--pyodide", "other"], "its pyodide.mjs differs from the published one"),
        (["out", "--pyodide", "lucky.yaml"], "no whole .tgz"),
        (["out"], "npm is needed"),
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, monkeypatch, words, said):
    monkeypatch.setenv("PATH", str(tmp_path / "other"))
    write(tmp_path, LUCKY, "lucky.yaml")
    write(tmp_path, LUCKY + "# another\n", "other/lucky.yaml")
    write(tmp_path, LUCKY.replace("+= tens", "+= tesn"), "faulty.yaml")
    write(tmp_path, "export {};", "other/pyodide.mjs")
    before = sorted(tmp_path.rglob("*"))
    finished = run_cli("site", *words)
    assert finished.status != 0 and said in finished.stderr
    assert sorted(tmp_path.rglob("*")) == before


def test_building_again_replaces_only_its_own_files_and_works_without_node(built, tmp_path, monkeypatch):
    from houserule.static_site import build, pyodide

    runtime = pyodide.runtime_files(None)
    for name, data in runtime.items():
        (tmp_path / name).write_bytes(data)
    site = shutil.copytree(built, tmp_path / "site")
    kept, stale, outside = write(site, "club.test", "CNAME"), write(site, "", "old.js"), write(tmp_path, "", "mine.txt")
    (site / build.MANIFEST).write_text(json.dumps({"files": ["old.js", "../mine.txt"]}))
    bundle = ROOT / "tests/formats/bundle-1.houserule"
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        finished = run_cli("site", site, bundle, "--pyodide", tmp_path)
    assert finished.status == 0 and "a first visit will be slower" in finished.stdout
    assert f"can read: {', '.join(json.loads(bundle.read_bytes())['files'])}" in finished.stdout
    assert kept.exists() and outside.exists() and not stale.exists()
    assert (site / "service-worker.js").read_text() != (built / "service-worker.js").read_text()
    program = 'import { load } from "./site/houserule.js"; console.log((await load("v5")).warnings.length)'
    assert subprocess.run(["node", write(tmp_path, program, "a.mjs")], capture_output=True).stdout == b"0\n"


def test_the_workflow_uploads_the_folder_that_it_builds():
    from ruamel.yaml import YAML

    steps = YAML(typ="safe").load(ROOT / ".github/workflows/pages.yml")["jobs"]["build"]["steps"]
    [folder] = (found[1] for each in steps if (found := re.search(r"houserule site (\S+)", each.get("run", ""))))
    assert [each["with"]["path"] for each in steps if "upload-pages" in each.get("uses", "")] == [folder]
