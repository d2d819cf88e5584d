"""What a ruleset offers after all house rules, as plain data. Each thing says where it was written."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import Any

from houserule.authoring.describe_turns import describe_declaring, describe_forecasts, describe_rolls
from houserule.base.diagnostics import diagnose, error
from houserule.base.source import Span
from houserule.base.spelling import fold, suggest
from houserule.compiler.displays import describe_displays
from houserule.compiler.ir.instructions import Ask, CallAction, Routine
from houserule.model.declarations import Declaration, Table
from houserule.model.periods import Period
from houserule.model.ruleset import Action, Condition, FormulaText, Layout, Menu, Modifier, Named, State, Trigger
from houserule.model.tactics import Encounter, Line, Tactic
from houserule.model.values import Character, Value, plain
from houserule.read.locate import layer_name
from houserule.read.merge import Stacked
from houserule.read.merge_stages import Stage
from houserule.read.nodes import Scalar, as_mapping, as_written
from houserule.session.loaded import Loaded
from houserule.session.session import Session

Data = dict[str, Any]

_SECTIONS = {"declaring": describe_declaring, "rolls": describe_rolls, "forecasts": describe_forecasts}


class Description:
    """Every thing has a `kind` and a `name`; most have `about`, `ruling`, `file` and `line`."""

    def __init__(self, rules: Loaded, session: Session | None = None) -> None:
        """With a `session` of these rules, characters are described as they stand in it."""
        self._rules, self._session = rules, session or rules.session()
        self._program, self._ruleset = self._session.program, self._session.ruleset

    def overview(self) -> Data:
        ruleset, actions = self._ruleset, self._ruleset.actions.values()
        return {
            "name": ruleset.name,
            "about": _prose(ruleset.about),
            "credits": list(dict.fromkeys(map(_prose, ruleset.credits))),
            "files": list(self._rules.files),
            "layers": self._layers(),
            "maneuvers": [self._heading(each) for each in actions if each.maneuver],
            "pipelines": [self._heading(each) for each in actions if not each.maneuver],
            "questions": self._questions,
            "options": [self._option(each) for each in ruleset.options.traits.values()],
            "traits": [self._trait(each) for each in ruleset.sheet.traits.values()],
            "groups": {name: list(members) for name, members in ruleset.sheet.groups.items()},
            "requires": list(map(_condition, ruleset.requires)),
            "tables": [_thing("table", each) for each in ruleset.tables.values()],
            "formulas": list(map(self._formula, ruleset.formulas.values())),
            "periods": list(map(_period, ruleset.periods.values())),
            "triggers": list(map(self._trigger, ruleset.triggers.values())),
            "tactics": list(map(_tactic, ruleset.tactics.values())),
            "tactic_trait": ruleset.tactic_trait and ruleset.tactic_trait.name,
            "encounter": ruleset.encounter and _encounter(ruleset.encounter),
            **{name: describe(self._program) for name, describe in _SECTIONS.items()},
            "menus": list(map(_menu, ruleset.menus.values())),
            "scene": self._scene() if ruleset.start else None,
            "rulings": {name: _prose(text) for name, text in ruleset.rulings.items()},
            "displays": describe_displays(self._program),
            "templates": [{"name": name, "about": self._about(name)} for name in ruleset.sheet.templates],
            "cast": list(self._session.characters),
        }

    def details(self, typed: str) -> list[Data]:
        """All that goes by this name: a maneuver and a trait, say, may share one."""
        known = list(self._everything())
        if found := [make() for name, make in known if fold(name) == fold(typed)]:
            return found
        hint = suggest(typed, (name for name, _ in known), "Leave out the name to see what there is.")
        raise error(None, "unknown-name", f"these rules have nothing called `{typed}`", hint)

    def character(self, who: Character) -> Data:
        """`own` names the stored traits that differ from their defaults. The rules' own tallies are left out."""
        layout, stored = self._ruleset.sheet, self._session.world.sheets[who.index]
        changed = (name for name, slot in layout.slots.items() if stored[slot] != layout.traits[name].default)
        return {
            "kind": "character",
            "name": who.name,
            "traits": {
                name: each for name, each in self._session.sheet(who).items() if not layout.traits[name].is_tally
            },
            "own": [name for name in changed if not layout.traits[name].is_tally],
            "derived": [name for name in layout.traits if name not in layout.slots],
            "groups": {name: list(members) for name, members in layout.groups.items()},
        }

    def _template(self, name: str) -> Data:
        options = self._session.world.options
        cast = self._rules.template(name, options)
        alone = Description(self._rules, Session(self._program, options, cast))
        return alone.character(next(iter(cast.characters.values()))) | {"about": self._about(name)}

    def _about(self, template: str) -> str:
        return _prose(as_mapping(self._ruleset.sheet.templates[template].value, "a template").text("about"))

    def _everything(self) -> Iterator[tuple[str, Callable[[], Data]]]:
        ruleset = self._ruleset
        sections: list[tuple[dict[str, Any], Callable[[Any], Data]]] = [
            (ruleset.actions, self._action),
            ({"scene": None} if ruleset.start else {}, lambda _: self._scene()),
            (ruleset.states, self._state),
            (ruleset.menus, _menu),
            (ruleset.tables, _table),
            (ruleset.formulas, self._formula),
            (ruleset.periods, _period),
            (ruleset.triggers, self._trigger),
            (ruleset.tactics, _tactic),
            ({"encounter": ruleset.encounter} if ruleset.encounter else {}, _encounter),
            ({name: each for name, describe in _SECTIONS.items() if (each := describe(self._program))}, dict),
            (ruleset.options.traits, self._option),
            (ruleset.sheet.traits, self._trait),
            ({name: name for name in ruleset.sheet.groups}, self._group),
            (ruleset.scene.traits, partial(self._declared, "scene trait", ruleset.scene)),
            (self._session.characters, self.character),
            ({name: name for name in ruleset.sheet.templates}, self._template),
        ]
        for things, describe in sections:
            yield from ((name, partial(describe, thing)) for name, thing in things.items())
        yield from ((each["name"], each.copy) for each in self._questions if each["name"] not in ruleset.menus)
        # Maneuvers share the stages of their pipeline, which comes before them.
        stages: dict[Scalar, tuple[Stage, str]] = {}
        for source in self._sources():
            for stage in source.stages:
                stages.setdefault(stage.code, (stage, source.name))
        yield from ((stage.name, partial(_stage, stage, of=owner)) for stage, owner in stages.values())

    def _sources(self) -> list[Action | State]:
        return [*self._ruleset.actions.values(), *self._ruleset.states.values()]

    @cached_property
    def _questions(self) -> list[Data]:
        triggers = (each.action for each in self._ruleset.triggers.values())
        return _questions_in(map(self._program.routine, [*self._sources(), *triggers]))

    def _layers(self) -> list[Data]:
        files = ((layer_name(file.span.source), file) for file in self._ruleset.document.files)
        return [{"name": name, "about": _prose(file.text("about"))} for name, file in files if name]

    def _formula(self, formula: FormulaText) -> Data:
        return _thing("formula", formula) | {
            **_place(formula.code.span),
            "inputs": list(formula.parameters),
            "code": _text(formula.code),
            "as_before": _earlier(formula.code),
            "to_modify": formula.to_modify,
            "modified_by": list(map(_modifier, self._ruleset.modifiers.get(formula, ()))),
        }

    def _trigger(self, trigger: Trigger) -> Data:
        action = trigger.action
        return _thing("trigger", action) | {
            "every": _text(trigger.every),
            "on": trigger.on or None,
            "when": list(map(_condition, trigger.conditions)),
            "quiet": action.pipeline.quiet,
            **self._code(action),
        }

    def _heading(self, action: Action) -> Data:
        pipeline = action.pipeline
        return _thing("maneuver" if action.maneuver else "pipeline", action) | {
            "pipeline": pipeline.name,
            "quiet": pipeline.quiet,
            "inputs": [describe_declaration("input", each) for each in pipeline.parameters.values()],
            "results": [describe_declaration("result", each) for each in pipeline.results.values()],
        }

    def _action(self, action: Action) -> Data:
        pipeline, actions = action.pipeline, self._ruleset.actions.values()
        stats = action.maneuver.stats if action.maneuver else {n: each.default for n, each in pipeline.stats.items()}
        family = (each.name for each in actions if each.maneuver and each.pipeline is pipeline)
        return self._heading(action) | {
            "maneuvers": [] if action.maneuver else list(family),
            "stats": {name: plain(value) for name, value in stats.items()},
            "derived": [describe_declaration("input", each) for each in pipeline.inputs.values() if each.derived],
            "when": list(map(_condition, action.conditions)),
            **self._code(action),
        }

    def _state(self, state: State) -> Data:
        exits = list(map(_condition, state.exits))
        return _thing("state", state) | {"next": exits, "otherwise": state.otherwise, **self._code(state)}

    def _code(self, source: Action | State) -> Data:
        routine = self._program.routine(source)
        called = (action for each in routine.code if isinstance(each, CallAction) for action in each.actions)
        return {
            "stages": [_stage(each) | {"skipped": each.name in routine.skipped} for each in source.stages],
            "calls": list(dict.fromkeys(action.pipeline.name for action in called)),
            "questions": _questions_in(self._program.reachable([source])),
        }

    def _scene(self) -> Data:
        ruleset = self._ruleset
        return {
            "kind": "scene",
            "name": "scene",
            "start": ruleset.start,
            "traits": [self._declared("scene trait", ruleset.scene, each) for each in ruleset.scene.traits.values()],
            "states": list(map(self._state, ruleset.states.values())),
            "actions": [self._heading(ruleset.actions[n]) | {"by": by} for n, by in ruleset.scene_actions.items()],
        }

    def _declared(self, kind: str, layout: Layout, declared: Declaration) -> Data:
        formula = self._program.derived(layout, declared, declared.span)
        return describe_declaration(kind, declared) | ({"type": str(formula.term.type)} if formula else {})

    def _option(self, declared: Declaration) -> Data:
        slot = self._ruleset.options.slots.get(declared.name)
        value = None if slot is None else self._session.world.options[slot]
        return describe_declaration("option", declared) | {"value": plain(value)}

    def _trait(self, declared: Declaration) -> Data:
        groups = [name for name, members in self._ruleset.sheet.groups.items() if declared.name in members]
        return self._declared("trait", self._ruleset.sheet, declared) | {
            "groups": groups,
            "modifies": list(map(_modifier, self._ruleset.modifiers_from(declared))),
            "modified_by": list(map(_modifier, self._ruleset.modifiers.get(declared, ()))),
        }

    def _group(self, name: str) -> Data:
        sheet = self._ruleset.sheet
        return {"kind": "group", "name": name, "traits": [self._trait(sheet.traits[n]) for n in sheet.groups[name]]}


