"""Builds the topics of a ruleset, under the options in force."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from houserule.compiler.program import Program
from houserule.handout.constant_folding import ConstantFolder, Folded, names_set_in
from houserule.handout.english.effects import lasts_words
from houserule.handout.english.expressions import Phraser
from houserule.handout.english.statements import lines_of
from houserule.handout.english.values import allowed_words, default_words, held_words, range_words, value_words
from houserule.handout.left_out import LeftOut
from houserule.handout.powers import powers
from houserule.handout.render.blocks import Bullet
from houserule.handout.render.inline import Words, bare, fill, joined, linked, named, prose, sentence, spoken, words
from houserule.handout.topic import Topic, of_kind, out_of_order, place_of
from houserule.machine.world import Sheet
from houserule.model.declarations import Declaration, Table
from houserule.model.periods import Period
from houserule.model.ruleset import Action, Condition, FormulaText, Menu, Named, State, Trigger
from houserule.model.values import Record, Value
from houserule.read.merge_stages import Stage
from houserule.read.nodes import Scalar
from houserule.syntax import tree
from houserule.syntax.parser import parse_code

_TAKEN_BY = {"owner": "the character’s player", "storyteller": "the Storyteller", "everyone": "anyone"}
_MOST_STEPS_REPEATED = 4
_SEEN_BY = {"everyone": "", "owner": "its player and the Storyteller", "storyteller": "the Storyteller"}


def _topic(kind: str, thing: Named | Declaration | Table | Stage | Condition | Period, **facts: Words) -> Topic:
    kept = {label.replace("_", " "): text for label, text in facts.items() if text}
    return Topic(kind, thing.name, prose(thing.about), prose(thing.ruling), kept)


class TopicBuilder:
    def __init__(self, program: Program, options: Sheet) -> None:
        self._program, ruleset = program, program.ruleset
        layout = ruleset.options
        in_the_open = (name for name in layout.slots if layout.traits[name].seen_by == "everyone")
        self._ruleset, self._options = ruleset, {name: options[layout.slots[name]] for name in in_the_open}
        self._folder = ConstantFolder(ruleset, self._options)
        self._left_out = LeftOut(ruleset)
        self._stages_of: dict[object, list[Topic]] = {}
        self._shared_with_menus: set[str] = set()
        # These go by the identity of folded code, which the folder keeps and gives again.
        self._lines: dict[object, tuple[Bullet, ...]] = {}
        self._nodes: dict[int, list[tree.Node]] = {}

    def topics(self) -> list[Topic]:
        ruleset = self._ruleset
        told = (each for name, each in ruleset.actions.items() if name not in self._left_out.pipelines)
        actions = [topic for each in told if (topic := self._action(each))]
        possible = {each.name for each in actions}
        return [
            *self._states(),
            *(self._at_any_time(name, by) for name, by in ruleset.scene_actions.items() if name in possible),
            *actions,
            *powers(ruleset, self._folder),
            *filter(None, map(self._trigger, ruleset.triggers.values())),
            *(_topic("period", each, within=words(spoken(each.within or ""))) for each in ruleset.periods.values()),
            *map(self._menu, ruleset.menus.values()),
            *map(self._table, ruleset.tables.values()),
            *self.options(),
            *self._sheet(),
            *(self._trait("scene trait", each, "the scene") for each in ruleset.scene.traits.values()),
            *(_topic("requirement", c, condition=self._test(c.code, (), "the character")) for c in ruleset.requires),
            *(self._formula(each) for name, each in ruleset.formulas.items() if name not in self._left_out.formulas),
            *(Topic("ruling", name, prose(text)) for name, text in ruleset.rulings.items()),
        ]

    def options(self) -> list[Topic]:
        return list(map(self._option, self._ruleset.options.traits.values()))

    def _value(self, code: Scalar | None, values: Iterable[str] = (), myself: str = "") -> Words:
        if code is None:
            return ()
        return Phraser(self._ruleset, values, myself).value(self._folder.with_locals(values).definition(code))

    def _test(self, code: Scalar, values: Iterable[str], myself: str = "") -> Words:
        folded = self._folder.with_locals(values).code(code)
        if (verdict := self._folder.verdict(folded)) is not None:
            return words("always" if verdict else "never")
        return Phraser(self._ruleset, values, myself).condition(folded)

    def _verdict(self, condition: Condition, values: Iterable[str]) -> bool | None:
        return self._folder.verdict(self._folder.with_locals(values).code(condition.code))

    def _conditions(self, conditions: Sequence[Condition], values: Iterable[str]) -> list[Topic]:
        """Leaves out those that the options decide. A condition's name is the text of its refusal."""
        found = []
        for each in conditions:
            if self._verdict(each, values) is None:
                test, is_named = self._test(each.code, values), each.name != " ".join(each.code.text.split())
                facts = {"only if": test, **({"refusal": prose(each.name)} if is_named else {})}
                found.append(Topic("condition", each.name if is_named else bare(test), facts=facts))
        return found

    def _stages(
        self, stages: Sequence[Stage], declared: Iterable[str], read_later: str = "", myself: str = ""
    ) -> list[Topic]:
        """The reachable stages, with no lines if they do nothing. `read_later` is code that sees their values."""
        values = _values_in(stages, declared)
        blocks = self._folder.with_locals(values).stages((each.code for each in stages), declared)
        nodes = [node for block in blocks for node in self._names_and_offers(block)]
        if any(isinstance(node, tree.Offer) for node in nodes):
            self._shared_with_menus |= values
        else:
            uses = Counter(node.name for node in nodes if isinstance(node, tree.Name))
            unread = {name for name in values.difference(declared) if uses[name] == 1 and name not in read_later}
            blocks = [tuple(each for each in block if not _is_dead_store(each, unread)) for block in blocks]
        phraser, steps = Phraser(self._ruleset, values, myself), []
        for stage, block in zip(stages, blocks, strict=False):
            if (key := (stage.code, myself, *map(id, block))) not in self._lines:
                self._lines[key] = lines_of(block, phraser)
            steps.append(replace(_topic("step", stage), lines=self._lines[key]))
        return steps

    def _names_and_offers(self, block: tree.Block) -> list[tree.Node]:
        if id(block) not in self._nodes:
            self._nodes[id(block)] = [each for each in tree.walk(block) if isinstance(each, tree.Name | tree.Offer)]
        return self._nodes[id(block)]

    def _stages_that_run(self, source: Action | State) -> Sequence[Stage]:
        stages = [each for each in source.stages if not self._left_out.has(each)]
        if not any(each.needs for each in stages):
            return stages
        skipped = self._program.routine(source).skipped
        return [each for each in stages if each.name not in skipped]

    def _states(self) -> list[Topic]:
        """The reachable states, with the opening one first."""
        ruleset, found = self._ruleset, dict[str, Topic]()
        pending = [ruleset.start] if ruleset.start else []
        while pending:
            if (name := pending.pop()) not in found:
                found[name] = self._state(ruleset.states[name])
                pending += [each.name for each in of_kind(found[name].parts, "exit")]
        return [found[name] for name in dict.fromkeys([ruleset.start or "", *ruleset.states]) if name in found]

    def _state(self, state: State) -> Topic:
        values, exits, otherwise = _values_in(state.stages, ()), list[Topic](), state.otherwise
        for each in state.exits:
            if (verdict := self._verdict(each, values)) is None:
                exits.append(_topic("exit", each, when=fill("if {}", self._test(each.code, values))))
            elif verdict:
                otherwise = each.name
                break
        if otherwise:
            exits.append(Topic("exit", otherwise, facts={"when": words("otherwise" if exits else "then")}))
        stages = self._stages(self._stages_that_run(state), (), " ".join(each.code.text for each in state.exits))
        opens = words("yes" if state.name == self._ruleset.start else "")
        return replace(_topic("state", state, opens_the_scene=opens), parts=[*_doing_something(stages), *exits])

    def _at_any_time(self, name: str, by: str) -> Topic:
        return Topic("free action", name, prose(self._ruleset.actions[name].about), (), {"who": words(_TAKEN_BY[by])})

    def _action(self, action: Action) -> Topic | None:
        pipeline = action.pipeline
        declared = (*pipeline.inputs, *pipeline.results)
        if any(self._verdict(each, declared) is False for each in action.conditions):
            return None
        if action.maneuver is None:
            parts = [
                *(self._passed("input", each, declared) for each in pipeline.inputs.values()),
                *(self._passed("result", each, declared) for each in pipeline.results.values()),
                *(_topic("stat", each, usually=default_words(each)) for each in pipeline.stats.values()),
                *self._conditions(action.conditions, declared),
                *_doing_something(self._steps(action)),
            ]
            return replace(_topic("pipeline", action), parts=parts)
        plain = self._told_against(action)
        conditions = self._conditions(action.conditions[len(plain.conditions) :], declared)
        steps = self._steps(action)
        unreached = {each.name for each in self._stages_that_run(action)[len(steps) :]}
        own = [*_own_steps(_doing_something(steps), _doing_something(self._steps(plain)), unreached)]
        if plain.maneuver:
            same = fill("The conditions and steps of {} hold here too.", linked("own steps", plain.name))
            own.insert(0, Topic("step", "in general", lines=(Bullet(same),)))
        figures = {name: held_words(pipeline.stats[name], value) for name, value in action.maneuver.stats.items()}
        topic = _topic("maneuver", action, follows=linked("action", pipeline.name))
        return replace(topic, figures=figures, parts=[*conditions, *own], pipeline=pipeline.name)

    def _told_against(self, maneuver: Action) -> Action:
        """Its pipeline, or the maneuver that it is `like` if that has too many steps of its own to repeat."""
        actions = self._ruleset.actions
        plain = actions[maneuver.pipeline.name]
        like = actions.get(self._ruleset.document.rules.section("maneuvers").section(maneuver.name).text("like"), plain)
        is_long = len(like.stages) - len(plain.stages) > _MOST_STEPS_REPEATED
        its, own = ([each.code for each in one.conditions] for one in (like, maneuver))
        return like if is_long and own[: len(its)] == its else plain

    def _steps(self, action: Action) -> list[Topic]:
        pipeline = action.pipeline
        if (key := (pipeline, action.stages)) not in self._stages_of:
            declared = pipeline.inputs | pipeline.results
            derived = " ".join(each.derived.text for each in declared.values() if each.derived)
            self._stages_of[key] = self._stages(self._stages_that_run(action), declared, derived)
        return self._stages_of[key]

    def _trigger(self, trigger: Trigger) -> Topic | None:
        """None if the options keep it from ever doing anything. A condition that always holds never turns."""
        verdicts = {each: self._verdict(each, ()) for each in trigger.conditions}
        undecided = [each.code for each, verdict in verdicts.items() if verdict is None]
        tests = joined((self._test(code, (), "the character") for code in undecided), "; and ")
        if False in verdicts.values() or (trigger.memory and not tests):
            return None
        if trigger.memory:
            occasion = fill("whenever it becomes true that {}", tests)
        else:
            event = f"each {spoken(trigger.every.text)}" if trigger.every else "on joining a scene that is under way"
            occasion = words(event, tests and fill(", if {}", tests))
        (step,) = self._stages(trigger.action.stages, (), myself="the character")
        return replace(_topic("trigger", trigger.action, happens=occasion), lines=step.lines) if step.lines else None

    def _passed(self, kind: str, declared: Declaration, values: Iterable[str]) -> Topic:
        if declared.derived:
            return _topic(kind, declared, worked_out_as=self._value(declared.derived, values))
        default = () if declared.required and kind == "input" else default_words(declared)
        label = "by_default" if kind == "input" else "starts_as"
        return _topic(kind, declared, holds=allowed_words(declared, self._ruleset), **{label: default})

    def _menu(self, menu: Menu) -> Topic:
        spends = []
        for spend in menu.spends.values():
            effect = [Stage("", spend.effect)] if spend.effect else []
            values = _values_in(effect, self._shared_with_menus)
            if all(self._verdict(each, values) is not False for each in spend.conditions):
                cost, limit = self._value(spend.cost, values) or words("0"), self._value(spend.limit, values)
                needs = joined((each.fact("only if") for each in self._conditions(spend.conditions, values)), "; and ")
                topic = _topic("spend", spend, cost=cost, at_most=limit, only_if=needs)
                lines = tuple(line for each in self._stages(effect, values) for line in each.lines)
                spends.append(replace(topic, lines=lines))
        return replace(_topic("menu", menu), parts=spends)

    def _table(self, table: Table) -> Topic:
        rows = {range_words(low, high): value for low, high, value in table.ranges} or table.rows
        columns = [_topic("column", each, usually=default_words(each)) for each in table.row.fields.values()]
        cells = [Topic("row", name, figures=_cells(table.row, value)) for name, value in rows.items()]
        return replace(_topic("table", table), parts=[*columns, *cells])

    def _option(self, declared: Declaration) -> Topic:
        if declared.name in self._options:
            return _topic("option", declared, in_force=held_words(declared, self._options[declared.name]))
        return _topic("option", declared, in_force=self._value(declared.derived) or words("known to the Storyteller"))

    def _sheet(self) -> Iterator[Topic]:
        sheet = self._ruleset.sheet
        told = (each for name, each in sheet.traits.items() if name not in self._left_out.traits)
        traits = {each.name: self._trait("trait", each, "the character") for each in told}
        covered = set()
        for name, group in sheet.groups.items():
            members = [each for each in group if each in traits]
            shapes = [tuple(traits[each].facts.items()) for each in members]
            usual = dict(Counter(shapes).most_common(1)[0][0]) if shapes else {}
            covered |= {each for each in members if traits[each] == Topic("trait", each, facts=usual)}
            written = self._ruleset.document.rules.section("traits").section(name)
            notes = prose(written.text("about")), prose(written.text("ruling"))
            yield Topic("group", name, *notes, {"traits": joined(map(value_words, members)), **usual})
        yield from (replace(each, told_by_group=name in covered) for name, each in traits.items())

    def _trait(self, kind: str, declared: Declaration, myself: str) -> Topic:
        seen_by = words(_SEEN_BY[declared.seen_by])
        if declared.derived:
            worked_out = self._value(declared.derived, (), myself)
            return _topic(kind, declared, worked_out_as=worked_out, seen_only_by=seen_by)
        # The default of a secret trait could give the secret away.
        start = () if declared.seen_by == "storyteller" else default_words(declared)
        holds = allowed_words(declared, self._ruleset)
        return _topic(kind, declared, holds=holds, starts_as=start, lasts=lasts_words(declared), seen_only_by=seen_by)

    def _formula(self, formula: FormulaText) -> Topic:
        given = joined(map(named, formula.parameters))
        means = sentence(self._value(formula.code, formula.parameters))
        bearers = (each.bearer for each in self._ruleset.modifiers.get(formula, ()) if self._folder.may_apply(each))
        modified_by = joined(map(named, dict.fromkeys(bearers)), last=" and ")
        return _topic("formula", formula, given=given, means=means, modified_by=modified_by)


