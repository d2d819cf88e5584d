"""Two campaigns that differ only in what is on their hidden sheets, played side by side at random."""

import json
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from functools import cache
from random import Random

import houserule
from houserule.api.rules import loaded_of
from support.disclosures import Disclosures
from support.hand_driving import sit
from support.random_play import sample_sheets, some_of
from support.scenes import random_answer

SYSTEMS = [each.name for each in houserule.shipped() if each.kind != "core-rolls" and "/" not in each.name]
PLAYERS, FOES = ("Ada", "Ben", "Cy"), ("Boss", "Thug")
VIEWERS = ("public", "Ada")
STYLES = ("bbcode", "markdown", "discord")

# The Storyteller's own ways to harm someone. How much of it a hidden foe takes is a secret.
_HARMS = ("hazard", "injure")
_CHANGEABLE = ("set", "roll", "call", "action")


@cache
def table_for(name, variant=0):
    """Any `variant` but 0 has options at random. Of the foes, only Boss is an `npc`."""
    sample, cast = sit(houserule.load(name)), {}
    samples, options = sample_sheets(sample), some_of(Random(variant), sample.ruleset.options.traits, 0.4, sample)
    for number, who in enumerate(PLAYERS + FOES):
        sheet = samples[number % len(samples)] | {"side": "gang" if who in FOES else "coterie"}
        cast[who] = sheet | ({"npc": who == "Boss"} if "npc" in sheet else {})
    return houserule.load(name, cast=cast, options=options if variant else {})


