"""A scene cut down to what one viewer knows. Odds are worked out on this alone, so they cannot tell a secret."""

from collections.abc import Iterable, Iterator

from houserule.compiler.ir.instructions import Together
from houserule.machine.adjustments import Adjustment
from houserule.machine.answers import Answer, Answers
from houserule.machine.frames import Frame
from houserule.machine.sheets.edits import remember
from houserule.machine.world import Sheet, Unset, World, new_world
from houserule.model.values import SCENE, Character, Value
from houserule.read.nodes import from_python
from houserule.scenes.live import LiveScene
from houserule.scenes.storage.declarations import Word
from houserule.scenes.viewers import GAME_MASTER, may_see


class Knowledge:
    """A trait that the viewer may not see has its default here."""

    def __init__(self, live: LiveScene, viewer: str) -> None:
        self.live, self.viewer = live, viewer
        self._sheets = tuple(map(self._sheet, (SCENE, *live.everyone.values())))
        if viewer != GAME_MASTER:
            remember(world := self.world())
            self._sheets = world.sheets

    def _sheet(self, owner: Character) -> Sheet:
        world = self.live.world
        stored = zip(self.live.layout_of(owner).stored.values(), world.sheets[owner.index], strict=True)
        return tuple(
            value if may_see(self.viewer, world.audience_of(owner, each)) else each.default for each, value in stored
        )

    def world(self) -> World:
        real = self.live.world
        world = new_world(real.program, real.options, real.cast, self._sheets)
        world.unseen = real.unseen
        return world

    def is_hidden(self, who: Character) -> bool:
        return who in self.live.world.unseen and not may_see(self.viewer, [who.name])

    def knows(self, frame: Frame, slot: int) -> bool:
        return may_see(self.viewer, frame.audience) and may_see(self.viewer, frame.secrets.get(slot))

    def frame(self, frame: Frame) -> Frame:
        """A copy with no secret values. A `together` keeps whole sheets, which count as such."""
        ledgers = {each.ledger.slot for each in frame.executable.code if type(each) is Together}
        values: list[Value] = [
            value if self.viewer == GAME_MASTER or (self.knows(frame, slot) and slot not in ledgers) else Unset
            for slot, value in enumerate(frame.values)
        ]
        return Frame(frame.source, frame.executable, values, frame.pc, frame.is_action, roller=frame.roller)

    def adjustments(self, family: int, people: Iterable[Character]) -> list[Adjustment]:
        """Those in sight that wait for a roll of these people, in this family of tasks."""
        machine, names = self.live.machine, (None, *(who.name for who in people))
        return [
            each._replace(family=each.family and 1)
            for each in machine.adjustments
            if each.who in names and each.family in (None, family)
            if may_see(self.viewer, machine.may_see(each))
        ]

    def answers(self, family: int, actor: Character | None, world: World) -> Answers:
        """A player knows only their own declaration and standing answers."""
        live = self.live
        own = None if self.viewer == GAME_MASTER else live.everyone[self.viewer]
        given = live.given_with.get(family, ()) if own is None else ()
        standing = (
            each.answer._replace(who=who)
            for each in (*given, *live.standing)
            if each.answer and (own is None or each.covers(own))
            for who in ([own] if own else each.people or [None])
        )
        declarers = (who for who in live.world.cast if who.name in live.declared and own in (None, who))
        declared = (
            Answer(who, question, node, node.span)
            for who in (declarers if family == live.machine.scene_task else ())
            for word in self._words(who, who is actor)
            for question in word.questions
            for node in map(from_python, word.answers)
        )
        return Answers([*declared, *standing], world=world)

    def _words(self, who: Character, acts: bool) -> Iterator[Word]:
        """Those that would answer in one action. Only words that stand hold in someone else's."""
        declarer, marked = self.live.declared[who.name], self.live.ruleset.declaring.questions
        for word in declarer.now.words if acts and declarer.now else ():
            if not word.is_used or any(marked[each].each_time for each in word.questions if each in marked):
                yield word
        yield from (
            each for each in declarer.latest if self.live.ruleset.declaring.kind_of(each.questions[0]) == "standing"
        )
