"""Operations on saved scenes. Each opens the campaign file, and closes it again."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import houserule
from houserule.api.campaign import Campaign, campaign_in, candidates_for, latest_rules
from houserule.api.rules import Rules, loaded_of
from houserule.api.scene import Scene, stored_of
from houserule.base.diagnostics import error
from houserule.read.casts.files import read_cast_file, written_cast
from houserule.scenes.viewers import GAME_MASTER
from houserule.scenes.views.standing_answers import standing_answers
from houserule.service import requests
from houserule.service.context import Context
from houserule.service.folder import CAMPAIGN_SUFFIXES, CAST_SUFFIXES
from houserule.service.requests import Data

# The bytes of an SQLite header that count the transactions that have changed the file.
_CHANGE_COUNTER = slice(24, 28)


def list_scenes(context: Context, request: requests.Request) -> Data:
    return {"campaigns": [_list_campaign(context, file) for file in context.folder.names(CAMPAIGN_SUFFIXES)]}


def _list_campaign(context: Context, file: str) -> Data:
    """One file that cannot be read does not keep the others from being listed."""
    try:
        with campaign_in(context.folder.root, file, context.limits) as campaign:
            return {"file": file, "scenes": campaign.scenes(), "problem": None}
    except houserule.HouseruleError as failure:
        return {"file": file, "scenes": [], "problem": failure.diagnostics[0].message}


def stamp(context: Context, request: requests.CampaignRequest) -> Data:
    """A text that changes whenever the file does. It is cheap, so that pages can poll it."""
    path, header = context.folder.path(request.file, CAMPAIGN_SUFFIXES), b""
    try:
        # Opening a pipe would block for ever.
        if path.is_file():
            with path.open("rb") as file:
                header = file.read(_CHANGE_COUNTER.stop)
        return {"stamp": f"{path.stat().st_mtime_ns}-{header[_CHANGE_COUNTER].hex()}"}
    except OSError:
        return {"stamp": ""}


def new_scene(context: Context, request: requests.NewRequest) -> Data:
    settings = request.fields_beyond(requests.RulesRequest)
    with context.campaign(settings.pop("file")) as campaign:
        settings["add"] = _cast(context, request.add)
        scene = campaign.new_scene(rules := _rules_for(context, campaign, request), **settings)
        doubts = ["\n".join([each.in_one_line, *each.notes]) for each in loaded_of(rules).cast_warnings]
        return scene.view().as_json() | {"warnings": [*doubts, *scene.warnings]}


def preview(context: Context, request: requests.NewRequest) -> Data:
    """What the form for a new scene offers: the rules, the people, and whether the latest scene had real dice."""
    with context.campaign(request.file) as campaign:
        rules, has_real_dice = _rules_for(context, campaign, request), False
        if campaign.scenes():
            with stored_of(campaign.scene()).reading() as journal:
                has_real_dice = journal.state["real_dice"] == "everyone"
        people = candidates_for(campaign, rules, _cast(context, request.add))
        return {"rules": rules.describe(), "people": people, "real_dice": has_real_dice}


def _rules_for(context: Context, campaign: Campaign, request: requests.NewRequest) -> Rules:
    if request.rules:
        return context.load_rules(request)
    if request.also or request.text is not None:
        raise error(None, "wrong-call", "`also` and `text` need `rules`", "Name the rules that they are for.")
    return latest_rules(campaign, request.options, _cast(context, request.cast))


def _cast(context: Context, cast: str | Data | None) -> Any:
    """A text is the name of a file in the folder."""
    if isinstance(cast, str):
        return read_cast_file(context.folder.real_name(cast, CAST_SUFFIXES), context.folder.root)
    return None if cast is None else written_cast(cast)


def import_scene(context: Context, request: requests.ImportRequest) -> Data:
    with context.campaign(request.file) as campaign:
        scene = campaign.import_scene(json.dumps(request.exported), name=request.name)
        return scene.view().as_json() | {"warnings": list(scene.warnings)}


def view(context: Context, request: requests.ViewRequest) -> Data:
    with _open_scene(context, request) as scene:
        return scene.view(request.viewer).as_json()


def choice_odds(context: Context, request: requests.ChoiceOddsRequest) -> Data:
    with _open_scene(context, request) as scene:
        forecasts = scene.choice_odds(request.viewer, question=request.question, line=request.line, who=request.who)
    return {"forecasts": [each.as_json() for each in forecasts]}


def log(context: Context, request: requests.LogRequest) -> Data:
    with _open_scene(context, request) as scene:
        return {"moves": [each.as_json() for each in scene.log(request.viewer, after=request.after, last=request.last)]}


def posts(context: Context, request: requests.PostsRequest) -> Data:
    viewer, until = request.viewer, request.until
    with _open_scene(context, request) as scene:
        moves = [each for each in scene.log(viewer, after=request.after) if until is None or each.number <= until]
        seen = scene.view(viewer)
    # A post about earlier moves leaves out the questions that are open now.
    is_current = (until is None or until >= seen.move) and not request.moves_only
    return {"posts": houserule.posts(moves, seen if is_current else None, style=request.style, brief=request.brief)}


def left_out(context: Context, request: requests.LeftOutRequest) -> Data:
    with _open_scene(context, request) as scene:
        moves = scene.left_out(request.viewer, after=request.after, until=request.until)
    return {"moves": [each.as_json() for each in moves]}


def standing(context: Context, request: requests.ViewRequest) -> Data:
    with _open_scene(context, request) as scene, stored_of(scene).reading(request.viewer) as journal:
        return {"standing": standing_answers(journal, request.viewer)}


def describe(context: Context, request: requests.DescribeSceneRequest) -> Data:
    with _open_scene(context, request) as scene:
        return scene.rules.describe(request.name)


def export(context: Context, request: requests.ExportRequest) -> Data:
    with _open_scene(context, request) as scene:
        return dict(json.loads(scene.to_json(history=request.history)))


def export_csv(context: Context, request: requests.ViewRequest) -> Data:
    with _open_scene(context, request) as scene:
        return {"text": scene.view(request.viewer).as_csv()}


def move(method: Callable[..., houserule.Move], context: Context, request: requests.MoveRequest) -> Data:
    """Calls a method of Scene with the request's fields, and gives the view of whoever made the move."""
    arguments = request.fields_beyond(requests.SceneRequest)
    with _open_scene(context, request) as scene:
        made = method(scene, **arguments)
        return scene.view(arguments.get("by", GAME_MASTER)).as_json() | {"made": made.as_json()}


def add(context: Context, request: requests.AddRequest) -> Data:
    def add_from_folder(scene: Scene, cast: Any, **arguments: Any) -> houserule.Move:
        return scene.add(_cast(context, cast), **arguments)

    return move(add_from_folder, context, request)


def use_rules(context: Context, request: requests.UseRulesRequest) -> Data:
    def load_and_use(scene: Scene, rules: str, options: Data, also: list[str], **arguments: Any) -> houserule.Move:
        loaded = context.load_rules(requests.RulesRequest(rules=rules, options=options, also=also))
        return scene.use_rules(loaded, **arguments)

    return move(load_and_use, context, request)


@contextmanager
def _open_scene(context: Context, request: requests.SceneRequest) -> Iterator[Scene]:
    with context.campaign(request.file) as campaign:
        yield campaign.scene(request.scene)
