from collections.abc import Callable, Sequence
from fractions import Fraction

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.options import choice
from exercises.families.shared.parts import ListMistake, numbers
from exercises.families.shared.writing import Number, equals, grid, listing
from exercises.figures import Figure, curve, scatter
from exercises.solver import mean, median

TITLE = "Moving mean and moving median"
SUMMARY = "Smooth a signal that has one spike in two ways, and name the loss that each way minimises."
LEVELS = (
    "Five readings and a window of three.",
    "Seven readings and a window of three.",
    "Eight readings and a window of five.",
)

Summary = Callable[[Sequence[Number]], Fraction]

STORIES = [
    ("A weather station measures the wind once a minute.", "wind (km/h)"),
    ("A robot measures its distance from a wall once a second.", "distance (cm)"),
    ("A gauge reports the depth of a stream once a day.", "depth (cm)"),
    ("A camera reads the brightness of the pixels along one row.", "brightness"),
]
FILTERS: dict[str, Summary] = {"mean": mean, "median": median}
MINIMISES = {
    "mean": "the average squared miss",
    "median": "the average absolute miss",
    "midrange": "the largest miss",
    "mode": "the share of readings that are not hit exactly",
}
MISPLACED = [
    suspected("losses-swapped", "mean", "That loss is least where the distances on the two sides balance."),
    suspected("losses-swapped", "median", "That loss is least where the numbers of readings on the two sides balance."),
    common("midrange", "midrange", "least halfway", hint=""),
    ("mode", "mode", "That is least at the most common reading in the window."),
]


def make(draw: Draw) -> Content:
    setting, heading = draw.settle("story", STORIES)
    n, width = draw.by_level((5, 3), (7, 3), (8, 5))
    least, place = draw.pick(range(2, 12)), draw.pick(range(1, n - 1))
    y = draw.several(range(least, least + 7), n)
    y[place] += draw.pick(range(15, 26))
    first, last = width // 2 + 1, n - width // 2
    outputs = {name: [summary(window) for window in windows(y, width)] for name, summary in FILTERS.items()}
    totals = [sum(window) for window in windows(y, width)]
    own_mistakes: dict[str, ListMistake] = {
        "mean": common("sum-for-mean", totals, "each window's total", "the window's size"),
        "median": common("unsorted-middle", y[first - 1 : last], "each window"),
    }

    parts = [
        numbers(
            f"{name}s",
            f"Give the outputs of the moving {name} for $i = {first}$ to ${last}$, in that order.",
            "",
            outputs[name],
            [
                own_mistakes[name],
                ("filters-swapped", outputs[other], f"Those are the outputs of the moving {other}."),
                (
                    "outputs-reused",
                    overwriting(y, width, FILTERS[name]),
                    "You fed earlier outputs into later windows. Every window holds the original readings.",
                ),
            ],
        )
        for name, other in (("mean", "median"), ("median", "mean"))
    ]
    options = draw.shuffled(list(MINIMISES.values()))
    rows = [
        (i, listing(sorted(window)), f"${equals(mean(window)).removeprefix('= ')}$", median(window))
        for i, window in enumerate(windows(y, width), start=first)
    ]
    return content(
        text=[
            f"{setting} The readings $y_1$ to $y_{n}$ are in the order taken. One is a spike, caused by a fault.",
            f"A filter replaces reading $y_i$ by a summary of its window: the {width} original readings centred on it, "
            "itself included. The moving mean takes the window's mean, and the moving median takes its median. There "
            "is no output where the window would run past an end.",
        ],
        data={"y": (heading, y)},
        given={"window": width},
        figures=[scatter(range(1, n + 1), y, "position $i$", heading)],
        parts=[*parts, *(loss_behind(name, options) for name in FILTERS)],
        hints=[
            f"The first window is $y_1$ to $y_{width}$. Slide it along one place at a time.",
            "Write out each window from the original readings. Sort it before you take its middle.",
            "Each output is the best constant for its window. Which loss lets one far reading pull hard?",
        ],
        solution=[
            "Write out each window, and sort it.",
            grid(["$i$", "sorted window", "mean", "median"], rows),
            f"The mean minimises {MINIMISES['mean']}, so the spike of {y[place]} lifts every window that holds it. The "
            f"median minimises {MINIMISES['median']}. To it the spike is just one high reading, and it disappears.",
        ],
        solution_figures=[filtered_figure(y, heading, first, outputs)],
    )


def windows(y: list[int], width: int) -> list[list[int]]:
    return [y[start : start + width] for start in range(len(y) - width + 1)]


def overwriting(y: list[int], width: int, summary: Summary) -> list[Number]:
    """The outputs if each one takes its reading's place before the window moves on."""
    signal: list[Number] = list(y)
    reach = width // 2
    for place in range(reach, len(y) - reach):
        signal[place] = summary(signal[place - reach : place + reach + 1])
    return signal[reach:-reach]


def loss_behind(name: str, options: list[str]) -> Part:
    prompt = f"Each output of the moving {name} is a best constant for its window. What does it always minimise there?"
    known = [(id, MINIMISES[centre], feedback) for id, centre, feedback in MISPLACED if centre != name]
    return choice(f"{name}-loss", prompt, options, MINIMISES[name], known)


def filtered_figure(y: list[int], heading: str, first: int, outputs: dict[str, list[Fraction]]) -> Figure:
    figure = scatter(range(1, len(y) + 1), y, "position $i$", heading)
    figure["curves"] = [curve(f"moving {name}", enumerate(values, start=first)) for name, values in outputs.items()]
    figure["description"] += (
        " The moving mean is lifted near the spike. The moving median stays among the other readings."
    )
    return figure
