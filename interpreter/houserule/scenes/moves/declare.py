"""Turns a declaration, or its withdrawal, into a command."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from houserule.base import limits
from houserule.base.diagnostics import CallError, error
from houserule.base.spelling import listing
from houserule.model.values import Character
from houserule.scenes.declaring.adjusting import FORM_KEY, adjusting_words, split_off
from houserule.scenes.declaring.answering import owner_of
from houserule.scenes.declaring.lines import Line, read_form, read_line, write_line
from houserule.scenes.declaring.offers import offers_for
from houserule.scenes.declaring.vocabulary import names_meant, phrase_of, tokens_in, topics_for
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.commands import Declare, Withdraw
from houserule.scenes.moves.requests import Request, not_allowed, people
from houserule.scenes.storage.declarations import amended, write_words
from houserule.scenes.viewers import GAME_MASTER

Said = str | Mapping[str, Any]

_MOST_WORDS_IN_A_NAME = 5


def request_to_declare(live: LiveScene, by: str, said: Said, who: str | list[str] | None) -> Request:
    if not isinstance(said, str | Mapping):
        raise error(None, "wrong-call", "a declaration is a line, or answers by question", 'Write "strike Bo".')
    if live.machine.scene_task is None:
        raise error(None, "wrong-call", "a free scene has no turns to declare", "Take an action with `do`.")
    if isinstance(said, str) and len(said) > limits.DECLARATION:
        raise error(None, "wrong-call", f"a declaration has at most {limits.DECLARATION} characters", "Say less.")
    names = None if who is None else people(live, who)
    if isinstance(said, str):
        usual = names or (_asked(live) if by == GAME_MASTER else people(live, by))
        named = speaker_in(live, said, usual, may_be_another=by == GAME_MASTER and who is None)
        if named and names in (None, named[0]):
            names, said = named
    rules, words, told = live.ruleset.declaring, {}, []
    for person in (chosen := _declarers(live, by, names)):
        line = read_said(live, by, person, said)
        last = live.declared[person.name].latest if person.name in live.declared else []
        if line.is_again and all(rules.kind_of(word.questions[0]) == "standing" for word in last):
            raise error(None, "wrong-call", f"{person.name} has declared nothing yet", "Say the whole turn once.")
        own = amended(last, line.words) if line.is_again else line.words
        words[person.name] = write_words(own)
        told.append(f"{person.name}: {write_line(own, rules) or 'nothing special'}")
    # One text for several would tell each the others' words.
    return Request(Declare(words), "; ".join(told), tuple(words) if len(chosen) == 1 else ())


def read_said(live: LiveScene, by: str, who: Character, said: Said) -> Line:
    rules, topics = live.ruleset.declaring, topics_for(live, who, by == GAME_MASTER)
    if isinstance(said, str):
        rest, adjustments = split_off(live, said)
        line = read_line(rest, topics, rules, adjustments)
    else:
        answers = dict(said)
        adjustments = "" if FORM_KEY in topics else str(answers.pop(FORM_KEY, ""))
        line = read_form(answers, topics, rules)
    return line._replace(words=[*line.words, *adjusting_words(live, adjustments, "" if by == GAME_MASTER else by)])


def request_to_withdraw(live: LiveScene, by: str, who: str | None) -> Request:
    chosen = [each.name for each in _declarers(live, by, None if who is None else people(live, who))]
    if not (names := [name for name in chosen if name in live.declared]):
        raise error(None, "wrong-call", f"{listing(chosen)} {'has' if len(chosen) == 1 else 'have'} declared nothing")
    return Request(Withdraw(names), f"withdraw the declaration of {listing(names)}", tuple(names) * (len(names) == 1))


def speaker_in(live: LiveScene, line: str, usual: list[str], may_be_another: bool) -> tuple[list[str], str] | None:
    """A line may begin with whose it is, as in `Ada: strike Bo`. Otherwise it is that of the `usual` people."""
    cast, (name, colon, rest) = live.session.characters, line.partition(":")
    if colon and name.strip():
        with suppress(CallError):
            return people(live, name), rest
        if names := names_meant(name, cast):
            return names, rest
    for token in reversed(tokens_in(line)[:_MOST_WORDS_IN_A_NAME]):
        if names := names_meant(line[: token.end()], cast):
            rest = line[token.end() :]
            is_speaker = names == usual or (may_be_another and not _could_be_an_answer(live, names, rest, usual))
            return (names, rest) if is_speaker and phrase_of(rest) else None
    return None


def _could_be_an_answer(live: LiveScene, names: list[str], rest: str, usual: list[str]) -> bool:
    """With no colon, the name in `Bo kick` may be that of the foe. It is not in `Bo kick Cy`, nor if Bo is a friend."""
    if len(usual) != 1:
        return False
    ruleset, cast = live.ruleset, live.session.characters
    clause = phrase_of(re.split(r"(?i)[,;&]|\b(?:and|or|then)\b", rest)[0])
    is_name = [word.isalpha() and bool(names_meant(word, cast)) for word in clause]
    if any(is_name) and not is_name[0]:
        return False
    offers = offers_for(live, cast[usual[0]]).values()
    offered = {each.name for offer in offers for each in offer.choices if type(each) is Character}
    trait = ruleset.in_play
    is_out = trait and not any(live.session.trait(cast[each], ruleset.sheet, trait) for each in names)
    return not offered or not offered.isdisjoint(names) or bool(is_out)


def _asked(live: LiveScene) -> list[str]:
    return list(dict.fromkeys(each.who.name for each in live.questions if owner_of(live, each) is each.who))


def _declarers(live: LiveScene, by: str, names: list[str] | None) -> list[Character]:
    if by != GAME_MASTER and names not in (None, [by]):
        raise not_allowed(f"{by} may declare only for {by}")
    found = names if names is not None else _asked(live) if by == GAME_MASTER else people(live, by)
    if not found or (names is None and len(found) > 1):
        hint = f"Begin the line with a name, as in `{next(iter(found or live.session.characters), 'Ana')}: ...`."
        raise error(None, "ambiguous", "it is not clear whose declaration this is", hint)
    return [live.everyone[name] for name in found]
