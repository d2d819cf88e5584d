"""The schema of a rule file, as an editor uses it."""

import json
import re

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

import houserule
from support import ROOT

SCHEMA = json.loads((ROOT / "schemas/rules.schema.json").read_bytes())
SHIPPED = sorted(each for each in (ROOT / "rulesets").rglob("*.yaml") if each.parent.name != "recipes")

# Below these the names are the author's own, and one description covers them all.
_OWN_NAMES = re.compile(
    r".*/(with|expect|answers|default)|/examples(/steps)?/(options|scene)|/maneuvers/[^/]+/stats"
    r"|(/handout|/examples(/steps)?)?/cast/[^/]+|/(tables|templates)/[^/]+"
)


def resolved(schema):
    if "$ref" not in schema:
        return schema
    target = SCHEMA
    for step in schema["$ref"].removeprefix("#/").split("/"):
        target = target[step]
    return resolved(target) | {key: value for key, value in schema.items() if key != "$ref"}


def keys_in(schema, path=""):
    named = schema.get("properties", {}) | schema.get("patternProperties", {}) | schema.get("$defs", {})
    named |= {key: schema[key] for key in ("additionalProperties", "items") if schema.get(key, False) is not False}
    for key, each in named.items():
        yield f"{path}/{key}", each
        yield from keys_in(each, f"{path}/{key}") if isinstance(each, dict) else ()


def undescribed(data, schema, path=""):
    schema = resolved(schema)
    if isinstance(data, list):
        yield from (fault for item in data for fault in undescribed(item, schema.get("items", {}), path))
    for key, value in data.items() if isinstance(data, dict) else ():
        patterns = (
            each for pattern, each in schema.get("patternProperties", {}).items() if re.search(pattern, str(key))
        )
        if own := schema.get("properties", {}).get(key) or next(patterns, None) or schema.get("additionalProperties"):
            yield from () if str(key).startswith("replace ") else undescribed(value, own, f"{path}/{key}")
        elif not _OWN_NAMES.fullmatch(path):
            yield f"{path}/{key}"


def test_it_is_a_schema_that_needs_no_network():
    Draft202012Validator.check_schema(SCHEMA)
    assert set(re.findall(r'"\$ref": "(.)', json.dumps(SCHEMA))) == {"#"}


def test_every_key_has_a_description():
    assert [path for path, each in keys_in(SCHEMA) if each is True or not resolved(each).get("description")] == []


def test_the_shipped_rulesets_use_no_key_that_it_leaves_out_and_draw_no_complaint():
    # An editor reads YAML with its own types, numbers and booleans, where houserule reads texts.
    for path in SHIPPED:
        data = json.loads(json.dumps(YAML(typ="safe").load(path)))
        assert [each.message for each in Draft202012Validator(SCHEMA).iter_errors(data)] == [], path
        assert list(undescribed(data, SCHEMA)) == [], path


@pytest.mark.parametrize("name", SCHEMA["properties"]["extends"]["defaultSnippets"])
def test_what_it_offers_to_extend_is_shipped(name):
    assert name["body"] in [each.name for each in houserule.shipped()]
