"""LaTeX's environments for matrices and for pieces, in the signs of plain text."""

import re

MATRIX_OPENER, MATRIX_CLOSER = "⁅", "⁆"

_INNERMOST = re.compile(
    r"(?P<brace>\\left\s*+\\\{\s*+)?\\begin\s*+\{(?P<name>[bpBv]?matrix|smallmatrix|array|d?cases)\}"
    r"(?:\{[lcr| ]++\})?(?P<body>(?>(?:(?!\\begin|\\end).)*))\\end\s*+\{(?P=name)\}(?(brace)\s*+\\right\s*+\.)",
    re.DOTALL,
)
_ROW_END = re.compile(r"\\\\(?:\[[0-9.]+[a-z]{2}\])?|\\cr\b")
_FULL_STOP = re.compile(r"\.(?=[\s}]*+$)")


def without_environments(text: str) -> str:
    for _ in range(3):  # pieces in a matrix in pieces
        text = _INNERMOST.sub(_plain, text)
    return text


def _plain(environment: re.Match[str]) -> str:
    body = _ROW_END.sub(";", environment["body"])
    if environment["brace"] or environment["name"].endswith("cases"):
        return f"({_FULL_STOP.sub('', body).replace('&', ' if ')})"
    matrix = f"{MATRIX_OPENER}{body.replace('&', ',')}{MATRIX_CLOSER}"
    return f" det({matrix})" if environment["name"] == "vmatrix" else matrix