def _prose(text: str) -> str:
    return " ".join(text.split())


def _place(span: Span) -> Data:
    found = diagnose(span, "", "")
    return {"file": found.file, "line": found.line}


def _text(code: Scalar | None) -> str | None:
    return code.text.strip("\n").rstrip() if code else None


def _thing(kind: str, thing: Named | Declaration | Table | Period | Tactic) -> Data:
    notes = {"about": _prose(thing.about), "ruling": _prose(thing.ruling)}
    return {"kind": kind, "name": thing.name, **notes, **_place(thing.span)}


def describe_declaration(kind: str, declared: Declaration) -> Data:
    return _thing(kind, declared) | {
        "type": str(declared.type),
        "default": plain(declared.default),
        "required": declared.required and kind == "input",
        "range": None if declared.range_text == ".." else declared.range_text,
        "choices": plain(declared.choices),
        "from": declared.table and declared.table.name,
        "fields": [] if declared.table else [describe_declaration("field", each) for each in declared.fields.values()],
        "is": _text(declared.derived),
        "aliases": list(declared.aliases),
        "seen_by": declared.seen_by,
        "lasts": "scene" if declared.lasts_scene else None,
        "duration": declared.lasts and {"length": declared.lasts.length, "period": declared.lasts.period},
        "quiet": declared.quiet,
        "as_before": _earlier(declared.derived),
        **(_place(declared.derived.span) if declared.derived else {}),
    }


