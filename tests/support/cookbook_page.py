"""The rule files that docs/learn/cookbook.md shows, by their headings."""

import re

from support import ROOT

PAGE = (ROOT / "docs" / "learn" / "cookbook.md").read_text(encoding="utf-8")
SHOWN = dict(re.findall(r"(?ms)^### ([^\n]+)\n.*?^```yaml\n(.*?)^```", PAGE))
