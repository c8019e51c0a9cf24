from collections import Counter
from fractions import Fraction

from exercises.families.centre_and_spread._centres import ZERO_ONE, least, risk, two_lists
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option, require
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, members, number, set_of
from exercises.families.shared.stories import ConstantStory
from exercises.families.shared.writing import Number, listing, quotient, tex
from exercises.figures import dot_plot
from exercises.solver import mean, median, modes

TITLE = "The mode and 0–1 loss"
SUMMARY = "Find the best constants when only an exact hit counts, and use the least average loss to compare two lists."
LEVELS = (
    "Seven readings with one mode.",
    "Eight readings whose modes may tie, and a shorter list to compare.",
    "The modes always tie, and the constant to try just misses a reading.",
)
OPTIONS = {"modes": Option("Modes of the first list", ["one", "tied"])}

STORIES = [
    ConstantStory("A restaurant notes the size of each party that books a table.", "guests"),
    ConstantStory("A lift records the floor that each passenger asks for.", "floor"),
    ConstantStory("A box office notes how many tickets each customer buys.", "tickets"),
    ConstantStory("A hotel notes how long each guest stays.", "stay (nights)"),
]
# How often each value occurs.
SEVEN = {"one": [[3, 2, 1, 1]], "tied": [[2, 2, 1, 1, 1]]}
EIGHT = {"one": [[3, 2, 1, 1, 1]], "tied": [[3, 3, 1, 1], [2, 2, 2, 1, 1]]}
SHORTER = [[2, 1, 1, 1], [2, 1, 1, 1, 1], [2, 1, 1, 1, 1, 1], [3, 2, 1, 1]]


def make(draw: Draw) -> Content:
    story, case = draw.settle("story", STORIES), draw.option("modes", draw.by_level(["one"], ["one", "tied"], ["tied"]))
    y = with_counts(draw, draw.pick(draw.by_level(SEVEN, EIGHT, EIGHT)[case]))
    best = modes(y)
    h = draw.pick(y) + Fraction(1, 10) if draw.level == 3 else draw.pick([each for each in y if each not in best])
    missed = " + ".join(f"abs(sign({value} - <modes[1]>))" for value in y)

    parts = [
        number("risk", f"What is the average loss of the list $y$ at $h = {tex(h)}$?", f"R({tex(h)})", *scored(y, h)),
        all_modes(y),
        least_risk("y", y, f"({missed})/{len(y)}"),
    ]
    steps = [
        "The average 0–1 loss is the share of the readings that differ from $h$. "
        f"In order, the list $y$ is {listing(sorted(y))}.",
        f"**At $h = {tex(h)}$**, {misses(y, h)}. A near miss costs as much as a far one.",
        f"**The best constant** hits the most readings, so it is a mode. {at_the_mode(y)}",
    ]
    lists = {"y": y}
    if draw.level > 1:
        lists["z"] = z = with_counts(draw, draw.pick(SHORTER))
        tighter = "y" if least("zero-one", y) < least("zero-one", z) else "z"
        require(tighter == draw.settle("tighter", "yz"))
        parts += [least_risk("z", z), clustering(tighter, is_count_misleading=tighter == "z" and hits(y) > hits(z))]
        steps += [
            f"**The list $z$.** {at_the_mode(z)}",
            f"**Compare.** The list ${tighter}$ has the smaller least loss, so more of it sits at one value. The lists "
            "differ in length, so compare shares and not counts.",
        ]
    return content(
        text=[
            story.setting + (" The lists $y$ and $z$ come from different days." if draw.level > 1 else ""),
            f"{MODEL} {ZERO_ONE} $R(h)$ is the average of these losses over a list.",
        ],
        data={name: (story.y, readings) for name, readings in lists.items()},
        given={"at": h},
        parts=parts,
        hints=[
            "Under this loss it does not matter how far off a prediction is, only whether it is off.",
            "Count the readings that differ from $h$, and divide by the number of readings.",
            "Tally how often each value occurs. The best constants leave the fewest readings missed.",
        ],
        solution=steps,
        solution_figures=two_lists(y, lists["z"], story.y) if "z" in lists else [dot_plot(y, story.y)],
    )


def with_counts(draw: Draw, counts: list[int]) -> list[int]:
    values = draw.distinct(range(1, 10), len(counts))
    return draw.unsorted(list(Counter(dict(zip(values, counts, strict=True))).elements()))


def hits(y: list[int]) -> int:
    return max(Counter(y).values())


def scored(y: list[int], h: Number) -> tuple[Fraction, list[NumberMistake]]:
    """The average loss at `h`, and its mistakes."""
    share = risk("zero-one", y, h)
    known = [
        ("hits-for-misses", 1 - share, "That is the share of readings that equal $h$. It is the others that cost 1."),
        *averaging(share, len(y)),
    ]
    if h not in y:
        known.append(("near-miss-forgiven", risk("zero-one", y, round(h)), "A near miss costs as much as any other."))
    return share, known


def least_risk(name: str, y: list[int], *follows: str) -> Part:
    best = modes(y)[0]
    lowest, known = scored(y, best)
    prompt = f"How small can the average loss of the list ${name}$ be made?"
    known.append(common("minimiser-for-minimum", best))
    return number(f"least-{name}", prompt, "R(h^*)", lowest, known, follows=follows)


def all_modes(y: list[int]) -> Part:
    best = modes(y)
    known = [
        common("mean-for-mode", str(mean(y)), hint="Being close to the readings earns nothing under this loss."),
        common("median-for-mode", str(median(y)), hint="It is best under absolute loss."),
        ("count-for-mode", str(hits(y)), "That is how often a best value occurs, not the value itself."),
        common("minimum-for-minimiser", str(least("zero-one", y))),
    ]
    if len(best) > 1:
        known += [("tie-missed", str(mode), "That constant is best, but it is not the only one.") for mode in best]
        known.append(("stretch-between-modes", f"[{best[0]}, {best[-1]}]", "Most constants in there hit no reading."))
    prompt = "Which constant or constants make the average loss of the list $y$ smallest? Give them all."
    return set_of("modes", prompt, "", members(best), known)


def clustering(tighter: str, is_count_misleading: bool) -> Part:
    rules = {
        "the list $y$": "<least-y> < <least-z>",
        "the list $z$": "<least-z> < <least-y>",
        "neither: they cluster equally": "<least-y> = <least-z>",
    }
    looser = "the list $z$" if tighter == "y" else "the list $y$"
    known = [common("spread-reversed", looser, hint="That loss is the share of readings away from the mode.")]
    if is_count_misleading:
        known = [("count-for-share", looser, "That list has more readings at its mode, but it is longer as well.")]
    prompt = "Judged by its least average loss, which list clusters more at a single value?"
    return choice("cluster", prompt, list(rules), f"the list ${tighter}$", known, follows=rules)


def misses(y: list[int], h: Number) -> str:
    missed = sum(value != h for value in y)
    return f"the constant misses {missed} of the {len(y)} readings, so $R = {quotient(missed, len(y))}$"


def at_the_mode(y: list[int]) -> str:
    best = modes(y)
    found = f"The modes are {listing(best)}. At any one of them" if best[1:] else f"At the mode, {best[0]}"
    return f"{found}, {misses(y, best[0])}."
