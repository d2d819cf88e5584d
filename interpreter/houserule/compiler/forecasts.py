"""The `forecasts` section: what the odds beside a choice are of. docs/reference/rolls.md describes it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from houserule.base.diagnostics import Diagnostic, HouseruleError, error
from houserule.base.spelling import suggest
from houserule.compiler.declaring import form_code
from houserule.compiler.ir.instructions import Ask
from houserule.compiler.program import Program
from houserule.compiler.typecheck.assignable import mismatch
from houserule.model import types
from houserule.model.ruleset import Action
from houserule.model.terms import Formula, Local
from houserule.model.values import Character
from houserule.read import nodes
from houserule.read.nodes import Node, Scalar, as_mapping, as_scalar, as_scalars, name_from_python

_FIGURE_TYPES = (types.NUMBER, types.TRUTH)
_PLACE = "a forecast"
_Known = tuple[tuple[str, types.Type], ...]


class Trial(NamedTuple):
    """A maneuver to try for each choice, and its inputs. The formulas take `self`, `choice` and then other values."""

    maneuver: Formula
    inputs: tuple[Formula, ...]
    about: str


def _section(program: Program, name: str) -> nodes.Mapping:
    return program.ruleset.document.rules.section("forecasts").section(name)


def has_figures(program: Program, action: Action) -> bool:
    return action.pipeline.name in _section(program, "pipelines")


def is_passed_over(program: Program, action: Action) -> bool:
    """A shipped ruleset that lists pipelines has listed all of its own that are worth it."""
    return action.pipeline.span.source.shipped and bool(_section(program, "pipelines").entries)


def figures_of(program: Program, action: Action, people: Mapping[str, Character]) -> dict[str, Formula]:
    """Formulas over the results. `people` are the inputs that they may name. By default, the results themselves."""
    results = program.result_types(action)
    if has_figures(program, action):
        written = _section(program, "pipelines").section(action.pipeline.name)
        codes = {key.text: as_scalar(node, "a figure") for key, node in written}
    else:
        shown = (name for name, each in action.pipeline.results.items() if not each.quiet)
        codes = {name: name_from_python(name) for name in shown if results[name] in _FIGURE_TYPES}
    figures = {}
    for name, code in codes.items():
        # A house rule may have taken away what a figure was about, or an input may be secret.
        with suppress(HouseruleError):
            figures[name] = program.expression(code, tuple(results.items()), _PLACE, None, people)
    return {name: each for name, each in figures.items() if each.term.type in _FIGURE_TYPES}


def values_for_trial(ask: Ask) -> list[Local]:
    return [each for each in ask.in_scope if each.name not in ("self", "choice")]


def trial_for(program: Program, ask: Ask) -> Trial | None:
    return _trial_that_fits(program, ask.name, _known_at(ask))


def trial_on_form(program: Program, questions: Sequence[str]) -> Trial | None:
    """For the last of these questions of the form. Its other values are the answers to those before."""
    if not questions:
        return None
    *earlier, (last, choice) = ((name, form_code(program)[name].choices.term.type.items) for name in questions)
    return _trial_that_fits(program, last, (("self", types.CHARACTER), ("choice", choice), *earlier))


def _known_at(ask: Ask) -> _Known:
    others = ((each.name, each.type) for each in values_for_trial(ask))
    return ("self", types.CHARACTER), ("choice", ask.result.type), *others


def _trial_that_fits(program: Program, question: str, known: _Known) -> Trial | None:
    if (node := _section(program, "questions").get(question)) is not None:
        with suppress(HouseruleError):
            return program.once((Trial, question, known), lambda: _trial(program, known, node))
    return None


def _trial(program: Program, known: _Known, node: Node) -> Trial:
    form = as_mapping(node, "a question's forecast")
    if (code := form.scalar("try")) is None:
        raise error(form.span, "missing-key", "this has no maneuver to try", "Put its code under `try`.")
    maneuver = program.expression(code, known, _PLACE)
    if maneuver.term.type.kind not in ("maneuver", "text"):
        raise mismatch(maneuver.term, types.Type("maneuver"), "`try`")
    given = as_scalars(form.get("with"), "`with`") if "with" in form else ()
    inputs = tuple(program.expression(each, known, _PLACE) for each in given)
    return Trial(maneuver, inputs, " ".join(form.text("about").split()))


def forecast_faults(program: Program) -> Iterator[Diagnostic]:
    """Of users' own entries. Those of a shipped ruleset are dropped if a house rule breaks them."""
    with suppress(HouseruleError):
        for name, check in (("pipelines", _check_figures), ("questions", _check_trial)):
            for key, node in _section(program, name):
                try:
                    check(program, key, node)
                except HouseruleError as problem:
                    yield from () if key.span.source.shipped else problem.diagnostics


def _check_figures(program: Program, key: Scalar, node: Node) -> None:
    pipelines = {name: each for name, each in program.ruleset.actions.items() if not each.maneuver}
    if (action := pipelines.get(key.text)) is None:
        raise error(key.span, "unknown-name", f"there is no pipeline called `{key.text}`", suggest(key.text, pipelines))
    inputs = {name: each.type for name, each in action.pipeline.parameters.items() if each.type.kind == "character"}
    known = tuple((inputs | program.result_types(action)).items())
    for name, code in as_mapping(node, f"`{key.text}`"):
        if key.span.source.shipped or not code.span.source.shipped:
            term = program.expression(as_scalar(code, "a figure"), known, _PLACE).term
            if term.type not in _FIGURE_TYPES:
                raise mismatch(term, types.NUMBER, f"the figure `{name.text}`")


def _check_trial(program: Program, key: Scalar, node: Node) -> None:
    """It has to fit one of the places that ask."""
    if key.span.source.shipped:
        return
    routines = (program.compiled(each).routine for each in program.ruleset.everything_that_runs)
    asks = [each for routine in routines for each in routine.code if isinstance(each, Ask)]
    if not (named := [each for each in asks if each.name == key.text]):
        hint = suggest(key.text, (each.name for each in asks))
        raise error(key.span, "unknown-name", f"there is no question called `{key.text}`", hint)
    if not any(trial_for(program, each) for each in named):
        _trial(program, _known_at(named[0]), node)
