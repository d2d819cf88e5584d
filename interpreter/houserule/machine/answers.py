"""Answers given ahead of their questions: queued ones, used once each, and standing ones."""

from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from houserule.base import limits
from houserule.base.diagnostics import HouseruleError, error
from houserule.base.source import Span
from houserule.compiler.answers import Policy
from houserule.compiler.ir.instructions import Ask
from houserule.machine.closures.expressions import formula_evaluator
from houserule.machine.stops import Question, among
from houserule.machine.world import World
from houserule.model.coerce import as_number, list_items, pick
from houserule.model.terms import Term
from houserule.model.values import STORYTELLER, Character, Value, show
from houserule.read.nodes import Node, as_scalar

# Works out a policy from its inputs, for a caller that keeps the sheets elsewhere than in a world.
PolicyRunner = Callable[[Policy, list[Value]], Value]


class Answer(NamedTuple):
    """With no `who`, it is for whoever is asked. A policy is code: `policies` has it checked for each `ask`."""

    who: Character | None
    question: str
    value: Node
    span: Span
    policies: Mapping[Ask, Policy] = MappingProxyType({})

    def is_for(self, question: Question) -> bool:
        return self.question == question.name and self.who in (None, question.who)


def read_answer(question: Question, node: Node) -> Value:
    """What a typed answer means, if it is on offer."""
    complaint = f"for `{question.name}`, {question.who.name} cannot choose"
    if question.kind == "choice":
        return question.choices[pick(node, question.choices, complaint)]
    if question.kind == "several":
        left, picks = list(question.choices), list_items(node)
        if len(picks) > question.most:
            raise error(node.span, "not-a-choice", f"{complaint} {len(picks)}", f"The most is {question.most}.")
        return among(question.choices, tuple(left.pop(pick(each, tuple(left), complaint)) for each in picks))
    text = as_scalar(node, f"`{question.name}`").text
    if question.kind != "number":
        return text[: limits.TEXT_LENGTH] if question.kind == "text" else True
    if (number := as_number(text)) is None or abs(number) > limits.NUMBER:
        raise error(node.span, "wrong-type", f"`{question.name}` needs a number, not `{text}`", "Write it in digits.")
    return number


def on_offer(question: Question, value: Value) -> tuple[Value] | None:
    """The answer that code has worked out, or a choice of that name."""
    if question.kind == "choice":
        if value in question.choices:
            return (value,)
        return next(((each,) for each in question.choices if type(value) is str and show(each) == value), None)
    if question.kind == "several":
        return (among(question.choices, value)[: question.most],)
    return None if value is None else (value,)


class Answers:
    def __init__(
        self, standing: Iterable[Answer] = (), queued: Iterable[Answer] = (), world: World | None = None
    ) -> None:
        self.world = world
        # One person's own standing answer goes before everyone's.
        self.standing = sorted(standing, key=lambda answer: answer.who is None)
        self.queued = list(queued)
        self._used: set[int] = set()

    def is_queued(self, question: Question) -> bool:
        return any(answer.is_for(question) for answer in self.queued)

    def standing_for(self, question: Question, run: PolicyRunner | None = None) -> tuple[Value] | None:
        for index, answer in enumerate(self.standing):
            if answer.is_for(question) and (found := self._apply(answer, question, run)) is not None:
                self._used.add(index)
                return found
        return None

    def used(self) -> list[Answer]:
        return [self.standing[index] for index in self._used]

    def never_used(self) -> tuple[str, ...]:
        """The standing answers, by the names that they were given under, that have not applied so far."""
        return tuple(answer.span.text for index, answer in enumerate(self.standing) if index not in self._used)

    def _apply(self, answer: Answer, question: Question, run: PolicyRunner | None) -> tuple[Value] | None:
        if answer.policies:
            return self._by_policy(answer, question, run)
        try:
            return (read_answer(question, answer.value),)
        except HouseruleError:
            # A standing answer applies only when it is on offer.
            return None

    def _by_policy(self, answer: Answer, question: Question, run: PolicyRunner | None) -> tuple[Value] | None:
        policy = answer.policies.get(question.asked_by)
        if policy is None or self.world is None:
            return None
        asked = None if question.who is STORYTELLER else question.who
        inputs = [asked, question.choices, *policy.words]
        value = (
            run(policy, inputs) if run else formula_evaluator(self.world.program, policy.formula)(self.world, inputs)
        )
        return on_offer(question, value)

    def policy_terms(self) -> dict[Ask, list[Term]]:
        terms: dict[Ask, list[Term]] = {}
        for answer in self.standing:
            for ask, policy in answer.policies.items():
                terms.setdefault(ask, []).append(policy.formula.term)
        return terms

    def take(self, question: Question) -> tuple[Value] | None:
        """The answer, in a tuple, since it may itself be none."""
        for index, answer in enumerate(self.queued):
            if answer.is_for(question):
                return (read_answer(question, self.queued.pop(index).value),)
        return self.standing_for(question)

    def check_all_used(self) -> None:
        for answer in self.queued:
            message = f"this answer was not used: `{answer.question}` was not asked that often"
            raise error(answer.span, "unused-answer", message, "Remove it. A question with one choice is never asked.")
