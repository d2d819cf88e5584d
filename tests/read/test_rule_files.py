"""The shape of a rule file, and its schema."""

import json

import pytest
from jsonschema import Draft202012Validator

import houserule
from houserule.base.source import Source
from houserule.read.schema import validate
from houserule.read.yaml.tree import parse_yaml
from support import ROOT, write
from support.marked import assert_fault


@pytest.mark.parametrize(
    ("text", "fault", "says"),
    [
        ("formulas:\n  f: >-\n    1 +\n    ‸nope", "unknown-name", "nope"),
        ("‸triats: {}", "unknown-key", "`traits`"),
        ("traits: {a: {‸defualt: 1}}", "unknown-key", "`default`"),
        ("traits: {a: {type: ‸numbr}}", "wrong-value", "`number`"),
        ("‸pipelines: [a]", "wrong-shape", "names with values"),
        ("houserule: ‸2", "format-version", "upgrade"),
    ],
)
def test_fault(text, fault, says):
    assert_fault(text, fault, says)


def test_a_file_has_to_say_that_it_holds_rules(tmp_path):
    assert_fault("‸name: x", "not-a-rule-file", "houserule: 1", lambda text: houserule.load(write(tmp_path, text)))


@pytest.mark.parametrize("path", sorted((ROOT / "schemas").glob("*.json")), ids=lambda path: path.name)
def test_a_schema_is_valid(path):
    Draft202012Validator.check_schema(json.loads(path.read_text("utf-8")))


def test_shipped_files_meet_the_schema():
    paths = sorted(each for each in (ROOT / "rulesets").rglob("*.yaml") if each.parent.name != "recipes")
    assert paths
    for path in paths:
        validate(parse_yaml(Source(str(path), path.read_text("utf-8"))), "rules")