def _condition(condition: Condition) -> Data:
    return {"name": condition.name, "code": _text(condition.code), **_place(condition.code.span)}


def _stage(stage: Stage, **more: str) -> Data:
    notes = {"about": _prose(stage.about), "ruling": _prose(stage.ruling)}
    code = {**_place(stage.code.span), "code": _text(stage.code), "quiet": stage.quiet, "needs": list(stage.needs)}
    return {"kind": "stage", "name": stage.name, **notes, **code, **more}


def _earlier(code: Scalar | None) -> list[Data]:
    """What `as_before` stands for, and then what it stands for in that."""
    chain = []
    while isinstance(code, Stacked):
        chain.append({**_place(code.earlier.span), "inputs": list(code.inputs or ()), "code": _text(code.earlier)})
        code = code.earlier
    return chain


def _modifier(modifier: Modifier) -> Data:
    return {
        "trait": modifier.bearer,
        "target": modifier.target.name,
        **_place(modifier.span),
        "changes": {kind: _text(code) for kind, code in modifier.amounts.items()},
        "when": _text(modifier.when),
        "as": modifier.through if modifier.through not in ("", *modifier.inputs[:1]) else None,
    }


def _period(period: Period) -> Data:
    return _thing("period", period) | {"within": period.within}


def _tactic(tactic: Tactic) -> Data:
    answers = {name: list(map(_line, each.lines)) for name, each in tactic.answers.items()}
    return _thing("tactic", tactic) | {"like": tactic.like, "answers": answers}


