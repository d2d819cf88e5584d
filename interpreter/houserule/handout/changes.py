"""Sets some rules against their base, for `--changes`."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from houserule.base.diagnostics import RuleError
from houserule.compiler.program import Program
from houserule.handout.chapters import chapter
from houserule.handout.diff import changed_chapters
from houserule.handout.options import option_line, told_by_its_code
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.prose.stale import Prose
from houserule.handout.render.blocks import Block, Bullet, Bullets, Paragraph
from houserule.handout.render.inline import fill, joined, title, words
from houserule.handout.topic import Topic, of_kind
from houserule.handout.topics import TopicBuilder
from houserule.lint.check import check_program
from houserule.machine.sheets.cast import default_sheet
from houserule.machine.world import Sheet
from houserule.model.builders.ruleset import build_ruleset
from houserule.model.values import Value
from houserule.session.bases import document_of, files_that_players_know
from houserule.session.loaded import Loaded


class Difference:
    """An option is one line, so both sides are taken with it set alike."""

    def __init__(self, rules: Loaded, prose: Prose) -> None:
        self._rules, self._prose, self._base = rules, prose, _base_of(rules)
        self.base = self._base.ruleset

    def blocks(self) -> list[Block]:
        in_force = self._prose.now.options
        theirs = self._base.ruleset.options.traits
        shared = {name: each for name, each in in_force.items() if name in theirs and _fits(each, name, self._base)}
        sheet = _sheet(self._base, shared)
        now, before = self._own_topics({}), TopicBuilder(self._base, sheet).topics()
        options = self._option_lines(now)
        changed = self._prose.now.changes_since(Parts(self.base, sheet))
        now = _as_before(now, before, self._prose.now.keys() - changed)
        now = [self._against_its_model(each, now) if Key("maneuver", each.name) in changed else each for each in now]
        if switches := {name: False for name, each in in_force.items() if name not in theirs and each is True}:
            now = _without_what_is_switched(now, self._own_topics(switches), before)
        # A ruling that is left out has not been removed.
        kept = {each.key for each in of_kind(now, "option")}
        kept |= {(key.kind, key.name) for key, _ in self._prose.stale if key.kind == "ruling"}
        now, before = ([each for each in side if each.key not in kept] for side in (now, before))
        blocks = chapter("Options", [Bullets(options)] if options else []) + changed_chapters(now, before)
        return blocks or [Paragraph(words("Nothing differs."))]

    def _own_topics(self, options: dict[str, Value]) -> list[Topic]:
        program = self._rules.program
        return self._prose.without_stale(
            TopicBuilder(program, _sheet(program, self._prose.now.options | options)).topics()
        )

    def _against_its_model(self, topic: Topic, now: Sequence[Topic]) -> Topic:
        """A new maneuver does not repeat the conditions and steps of an old one that it is like."""
        if topic.kind != "maneuver" or topic.name in self.base.maneuvers:
            return topic
        like = self._rules.document.rules.section("maneuvers").section(topic.name).text("like")
        model = next((each for each in of_kind(now, "maneuver") if each.name == like), None)
        if not model or not model.parts or any(each not in topic.parts for each in model.parts):
            return topic
        about = joined([topic.about, fill("The conditions and steps of {} hold here too.", title(like))], " ")
        return replace(topic, about=about, parts=[each for each in topic.parts if each not in model.parts])

    def _option_lines(self, now: Sequence[Topic]) -> list[Bullet]:
        was = {each.name: each.fact("in force") for each in TopicBuilder(self._base, _sheet(self._base, {})).options()}
        lines = []
        for each in of_kind(now, "option"):
            if (value := each.fact("in force")) != was.get(each.name):
                about = each.about or each.ruling
                code = () if about else told_by_its_code(each.name, self._prose.now, now)
                lines.append(Bullet(joined([option_line(each.name, value, was.get(each.name, ()), about), code], " ")))
        return lines


def _fits(value: Value, name: str, base: Program) -> bool:
    declared = base.ruleset.options.traits[name]
    return type(value) is type(declared.default) and (declared.choices is None or value in declared.choices)


def _sheet(program: Program, options: dict[str, Value]) -> Sheet:
    layout = program.ruleset.options
    return tuple(options.get(name, each) for name, each in zip(layout.stored, default_sheet(layout), strict=True))


def _as_before(
    now: Sequence[Topic], before: Sequence[Topic], unchanged: Collection[Key], owner: str = ""
) -> list[Topic]:
    """Code that was not touched may read otherwise, since a formula's fixed value is written into it."""
    was, kept = {each.key: each for each in before}, []
    for each in now:
        is_untouched = each.kind in ("step", "formula", "condition") and Key(each.kind, each.name, owner) in unchanged
        if (old := was.get(each.key)) is None:
            kept += [] if is_untouched and each.kind == "formula" else [each]
        elif is_untouched:
            kept.append(replace(each, facts=old.facts, lines=old.lines))
        else:
            kept.append(replace(each, parts=_as_before(each.parts, old.parts, unchanged, each.name)))
    return kept


def _without_what_is_switched(now: Sequence[Topic], off: Sequence[Topic], before: Sequence[Topic]) -> list[Topic]:
    """Puts back each topic, or part of one, that would be as it was if the new switches were off."""
    if_off, was = ({each.key: each for each in side} for side in (off, before))
    kept = []
    for each in now:
        if each.kind == "option" or if_off.get(each.key) != was.get(each.key):
            parts = (side[each.key].parts if each.key in side else () for side in (if_off, was))
            kept.append(replace(each, parts=_without_what_is_switched(each.parts, *parts)) if each.key in was else each)
        elif each.key in was:
            kept.append(was[each.key])
    return kept


def _base_of(rules: Loaded) -> Program:
    files = files_that_players_know(rules)
    program = Program(build_ruleset(document_of(rules, files)))
    # A house rule may have replaced the very code that is at fault.
    findings = [] if all(each.span.source.shipped for each in files) else check_program(program)
    if errors := [each for each in findings if each.severity == "error"]:
        raise RuleError(errors)
    return program
