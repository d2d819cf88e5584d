"""Answers a scene's questions from what has been declared, and puts back what is no longer possible."""

from contextlib import suppress

from houserule.base.diagnostics import HouseruleError
from houserule.base.spelling import listing
from houserule.machine.answers import read_answer
from houserule.machine.frames import Frame, people_in
from houserule.machine.stops import Question, among
from houserule.machine.tactics import tactic_of
from houserule.machine.trace.steps import Step
from houserule.model.declaring import USUAL
from houserule.model.ruleset import Action
from houserule.model.values import STORYTELLER, Character, Value, show
from houserule.read.nodes import from_python
from houserule.scenes.declaring.adjusting import put_in_force, take_back
from houserule.scenes.declaring.lines import ASK, in_words
from houserule.scenes.declaring.offers import first_obstacle, why_not
from houserule.scenes.live import LiveScene
from houserule.scenes.storage.declarations import NO_QUESTION, Declared, Declarer, Word


def as_marked(live: LiveScene, question: Question) -> Question:
    """Under the name that `declaring` has for it here."""
    frames = live.machine.task(question.task).frames
    called = {frame.source.pipeline.name for frame in frames if isinstance(frame.source, Action)}
    return question._replace(name=live.ruleset.declaring.name_within(question.name, called))


def owner_of(live: LiveScene, question: Question) -> Character | None:
    """Whose declaration a question falls under, if anyone's. The Storyteller's go by whose action they are part of."""
    if live.machine.task(question.task).family != live.machine.scene_task:
        return None
    if question.who is not STORYTELLER:
        return question.who
    frame = live.action_frame(question.task)
    return (
        next(iter(people_in(frame).values()), None) if frame and live.ruleset.declaring.kind_of(question.name) else None
    )


def asked_of(live: LiveScene, who: Character) -> list[Question]:
    """The open questions that a declaration of theirs could answer."""
    return [as_marked(live, each) for each in live.questions if each.who is who and owner_of(live, each)]


def is_committed(live: LiveScene, declared: Declared) -> bool:
    """Whether a main answer has been given, so that it is too late to replace the whole."""
    main = live.ruleset.declaring.main
    return any(word.questions[0] in main if main else word.questions[0] for word in declared.words if word.is_used)


def with_answer(declared: Declared, question: str, word: Word) -> None:
    """Puts a word in the place of the one that was put back, wherever that stands, or else adds it."""
    places, words = declared.places_for(question), declared.words
    stuck = next((words[place] for place in places if not words[place].is_used), words[places[-1]] if places else None)
    if stuck is None:
        words.append(word)
    for place in (each for each in places if stuck and words[each].answers == stuck.answers):
        words[place] = word._replace(is_used=words[place].is_used, is_public=words[place].is_public)


