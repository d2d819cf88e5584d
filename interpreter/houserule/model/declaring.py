"""The `declaring` section, which says how the questions of a scene make up one line or one form."""

from collections.abc import Collection

from houserule.base.collector import Findings
from houserule.base.frozen import frozen
from houserule.base.source import Span
from houserule.read.nodes import Mapping, Node, Scalar, as_mapping, as_scalar, as_scalars

# In the order in which they lay claim to a word. A question that is not marked comes last.
KINDS = ("main", "standing", "rare", "")
# In place of an answer, the question's default.
USUAL = "usual"


@frozen
class Marked:
    """What the rules say of one question. docs/reference/declaring.md explains each key."""

    name: str
    span: Span
    about: str
    kind: str
    called: str
    words: dict[str, Scalar]
    choices: Scalar | None
    default: Scalar | None
    opens: bool
    each_time: bool
    secret: bool
    left_to_tactics: bool
    counts: Scalar | None
    if_several: Scalar | None
    adds: tuple[tuple[Scalar, Scalar], ...]
    stands_for: Scalar | None
    within: tuple[Scalar, ...]

    @property
    def asked_as(self) -> str:
        return self.stands_for.text if self.stands_for else self.name


@frozen
class Declaring:
    """A call of one of the pipelines under `begins` ends the declaration of its first character."""

    begins: tuple[Scalar, ...]
    questions: dict[str, Marked]

    @property
    def main(self) -> list[str]:
        return [name for name, each in self.questions.items() if each.kind == "main"]

    def name_within(self, question: str, pipelines: Collection[str]) -> str:
        """One question may go by another name in some pipelines, where it means something else."""
        others = (each for each in self.questions.values() if each.stands_for and each.stands_for.text == question)
        return next((each.name for each in others if any(one.text in pipelines for one in each.within)), question)

    def kind_of(self, question: str) -> str:
        return self.questions[question].kind if question in self.questions else ""

    def label_of(self, question: str) -> str:
        return self.questions[question].called if question in self.questions else question.replace("_", " ")

    def may_open(self, question: str) -> bool:
        """Whether a declaration can begin with it. Without a `main` question, any can."""
        marked = self.questions.get(question)
        if not self.main:
            return marked is None or marked.kind != "standing"
        return marked is not None and (marked.opens or marked.kind == "main")


def build_declaring(section: Mapping, findings: Findings) -> Declaring:
    begins: tuple[Scalar, ...] = ()
    questions = {}
    with findings.apart("begins"):
        begins = _names(section, "begins")
    for key, node in section.section("questions"):
        with findings.apart(key.text):
            questions[key.text] = _marked(key, node)
    return Declaring(begins, questions)


def _names(form: Mapping, key: str) -> tuple[Scalar, ...]:
    return as_scalars(form.get(key), f"`{key}`") if key in form else ()


def _marked(key: Scalar, node: Node) -> Marked:
    form = as_mapping(node, f"the question `{key.text}`")
    return Marked(
        key.text,
        key.span,
        about=form.text("about"),
        kind=form.text("kind") if form.text("kind") in KINDS else "",
        called=form.text("called") or key.text.replace("_", " "),
        words={word.text: as_scalar(answer, "an answer") for word, answer in form.section("words")},
        choices=form.scalar("choices"),
        default=form.scalar("default"),
        opens=form.says_yes("opens"),
        each_time=form.says_yes("each_time"),
        secret=form.says_yes("secret"),
        left_to_tactics=form.says_yes("left_to_tactics"),
        counts=form.scalar("counts"),
        if_several=form.scalar("if_several"),
        adds=tuple((name, as_scalar(answer, "an answer")) for name, answer in form.section("adds")),
        stands_for=form.scalar("stands_for"),
        within=_names(form, "within"),
    )
