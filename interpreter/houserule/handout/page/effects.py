"""Says what each house rule and option on the page does to the odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from houserule.handout.page.house_rules import HouseRule
from houserule.handout.page.odds import Comparison, Shift, Solver, declared_options, plain_samples
from houserule.handout.page.reach import may_move
from houserule.handout.prose.section import Sample
from houserule.handout.prose.stale import Prose
from houserule.handout.render.inline import Words, fill, joined, one_line, prose, words
from houserule.model.values import Value, plain
from houserule.read.document import Document, merged
from houserule.read.nodes import Mapping, mapping_from_python
from houserule.session.bases import document_of
from houserule.session.loaded import Loaded

_MOST_WITH_ODDS, _MOST_SHIFTS = 12, 2


class OddsTeller:
    """Each rule is taken away by itself, so the figure with it is the one that holds at the table."""

    def __init__(self, rules: Loaded, prose: Prose) -> None:
        self._rules, self._prose = rules, prose
        self._options = declared_options(rules.ruleset, rules.written_options)
        self._asked = 0
        self._shown: list[Shift] = []
        self._too_big: set[Sample] = set()

    def of_rule(self, rule: HouseRule, is_alone: bool) -> Words:
        """One that other files cannot do without is taken over its own bases."""
        if (now := self._solver_if_allowed()) is None:
            return ()
        work, rules, in_force, lead = rule.work, self._rules, self._prose.now.options, "Odds."
        # An option has a line of its own, unless it is part of a system.
        held = (name for name in in_force if not work.is_ruleset or name == self._prose.section.edition)
        options = self._with({name: in_force[name] for name in held})
        is_built_on = work.is_ruleset and any(work.source in e.known for e in self._prose.works if e is not work)
        before = None if is_built_on else Solver.of(self._without(rule, is_alone), options)
        if before is None and is_alone:
            own = tuple(file for file in rules.document.files if file.span.source in work.known)
            now, before = (Solver.of(document_of(rules, files), options) for files in (own, work.bases))
            lead = "Odds, by itself."
        if now is None or before is None:
            return ()
        moves = bool if work.is_ruleset else partial(may_move, rule, self._prose.now)
        comparison = Comparison(now, before, self._samples, moves)
        own_samples = [each for each in self._samples if each.author is work]
        shifts = comparison.shifts(own_samples, may_be_new=is_alone)
        if not work.is_ruleset and not any(each.sample in own_samples for each in shifts):
            new = comparison.shifts_of_what_is_new(rule, self._prose.now)
            told = [(each.before, each.after) for each in shifts]
            new = (each for each in new if (each.before, each.after) not in told)
            shifts += islice(new, max(0, _MOST_SHIFTS - len(shifts)))
        self._shown += shifts
        self._too_big |= now.too_big | before.too_big
        return joined([lead, *(each.text for each in shifts)], " ") if shifts else ()

    def of_option(self, name: str, otherwise: Value) -> Words:
        if (now := self._solver_if_allowed()) is None:
            return ()
        before = now.under(self._with({name: otherwise}))
        shifts = Comparison(now, before, self._samples).shifts(most=1)
        self._shown += shifts
        self._too_big |= now.too_big | before.too_big
        return joined(each.text for each in shifts)

    def small_print(self) -> Iterator[Words]:
        if self._shown:
            yield words("Odds are exact, and go from without a rule to with it.")
        if self._asked > _MOST_WITH_ODDS:
            yield words(f"Only the first {_MOST_WITH_ODDS} rules were tried for odds.")
        for name in sorted({one_line(each.name.text) for each in self._too_big}):
            yield fill("Some odds of {} are left out, since it can go too many ways.", name)
        yield from dict.fromkeys(prose(each.sample.cast_about) for each in self._shown if each.sample.people)

    def _without(self, rule: HouseRule, is_alone: bool) -> Document:
        document, work = self._rules.document, rule.work
        if is_alone:
            files = tuple(file for file in document.files if file not in work.files)
        else:
            files = tuple(work.without(rule.changes) if file is work.head else file for file in document.files)
        return replace(merged(files, document.bases, files[-1]), limits=document.limits)

    def _with(self, options: dict[str, Value]) -> Mapping:
        changed = mapping_from_python({name: plain(value) for name, value in options.items()}, "options")
        return Mapping(changed.span, self._options.entries | changed.entries)

    def _solver_if_allowed(self) -> Solver | None:
        self._asked += 1
        return self._solver if self._asked <= _MOST_WITH_ODDS else None

    @cached_property
    def _solver(self) -> Solver | None:
        """None where odds could give away an option that only the Storyteller may see."""
        is_open = all(each.seen_by == "everyone" for each in self._rules.ruleset.options.traits.values())
        return Solver.of(self._rules.document, self._options) if is_open else None

    @cached_property
    def _samples(self) -> list[Sample]:
        return list(self._prose.section.samples.values()) or plain_samples(self._rules.ruleset)
