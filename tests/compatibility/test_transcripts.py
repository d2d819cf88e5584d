"""The same commands with the same lines typed print what the first release printed, to the letter."""

import json

import pytest

from compatibility.comparing import assert_none, changed_values
from compatibility.saved import SYSTEMS
from compatibility.transcribed import TRANSCRIPTS, furnish, read
from support import run_cli

NEW_COMMANDS = ("  tactics [NAME", "  roll [WHO]", "  adjust [WHO]", "  odds [TURN]", "  set WHO.", "  add NAME")


def as_told_today(released):
    """A stagger is now a modifier, which the working names by its trait. The numbers are the same."""
    return released.replace("- stagger.dice ", "- stagger ")


def less_new_commands(printed):
    return [line for line in printed.split("\n") if not line.startswith(NEW_COMMANDS)]


def uncorrected(words):
    """The corrections of docs/systems/corrections.md change results on purpose. A saved scene keeps its own rules."""
    return [*words, "--option", "old_results=all"] if set(words[1:2]) & set(SYSTEMS) else words


@pytest.mark.parametrize("path", sorted(TRANSCRIPTS.glob("*.txt")), ids=lambda path: path.stem)
def test_a_transcript_plays_the_same(path, tmp_path, monkeypatch):
    furnish(tmp_path, path.stem)
    monkeypatch.chdir(tmp_path)
    for then in read(path):
        now, stdout = run_cli(*uncorrected(then.words), stdin=then.typed), as_told_today(then.stdout)
        assert now.stderr.split("\n") == as_told_today(then.stderr).split("\n"), then.line
        if "--json" in then.words and then.stdout:
            assert_none(changed_values(json.loads(stdout), json.loads(now.stdout), then.line))
        else:
            assert less_new_commands(now.stdout) == stdout.split("\n"), then.line
        assert now.status == int(then.status), then.line
