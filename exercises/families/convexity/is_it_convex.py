from fractions import Fraction

from exercises.families.convexity._chords import MEANING, SETTINGS, Task, givens, lettered
from exercises.families.convexity._drawings import clipped, hinge, one_valley
from exercises.families.convexity._shapes import FEEDBACK, shapes
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common, suspected
from exercises.families.shared.options import multi
from exercises.families.shared.parts import TextMistake, interval, set_of
from exercises.families.shared.polynomials import Polynomial, nonzero
from exercises.families.shared.writing import paragraphs, root, terms, tex

TITLE = "Is it convex?"
SUMMARY = "Tell which functions are convex, where, and for which values of a coefficient."
LEVELS = (
    "Plain functions, the convex part of a cubic, and a sketch of a hinge.",
    "Harder functions, where a quartic bends downwards, the coefficients that stop it, and a clipped loss.",
    "Coefficients that make a quartic or a joined curve convex, and one valley that is not convex.",
)

TOUCHING = "A second derivative may touch 0, so long as it is never negative."


def make(draw: Draw) -> Content:
    makers = draw.by_level(
        (which, convex_ray, hinge),
        (which, downward_stretch, least_coefficient, clipped),
        (which, cubic_coefficient, joined, one_valley),
    )
    tasks = [each(draw) for each in makers]
    return content(
        text=[draw.settle("story", SETTINGS), "Each part stands alone, and $w$ may be any real number."],
        given=givens(tasks),
        parts=[task.part for task in tasks],
        hints=[
            f"{MEANING} That is so exactly when its slope never falls, from left to right.",
            r"Where there is a second derivative, test $f'' \ge 0$. At a corner, compare the slopes on its two sides.",
            *(
                ["The second derivative of a quartic is a parabola. When does that dip below 0?"]
                if draw.level > 1
                else []
            ),
        ],
        solution=lettered(tasks),
    )


def which(draw: Draw) -> Task:
    options = {f"${each.formula}$": each for each in shapes(draw)}
    convex = [option for option, each in options.items() if each.is_convex]
    mistakes = [(each.mistake, option, FEEDBACK[each.mistake]) for option, each in options.items()]
    verdicts = [
        f"- {option} is {'' if each.is_convex else 'not '}convex: {each.why}." for option, each in options.items()
    ]
    part = multi("which", "Which of these functions of $w$ are convex?", list(options), convex, mistakes)
    return Task(part, paragraphs("Look for a place where the slope falls.", "\n".join(verdicts)))


def convex_ray(draw: Draw) -> Task:
    (low, high), sign = sorted(draw.distinct(range(-9, 10), 2)), draw.pick([1, -1])
    f, turn = Polynomial.of(2, -3 * (low + high), 6 * low * high, 0) * sign, Fraction(low + high, 2)
    ray, other = (f"[{turn}, inf)", f"(-inf, {turn}]")[::sign]
    relation = r"\ge" if sign > 0 else r"\le"
    rising = f"(-inf, {low}] U [{high}, inf)" if sign > 0 else interval(low, high)
    mistakes: list[TextMistake] = [
        suspected("inequality-reversed", other, "That is where the graph bends downwards."),
        (
            "rising-for-convex",
            rising,
            "That is where $f$ rises. A convex function may fall: it is its slope that rises.",
        ),
        common("ends-excluded", ray.replace("[", "(").replace("]", ")"), "the end of the ray", hint=TOUCHING),
    ]
    prompt = f"$f(w) = {f.written()}$ is convex on a ray. Give the whole of that ray, with its end."
    solution = (
        f"$f''(w) = {f.derivative.derivative.written()}$, which is at least 0 when "
        rf"$w {relation} {tex(turn)}$."
    )
    return Task(set_of("ray", prompt, "w", ray, mistakes, "w"), solution)


def downward_stretch(draw: Draw) -> Task:
    low, high = sorted(draw.distinct(range(-7, 8), 2))
    f = Polynomial.of(1, -2 * (low + high), 6 * low * high, draw.pick(nonzero(9)), 0)
    mistakes: list[TextMistake] = [
        suspected("inequality-reversed", f"(-inf, {low}) U ({high}, inf)", "That is where the graph bends upwards."),
        ("turning-points-included", interval(low, high), "At the ends of your interval the second derivative is 0."),
    ]
    prompt = f"Give every $w$ at which $f(w) = {f.written()}$ has a negative second derivative."
    solution = (
        f"$f''(w) = {f.derivative.derivative.written()}$, an upward parabola with the roots ${low}$ and "
        f"${high}$. It is "
        f"negative for ${low} < w < {high}$, so $f$ is not convex."
    )
    return Task(set_of("bend", prompt, "w", f"({low}, {high})", mistakes, "w"), solution)


