"""Readings in three groups, and their one-hot encodings. The `base` is the group that has no indicator, if any."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import ListMistake


class Story(NamedTuple):
    setting: str
    category: str
    groups: Sequence[str]
    y: str


STORIES = [
    Story("A commuter times her trips to work.", "transport", ["bike", "bus", "tram"], "time (min)"),
    Story("A grower weighs the crop of each plant.", "soil", ["clay", "loam", "sand"], "crop (kg)"),
    Story("A café counts the cakes that it sells each day.", "weather", ["cloud", "rain", "sun"], "cakes sold"),
    Story("An engineer times requests to three servers.", "server", ["east", "north", "west"], "delay (ms)"),
]
Means = Mapping[str, int]  # by group


def columns(means: Means, base: str) -> str:
    """The columns in words. With no `base`, every group has its indicator and there is no intercept."""
    *others, last = (f"*{group}*" for group in means if group != base)
    indicators = f"the indicators of {', '.join(others)} and {last}"
    return f"the ones, and then {indicators}" if base else f"{indicators}, with no intercept"


def row_of(group: str, means: Means, base: str) -> list[int]:
    return [1] * bool(base) + [int(group == each) for each in means if each != base]


def weights_of(means: Means, base: str) -> list[int]:
    if not base:
        return list(means.values())
    return [means[base], *(mean - means[base] for group, mean in means.items() if group != base)]


def stated(means: Means) -> str:
    return ", ".join(f"{mean} for *{group}*" for group, mean in means.items())


def wrong_weights(means: Means, base: str) -> list[ListMistake]:
    if not base:
        relative = weights_of(means, next(iter(means)))
        return [("difference-for-mean", relative, "With no intercept, a weight is its group's whole prediction.")]
    first, *others = weights_of(means, base)
    whole = [first, *(first + each for each in others)]
    return [
        ("mean-for-difference", whole, "Those are the groups' means. But the intercept is added for every group."),
        common("sign", [first, *(-each for each in others)], hint="A weight is added to the intercept."),
    ]