class Twins:
    """Each move is a function of a scene and its side, 0 or 1. `compared` counts those that revealed nothing."""

    def __init__(self, rules, seed, listener):
        self.rules, self.ruleset = rules, loaded_of(rules).ruleset
        self.random, self.listener = Random(seed), listener
        self.compared, self.revealing, self.told = Counter(), Counter(), []
        self._begin()

    def _begin(self):
        self.listener.now = Disclosures(self.random.random())
        settings = {"free": self.random.random() < 0.15, "real_dice": self.random.random() < 0.25, "hidden": FOES}
        scene = self.rules.scene(seed=1, name="fight", **settings)
        scene.always(auto=self.random.choice([FOES, FOES, FOES[:1], (*FOES, *PLAYERS[1:])]))
        self._copy(scene)

    def _copy(self, scene):
        text = scene.to_json(history=6)
        self.campaigns = [houserule.Campaign(), houserule.Campaign()]
        self.scenes = [campaign.import_scene(text) for campaign in self.campaigns]
        self.view, self._are_alike = self.scenes[0].view(), True
        self._first, self._waiting = self.view.move, [self.view.waiting] * 2

    def play(self, moves):
        kinds = {self.answer: 12, self.change: 4, self.act: 3, self.harm: 1.5, self.set_secrets: 1, self.set_value: 1}
        kinds |= {self.undo: 1.5, self.blunder: 1, self.add: 0.3, self.remove: 0.2, self.export: 0.3}
        kinds |= {self.declare: 2, self.roll_aside: 1, self.elsewhere: 0.3}
        while len(self.told) < moves:
            if self.view.finished:
                self._begin()
            (kind,) = [self.set_secrets] if self._are_alike else self.random.choices(list(kinds), list(kinds.values()))
            if move := kind():
                self.make(kind.__name__, *move)

    def make(self, kind, move, by="storyteller"):
        """After a move that reveals something, one campaign becomes a copy of the other, and gets new secrets."""
        luck, after, self._are_alike = self.random.random(), self.view.move, False
        heard, errors, seen, views = [], [], [], []
        for side in (0, 1):
            heard.append(Disclosures(luck))
            self.listener.now = heard[side]
            errors.append(_error_of(move, self.scenes[side], side))
            views.append(self.scenes[side].view())
            seen.append({viewer: self._seen(side, viewer, after) for viewer in VIEWERS})
            for stop in views[side].waiting:
                self.listener.hear("waiting", stop.id, stop.who, stop.name)
            self.listener.hear("undone", [each.number for each in self.scenes[side].log(last=8) if each.undone])
            if kind == "change":
                self.listener.hear("played again", views[side].move)
        self.view, self._waiting = views[0], [view.waiting for view in views]
        self.told.append(f"{kind} by {by}: {errors[0] or self.scenes[0].move(self.view.move).text}"[:150])
        # The Storyteller's move may be turned down in one campaign alone. Then they did not get the same moves.
        is_same_move = by != "storyteller" or bool(errors[0]) == bool(errors[1])
        alike = [viewer for viewer in VIEWERS if is_same_move and not heard[0].differ(heard[1], viewer)]
        for viewer in alike:
            one, other = (seen[side][viewer] | {"error": errors[side] * (by == viewer)} for side in (0, 1))
            assert one == other, self._report(viewer, one, other)
        if len(alike) < len(VIEWERS):
            self.revealing[kind] += 1
            self._copy(self.scenes[0])
        elif not errors[0] or by != "storyteller":
            self.compared[kind] += 1

    def _seen(self, side, viewer, after):
        scene = self.scenes[side]
        view, log = scene.view(viewer), scene.log(viewer, after=after)
        sheets = self.campaigns[side].sheets(viewer) if view.move % 8 == 0 else {}
        return {
            "view": view.as_json(),
            "odds": self._odds(scene, viewer),
            "csv": view.as_csv() if sheets else "",
            "sheets": repr(sheets),
            "log": [move.as_json() | {"at": ""} for move in log],
            "posts": [houserule.posts(log, view, style=style) for style in STYLES],
            "standing": houserule.posts([], view, style=STYLES[view.move % len(STYLES)]),
        }

    def _odds(self, scene, viewer):
        """What the rules would reveal in the imagined play has not been revealed, so nobody listens."""
        heard, self.listener.now = self.listener.now, Disclosures(0)
        forecasts = scene.choice_odds(viewer)
        with suppress(houserule.CallError):
            forecasts += scene.choice_odds(viewer, line=FOES[0])
        self.listener.now = heard
        return [each.as_json() for each in forecasts]

    def _report(self, viewer, *seen):
        texts = [json.dumps(each, indent=0).splitlines() for each in seen]
        differences = [line[:150] for line in unified_diff(*texts, n=0) if not line.startswith(("@", "--", "++"))]
        return "\n".join([f"{viewer} can tell them apart:", *differences[:6], "after:", *self.told[-3:]])

    def answer(self):
        if not self.view.waiting:
            return None
        stop, luck = self.random.choice(self.view.waiting), self.random.random()
        by = stop.who if stop.who in PLAYERS else "storyteller"

        def move(scene, side):
            (own,) = (each for each in self._waiting[side] if each.id == stop.id)
            if own.kind == "roll":
                faces = Random(luck).choices(own.choices, k=own.dice) if luck < 0.7 else None
                return scene.roll(faces, by=by, question=own.id)
            return scene.answer({own.name: random_answer(own, Random(luck))}, by=by, question=own.id)

        return move, by

    def declare(self):
        """Ada says a turn that may well be impossible, or the Storyteller says one for a hidden foe."""
        who, luck = self.random.choice(["Ada", "Ada", "Boss"]), Random(self.random.random())
        if (form := self.view.forms.get(who)) is None or not form["fields"]:
            return None
        fields = (each for each in form["fields"] if each["kind"] == "main" or luck.random() < 0.3)
        answers, by = (
            {each["name"]: luck.choice(each["choices"]) for each in fields},
            who.replace("Boss", "storyteller"),
        )
        return (lambda scene, side: scene.declare(answers, who=who, by=by)), by

    def blunder(self):
        foe, stop = self.random.choice(FOES), self.random.choice(self.view.waiting or [houserule.Waiting("1.1", "")])
        wrong = [
            lambda scene, side: scene.answer({stop.name or "aim": "nonsense"}, by="Ada"),
            lambda scene, side: scene.answer({f"{foe}.{stop.name}": ...}, by="Ada"),
            lambda scene, side: scene.answer(by="Ada", question=stop.id),
            lambda scene, side: scene.roll([11], by="Ada", question=stop.id),
            lambda scene, side: scene.always({f"{foe}.aim": "none"}, by="Ada"),
        ]
        return self.random.choice(wrong), "Ada"

    def act(self):
        by = self.random.choice(["storyteller", "Ada"])
        names = list(self.ruleset.actions) if by == "storyteller" else self.scenes[0].view(by).actions
        if not names or (name := self.random.choice(names)) in _HARMS:
            return None
        inputs, overrule = self._inputs(name, first=by == "Ada" and by), self.random.random() < 0.3 and by != "Ada"
        return (lambda scene, side: scene.do(name, inputs, by=by, overrule=overrule)), by

    def roll_aside(self):
        """A pool or an adjustment. Only the Storyteller knows what is given to a hidden foe."""
        who = self.random.choice(["Ada", *FOES])
        by = who if who == "Ada" else "storyteller"
        if self.random.random() < 0.5:
            pool = self.random.choice(["dexterity + brawl", "willpower", "2d6"])
            return (lambda scene, side: scene.roll_pool(pool, who=who, by=by)), by
        return (lambda scene, side: scene.adjust(f"+{1 + side * (who != 'Ada')} dice", who=who, by=by)), by

    def harm(self):
        if not (names := [name for name in _HARMS if name in self.ruleset.actions]):
            return None
        name, foe = self.random.choice(names), self.random.choice(FOES)
        inputs = self._inputs(name, first=foe)
        levels = [{"levels": each} if "levels" in inputs else {} for each in self.random.sample(range(4), 2)]
        return (lambda scene, side: scene.do(name, inputs | levels[side]),)

    def _inputs(self, action, first):
        people = self.random.sample(list(self.view.cast), len(self.view.cast))
        people = [first] * bool(first) + [who for who in people if who != first]
        inputs = {}
        for name, declared in self.ruleset.actions[action].pipeline.parameters.items():
            inputs[name] = people.pop(0) if declared.type.kind == "character" and people else self._value(declared)
        return {name: value for name, value in inputs.items() if value is not None}

    def _value(self, declared):
        if declared.type.kind == "number" and not declared.choices:
            low = declared.low or 0
            return self.random.randint(low, low + 1 if declared.high is None else min(declared.high, low + 5))
        if declared.type.kind == "truth":
            return self.random.random() < 0.3
        choices = declared.choices or (declared.table and list(declared.table.rows))
        return self.random.choice(choices) if choices and declared.type.kind in ("text", "record") else None

    def _secrets(self):
        """Two sets of values for the same few traits, or for many."""
        layout = self.ruleset.sheet
        share = max(self.random.choice([0.03, 0.1, 0.5]), 3 / len(layout.slots))
        traits = [layout.traits[name] for name in layout.slots if name != "fate" and self.random.random() < share]
        traits = [
            each for each in traits if not each.is_overt and (each.lasts or each.modifies or not each.lasts_scene)
        ]
        sheets = [{each.name: self._value(each) for each in traits} for _ in (0, 1)]
        return [{name: value for name, value in sheet.items() if value is not None} for sheet in sheets]

    def set_secrets(self):
        values = [{}, {}]
        for foe in self.view.hidden:
            for side, sheet in enumerate(self._secrets()):
                values[side] |= {f"{foe}.{name}": value for name, value in sheet.items()}
        for trait in self.ruleset.sheet.traits.values():
            if trait.seen_by == "storyteller" and trait.modifies:
                who = self.random.choice(list(self.view.cast))
                values = [each | {f"{who}.{trait.name}": self._value(trait)} for each in values]
        self._are_alike = self._are_alike and bool(self.view.hidden)
        return (lambda scene, side: scene.set(values[side], overrule=True, because=f"secret {side}"),)

    def set_value(self):
        """One of an action that waits."""
        steps = [step for move in self.scenes[0].log(last=3) for step in move.working if type(step.value) is int]
        if not (steps := [step for step in steps if step.kind == "set"]) or not self.view.waiting:
            return None
        values, stop = {f"{self.random.choice(steps).name}+=": 1}, self.random.choice(self.view.waiting)
        return (lambda scene, side: scene.set(values, question=stop.id),)

    def change(self):
        """A line that both have."""
        moves = [move for move in self.scenes[0].log(last=3) if move.working and not move.undone]
        if not moves:
            return None
        number = max(moves, key=lambda move: len(move.working) * self.random.random()).number
        lines = [_lines(scene.move(number).working) for scene in self.scenes]
        if not (shared := [line for line in lines[0] if line in lines[1]]):
            return None
        kind, _, name, _ = line = self.random.choice(shared)
        if kind in ("call", "action") and name in self.ruleset.actions:
            pipeline = self.ruleset.actions[name].pipeline
            numbers = [
                key for key, each in (pipeline.parameters | pipeline.results).items() if each.type.kind == "number"
            ]
            name = self.random.choice(numbers or [name])
        values = {"dice+=": 1} if kind == "roll" else {name + self.random.choice(["", "+="]): self.random.randint(1, 4)}
        return (lambda scene, side: scene.change(values, move=number, at=lines[side][line], cascade=True),)

    def undo(self):
        if self.random.random() < 0.3:
            return (lambda scene, side: scene.redo(),)
        number = max(self._first + 1, self.view.move - self.random.randint(0, 3))
        return (lambda scene, side: scene.undo(number, cascade=True),)

    def add(self):
        name, sheets = f"Spy {len(self.told)}", self._secrets()
        return (lambda scene, side: scene.add({name: sheets[side] | {"side": "gang"}}, hidden=True),)

    def remove(self):
        who = self.random.choice(list(self.view.cast)[1:] or ["nobody"])
        return (lambda scene, side: scene.remove(who),)

    def export(self):
        def move(scene, side):
            self.campaigns[side] = houserule.Campaign()
            self.scenes[side] = self.campaigns[side].import_scene(scene.to_json())

        return (move,)

    def elsewhere(self):
        """Another scene of the campaign changes a hidden sheet."""
        values = [{f"Boss.{name}": value for name, value in sheet.items()} for sheet in self._secrets()]

        def move(scene, side):
            aside = self.campaigns[side].new_scene(self.rules, free=True, who=["Boss"], seed=1)
            aside.set(values[side], overrule=True)
            # A move's number is no secret, and a change from another scene is a move.
            self.listener.hear("moves", scene.view().move)

        return (move,)


def _error_of(move, scene, side):
    try:
        move(scene, side)
    except houserule.HouseruleError as problem:
        return repr([(each.code, each.message, each.hint) for each in problem.diagnostics])
    return ""


def _lines(working):
    """The number of each line that can be changed, by what tells it from the others."""
    seen, lines = Counter(), {}
    for number, step in enumerate(working, start=1):
        seen[key := (step.kind, step.label, step.name)] += 1
        if step.kind in _CHANGEABLE and (step.kind != "set" or type(step.value) is int):
            lines[*key, seen[key]] = number
    return lines
