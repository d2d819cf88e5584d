"""Answers the jobs of a web worker. public/engine/worker.js calls it, with JSON in and JSON out."""

import gc
import json
import time
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

import houserule
from houserule.analysis.workers import Workers
from houserule.authoring.recipes.cookbook import games
from houserule.base import limits
from houserule.service.problems import Problem, problem_as_json
from houserule.service.requests import Data
from houserule.service.service import OPERATIONS, Service
from houserule.static_site.browser import preparsed
from houserule.static_site.browser.executor import Host, SharedExecutor

FOLDER = "/files"
PREPARSED = Path(__file__).with_name("trees")

_PROGRESS_INTERVAL = 0.1
_SIMULATION_STATES = 4_000

_service = Service(FOLDER)


def prepare() -> None:
    preparsed.use(PREPARSED)
    # The settings of a server's worker, for the same reasons.
    limits.SIMULATION_STATES = _SIMULATION_STATES
    gc.set_threshold(50_000, 10, 10)


def warm_up() -> None:
    """Does what nearly every visit needs, for a snapshot of the memory to keep."""
    first, *others = games()
    houserule.sweep(houserule.loads(f"houserule: 1\nextends: {first}\n"), "check", {"pool": 1}, over={})
    for name in others:
        houserule.load(name)
    gc.collect()


def run(job: str, host: Host) -> str:
    """A job has an `operation`, its `fields`, more of them as texts in `query`, and how many `workers` it may use."""
    asked, last_report = json.loads(job), 0.0
    so_far: Data = {}

    def report(done: int, total: int) -> None:
        nonlocal last_report
        if time.monotonic() - last_report > _PROGRESS_INTERVAL:
            last_report = time.monotonic()
            host.report(json.dumps({"done": done, "total": total} | so_far))

    try:
        name, request = asked["operation"], asked["fields"]
        if asked.get("query"):
            request = _from_query(name, asked["query"]) | request
        workers = Workers(asked["workers"], SharedExecutor(host)) if asked["workers"] > 1 else None
        return json.dumps(_service.call(name, request, report, lambda found: so_far.update(so_far=found), workers))
    except MemoryError:
        hint = "Ask for less at once, or simulate it."
        failure: Exception = Problem("unprocessable", "out-of-memory", "this needs more memory than there is", hint)
    except Exception as other:
        failure = other
    return json.dumps({"problem": problem_as_json(failure)})


def _from_query(operation: str, query: dict[str, list[str]]) -> Data:
    """A text that is not of its field's type stays a text, for the service to refuse."""
    types = {each.name: each.type for each in fields(OPERATIONS[operation].request)}
    return {name: _converted(texts, types.get(name)) for name, texts in query.items()}


def _converted(texts: list[str], annotation: Any) -> Any:
    text, kinds = texts[-1], (annotation, *get_args(annotation))
    if list[str] in kinds:
        return texts
    if bool in kinds and text in ("true", "false"):
        return text == "true"
    return int(text) if int in kinds and text.removeprefix("-").isdecimal() and len(text) < 30 else text
