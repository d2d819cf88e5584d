"""What the build parses is not parsed again by a visitor."""

import subprocess
import sys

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