class Declarations:
    """For one move."""

    def __init__(self, live: LiveScene) -> None:
        self._live, self._rules = live, live.ruleset.declaring
        self._begins = {each.text for each in self._rules.begins}

    def on_call(self, frame: Frame) -> None:
        if self._live.declared and isinstance(frame.source, Action) and frame.source.pipeline.name in self._begins:
            who = next(iter(people_in(frame).values()), None)
            if who and who.name in self._live.declared:
                self._begin_anew(who, self._live.declared[who.name])

    def on_settled(self, question: Question) -> None:
        """A main question that is not asked still uses up its word, so that the next action gets its own."""
        found, question = self._declarer_of(question), as_marked(self._live, question)
        if found is None or (now := found[1].now) is None or self._rules.kind_of(question.name) != "main":
            return
        if now.has_begun and (place := self._next_place(now, question)) is not None:
            now.words[place] = word = now.words[place]._replace(is_used=True)
            if word.answers and not _on_offer(question, word):
                label, only = self._rules.label_of(question.name), show(question.default).replace("_", " ")
                self._tell(found[0], f"{found[0].name} declared {word.text}, but the only {label} on offer is {only}.")

    def answer_for(self, question: Question) -> tuple[Value] | None:
        if (found := self._declarer_of(question)) is None:
            return None
        (who, declarer), question = found, as_marked(self._live, question)
        if self._rules.kind_of(question.name) == "standing":
            return self._standing(declarer, question)
        opens = self._rules.may_open(question.name)
        if not self._begins and opens and declarer.now and self._is_used_up(declarer.now, question):
            self._begin_anew(who, declarer)
        if declarer.now is None and opens and not declarer.by_hand:
            declarer.now, declarer.ahead = declarer.ahead, None
        if (now := declarer.now) is None or (not now.has_begun and not opens):
            return None
        put_in_force(self._live, who, now)
        if not now.has_begun and (obstacle := first_obstacle(self._live, who, now.words)):
            return self._put_back(who, now, *obstacle)
        if not now.has_begun:
            now.has_begun, now.stuck_at, now.problem = True, "", ""
        return self._from(now, who, question)

    def takes_default(self, question: Question) -> bool:
        """A rare question is off unless touched, for someone who declares. It is asked if a declaration is due."""
        if self._is_left_to_tactics(question):
            return True
        if (found := self._declarer_of(question)) is None:
            return False
        if self._rules.kind_of((question := as_marked(self._live, question)).name) != "rare":
            return False
        now = found[1].now
        if now is None or not now.has_begun:
            return not found[1].by_hand and not self._rules.may_open(question.name)
        return now.stuck_at != question.name

    def overtaken(self, question: Question, value: Value) -> None:
        """A standing answer or a tactic has answered, which settles what was put back."""
        found = self._declarer_of(question)
        if found and found[1].now and found[1].now.stuck_at and not self._is_standing(question):
            self.answered_otherwise(question, value)

    def answered_otherwise(self, question: Question, value: Value) -> None:
        """A person's own answer mends their declaration, so that "same again" is what they really did."""
        if (found := self._declarer_of(question)) is None:
            return
        (who, declarer), question = found, as_marked(self._live, question)
        kind, opens = self._rules.kind_of(question.name), self._rules.may_open(question.name)
        if kind == "standing":
            self._let_stand(who, declarer, question, value)
            return
        if (now := declarer.now) is None:
            declarer.by_hand |= opens and bool(self._begins)
            return
        places = now.places_for(question.name)
        is_stuck = now.stuck_at == question.name
        # A word is repeated, but one pick from a menu should not spend all that there is.
        is_missing = not places and (kind == "main" or not self._rules.main) and question.asked_by.purse is None
        if is_stuck or is_missing:
            answers = tuple(map(show, value)) if question.kind == "several" else (show(value),)
            with_answer(now, question.name, Word((question.name,), answers, " ".join(answers).replace("_", " ")))
        if (place := self._next_place(now, question)) is not None:
            now.words[place] = now.words[place]._replace(is_used=True)
        if opens or is_stuck:
            now.has_begun, now.stuck_at, now.problem = True, "", ""

    def _is_standing(self, question: Question) -> bool:
        return self._rules.kind_of(as_marked(self._live, question).name) == "standing"

    def _is_left_to_tactics(self, question: Question) -> bool:
        """The Storyteller has handed someone to a tactic, and so is spared the small rulings about them."""
        live, marked = self._live, self._rules.questions.get(question.name)
        if not (live.declared and marked and marked.left_to_tactics and question.who is STORYTELLER):
            return False
        task = live.machine.task(question.task)
        frame, action = task.frames[-1], live.action_frame(question.task)
        about = [
            *(frame.values[each.slot] for each in question.asked_by.in_scope),
            *people_in(action or frame).values(),
        ]
        is_in_turn = task.family == live.machine.scene_task
        return is_in_turn and any(type(each) is Character and tactic_of(live.world, each) for each in about)

    def _declarer_of(self, question: Question) -> tuple[Character, Declarer] | None:
        who = owner_of(self._live, question) if self._live.declared else None
        return (who, self._live.declared[who.name]) if who and who.name in self._live.declared else None

    def _begin_anew(self, who: Character, declarer: Declarer) -> None:
        now, declarer.by_hand = declarer.now, False
        if now:
            take_back(self._live, who, now)
        if now and (now.has_begun or declarer.ahead):
            declarer.last, declarer.now = [word.as_new() for word in now.words] or declarer.last, None
            kinds = ((word, self._rules.kind_of(word.questions[0])) for word in now.words if not word.is_used)
            if unused := [in_words(word, self._rules) for word, kind in kinds if kind in ("rare", "")]:
                self._tell(who, f"Nothing called for this part of {who.name}'s declaration: {listing(unused)}.")
        elif now:
            now.words = [word.as_new() for word in now.words if not (word.is_used and NO_QUESTION in word.questions)]
        declarer.now, declarer.ahead = declarer.ahead or declarer.now, None
        if declarer.now:
            put_in_force(self._live, who, declarer.now)

    def _is_used_up(self, now: Declared, question: Question) -> bool:
        """Where the rules do not say when a declaration ends, it does when a question comes round again."""
        return bool(now.places_for(question.name)) and self._next_place(now, question) is None

    def _next_place(self, now: Declared, question: Question) -> int | None:
        return next((each for each in now.places_for(question.name) if not now.words[each].is_used), None)

    def _standing(self, declarer: Declarer, question: Question) -> tuple[Value] | None:
        """Like a standing answer, it is passed over when it is not on offer."""
        for word in _standing_words(declarer, question):
            if found := _on_offer(question, word) or (question.default,) * (USUAL in word.answers):
                return (found[0],)
        return None

    def _let_stand(self, who: Character, declarer: Declarer, question: Question, value: Value) -> None:
        """It is asked only once, unless the player has said to be asked."""
        if _standing_words(declarer, question) or question.kind != "choice":
            return
        text = USUAL if value == question.default and type(value) is not bool else show(value)
        declarer.amend([word := Word((question.name,), (text,), text.replace("_", " "))])
        label = self._rules.label_of(question.name)
        self._tell(
            who, f"From now on, {who.name}: {in_words(word, self._rules)}. To be asked, declare `{label} {ASK}`."
        )

    def _from(self, now: Declared, who: Character, question: Question) -> tuple[Value] | None:
        place, places = self._next_place(now, question), now.places_for(question.name)
        marked = self._rules.questions.get(question.name)
        if place is not None and question.kind == "several":
            return self._several(now, who, question, [each for each in places if not now.words[each].is_used])
        if place is not None:
            word = now.words[place]
        elif marked and places and (marked.kind == "main" or marked.each_time):
            said = [now.words[each] for each in reversed(places)]
            word = next((each for each in said if _on_offer(question, each)), said[0])
        elif marked and marked.counts and (count := len(now.places_for(marked.counts.text))) > 1:
            answer = marked.if_several.text if marked.if_several else str(count)
            word = Word((question.name,), (answer,), answer)
        else:
            if now.stuck_at == question.name:
                now.stuck_at = now.problem = ""
            return None
        found = _on_offer(question, word)
        if not word.answers:
            return self._put_back(who, now, question.name, "")
        if not found:
            return self._put_back(who, now, question.name, why_not(self._live, who, word, self._aimed_at(now)))
        if len(found) > 1 and not word.takes_first:
            return self._put_back(who, now, question.name, f"`{word.text}` could be {listing(map(show, found))}")
        if place is not None:
            now.words[place] = word._replace(is_used=True)
        now.stuck_at = now.problem = ""
        return found[:1]

    def _several(self, now: Declared, who: Character, question: Question, places: list[int]) -> tuple[Value] | None:
        picks: list[Value] = []
        for word in (now.words[each] for each in places if now.words[each].answers != ("none",)):
            if not (found := _on_offer(question._replace(kind="choice"), word)):
                return self._put_back(
                    who, now, question.name, word.answers and why_not(self._live, who, word, None) or ""
                )
            picks += found
        if len(picks) > question.most:
            return self._put_back(who, now, question.name, f"`{question.name}` takes no more than {question.most}")
        for place in places:
            now.words[place] = now.words[place]._replace(is_used=True)
        now.stuck_at = now.problem = ""
        return (among(question.choices, tuple(picks)),)

    def _aimed_at(self, now: Declared) -> Character | None:
        named = (word.answers[0] for word in reversed(now.words) if word.is_used and word.answers)
        return next((self._live.everyone[each] for each in named if each in self._live.everyone), None)

    def _put_back(self, who: Character, now: Declared, question: str, problem: str) -> tuple[Value] | None:
        if problem and (now.stuck_at, now.problem) != (question, problem):
            self._tell(who, f"{who.name}'s declaration is put back: {problem}.")
        now.stuck_at, now.problem = question, problem
        return None

    def _tell(self, who: Character, text: str) -> None:
        step = Step("say", 0, "", text, f"to {who.name}", task=0, seen_by=frozenset([who.name]))
        self._live.machine.recorder.steps.append(step)


def _on_offer(question: Question, word: Word) -> tuple[Value, ...]:
    if question.kind == "choice":
        by_name = {show(each): each for each in reversed(question.choices)}
        if found := tuple(by_name[each] for each in word.answers if each in by_name):
            return found
    if question.kind == "go":
        return (True,) if "yes" in word.answers else ()
    with suppress(HouseruleError):
        return (read_answer(question, from_python(word.answers[0])),) if len(word.answers) == 1 else ()
    return ()


def _standing_words(declarer: Declarer, question: Question) -> list[Word]:
    held = [each.words for each in (declarer.now, declarer.ahead) if each] or [declarer.last]
    return next(filter(None, ([word for word in words if question.name in word.questions] for words in held)), [])
