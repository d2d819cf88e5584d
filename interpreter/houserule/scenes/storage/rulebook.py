"""The rules that a scene keeps: the text of every file, shipped ones too, and the options that were set."""

import json
from dataclasses import asdict
from functools import cached_property, lru_cache

from houserule.base.quota import Limits
from houserule.compiler.program import Program
from houserule.machine.sheets.cast import Cast, default_sheet
from houserule.machine.world import limits_of, may_hide_sheets
from houserule.model.builders.ruleset import build_ruleset
from houserule.model.coerce import by_name
from houserule.model.values import SCENE, Character, plain
from houserule.read.document import Variant, as_variant, check_length, merged, read_kept_file, ships
from houserule.read.nodes import mapping_from_python
from houserule.scenes.storage.values import Codec, Data
from houserule.session.loaded import Loaded
from houserule.session.session import Session


class Rulebook:
    def __init__(self, kept: Data, allowed: Limits | None = None) -> None:
        """The host's limits go before those that the rules were loaded with."""
        allowed = allowed or Limits(**kept["limits"])
        check_length(sum(len(each["text"]) for each in kept["files"] if not ships(each["name"], each["text"])), allowed)
        files = tuple(read_kept_file(each["name"], each["text"]) for each in kept["files"])
        sources = [file.span.source for file in files]
        files = tuple(
            as_variant(file, (sources[index] for index in each["leaves_out"])) if "leaves_out" in each else file
            for file, each in zip(files, kept["files"], strict=True)
        )
        overs = (each["over"] for each in kept["files"])
        bases = {source: {sources[index] for index in over} for source, over in zip(sources, overs, strict=True)}
        self.document = merged(files, bases, files[kept["main"]], allowed)
        self.program = program = Program(build_ruleset(self.document))
        limits_of(program, from_now_on=allowed)
        may_hide_sheets(program, from_now_on=True)
        self.ruleset = program.ruleset
        self.chosen: Data = kept["options"]
        self.options = Codec(self.ruleset, {}).read_sheet(self.chosen, self.ruleset.options)

    @cached_property
    def blank_sheets(self) -> tuple[Data, Data]:
        """The traits of a scene, and of a character, to which nothing has been done."""
        nobody, layouts = Character(1, ""), (self.ruleset.scene, self.ruleset.sheet)
        session = Session(self.program, self.options, Cast({"": nobody}, tuple(map(default_sheet, layouts))))
        return session.sheet(SCENE), session.sheet(nobody)

    def as_loaded(self) -> Loaded:
        chosen = {name: plain(self.options[self.ruleset.options.slots[name]]) for name in self.chosen}
        return Loaded(self.document, mapping_from_python(chosen, "options"), self.document.cast, program=self.program)


@lru_cache(maxsize=16)
def open_rulebook(text: str, allowed: Limits | None) -> Rulebook:
    return Rulebook(json.loads(text), allowed)


def rulebook_text(rules: Loaded, earlier: Rulebook | None = None) -> str:
    """The options that were set for the `earlier` rules stay set, unless these rules set them anew."""
    document, ruleset = rules.document, rules.ruleset
    numbers = {file.span.source: number for number, file in enumerate(document.files)}
    files = [
        {"name": source.name, "text": source.text, "over": sorted(map(numbers.__getitem__, document.bases[source]))}
        for source in numbers
    ]
    for file, written in zip(document.files, files, strict=True):
        if isinstance(file, Variant):
            written["leaves_out"] = sorted(numbers[source] for source in file.leaves_out if source in numbers)
    values = Codec(ruleset, {}).write_sheet(rules.options, ruleset.options)
    options = {name: value for name, value in (earlier.chosen if earlier else {}).items() if name in values}
    options |= {name: values[name] for name in by_name(rules.written_options, ruleset.options.traits, "option")}
    main = numbers[document.main.span.source]
    return json.dumps({"files": files, "main": main, "options": options, "limits": asdict(document.limits)})
