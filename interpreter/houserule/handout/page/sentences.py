"""A plain sentence for each change that a house rule makes and has no words for."""

from collections.abc import Sequence

from houserule.handout.english.statements import run_on
from houserule.handout.english.values import figure_words, text_words
from houserule.handout.prose.parts import Key, Part, Parts
from houserule.handout.prose.works import Work
from houserule.handout.render.inline import (
    Words,
    bare,
    fill,
    joined,
    lowered,
    named,
    sentence,
    spoken,
    unstopped,
    words,
)
from houserule.handout.topic import Topic, by_key, of_kind

# Beyond this many letters, a sentence that a machine has made is no help to a player.
_LONGEST = 420
_A_NEW_TRAIT = words("a new trait")
_SKIPPED, _UNUSED = words("this step is skipped"), words("no longer used")
_TRAIT_FACTS = {"default": "starts as", "range": "can be", "lasts": "lasts for"}


class Sentences:
    def __init__(self, topics: Sequence[Topic], now: Parts) -> None:
        self._now, self._topics = now, by_key(topics)

    def of(self, work: Work, changes: Sequence[Key]) -> list[tuple[Words, Words]]:
        """Each with its subject. What several things share, as maneuvers that are alike do, is said once."""
        subjects: dict[Words, list[Words]] = {}
        for key in changes:
            subject, text = self._sentence(key, work)
            if text and subject not in subjects.setdefault(text, []):
                subjects[text].append(subject)
        if len(subjects) > 1:
            # The sentence of the code that uses it names it.
            subjects.pop(_A_NEW_TRAIT, None)
        return [(joined(names, last=" and "), unstopped(text)) for text, names in subjects.items()]

    def _sentence(self, key: Key, work: Work) -> tuple[Words, Words]:
        before, topic = work.parts_before or dict[Key, Part](), self._topics.get(key)
        if key.kind in ("modifier", "condition"):
            subject = words(spoken(key.owner))
        else:
            owner = "each " * (key.owner in self._now.ruleset.states) + spoken(key.owner)
            subject = words(text_words(key.name), owner and f" ({owner})")
        if key not in self._now:
            form = {"modifier": "no longer changes {}", "condition": "no longer refused because {}"}.get(key.kind)
            return subject, fill(form, named(key.name)) if form else _SKIPPED if key.kind == "step" else _UNUSED
        if key.kind == "modifier":
            power = self._topics.get(Key("power", key.owner))
            return subject, power.fact("effect") if power else ()
        if key.kind == "group":
            gone = [named(name) for name in before[key].facts if name not in self._now[key].facts]
            first = Key("trait", next(iter(self._now[key].facts), ""))
            is_shared = first in before and first in self._topics and self._now[first].differs_from(before[first])
            shared = self._changed(first, self._topics[first], before[first].facts) if is_shared else ()
            lost = gone and fill("no longer include {}", joined(gone, last=" or "))
            return subject, joined([shared and words("each ", shared), lost or ()], "; ")
        if topic is None:
            return subject, _SKIPPED if key in before and key.kind == "step" else ()
        is_told_as_changed = key in before and key.kind != "column"
        text = self._changed(key, topic, before[key].facts) if is_told_as_changed else self._new(key, topic, work)
        if len(bare(text)) > _LONGEST:
            text = words("this has changed" if key in before else "this is new", "; see the full reference")
        return subject, text

    def _changed(self, key: Key, topic: Topic, was: dict[str, str]) -> Words:
        facts = self._now[key].facts
        differing = [label for label, text in was.items() if facts.get(label) != text]
        match key.kind:
            case "row" | "maneuver":
                return joined(_now_and_was(spoken(e) * (e != "value"), facts.get(e, ""), was[e]) for e in differing)
            case "trait" | "scene trait" | "input" | "result" | "stat" if not topic.fact("worked out as"):
                if topic.fact("seen only by") == words("the Storyteller"):
                    return ()
                verbs = _TRAIT_FACTS | ({"default": "usually"} if key.kind in ("input", "stat") else {})
                return joined(_now_and_was(verbs[e], facts[e], was[e]) for e in differing if e in verbs)
            case "step":
                return run_on(topic.lines)
            case "formula":
                return words("now ", self._definition(key, topic))
            case "state":
                return joined(fill("{}, go to {}", e.fact("when"), named(e.name)) for e in of_kind(topic.parts, "exit"))
        return self._definition(key, topic)

    def _new(self, key: Key, topic: Topic, work: Work) -> Words:
        match key.kind:
            case "step":
                return words(_place(work, key), run_on(topic.lines))
            case "maneuver":
                return self._maneuver(topic, work)
            case "row":
                columns = of_kind(self._topics[Key("table", key.owner)].parts, "column")
                figures = _figures(topic.figures, _usual(columns), columns)
                return words("new", figures and fill(", with {}", figures))
            case "column":
                cells = self._now[key].facts.items()
                unusual = (f"{text_words(row)} {e}" for row, e in cells if e != bare(topic.fact("usually")))
                but = joined(unusual)
                return words(topic.fact("usually"), " for all", but and fill(", but {}", but))
            case "table":
                rows = (
                    fill("{}: {}", text_words(e.name), _figures(e.figures, {})) for e in of_kind(topic.parts, "row")
                )
                return joined(rows, "; ")
            case "trait" if power := self._topics.get(Key("power", key.name)):
                return power.fact("effect")
            case "trait" | "scene trait" if not topic.fact("worked out as"):
                groups = [spoken(name) for name, e in self._now.ruleset.sheet.groups.items() if key.name in e]
                return words(f"new among the {groups[0]}") if groups else _A_NEW_TRAIT
            case "menu":
                return joined((fill("{}, {}", named(e.name), e.about or _purchase(e)) for e in topic.parts), " ")
            case "pipeline" | "state":
                return run_on([line for step in of_kind(topic.parts, "step") for line in step.lines])
        return self._definition(key, topic)

    def _definition(self, key: Key, topic: Topic) -> Words:
        match key.kind:
            case "formula":
                return lowered(_of_anyone(topic.fact("means"), topic.fact("given")))
            case "trigger":
                return fill("{}: {}", topic.fact("happens"), run_on(topic.lines))
            case "spend":
                return _purchase(topic)
            case "condition" | "requirement":
                return fill("only if {}", topic.fact("only if") or topic.fact("condition"))
        return topic.fact("worked out as")

    def _maneuver(self, topic: Topic, work: Work) -> Words:
        """By how it differs from the one that it is like, or else from its pipeline."""
        like = self._now.ruleset.document.rules.section("maneuvers").section(topic.name).text("like")
        model = self._topics.get(Key("maneuver", like)) or self._topics[Key("pipeline", topic.pipeline)]
        stats = of_kind(self._topics[Key("pipeline", topic.pipeline)].parts, "stat")
        figures = _figures(topic.figures, model.figures or _usual(stats), stats)
        head = fill("a new maneuver, like {}", named(like)) if like else words("a new maneuver")
        own = [each for each in topic.parts if each not in model.parts and each.name != "in general"]
        tests = (fill("only if {}", each.fact("only if")) for each in of_kind(own, "condition"))
        steps = (words(_place(work, Key("step", e.name, topic.name)), run_on(e.lines)) for e in of_kind(own, "step"))
        return joined([words(head, figures and fill(", with {}", figures), "."), *map(sentence, (*tests, *steps))], " ")