def values_of_k(id: str, opening: str, key: str, mistakes: list[TextMistake]) -> Part:
    return set_of(id, f"{opening} Give every $k$ for which $f$ is convex.", "k", key, mistakes, "k")


def least_coefficient(draw: Draw) -> Task:
    a, b = draw.pick(range(1, 7)), draw.pick([each for each in nonzero(14) if abs(each) > 1])
    least = Fraction(3 * b * b, 8 * a)
    mistakes: list[TextMistake] = [
        common("ends-excluded", f"({least}, inf)", "the end of the ray", hint=TOUCHING),
        suspected("inequality-reversed", f"(-inf, {least}]", "A larger $k$ bends the graph further upwards."),
        ("one-place-tested", "[0, inf)", "That makes $f''(0)$ at least 0. It must be so at every $w$."),
    ]
    part = values_of_k(
        "coefficient", f"Let $f(w) = {terms((a, 'w^4'), (b, 'w^3'), (1, 'kw^2'))}$.", f"[{least}, inf)", mistakes
    )
    solution = (
        f"$f''(w) = {terms((12 * a, 'w^2'), (6 * b, 'w'), (2, 'k'))}$ is never negative exactly when its discriminant, "
        rf"${36 * b * b} - {96 * a}k$, is at most 0. So $k \ge {tex(least)}$. {TOUCHING}"
    )
    return Task(part, solution)


def cubic_coefficient(draw: Draw) -> Task:
    a, b = draw.pick(range(1, 8)), 3 * draw.pick(range(1, 13))
    low, high = root(8 * a * b // 3, -1), root(8 * a * b // 3)
    mistakes: list[TextMistake] = [
        common("ends-excluded", f"({low}, {high})", hint=TOUCHING),
        ("negative-root-lost", f"(-inf, {high}]", "A very negative $k$ bends the graph down too, on the other side."),
        ("negative-root-lost", f"[0, {high}]", "Changing the sign of $k$ only mirrors the graph."),
        ("term-by-term", "0", "A sum can be convex although one of its terms is not."),
    ]
    part = values_of_k(
        "coefficient", f"Let $f(w) = {terms((a, 'w^4'), (1, 'kw^3'), (b, 'w^2'))}$.", f"[{low}, {high}]", mistakes
    )
    solution = (
        f"$f''(w) = {12 * a}w^2 + 6kw + {2 * b}$ is never negative exactly when its discriminant, "
        f"$36k^2 - {96 * a * b}$, "
        rf"is at most 0. So $\lvert k \rvert \le \sqrt{{{8 * a * b // 3}}}$. {TOUCHING}"
    )
    return Task(part, solution)


def joined(draw: Draw) -> Task:
    (left, right), (a, b) = sorted(draw.distinct(nonzero(6), 2)), draw.distinct(range(1, 6), 2)
    low, high = 2 * a * left, 2 * b * right
    require(low < high)
    one_join = "That suits one of the two joins. The slope must not fall at the other either."
    mistakes: list[TextMistake] = [
        ("pieces-only", "(-inf, inf)", "Each piece is convex, but the slope could still fall where two of them meet."),
        *(("one-join-only", each, one_join) for each in (f"[{low}, inf)", f"(-inf, {high}]")),
        common("ends-excluded", f"({low}, {high})", hint="Where the two slopes are equal the join is smooth."),
        common("two-lost", interval(low // 2, high // 2)),
    ]
    opening = (
        f"A function $f$ has no jumps. Up to $w = {left}$ it is ${terms((a, 'w^2'))}$. "
        f"From there to $w = {right}$ it is "
        f"straight, with the slope $k$. Beyond that it is ${terms((b, 'w^2'))}$ plus a constant."
    )
    solution = (
        f"Each piece is convex, so only the joins can fail. The slope arrives at the first as ${low}$, and leaves the "
        rf"second as ${high}$. It never falls exactly when ${low} \le k \le {high}$."
    )
    return Task(
        values_of_k("joined", opening, interval(low, high), mistakes),
        solution,
        {"pieces": f"{a}, {left}, {right}, {b}"},
    )
