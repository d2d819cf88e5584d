"""houserule bundle"""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import houserule
from houserule.analysis.batch import OPTION
from houserule.analysis.sweep_axes import sort_words
from houserule.api.load import load_in
from houserule.api.rules import Rules, loaded_of
from houserule.authoring.bundling import check_whole, pack, stem_of
from houserule.authoring.links import bundle_in, is_link, link_to
from houserule.base.diagnostics import Fault, TooBigError, error
from houserule.base.spelling import listing
from houserule.cli.arguments import ACTION_HELP, RULES_HELP, add_also, given, pairs
from houserule.cli.odds.arguments import count_of
from houserule.cli.output.terminal import Terminal
from houserule.read.bundle import Bundle, is_bundle, read_bundle
from houserule.read.locate import BUNDLE_SUFFIX
from houserule.read.sandbox import Sandbox

EXAMPLES = [
    "houserule bundle house-rules/forgiving-ones check pool=1..10 --of successes",
    "houserule bundle forgiving-ones.houserule --link https://example.org/rules/",
    "houserule bundle forgiving-ones.houserule --unpack from-a-friend",
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help=f"{RULES_HELP}, or a shared link")
    parser.add_argument(
        "action", metavar="ACTION", nargs="?", help=f"for the question that it opens with: {ACTION_HELP}"
    )
    given("an input or a standing answer of that question, or a sweep")(parser)
    parser.add_argument("--of", metavar="EXPRESSION", help="what that question asks the odds of")
    parser.add_argument("--given", dest="condition", metavar="CONDITION", help="count only the outcomes where it holds")
    parser.add_argument("--runs", metavar="N", type=count_of, help="have that question simulated")
    parser.add_argument("--cast", metavar="FILE", help="character sheets to go with it")
    parser.add_argument("--option", metavar="NAME=VALUE", action="append", default=[], help="set an option")
    add_also(parser)
    form = parser.add_mutually_exclusive_group()
    help_ = f"the file to write; by default, the house rule's name with {BUNDLE_SUFFIX}"
    form.add_argument("--output", metavar="FILE", type=Path, help=help_)
    form.add_argument("--link", metavar="ADDRESS", help="print it as a link to the workbench at this address")
    form.add_argument("--unpack", metavar="FOLDER", type=Path, help="write the files in it to a new folder")
    parser.add_argument("--replace", action="store_true", help="write over an earlier bundle")


def run(arguments: Namespace, terminal: Terminal) -> None:
    bundle = _bundle_of(arguments)
    if arguments.link is not None:
        print(link_to(bundle, arguments.link), file=terminal.stream)
        return
    if (folder := arguments.unpack) is not None:
        check_whole(bundle)
        if os.path.lexists(folder):
            raise error(None, "file-exists", f"there already is a `{folder}`", "Name a new folder.")
        for name, text in bundle.files.items():
            _write(folder / name, text, may_replace=False)
        terminal.line(f"Wrote {listing(list(bundle.files), 10)} in {folder}.")
        words = [(folder / bundle.rules).as_posix()]
        flags = ["--cast", (folder / bundle.cast).as_posix()] if bundle.cast else []
        flags += [word for name, text in bundle.options.items() for word in ("--option", f"{name}={text}")]
    else:
        path = arguments.output or Path(_stem(arguments.rules, bundle) + BUNDLE_SUFFIX)
        if not is_bundle(path):
            raise error(None, "wrong-call", f"`{path}` is not the name of a bundle", f"End it with {BUNDLE_SUFFIX}.")
        _write(path, bundle.text, arguments.replace)
        terminal.line(f"Wrote {path}, which holds {listing(list(bundle.files), 10)}.")
        words, flags = [path.as_posix()], []
    if bundle.question:
        terminal.line("Its question is:")
        terminal.line("  ", terminal.paint(shlex.join(_asking(bundle, words, flags)), "cyan"))


def _bundle_of(arguments: Namespace) -> Bundle:
    name, action = arguments.rules, arguments.action
    if action is None and (arguments.of or arguments.condition or arguments.runs) or "=" in (action or ""):
        raise error(None, "wrong-call", "a question needs an action", f"After the rules, name {ACTION_HELP}.")
    try:
        old = bundle_in(name) if is_link(name) else read_bundle(Path(name), name) if is_bundle(name) else None
    except Fault as fault:
        raise fault.at(None) from None
    if old and not (action or arguments.cast or arguments.option or arguments.also):
        return old
    sandbox = Sandbox()
    if old and is_link(name):
        sandbox = sandbox.with_bundle(Path(name := f"link{BUNDLE_SUFFIX}"), old)
    rules = load_in(name, sandbox, None, arguments.cast, arguments.also)
    Terminal(sys.stderr).diagnostics(rules.warnings)
    question = {"action": action, "of": arguments.of, "given": arguments.condition, "runs": arguments.runs}
    question = old.question if old and not action else question | {"inputs": pairs(arguments.given)}
    options = {OPTION + name: text for name, text in pairs(arguments.option).items()}
    bundle = pack(loaded_of(rules), question | {"inputs": question.get("inputs", {}) | options}, arguments.also)
    _try_question(rules.with_options(bundle.options), bundle)
    return bundle


def _try_question(rules: Rules, bundle: Bundle) -> None:
    """A slip in it would otherwise show only to whoever opens the bundle."""
    if asked := bundle.question:
        inputs, over = sort_words(loaded_of(rules), asked["action"], asked.get("inputs", {}).items())
        settings = {"of": asked.get("of"), "given": asked.get("given")}
        is_long = "runs" in asked or asked["action"] == "scene"
        try:
            houserule.sweep(rules, asked["action"], inputs, over=over, runs=20 if is_long else None, **settings)
        except TooBigError:
            return


def _stem(name: str, bundle: Bundle) -> str:
    return stem_of(bundle.rules if is_link(name) else Path(os.path.abspath(name)).as_posix())


def _asking(bundle: Bundle, rules: list[str], flags: list[str]) -> list[str]:
    asked = bundle.question
    words = ["houserule", "simulate" if "runs" in asked else "odds", *rules, asked["action"]]
    for name, text in asked.get("inputs", {}).items():
        words += ["--option"] * name.startswith(OPTION) + [f"{name.removeprefix(OPTION)}={text}"]
    words += [word for key in ("of", "given", "runs") if key in asked for word in (f"--{key}", str(asked[key]))]
    return words + ["--seed", "1"] * ("runs" in asked) + flags


def _write(path: Path, text: str, may_replace: bool) -> None:
    if os.path.lexists(path) and not may_replace:
        hint = "Choose another name with --output, or add --replace."
        raise error(None, "file-exists", f"there already is a `{path}`, and it is left as it is", hint)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w" if may_replace else "x", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as problem:
        message = f"`{path}` cannot be written: {problem.strerror}"
        raise error(None, "unwritable-file", message, "Check the folders in its name.") from None
