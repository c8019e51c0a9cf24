"""No stored grade changes on upgrade.

`upgrades/0.1.0.gz` is a backup that release 0.1.0 made after random histories of the actions in `tests/model`, one to a
course. `0.1.0.json` is what that release said of each student at that moment. Neither is ever made again.
"""

import json
import subprocess
import sys
from pathlib import Path

from tests.support.servers import clean_environment, run

UPGRADES = Path(__file__).with_name("upgrades")
BACKED_UP_AT = "2027-04-10T09:00Z"


def test_grades_deadlines_and_drafts_are_as_the_old_release_had_them(tmp_path):
    environment = clean_environment(LOSSQUIZ_DATA=str(tmp_path))
    restored = run(environment, "restore", UPGRADES / "0.1.0.gz")
    assert restored.returncode == 0, restored.stderr
    printed = subprocess.check_output([sys.executable, UPGRADES / "rescore.py", BACKED_UP_AT], env=environment)
    stored, rescored = json.loads(printed)
    expected = json.loads((UPGRADES / "0.1.0.json").read_text())
    assert stored == expected
    assert rescored == expected
