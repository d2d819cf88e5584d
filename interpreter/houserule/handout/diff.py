"""The chapters that say only what differs from the base: what is new, what has changed, and what is gone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from houserule.handout.chapters import CHAPTERS, chapter, diagram, turn
from houserule.handout.render.blocks import Block, Bullet, Bullets, Heading
from houserule.handout.render.inline import (
    Words,
    bare,
    fill,
    joined,
    named,
    quiet,
    spoken,
    strong,
    title,
    unstopped,
    words,
)
from houserule.handout.topic import Topic, of_kind, out_of_order, place_of

_SECTIONS = ("state", "pipeline", "menu", "table")
_ONE_LINE, _LONGEST_OLD = 100, 300
_TOLD_ELSEWHERE = ("refusal", "modified by")
_KINDS = {
    "exit": "way on to",
    "formula": "term",
    "free action": "action at any time",
    "pipeline": "procedure",
    "power": "power or condition",
    "requirement": "limit",
    "spend": "thing to buy",
    "state": "part of the turn",
    "trigger": "thing that happens by itself",
}


def changed_chapters(now: Sequence[Topic], before: Sequence[Topic]) -> list[Block]:
    old, kept = {each.key: each for each in before}, {each.key for each in now}
    added, gone = [each for each in now if each.key not in old], [each for each in before if each.key not in kept]
    pairs = [(each, old[each.key]) for each in now if each.key in old]
    blocks: list[Block] = []
    for heading, lay_out, kinds in CHAPTERS:
        if lay_out is turn:
            blocks += chapter(heading, diagram(now) if diagram(now) != diagram(before) else [])
            continue
        # New maneuvers are shown against the usual stats of their pipeline, old or new.
        pipelines = [_stats_alone(each) for each, _ in pairs if each.kind == "pipeline" and "maneuver" in kinds]
        new = [_marked_new(block) for block in lay_out(_with_unusual_figures(added, pipelines) + pipelines)]
        if new and not isinstance(new[0], Heading):
            new.insert(0, Heading(3, "New", ("new", heading)))
        blocks += chapter(heading, [*_changed(heading, kinds, pairs), *new, *_removed(heading, kinds, gone)])
    return blocks


def _stats_alone(pipeline: Topic) -> Topic:
    """Players know the rest of it."""
    stats = [replace(each, about=(), ruling=()) for each in of_kind(pipeline.parts, "stat")]
    return Topic("pipeline", pipeline.name, parts=stats)


def _with_unusual_figures(added: Sequence[Topic], pipelines: Sequence[Topic]) -> list[Topic]:
    """Leaves out each stat in which all the new maneuvers of a pipeline are as usual."""
    usual = {(each.name, stat.name): stat.fact("usually") for each in pipelines for stat in each.parts}
    kept = {
        (e.pipeline, name) for e in added for name, value in e.figures.items() if usual.get((e.pipeline, name)) != value
    }
    return [replace(e, figures={n: value for n, value in e.figures.items() if (e.pipeline, n) in kept}) for e in added]


def _changed(heading: str, kinds: Sequence[str], pairs: Sequence[tuple[Topic, Topic]]) -> Iterator[Block]:
    """Large things have a section each, and the rest share one."""
    usual = {now.name: _usual_figures(now, was) for now, was in pairs if now.kind == "pipeline"}
    small = []
    for now, was in pairs:
        if now.kind == "pipeline" and "maneuver" in kinds:
            stats = (replace(each, parts=of_kind(each.parts, "stat")) for each in (now, was))
            if lines := list(_part_differences(*stats)):
                small.append(_under(strong(f"All {spoken(now.name)} maneuvers"), lines))
        if now.kind not in kinds or (now.told_by_group and was.told_by_group):
            continue
        lines = _differences(now, was, usual.get(now.pipeline, {}))
        if lines and now.kind in _SECTIONS:
            name = f"the turn: {spoken(now.name)}" if now.kind == "state" else spoken(now.name)
            yield Heading(3, f"Changed: {name}", ("action", now.name) if now.kind == "pipeline" else now.key)
            yield Bullets(lines)
        elif lines:
            small.append(_under(strong(title(now.name)), lines))
    if small:
        yield from (Heading(3, "Changed", ("changed", heading)), Bullets(small))


def _removed(heading: str, kinds: Sequence[str], gone: Sequence[Topic]) -> list[Block]:
    lines = [
        Bullet(fill("{}: {}.", title(_KINDS.get(kind, kind)), names))
        for kind in kinds
        if (names := joined(strong(title(each.name)) for each in of_kind(gone, kind)))
    ]
    return [Heading(3, "Removed", ("removed", heading)), Bullets(lines)] if lines else []


def _usual_figures(now: Topic, was: Topic) -> dict[str, tuple[Words, Words]]:
    """For each stat or column whose usual value is new or has changed, that value and the old one."""
    old = {each.key: each.fact("usually") for each in was.parts}
    pairs = ((each.name, each.fact("usually"), old.get(each.key, ())) for each in now.parts)
    return {name: (ours, theirs) for name, ours, theirs in pairs if ours and ours != theirs}


def _under(head: Words, lines: Sequence[Bullet]) -> Bullet:
    """A few short lines run on after their head."""
    if any(each.below for each in lines) or (
        len(lines) > 1 and sum(len(bare(each.text)) for each in lines) > _ONE_LINE
    ):
        return Bullet(head, tuple(lines))
    return Bullet(fill("{}. {}", head, joined((each.text for each in lines), " ")))


def _marked_new(block: Block) -> Block:
    if isinstance(block, Heading) and block.level == 3:
        return block._replace(text=f"New: {block.text[:1].lower()}{block.text[1:]}")
    return block


def _facts(topic: Topic) -> list[tuple[tuple[str, str], Words]]:
    """A figure may have the same name as a fact, so each key says which it is."""
    return [
        *((("fact", label), text) for label, text in topic.facts.items() if label not in _TOLD_ELSEWHERE),
        *((("figure", label), text) for label, text in topic.figures.items()),
    ]


def _differences(now: Topic, was: Topic, usual: dict[str, tuple[Words, Words]]) -> list[Bullet]:
    """A figure that only follows the `usual` one is not listed, and one that no longer follows it is."""
    ours, theirs = (dict(_facts(each)) for each in (now, was))
    lines = []
    for key in ours | theirs:
        new, old = ours.get(key, ()), theirs.get(key, ())
        followed = usual.get(key[1]) if key[0] == "figure" else None
        if followed and new == old == followed[1]:
            lines.append(Bullet(fill("{}: still {}.", title(key[1]), new)))
        elif new != old and (new, old) != followed:
            before = quiet(fill(" (was: {})", unstopped(old)) if old else words(" (new)"))
            before = before if len(bare(old)) <= _LONGEST_OLD else ()
            lines.append(Bullet(fill("{}: {}{}.", title(key[1]), unstopped(new) or "no longer applies", before)))
    # The old words are never repeated, since they may be false now.
    for label, new, old in (("About", now.about, was.about), ("Ruling", now.ruling, was.ruling)):
        lines += [Bullet(fill("{}: {}", label, new))] if new and new != old else []
    if now.lines != was.lines:
        lines += [_code("Now:", now.lines), *_old_code(was.lines)]
    return lines + list(_part_differences(now, was))


def _code(label: str, lines: Sequence[Bullet], was: bool = False) -> Bullet:
    def faded(line: Bullet) -> Bullet:
        return Bullet(quiet(line.text), tuple(map(faded, line.below))) if was else line

    if len(lines) == 1 and not lines[0].below:
        return faded(Bullet(joined([label, lines[0].text], " ")))
    return faded(Bullet(words(label), tuple(lines)) if lines else Bullet(words(label, " nothing happens.")))


def _old_code(lines: Sequence[Bullet]) -> tuple[Bullet, ...]:
    """Nothing if it is long: the base's own handout has it."""
    return (_code("Was:", lines, was=True),) if _length(lines) <= _LONGEST_OLD else ()


