"""Draws a saved scene: its moves, everyone's traits, and the open questions."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence

import houserule
from houserule.base.diagnostics import Diagnostic
from houserule.base.spelling import listing, plural
from houserule.cli.output.terminal import Terminal
from houserule.cli.output.wording import shown, trait_texts
from houserule.machine.trace.steps import HEADLINES
from houserule.session.conditions import with_remarks

_MOST_CHOICES = 40


def warn(warnings: Iterable[str]) -> None:
    Terminal(sys.stderr).diagnostics(Diagnostic("scene-note", text, severity="warning") for text in warnings)


def draw_outcome(
    terminal: Terminal, scene: "houserule.Scene", move: "houserule.Move", viewer: str, arguments: Namespace
) -> None:
    warn([*move.warnings, *[f"this is move {move.number} again, so it was not made twice"] * move.repeated])
    if arguments.format != "text":
        seen = scene.move(move.number, "public")
        draw_posts(terminal, houserule.posts([seen], scene.view("public"), style=arguments.format))
        if viewer == "storyteller":
            warn_of_secret_lines(scene, move.number - 1, move.number)
    elif arguments.json:
        terminal.json(scene.view(viewer).as_json() | {"made": move.as_json()})
    else:
        view = scene.view(viewer)
        draw_move(terminal, move, brief=False, with_numbers=view.viewer == "storyteller")
        draw_waiting(terminal, view)


def warn_of_secret_lines(scene: "houserule.Scene", after: int, until: int | None = None) -> None:
    """Only for the Storyteller, since even the number of secret lines tells something."""
    if moves := scene.left_out(after=after, until=until):
        lines = plural(sum(len(move.working) for move in moves), "line")
        where = f"move{'s' * (len(moves) > 1)} {listing(str(move.number) for move in moves)}"
        warn([f"the post leaves out what is secret in {lines} of {where}; `scene log` shows you all of it"])


def warn_of_secret_traits(scene: "houserule.Scene") -> None:
    whole, public = scene.view(), scene.view("public")
    if names := [name or "the scene" for name, traits in whole.notable.items() if traits != public.notable.get(name)]:
        warn([f"the post leaves out secret traits of {listing(names)}; `scene show` shows you all of them"])


def draw_posts(terminal: Terminal, posts: Sequence[str]) -> None:
    for number, post in enumerate(posts, start=1):
        if len(posts) > 1:
            terminal.line("\n" * (number > 1), terminal.paint(f"----- message {number} of {len(posts)} -----", "dim"))
        print(terminal.join(post), file=terminal.stream)


def draw_move(terminal: Terminal, move: "houserule.Move", brief: bool, with_numbers: bool) -> None:
    """The numbers of the lines are those that `change --at` takes."""
    head = f"Move {move.number}" + f", by {move.by}" * bool(move.by) + f": {move.text}" * bool(move.text)
    aside = "; ".join(filter(None, [f"because {move.because}" * bool(move.because), "undone" * move.undone]))
    terminal.heading(" ".join(head.split()), aside, "dim" if move.undone else "yellow")
    if move.undone:
        return
    if brief:
        terminal.working((step._replace(how="") for step in move.working if step.kind in HEADLINES), "  ")
    else:
        # A move may begin deep inside an action.
        least = min((step.depth for step in move.working if step.label and step.depth), default=0)
        steps = (step._replace(depth=max(0, step.depth - max(0, least - 1))) for step in move.working)
        terminal.working(steps, "  ", with_numbers)


def draw_view(terminal: Terminal, view: "houserule.View") -> None:
    seed = "" if view.seed is None else f", seed {view.seed}"
    terminal.line(terminal.paint(view.name, "bold"), terminal.paint(f"  {view.rules}, move {view.move}{seed}", "dim"))
    width = min(24, max(map(len, ["scene", *view.cast])))
    for name, traits in view.notable.items():
        sheet = view.cast[name] if name else view.scene
        words = trait_texts(with_remarks(sheet, traits, view.conditions[name], view.modified.get(name, {})))
        words = [" ".join(each.split()) for each in words]
        words += [f"next roll {each}" for each in view.adjustments.get(name, ())]
        words += ["(hidden)"] * (name in view.hidden)
        if words or name in view.cast:
            head = terminal.paint(f"  {name or 'scene':<{width}}  ", "cyan")
            terminal.flow(head, words or [terminal.paint("nothing of note", "dim")])
    for line in _whose_turn(view).values():
        terminal.prose("", line)
    draw_waiting(terminal, view)


def draw_board(terminal: Terminal, view: "houserule.View") -> None:
    for line in [*_whose_turn(view).values(), *_next_rolls(view).values()]:
        terminal.prose("", line)
    draw_waiting(terminal, view)


def draw_beside_question(terminal: Terminal, view: "houserule.View", id_: str) -> None:
    """As much of the board as is about one question."""
    for each in (each for each in view.waiting if each.id == id_):
        left = "" if each.left is None else f"{each.left} left to spend."
        if parts := list(filter(None, [_whose_turn(view).get(each.who), _next_rolls(view).get(each.who), left])):
            terminal.hint(" ".join(parts))


def _whose_turn(view: "houserule.View") -> dict[str, str]:
    return {who: f"{who} {why}" for each in view.displays for who, why in each.get("why", {}).items()}


def _next_rolls(view: "houserule.View") -> dict[str, str]:
    return {who: f"{who}'s next roll: {', '.join(each)}." for who, each in view.adjustments.items()}


def draw_declarations(terminal: Terminal, declared: Iterable[Mapping[str, str]]) -> None:
    for each in declared:
        aside = f"{each['state']}: {each['problem']}" if each["problem"] else each["state"]
        head = terminal.paint(f"  {each['who']}: ", "cyan")
        terminal.prose(head, f"{each['line'] or 'nothing special'}  ({aside})", "yellow" if each["problem"] else "")


def draw_waiting(terminal: Terminal, view: "houserule.View", in_full: bool = True) -> None:
    if in_full and view.declared:
        terminal.heading("Declared:")
        draw_declarations(terminal, view.declared)
    if view.finished:
        terminal.heading("The scene is over.")
    elif not view.waiting:
        terminal.line("Nobody owes an answer." if in_full else "  Nobody owes an answer.")
    elif in_full:
        terminal.heading("Waiting for:")
    for each in view.waiting:
        what = f"{each.who}: {each.name}" if each.name else each.who
        within = f"in {each.action}; " * bool(each.action)
        aside = terminal.paint(f"  ({within}question {each.id})", "dim")
        terminal.line("  ", terminal.paint(" ".join(what.split()), "bold"), aside)
        if in_full:
            _draw_question(terminal, each)


def _draw_question(terminal: Terminal, waiting: "houserule.Waiting") -> None:
    if waiting.prompt:
        terminal.prose("    ", waiting.prompt, "green")
    if waiting.left is not None:
        terminal.line(f"    {waiting.left} left to spend")
    if waiting.kind in ("choice", "several"):
        names = [shown(each) + " (default)" * (each == waiting.default) for each in waiting.choices]
        more = [f"and {len(names) - _MOST_CHOICES} more"] * (len(names) > _MOST_CHOICES)
        head = "    " + f"up to {waiting.most} of " * (waiting.kind == "several")
        terminal.flow(head, [*names[:_MOST_CHOICES], *more])
    elif waiting.kind in ("number", "text"):
        terminal.line(f"    any {waiting.kind}; by default {shown(waiting.default)}")


def draw_forecasts(terminal: Terminal, forecasts: Sequence["houserule.Forecast"]) -> None:
    for each in forecasts:
        terminal.heading(f"{each.who}: {each.name}", each.id and f"question {each.id}")
        names = [shown(choice.answer) for choice in each.choices]
        for name, choice in zip(names, each.choices, strict=True):
            terminal.prose(terminal.paint(f"  {name:<{max(map(len, names))}}  ", "cyan"), choice.text)
        for note in each.notes or ["These choices lead to no roll just yet."] * (not names):
            terminal.prose("  ", note, "dim")
    if not forecasts:
        terminal.line("No question is open.")


def draw_sheet(terminal: Terminal, sheet: "houserule.Sheet") -> None:
    terminal.heading(sheet.name)
    if traits := trait_texts(with_remarks(sheet.traits, sheet.notable, sheet.conditions, sheet.modified)):
        terminal.flow("  ", (" ".join(each.split()) for each in traits))
    terminal.flow(terminal.paint("  Open scenes: ", "cyan"), sheet.scenes or ["none"])
