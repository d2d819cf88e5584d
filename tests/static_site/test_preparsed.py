"""What the build parses is not parsed again by a visitor."""

import subprocess
import sys

from houserule.read.document import read_shipped
from houserule.read.locate import shipped_folder
from houserule.read.nodes import Entry, Mapping, Sequence
from houserule.static_site.browser import preparsed

START = "import sys, pathlib; from houserule.static_site.browser import preparsed; folder = pathlib.Path(sys.argv[1])\n"
VISIT = """
import houserule, lark.parsers.lalr_analysis, houserule.read.yaml.tree
preparsed.use(folder)
del lark.parsers.lalr_analysis.LALR_Analyzer.compute_lalr, houserule.read.yaml.tree.ExpandedText
print(houserule.load("v5").name)
"""


def test_shipped_rules_load_with_no_yaml_parser_and_no_grammar_analysis(tmp_path):
    def run(program):
        return subprocess.run([sys.executable, "-c", START + program, tmp_path], capture_output=True, text=True)

    assert "ExpandedText" in run(VISIT).stderr
    assert run("preparsed.write(folder)").stderr == ""
    assert run(VISIT).stderr == ""


def flat(node):
    if isinstance(node, Entry):
        return [*map(flat, node)]
    if isinstance(node, Mapping):
        return node.span, [(name, flat(entry)) for name, entry in node.entries.items()]
    return node.span, tuple(map(flat, node.items)) if isinstance(node, Sequence) else node.text


def test_a_file_comes_back_with_every_value_and_position(tmp_path):
    preparsed.write(tmp_path)
    for path in (shipped_folder() / "classic").glob("*.yaml"):
        parsed = read_shipped(path)
        assert flat(preparsed._tree(tmp_path, None, parsed.span.source)) == flat(parsed)
