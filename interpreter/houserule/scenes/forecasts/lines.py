"""What the first action of a line may lead to, before the line is declared."""

from dataclasses import replace

from houserule.base.spelling import listing
from houserule.compiler.forecasts import trial_on_form
from houserule.model.values import Character, Value, show
from houserule.scenes.declaring.adjusting import put_in_force, take_back
from houserule.scenes.declaring.lines import in_words, write_line
from houserule.scenes.declaring.offers import first_obstacle, offers_for
from houserule.scenes.forecasts.forecast import Forecast
from houserule.scenes.forecasts.knowledge import Knowledge
from houserule.scenes.forecasts.prospects import Prospects
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.commands import Declare
from houserule.scenes.moves.declare import request_to_declare
from houserule.scenes.storage.declarations import NO_QUESTION, Declared, Declarer, Word, read_words


def line_forecasts(live: LiveScene, viewer: str, line: str, who: str | list[str] | None) -> list[Forecast]:
    """One for each character whose line it is."""
    command = request_to_declare(live, viewer, line, who).command
    assert isinstance(command, Declare)
    copy = LiveScene(live.rulebook, live.state())
    return [_forecast(copy, viewer, copy.everyone[name], read_words(each)) for name, each in command.words.items()]


def _forecast(live: LiveScene, viewer: str, who: Character, words: list[Word]) -> Forecast:
    rules, family = live.ruleset.declaring, live.machine.scene_task
    if obstacle := first_obstacle(live, who, words):
        return Forecast("", who.name, "turn", notes=(f"{obstacle[1]}.",))
    chosen = _first_action(live, who, words)
    if family is None or (trial := trial_on_form(live.world.program, list(chosen))) is None:
        return Forecast("", who.name, "turn")
    _declare(live, who, words)
    prospects, (*earlier, choice) = Prospects(Knowledge(live, viewer), who, family), chosen.values()
    if (found := prospects.of("", lambda: prospects.tried(trial, choice, earlier))) is None:
        return Forecast("", who.name, "turn", notes=prospects.notes([]))
    switches = [each for each in words if rules.kind_of(each.questions[0]) in ("rare", "")]
    # One that is asked about before the action begins has no part in it.
    counted = [each for each in switches if not {NO_QUESTION, *prospects.counted}.isdisjoint(each.questions)]
    left = [*dict.fromkeys(in_words(each, rules) for each in switches if each not in counted)]
    left += ["the further actions"] * (sum(each.questions[0] == rules.main[-1] for each in words) > 1)
    prospects.note(trial.about)
    if left:
        prospects.note(f"Not counted: {listing(left)}.")
    action = [Word((name,), (), show(each).replace("_", " ")) for name, each in chosen.items()]
    found = replace(found, answer=write_line([*action, *counted], rules))
    return Forecast("", who.name, "turn", (found,), prospects.notes([found]))


def _first_action(live: LiveScene, who: Character, words: list[Word]) -> dict[str, Value]:
    """By main question. One that the line leaves open has the answer that the form starts with."""
    chosen = {}
    for name, offer in offers_for(live, who, only="main").items():
        said = next((each.answers for each in words if name in each.questions), ())
        chosen[name] = next((each for one in said for each in offer.choices if show(each) == one), offer.default)
    return {} if None in chosen.values() else chosen


def _declare(live: LiveScene, who: Character, words: list[Word]) -> None:
    declarer = live.declared.setdefault(who.name, Declarer())
    if declarer.now:
        take_back(live, who, declarer.now)
    declarer.now, declarer.ahead = Declared(list(words)), None
    put_in_force(live, who, declarer.now)
