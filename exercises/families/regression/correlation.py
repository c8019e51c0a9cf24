from fractions import Fraction
from math import isqrt

from exercises.families.regression._lines import SPREADS, centred, draw_readings, draw_story
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import averaging, common, wrong_sds
from exercises.families.shared.parts import ListMistake, number, numbers
from exercises.families.shared.writing import equals, listing, quotient, table
from exercises.figures import scatter
from exercises.solver import covariance, dot, mean, variance

TITLE = "Correlation from standard units"
SUMMARY = "Put two series into standard units, and average their products to get the correlation coefficient."
LEVELS = (
    "Five readings, with their means and standard deviations given.",
    "Five readings, and a correlation that may be negative.",
    "Six readings, and the standard units are not asked for first.",
)


def make(draw: Draw) -> Content:
    story, n = draw_story(draw), draw.by_level(5, 5, 6)
    sd_x, sd_y = draw.distinct(draw.by_level((2, 4), (2, 4), (4, 5)), 2)
    x, y = draw_readings(draw, story, n, (n * sd_x**2,), (n * sd_y**2,))
    data, asks_sds, asks_units = {"x": x, "y": y}, draw.level > 1, draw.level < 3
    u, v, together = standard_units(x), standard_units(y), covariance(x, y)
    r = dot(u, v) / n
    require(mean(x) != mean(y))
    products = {"u_i v_i": [a * b for a, b in zip(u, v, strict=True)]}
    from_units = " + ".join(f"<units-x[{i}]> <units-y[{i}]>" for i in range(1, n + 1))

    parts = [
        *(sd_part(name, values) for name, values in data.items() if asks_sds),
        *(units_part(name, values, asks_sds) for name, values in data.items() if asks_units),
        number(
            "r",
            "What is the correlation coefficient of $x$ and $y$?",
            "r",
            r,
            [
                ("covariance-for-r", together, "That is the covariance, which has units. Divide out both spreads."),
                common(
                    "variance-for-sd",
                    together / variance(x) / variance(y),
                    hint="Standard units divide by the standard deviations.",
                ),
                *averaging(r, n, "the total of the products", "The mean of the products"),
                common("r-sign", -r, hint="A product is negative when just one of its factors is."),
            ],
            follows=[
                *([f"({from_units})/{n}"] if asks_units else []),
                *([f"({together})/(<sd-x> <sd-y>)"] if asks_sds else []),
            ],
        ),
    ]
    stated = rf"Here $\bar x = {mean(x)}$, $\sigma_x = {sd_x}$, $\bar y = {mean(y)}$ and $\sigma_y = {sd_y}$."
    return content(
        text=[f"{story.setting} {SPREADS}", "" if asks_sds else stated],
        data=story.columns(x, y),
        figures=[scatter(x, y, story.x, story.y)],
        parts=parts,
        hints=[
            "A value in standard units says how many standard deviations it lies above the mean.",
            "Subtract the mean and then divide by the standard deviation, for $x$ and for $y$ separately.",
            "Multiply the two standard values of each reading, signs included, and average the products.",
        ],
        solution=[
            *(spread_step(name, values) for name, values in data.items()),
            "**Standard units.** Divide each deviation by its standard deviation, to get $u_i$ for $x$ and $v_i$ for "
            "$y$. Then multiply across.",
            table({"u_i": u, "v_i": v, **products}, totals=products),
            f"**The correlation** is the mean product, which is that sum over {n}: $r {equals(r)}$.",
        ],
        solution_figures=[scatter(u, v, "$x$ in standard units", "$y$ in standard units")],
    )


def sd(values: list[int]) -> int:
    """The readings are drawn so that it is whole."""
    return isqrt(int(variance(values)))


def standard_units(values: list[int]) -> list[Fraction]:
    spread = sd(values)
    return [deviation / spread for deviation in centred(values)]


def sd_part(name: str, values: list[int]) -> Part:
    known = wrong_sds(variance(values), len(values))
    return number(f"sd-{name}", f"What is the standard deviation of ${name}$?", rf"\sigma_{name}", sd(values), known)


def units_part(name: str, values: list[int], from_own_sd: bool) -> Part:
    deviations, units, spread = centred(values), standard_units(values), sd(values)
    known: list[ListMistake] = [
        ("not-scaled", deviations, "Those are the deviations. Divide each by the standard deviation."),
        ("not-centred", [Fraction(value, spread) for value in values], "Subtract the mean before you divide."),
        common("variance-for-sd", [unit / spread for unit in units], hint="Divide by its square root."),
        ("deviation-sign", [-unit for unit in units], "The signs are reversed: take the mean from the value."),
    ]
    rules = [", ".join(f"({deviation})/<sd-{name}>" for deviation in deviations)] if from_own_sd else []
    prompt = f"Write the values of ${name}$ in standard units, in the order of the table."
    return numbers(f"units-{name}", prompt, "", units, known, follows=rules)


def spread_step(name: str, values: list[int]) -> str:
    deviations = centred(values)
    return (
        f"**The spread of ${name}$.** The mean is {mean(values)}, so the deviations are {listing(deviations)}. Their "
        rf"mean square is ${quotient(dot(deviations, deviations), len(values))}$, so $\sigma_{name} = {sd(values)}$."
    )
