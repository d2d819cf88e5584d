"""All that a release has offered is still there, and is called in the same way."""

from importlib.util import find_spec

import pytest

import houserule
from compatibility import surfaces
from compatibility.comparing import FILES, assert_none, broken_promises, recorded_surface
from compatibility.server import serving, undescribed_routes
from support import run_cli

RULESETS = recorded_surface("shipped")


def assert_kept(name, today):
    assert_none(broken_promises(recorded_surface(name), today))


def test_the_python_api():
    assert_kept("python", surfaces.python_api())


def test_the_settings_of_a_scene_take_effect():
    rules = houserule.load(FILES / "fair.yaml")
    settings = {"name": "fete", "who": ["Ana"], "seed": 5, "free": False, "real_dice": True, "hidden": ["Ana"]}
    answers = {"way": "left", "stake": 1}
    for scene in rules.scene(answers, **settings), houserule.Campaign().new_scene(rules, answers, **settings):
        view = scene.view()
        assert (view.name, list(view.cast), view.seed, view.hidden) == ("fete", ["Ana"], 5, ("Ana",))
        assert [each.kind for each in view.waiting] == ["roll"]
    assert not rules.scene(free=True).view().waiting


def test_an_error_has_its_diagnostics():
    with pytest.raises(houserule.CallError) as caught:
        houserule.load(FILES / "fair.yaml").run("gfit")
    assert [(type(each), each.code) for each in caught.value.diagnostics] == [(houserule.Diagnostic, "unknown-name")]


def test_the_command_line():
    assert_kept("commands", surfaces.command_line())


def test_help_and_version_which_no_parser_lists():
    assert run_cli("--version").stdout.startswith("houserule ")
    assert run_cli("-h") == run_cli("help") == run_cli("--help")
    assert run_cli("help", "scene", "undo") == run_cli("scene", "undo", "--help")


def test_the_commands_at_the_prompt_of_play():
    assert_kept("prompt", surfaces.prompt_commands(recorded_surface("prompt")))


def test_the_schemas():
    assert_kept("schemas", surfaces.schemas())


@pytest.mark.skipif(not find_spec("fastapi"), reason="the `web` extra is not installed")
def test_the_routes_of_the_server(tmp_path):
    with serving(tmp_path) as call:
        assert_kept("routes", surfaces.described_routes(call("GET /openapi.json")[2]))
        assert_kept("undescribed-routes", undescribed_routes(call))


def test_each_ruleset_still_ships():
    assert_kept("shipped", surfaces.shipped())


@pytest.mark.parametrize("name", RULESETS)
def test_the_names_in_a_ruleset(name):
    recorded = recorded_surface(f"rulesets/{name}")
    assert_none(broken_promises(recorded, surfaces.ruleset(name, only=recorded)))
