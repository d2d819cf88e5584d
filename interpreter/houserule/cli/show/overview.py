"""The page of `show RULES`: all that a ruleset offers, a line for each."""

from houserule.authoring.describe import Data
from houserule.cli.output.terminal import Terminal
from houserule.cli.output.wording import shown
from houserule.cli.show.layout import Page, formula_head, holds, occasion, signature, with_about


def draw_overview(terminal: Terminal, rules: Data) -> None:
    page = Page(terminal.stream)
    page.heading(rules["name"])
    page.notes(rules, "")
    for credit in rules["credits"]:
        page.prose("", credit, "dim")
    families: dict[str, list[Data]] = {}
    for each in rules["maneuvers"]:
        families.setdefault(each["pipeline"], []).append(each)
    for pipeline, family in families.items():
        page.entries(f"Maneuvers of {pipeline}", ((each["name"], each["about"]) for each in family), in_full=False)
    page.entries("Pipelines", ((each["name"], signature(each)) for each in rules["pipelines"]))
    page.questions(rules["questions"], in_full=False)
    page.entries("Options", ((each["name"], _option(each)) for each in rules["options"]))
    page.entries("Traits", _traits(rules))
    page.names("Every sheet has to meet", (each["name"] for each in rules["requires"]))
    page.names("Tables", (each["name"] for each in rules["tables"]))
    page.names("Formulas", (each["name"] for each in rules["formulas"]))
    _draw_effects(page, rules)
    page.entries("Menus", ((menu["name"], ", ".join(s["name"] for s in menu["spends"])) for menu in rules["menus"]))
    if scene := rules["scene"]:
        page.entries("States of the scene", ((each["name"], _state(each)) for each in scene["states"]))
        page.names("Traits of the scene", (each["name"] for each in scene["traits"]))
        draw_actions(page, scene)
    page.entries("Tactics", ((each["name"], each["about"]) for each in rules["tactics"]))
    if encounter := rules["encounter"]:
        page.names("An `encounter` reports", [*encounter["figures"], *encounter["each"]])
    if declaring := rules["declaring"]:
        page.names("Rare, in `declaring`", (each["name"] for each in declaring["questions"] if each["kind"] == "rare"))
    if rolls := rules["rolls"]:
        words = dict.fromkeys(word for each in rolls["adjustable"] for word in each["inputs"])
        page.names("Adjustable, in `rolls`", words)
    if forecasts := rules["forecasts"]:
        page.names("With odds, in `forecasts`", [*forecasts["pipelines"], *forecasts["questions"]])
    page.entries("Rulings", rules["rulings"].items())
    page.entries("Layers, for `extends`", ((each["name"], each["about"]) for each in rules["layers"]))
    page.entries("Templates, for `like`", ((each["name"], each["about"]) for each in rules["templates"]))
    page.names("Cast", rules["cast"])
    page.line()
    page.prose("", "Add any of these names to the command to see it in full.", "dim")


def _draw_effects(page: Page, rules: Data) -> None:
    offered = (each for each in rules["formulas"] if each["to_modify"])
    page.entries("Formulas to modify", ((formula_head(e["name"], e["inputs"]), e["about"]) for e in offered))
    targets = {each["name"]: dict.fromkeys(one["target"] for one in each["modifies"]) for each in rules["traits"]}
    page.entries("Traits that modify", ((name, ", ".join(each)) for name, each in targets.items() if each))
    page.entries("Periods", ((each["name"], each["about"]) for each in rules["periods"]))
    page.entries("Triggers", ((each["name"], with_about(occasion(each), each)) for each in rules["triggers"]))


def draw_actions(page: Page, scene: Data) -> None:
    actions = ((each["name"], with_about(f"{signature(each)}, by {each['by']}", each)) for each in scene["actions"])
    page.entries("Actions at any time", actions)


def _option(option: Data) -> str:
    if option["is"]:
        return with_about(holds(option), option)
    others = [shown(each) for each in option["choices"] or () if each != option["value"]]
    return with_about(shown(option["value"]) + (f" (or {', '.join(others)})" if others else ""), option)


def _traits(rules: Data) -> list[tuple[str, str]]:
    alone = [each for each in rules["traits"] if not each["groups"]]
    groups = rules["groups"] | {
        "(others)" if rules["groups"] else "(stored)": [each["name"] for each in alone if not each["is"]],
        "(derived)": [each["name"] for each in alone if each["is"]],
    }
    return [(name, ", ".join(members)) for name, members in groups.items() if members]


def _state(state: Data) -> str:
    exits = [*(each["name"] for each in state["next"]), *filter(None, [state["otherwise"]])]
    return with_about(f"then {' or '.join(exits)}" if exits else "ends the scene", state)
