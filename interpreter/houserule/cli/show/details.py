"""The pages of `show RULES NAME`: one thing in full, with where each part of it was written."""

from collections.abc import Callable, Iterable
from typing import Any

from houserule.authoring.describe import Data
from houserule.cli.output.terminal import Terminal
from houserule.cli.output.wording import listed, shown, trait_text
from houserule.cli.show.layout import Page, formula_head, holds, modifier_text, occasion, place, with_about
from houserule.cli.show.overview import draw_actions


def draw_details(terminal: Terminal, things: Iterable[Data]) -> None:
    page = Page(terminal.stream)
    for thing in page.spaced(things):
        _draw(page, thing)


def _draw(page: Page, thing: Data) -> None:
    kind = thing["kind"]
    owner = thing["pipeline"] if kind == "maneuver" else thing.get("of")
    what = (
        ""
        if kind in ("scene", "declaring", "rolls", "forecasts", "encounter")
        else f", {'an' if kind == 'option' else 'a'} {kind}" + f" of {owner}" * bool(owner)
    )
    what += ", quiet" * (kind in ("pipeline", "maneuver", "stage", "trigger") and bool(thing["quiet"]))
    page.line(page.paint(thing["name"], "bold"), what, "  ", page.paint(place(thing), "dim"))
    page.notes(thing, "  ")
    _BODIES[kind](page, thing)


def _declarations(page: Page, heading: str, declared: list[Data]) -> None:
    page.entries(heading, ((each["name"], with_about(holds(each), each)) for each in declared))


def _action(page: Page, action: Data) -> None:
    _declarations(page, "Takes", action["inputs"] + action["derived"])
    _declarations(page, "Gives", action["results"])
    page.names("Stats", (f"{name} {shown(value)}" for name, value in action["stats"].items()))
    if action["when"]:
        page.section("Needs, or it is refused with these words")
        for each in action["when"]:
            is_named = each["name"] != " ".join(each["code"].split())
            _piece(page, each, each["name"] if is_named else "when", action["file"])
    _stages(page, action)
    page.questions(action["questions"])
    page.names("Calls", action["calls"])
    page.names("Maneuvers", action["maneuvers"])


def _stages(page: Page, source: Data) -> None:
    if source["stages"]:
        page.section("Stages")
    for stage in source["stages"]:
        note = (
            f" (skipped: it needs {', '.join(stage['needs'])})"
            if stage["skipped"]
            else " (quiet)" * bool(stage["quiet"])
        )
        _piece(page, stage, stage["name"] + note, source["stages"][0]["file"])


def _piece(page: Page, piece: Data, name: str, usual_file: str) -> None:
    """Draws one piece of code. Its place is highlighted if it is not in `usual_file`."""
    where = place(piece)
    gap = " " * max(2, min(page.width, 100) - 3 - len(name) - len(where))
    style = "dim" if piece["file"] == usual_file else "yellow"
    page.line("  ", page.paint(name, "cyan"), gap, page.paint(where, style))
    page.notes(piece, "      ")
    page.code(piece["code"], "      ")


def _state(page: Page, state: Data) -> None:
    _stages(page, state)
    exits = [(each["name"], each["code"]) for each in state["next"]]
    page.entries("Next", exits + [(state["otherwise"], "otherwise")] * bool(state["otherwise"]))


def _scene(page: Page, scene: Data) -> None:
    page.line("  It starts with the state `", scene["start"], "`.")
    _declarations(page, "Traits", scene["traits"])
    draw_actions(page, scene)
    for state in scene["states"]:
        page.line()
        _draw(page, state)


def _declared(page: Page, declared: Data) -> None:
    facts = {
        "holds": declared["type"] if declared["is"] else holds(declared),
        "is": declared["is"],
        "now": shown(declared["value"]) if "value" in declared and not declared["is"] else "",
        "groups": ", ".join(declared.get("groups", ())),
        "aliases": ", ".join(declared["aliases"]),
    }
    page.entries("", ((name, text) for name, text in facts.items() if text))
    _declarations(page, "Fields", declared["fields"])
    page.entries("Modifies", ((each["target"], modifier_text(each)) for each in declared.get("modifies", ())))
    _what_it_builds_on(page, declared)


def _what_it_builds_on(page: Page, thing: Data) -> None:
    """The earlier definitions of a formula or an `is`, and its modifiers."""
    if thing["as_before"]:
        page.section("As before, from the latest")
    for each in thing["as_before"]:
        _piece(page, each, formula_head(thing["name"], each["inputs"]), each["file"])
    page.entries("Modified by", ((each["trait"], modifier_text(each)) for each in thing.get("modified_by", ())))


def _trigger(page: Page, trigger: Data) -> None:
    page.prose("  ", f"{occasion(trigger)}:")
    page.code(trigger["stages"][0]["code"], "      ")
    page.questions(trigger["questions"])
    page.names("Calls", trigger["calls"])


def _tactic(page: Page, tactic: Data) -> None:
    page.names("Like", filter(None, [tactic["like"]]))
    for question, lines in tactic["answers"].items():
        page.entries(question, map(_tactic_line, lines))


def _tactic_line(line: Data) -> tuple[str, str]:
    if "answer" in line:
        return shown(line["answer"]), line["when"] or "when it is on offer"
    return next(iter(line.items()))


