"""How much a fight of four against six asks of the table, with the six on a tactic."""

from collections import Counter

import pytest

from support.quick_table import PLAYERS, attacks_in, next_step, rules_for, wishes

SYSTEMS = ["classic", "vampire", "contest", "play-by-post", "mod-dot", "tick-wheel", "exalted", "single-roll"]


def taps_to_fill(form, answers):
    """One for each field that does not start as wished, one for Declare, and one to open a form ahead of time."""
    usual = {each["name"]: each["default"] for each in form["fields"]}
    starts = usual | {each["name"]: each["last"][0] for each in form["fields"] if each["last"]}
    return sum(starts[name] != answer for name, answer in answers.items()) + 1 + (not form["asked"])


def fight(system, seed, **standing):
    """Every move is a prompt, whoever makes it: defences, and the Storyteller's rulings too."""
    scene, begun, count = rules_for(system).scene(seed=seed), set(), Counter()
    while not (view := scene.view()).finished:
        who, is_same = next_step(view.as_json(), begun)
        if who is None:
            scene.answer(question=view.waiting[0].id)
            count[view.waiting[0].name] += 1
        elif is_same:
            scene.declare("same again", by=who)
        else:
            scene.declare(answers := wishes(who, view.forms[who]) | standing, by=who)
            count["taps"] += taps_to_fill(view.forms[who], answers) - 1
            begun.add(who)
        count.update(["prompts", "taps"])
        assert count["prompts"] < 200
    said = (step.text.partition(" aborts to ") for move in scene.log() for step in move.working if step.kind == "say")
    return count + Counter(attacks=attacks_in(scene.log()), aborted=sum(who in PLAYERS for who, _, _ in said))


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_attack_takes_at_most_one_and_a_half_prompts_or_three_taps(system):
    count = fight(system, 1) + fight(system, 2)
    assert count["attacks"] >= 10
    assert count["prompts"] <= 1.5 * count["attacks"], count
    assert count["taps"] <= 3 * count["attacks"], count


def test_dodging_costs_attacks_and_no_prompts():
    """Aborting to a dodge gives up the attack that was declared."""
    count = fight("classic", 1, defence="dodge")
    assert count["aborted"] >= 3 and count["defence"] == 0
    assert count["prompts"] <= 1.5 * (count["attacks"] + count["aborted"]), count
