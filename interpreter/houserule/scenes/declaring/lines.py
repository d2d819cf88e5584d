"""Reads a typed line, or a filled form, as the words of a declaration, and writes those as a line again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from houserule.base import limits
from houserule.base.diagnostics import HouseruleError, error
from houserule.base.spelling import is_one_slip_from, listing, match_name, nearest, suggest
from houserule.model.declaring import Declaring
from houserule.model.values import show
from houserule.scenes.declaring.vocabulary import MARKS, Phrase, Topic, phrase_of, tokens_in
from houserule.scenes.rolls.typed_adjustments import SHORTEST_START
from houserule.scenes.storage.declarations import NO_QUESTION, Word

AGAIN = "same again"
ASK = "ask"

_AGAIN = ("same", "again")
_COMMAS = (",", ";")
# Passed over, unless the rules give them a meaning.
_FILLERS = {"a", "an", "and", "at", "against", "i", "in", "my", "of", "on", "the", "then", "to", "with", "w", "'s"}
_FILLERS |= {"spend", "spends", "use", "uses", "using", *MARKS}
_ANDS = ("and", "then", "&")
_TIMES = {("twice",): 2} | {key: times for times in range(2, 10) for key in (("x", str(times)), (str(times), "x"))}
_COUNTS = {str(times): times for times in range(1, 10)}


class Line(NamedTuple):
    """With `is_again`, the words are what is to differ from the last time."""

    words: list[Word]
    is_again: bool = False


class _Match(NamedTuple):
    end: int
    word: Word


def read_line(text: str, topics: Mapping[str, Topic], declaring: Declaring, rest: str = "") -> Line:
    """`rest` is what was taken out of the line beforehand, and belongs in a hint that gives it whole."""
    reader = _Reader(text, topics, rest)
    return Line(_completed(reader.clauses(), topics, declaring), reader.is_again)


def read_form(form: Mapping[Any, Any], topics: Mapping[str, Topic], declaring: Declaring) -> Line:
    """By question, an answer, or a list with one for each time that it is asked."""
    columns = []
    for key, given in form.items():
        if (name := match_name(str(key), topics)) is None:
            raise error(None, "unknown-name", f"there is no question called `{key}`", suggest(str(key), topics))
        answers = given if isinstance(given, list | tuple) else [given]
        texts = [show(each) if isinstance(each, bool | None) else str(each) for each in answers]
        if sum(len(each) + 1 for each in texts) > limits.DECLARATION:
            raise error(None, "wrong-call", f"`{key}` has more than {limits.DECLARATION} characters", "Say less.")
        columns.append([_Reader(text, topics).whole_answer(topics[name]) for text in texts])
    return Line(_completed([list(filter(None, row)) for row in zip_longest(*columns)], topics, declaring))


def write_line(words: Sequence[Word], declaring: Declaring) -> str:
    """As it could be typed again."""
    columns = [[each.text for each in words if each.questions[0] == name] for name in reversed(declaring.main)]
    main = [" ".join(filter(None, row)) for row in zip_longest(*columns)]
    return ", ".join([*main, *(in_words(each, declaring) for each in words if each.questions[0] not in declaring.main)])


def in_words(word: Word, declaring: Declaring) -> str:
    label = declaring.label_of(word.questions[0])
    if word.questions[0] in declaring.main or len(word.questions) > 1 or label in (word.text, NO_QUESTION):
        return word.text
    return {"yes": label, "no": f"no {label}"}.get(word.text, f"{label} {word.text}")


def _completed(clauses: list[list[Word]], topics: Mapping[str, Topic], declaring: Declaring) -> list[Word]:
    """Each action gets a word for every main question, from the one before it, so that they stay in step."""
    for word in [each for clause in clauses for each in clause]:
        marked = declaring.questions.get(word.questions[0])
        for question, answer in marked.adds if marked and word.answers not in ((), ("none",), ("no",)) else ():
            said = [each for clause in clauses for each in clause if question.text in each.questions]
            has_it = any(answer.text in each.answers or question.text not in declaring.main for each in said)
            if question.text in topics and not has_it:
                clauses.append([_word(topics[question.text], (answer.text,), answer.text.replace("_", " "))])
    rows: list[dict[str, Word]] = [{}]
    others = []
    for clause in clauses:
        if any(each.questions[0] in rows[-1] for each in clause):
            rows.append({})
        for word in clause:
            if word.questions[0] not in declaring.main:
                others.append(word)
                continue
            if word.questions[0] in rows[-1]:
                rows.append({})
            rows[-1][word.questions[0]] = word
    carried = {name: word for row in reversed(rows) for name, word in row.items()}
    main: list[Word] = []
    for row in rows:
        carried |= row
        main += carried.values()
    if len(main) + len(others) > limits.WORDS_DECLARED:
        raise error(None, "wrong-call", f"a declaration has at most {limits.WORDS_DECLARED} answers", "Say less.")
    return [*main, *others]


def _word(topic: Topic, answers: tuple[str, ...], text: str) -> Word:
    return Word((topic.name,), answers, text, is_public=topic.is_public)


class _Reader:
    """The longest reading at each place wins. A word that several questions could take goes by their rank."""

    def __init__(self, text: str, topics: Mapping[str, Topic], rest: str = "") -> None:
        self._text, self._places, self._topics = text, tokens_in(text), list(topics.values())
        self.tokens, self._rest = phrase_of(text), rest
        self.is_again = False

    def clauses(self) -> list[list[Word]]:
        clauses: list[list[Word]] = [[]]
        tokens, at = self.tokens, 0
        while at < len(tokens):
            times = next(((key, n) for key, n in _TIMES.items() if tokens[at : at + len(key)] == key), None)
            if found := self._word_at(at, by_start=False):
                clauses[-1].append(found.word)
                at = found.end
            elif tokens[at] in _AGAIN:
                self.is_again, at = True, at + 1
            elif times and (latest := next(filter(None, reversed(clauses)), None)):
                repeated = latest[-1:] if self._is_bought(latest[-1]) else latest
                clauses += [list(repeated) for _ in range(times[1] - 1)] + [[]]
                at += len(times[0])
            elif tokens[at] in _COMMAS or tokens[at] in _FILLERS:
                clauses += [[]] * (tokens[at] in (*_COMMAS, *_ANDS))
                at += 1
            elif found := self._word_at(at, by_start=True):
                clauses[-1].append(found.word)
                at = found.end
            elif tokens[at] in _COUNTS and clauses[-1] and self._is_bought(clauses[-1][-1]):
                clauses += [clauses[-1][-1:] for _ in range(_COUNTS[tokens[at]] - 1)] + [[]]
                at += 1
            elif found := self._counted_at(at):
                clauses += [[found.word] for _ in range(_COUNTS[tokens[at]])] + [[]]
                at = found.end
            else:
                raise self._unknown(at)
        if tokens and tokens[0] in MARKS and not (any(clauses) or self.is_again or self._rest):
            raise self._unknown(0)
        return clauses

    def _is_bought(self, word: Word) -> bool:
        return bool(word.answers) and any(each.is_menu and each.name in word.questions for each in self._topics)

    def _counted_at(self, at: int) -> _Match | None:
        """So many of something from a menu, or one of a switch."""
        if (token := self.tokens[at]) not in _COUNTS or at + 1 == len(self.tokens):
            return None
        found = self._word_at(at + 1, by_start=False) or self._word_at(at + 1, by_start=True)
        return found if found and (self._is_bought(found.word) or (token, found.word.text) == ("1", "yes")) else None

    def whole_answer(self, topic: Topic) -> Word:
        found = self._answers_at(topic, 0, is_named=True)
        if topic.takes == "text" and topic.is_open and (found is None or found.end < len(self.tokens)):
            return _word(topic, (self._text,), self._text)
        if found is None or found.end < len(self.tokens):
            message = f"`{self._text}` is no answer to `{topic.name}`"
            raise error(None, "not-a-choice", message, suggest(self._text, topic.texts.values()))
        return found.word

    def _word_at(self, at: int, by_start: bool) -> _Match | None:
        found = [self._bare_at(at, by_start), *(() if by_start else self._named_at(at))]
        best = max(filter(None, found), key=lambda each: each.end, default=None)
        if best and not by_start and (longer := self._bare_at(at, True)) and longer.end > best.end:
            return longer
        return best

    def _bare_at(self, at: int, by_start: bool) -> _Match | None:
        tried = ((topic, self._answers_at(topic, at, False, by_start)) for topic in self._topics)
        found = [((-match.end, topic.rank), topic, match) for topic, match in tried if match]
        if not found:
            return None
        best = min(key for key, _, _ in found)
        tied = [(topic, match) for key, topic, match in found if key == best]
        if len(tied) == 1 or tied[0][0].rank == 0:
            return tied[0][1]
        answers = tuple(dict.fromkeys(one for _, match in tied for one in match.word.answers))
        first = tied[0][1]
        return first._replace(word=first.word._replace(questions=tuple(each.name for each, _ in tied), answers=answers))

    def _named_at(self, at: int) -> Iterator[_Match]:
        """The readings that name their question: `NAME ANSWER`, `NAME`, `no NAME`, `2 NAME`."""
        tokens = self.tokens
        for topic, label in ((each, one) for each in self._topics for one in each.labels):
            is_yes_or_no = topic.takes in ("truth", "go")
            if tokens[at : (end := at + len(label))] == label:
                after = end
                while not (found := self._answers_at(topic, after, True)) and _at(tokens, after) in _FILLERS:
                    after += 1
                if found and not (tokens[after] == "no" and any(self._named_at(after))):
                    yield found
                elif topic.is_open and topic.takes == "text" and _at(tokens, end) not in ("", *_COMMAS):
                    stop = next((place for place in range(end, len(tokens)) if tokens[place] in _COMMAS), len(tokens))
                    yield _Match(stop, _word(topic, (text := self._typed(end, stop),), text))
                else:
                    yield _Match(end, _word(topic, ("yes",), "yes") if is_yes_or_no else _word(topic, (), ASK))
            elif tokens[at + 1 : end + 1] == label and topic.takes == "number" and _is_number(tokens[at]):
                yield _Match(end + 1, _word(topic, (number := str(int(tokens[at])),), number))
            elif tokens[at + 1 : end + 1] == label and tokens[at] in ("no", "without"):
                offs = [each for each in ("no", "none", "done") if (each,) in topic.answers]
                yield from (_Match(end + 1, _word(topic, (off,), off)) for off in offs[:1])

    def _answers_at(self, topic: Topic, at: int, is_named: bool, by_start: bool = False) -> _Match | None:
        """One answer, or several of which the first on offer is meant: `Ana or Bo`, `any Guard`, `anyone`."""
        found = self._answer_at(topic, at, is_named, by_start)
        while found and _at(self.tokens, found.end) == "or":
            if (other := self._answer_at(topic, found.end + 1, True, True)) is None:
                break
            answers = tuple(dict.fromkeys([*found.word.answers, *other.word.answers]))
            text = f"{found.word.text} or {other.word.text}"
            found = _Match(other.end, found.word._replace(answers=answers, text=text, takes_first=True))
        return found

    def _answer_at(self, topic: Topic, at: int, is_named: bool, by_start: bool) -> _Match | None:
        token = _at(self.tokens, at)
        if found := self._phrase_at(topic, at, is_named, by_start or (is_named and token not in _FILLERS)):
            return found
        if token == "any" and (found := self._phrase_at(topic, at + 1, is_named, True)):
            return found._replace(word=found.word._replace(text=f"any {found.word.text}", takes_first=True))
        # The 2 of `Guard 1 or 2`.
        crowd, number, link = self.tokens[at - 3 : at] if at >= 3 else ("", "", "")
        is_another = link in ("or", *_ANDS) and _is_number(number) and _is_number(token)
        if is_another and (answers := topic.answers.get((crowd, token))):
            return _Match(at + 1, _word(topic, answers, topic.texts[crowd, token]))
        if token == "anyone" and topic.takes == "character":
            everyone = tuple(dict.fromkeys(one for each in topic.answers.values() for one in each))
            return _Match(at + 1, _word(topic, everyone, token)._replace(takes_first=True))
        if is_named and topic.takes == "number" and _is_number(token):
            return _Match(at + 1, _word(topic, (number := str(int(token)),), number))
        return _Match(at + 1, _word(topic, (), ASK)) if is_named and token == ASK else None

    def _phrase_at(self, topic: Topic, at: int, is_named: bool, by_start: bool) -> _Match | None:
        typed, fitting = self.tokens[at:], dict[tuple[int, bool], list[Phrase]]()
        for phrase in (each for each in topic.answers if is_named or each in topic.bare):
            if typed[: len(phrase)] == phrase:
                fitting.setdefault((len(phrase), True), []).append(phrase)
            elif by_start and (length := _begun(typed, phrase) or _is_surname(topic, typed, phrase)):
                fitting.setdefault((length, False), []).append(phrase)
        if not fitting:
            return None
        (length, _), phrases = max(fitting.items())
        answers = tuple(dict.fromkeys(one for each in phrases for one in topic.answers[each]))
        if len(answers) == 1:
            return _Match(at + length, _word(topic, answers, topic.texts.get(phrase_of(answers[0]), answers[0])))
        shortest = min(phrases, key=len)
        text = topic.texts[shortest] if topic.answers[shortest] == answers else self._typed(at, at + length)
        return _Match(at + length, _word(topic, answers, text))

    def _typed(self, start: int, end: int) -> str:
        return self._text[self._places[start].start() : self._places[end - 1].end()]

    def _unknown(self, at: int) -> HouseruleError:
        """The hint has the whole line as it was likely meant."""
        tokens, start, end = self.tokens, at, at + 1
        if _is_number(tokens[at]) and at > 0 and tokens[at - 1].isalpha() and tokens[at - 1] not in _FILLERS:
            start = at - 1
        elif _is_number(_at(tokens, end)):
            end += 1
        known = [topic.texts[each] for topic in self._topics for each in topic.answers if each in topic.bare]
        known += [" ".join(label) for topic in self._topics for label in topic.labels] + [AGAIN]
        typed = self._typed(start, end)
        slips = (each for each in known if is_one_slip_from(typed.casefold(), each.casefold()))
        if start < at and (crowd := [each for each in known if phrase_of(each)[:-1] == tokens[start:at]]):
            hint = f"Choose from: {listing(dict.fromkeys(crowd))}."
        elif len(typed) >= SHORTEST_START and (close := next(slips, None) or nearest(typed, known)):
            line = self._text[: self._places[start].start()] + close + self._text[self._places[end - 1].end() :]
            parts = [*(" ".join(each.split()) for each in line.split(",")), self._rest]
            hint = f"Did you mean `{', '.join(filter(None, parts))}`?"
        else:
            hint = f"Leave it out. {self._what_is_known()}"
        return error(None, "not-a-choice", f"`{typed}` is no answer to any question of this scene", hint)

    def _what_is_known(self) -> str:
        main = [each for each in self._topics if each.rank == 0 and each.offered and each.takes != "character"]
        offered = [each.replace("_", " ") for topic in main for each in topic.offered]
        others = [each for each in self._topics if not main or (each.rank > 0 and len(each.offered) > 1)]
        labels = listing(" ".join(each.labels[0]) for each in others)
        parts = [f"On offer: {listing(offered, 30)}." * bool(main), f"You may name: {labels}." * bool(others)]
        return " ".join(filter(None, parts))


def _at(tokens: Phrase, place: int) -> str:
    return tokens[place] if place < len(tokens) else ""


def _is_number(token: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,9}", token) is not None


def _begun(typed: Phrase, phrase: Phrase) -> int:
    """How many of the typed words begin those of the phrase, as `gun 2` does `Gunman 2`."""
    length = 0
    for word, whole in zip(typed, phrase, strict=False):
        is_inflected = word in (f"{whole}s", f"{whole}es") and whole.isalpha()
        if not (
            word == whole or is_inflected or (whole.startswith(word) and not word.isdigit() and word not in _FILLERS)
        ):
            break
        length += 1
    return length if length > 1 or (length and len(typed[0]) >= SHORTEST_START) else 0


def _is_surname(topic: Topic, typed: Phrase, phrase: Phrase) -> bool:
    word = _at(typed, 0)
    return topic.takes == "character" and len(word) >= SHORTEST_START and word.isalpha() and word in phrase[1:]
