"""The tables in `cases/`: for each key, responses listed under the verdict that they deserve."""

import tomllib
from pathlib import Path

VERDICTS = ("correct", "incorrect", "invalid")

PARTS = [
    {"kind": "expression", **part}
    for table in sorted(Path(__file__).with_name("cases").glob("*.toml"))
    for part in tomllib.loads(table.read_text("utf-8"))["part"]
]
CASES = [(part, response, verdict) for part in PARTS for verdict in VERDICTS for response in part.get(verdict, [])]
