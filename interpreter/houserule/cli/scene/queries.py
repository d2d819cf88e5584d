"""The `scene` commands that change nothing."""

from argparse import Namespace
from dataclasses import asdict

import houserule
from houserule.base.diagnostics import error
from houserule.base.spelling import match_name, suggest
from houserule.cli.arguments import add_json_flag, arg
from houserule.cli.output.terminal import Terminal
from houserule.cli.scene.arguments import (
    POST_STYLES,
    Verbs,
    add_format,
    add_scene_flag,
    opened,
    question,
    viewer,
    viewer_of,
)
from houserule.cli.scene.render import (
    draw_forecasts,
    draw_move,
    draw_posts,
    draw_sheet,
    draw_view,
    draw_waiting,
    warn,
    warn_of_secret_lines,
    warn_of_secret_traits,
)

VERBS = Verbs()

_LATEST_MOVES = 20
_VIEW_FLAGS = (viewer(), add_scene_flag, add_format)


@VERBS.command(
    "show",
    "Show how everyone stands, and who owes which answer.",
    ["fight.scene", "fight.scene --as Ana --json"],
    *_VIEW_FLAGS,
)
def _show(arguments: Namespace, terminal: Terminal) -> None:
    with opened(arguments) as scene:
        view = scene.view(viewer_of(arguments))
        if arguments.json:
            terminal.json(view.as_json())
        elif arguments.format in POST_STYLES:
            draw_posts(terminal, houserule.posts([], view, style=arguments.format))
            if arguments.viewer is None:
                warn_of_secret_traits(scene)
        else:
            draw_view(terminal, view)


@VERBS.command(
    "odds",
    "Show what each choice of the open questions may lead to.",
    ["fight.scene --as Ana"],
    viewer("only this character's questions, and only from what they may see"),
    question("only this question, as `show` numbers it"),
    arg("--line", metavar="WORDS", help="in their place, a turn as `declare` takes it; nothing is declared"),
    add_scene_flag,
    add_json_flag,
)
def _odds(arguments: Namespace, terminal: Terminal) -> None:
    with opened(arguments) as scene:
        forecasts = scene.choice_odds(viewer_of(arguments), question=arguments.question, line=arguments.line)
    if arguments.json:
        terminal.json({"forecasts": [each.as_json() for each in forecasts]})
    else:
        draw_forecasts(terminal, forecasts)


@VERBS.command(
    "log",
    "Show the moves that have been made, with their working.",
    ["fight.scene", "fight.scene --after 1 --format bbcode"],
    *_VIEW_FLAGS,
    arg("--after", metavar="N", type=int, help="all moves after this one; 0 is from the start"),
    arg("--last", metavar="N", type=int, help=f"so many of the latest, in place of {_LATEST_MOVES}"),
    arg("--brief", action="store_true", help="tell what happened, without the arithmetic"),
)
def _log(arguments: Namespace, terminal: Terminal) -> None:
    last = _LATEST_MOVES if arguments.after is None and arguments.last is None else arguments.last
    with opened(arguments) as scene:
        who = viewer_of(arguments)
        moves = scene.log(who, after=arguments.after or 0, last=None if last is None else last + (last >= 0))
        has_more = last is not None and len(moves) > last
        after = moves.pop(0).number if has_more else arguments.after or 0
        if arguments.json:
            terminal.json({"moves": [move.as_json() for move in moves], "more": has_more})
        elif arguments.format in POST_STYLES:
            draw_posts(terminal, houserule.posts(moves, scene.view(who), style=arguments.format, brief=arguments.brief))
            if has_more and arguments.last is None:
                warn([f"the post leaves out the moves up to {after}; `--after 0` takes them all in"])
            if arguments.viewer is None:
                warn_of_secret_lines(scene, after)
        else:
            if has_more:
                terminal.line(terminal.paint("There are earlier moves; `--after 0` shows them all.", "dim"))
            for move in moves:
                draw_move(terminal, move, arguments.brief, with_numbers=arguments.viewer is None)


def _existing_campaign(path: str) -> "houserule.Campaign":
    """Raises if the file has no scene, since a misspelt name would otherwise pass for an empty campaign."""
    (campaign := houserule.Campaign(path)).scene()
    return campaign


@VERBS.command("list", "Name the scenes, and who owes which answer in each.", ["fight.scene"], viewer(), add_json_flag)
def _list(arguments: Namespace, terminal: Terminal) -> None:
    with _existing_campaign(arguments.file) as campaign:
        views, names = campaign.open_scenes(viewer_of(arguments)), campaign.scenes()
    finished = [name for name in names if name not in {view.name for view in views}]
    if arguments.json:
        going_on = [{key: view.as_json()[key] for key in ("name", "rules", "move", "waiting")} for view in views]
        terminal.json({"open": going_on, "finished": finished})
        return
    for view in views:
        terminal.line(terminal.paint(view.name, "bold"), terminal.paint(f"  {view.rules}, move {view.move}", "dim"))
        draw_waiting(terminal, view, in_full=False)
    if finished:
        terminal.flow("Over: ", finished)


@VERBS.command(
    "sheet",
    "Show the campaign's sheets, each with its open scenes.",
    ["fight.scene Ana"],
    viewer(),
    add_json_flag,
    arg("who", metavar="WHO", nargs="*", default=[], help="a character; with none, everyone"),
)
def _sheet(arguments: Namespace, terminal: Terminal) -> None:
    with _existing_campaign(arguments.file) as campaign:
        sheets = campaign.sheets(viewer_of(arguments))
    for typed in arguments.who:
        if match_name(typed, sheets) is None:
            raise error(None, "unknown-name", f"there is no character called `{typed}`", suggest(typed, sheets))
    chosen = [sheets[match_name(typed, sheets) or ""] for typed in arguments.who] or list(sheets.values())
    if arguments.json:
        terminal.json({"sheets": list(map(asdict, chosen))})
    for sheet in () if arguments.json else chosen:
        draw_sheet(terminal, sheet)
