"""Where the faces of one move come from: typed or pasted dice, an earlier playing of the move, or the seed."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from houserule.base.diagnostics import Fault
from houserule.base.spelling import plural
from houserule.machine.dice import SeededDice, TypedDice
from houserule.machine.stops import Chance
from houserule.model.values import Value
from houserule.read import nodes
from houserule.scenes.storage.values import Codec, Data


class GivenDice(TypedDice):
    """Refuses to pass on faces that may have been meant for the roll before.

    Those that are given `for_one_roll` go no further unless they are parted into rolls. Neither those nor a flat text
    go on to someone else's roll, unless they were parted by hand.
    """

    def __init__(self, dice: str | Sequence[Any], for_one_roll: bool) -> None:
        super().__init__(nodes.from_python(dice))
        self._for_one_roll, self._is_text = for_one_roll, isinstance(dice, str)
        self._first_roller: str | None = None

    def roll_for(self, who: str, chance: Chance) -> tuple[Value, ...]:
        self.read_for(chance.die)
        first = self._first_roller = self._first_roller or who
        if self.is_flat and self._for_one_roll and self.count_left() > chance.dice:
            message = f"that is {plural(self.count_left(), 'face')}, and the roll is {chance}"
            hint = f"Give {plural(chance.dice, 'face')}. To give the next roll as well, put `;` before its faces."
            raise self.left_over(message, hint)
        if who != first and ((self.is_flat and self._is_text) or (self.is_pasted and self._for_one_roll)):
            message = f"{plural(self.count_left(), 'face is', 'faces are')} left over after {first}'s dice"
            hint = "The next roll is someone else's. To give it as well, type the faces with `;` between the rolls."
            raise self.left_over(message, hint)
        return self.roll(chance)


class Supply(NamedTuple):
    """A move that is played again has its `earlier` rolls. If it `may_differ`, they stretch to fit; else they must."""

    given: str | Sequence[Any] | None = None
    earlier: tuple[Data, ...] | None = None
    may_differ: bool = False


class Rolls:
    def __init__(self, supply: Supply, seeded: SeededDice, codec: Codec, for_one_roll: bool) -> None:
        self._supply, self._seeded, self._codec = supply, seeded, codec
        self._given = None if supply.given is None else GivenDice(supply.given, for_one_roll)
        self._earlier = list(supply.earlier or ())
        self.record: list[Data] = []

    def faces(self, chance: Chance, who: str, *, is_real: bool, may_be_given: bool) -> tuple[Value, ...] | None:
        """None for a roll that has to wait for real dice. `who` makes the roll."""
        given, earlier = self._given, self._take_earlier(chance, who, is_real)
        is_given = bool(earlier and earlier.get("given"))
        faces: tuple[Value, ...]
        if earlier is not None:
            faces = self._codec.read(earlier["faces"])[: chance.dice]
            faces += self._seeded.roll(chance._replace(dice=chance.dice - len(faces)))
        elif given and may_be_given and given.count_left():
            faces, is_given = given.roll_for(who, chance), True
        elif is_real:
            return None
        elif self._supply.earlier is None or self._supply.may_differ:
            faces = self._seeded.roll(chance)
        else:
            raise Fault("depends", "it would roll other dice")
        self.record.append(
            {"for": chance.label, "faces": self._codec.write(faces)} | ({"given": True, "by": who} if is_given else {})
        )
        return faces

    def _take_earlier(self, chance: Chance, who: str, is_real: bool) -> Data | None:
        for index, each in enumerate(self._earlier if self._supply.may_differ else self._earlier[:1]):
            faces = self._codec.read(each["faces"])
            is_theirs = each.get("by", who) == who
            fits = is_theirs and each["for"] == chance.label and all(map(chance.die.can_show, faces))
            if fits and (each.get("given") or not is_real) and (self._supply.may_differ or len(faces) == chance.dice):
                return self._earlier.pop(index)
        return None

    def check_all_used(self, *, may_give: bool) -> None:
        """`may_give` is false for a player whose dice the computer rolls."""
        if self._given and not may_give and self._given.count_left():
            hint = "Leave out the faces, or let the Storyteller give them."
            raise self._given.left_over("the computer rolls this player's dice in this scene", hint)
        if self._given:
            self._given.check_all_used()
