"""The batch protocol: one JSON object a line in, one a line out."""

import json
import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any


def write(record: object) -> None:
    print(json.dumps(record), flush=True)


def answer_lines(reply_to: Callable[[dict[str, Any]], Mapping[str, Any]]) -> None:
    """Reply to each line of standard input. A `ValueError` becomes that line's `error`, and the run goes on."""
    for line in sys.stdin.buffer:
        if line.strip():
            try:
                write(reply_to(_request(line)))
            except ValueError as error:
                write({"error": str(error)})


def _request(line: bytes) -> dict[str, Any]:
    try:
        request = json.loads(line, parse_float=Decimal)  # 0.1 is one tenth, not the nearest float
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise ValueError(f"The line is not readable JSON: {error}") from None
    if not isinstance(request, dict):
        raise ValueError("The line must be a JSON object.")
    return request
