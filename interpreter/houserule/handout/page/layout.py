"""Lays out the one page."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from houserule.base.spelling import capital, plural
from houserule.handout.chapters import chapter
from houserule.handout.options import option_line, told_by_its_code
from houserule.handout.page.effects import OddsTeller
from houserule.handout.page.house_rules import HouseRule, covers, house_rules_of, own_words
from houserule.handout.page.sentences import Sentences
from houserule.handout.prose.parts import Key
from houserule.handout.prose.section import Line
from houserule.handout.prose.stale import Prose
from houserule.handout.prose.works import Work
from houserule.handout.render.blocks import Block, Bullet, Bullets, Handout, Heading
from houserule.handout.render.inline import (
    Words,
    bare,
    fill,
    joined,
    named,
    one_line,
    prose,
    quiet,
    sentence,
    spoken,
    strong,
    title,
    words,
)
from houserule.handout.topic import Topic, of_kind
from houserule.handout.topics import TopicBuilder
from houserule.model.values import show
from houserule.read.nodes import as_scalars
from houserule.session.loaded import Loaded

_MOST_RULES, _MOST_SENTENCES, _MOST_ACTIONS = 40, 12, 10
_MARK = "◆"


class OnePage:
    def __init__(self, rules: Loaded) -> None:
        self._rules, self._prose = rules, Prose(rules)
        works, games = self._prose.works, self._prose.section.games
        self._games = [each for each in works if each in games or not each.bases]
        self._main = next(each for each in works if rules.document.main in each.files)
        self._by_work = {each: self._split(each) for each in works if each not in self._games}
        self._odds = OddsTeller(rules, self._prose)

    def handout(self) -> Handout:
        entries = [*self._entries(), *self._option_lines()]
        blocks = chapter("House rules", [Bullets(entries)] if entries else [])
        blocks += chapter("Quick reference", list(self._quick_reference()) or list(self._outline()))
        said = (e for credit in reversed(self._rules.ruleset.credits) for e in re.split(r"(?<=\S\S\.)\s+", credit))
        credits = map(prose, dict.fromkeys(said))
        is_marked = any(
            bare(e.text).startswith(_MARK) for each in blocks if isinstance(each, Bullets) for e in each.lines
        )
        small_print = joined(
            [f"{_MARK} marks what the house rules change." * is_marked, *self._odds.small_print(), *credits], " "
        )
        return Handout(title(self._main.name), [self._opening(bool(entries))], blocks, small_print, is_one_page=True)

    def _split(self, work: Work) -> list[HouseRule]:
        """A file is taken whole if its author has told it so, with a sample or with lines of the quick reference."""
        rules, section = house_rules_of(work, self._prose), self._prose.section
        is_told_whole = self._prose.summary(work) and self._has_lines(work) and not any(each.lead for each in rules)
        if rules and (is_told_whole or (len(rules) == 1 and any(e.author is work for e in section.samples.values()))):
            return [HouseRule(work, rules[0].lead, [key for each in rules for key in each.changes])]
        return rules

    def _has_lines(self, work: Work) -> bool:
        return any(line.author is work for line in self._prose.section.lines)

    def _opening(self, has_house_rules: bool) -> Words:
        section, game, main = self._prose.section, self._games[-1], self._main
        option = self._prose.now.get(Key("option", section.edition))
        edition = f", {option.facts['value']} edition" if option and self._is_open(section.edition) else ""
        name = strong(one_line(section.games.get(game) or game.name) + edition)
        about = self._prose.summary(main) if len(self._by_work.get(main, ())) != 1 else ""
        return joined(
            [fill("{} {}.", "House rules for" if has_house_rules else "The rules of", name), prose(about)], " "
        )

    def _entries(self) -> Iterator[Bullet]:
        every = [rule for rules in self._by_work.values() for rule in rules]
        for rule in every[:_MOST_RULES]:
            own = self._by_work[rule.work]
            if len(own) > 1 and rule is own[0] and rule.work is not self._main and self._prose.summary(rule.work):
                yield Bullet(fill("{}. {}", strong(title(rule.work.name)), prose(self._prose.summary(rule.work))))
            yield from filter(None, [self._entry(rule, is_alone=len(own) == 1)])
        if rest := every[_MOST_RULES:]:
            yield Bullet(words(f"The full reference has {plural(len(rest), 'more house rule')}."))

    def _entry(self, rule: HouseRule, is_alone: bool) -> Bullet | None:
        """The author's words, or else a sentence for each change. A new table is given in any case."""
        work = rule.work
        summary = self._prose.summary(work) if is_alone else ""
        own = own_words(rule.lead, work, self._prose) if rule.lead else ""
        about = joined(dict.fromkeys([prose(summary), prose(own)]), " ")
        untold = [key for key in rule.changes if not about or (key.kind == "table" and key in self._prose.now)]
        lines = self._sentences.of(work, untold) if untold and not work.is_ruleset else []
        texts = [sentence(fill("{}: {}", subject, text)) for subject, text in lines]
        if work.is_ruleset and self._has_lines(work):
            about = joined([about, f"Its rules are marked {_MARK} below."], " ")
        label, aside = self._label(rule), ""
        if not about and texts:
            about, (name, bracket, rest) = texts.pop(0), bare(lines[0][0]).partition(" (")
            if name.casefold() == label.casefold():
                about, aside = sentence(lines[0][1]), bracket + rest
        if not about and not work.is_ruleset:
            return None
        if (more := len(texts) - _MOST_SENTENCES) > 0:
            texts[_MOST_SENTENCES:] = [words(f"The full reference has {plural(more, 'more change')}.")]
        odds = self._odds.of_rule(rule, is_alone)
        head = joined([words(strong(label), aside, "."), about], " ")
        return Bullet(head, tuple(map(Bullet, [*texts, *([quiet(odds)] if odds else [])])))

    def _label(self, rule: HouseRule) -> str:
        """A file's name, if it is one rule and the page is not called that."""
        work = rule.work
        is_the_title = work is self._main and not self._prose.summary(work)
        if len(self._by_work[work]) == 1 and not is_the_title:
            return title(work.name)
        key = rule.lead or rule.changes[0]
        return title(key.name if rule.lead or key.kind not in ("modifier", "condition") else key.owner)

    def _option_lines(self) -> Iterator[Bullet]:
        """The options that are new, or not as the game and its shipped systems have them."""
        now, works = self._prose.now, self._prose.works
        wholes = [each for each in reversed(works) if each in self._games or each.is_ruleset]
        for name, value in now.options.items():
            key = Key("option", name)
            usual = next((each.parts for each in wholes if key in each.changes), None)
            is_usual = usual is not None and name in usual.options and usual.options[name] == value
            if is_usual or name == self._prose.section.edition or not self._is_open(name):
                continue
            about = "" if (key, "about") in self._prose.stale else now[key].prose.get("about", "")
            was = usual[key].facts["value"] if usual and key in usual else ""
            line = option_line(name, words(now[key].facts["value"]), words(was), prose(about))
            line = line if about else joined([line, told_by_its_code(name, now, self._topics)], " ")
            other = (usual.options if usual else {}).get(name, False if value is True else None)
            yield Bullet(joined([line, () if other is None else quiet(self._odds.of_option(name, other))], " "))

    def _is_open(self, option: str) -> bool:
        return self._rules.ruleset.options.traits[option].seen_by == "everyone"

    @cached_property
    def _topics(self) -> list[Topic]:
        return self._prose.without_stale(TopicBuilder(self._rules.program, self._rules.options).topics())

    @cached_property
    def _sentences(self) -> Sentences:
        return Sentences(self._topics, self._prose.now)

    def _quick_reference(self) -> Iterator[Block]:
        for heading, own in groupby(self._prose.lines, lambda line: line.heading):
            yield Heading(3, one_line(heading), ("quick reference", heading))
            yield Bullets(list(map(self._line, own)))

    def _line(self, line: Line) -> Bullet:
        """One that may be false points to what has changed it."""
        text, causes = prose(line.text), sorted(self._prose.causes_for_line(line))
        if causes:
            names = [name for cause in causes for name in self._told_under(cause, line.author)]
            if len(own := self._by_work.get(line.author, [])) == 1 and not line.author.is_ruleset:
                names.insert(0, self._label(own[0]))
            see = joined(map(named, dict.fromkeys(names)), last=" and ")
            where = words(see, ", above") if see else words("the full reference")
            text = (
                fill("{} But see {}.", text, where) if self._prose.is_only_qualified(line) else fill("See {}.", where)
            )
        mark = f"{_MARK} " if causes or line.author in self._by_work or self._is_chosen(line) else ""
        return Bullet(fill("{}{}. {}", mark, strong(one_line(line.name)), text))

    def _is_chosen(self, line: Line) -> bool:
        """Whether it is the wording for an option that is not as its author has it."""
        usual, edition = line.author.parts.options if line.author.parts else {}, self._prose.section.edition
        wanted = ((key.text, as_scalars(values, "an option")) for key, values in line.options if key.text != edition)
        return any(show(usual.get(name)) not in [each.text for each in values] for name, values in wanted)

    def _told_under(self, cause: Key, author: Work) -> list[str]:
        """The house rule or the option on this page that tells of a change."""
        work = self._prose.blame(cause, author)
        if work and work.is_ruleset:
            return []
        rules = self._by_work.get(work, []) if work else []
        if found := [each for each in rules if cause.kind != "option" and any(covers(e, cause) for e in each.changes)]:
            return [self._label(min(found, key=lambda each: cause not in each.changes))]
        now = self._prose.now
        options = [cause.name] if cause.kind == "option" else now[cause].code.fields if cause in now else ()
        return [title(name) for name in sorted(options) if name in now.options and self._is_open(name)]

    def _outline(self) -> Iterator[Block]:
        """For rules with no quick reference of their own."""
        turn = []
        for state in of_kind(self._topics, "state"):
            if steps := ", then ".join(spoken(each.name) for each in of_kind(state.parts, "step")):
                turn.append((state, state.about or words(capital(steps), ".")))
        actions = [(each, each.about) for each in self._topics if each.kind in ("pipeline", "maneuver") and each.about]
        for heading, told in (("The turn", turn), ("What you can do", actions[:_MOST_ACTIONS])):
            if told:
                yield Heading(3, heading, ("quick reference", heading))
                yield Bullets([Bullet(fill("{}. {}", strong(title(each.name)), text)) for each, text in told])
