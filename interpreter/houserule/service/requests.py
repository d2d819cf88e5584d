"""What each operation takes: its fields with their types, defaults and bounds. The OpenAPI description shows these."""

import re
from copy import copy
from dataclasses import MISSING, dataclass, field, fields
from inspect import formatannotation
from typing import Any, Literal, Self, dataclass_transform, get_args, get_origin

from houserule.base.diagnostics import error
from houserule.base.spelling import suggest

Data = dict[str, Any]
Dice = str | list[Any] | None

_MAX_DEPTH = 50
_ADJUST = "For the roll that comes of it, such as `+2 dice, difficulty 7`."
_MAX_MOVES = 2**31
_MAX_RUNS = 10**9
_SURROGATE = re.compile("[\ud800-\udfff]")


def described(description: str, default: Any = MISSING, **bounds: int) -> Any:
    """A field with a line of help. Its bounds are `ge` and `le` for a number, or `max_length` for a text."""
    make_default: Any = MISSING if default is MISSING else lambda: copy(default)
    return field(default_factory=make_default, metadata={"description": description, **bounds})


@dataclass_transform(kw_only_default=True)
@dataclass(eq=False)
class Request:
    """Each subclass is a dataclass. This one, with no fields, is for operations that take nothing."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, kw_only=True)

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Raises CallError for an unknown, missing or ill-typed field, so that a misspelling never gets a default."""
        check_json(data)
        if not _has_type(data, Data):
            raise error(None, "bad-json", "a request has to be a JSON object")
        declared = {each.name: each for each in fields(cls)}
        for name, value in data.items():
            if name not in declared:
                raise error(None, "wrong-call", f"`{name[:200]}`: there is no such field", suggest(name, declared))
            if not _has_type(value, declared[name].type):
                raise error(None, "wrong-call", f"`{name}` has to be {formatannotation(declared[name].type)}")
            _check_bounds(name, value, **declared[name].metadata)
        for name, each in declared.items():
            if name not in data and each.default is each.default_factory is MISSING:
                raise error(None, "wrong-call", f"`{name}`: field required")
        return cls(**data)

    def fields_beyond(self, base: type["Request"]) -> Data:
        """The values of the fields that `base` lacks. They are named as the arguments of the Python API."""
        return {name: value for name, value in vars(self).items() if name not in base.__dataclass_fields__}


def check_json(data: Any) -> None:
    """Rejects deep nesting, and lone surrogates, which JSON allows but no file or database takes."""
    level = [data]
    for _ in range(_MAX_DEPTH):
        if any(isinstance(each, str) and _SURROGATE.search(each) for each in level):
            raise error(None, "bad-json", "a text in the body holds half of a Unicode surrogate pair")
        lists = ([*each, *each.values()] if isinstance(each, dict) else each for each in level)
        level = [item for each in lists if isinstance(each, list) for item in each]
    if level:
        raise error(None, "bad-json", f"the body is nested more than {_MAX_DEPTH} deep")


