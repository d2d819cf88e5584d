"""Compiles what the `declaring` section offers on a form, and holds it to the questions that the rules ask."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from houserule.base.diagnostics import Diagnostic, HouseruleError, diagnose
from houserule.base.spelling import suggest
from houserule.compiler.ir.instructions import Ask, CallAction
from houserule.compiler.program import Program
from houserule.compiler.typecheck.expressions import ANY_LIST
from houserule.model import types
from houserule.model.declaring import USUAL, Marked
from houserule.model.ruleset import Action
from houserule.model.terms import Formula
from houserule.read.nodes import Mapping, Scalar


class FieldCode(NamedTuple):
    """Both take a character. `choices` also takes an answer to each of the main questions that it comes `after`."""

    choices: Formula
    default: Formula | None
    after: tuple[str, ...]


class Asked(NamedTuple):
    """What the turn structure can ask, and whether a main question may come in an action that is taken secretly."""

    asks: dict[str, list[Ask]]
    has_secret_calls: bool


def asked_in_turns(program: Program) -> Asked:
    def find() -> Asked:
        ruleset, asks, secret = program.ruleset, dict[str, list[Ask]](), list[Action]()
        for routine in program.reachable([*ruleset.states.values(), *ruleset.implicit.values()]):
            for each in routine.code:
                if isinstance(each, Ask):
                    asks.setdefault(each.name, []).append(each)
                elif isinstance(each, CallAction) and each.roller and each.roller.secretly:
                    secret += each.actions
        inner = (each for routine in program.reachable(secret) for each in routine.code if isinstance(each, Ask))
        return Asked(asks, any(each.name in ruleset.declaring.main for each in inner))

    return program.once(Asked, find)


def form_code(program: Program) -> dict[str, FieldCode]:
    """By question, for those that have `choices` and that a turn can ask."""

    def make() -> dict[str, FieldCode]:
        found: dict[str, FieldCode] = {}
        earlier: dict[str, types.Type] = {}
        for name, marked in program.ruleset.declaring.questions.items():
            code = _field(program, marked, earlier if marked.kind == "main" else {})
            if code is not None and marked.asked_as in asked_in_turns(program).asks:
                found[name] = code
                earlier |= {name: code.choices.term.type.items} if marked.kind == "main" else {}
        return found

    return program.once(FieldCode, make)


def _field(program: Program, marked: Marked, earlier: dict[str, types.Type]) -> FieldCode | None:
    own = (("self", types.CHARACTER),)
    compiled: list[Formula | None] = []
    for code, inputs, wanted in ((marked.choices, (*own, *earlier.items()), ANY_LIST), (marked.default, own, None)):
        try:
            compiled.append(program.expression(code, inputs, "`declaring`", wanted) if code else None)
        except HouseruleError:
            if code is not None and not code.span.source.shipped:
                raise
            # A house rule has taken away what this was about.
            compiled.append(None)
    choices, default = compiled
    return None if choices is None else FieldCode(choices, default, tuple(earlier))


def declaring_faults(program: Program) -> Iterator[Diagnostic]:
    """For rules whose stages have no errors. A shipped file may name what a house rule has taken away."""
    ruleset, asks = program.ruleset, dict[str, list[Ask]]()
    if not any(map(_is_own, ruleset.document.files)):
        return
    for routine in program.reachable(ruleset.everything_that_runs):
        for ask in (each for each in routine.code if isinstance(each, Ask)):
            asks.setdefault(ask.name, []).append(ask)

    def answers(question: str, given: Iterable[Scalar | None]) -> Iterator[Diagnostic]:
        known = [each.answer_type.choices for each in asks.get(question, ())]
        if known and None not in known:
            yield from _unknown(given, [one for each in known for one in each or ()], f"answer to `{question}`")

    yield from _unknown(ruleset.declaring.begins, ruleset.actions, "pipeline")
    for name, marked in ruleset.declaring.questions.items():
        named = [
            marked.stands_for or Scalar(marked.span, name),
            marked.counts,
            *(question for question, _ in marked.adds),
        ]
        yield from _unknown(named, asks, "question")
        yield from _unknown(marked.within, ruleset.actions, "pipeline")
        yield from answers(name, [marked.if_several, *(each for each in marked.words.values() if each.text != USUAL)])
        for question, answer in marked.adds:
            yield from answers(question.text, [answer])
    try:
        form_code(program)
    except HouseruleError as problem:
        yield from problem.diagnostics


def _is_own(file: Mapping) -> bool:
    return "declaring" in file and not file.span.source.shipped


def _unknown(names: Iterable[Scalar | None], known: Iterable[str], what: str) -> Iterator[Diagnostic]:
    known = list(dict.fromkeys(known))
    for name in names:
        if name is not None and not name.span.source.shipped and name.text not in known:
            yield diagnose(
                name.span, "unknown-name", f"there is no {what} called `{name.text}`", suggest(name.text, known)
            )
