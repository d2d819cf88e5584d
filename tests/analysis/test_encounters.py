"""Encounters, against chances that are worked out by hand or exactly."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import houserule
from support import ROOT, load_text, run_cli, write, write_rules
from support.output_schemas import assert_fits

ACCEPTANCE = ROOT / "tests/acceptance"
# One ticket is drawn from a hat. Each character puts in `luck` of them, and the house `options.blanks`.
RAFFLE = """
options: {blanks: 0}
traits:
  team: ""
  luck: {default: 1, range: 0..5}
  charm: {default: 1, range: 0..5}
  looks: {default: 1, range: 0..5}
  has_won: no
tactics:
  eager: {answers: {entry: enter}}
  shy: {answers: {entry: abstain}}
encounter:
  side: self.team
  wins: self.has_won
  tactics: eager
  figures: {ticket: scene.ticket}
  each: {drawn: self.has_won}
scene:
  traits: {ticket: 0, smiles: 0}
  start: draw
  states:
    draw:
      stages:
        draw: |
          scene.ticket = sum(roll(1, d6))
          left = scene.ticket - options.blanks
          for who in cast:
            ask who for entry from ["abstain", "enter"]
            if who.charm > 4:
              who.has_won = yes
            if entry == "enter":
              who.has_won = left > 0 and left <= who.luck
              left -= who.luck
