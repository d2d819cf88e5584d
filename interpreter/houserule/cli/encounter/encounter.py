"""houserule encounter"""

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

import houserule
from houserule.base.diagnostics import error
from houserule.cli.arguments import RULES_HELP, add_json_flag, add_rules_flags
from houserule.cli.odds.arguments import add_simulation_flags, count_of
from houserule.cli.odds.compare import first_pair, load_each
from houserule.cli.output.progress import progress_bar
from houserule.cli.output.terminal import Terminal

EXAMPLES = [
    "houserule encounter classic --within 5",
    "houserule encounter classic house-rules/long-track --runs 200",
    "houserule encounter classic Bo.count=1..3 --aim hunters=50% --within 10",
]

_AIM = re.compile(r"(.+?) *= *([0-9]{1,3}(?:\.[0-9]+)?) *%")


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s RULES [RULES ...] [NAME=VALUE ...] [options]"
    help_ = (
        f"each RULES is {RULES_HELP}; NAME=VALUE is such as Thug.count=6, gang.tactics=NAME, Ada.TRAIT=3 or"
        " tactics=none; a VALUE such as 2..12 or a,b is a sweep"
    )
    parser.add_argument("words", metavar="RULES ...", nargs="+", help=help_)
    add_rules_flags(parser)
    help_ = "play until each side's chance is known to so many points; 3 if left out"
    parser.add_argument("--within", metavar="POINTS", type=float, help=help_)
    add_simulation_flags(parser, "play each fight just this often")
    parser.add_argument("--aim", metavar="SIDE=N%", type=_aim, help="find the swept value that comes nearest to this")
    parser.add_argument("--worth", metavar="WHO", help="what one more dot of each trait does to this character's side")
    help_ = "also play a typical win and a typical loss of this side or character, with the working"
    parser.add_argument("--replay", metavar="SIDE", nargs="?", const="", help=f"{help_}; the first side if left out")
    parser.add_argument("--jobs", metavar="N", type=count_of, help="work in N processes; one for each core if left out")
    add_json_flag(parser)


def _aim(text: str) -> tuple[str, float]:
    if not (found := _AIM.fullmatch(text.strip())) or float(found[2]) > 100:
        raise ArgumentTypeError(f"needs a side and a chance from 0% to 100%, such as coterie=60%, not `{text}`")
    return found[1], float(found[2]) / 100


def run(arguments: Namespace, terminal: Terminal) -> bool:
    from houserule.analysis.encounters.line_up import side_called
    from houserule.cli.encounter.report import out_of_reach, print_report

    if not (end := first_pair(arguments.words)):
        raise error(None, "wrong-call", "this needs a ruleset", "Write it before any NAME=VALUE.")
    rules, inputs, over = load_each(arguments.words[:end], "scene", arguments.words[end:], arguments)
    if arguments.replay is not None and (over or len(rules) > 1):
        raise error(
            None, "wrong-call", "`--replay` is for one fight", "Name one ruleset, and give each name one value."
        )
    settings = {name: vars(arguments)[name] for name in ("within", "runs", "seed", "aim", "worth")}
    settings |= {"over": over, "jobs": arguments.jobs or _cores()}

    def check_side(so_far: "houserule.Encounter") -> None:
        """As the first runs come in, so that a slip does not cost the whole wait."""
        for fight in so_far.fights:
            side_called(arguments.replay, {name: each.side for name, each in fight.characters.items()})

    settings |= {"watch": check_side} if arguments.replay else {}

    def show(result: "houserule.Encounter", replays: dict[str, Any]) -> None:
        if arguments.json:
            played = {kind: each and each.as_json() for kind, each in replays.items()}
            terminal.json(result.as_json() | ({"replays": played} if played else {}))
        else:
            print_report(terminal, result, replays, arguments.replay)

    try:
        with progress_bar() as progress:
            one_or_all = rules if len(rules) > 1 else next(iter(rules.values()))
            result = houserule.encounter(one_or_all, inputs, progress=progress, **settings)
    except KeyboardInterrupt as interruption:
        if (so_far := vars(interruption).get("partial")) and so_far.fights:
            show(so_far, {})
            terminal.stream.flush()
        else:
            Terminal(sys.stderr).line("Stopped before there was any result.")
        raise
    kinds = () if arguments.replay is None else ("win", "loss")
    show(result, {kind: result.fights[0].replay(arguments.replay or None, won=kind == "win") for kind in kinds})
    terminal.stream.flush()
    Terminal(sys.stderr).diagnostics(missed := [out_of_reach(each) for each in result.aims if not each.is_in_reach])
    return not missed


def _cores() -> int:
    """A container may be allowed fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