def _values_in(stages: Sequence[Stage], declared: Iterable[str]) -> set[str]:
    return set(declared).union(*(_set_in(each.code) for each in stages))


@lru_cache(maxsize=1024)
def _set_in(code: Scalar) -> frozenset[str]:
    return frozenset(names_set_in(parse_code(code)))


def _is_dead_store(statement: tree.Statement, unread: set[str]) -> bool:
    """Whether it stores a folded value that only disabled code would have read."""
    match statement:
        case tree.Assign(target=tree.Name(name=name), value=Folded()):
            return name in unread
    return False


def _doing_something(steps: list[Topic]) -> list[Topic]:
    return [each for each in steps if each.lines]


def _own_steps(steps: list[Topic], usual: list[Topic], unreached: set[str]) -> Iterator[Topic]:
    """How a maneuver departs from its pipeline."""
    before, moved = {each.name: each for each in usual}, out_of_order(steps, usual)
    for index, step in enumerate(steps):
        if step.name not in before:
            yield replace(step, facts={"place": place_of(index, steps)})
        elif step.key in moved:
            yield replace(step, facts={"place": fill("moved to come {}", place_of(index, steps))})
        elif step != before[step.name]:
            yield replace(step, facts={"place": words("in place of the usual")})
    kept = {each.name for each in steps} | unreached
    yield from (Topic("step", name, lines=(Bullet(words("Skip this step.")),)) for name in before if name not in kept)


def _cells(declared: Declaration, row: Value) -> dict[str, Words]:
    if isinstance(row, Record):
        return {name: held_words(each, row.fields.get(name)) for name, each in declared.fields.items()}
    return {"value": held_words(declared, row)}
