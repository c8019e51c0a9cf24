"""Checks that brackets pair up, and decides which bars open and which close."""

from functools import cache

from lark import Token

from exercises.checker.read.environments import MATRIX_CLOSER, MATRIX_OPENER
from exercises.checker.wording import InvalidAnswer, code

DEEPEST_BRACKETS = 30
MOST_BARS = 100
CLOSER = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⟨": "⟩", MATRIX_OPENER: MATRIX_CLOSER}
ENDS_A_VALUE = {
    "NUMBER",
    "SYMBOL",
    "SERIES",
    "SIZE",
    "INDEX",
    "CONSTANT",
    "STATISTIC",
    "CLOSE",
    "TRANSPOSE",
    "PROPERTY",
}
_CANNOT_START = {"TIMES", "CARET", "CLOSE", "RELATION", "SEPARATOR", "AND", "IF", "ELSE"}


def pair_brackets(tokens: list[Token], *, intervals: bool) -> None:
    """Gives each `BAR` the type `OPEN` or `CLOSE`. With `intervals`, `(` may be closed by `]`."""
    opened: list[Token] = []
    bars: list[list[int]] = [[]]
    for place, token in enumerate(tokens):
        if token.type == "BAR":
            bars[-1].append(place)
        elif token.type == "OPEN":
            opened.append(token)
            bars.append([])
            if len(opened) > DEEPEST_BRACKETS:
                raise InvalidAnswer(f"Brackets may nest {DEEPEST_BRACKETS} deep at most.", token.start_pos)
        elif token.type == "CLOSE":
            if not opened:
                raise InvalidAnswer(f"This {code(token)} closes no bracket.", token.start_pos)
            opener = opened.pop()
            if CLOSER[opener.value] != token.value and not (intervals and opener + token in ("(]", "[)")):
                raise InvalidAnswer(f"{code(opener)} is closed by {code(token)}.", token.start_pos)
            _pair_bars(tokens, bars.pop())
    if opened:
        opener = opened[-1]
        raise InvalidAnswer(f"This {code(opener)} is never closed: add {code(CLOSER[opener])}.", opener.start_pos)
    _pair_bars(tokens, bars.pop())


def _pair_bars(tokens: list[Token], bars: list[int]) -> None:
    if not bars:
        return
    at = tokens[bars[0]].start_pos
    if len(bars) > MOST_BARS:
        raise InvalidAnswer(f"An answer may have {MOST_BARS} bars at most.", at)

    @cache
    def pairings(done: int, depth: int, closed_last: bool) -> list[tuple[int, tuple[str, ...]]]:
        """The two most natural ways to type the remaining bars, each with its count of oddities."""
        if done == len(bars):
            return [] if depth else [(0, ())]
        place = bars[done]
        before = tokens[place - 1].type if place else "OPEN"
        after = tokens[place + 1].type if place + 1 < len(tokens) else "CLOSE"
        follows_value = closed_last if before == "BAR" else before in ENDS_A_VALUE
        ways = []
        if depth and follows_value:
            ways += [(odd, ("CLOSE", *rest)) for odd, rest in pairings(done + 1, depth - 1, True)]
        if after not in _CANNOT_START and depth < DEEPEST_BRACKETS:
            # In |a| - 2|b| nobody means the factor |-2|.
            oddity = follows_value and after == "SIGN"
            ways += [(odd + oddity, ("OPEN", *rest)) for odd, rest in pairings(done + 1, depth + 1, False)]
        return sorted(ways)[:2]

    best = pairings(0, 0, False)
    if not best:
        raise InvalidAnswer("The bars `|` do not pair up: one is missing or misplaced.", at)
    if len(best) > 1 and best[0][0] == best[1][0]:
        raise InvalidAnswer("The bars `|` pair up in more than one way. Write `abs(…)` instead.", at)
    for place, role in zip(bars, best[0][1], strict=True):
        tokens[place].type = role
