"""Reads one sheet as a person wrote it, into values under their traits' own names."""

from dataclasses import replace

from houserule.base.spelling import listing
from houserule.machine.sheets.aliases import LIKE, loosely
from houserule.machine.sheets.draft import Draft, note_lines, text_of
from houserule.machine.sheets.placing import place_all
from houserule.model.coerce import as_truth
from houserule.model.sheet_forms import Heading
from houserule.model.values import show
from houserule.read.casts.grid import Cell
from houserule.read.casts.phrases import is_nothing, read_items, read_phrase, read_rating
from houserule.read.nodes import Entry, Mapping, Node, Scalar, as_items

_TICKS = dict.fromkeys(("x", "y", "✓", "✔", "☒", "☑", "1"), "yes") | dict.fromkeys(("n", "☐", "0"), "no")
_WORDS_IN_PROSE = 3


def read_loosely(draft: Draft, entries: list[Entry]) -> None:
    """A value that its trait takes as it stands is passed on untouched, and so is one that can only be an error."""
    reader = _Reader(draft)
    for key, node in entries:
        reader.read(key, node)
    reader.read_lone_ratings()
    # These fill what is left, so those that have only one place go first.
    for key, node, heading in reader.later:
        reader.read_late(key, node, heading)
    _fill_pairs(draft)
    _check_signs(draft)
    if entries:
        draft.finish(entries[0].value.span)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.later: list[tuple[Scalar, Node, Heading]] = []
        self._lone: list[tuple[Scalar, Node, Heading]] = []
        self._draft, self._words = draft, draft.words

    def read(self, key: Scalar, node: Node) -> None:
        draft, words = self._draft, self._words
        is_own = words.spelling.find(key.text)
        if words.is_note_heading(key.text) and (draft.forgives or is_own):
            draft.notes += note_lines(node)
            if not (draft.forms.notes or is_own):
                draft.notice("left_out", node.span, f"`{key.text}` is left out, since these rules keep no notes")
        elif heading := words.heading(key.text):
            self._read_under(key, node, heading)
        elif is_own == LIKE:
            draft.set(LIKE, key, node)
        elif isinstance(node, Scalar) and self._read_compound(key, node):
            return
        elif key.text or not draft.forgives:
            draft.unknown(key, node, f"{key.text}: {text_of(node)}")
        else:
            draft.keep(node.span, text_of(node), text_of(node))

    def read_lone_ratings(self) -> None:
        """A lone figure is both what is left and the most, unless another heading says what is left."""
        given = set(self._draft.entries)
        for key, node, heading in self._lone:
            self._read_value(key, node, heading.out_of if heading.to[0] in given else heading.to[0], heading)

    def read_late(self, key: Scalar, node: Node, heading: Heading) -> None:
        draft = self._draft
        numbers = [each for each in heading.to if draft.traits[each].type.kind == "number"]
        if numbers and isinstance(node, Scalar) and read_rating(node.text):
            trait = next((each for each in numbers if each not in draft.entries), numbers[0])
            self._read_value(key, node, trait, heading)
        elif numbers and isinstance(node, Scalar) and self._is_group(node):
            self._read_group(key, node, "")
        else:
            place_all(draft, key, node, heading)

    def _read_under(self, key: Scalar, node: Node, heading: Heading) -> None:
        draft, trait = self._draft, heading.to[0]
        if heading.named_in and heading.named_in not in draft.entries:
            draft.set(heading.named_in, key, Scalar(key.span, key.text))
        if trait == draft.forms.notes:
            draft.keep(key.span, f"{key.text}: {text_of(node)}", key.text, value=text_of(node))
        elif isinstance(node, Cell) and node.flaw and trait not in draft.traits:
            draft.notice("error", node.span, *node.flaw, code="bad-cell")
        elif trait not in draft.traits:
            self._read_group(key, node, trait)
        elif isinstance(node, Cell) and (node.flaw or node.is_literal or node.text.startswith(("{", "["))):
            own = self._words.spelling.find(key.text)
            draft.set(own if own and own in heading.to else trait, key, node)
        elif heading.is_full and heading.out_of and len(heading.to) == 1 and _is_lone_rating(node):
            self._lone.append((key, node, heading))
        elif len(heading.to) > 1 and not (self._words.spelling.find(key.text) == trait and self._is_first(trait, node)):
            self.later.append((key, node, heading))
        else:
            self._read_value(key, node, trait, heading)

    def _is_first(self, trait: str, node: Node) -> bool:
        return trait not in self._draft.entries and self._words.takes(trait, node)

    def _read_compound(self, key: Scalar, node: Scalar) -> bool:
        """`Climbing (Walls): 4`, `Luck/Fate: 3/2`, or an unknown heading over ratings that the rules know."""
        draft, phrase = self._draft, read_phrase(key.text)
        if phrase.aside and not phrase.rating and draft.forgives and (heading := self._words.heading(phrase.name)):
            trait = heading.to[0]
            if trait in draft.entries:
                return False
            self._read_under(replace(key, text=phrase.name), node, heading)
            if trait in draft.traits and not isinstance(key, Cell):
                self._read_aside(trait, Scalar(key.span, phrase.aside), f"{key.text}: {node.text}")
            else:
                draft.notice("guessed", key.span, f"`{key.text}` is read as `{trait}`")
            return True
        if phrase.rating and isinstance(key, Cell) and draft.forgives and self._words.holds(phrase.name) == "several":
            # One of a run of columns, such as `Tool 1` and `Tool 2`.
            self.read(replace(key, text=phrase.name), node)
            return True
        if self._is_group(node):
            self._read_group(key, node, "")
            return True
        names, values = ([each.strip() for each in text.split("/")] for text in (key.text, node.text))
        if len(names) < 2 or not (known := [name for name in names if self._words.heading(name)]):
            return False
        if len(values) != len(names):
            draft.notice("guessed", key.span, f"`{key.text}` is read as `{known[0]}`")
            names, values = known[:1], [node.text]
        for name, value in zip(names, values, strict=True):
            self.read(replace(key, text=name), Scalar(node.span, value))
        return True

    def _is_group(self, node: Scalar) -> bool:
        phrases = [read_phrase(each.text) for each in read_items(node)]
        rated = [each for each in phrases if each.rating]
        return 2 * len(rated) >= len(phrases) and any(self._words.holds(each.name) == "one" for each in rated)

    def _read_group(self, key: Scalar, node: Node, group: str) -> None:
        if isinstance(node, Mapping):
            for name, value in node:
                self.read(replace(name, text=self._within(group, name.text)), value)
            return
        for part in as_items(node):
            if not isinstance(part, Scalar):
                self._read_group(key, part, group)
            elif not is_nothing(part.text):
                for item in read_items(part):
                    self._read_item(key.text, group, item)

    def _within(self, group: str, name: str) -> str:
        """A heading such as `skills luck` is for `luck` among the skills."""
        return f"{group} {name}" if group and self._words.heading(f"{group} {name}") else name

    def _read_item(self, label: str, group: str, item: Scalar) -> None:
        draft, phrase = self._draft, read_phrase(item.text)
        named = item.span._replace(end=item.span.start + len(phrase.name))
        key = Scalar(named if item.text.startswith(phrase.name) else item.span, self._within(group, phrase.name))
        line, value = f"{label}{': ' * bool(label)}{item.text}", Scalar(item.span, phrase.rating)
        if (heading := self._words.heading(key.text)) is None:
            if not ("/" in key.text and phrase.rating and self._read_compound(key, value)):
                draft.unknown(key, value if phrase.rating else None, line)
            return
        trait = heading.to[0]
        kind = draft.traits[trait].type.kind if trait in draft.traits else ""
        if kind == "truth":
            says = as_truth(phrase.aside) if phrase.rating != "0" else False
            draft.set(trait, key, Scalar(item.span, "no" if says is False else "yes"))
            if says is None and (phrase.rating or phrase.aside):
                draft.keep(item.span, line, phrase.aside or phrase.rating, trait)
        elif kind == "number" and not phrase.rating:
            message, hint = f"`{phrase.name}` has no rating", f"Write it like `{phrase.name} 2`."
            draft.notice("error", item.span, message, hint, "wrong-type", trait=trait)
        elif kind != "number":
            draft.keep(item.span, line, item.text)
        elif phrase.aside and trait in draft.entries:
            draft.keep(item.span, line, item.text, trait)
        else:
            self._read_under(key, value, heading)
            if phrase.aside:
                self._read_aside(trait, Scalar(item.span, phrase.aside), line)

    def _read_value(self, key: Scalar, node: Node, trait: str, heading: Heading) -> None:
        draft, words = self._draft, self._words
        declared = draft.traits[trait]
        is_text = isinstance(node, Scalar)
        if declared.table and draft.forgives and trait in draft.entries:
            self.later.append((key, node, heading))
        elif declared.derived or words.single(trait).type.kind == "character" or words.takes(trait, node):
            draft.set(trait, key, node)
        elif is_text and draft.forgives and is_nothing(text_of(node)):
            draft.notice("left_out", node.span, f"`{text_of(node)}` is read as an empty cell", trait=trait)
        elif words.words(trait) and (draft.forgives or heading.values):
            self.later.append((key, node, heading))
        elif isinstance(node, Scalar) and declared.type.kind == "number":
            self._read_number(key, node, trait, heading)
        elif isinstance(node, Scalar) and declared.type.kind == "truth" and draft.forgives:
            draft.set(trait, key, Scalar(node.span, _TICKS.get(node.text.lower(), node.text)))
        else:
            draft.set(trait, key, node)

    def _read_number(self, key: Scalar, node: Scalar, trait: str, heading: Heading) -> None:
        draft, rating, line = self._draft, read_rating(node.text), f"{key.text}: {node.text}"
        if rating and not any(loosely(each).startswith(loosely(rating.unit)) for each in (trait, key.text)):
            rating = None
        if rating is None or (rating.out_of is not None and not (heading.out_of or draft.forgives)):
            if draft.forgives and self._is_group(node):
                self._read_group(key, node, "")
            elif draft.forgives and len(node.text.split()) >= _WORDS_IN_PROSE and node.text[0].isalpha():
                draft.keep(node.span, line, node.text, trait)
            else:
                draft.set(trait, key, node)
        elif rating.out_of is not None and rating.number > rating.out_of:
            message = f"`{node.text}` is read as {rating.number} out of {rating.out_of}, which cannot be"
            draft.notice(
                "error", node.span, message, "Write what is left first, then the most.", "out-of-range", trait=trait
            )
        else:
            draft.set(trait, key, Scalar(node.span, str(rating.number)))
            if rating.out_of is not None and heading.out_of:
                draft.set(heading.out_of, key, Scalar(node.span, str(rating.out_of)))
            elif rating.out_of is not None:
                draft.keep(node.span, line, f"/{rating.out_of}", trait)
            if rating.aside:
                self._read_aside(trait, Scalar(node.span, rating.aside), line)

    def _read_aside(self, trait: str, aside: Scalar, line: str) -> None:
        """What stands in brackets beside a rating."""
        if self._is_group(aside):
            self._draft.notice("guessed", aside.span, f"`{aside.text}` is read as ratings of their own", trait=trait)
            self._read_group(Scalar(aside.span, trait), aside, "")
        elif not self._draft.add_bracketed(trait, aside):
            self._draft.keep(aside.span, line, aside.text, trait)


def _is_lone_rating(node: Node) -> bool:
    rating = read_rating(node.text) if isinstance(node, Scalar) else None
    return rating is not None and rating.out_of is None and not rating.aside


def _fill_pairs(draft: Draft) -> None:
    for pair in draft.words.full_pairs:
        for one, other in (pair, pair[::-1]):
            if (entry := draft.entries.get(one)) and other not in draft.entries and draft.words.takes(one, entry.value):
                draft.set(other, entry.key, entry.value)


def _check_signs(draft: Draft) -> None:
    for sign in draft.forms.signs:
        usual = show(draft.traits[sign.trait].default)
        if usual == sign.means or {sign.trait, LIKE} & draft.entries.keys() or any(map(draft.has, sign.unless)):
            continue
        if found := list(filter(draft.has, sign.traits)):
            has = listing(f"`{each}`" for each in found)
            message = f"{draft.name} has {has}, but no `{sign.trait}`, so that is `{usual}`"
            hint = f"Give `{sign.trait}` as `{sign.means}` if that is meant, or else as `{usual}`."
            span = draft.entries[found[0]].value.span
            draft.notice("doubt", span, message, hint, "not-given", trait=sign.trait, nearest=(sign.means,))