cast: {Ana: {team: reds, luck: 2}, Guest x2: {team: blues}}
"""


@pytest.fixture(scope="module")
def raffle():
    return load_text(RAFFLE)


def holds(figure, truth):
    """Half as wide again, since a 95% interval misses one time in twenty."""
    return abs(figure.value - truth) <= 1.5 * max(figure.reach)


def fight_of(rules, inputs=None, **settings):
    [fight] = houserule.encounter(rules, inputs, seed=1, **settings).fights
    return fight


def test_the_skirmish_has_its_exact_chance_within_the_margin():
    found = json.loads(run_cli("encounter", ACCEPTANCE / "tactics.yaml", "--seed", 1, "--jobs", 1, "--json").stdout)
    low, high = found["sides"]["Ana"]["interval"]
    assert low < 0.4544 < high and high - low <= 0.06
    assert {each["tactics"] for each in found["characters"].values()} == {"plain"}


def test_the_order_of_the_cast_changes_no_chance(tmp_path):
    heading, *rows = (ACCEPTANCE / "encounter.csv").read_text("utf-8").splitlines()
    casts = ACCEPTANCE / "encounter.csv", write(tmp_path, "\n".join([heading, *reversed(rows)]), "reversed.csv")
    first, second = (fight_of(houserule.load("classic", cast=cast), runs=200) for cast in casts)
    assert all(first.sides[side].minus(second.sides[side]).is_within_noise for side in ("coterie", "gang"))


def test_sides_figures_and_fights_with_no_winner(raffle):
    fight = fight_of(raffle, {"Guest.count": 3})
    assert holds(fight.sides["reds"], 2 / 6) and holds(fight.sides["blues"], 3 / 6) and holds(fight.no_winner, 1 / 6)
    assert holds(fight.figures["ticket"], 3.5) and holds(fight.characters["Guest 3"].figures["drawn"], 1 / 6)
    assert fight.is_chance("drawn", "Ana") and not fight.is_chance("ticket")


@pytest.mark.parametrize(("within", "least", "most"), [(None, 900, 1_100), (2, 2_000, 2_400), (10, 100, 100)])
def test_it_stops_at_the_margin(raffle, within, least, most):
    fight = fight_of(raffle, within=within)
    assert least <= fight.runs <= most
    assert all(max(each.reach) <= (within or 3) / 100 for each in fight.sides.values())


def test_the_workers_change_nothing(raffle):
    with ThreadPoolExecutor(3) as executor:
        shared = fight_of(raffle, within=2, executor=executor, jobs=3)
    assert shared.as_json() == fight_of(raffle, within=2).as_json() == fight_of(raffle, within=2, jobs=2).as_json()


def test_who_gets_which_tactic(raffle):
    def tactics(inputs):
        return [each.tactics for each in fight_of(raffle, inputs, runs=1).characters.values()]

    assert tactics({}) == ["eager"] * 3
    assert tactics({"blues.tactics": "shy", "Guest 2.tactics": "none"}) == ["eager", "shy", None]
    assert tactics({"Guest.count": 1, "Guest.tactics": "shy"}) == ["eager", "shy"]
    assert fight_of(raffle, {"tactics": "none"}).no_winner.value == 1


def test_a_count_adds_a_crowd_from_a_template():
    rules = load_text(RAFFLE + "templates: {ringer: {team: greens, luck: 1}}\n")
    fight = fight_of(rules, {"Ringer.count": 2})
    assert list(fight.characters)[-2:] == ["Ringer 1", "Ringer 2"] and holds(fight.sides["greens"], 2 / 6)
    assert "greens" not in fight_of(rules, {"Ringer.count": 0}, runs=10).sides
    with pytest.raises(houserule.CallError, match=r"add ready foes, as with `Ringer.count=4`"):
        fight_of(rules, {"Guest.count": 0})


def test_a_wrong_value_for_everyone_is_told_once(raffle):
    with pytest.raises(houserule.HouseruleError) as caught:
        fight_of(raffle, {"tactics": "eagre"})
    assert [each.hint for each in caught.value.diagnostics] == ["Did you mean `eager`?"]


def test_an_aim_finds_the_nearest_value_or_says_that_it_is_out_of_reach(raffle):
    over = {"Guest.count": [1, 2, 3, 4]}
    [near], [far] = (houserule.encounter(raffle, over=over, aim=("Blues", each), seed=1).aims for each in (0.48, 0.9))
    assert (near.nearest.at, near.is_in_reach) == ({"Guest.count": 3}, True)
    assert (far.nearest.at, far.is_in_reach) == ({"Guest.count": 4}, False)


def test_what_a_dot_is_worth(raffle):
    luck, charm = houserule.encounter(raffle, worth="ana", seed=1).worth
    assert (luck.trait, luck.value, luck.side) == ("luck", 3, "reds")
    assert holds(luck.change, 1 / 6) and not luck.change.is_within_noise
    assert (charm.trait, charm.change) == ("charm", None)


def test_a_change_between_rules_has_its_margin(raffle):
    result = houserule.encounter({"base": raffle, "blanks": raffle.with_options({"blanks": 3})}, seed=1)
    changes = result.changes(result.fights[1])
    assert holds(changes["blues"], -1 / 6) and not changes["blues"].is_within_noise
    assert holds(changes["reds"], 0) and result.changes(result.fights[0]) == {}


def test_a_replay_ends_as_asked_and_can_be_played_again():
    rules = houserule.load("classic")
    fight = fight_of(rules, {"Bo.count": 2}, runs=100)
    won, lost = fight.replay("Ana"), fight.replay("Ana", won=False)
    assert won.cast["Ana"]["standing"] and not lost.cast["Ana"]["standing"]
    duel = fight_of(rules, runs=100).replay()
    assert (
        rules.run("scene", {"tactics": "sensible"}, dice=duel.dice, answers=duel.answers).cast["Bo"]["fate"]
        == duel.cast["Bo"]["fate"]
    )


def test_ctrl_c_leaves_the_runs_so_far(raffle):
    def stop(done, total):
        assert 0 < done < total
        raise KeyboardInterrupt

    with pytest.raises(houserule.Interrupted) as stopped:
        houserule.encounter(raffle, progress=stop)
    assert [each.runs for each in stopped.value.partial.fights] == [100]
    assert_fits("encounter", found := stopped.value.partial.as_json())
    assert found["stopped_early"]


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("", 0, "Tactics: eager for everyone."),
        ("tactics=eager,shy blues.luck=1..2", 0, "no winner"),
        ("tactics=none", 0, "Default answers: Ana.entry=abstain"),
        ("Guest.count=1..4 --aim blues=50%", 0, "Nearest to 50% for blues: Guest.count=3"),
        ("--worth Guest", 0, "One more dot for Guest"),
        ("--replay blues", 0, "A typical loss for blues"),
        ("Ana.luck=0 --replay", 0, "There was no win for reds"),
        ("rules.yaml:blanks=0", 0, "(noise)"),
        ("Guest.count=1..2 --aim blues=90%", 1, "none of these values brings blues to 90%"),
        ("Guest.count=0", 2, "everyone is on the side `reds`"),
        ("Gest.count=3", 2, "Did you mean `Guest`?"),
        ("Guest.count=many", 2, "needs a whole number"),
        ("tactics=eagre", 2, "Did you mean `eager`?"),
        ("--aim blues=50%", 2, "needs something to vary"),
        ("Guest.count=1..2 --aim greens=50%", 2, "no side called `greens`"),
        ("Guest.count=1..4 --aim Guest=50%", 0, "Nearest to 50% for blues: Guest.count=3"),
        ("--replay Guest", 0, "A typical loss for Guest"),
        ("--replay greens --runs 10000000", 2, "no side called `greens`"),
        ("--worth Zed", 2, "no character called `Zed`"),
        ("--within 0", 2, "from 0.05 to 50"),
        ("--within 2 --runs 5", 2, "cannot go with"),
    ],
)
def test_the_command(tmp_path, monkeypatch, words, status, said):
    monkeypatch.chdir(write_rules(tmp_path, RAFFLE).parent)
    finished = run_cli("encounter", "rules.yaml", *words.split(), "--seed", 1, "--jobs", 1)
    assert (finished.status, said in finished.stdout + finished.stderr) == (status, True), finished


def test_side_by_side_has_the_figures_of_every_ruleset(tmp_path, monkeypatch):
    monkeypatch.chdir(write_rules(tmp_path, RAFFLE).parent)
    (tmp_path / "more.yaml").write_text("houserule: 1\nextends: ./rules.yaml\nencounter: {figures: {hats: 7}}\n")
    finished = run_cli("encounter", "rules.yaml", "more.yaml", "--runs", 5, "--jobs", 1)
    assert ["hats", "-", "7.0", "±0.0", "-"] in [line.split() for line in finished.stdout.splitlines()], finished


def test_a_cast_that_does_not_fit_is_not_pointed_to_a_flag_of_compare(raffle):
    other = load_text(RAFFLE.replace("luck", "fortune"))
    with pytest.raises(houserule.HouseruleError, match=r"fits both with --cast\."):
        houserule.encounter({"one": raffle, "other": other})


def test_rules_that_cannot_have_an_encounter():
    with pytest.raises(houserule.HouseruleError, match="no `encounter` section"):
        houserule.encounter(houserule.load(ACCEPTANCE / "skirmish.yaml"))
    endless = RAFFLE.replace("cast: {Ana", "      next: {draw: otherwise}\ncast: {Ana")
    with pytest.raises(houserule.HouseruleError, match="had not ended"):
        houserule.encounter(load_text(endless))


def test_compare_says_which_changes_are_within_the_noise(tmp_path, monkeypatch):
    monkeypatch.chdir(write_rules(tmp_path, RAFFLE).parent)
    words = ["compare", "rules.yaml:blanks=0,5", "scene", "tactics=eager", "--runs", 500, "--seed", 1]
    assert "within the noise" in run_cli(*words, "--of", "scene.ticket > 3").stdout
    assert "noise" not in run_cli(*words, "--of", "Ana.has_won").stdout.partition("Effort")[0]


def test_the_bars_of_a_sweep_are_drawn_against_certainty(tmp_path):
    rules = write_rules(tmp_path, RAFFLE, "raffle.yaml")
    rows = run_cli("encounter", rules, "Ana.luck=1,3", "--seed", 1, "--jobs", 1).stdout.splitlines()[1:3]
    # One chance in six, and then three.
    assert 2 <= rows[0].count("#") < rows[1].count("#") <= 32 / 2 + 1