def _encounter(page: Page, encounter: Data) -> None:
    page.entries("", ((key, encounter[key]) for key in ("side", "wins", "tactics") if encounter[key]))
    page.entries("Figures", encounter["figures"].items())
    page.entries("Of each character", encounter["each"].items())


def _declaring(page: Page, declaring: Data) -> None:
    page.names("A turn begins with", declaring["begins"])
    for each in declaring["questions"]:
        called = f", called `{each['called']}`" * (each["called"] != each["name"].replace("_", " "))
        keys = [("kind", f"{each['kind'] or 'asked'}{called}. {each['about']}"), *each["keys"].items()]
        page.entries(each["name"], keys)


def _rolls(page: Page, rolls: Data) -> None:
    page.entries("Any pool", (rolls["pool"] or {}).items())
    for each in rolls["adjustable"]:
        rows = [
            (word, f"changes `{name}`" + ", with a sign" * (word in rolls["relative"]))
            for word, name in each["inputs"].items()
        ]
        page.entries(
            f"Adjustments of {each['pipeline']}", rows + [("on", ", ".join(each["kinds"]))] * bool(each["kinds"])
        )
    page.entries(
        "Reactions, and their questions", ((kind, ", ".join(each)) for kind, each in rolls["reactions"].items())
    )


def _forecasts(page: Page, forecasts: Data) -> None:
    for name, figures in forecasts["pipelines"].items():
        page.entries(f"Figures of {name}", figures.items())
    for name, keys in forecasts["questions"].items():
        page.entries(f"For the question {name}", keys.items())


def _menu(page: Page, menu: Data) -> None:
    page.line()
    for spend in menu["spends"]:
        lines = [f"{key}: {spend[key]}" for key in ("cost", "limit") if spend[key]]
        lines += [f"when: {each['code']}" for each in spend["when"]]
        _piece(page, spend | {"code": "\n".join([*lines, *filter(None, [spend["do"]])])}, spend["name"], menu["file"])


def _table(page: Page, table: Data) -> None:
    columns = table["columns"]
    page.line()
    if not columns:
        page.entries("", ((key, shown(value)) for key, value in table["rows"].items()))
        return
    grid = [["", *columns], *([key, *(shown(row[name]) for name in columns)] for key, row in table["rows"].items())]
    widths = [max(map(len, column)) + 2 for column in zip(*grid, strict=True)]
    if sum(widths) >= page.width:
        defaults = table["defaults"]
        rows = {key: {n: row[n] for n in columns if row[n] != defaults[n]} for key, row in table["rows"].items()}
        page.entries("", ((key, listed(row)) for key, row in rows.items()))
        page.line()
        page.hint(f"Unless a row says otherwise: {listed(defaults)}")
        return
    for index, cells in enumerate(grid):
        key, *rest = (cell.ljust(width) for cell, width in zip(cells, widths, strict=True))
        page.line("  ", page.paint(key, "cyan"), page.paint("".join(rest).rstrip(), "" if index else "bold"))


def _formula(page: Page, formula: Data) -> None:
    page.line("  ", page.paint(f"{formula_head(formula['name'], formula['inputs'])}:", "cyan"))
    page.code(formula["code"], "      ")
    _what_it_builds_on(page, formula)


def _question(page: Page, question: Data) -> None:
    page.prose("      ", question["code"])
    if question["choices"]:
        page.flow("  Choices: ", question["choices"])


def _character(page: Page, character: Data) -> None:
    """A trait that is both at its default and blank is left out."""
    traits, own, derived = character["traits"], character["own"], character["derived"]
    grouped = {name for members in character["groups"].values() for name in members}
    groups = character["groups"] | {
        "(others)" if grouped else "(stored)": [name for name in traits if name not in {*grouped, *derived}],
        "(derived)": [name for name in derived if name not in grouped],
    }
    rows, told = [], set()
    for group, members in groups.items():
        names = [name for name in members if name not in told and (name in own or not _is_blank(traits[name]))]
        told.update(names)
        rows += [(group, ", ".join(_trait(name, traits[name]) for name in names))] * bool(names)
    page.entries("", rows)


def _is_blank(value: Any) -> bool:
    return not value or shown(value) == "none"


def _trait(name: str, value: Any) -> str:
    if isinstance(value, dict) and "name" in value:
        fields = listed({key: each for key, each in value.items() if key != "name" and not _is_blank(each)})
        return f"{name} {value['name']}" + f" ({fields})" * bool(fields)
    return trait_text(name, value)


_BODIES: dict[str, Callable[[Page, Data], None]] = {
    "pipeline": _action,
    "maneuver": _action,
    "scene": _scene,
    "state": _state,
    "stage": lambda page, stage: page.code(stage["code"], "      "),
    "question": _question,
    "menu": _menu,
    "table": _table,
    "formula": _formula,
    "period": lambda page, period: page.entries("", [("within", period["within"])] * bool(period["within"])),
    "trigger": _trigger,
    "tactic": _tactic,
    "encounter": _encounter,
    "declaring": _declaring,
    "rolls": _rolls,
    "forecasts": _forecasts,
    "option": _declared,
    "trait": _declared,
    "scene trait": _declared,
    "group": lambda page, group: _declarations(page, "", group["traits"]),
    "character": _character,
}
