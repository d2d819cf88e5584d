"""What has been declared, and the forms on which to declare, as one person may see them."""

from houserule.compiler.rolls import roll_rules
from houserule.machine.tactics import tactic_of
from houserule.model.declaring import USUAL
from houserule.model.values import Character, Maneuver, show
from houserule.scenes.declaring.answering import asked_of, is_committed
from houserule.scenes.declaring.lines import AGAIN, ASK, in_words, write_line
from houserule.scenes.declaring.offers import Offer, first_obstacle, offers_for
from houserule.scenes.live import LiveScene
from houserule.scenes.storage.declarations import Declared, Word
from houserule.scenes.storage.values import Data
from houserule.scenes.viewers import GAME_MASTER

# The Storyteller of a larger cast gets the forms of those who are asked, and then of the first.
MOST_FORMS = 20


def declared_in(live: LiveScene, viewer: str) -> list[Data]:
    """Other players get only the words that would be answered in the open, and nothing of a hidden character."""
    rules, found = live.ruleset.declaring, []
    for name, who in live.session.characters.items():
        is_own, declarer = viewer in (GAME_MASTER, name), live.declared.get(name)
        if live.is_over or declarer is None or not (is_own or who not in live.world.unseen):
            continue
        held = [each for each in (declarer.now, declarer.ahead) if each]
        for each in held:
            words = [word for word in each.words if is_own or word.is_public]
            state, problem = _state(live, who, each) if is_own else ("ahead", "")
            if not is_own and is_committed(live, each):
                state = "given"
            if is_own or words:
                found.append({"who": name, "line": write_line(words, rules), "state": state, "problem": problem})
        standing = [word for word in declarer.last if rules.kind_of(word.questions[0]) == "standing"]
        if is_own and standing and not held:
            found.append({"who": name, "line": write_line(standing, rules), "state": "given", "problem": ""})
    return found


def _state(live: LiveScene, who: Character, declared: Declared) -> tuple[str, str]:
    if declared.problem:
        return "put back", declared.problem
    return ("given", "") if is_committed(live, declared) else ("ahead", _obstacle(live, who, declared.words))


def _obstacle(live: LiveScene, who: Character, words: list[Word]) -> str:
    return (first_obstacle(live, who, words) or ("", ""))[1]


def forms_of(live: LiveScene, viewer: str) -> dict[str, Data]:
    """A player's own. The Storyteller has one for everyone who is in play and follows no tactic."""
    if live.is_over or live.machine.scene_task is None:
        return {}
    ruleset, cast = live.ruleset, live.session.characters
    asked = {each.who for each in live.questions}
    if viewer == GAME_MASTER:
        people = [who for who in cast.values() if who in asked or tactic_of(live.world, who) is None]
    else:
        people = [cast[viewer]] if viewer in cast else []
    if trait := ruleset.in_play:
        people = [who for who in people if who in asked or live.session.trait(who, ruleset.sheet, trait)]
    shown = sorted(people, key=lambda who: who not in asked)[:MOST_FORMS]
    return {who.name: form_for(live, who) for who in people if who in shown}


def form_for(live: LiveScene, who: Character) -> Data:
    rules, declarer, offers = live.ruleset.declaring, live.declared.get(who.name), offers_for(live, who)
    own = asked_of(live, who)
    due = next((each for each in own if rules.may_open(each.name)), None)
    if due and due.name in offers and due.kind == "choice":
        offers[due.name] = Offer(due.choices, due.default)
    last = declarer.latest if declarer else []
    fields = [_field(live, name, offer, last) for name, offer in offers.items() if _is_a_choice(live, name, offer)]
    words = [AGAIN] * bool(last) + [each for field in fields for each in field["words"].values()]
    words += [show(one).replace("_", " ") for each in own if each.name not in offers for one in each.choices]
    can_repeat = any(rules.kind_of(word.questions[0]) != "standing" for word in last)
    return {
        "asked": due and live.id_of(due),
        "fields": fields,
        "again": write_line(last, rules) if can_repeat else "",
        "again_problem": _obstacle(live, who, last),
        "adjustable": roll_rules(live.world.program).words,
        "completions": list(dict.fromkeys(words)),
    }


def _is_a_choice(live: LiveScene, name: str, offer: Offer) -> bool:
    return len(offer.choices) > (0 if live.ruleset.declaring.kind_of(name) == "main" else 1)


def _field(live: LiveScene, name: str, offer: Offer, last: list[Word]) -> Data:
    ruleset, marked = live.ruleset, live.ruleset.declaring.questions[name]
    choices, menu = list(map(show, offer.choices)), ruleset.menus.get(name)
    default = show(offer.default)
    if marked.kind == "standing":
        default = "" if type(offer.default) is bool else USUAL
        choices = [ASK, *filter(None, [default]), *choices]
    about = {show(each): ruleset.actions[each.name].about for each in offer.choices if type(each) is Maneuver}
    about |= {key: spend.about for key, spend in (menu.spends.items() if menu else ()) if key in choices}
    words = {each: Word((name,), (each,), each.replace("_", " ")) for each in choices}
    said = (
        next((one for one in word.answers or [ASK] if one in choices), None) for word in last if name in word.questions
    )
    return {
        "name": name,
        "label": marked.called,
        "about": marked.about,
        "kind": marked.kind,
        "choices": choices,
        "default": default,
        "several": marked.kind == "main" or menu is not None,
        "last": list(filter(None, said)),
        "words": {key: in_words(word, ruleset.declaring) for key, word in words.items()},
        "notes": {key: text for key, text in about.items() if text},
    }