def _has_type(value: Any, annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is None:
        return annotation is Any or type(value) is annotation
    if origin is Literal:
        return value in parts
    if origin is list:
        return isinstance(value, list) and all(_has_type(each, parts[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(type(key) is str and _has_type(value[key], parts[1]) for key in value)
    return any(_has_type(value, member) for member in parts)


def _check_bounds(name: str, value: Any, **bounds: Any) -> None:
    if value is not None and "ge" in bounds and not bounds["ge"] <= value <= bounds["le"]:
        raise error(None, "wrong-call", f"`{name}` has to be from {bounds['ge']} to {bounds['le']:,}")
    if value is not None and "max_length" in bounds and len(value) > bounds["max_length"]:
        raise error(None, "wrong-call", f"`{name}` is longer than {bounds['max_length']} characters")


class RulesRequest(Request):
    rules: str = described("A shipped ruleset's name, or a rule file in the folder.")
    text: str | None = described("The text to use as if it were saved under that name.", None)
    options: Data = described("Options to set, by name.", {})
    cast: str | Data | None = described("A cast file in the folder, or sheets by name.", None)
    also: list[str] = described("More house rules to apply on top.", [])
    bundle: str | None = described("The text of a bundle, whose files take the place of the folder's.", None)


class DescribeRequest(RulesRequest):
    name: str | None = described("One thing to describe in full, such as a pipeline.", None)


class CastRequest(RulesRequest):
    content: str | None = described("The text of a cast file, in place of `cast`.", None)
    base64: str | None = described("The bytes of a cast file, such as a workbook, in place of `cast`.", None)
    name: str = described("What that file is called. If this does not tell its format, the content does.", "pasted")


class SheetsRequest(RulesRequest):
    characters: list[Data] = described("Each has a `name`, its `traits`, and the lines of its `notes`.", [])


class SaveSheetsRequest(SheetsRequest):
    name: str
    version: str | None = described("The version that was saved last, or null for a new file.", None)


class CallRequest(RulesRequest):
    action: str = described("A pipeline, a maneuver, or `scene`.")
    inputs: Data = described("Inputs, standing answers, and changes to sheets as `WHO.TRAIT`.", {})


class RunRequest(CallRequest):
    seed: int | None = described("With neither this nor `dice`, one is drawn.", None)
    dice: Dice = described("Real faces: a list for each roll, or one flat list.", None)
    answers: list[Data] = described("Each `{QUESTION: ANSWER}` is used once.", [])


class OddsRequest(CallRequest):
    of: str | list[str] | None = described("Expressions to give the odds of; every result if left out.", None)
    given: str | None = described("Count only the outcomes where this holds.", None)
    over: dict[str, list[Any]] = described("Values to sweep, by a name of `inputs` or `options.NAME`.", {})


class SimulateRequest(OddsRequest):
    runs: int = described("How many times to play it.", 10_000, ge=1, le=_MAX_RUNS)
    seed: int | None = None


class EncounterRequest(RulesRequest):
    inputs: Data = described("Such as `Thug.count`, `WHO.tactics`, `WHO.TRAIT` and standing answers.", {})
    over: dict[str, list[Any]] = described("Values to sweep, by a name of `inputs` or `options.NAME`.", {})
    against: list[str] = described("Other rules to play the same fight under.", [])
    within: int | float | None = described("The margin of each side's chance, in points; 3 if left out.", None)
    runs: int | None = described("How many times to play each fight, in place of `within`.", None, ge=1, le=_MAX_RUNS)
    seed: int | None = None
    aim: list[Any] | None = described("A side and a chance from 0 to 1, to find among the values of `over`.", None)
    worth: str | None = described("A character, to try one more dot of each of their traits.", None)


class HandoutRequest(RulesRequest):
    format: Literal["markdown", "html"] = "markdown"
    changes: bool = described("Only what differs from the base.", False)
    page: bool = described("One page for players, in place of the full reference.", False)


class ReviewRequest(RulesRequest):
    action: str | None = None


class StarterRequest(Request):
    base: str | None = None
    action: str | None = None
    stage: str | None = None


class FormRequest(RulesRequest):
    action: str
    typed: dict[str, str] = described("The workbench's form as it was filled in, so a text in it may be a sweep.")


class FormRunRequest(FormRequest):
    seed: int | None = None
    dice: str | None = None


class ChartRequest(FormRequest):
    of: str
    given: str | None = None
    runs: int | None = described("How many times to play it; exact odds if left out.", None, ge=1, le=_MAX_RUNS)
    of_base: bool = False
    unchecked: bool = described("Check only the code that runs, for a preview while the rest is checked.", False)


class RecipesRequest(Request):
    text: str = described("The rule file to look for them in.", "")


class TickRequest(RulesRequest):
    recipe: str = described("Its title.")
    on: bool = True
    numbers: dict[str, int] = described("Those that are to change, by name.", {})
    people: list[str] = described("Whom its question should be about, if they are in the cast.", [])


class ShareRequest(RulesRequest):
    question: Data = described("As a bundle has it.", {})
    address: str = described("Where the workbench is that the link leads to.", "", max_length=2000)


class OpenSharedRequest(Request):
    link: str = ""
    bundle: str | None = described("The text of a bundle, in place of `link`.", None)


class KeepSharedRequest(Request):
    bundle: str
    text: str | None = described("The house rule as it has been edited since.", None)
    taken: list[str] = described("Names to avoid besides those in the folder, such as those of unsaved drafts.", [])


class FileRequest(Request):
    name: str


class SaveRequest(FileRequest):
    text: str
    version: str | None = described("The version that was opened, or null for a new file.")


class CampaignRequest(Request):
    file: str = described("A campaign file in the folder, ending in `.scene`.")


class NewRequest(RulesRequest):
    rules: str = described("A shipped ruleset's name, or a rule file in the folder; by default, the campaign's.", "")
    file: str = described("A campaign file in the folder, ending in `.scene`. The first scene makes it.")
    name: str | None = described("What to call the scene. A name that is taken is turned down.", None)
    inputs: Data = described("The scene's traits, `WHO.TRAIT`s, and standing answers.", {})
    who: list[str] | None = described("Who takes part; by default, the whole cast.", None)
    seed: int | None = None
    free: bool = described("Start no turn structure.", False)
    real_dice: bool | list[str] = described("Have rolls wait for faces: everyone's, or those named.", False)
    hidden: list[str] = described("Those whose whole sheets are secret.", [])
    revealed: list[str] = described("Those whose sheets the campaign is to hide no longer.", [])
    add: str | Data | None = described("Newcomers to join those who are standing: a cast file, or sheets.", None)


class ImportRequest(CampaignRequest):
    exported: Data = described("What `export` gave.")
    name: str | None = described("What to call the scene here.", None)


class SceneRequest(CampaignRequest):
    scene: str | None = described("The scene's name; by default, the one that was begun last.", None)


class ViewRequest(SceneRequest):
    viewer: str = described("A character, `storyteller` or `public`.", "storyteller")


class ChoiceOddsRequest(ViewRequest):
    question: str | None = described("The `id` of one open question; by default, all of the viewer's.", None)
    line: str | None = described("A turn in one line, for the odds of its first action. It is not declared.", None)
    who: str | None = described("Whose line it is, if the viewer is the Storyteller.", None)


class LogRequest(ViewRequest):
    after: int = described("Only the moves after this one.", 0, ge=0, le=_MAX_MOVES)
    last: int | None = described("Only so many of the latest.", None, ge=0, le=_MAX_MOVES)


class LeftOutRequest(SceneRequest):
    viewer: str = described("Whom it is for: `public`, a character or `storyteller`.", "public")
    after: int = described("Only the moves after this one.", 0, ge=0, le=_MAX_MOVES)
    until: int | None = described("The last move to take in.", None, ge=0, le=_MAX_MOVES)


class PostsRequest(LeftOutRequest):
    style: Literal["bbcode", "markdown", "discord"] = "markdown"
    brief: bool = described("Leave out the arithmetic.", False)
    moves_only: bool = described("Leave out how things stand, and who is waited for.", False)


class DescribeSceneRequest(SceneRequest):
    name: str | None = described("One thing to describe in full, such as a pipeline.", None)


class ExportRequest(SceneRequest):
    history: int | None = described("How many of the latest moves stay undoable.", None, ge=0, le=_MAX_MOVES)


class MoveRequest(SceneRequest):
    because: str = described("The reason, for the Storyteller's log.", "")
    key: str | None = described("A move with the key of an earlier one is not made again.", None, max_length=200)


class PlayerRequest(MoveRequest):
    by: str = described("Who makes the move. The answer is what they may see.", "storyteller")


class DoRequest(PlayerRequest):
    action: str = described("A pipeline or a maneuver.")
    inputs: Data = described("Its inputs. Any other name answers its questions.", {})
    dice: Dice = described("Real faces: a list for each roll, or one flat list.", None)
    adjust: str = described(_ADJUST, "")
    secretly: bool = False
    overrule: bool = described("Take it though the rules refuse.", False)


class AnswerRequest(PlayerRequest):
    answers: Data | str | None = described("Answers by question. A lone name, or none, is the default.", None)
    question: str | None = described("The `id` of what is waited for, so that it lands on no other.", None)
    dice: Dice = described("Real faces for the rolls that follow.", None)
    adjust: str = described(_ADJUST, "")
    overrule: bool = described("Allow an answer that is not on offer.", False)


class WithdrawRequest(PlayerRequest):
    who: str | None = described("For the Storyteller: whose it is. By default, of the only one who is asked.", None)


class DeclareRequest(WithdrawRequest):
    line: str | Data = described("A whole turn in words, `same again`, or answers by question.")


class RollRequest(PlayerRequest):
    dice: Dice = described("The faces. With none, the scene rolls.", None)
    question: str | None = described("The `id` of what is waited for, so that it lands on no other.", None)
    adjust: str = described(_ADJUST, "")


class PoolRequest(PlayerRequest):
    pool: str = described("As people type it: `wits + law, difficulty 7`, `courage`, `7` or `3d6`.")
    who: str | None = described("Whose pool it is; by default, that of `by`.", None)
    dice: Dice = described("Real faces.", None)
    secretly: bool = False


class AdjustRequest(PlayerRequest):
    adjust: str = described("Such as `+2 dice, difficulty 7`, or `none` to drop what waits.")
    who: str | None = described("Whose next roll it is for; by default, that of `by`.", None)
    question: str | None = described("In place of `who`: the `id` of what is waited for.", None)


class AlwaysRequest(PlayerRequest):
    answers: Data = described("Standing answers by question, or by `WHO.QUESTION`.", {})
    auto: list[str] = described("Those who take every default.", [])
    forget: list[str] = described("Questions, people or `all`.", [])


class SetRequest(MoveRequest):
    values: Data = described("By `WHO.TRAIT`, `scene.TRAIT` or a waiting action's value. `NAME+=` adds.")
    question: str | None = described("The `id` at which that action waits.", None)
    overrule: bool = described("Allow a sheet that breaks `requires`.", False)


class ChangeRequest(MoveRequest):
    values: Data = described("What changes just after that line. On a roll, the name is `dice`.", {})
    move: int | None = described("By default, the latest.", None, ge=1, le=_MAX_MOVES)
    at: int | str | None = described("A line of the Storyteller's working: its number from 1, or label.", None)
    overrule: bool = described("Let through what the rules refused in that move.", False)
    cascade: bool = described("Take back the later moves that depend on it.", False)


class AddRequest(MoveRequest):
    cast: str | Data = described("A cast file in the folder, or sheets by name.")
    hidden: bool = False


class PeopleRequest(MoveRequest):
    who: list[str]


class UndoRequest(MoveRequest):
    move: int | None = described("By default, the latest.", None, ge=1, le=_MAX_MOVES)
    who: str | None = described("The latest move of this character.", None)
    cascade: bool = described("Take back the later moves that depend on it.", False)


class UseRulesRequest(MoveRequest):
    rules: str = described("A shipped ruleset's name, or a rule file in the folder.")
    options: Data = described("Options to set, by name.", {})
    also: list[str] = described("More house rules to apply on top.", [])
    now: bool = described("Do not wait for the actions that are under way.", False)
