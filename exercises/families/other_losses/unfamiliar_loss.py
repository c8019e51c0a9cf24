from fractions import Fraction

from exercises.families.other_losses import _unfamiliar as losses
from exercises.families.other_losses._constants import Stretch, all_among, all_between, risk_figure
from exercises.families.other_losses._shapes import REACH, Setting
from exercises.families.shared.constants import MODEL
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, Option
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, expression, members, number, set_of, solution_of
from exercises.families.shared.stories import READINGS
from exercises.families.shared.writing import Irrational
from exercises.figures import dot_plot
from exercises.solver import mean, median

TITLE = "An unfamiliar loss"
SUMMARY = "Work from the definition of a new loss: a value, a slope, the corners and the best constant."
LEVELS = (
    "Five readings under Huber or hinge loss: a value, a slope and the best constant.",
    "Clipped loss too, and the corners of the graph.",
    "Seven readings under clipped or exponential loss, or the median of the squared misses.",
)
LOSSES = {
    "huber": losses.huber,
    "hinge": losses.hinge,
    "clipped": losses.clipped,
    "exponential": losses.exponential,
    "median": losses.median_miss,
}
OPTIONS = {"loss": Option("Loss", list(LOSSES))}


def make(draw: Draw) -> Content:
    story = draw.settle("story", READINGS)
    usual = draw.by_level(["huber", "hinge"], ["huber", "hinge", "clipped"], ["clipped", "exponential", "median"])
    name = draw.option("loss", usual)
    setting = two_groups(draw)
    if name == "hinge":  # a narrow margin leaves some of the near readings outside it
        setting = setting._replace(k=2)
    y, trial, study = setting.y, setting.trial, LOSSES[name](setting)
    shape = study.shape

    value = number("value", f"Work out $R({trial})$.", f"R({trial})", shape.risk(Fraction(trial)), shape.value_mistakes)
    slope = expression(
        "slope",
        f"Give the slope of $R$ for ${trial} < h < {trial + 1}$. It may depend on $h$. Do not round anything in it.",
        "R'(h)",
        shape.slope,
        shape.slope_mistakes,
        {"h": "real"},
    )
    corners = set_of(
        "corners",
        f"A corner is a place where the slope jumps. Find every corner of $R$ with "
        f"${trial - REACH} < h < {trial + REACH}$, or answer “none”.",
        "",
        members(shape.corners),
        shape.corner_mistakes,
    )
    places = [Fraction(step, 2) for step in range(2 * min(y) - 2, 2 * max(y) + 3)]
    return content(
        text=[f"{story.setting} {MODEL}", study.definition],
        data={"y": (story.y, y)},
        given={"loss": name} | ({} if name == "median" else {"k": setting.k}),
        figures=[dot_plot(y, story.y)],
        parts=[value, slope, *([corners] if draw.level > 1 else []), best_constants(study, y)],
        hints=[
            "Sketch the loss against the residual $u$. Then find each reading's residual, and its loss.",
            "For a slope, see which formula each reading follows on that stretch. As $h$ rises, $u$ falls.",
            "Follow the slope from left to right. $R$ has a valley wherever the slope stops being negative. If there "
            "are several valleys, compare their depths.",
        ],
        solution=[
            shape.working,
            f"**Corners.** {shape.why_corners}" if draw.level > 1 else "",
            f"**The best constant.** {study.reason}",
        ],
        solution_figures=[risk_figure(shape.risk, places, study.best, "risk")],
    )


def two_groups(draw: Draw) -> Setting:
    """Readings on every branch of a loss, and a trial constant among the larger group."""
    k = draw.by_level(3, 3, 4)
    larger = draw.distinct(range(k + 1), k)
    smaller = [max(larger) + 2 * k + step for step in draw.distinct(range(k + 1), k - 1)]
    start, is_mirrored, top = draw.pick(range(2, 7)), draw.pick([True, False]), max(smaller)
    larger, smaller = (
        [start + (top - value if is_mirrored else value) for value in group] for group in (larger, smaller)
    )
    trial = draw.pick(range(min(larger), max(larger) + 1))
    return Setting(draw.unsorted(larger + smaller), larger, smaller, k, trial)


def best_constants(study: losses.Study, y: list[int]) -> Part:
    prompt, (low, high) = "Find every constant that minimises $R(h)$. Give a number or an interval.", study.best
    known: list[NumberMistake] = [common("plain-mean", mean(y)), *study.local]
    # Under some of these losses the median is often one of the best constants.
    if not float(low) <= median(y) <= float(high):
        known.append(common("median", median(y)))
    if isinstance(low, Irrational) or isinstance(high, Irrational):
        return all_among("best", prompt, [low], known)
    least = study.shape.risk(Fraction(low))
    known.append(common("minimum-for-minimiser", least, "$R$"))
    # Where the slope that was asked for is 0 at the best constant, a nearby zero of the student's own slope will do.
    zero = solution_of("slope", "h")
    rules = [(zero, f"abs({zero} - {low}) <= {REACH}")] if study.shape.level_at == low == high else []
    return all_between("best", prompt, Stretch(low, high), known, follows=rules)
