import re
from pathlib import Path

from exercises.families import LEVELS, Family
from exercises.questions.selftest import faults


def test_the_manuals_example_family_passes_the_self_test():
    page = (Path(__file__).parents[3] / "docs" / "adding-a-family.md").read_text("utf-8")
    file = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], file)
    family = Family("largest-miss", file["TITLE"], file["SUMMARY"], "", file["LEVELS"], {}, file["make"])
    assert not [fault for level in LEVELS for seed in range(5) for fault in faults(family.generate(seed, level))]
