"""Inequalities that hold for all data, among others that only look as if they do."""

from collections.abc import Mapping
from typing import NamedTuple

from exercises.families.derivations_and_proofs._proving import Solved
from exercises.families.shared.draw import Draw
from exercises.families.shared.options import among_mistakes
from exercises.families.shared.writing import paragraphs

USUAL, STRICT = "usual-for-always", "equality-overlooked"
FEEDBACK = {
    USUAL: "That holds for some data, but not for all. Try a few lopsided readings, and then their mirror image.",
    STRICT: "That sign is strict. Can the two sides be equal?",
}


class Claims(NamedTuple):
    names: str
    true: Mapping[str, str]  # with the reason
    false: Mapping[str, str]  # with data that refute it


CENTRES = Claims(
    "Let $M$ be the median, $L$ the smallest reading and $U$ the largest.",
    {
        r"\bar y \le (M + U)/2": "at least half of the readings are at most $M$, and the rest are at most $U$",
        r"\bar y \ge (L + M)/2": "at least half of the readings are at least $M$, and the rest are at least $L$",
        r"\lvert \bar y - M \rvert \le U - L": "both centres lie between $L$ and $U$",
    },
    {
        r"\bar y \ge M": "0, 3, 3",
        r"\bar y \le (L + U)/2": "0, 3, 3",
        r"M \le (\bar y + U)/2": "0, 3, 3",
        r"M \ge (L + \bar y)/2": "0, 0, 3",
        r"\lvert \bar y - M \rvert \le U - M": "0, 3, 3",
        r"\lvert \bar y - M \rvert < U - L": "3, 3, 3",
    },
)
SPREADS = Claims(
    r"Let $\sigma$ be the standard deviation and $M$ the median. The mean distance of a reading from $M$ is $D$, and "
    r"from $\bar y$ it is $E$.",
    {
        r"D \le E": "the median has the least average absolute loss of all constants",
        r"E \le \sigma": r"$\sigma^2 - E^2$ is the variance of the distances from the mean, which is at least 0",
        r"\lvert \bar y - M \rvert \le D": "the size of the mean of the $y_i - M$ is at most the mean of their sizes",
    },
    {
        r"E \le D": "0, 0, 3",
        r"\sigma \le E": "0, 0, 3",
        r"\sigma \le \sigma^2": "0, 1",
        r"D \le \lvert \bar y - M \rvert": "0, 2",
        r"D < \sigma": "0, 2",
        r"\lvert \bar y - M \rvert < D": "0, 0, 3",
    },
)
RISKS = Claims(
    "Under squared loss, let $C$ be the least risk of a constant, $T$ of a line through the origin, $L$ of any line, "
    "and $P$ of a polynomial of degree at most 2.",
    {
        r"L \le T": "every line through the origin is a line",
        r"P \le T": "every line through the origin is such a polynomial",
        r"2L \le C + T": "constants and lines through the origin are all lines",
    },
    {
        r"T \le C": "(1, 2), (2, 1)",
        r"C \le T": "(1, 1), (2, 2)",
        r"C + P \le 2L": "(1, 1), (2, 2)",
        r"T \le L + C": "(1, 2), (2, 1)",
        "L < T": "(1, 1), (2, 2)",
        "P < L": "(1, 1), (2, 2), (3, 3)",
    },
)


def always(draw: Draw, claims: Claims) -> Solved:
    right, wrong = draw.pick(list(claims.true)), draw.distinct(list(claims.false), 4)
    ids = [STRICT if "<" in claim else USUAL for claim in wrong]
    mistakes = [(id, f"${claim}$", FEEDBACK[id]) for id, claim in zip(ids, wrong, strict=True)]
    part = among_mistakes(draw, "always", f"{claims.names} Which claim holds for all data?", f"${right}$", mistakes)
    refuted = "\n".join(f"- ${claim}$ fails for {claims.false[claim]}." for claim in wrong)
    return Solved(part, paragraphs(f"${right}$ does, since {claims.true[right]}.", refuted))
