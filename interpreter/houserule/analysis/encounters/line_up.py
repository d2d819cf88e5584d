"""Who fights on which side with which tactic, and what is read off at the end of each run."""

from functools import cached_property
from typing import Any

from houserule.analysis.query import query_of
from houserule.base.diagnostics import error
from houserule.base.spelling import listing, match_name, suggest
from houserule.compiler.encounter import encounter_code
from houserule.machine.tactics import tactic_of
from houserule.model import types
from houserule.model.tactics import Encounter
from houserule.model.terms import Constant, Formula, UseFormula
from houserule.model.values import Character
from houserule.odds.query import Query
from houserule.read.nodes import Mapping, from_python, name_from_python
from houserule.session.arguments import SCENE, Given, find_action
from houserule.session.groups import sides_of
from houserule.session.loaded import Loaded
from houserule.session.session import Session
from houserule.session.standing_answers import crowd_of


def section_of(loaded: Loaded) -> Encounter:
    if (section := loaded.ruleset.encounter) is None:
        hint = "Add one, such as `encounter: {side: self.name, wins: self == scene.winner}`."
        raise error(None, "no-encounter", "these rules have no `encounter` section, which says who has won", hint)
    find_action(loaded.program, name_from_python(SCENE))
    return section


class LineUp:
    """`columns` names each figure of a run by its character, or by "" if it is of the whole fight."""

    def __init__(self, loaded: Loaded, inputs: Mapping) -> None:
        self.loaded, self.inputs, self._section = loaded, inputs, section_of(loaded)
        self.session, self._given = self.begin()
        world, self._code = self.session.world, encounter_code(loaded.program, self._section)
        self.sides = sides_of(world)
        if len(self.sides) < 2:
            message = f"everyone is on the side `{listing(self.sides)}`" if self.sides else "the cast is empty"
            ready = next(iter(loaded.ruleset.sheet.templates), "").capitalize()
            hint = "Put someone on another side" + f", or add ready foes, as with `{ready}.count=4`" * bool(ready)
            raise error(None, "one-side", f"there is nobody to fight: {message}", f"{hint}.")
        self.tactics = {who.name: tactic.name if (tactic := tactic_of(world, who)) else None for who in world.cast}
        self.columns = {("", name): formula for name, formula in self._code.figures.items()}
        self.columns |= {
            (who.name, name): _of(who, each) for who in world.cast for name, each in self._code.each.items()
        }

    def begin(self) -> tuple[Session, Given]:
        """The usual tactic is given out before the inputs, so that `tactics=none` takes it away again."""
        session, trait, usual = self.loaded.session(), self.loaded.ruleset.tactic_trait, self._section.tactics
        lacking = [who.name for who in session.world.cast if tactic_of(session.world, who) is None]
        if trait and usual and lacking:
            session.edit_cast(from_python({name: {trait.name: usual} for name in lacking}))
        return session, session.given_with_traits(name_from_python(SCENE), self.inputs)

    @cached_property
    def query(self) -> Query:
        """Its values are the columns, then whether each character has won, and then the side that each ends on."""
        ends = [_of(who, each) for each in (self._code.wins, self._code.side) for who in self.session.world.cast]
        return query_of(self.session, self._given, [*self.columns.values(), *ends])

    def winners(self, values: tuple[Any, ...]) -> set[str]:
        people = len(self.tactics)
        ends = zip(values[-2 * people : -people], values[-people:], strict=True)
        return {side for has_won, side in ends if has_won and side in self.sides}

    def side_called(self, typed: str) -> str:
        return side_called(typed, {who.name: side for side, people in self.sides.items() for who in people})


def side_called(typed: str, side_of: dict[str, str]) -> str:
    """A character's name stands for their side, and so does that of a crowd that is all on one."""
    sides = dict.fromkeys(side_of.values())
    crowds: dict[str, set[str]] = {}
    for name, side in side_of.items():
        crowds.setdefault(crowd_of(name)[0], set()).add(side)
    named = {crowd: min(own) for crowd, own in crowds.items() if len(own) == 1}
    named |= side_of | {side: side for side in sides}
    if (found := match_name(typed, named)) is None:
        hint = suggest(typed, sides, f"The sides are: {listing(sides)}.")
        raise error(None, "unknown-name", f"there is no side called `{typed}`", hint)
    return named[found]


def open_fight(loaded: Loaded, inputs: Mapping) -> Query:
    return LineUp(loaded, inputs).query


def _of(who: Character, formula: Formula) -> Formula:
    span = formula.term.span
    person = Constant(span, types.CHARACTER, (), who)
    return Formula(formula.name, UseFormula(span, formula.term.type, (person,), formula), 0)
