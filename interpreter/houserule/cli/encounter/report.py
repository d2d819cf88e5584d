"""Lays out an encounter as tables, with notes on what it assumed."""

from collections.abc import Iterable, Iterator
from math import ceil

from houserule.analysis.encounters.results import Aim, Encounter, Fight, Worth
from houserule.analysis.statistics import Figure
from houserule.base.diagnostics import Diagnostic, diagnose
from houserule.base.spelling import listing
from houserule.cli.odds.bars import draw, one_line
from houserule.cli.odds.tables import TextTable
from houserule.cli.odds.wording import assumed_text, short_labels, value_text
from houserule.cli.output.terminal import Terminal
from houserule.odds.monte_carlo import BLOCK
from houserule.session.results import Run
from houserule.session.standing_answers import crowd_of

_NO_WINNER = "no winner"
_MOST_IDLE = 12


def print_report(terminal: Terminal, result: Encounter, replays: dict[str, Run | None], side: str | None) -> None:
    for kind, run in replays.items():
        name = side or next(iter(result.fights[0].sides))
        terminal.heading(f"A typical {kind} for {name}" if run else f"There was no {kind} for {name} to replay.")
        terminal.working(run.working if run else ())
        terminal.line()
    for table in _tables(result):
        draw(terminal, table)
        terminal.line()
    for aim in result.aims:
        terminal.prose(
            "", one_line(terminal, f"Nearest to {aim.chance * 100:g}% for {aim.side}: {_nearest(aim)}."), "bold"
        )
    for note in _notes(result):
        terminal.prose("", one_line(terminal, note), "dim")


def out_of_reach(aim: Aim) -> Diagnostic:
    message = f"none of these values brings {aim.side} to {aim.chance * 100:g}%"
    return diagnose(None, "aim-missed", message, "Widen the range, or vary something else.")


def _nearest(aim: Aim) -> str:
    fight = aim.nearest
    values = ", ".join(f"{name}={value_text(value)}" for name, value in fight.at.items())
    return f"{values}{f' in {fight.rules}' * bool(fight.rules)}, at {_text(fight.sides[aim.side], True)}"


