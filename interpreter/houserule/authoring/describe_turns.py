"""The `declaring`, `rolls` and `forecasts` sections as data, for `show`. An empty one is None."""

from typing import Any

from houserule.base.diagnostics import diagnose
from houserule.base.source import Span
from houserule.compiler.declaring import asked_in_turns
from houserule.compiler.program import Program
from houserule.compiler.rolls import roll_rules
from houserule.model.declaring import Marked
from houserule.read.nodes import Mapping, Node, Scalar, as_scalars

Data = dict[str, Any]


def describe_declaring(program: Program) -> Data | None:
    """Less the questions that no turn asks."""
    declaring = program.ruleset.declaring
    if not (marked := [each for each in declaring.questions.values() if each.asked_as in asked_in_turns(program).asks]):
        return None
    begins = [each.text for each in declaring.begins]
    return _head("declaring", marked[0].span) | {"begins": begins, "questions": list(map(_question, marked))}


def describe_rolls(program: Program) -> Data | None:
    rules = roll_rules(program)
    if not (rules.adjustable or rules.pool):
        return None
    adjustable = [
        {
            "pipeline": name,
            "inputs": {word: each.name for word, each in inputs.items()},
            "purpose": purpose and purpose.name,
            "kinds": list(purpose.choices or ()) if purpose else [],
        }
        for name, (inputs, purpose) in rules.adjustable.items()
    ]
    return _head("rolls", program.ruleset.document.rules.section("rolls").span) | {
        "pool": rules.pool and {"pipeline": rules.pool.action.name} | rules.pool.inputs,
        "adjustable": adjustable,
        "relative": list(rules.relative),
        "reactions": {kind: list(questions) for kind, questions in rules.reactions.items()},
    }


def describe_forecasts(program: Program) -> Data | None:
    section, actions = program.ruleset.document.rules.section("forecasts"), program.ruleset.actions
    pipelines = {key.text: _texts(node) for key, node in section.section("pipelines") if key.text in actions}
    questions = {key.text: _texts(node) for key, node in section.section("questions")}
    if not (pipelines or questions):
        return None
    return _head("forecasts", section.span) | {"pipelines": pipelines, "questions": questions}


def _head(name: str, span: Span) -> Data:
    place = diagnose(span, "", "")
    return {"kind": name, "name": name, "file": place.file, "line": place.line}


def _texts(node: Node) -> dict[str, str]:
    entries = node if isinstance(node, Mapping) else ()
    return {key.text: ", ".join(map(_text, as_scalars(each, "this"))) for key, each in entries}


def _text(written: Scalar | None) -> str:
    return " ".join(written.text.split()) if written else ""


def _question(marked: Marked) -> Data:
    said = {
        "choices": _text(marked.choices),
        "default": _text(marked.default),
        "words": ", ".join(f"{word}: {answer.text}" for word, answer in marked.words.items()),
        "counts": _text(marked.counts),
        "if_several": _text(marked.if_several),
        "adds": ", ".join(f"{question.text}: {answer.text}" for question, answer in marked.adds),
        "stands_for": _text(marked.stands_for),
        "within": ", ".join(map(_text, marked.within)),
    } | {key: "yes" * getattr(marked, key) for key in ("opens", "each_time", "secret", "left_to_tactics")}
    head = {"name": marked.name, "kind": marked.kind, "called": marked.called, "about": marked.about}
    return head | {"keys": {key: value for key, value in said.items() if value}}