def _length(lines: Sequence[Bullet]) -> int:
    return sum(len(bare(each.text)) + _length(each.below) for each in lines)


def _part_differences(now: Topic, was: Topic) -> Iterator[Bullet]:
    old, kept = {each.key: each for each in was.parts}, {each.key for each in now.parts}
    usual = _usual_figures(now, was)
    for kind in dict.fromkeys(each.kind for each in now.parts):
        parts = of_kind(now.parts, kind)
        is_ordered = kind in ("step", "exit") and now.kind != "maneuver"
        moved = out_of_order(parts, of_kind(was.parts, kind)) if is_ordered else set()
        for index, each in enumerate(parts):
            place = fill(", {}", place_of(index, parts)) if is_ordered else ()
            if each.key not in old:
                yield _whole("New", each, place)
                continue
            lines = tuple(_differences(each, old[each.key], usual))
            if each.key in moved:
                yield Bullet(words(_head("Moved", each), place), lines)
            elif lines:
                yield Bullet(_head("Changed", each), lines) if each.lines else _under(_head("Changed", each), lines)
    yield from (_whole("Removed", each) for each in was.parts if each.key not in kept)


def _head(change: str, topic: Topic) -> Words:
    return fill("{} {} {}", strong(change), _KINDS.get(topic.kind, topic.kind), named(topic.name))


def _whole(change: str, topic: Topic, place: Words = ()) -> Bullet:
    place = place or (topic.fact("place") and fill(", {}", topic.fact("place")))
    told = (fill("{} {}", spoken(key[1]), text) for key, text in _facts(topic) if key != ("fact", "place"))
    facts = joined(told, "; ")
    text = words(_head(change, topic), place, facts and fill(": {}", facts), ".")
    text = text if change == "Removed" else joined([text, quiet(topic.notes)], " ")
    return Bullet(text, _old_code(topic.lines) if change == "Removed" and topic.lines else topic.lines)
