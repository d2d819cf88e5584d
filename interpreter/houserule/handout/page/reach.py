"""Guesses which samples a house rule may move, so that the rest need not be solved. A wrong no only loses a figure."""

from houserule.handout.page.house_rules import HouseRule
from houserule.handout.prose.dependencies import starts_on
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.prose.section import Sample
from houserule.read.nodes import as_written

_IN_AN_ACTION = ("step", "condition", "input", "result", "stat")


def may_move(rule: HouseRule, parts: Parts, sample: Sample) -> bool:
    if (start := sample.form.text("do")) not in parts.ruleset.actions:
        return True
    actions, before = _actions_from(start, parts), rule.work.parts_before or ()
    codes = [parts[step].code for name in actions for step in parts.routines[name]]

    def moves(key: Key) -> bool:
        if key.kind in (*_IN_AN_ACTION, "pipeline", "maneuver"):
            return (key.owner or key.name) in actions
        if key.kind in ("spend", "menu"):
            return any((key.owner or key.name) in code.names for code in codes)
        if key in before:
            return key.kind not in ("state", "trigger", "ruling")
        # Anything else that is new acts through a step, which is a change of its own, or as a modifier that is on.
        name = key.owner or key.name
        if key.kind not in ("trait", "modifier") or (trait := parts.ruleset.sheet.traits.get(name)) is None:
            return False
        is_given = name in str([as_written(each) for each in (sample.form, sample.cast) if each])
        return bool(trait.derived) or starts_on(trait) or is_given or any(f".{name}" in code.writes for code in codes)

    return any(map(moves, rule.changes))


def _actions_from(start: str, parts: Parts) -> set[str]:
    """It, those that it calls, and their pipelines."""
    actions, reached = parts.ruleset.actions, [start]
    for name in reached:
        called = {call.name for step in parts.routines[name] for call in parts[step].code.calls}
        reached += called.intersection(actions).difference(reached)
    return {*reached, *(actions[name].pipeline.name for name in reached)}