def _text(figure: Figure | None, is_chance: bool, has_margin: bool = True, is_change: bool = False) -> str:
    if figure is None:
        return "-"
    scale = 100 if is_chance else 1
    text = f"{float(figure.value) * scale:{'+' * is_change}.1f}{'%' * is_chance}"
    if is_chance and not is_change and 0 < figure.value < 1:
        text = {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
    if has_margin and figure.interval:
        text += f" ±{_margin([figure], scale)}"
    return text + " (noise)" * (is_change and figure.is_within_noise)


def _margin(figures: Iterable[Figure], scale: int) -> str:
    return f"{ceil(max(max(each.reach) for each in figures) * scale * 10 - 1e-6) / 10:.1f}"


def _tables(result: Encounter) -> Iterator[TextTable]:
    if len(result.labels) > 1:
        yield _side_by_side(result)
    elif result.axes:
        yield _sweep(result)
    else:
        yield _sides(result.fights[0])
        yield _characters(result.fights[0])
    if tried := [each for each in result.worth or () if each.change]:
        yield _worth(tried)


def _outcomes(fight: Fight) -> dict[str, Figure]:
    return {f"{side} wins": each for side, each in fight.sides.items()} | {_NO_WINNER: fight.no_winner}


def _headlines(fight: Fight, result: Encounter) -> dict[str, tuple[Figure, bool]]:
    """By name, the figures of the whole fight, each with whether it is a chance."""
    found = {name: (figure, True) for name, figure in _outcomes(fight).items()}
    if not any(each.no_winner.value for each in result.fights):
        del found[_NO_WINNER]
    return found | {name: (figure, fight.is_chance(name)) for name, figure in fight.figures.items()}


def _sides(fight: Fight) -> TextTable:
    outcomes = {name: each for name, each in _outcomes(fight).items() if name != _NO_WINNER or each.value}
    rows = [[name, _text(figure, True)] for name, figure in outcomes.items()]
    footer = [
        f"{name} {_text(figure, fight.is_chance(name))}{' on average' * (not fight.is_chance(name))}"
        for name, figure in fight.figures.items()
    ]
    return TextTable("", ["", "chance"], rows, bars=[float(each.value) for each in outcomes.values()], footer=footer)


def _characters(fight: Fight) -> TextTable:
    first, fighter = next(iter(fight.characters.items()))
    chances = {name: fight.is_chance(name, first) for name in fighter.figures}
    rows = [
        [who, each.side, *(_text(each.figures[name], chances[name], has_margin=False) for name in chances)]
        for who, each in fight.characters.items()
    ]
    margins = [
        f"±{_margin((each.figures[name] for each in fight.characters.values()), 100 if is_chance else 1)}"
        for name, is_chance in chances.items()
    ]
    return TextTable("", ["", "side", *chances], rows + [["at most", "", *margins]] * bool(chances), labels=2)


def _sweep(result: Encounter) -> TextTable:
    found = [_headlines(fight, result) for fight in result.fights]
    names = list(dict.fromkeys(name for each in found for name in each))
    rows = [
        [*map(value_text, fight.at.values()), *(_text(*own[name]) if name in own else "-" for name in names)]
        for fight, own in zip(result.fights, found, strict=True)
    ]
    bars = [float(each[names[0]][0].value) if names[0] in each else 0 for each in found]
    return TextTable("", [*result.axes, *names], rows, len(result.axes), bars, full_bar=1)


def _side_by_side(result: Encounter) -> TextTable:
    def figures(fight: Fight) -> dict[str, tuple[Figure, bool]]:
        own = [] if result.axes else [(who, *item) for who, f in fight.characters.items() for item in f.figures.items()]
        chances = {f"{who} {name}": (figure, True) for who, name, figure in own if fight.is_chance(name, who)}
        return _headlines(fight, result) | chances

    (first, *others), rows = result.labels, []
    for base in (each for each in result.fights if each.rules == first):
        beside = {each.rules: figures(each) for each in result.fights if result.base_of(each) is base}
        rest = {name: (None, is_chance) for each in beside.values() for name, (_, is_chance) in each.items()}
        lines: dict[str, tuple[Figure | None, bool]] = dict(figures(base))
        for name, (figure, is_chance) in (lines | {name: rest[name] for name in rest if name not in lines}).items():
            row = [*map(value_text, base.at.values()), name, _text(figure, is_chance)]
            for label in others:
                own, is_alike = beside.get(label, {}).get(name, (None, is_chance))
                change = own.minus(figure) if own and figure and is_alike == is_chance else None
                row += [_text(own, is_alike), _text(change, is_chance, is_change=True)]
            rows.append(row)
    short = short_labels(result.labels)
    header = [*result.axes, "", short[first], *(text for label in others for text in (short[label], "change"))]
    return TextTable("", header, rows, 1 + len(result.axes))


def _worth(tried: list[Worth]) -> TextTable:
    rows = [[f"{each.trait} {each.value}", _text(each.change, True, is_change=True)] for each in tried]
    return TextTable(f"One more dot for {tried[0].who}", ["", f"change for {tried[0].side}"], rows)


def _notes(result: Encounter) -> Iterator[str]:
    fights = result.fights
    if idle := [each.trait for each in result.worth or () if each.change is None]:
        tried = min(BLOCK, fights[0].runs)
        yield f"One more dot changed nothing in the first {tried} runs: {listing(idle, _MOST_IDLE)}."
    if result.worth == () and result.is_complete:
        yield "No trait that this fight reads can take one more dot."
    changes = [each.change for each in result.worth or () if each.change]
    if len(result.labels) > 1 or any(each.is_within_noise for each in changes):
        yield "(noise) marks a change that is within its own margin, and so may be none. --within 1 tells more."
    if endless := max(each.endless.value for each in fights):
        share = f"{'Up to ' * (len(fights) > 1)}{float(endless):.1%}"
        yield f"{share} of the runs never ended, and count as having no winner."
    tactics = {label: _tactics([each for each in fights if each.rules == label]) for label in result.labels}
    for label, text in ({"": tactics[result.labels[0]]} if len(set(tactics.values())) == 1 else tactics).items():
        yield from [f"Tactics{f' in {label}' * bool(label)}: {text}."] * bool(text)
    untaught = {name for fight in fights for name, each in fight.characters.items() if each.tactics is None}
    if defaults := assumed_text(each for fight in fights for each in fight.assumed if each.who in untaught):
        yield f"Default answers: {defaults}"
    if unused := sorted(set.intersection(*(set(each.unused) for each in fights))):
        yield f"No effect, since it was never asked or that answer was never on offer: {listing(unused)}."
    least, most = min(each.runs for each in fights), max(each.runs for each in fights)
    span = f"{least:,} to {most:,}" if least < most else f"{most:,}"
    runs = f"{span} run{'s' * (most > 1)}{' each' * (len(fights) > 1)}"
    yield f"{runs}, seed {fights[0].seed}. ± gives the 95% interval."
    if not result.is_complete:
        yield "Stopped early."


def _tactics(fights: list[Fight]) -> str:
    """A crowd is named once if its members agree."""
    own: dict[str, dict[str, None]] = {}
    for name, fighter in (item for fight in fights for item in fight.characters.items()):
        own.setdefault(name, {})[fighter.tactics or "none"] = None
    people: dict[str, dict[str, None]] = {}
    for name, tactics in own.items():
        crowd = crowd_of(name)[0]
        agrees = all(others == tactics for other, others in own.items() if crowd_of(other)[0] == crowd)
        people.setdefault(" or ".join(tactics), {})[crowd if agrees else name] = None
    return "; ".join(
        f"{text} for {', '.join(names) if len(people) > 1 else 'everyone'}" for text, names in people.items()
    )
