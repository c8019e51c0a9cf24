import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, which Debian 12 has, matches `(?:…)*+` wrongly. `(?>(?:…)*)` means the same, and works."""
    sources = [path for package in ("exercises", "lossquiz") for path in (ROOT / package).rglob("*.py")]
    assert sources
    assert not [path for path in sources if re.search(r"(?<!\\)\)(?:[*+?]|\{+[0-9,]+\}+)\+", path.read_text())]
