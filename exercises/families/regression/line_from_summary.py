from exercises.families.regression import _fitting as fitting
from exercises.families.regression._lines import BEST_LINE, Summary, draw_story, draw_summary, introduced
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice
from exercises.families.shared.parts import NumberMistake, TextMistake, number
from exercises.families.shared.stories import LineStory
from exercises.families.shared.writing import Real, bracketed, equals, root, tex

TITLE = "The line from a summary"
SUMMARY = "Go from the correlation, means and standard deviations to the best line, or back again."
LEVELS = (
    "A positive correlation: the line and a prediction.",
    "A correlation of either sign, and a question on units.",
    "The line is given, and two numbers of the summary are missing.",
)

SYMBOLS = {"mean_x": r"\bar x", "mean_y": r"\bar y", "sd_x": r"\sigma_x", "sd_y": r"\sigma_y", "r": "r"}
UNITS = (
    "A slope turns a step in $x$ into a step in $y$, so it is in units of $y$ per unit of $x$. An intercept is a "
    "prediction, in the units of $y$. The correlation is made of standard units, and has none."
)


def make(draw: Draw) -> Content:
    story = draw_story(draw)
    summary = draw_summary(draw, story.direction)
    line, new = summary.line, summary.mean_x + draw.pick([-3, -2, 2, 3, 4])
    require(line.at(new) > 0)
    missing = draw.settle("missing", ["r", "sd_x", "sd_y"]) if draw.level == 3 else ""
    known = {name: value for name, value in summary._asdict().items() if not missing or name not in (missing, "mean_x")}
    parts, steps = backwards(summary, missing) if missing else forwards(summary, new)
    return content(
        text=[
            f"{introduced(story)} {BEST_LINE}",
            rf"For these readings that line is $\hat y = {line.written()}$." if missing else "",
            r"A bar marks a mean, $\sigma$ is a standard deviation and $r$ is the correlation coefficient:",
            "\n".join(f"- ${SYMBOLS[name]} = {tex(value)}$" for name, value in known.items()),
        ],
        given=known | (line._asdict() if missing else {"new_x": new}),
        parts=[*parts, units_part(draw, story)] if draw.level > 1 else parts,
        hints=[
            "When $x$ goes up by one standard deviation of $x$, the best line moves by $r$ standard deviations of $y$.",
            f"{fitting.THROUGH_THE_MEANS} That links the intercept to the slope.",
        ],
        solution=[*steps, f"**Units.** {UNITS}" if draw.level > 1 else ""],
    )


def forwards(summary: Summary, new: int) -> tuple[list[Part], list[str]]:
    (mean_x, mean_y, sd_x, sd_y, r), line = summary, summary.line
    known: list[NumberMistake] = [
        common("sds-swapped", r * sd_x / sd_y),
        ("r-for-slope", r, "That is $r$, the slope in standard units. Bring back the scales of $x$ and $y$."),
        common("variance-for-sd", r * sd_y**2 / sd_x**2, hint="The slope uses the ratio of the standard deviations."),
        ("r-dropped", line.w1 / r, "That would be the slope if the correlation were 1. You have left out $r$."),
    ]
    parts = [
        number("slope", "What is the best slope?", "w_1^*", line.w1, known),
        fitting.intercept_part(line, mean_x),
        fitting.prediction_part(line, new, f"{mean_y} + <slope> ({new - mean_x})"),
    ]
    slope = rf"**The slope.** $w_1^* = r \sigma_y / \sigma_x = {tex(r)} \cdot {sd_y} / {sd_x} {equals(line.w1)}$."
    return parts, [slope, fitting.intercept_step(line, mean_x), fitting.prediction_step(line, new)]


def backwards(summary: Summary, missing: str) -> tuple[list[Part], list[str]]:
    (mean_x, mean_y, sd_x, sd_y, r), line = summary, summary.line
    w1 = line.w1
    from_variances: Real
    if missing == "r":
        swapped, from_variances = w1 * sd_y / sd_x, w1 * sd_x**2 / sd_y**2
        working = rf"{tex(w1)} \cdot {sd_x} / {sd_y}"
    elif missing == "sd_x":
        swapped, from_variances = w1 * sd_y / r, root(r * sd_y**2 / w1)
        working = rf"{tex(r)} \cdot {sd_y} / {bracketed(w1)}"
    else:
        swapped, from_variances = r * sd_x / w1, root(w1 * sd_x**2 / r)
        working = rf"{tex(w1)} \cdot {sd_x} / {bracketed(r)}"
    symbol, value = SYMBOLS[missing], getattr(summary, missing)
    wrong_spreads: list[NumberMistake] = [
        common("sds-swapped", swapped),
        common("variance-for-sd", from_variances, hint="The slope uses the ratio of the standard deviations."),
    ]
    wrong_means: list[NumberMistake] = [
        common("means-swapped", line.at(mean_y), hint=r"$\bar y$ is the line's output, not its input."),
        common("intercept-dropped", mean_y / w1, hint=r"Take it from $\bar y$ before you divide."),
    ]
    parts = [
        number("missing", f"What is ${symbol}$?", symbol, value, wrong_spreads),
        number("mean-x", "What is the mean of $x$?", r"\bar x", mean_x, wrong_means),
    ]
    return parts, [
        rf"**From the slope.** $w_1^* = r \sigma_y / \sigma_x$ gives ${symbol} = {working} {equals(value)}$.",
        f"**From the intercept.** {fitting.THROUGH_THE_MEANS} So ${mean_y} = {line.written(SYMBOLS['mean_x'])}$, which "
        rf"gives $\bar x = {mean_x}$.",
    ]


def units_part(draw: Draw, story: LineStory) -> Part:
    of_x, of_y = (heading.partition("(")[2].removesuffix(")") for heading in (story.x, story.y))
    units = {"slope": f"{of_y} per {of_x}", "intercept": of_y, "correlation coefficient": "It has no units"}
    asked, upside_down = draw.settle("units", list(units)), f"{of_x} per {of_y}"
    known: list[TextMistake] = [
        ("units-confused", unit, f"That would be right for the {name}. Follow the units through your formula.")
        for name, unit in units.items()
        if name != asked
    ]
    known.append(("input-units", of_x, "Those are the units of $x$. Follow the units through your formula."))
    known.append(common("upside-down", upside_down, hint="Those are the units of a slope that predicts $x$ from $y$."))
    options = draw.shuffled([*units.values(), upside_down, of_x])
    return choice("units", f"What are the units of the {asked}?", options, units[asked], known)
