"""The third level of `step-size`: two parameters, of which one is in a steeper parabola than the other."""

from fractions import Fraction

from exercises.families.gradient_descent._descent import exactly, steps_of, wrong_ranges
from exercises.families.shared.content import Content, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.parts import NumberMistake, TextMistake, interval, number, set_of
from exercises.families.shared.polynomials import less, nonzero
from exercises.families.shared.writing import terms, tex
from exercises.figures import Figure, curve


def trough(draw: Draw) -> Content:
    shallow, steep = draw.pick(steps_of(10, 3, 20)), draw.pick(steps_of(10, 15, 70))
    require(2 * shallow < steep < 8 * shallow)
    scales, centres = draw.shuffled([shallow, steep]), draw.distinct(nonzero(9), 2)
    best, least = 1 / (shallow + steep), (steep - shallow) / (steep + shallow)
    share = draw.pick([each for each in steps_of(20, 8, 19) if each > least + Fraction(1, 25)])
    low, high = (1 - share) / (2 * shallow), (1 + share) / (2 * steep)
    squares = [(scale, f"({less(f'w_{j}', at)})^2") for j, scale, at in zip((1, 2), scales, centres, strict=True)]
    slow, fast = (terms((1, ""), (-2 * scale, r"\alpha")) for scale in (shallow, steep))
    wrong_sets: list[TextMistake] = [
        common("two-lost", f"(0, {2 / steep})"),
        ("steep-direction-ignored", f"(0, {1 / shallow})", "That suits one parameter. The other must converge too."),
        *wrong_ranges(1 / steep),
    ]
    one_only = "That size lands one parameter at once, but what counts is the worse of the two factors."
    wrong_sizes: list[NumberMistake] = [
        common("two-lost", 2 * best),
        *(("one-direction-only", 1 / (2 * scale), one_only) for scale in scales),
    ]
    wrong_stretches: list[TextMistake] = [
        (
            "overshoot-ruled-out",
            interval((1 - share) / (2 * steep), 1 / (2 * steep)),
            "Both parameters count, and either may overshoot.",
        ),
        ("one-direction-only", interval(low, (1 + share) / (2 * shallow)), "That suits the shallow parameter only."),
        ("one-direction-only", interval((1 - share) / (2 * steep), high), "That suits the steep parameter only."),
        common("ends-excluded", f"({low}, {high})", hint="A factor of exactly that size is allowed."),
    ]
    return content(
        text=[
            "A model has two features, which are measured on different scales. Its average loss is",
            f"$$R(w_1, w_2) = {terms(*squares, (draw.pick(range(1, 9)), ''))}.$$",
            r"Gradient descent uses one fixed step size $\alpha$ for both parameters. Each step multiplies a "
            r"parameter's distance from its best value by a factor that is never negative. Call the larger of the two "
            r"factors the *rate*.",
        ],
        given={"share": share},
        parts=[
            set_of(
                "range",
                r"Give every real number $\alpha$ for which the descent converges to the minimiser from every start.",
                r"\alpha",
                f"(0, {1 / steep})",
                wrong_sets,
                "alpha",
            ),
            number("fastest", "Which step size makes the rate least?", r"\alpha", best, wrong_sizes, places=3),
            number(
                "rate",
                "What is that least rate?",
                r"\text{rate}",
                least,
                [("removed-for-kept", 1 - least, "That is the share of the distance that a step removes.")],
                follows=[f"max(abs(1 - {2 * shallow} <fastest>), abs(1 - {2 * steep} <fastest>))"],
                places=3,
            ),
            set_of(
                "fast-enough",
                rf"Give every $\alpha$ for which the rate is at most ${tex(share)}$.",
                r"\alpha",
                interval(low, high),
                wrong_stretches,
                "alpha",
            ),
        ],
        hints=[
            "Each partial derivative holds only its own parameter, so these are two separate descents on parabolas.",
            r"On $a(w - w^*)^2$ a step multiplies the distance by $\lvert 1 - 2a\alpha \rvert$. Draw both of those Vs.",
            "The rate is the higher of the two Vs. It is least where one of them is falling and the other rising.",
        ],
        solution=[
            rf"**The factors.** The parameters move separately. A step multiplies their distances by $\lvert {slow} "
            rf"\rvert$ and $\lvert {fast} \rvert$.",
            r"**Converging.** Both must be below 1. "
            rf"The steeper parabola sets the limit: $0 < \alpha < {tex(1 / steep)}$.",
            "**The least rate.** A larger step helps the shallow parameter, but makes the steep one overshoot. The "
            f"two balance where ${slow} = -({fast})$. That is at $\\alpha {exactly(best)}$, with the rate "
            f"${slow} {exactly(least)}$.",
            rf"**Fast enough.** The shallow parameter needs ${slow} \le {tex(share)}$, and the steep one "
            rf"${fast} \ge -{tex(share)}$. Together, ${tex(low)} \le \alpha \le {tex(high)}$.",
        ],
        solution_figures=[factors(shallow, steep)],
    )


def factors(shallow: Fraction, steep: Fraction) -> Figure:
    sizes = [Fraction(0), 1 / (2 * steep), 1 / steep]
    return {
        "description": "The two factors against the step size. The shallow parameter's falls slowly from 1. The steep "
        "one's falls to 0 and rises to 1 again, crossing the other on its way up.",
        "x_label": "step size",
        "y_label": "factor",
        "curves": [
            curve(name, [(size, abs(1 - 2 * scale * size)) for size in sizes])
            for name, scale in (("shallow", shallow), ("steep", steep))
        ],
    }
