from fractions import Fraction

from exercises.families.regression._lines import SPREADS, Summary, draw_residuals, draw_story, draw_summary
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import NumberMistake, number
from exercises.families.shared.writing import bracketed, equals, listing, paragraphs, terms, tex
from exercises.solver import dot

TITLE = "Facts about residuals"
SUMMARY = "Which sums a best line makes 0, the residuals that they fix, and how the least loss depends on r."
LEVELS = (
    "A line with an intercept, and one missing residual.",
    "A line with or without an intercept, and formulas for the slope.",
    "Two residuals are missing.",
)

TOTAL, WEIGHTED, BY_OUTPUT = r"$\sum e_i$", r"$\sum x_i e_i$", r"$\sum y_i e_i$"
BY_PREDICTION, BY_DEVIATION = r"$\sum \hat y_i e_i$", r"$\sum (x_i - \bar x) e_i$"
BY_SQUARE, SQUARES = r"$\sum x_i^2 e_i$", r"$\sum e_i^2$"
NO_INTERCEPT = "Only an intercept makes the plain sum of the residuals 0, and this model has none."
SLOPES = [
    r"$\dfrac{\sum (x_i - \bar x)(y_i - \bar y)}{\sum (x_i - \bar x)^2}$",
    r"$\dfrac{\sum (x_i - \bar x) y_i}{\sum (x_i - \bar x)^2}$",
    r"$\dfrac{\sum x_i (y_i - \bar y)}{\sum x_i (x_i - \bar x)}$",
    r"$\dfrac{r \sigma_y}{\sigma_x}$",
]
NOT_SLOPES = [
    common("slope-without-intercept", r"$\dfrac{\sum x_i y_i}{\sum x_i^2}$"),
    common("sds-swapped", r"$\dfrac{r \sigma_x}{\sigma_y}$"),
    common("x-on-y", r"$\dfrac{\sum (x_i - \bar x) y_i}{\sum (y_i - \bar y)^2}$"),
    common(
        "n-lost",
        r"$\dfrac{\sum (x_i - \bar x) y_i}{\sigma_x^2}$",
        hint="One of your formulas divides a sum by an average.",
    ),
]


def make(draw: Draw) -> Content:
    story, has_intercept = draw_story(draw), draw.level != 2 or draw.settle("intercept", [True, False])
    x = draw.unsorted(draw.distinct(range(1, 8), 5))
    e = draw_residuals(draw, x) if has_intercept else draw.several(range(-3, 4), len(x))
    kept = len(x) - draw.by_level(1, 1, 2)
    gaps = list(range(kept, len(x)))
    if not has_intercept:
        e[gaps[0]] -= int(dot(x, e) / x[gaps[0]])
    require(dot(x, e) == 0 and all(0 < abs(e[i]) < 7 for i in gaps))
    summary = draw_summary(draw, story.direction)
    parts, working = missing_residuals(x, e, gaps, has_intercept)
    model = "w_0 + w_1 x" if has_intercept else "w x"
    return content(
        text=[
            rf"{story.setting} The model $\hat y = {model}$ is fitted under squared loss. The table gives the "
            r"residuals $e_i = y_i - \hat y_i$ of the best fit to five readings, except that the "
            + (
                f"one at $x = {x[-1]}$ is lost."
                if len(gaps) == 1
                else f"two at $x = {x[-2]}$ and $x = {x[-1]}$ are lost."
            ),
            rf"A bar marks a mean, $\sigma$ is a standard deviation and $r$ is the correlation coefficient. {SPREADS}",
        ],
        data={"x": (story.x, x[:kept]), "e": (f"residual in {story.y}", e[:kept])},
        given={"model": model, "lost_at": listing(x[kept:]), "sd_y": summary.sd_y, "r": summary.r},
        parts=[
            sums_part(draw, has_intercept),
            *parts,
            risk_part(summary),
            *([slopes_part(draw)] if draw.level > 1 else []),
        ],
        hints=[
            "Each parameter of the model has a partial derivative that is 0 at the best fit. Write each as a sum.",
            "Any combination of sums that are 0 is 0 too. Each such sum is also an equation for a lost residual.",
            "The best line with an intercept removes the share $r^2$ of the variance of $y$.",
        ],
        solution=[
            f"**The sums.** The slope's derivative makes {WEIGHTED} zero. "
            + (
                f"The intercept's makes {TOTAL} zero, and {BY_PREDICTION} and {BY_DEVIATION} combine these two."
                if has_intercept
                else f"{BY_PREDICTION} is $w$ times that, so it is zero too. {NO_INTERCEPT} So {BY_DEVIATION} "
                "need not be 0 either."
            ),
            f"Since $y_i = \\hat y_i + e_i$, the sum {BY_OUTPUT} equals {SQUARES}, which is 0 only for a perfect fit. "
            f"No parameter multiplies $x^2$, so {BY_SQUARE} need not be 0.",
            f"**What is lost.** {working}",
            rf"**The loss** is $\sigma_y^2 (1 - r^2) = {summary.sd_y}^2 (1 - {bracketed(summary.r)}^2) "
            f"{equals(summary.risk)}$.",
            "**The slope.** Deviations add up to 0, so in a sum of products it is enough to centre one factor. These "
            "are all the best slope:\n\n" + paragraphs(*(f"${formula}$" for formula in SLOPES))
            if draw.level > 1
            else "",
        ],
    )


