"""Records what a release has added to the public surface. Run it once, as that release is made. From `tests/`:

python -m compatibility.record_additions
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import houserule
from compatibility import surfaces
from compatibility.comparing import HERE, broken_promises, recorded_surface
from compatibility.record import keep_surface
from compatibility.server import serving

NEW_AT_THE_PROMPT = "add adjust board declare odds roll set tactics withdraw"


def today(folder):
    yield "python", surfaces.python_api()
    yield "commands", surfaces.command_line()
    yield "prompt", surfaces.prompt_commands([*recorded_surface("prompt"), *NEW_AT_THE_PROMPT.split()])
    yield "schemas", surfaces.schemas()
    with serving(folder) as call:
        yield "routes", surfaces.described_routes(call("GET /openapi.json")[2])
    yield "shipped", surfaces.shipped()
    for each in (each for each in houserule.shipped() if each.kind != "house-rule"):
        # What is just as in its base is recorded there.
        base = surfaces.ruleset(each.extends[0].partition("/")[0]) if each.extends else {}
        things = surfaces.ruleset(each.name)
        yield f"rulesets/{each.name}", {thing: facts for thing, facts in things.items() if facts != base.get(thing)}


if __name__ == "__main__":
    if (HERE / "surface" / houserule.__version__).exists():
        sys.exit(f"Release {houserule.__version__} has been recorded already.")
    with TemporaryDirectory() as folder:
        for name, things in today(Path(folder)):
            earlier = recorded_surface(name)
            if both := {thing: facts for thing, facts in earlier.items() if thing in things}:
                assert not broken_promises(both, things)
            if added := {thing: facts for thing, facts in things.items() if sorted(facts) != earlier.get(thing)}:
                keep_surface(f"{houserule.__version__}/{name}", added)