def _place(work: Work, step: Key) -> Words:
    side, _, anchor = work.anchors.get((step.owner, step.name), "").partition(" ")
    return fill("{} {}, ", side, named(anchor)) if side else ()


def _of_anyone(text: Words, given: Words) -> Words:
    """“Wits plus alertness”, if a formula has one input and reads only traits of it."""
    places = [at for at, run in enumerate(text) if (run,) == given]
    if any(bare(text[at + 1 : at + 2]) != "’s " for at in places):
        return text
    return tuple(run for at, run in enumerate(text) if at not in places and at - 1 not in places)


def _usual(columns: Sequence[Topic]) -> dict[str, Words]:
    return {each.name: each.fact("usually") for each in columns}


def _figures(figures: dict[str, Words], usual: dict[str, Words], columns: Sequence[Topic] = ()) -> Words:
    """A number has the words of its column, since a `difficulty` of 1 may be one that is added."""
    meanings = {each.name: lowered(unstopped(each.about)) for each in columns if each.about}

    def said(name: str, value: Words) -> Words:
        if name == "value":
            return value
        if bare(value) in ("yes", "no"):
            return figure_words(name, value)
        meaning = meanings.get(name, ()) if bare(value).lstrip("-").isdigit() else ()
        return words(spoken(name), " ", value, meaning and fill(" ({})", meaning))

    return joined(said(name, value) for name, value in figures.items() if value != usual.get(name))


def _purchase(spend: Topic) -> Words:
    only_if = spend.fact("only if") and fill(", if {}", spend.fact("only if"))
    return fill("for {}{}: {}", spend.fact("cost"), only_if, run_on(spend.lines))


def _now_and_was(label: str, now: str, was: str) -> Words:
    return words(f"{label} {now or 'none'} (was {was or 'none'})".strip())