def _line(line: Line) -> Data:
    if line.answer is None:
        return {"pick" if line.picks else "is": _text(line.code)}
    return {"answer": as_written(line.answer), "when": _text(line.code)}


def _encounter(encounter: Encounter) -> Data:
    return {
        "kind": "encounter",
        "name": "encounter",
        **_place(encounter.side.span),
        "side": _text(encounter.side),
        "wins": _text(encounter.wins),
        "tactics": encounter.tactics,
        "figures": {name: _text(code) for name, code in encounter.figures.items()},
        "each": {name: _text(code) for name, code in encounter.each.items()},
    }


def _menu(menu: Menu) -> Data:
    spends = [
        _thing("spend", each)
        | {"cost": _text(each.cost), "limit": _text(each.limit), "do": _text(each.effect)}
        | {"when": list(map(_condition, each.conditions))}
        for each in menu.spends.values()
    ]
    return _thing("menu", menu) | {"spends": spends}


def _table(table: Table) -> Data:
    rows: dict[str, Value] = {_range(low, high): value for low, high, value in table.ranges} or table.rows
    return _thing("table", table) | {
        "columns": list(table.row.fields),
        "defaults": {name: plain(each.default) for name, each in table.row.fields.items()},
        "rows": {key: plain(value) for key, value in rows.items()},
    }


def _range(low: int | None, high: int | None) -> str:
    return str(low) if low == high else f"{'' if low is None else low}..{'' if high is None else high}"


def _questions_in(routines: Iterable[Routine]) -> list[Data]:
    asks = {each.span.outermost(): each for routine in routines for each in routine.code if isinstance(each, Ask)}
    return sorted(map(_question, asks.values()), key=lambda each: each["name"])


def _question(ask: Ask) -> Data:
    """`choices` are all that it can ever offer, where the rules fix that; `code` is the line that asks."""
    return {
        "kind": "question",
        "name": ask.name,
        **_place(ask.span),
        "form": ask.kind,
        "who": _prose(ask.who.span.text),
        "type": str(ask.answer_type),
        "choices": plain(ask.answer_type.choices),
        "code": ask.span.source.text[ask.span.start :].partition("\n")[0].strip(),
    }
