"""Says where today's code has parted from a record. Additions are allowed."""

import json
from pathlib import Path

HERE = Path(__file__).parent

# The rule files and casts of a user. The records rest on them, so they never change either.
FILES = HERE / "files"


def recorded_surface(name):
    """That of the first release, with what each later one has added, in a folder under its number."""
    later = sorted((HERE / "surface").glob("[0-9]*"), key=lambda each: list(map(int, each.name.split("."))))
    paths = (folder / f"{name}.json" for folder in (HERE / "surface", *later))
    return {
        thing: facts for path in paths if path.exists() for thing, facts in json.loads(path.read_text("utf-8")).items()
    }


def broken_promises(recorded, today):
    """Each is a mapping of things to facts about them. A fact may not go, but one that says `needs` may not come."""
    assert recorded
    found = []
    for thing, facts in recorded.items():
        if thing not in today:
            found.append(f"{thing}: is gone")
            continue
        then, now = set(facts), set(today[thing])
        # What takes any value now takes each that it once listed.
        may_go = ("needs ", "may be ") if "needs one of its values" in then - now else ("needs ",)
        found += [f"{thing}: no longer {fact}" for fact in sorted(then - now) if not fact.startswith(may_go)]
        found += [f"{thing}: now {fact}" for fact in sorted(now - then) if fact.startswith("needs ")]
    return found


def changed_values(recorded, today, path=""):
    """Both are JSON data. An object may have new fields, and all else has to be the same."""
    if type(recorded) is dict and type(today) is dict:
        for key, value in recorded.items():
            yield from changed_values(value, today[key], f"{path}.{key}") if key in today else [f"{path}.{key} is gone"]
    elif type(recorded) is list and type(today) is list:
        if len(recorded) != len(today):
            yield f"{path} had {len(recorded)} items, and has {len(today)}"
        for index, pair in enumerate(zip(recorded, today, strict=False)):
            yield from changed_values(*pair, f"{path}[{index}]")
    elif type(recorded) is not type(today) or recorded != today:
        yield f"{path} was {recorded!r}, and is {today!r}"


def assert_none(faults):
    faults = list(faults)
    assert not faults, "\n".join([f"{len(faults)} not as released:", *faults[:30]])
