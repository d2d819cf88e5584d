"""Who is in a scene that is about to begin: those whom the campaign or the cast has, and any newcomers."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from houserule.base.diagnostics import CallError, Fault
from houserule.base.spelling import fold, listing
from houserule.machine.sheets.cast import Cast, default_sheet, names_in_cast, read_cast
from houserule.model.values import Character
from houserule.read.nodes import Node
from houserule.scenes.campaign_sheets import kept_names
from houserule.scenes.history.journal import Journal
from houserule.scenes.joining import campaign_sheets, cast_for_a_scene, misfit, not_standing, out_of_play
from houserule.scenes.live import LiveScene
from houserule.scenes.moves.apply import with_newcomers
from houserule.scenes.moves.commands import Add
from houserule.scenes.moves.follow_tables import follow_tables, outdated_defaults
from houserule.scenes.storage.sqlite import Store
from houserule.scenes.storage.values import Data, Json
from houserule.session.loaded import Loaded
from houserule.session.standing_answers import Names, crowd_of, read_people


class LineUp(NamedTuple):
    """`newcomers` has the name that each goes by, under the one that they were given."""

    newcomers: dict[str, str]
    warnings: list[str]


def line_up(
    store: Store, live: LiveScene, rules: Loaded, who: Names | None, add: Node | None, mentioned: Iterable[str] = ()
) -> LineUp:
    """Seats them in an empty scene. Any of the campaign's people who are only `mentioned` come in as absent."""
    warnings: list[str] = []
    kept, (given, players) = kept_names(store), cast_for_a_scene(store, rules, who)
    handles = {name: Character(index, name) for index, name in enumerate(kept, start=1)}
    for typed in (part for each in mentioned for part in (each, *each.split(","))):
        with suppress(CallError):
            given = {each.name: {} for each in read_people(typed, handles) or () if each.name in handles} | given
    _restore(live, with_newcomers(live.state(), campaign_sheets(store, live, given, players, warnings)))
    warnings += _follow_rules(store, live)
    if add is not None and who is None and (fallen := not_standing(live)):
        live.seat(live.overrides.absent | {live.everyone[name] for name in fallen})
        warnings.append(f"left out, since they are not standing: {listing(fallen)}")
    warnings += out_of_play(live, kept)
    return LineUp({} if add is None else _bring_in(live, add, kept, warnings), warnings)


def people_named(live: LiveScene, typed: Names, newcomers: Mapping[str, str]) -> frozenset[Character]:
    """Those who take part, or failing that any who may join later. A newcomer also answers to the name as given."""
    present = {given: live.everyone[name] for given, name in newcomers.items()} | live.session.characters
    chosen: set[Character] = set()
    for each in [typed] if isinstance(typed, str) else map(str, typed):
        try:
            found = read_people(each, present)
        except CallError:
            found = read_people(each, live.everyone | present)
        chosen.update(present.values() if found is None else found)
    return frozenset(chosen)


def _restore(live: LiveScene, state: Data) -> None:
    try:
        live.restore(state)
    except Fault as fault:
        raise misfit(fault) from None


def _follow_rules(store: Store, live: LiveScene) -> list[str]:
    """Each sheet was last kept under the rules of the latest scene that it was in."""
    warnings, journals = [], dict[int, Journal]()
    for name, who in live.session.characters.items():
        if scene := store.one("SELECT max(scene) FROM members WHERE name = ?", name)[0]:
            journal = journals[scene] = journals.get(scene) or Journal(store, scene)
            if journal.state["rules"] != live.rules:
                changed = follow_tables(live, journal.rulebook(journal.state["rules"]).ruleset, who)
                warnings += [f"sheets take their `{trait}` from these rules" for trait in changed]
    for journal in journals.values():
        warnings += outdated_defaults(journal.rulebook(journal.state["rules"]).ruleset, live)
    return warnings


def _bring_in(live: LiveScene, cast: Node, kept: list[str], warnings: list[str]) -> dict[str, str]:
    """They are new, whatever they are called: one whose name is taken gets the next free number."""
    world, layout = live.world, live.ruleset.sheet
    named = names_in_cast(world.program, cast)
    # They are read beside the others, whom their sheets may name, and each starts from a blank sheet.
    cleared = {live.everyone[name].index for name in named if name in live.everyone}
    base = tuple(default_sheet(layout) if index in cleared else each for index, each in enumerate(world.sheets))
    characters, read = read_cast(world.program, world.options, cast, Cast(dict(live.everyone), base))
    sheets = {
        name: live.codec.write_sheet(read[who.index], layout) for name, who in characters.items() if name in named
    }
    known = set(map(fold, [*kept, *live.everyone]))
    taken, names = known.union(map(fold, sheets)), {}
    for name in sheets:
        numbered = (f"{crowd_of(name)[0]} {number}" for number in count(2))
        names[name] = next(each for each in numbered if fold(each) not in taken) if fold(name) in known else name
        taken.add(fold(names[name]))
    if renamed := [f"{name} as {new}" for name, new in names.items() if new != name]:
        warnings.append(f"the campaign has these names already, so newcomers join under others: {listing(renamed)}")
    joining = {names[name]: _renamed(sheet, names) for name, sheet in sheets.items()}
    _restore(live, with_newcomers(live.state(), Add(joining, {}, [])))
    return names


def _renamed(data: Json, names: dict[str, str]) -> Json:
    if type(data) is list:
        return [_renamed(each, names) for each in data]
    if type(data) is dict and data.keys() == {"character"} and type(name := data["character"]) is str:
        return {"character": names.get(name, name)}
    return {key: _renamed(each, names) for key, each in data.items()} if type(data) is dict else data