def sums_part(draw: Draw, has_intercept: bool) -> Part:
    options = draw.shuffled(
        [TOTAL, WEIGHTED, BY_OUTPUT, *draw.distinct([BY_PREDICTION, BY_DEVIATION, BY_SQUARE, SQUARES], 2)]
    )
    zero = {WEIGHTED, BY_PREDICTION, *([TOTAL, BY_DEVIATION] if has_intercept else [])}
    combined = "You have missed a sum that is built from those which must be 0."
    known = [
        ("outputs-balance", BY_OUTPUT, "Each $y_i$ contains its own residual, so that sum holds the squares $e_i^2$."),
        ("perfect-fit", SQUARES, "The best fit makes the sum of squares least, which need not be 0."),
        ("condition-missed", WEIGHTED, "You have missed a sum. Differentiate the loss with respect to the slope."),
        ("combination-missed", BY_PREDICTION, combined),
        ("feature-not-in-model", BY_SQUARE, "No parameter multiplies $x^2$, so nothing balances the residuals on it."),
    ]
    if has_intercept:
        missed = "You have missed a sum. Differentiate the loss with respect to the intercept."
        known += [("condition-missed", TOTAL, missed), ("combination-missed", BY_DEVIATION, combined)]
    else:
        known += [common("intercept-assumed", option) for option in (TOTAL, BY_DEVIATION)]
    prompt = "Which sums are 0 at this model's best fit, whatever the data?"
    return multi("sums", prompt, options, zero & set(options), [each for each in known if each[1] in options])


def missing_residuals(x: list[int], e: list[int], gaps: list[int], has_intercept: bool) -> tuple[list[Part], str]:
    seen = [0 if i in gaps else value for i, value in enumerate(e)]
    total, weighted, first = sum(seen), dot(x, seen), gaps[0]
    plain = f"${terms(*((1, f'e_{i + 1}') for i in gaps), (total, ''))} = 0$"
    balanced = f"${terms(*((x[i], f'e_{i + 1}') for i in gaps), (weighted, ''))} = 0$"

    def asked(id: str, i: int, *known: NumberMistake, follows: tuple[str, ...] = ()) -> Part:
        sign = common("residual-sign", -e[i], hint="A lost residual has to cancel the others.")
        return number(id, f"What is the residual at $x = {x[i]}$?", f"e_{i + 1}", e[i], [sign, *known], follows=follows)

    found = " and ".join(f"$e_{i + 1} = {e[i]}$" for i in gaps)
    if len(gaps) == 2:
        alone = ("one-condition", -total, "That makes the plain sum 0 by itself. Two unknowns need two equations.")
        rules = (f"{-total} - <missing>", f"({-weighted} - {x[first]} <missing>)/{x[gaps[1]]}")
        parts = [asked("missing", first, alone), asked("other-missing", gaps[1], follows=rules)]
        return parts, f"{TOTAL} gives {plain}, and {WEIGHTED} gives {balanced}. Together they give {found}."
    if has_intercept:
        averaged = common("mean-for-sum", Fraction(-total, len(x) - 1), "other residuals", hint="Cancel their total.")
        return [asked("missing", first, averaged)], f"{TOTAL} gives {plain}, so {found}."
    part = asked("missing", first, common("intercept-assumed", -total))
    return [part], f"{WEIGHTED} gives {balanced}, so {found}."


def risk_part(summary: Summary) -> Part:
    sd, r = summary.sd_y, summary.r
    return number(
        "risk",
        rf"Another set of readings has $\sigma_y = {sd}$ and $r = {tex(r)}$. What is the average squared loss of its "
        "best line with an intercept?",
        "R",
        summary.risk,
        [
            common("r-unsquared", sd**2 * (1 - r), hint="The share that the line removes is $r^2$."),
            common("sd-for-variance", sd * (1 - r**2), hint=r"Start from $\sigma_y^2$."),
            ("removed-for-left", sd**2 * r**2, "That is the variance which the line removes. The loss is the rest."),
        ],
    )


def slopes_part(draw: Draw) -> Part:
    count = draw.pick([2, 3])
    right, wrong = draw.distinct(SLOPES, count), draw.distinct(NOT_SLOPES, 5 - count)
    missed = "You have missed a formula. Deviations from a mean add up to 0, so the slope can be written in many ways."
    options = draw.shuffled([*right, *(formula for _, formula, _ in wrong)])
    prompt = "Which formulas give the slope of the best line with an intercept, whenever $x$ and $y$ both vary?"
    return multi("slopes", prompt, options, right, [*wrong, *(("formula-missed", each, missed) for each in right)])
