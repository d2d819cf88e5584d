"""What `check` has to say about the handout: notes that ask for new words, and faults in a `handout` section."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from houserule.base.diagnostics import Diagnostic, diagnose, warning
from houserule.base.source import Span
from houserule.base.spelling import listing, suggest
from houserule.handout.left_out import LeftOut
from houserule.handout.page.house_rules import changes_in_force, covers, house_rules_of
from houserule.handout.prose.dependencies import figures_in
from houserule.handout.prose.parts import Key, Parts
from houserule.handout.prose.stale import Prose, Stale
from houserule.handout.prose.works import Work
from houserule.handout.render.inline import spoken
from houserule.model.values import show
from houserule.read.nodes import Scalar, as_scalars

_MOST_QUOTED, _LONGEST_QUOTE = 3, 110


def notes(prose: Prose) -> Iterator[Diagnostic]:
    """One for each change in a user's file for which the handout leaves something out."""
    lost: dict[tuple[Span, str], dict[str, str]] = {}

    @cache
    def told_by(work: Work) -> list[Key]:
        return [key for rule in house_rules_of(work, prose) if rule.lead for key in rule.changes]

    def is_told(cause: Key, work: Work, by_any_words: bool) -> bool:
        """Whether its author has new words for a change. Those of the whole file serve only on the one page."""
        if any(covers(each, cause) for each in told_by(work)) or (by_any_words and work.head.text("about")):
            return True
        fields = prose.now[cause].code.fields if cause in prose.now and cause.kind != "option" else ()
        options = [
            *(Key("option", name) for name in fields),
            *([cause] if by_any_words and cause.kind == "option" else []),
        ]
        return any(e in work.changes and e in prose.now and "about" in prose.now[e].prose for e in options)

    def note(causes: Iterable[Key], author: Work, name: str, what: str, text: str, by_any_words: bool = False) -> None:
        blamed = ((cause, prose.blame(cause, author)) for cause in sorted(causes))
        for cause, work in blamed:
            if work and not work.source.shipped and not is_told(cause, work, by_any_words):
                quote = " ".join(text.split())
                quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}..."
                place = next((e for e in lost if e[0] == work.span_of(cause)), None) or _asking(cause, work, prose)
                lost.setdefault(place, {}).setdefault(name, f'{what} "{quote}"')
                return

    left_out = LeftOut(prose.now.ruleset)
    for each in prose.stale.values():
        if not _is_moot(each) and each.key.name not in left_out.formulas | left_out.traits:
            note(each.causes, each.author, str(each.key), f"The {each.field} of `{each.key}`:", each.text)
    for work in prose.works:
        if work.bases and not work.source.shipped and (about := work.head.text("about")):
            note(prose.causes_for_summary(work), work, work.name, f"The about of {work.source.name}:", about, True)
    for line in (each for each in prose.lines if not prose.is_only_qualified(each)):
        what = f"The line `{line.name}`, under `{line.heading}` in the quick reference:"
        note(prose.causes_for_line(line), line.author, line.name, what, line.text, True)
    for (span, advice), words in sorted(lost.items(), key=lambda each: (each[0][0].source.name, each[0][0].start)):
        yield _note(span, advice, words)


def _asking(cause: Key, work: Work, prose: Prose) -> tuple[Span, str]:
    """The place of a change, and the way to give it words."""
    key = next((each for each in changes_in_force(work, prose) if covers(each, cause)), cause)
    if key not in prose.now or key.kind in ("row", "condition"):
        name = spoken(key.owner if key.kind == "condition" else key.name)
        advice = f"Say what this does under `rulings`, in a sentence that has “{name}” in it."
    else:
        rest = {"step": ", beside a `do` that holds its code", "formula": ", beside an `is` that holds its code"}
        advice = f"Say what this does in an `about`{rest.get(key.kind, '')}."
    return work.span_of(cause), advice


def _note(span: Span, advice: str, words: dict[str, str]) -> Diagnostic:
    quoted = list(words.values())[:_MOST_QUOTED]
    rest = [f"`{name}`" for name in list(words)[_MOST_QUOTED:]]
    vouching = f"handout: {{still_true: [{', '.join(words)}]}}"
    hint = f"{advice} If the old words still hold, write `{vouching}`."
    found = diagnose(span, "stale-words", "the handout leaves out words that this may have made false", hint, "note")
    return replace(found, notes=(*quoted, *([f"Also those of {listing(rest)}."] if rest else [])))


def _is_moot(stale: Stale) -> bool:
    """A ruling on an option is about its default, and a table that has chosen needs none."""
    return (
        stale.key.kind == "option"
        and stale.key in stale.causes
        and (stale.field == "ruling" or not figures_in(stale.text))
    )


def section_faults(prose: Prose, work: Work) -> Iterator[Diagnostic]:
    """The names in a work's `handout` that stand for nothing."""
    parts = work.parts or prose.now
    lines = [line for line in prose.section.lines if line.author is work]
    others = [*(line.name for line in prose.section.lines), *(each.name for each in prose.works)]
    own = {each.span.source for each in work.files}
    for line in lines:
        yield from _unknown((each for each in line.rests_on if each.span.source in own), parts)
        for key, values in line.options:
            yield from _option_faults(key, as_scalars(values, "an option"), parts)
    for section in work.sections:
        yield from _unknown(as_scalars(section.get("still_true"), "`still_true`"), parts, others)
        for key, names in section.section("rests_on"):
            yield from _unknown([key], parts, ["about"])
            yield from _unknown(as_scalars(names, "`rests_on`"), parts)
        if edition := section.scalar("edition"):
            yield from _option_faults(edition, (), parts)


def _unknown(names: Iterable[Scalar], parts: Parts, others: Iterable[str] = ()) -> Iterator[Diagnostic]:
    for name in names:
        if not parts.named(name.text) and name.text not in others:
            hint = suggest(name.text, [*parts.names, *others], "Write a stage as `PIPELINE.STAGE`.")
            yield warning(name.span, "unknown-name", f"these rules have nothing called `{name.text}`", hint)


def _option_faults(name: Scalar, values: Iterable[Scalar], parts: Parts) -> Iterator[Diagnostic]:
    options = parts.ruleset.options.traits
    if (option := options.get(name.text)) is None:
        yield warning(
            name.span, "unknown-name", f"there is no option called `{name.text}`", suggest(name.text, options)
        )
        return
    choices = [show(each) for each in option.choices or ((True, False) if option.type.kind == "truth" else ())]
    for each in values if choices else ():
        if each.text not in choices:
            hint = suggest(each.text, choices, f"It can be {listing(choices)}.")
            yield warning(each.span, "not-a-choice", f"`{name.text}` cannot be `{each.text}`", hint)
