"""Made-up readings that each show something about the choice of loss."""

from typing import NamedTuple


class Example(NamedTuple):
    title: str
    point: str
    model: str
    losses: list[str]
    readings: str


EXAMPLES = {
    "outlier": Example(
        "A mistyped mark",
        "One mark was entered as 8, not 88. Correct it, and see which line moves.",
        "line",
        ["squared", "absolute", "huber"],
        "hours,mark\n1,48\n2,55\n3,57\n4,66\n5,68\n6,77\n7,79\n8,8\n9,93\n",
    ),
    "commute": Example(
        "One bad commute",
        "The mean, the median, the midrange and the mode are each the best constant under some loss.",
        "constant",
        ["squared", "absolute", "max", "zero-one"],
        "minutes\n22\n25\n22\n28\n31\n22\n27\n24\n69\n",
    ),
    "spring": Example(
        "A spring",
        "No load means no stretch, so the line goes through the origin. The last load overstretched it.",
        "origin",
        ["squared", "absolute", "max"],
        "load (N),stretch (cm)\n1,1.9\n2,4.2\n3,5.8\n4,8.1\n5,10.2\n6,19.5\n",
    ),
    "tie": Example(
        "A flat bottom",
        "With an even number of readings, everything between the middle two is best under absolute loss.",
        "constant",
        ["squared", "absolute"],
        "y\n2\n3\n5\n11\n14\n19\n",
    ),
    "stock": Example(
        "How many to bake",
        "Running short costs four times as much as a loaf left over, so τ = 0.8 bakes more than the median.",
        "constant",
        ["absolute", "pinball"],
        "loaves sold\n31\n44\n38\n52\n35\n41\n60\n47\n39\n36\n55\n",
    ),
}
