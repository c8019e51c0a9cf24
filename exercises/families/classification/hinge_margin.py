from collections.abc import Sequence
from fractions import Fraction

from exercises.families.classification._hinge_backwards import HINTS, backwards
from exercises.families.classification._scores import STORIES, logistic_loss
from exercises.families.shared.content import Content
from exercises.families.shared.draw import Draw, require
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import multi
from exercises.families.shared.parts import NumberMistake, interval, members, number, numbers, set_of
from exercises.families.shared.sketches import sketch
from exercises.families.shared.tasks import Task, of_tasks
from exercises.families.shared.writing import Number, Real, equals, listing, quotient, terms, tex
from exercises.solver import LinearProblem, fit, mean

TITLE = "Margins and hinge loss"
SUMMARY = (
    "Find margins, compare hinge loss with 0–1 and logistic loss, and find every weight with the least hinge risk."
)
LEVELS = (
    "The margins of a given classifier, and its losses.",
    "One weight: the risk's corners, its sketch, and all its minimisers.",
    "Find every intercept and the gentlest slope with no loss, and recover a lost example.",
)

SIZES = [Fraction(tenths, 10) for tenths in (4, 5, 8, 10, 20)]  # so that each corner is a short decimal
FREE = "An example on the right side still costs something while its margin is below 1."
UNSIGNED = "You used the score where the margin belongs. Multiply it by the label."


def make(draw: Draw) -> Content:
    story = draw.settle("story", STORIES)
    text = (
        f"{story.setting} The label $y$ is 1 for class 1, and $-1$ otherwise. An example with the score $z$ has the "
        r"margin $yz$ and the hinge loss $\max(0, 1 - yz)$. $R$ is the average hinge loss. The score is"
    )
    if draw.level == 3:
        tasks, x, y = backwards(draw)
        return of_tasks(f"{text} $z = w_0 + w_1 x$.", tasks, HINTS, data={"x": (story.x, x), "y": ("label", y)})
    problem, score, tasks = given_classifier(draw) if draw.level == 1 else one_weight(draw)
    hints = [
        "A margin is positive on the right side of the boundary. The hinge loss is 0 only once it reaches 1.",
        *(["Each loss has one corner, where its margin is 1. Between corners $R$ is straight."] * (draw.level - 1)),
    ]
    data = {"x": (story.x, problem.columns[-1]), "y": ("label", problem.y)}
    return of_tasks(f"{text} $z = {score}$.", tasks, hints, data=data)


def hinge(margins: Sequence[Number], wanted: int = 1) -> Fraction:
    return mean(max(wanted - margin, 0) for margin in margins)


def risk_at(problem: LinearProblem, w: Sequence[Number], place: str, follows: Sequence[str] = ()) -> Task:
    margins, risk, n = problem.margins(*w), problem.risk(*w), len(problem.y)
    known: list[NumberMistake] = [
        ("right-as-free", mean(1 - margin if margin < 0 else 0 for margin in margins), FREE),
        ("margin-unsigned", hinge(problem.predictions(*w)), UNSIGNED),
        ("hinge-negative", 1 - mean(margins), "A margin above 1 costs 0. It earns nothing back."),
        common("sum-for-mean", risk * n),
    ]
    known = [each for each in known if each[1] != risk]  # not every slip shows at every weight
    part = number("risk", f"What is the average hinge loss{place}?", "R", risk, known, follows=follows)
    losses = problem.losses(*w)
    return part, f"**The risk{place}.** The losses are {listing(losses)}, so $R = {quotient(sum(losses), n)}$.", {}


def given_classifier(draw: Draw) -> tuple[LinearProblem, str, list[Task]]:
    w = [Fraction(size * draw.pick([1, -1]), 10) for size in (draw.pick(range(1, 10)), draw.pick(range(3, 9)))]
    x = draw.distinct(range(-4, 6), 5)
    wrong = draw.distinct(range(5), draw.pick([1, 2]))
    y = [(1 if w[0] + w[1] * each > 0 else -1) * (-1 if i in wrong else 1) for i, each in enumerate(x)]
    problem = LinearProblem([[each] for each in x], y, "hinge", intercept="free")
    margins, scores = problem.margins(*w), problem.predictions(*w)
    require(all(margins) and max(margins) > 1 and any(0 < margin < 1 for margin in margins) and len(set(y)) == 2)
    known = [
        ("margin-unsigned", scores, UNSIGNED),
        ("margin-as-size", list(map(abs, scores)), "A margin can be negative."),
    ]
    listed = numbers("margins", "Give the five margins, in the table's order.", "", margins, known)

    i = draw.pick([i for i, margin in enumerate(margins) if margin < 1])
    losses: list[Real] = [int(margins[i] < 0), 1 - margins[i], logistic_loss(margins[i])]
    three = numbers(
        "losses",
        rf"For the example at $x = {x[i]}$, give its 0–1 loss, its hinge loss and its logistic loss $\ln(1 + "
        f"e^{{-yz}})$.",
        "",
        losses,
        [
            (
                "hinge-at-zero",
                [losses[0], max(-margins[i], Fraction(0)), losses[2]],
                "The hinge has its corner at a margin of 1.",
            ),
            common("sign", [*losses[:2], logistic_loss(-margins[i])], hint="Logistic loss falls as the margin grows."),
        ],
        follows=[f"{losses[0]}, max(1 - <margins[{i + 1}]>, 0), ln(1 + exp(-<margins[{i + 1}]>))"],
    )
    options = [f"$x = {each}$" for each in x]
    costly = [option for option, margin in zip(options, margins, strict=True) if margin < 1]
    close = [("right-as-free", option, FREE) for option, margin in zip(options, margins, strict=True) if 0 < margin < 1]
    own = " + ".join(f"max(1 - <margins[{j}]>, 0)" for j in range(1, 6))
    tasks: list[Task] = [
        (
            listed,
            f"**The margins.** The scores are {listing(scores)}. Times the labels: {listing(margins)}.",
            {"w0": w[0], "w1": w[1]},
        ),
        (
            three,
            f"**Three losses.** With a margin of ${tex(margins[i])}$, the 0–1 loss is {losses[0]}, the hinge loss is "
            f"${tex(1 - margins[i])}$, and the logistic loss is $L {equals(losses[2])}$.",
            {"asked": x[i]},
        ),
        (
            multi("costly", "Which examples have a hinge loss above 0?", options, costly, close),
            f"**Who pays.** All with a margin below 1, on the right side or not: {', '.join(costly)}.",
            {},
        ),
        risk_at(problem, w, "", [f"({own})/5"]),
    ]
    return problem, terms((w[0], ""), (w[1], "x")), tasks


def one_weight(draw: Draw) -> tuple[LinearProblem, str, list[Task]]:
    shape, side = draw.settle("shape", ["point", "point", "stretch", "stretch", "ray"]), draw.pick([1, -1])
    small, large, third = *sorted(draw.distinct(SIZES, 2)), draw.pick(SIZES)
    last = {"point": -third, "stretch": -small, "ray": third}[shape]
    signed = draw.shuffled([side * each for each in (small, large, last)])  # each label times its x
    corners = sorted(1 / each for each in signed)
    require(min(corners[1] - corners[0], corners[2] - corners[1]) >= 0.5 and sum(signed))
    y = draw.shuffled([1, -1, draw.pick([1, -1])])
    x = [label * each for label, each in zip(y, signed, strict=True)]
    problem = LinearProblem([[each] for each in x], y, "hinge")
    w = side * Fraction(draw.pick(range(6, 25)), 10)
    risk, best = risk_at(problem, [w], f" at $w = {tex(w)}$"), minimisers(problem)
    require(problem.risk(w) > min(map(problem.risk, corners)))

    def formula(slopes: Sequence[Number], wanted: int = 1) -> str:
        losses = (rf"\max(0, {terms((wanted, ''), (-slope, 'w'))})" for slope in slopes)
        return rf"\frac{{{' + '.join(losses)}}}{{3}}"

    at_zero = "A hinge loss has its corner where the margin is 1, and not where it is 0."
    known = [
        ("hinge-at-zero", "0", at_zero),
        ("margin-unsigned", members(1 / each for each in x), UNSIGNED),
        ("corner-inverted", members(signed), "Those are the values of $yx$. Solve $ywx = 1$ for $w$."),
    ]
    kinks = set_of("corners", "At which $w$ does $R$ have a corner?", "", members(corners), known, "w")
    graph = sketch(
        "graph",
        "Sketch $R(w)$.",
        formula(signed),
        [("hinge-at-zero", formula(signed, 0), at_zero)],
        ["corners", "lowest", "convex"],
        across=(-3, 3),
        up=(0, 3),
        x_label="$w$",
        y_label="$R$($w$)",
        symbol="w",
        at=[0],
    )
    heights = ", ".join(f"$R({tex(corner)}) {equals(problem.risk(corner))}$" for corner in corners)
    return (
        problem,
        "wx",
        [
            (*risk[:2], {"w": w}),
            (kinks, f"**The corners** are where a margin is 1, at $w = 1/(yx)$: {listing(corners)}.", {}),
            (graph, f"**The sketch** is straight between its corners, with $R(0) = 1$, {heights}.", {}),
            best,
        ],
    )


def minimisers(problem: LinearProblem) -> Task:
    found = fit(problem)
    (low,), (high,) = found.best[0], found.best[-1]
    key, words = (
        interval(low, high),
        f"every $w$ from ${tex(low)}$ to ${tex(high)}$" if low < high else f"$w = {tex(low)}$ alone",
    )
    known = [common("minimum-for-minimiser", str(found.risk))]
    if found.rays:
        is_up = found.rays[0][0] > 0
        key, words = (
            (f"[{low}, inf)", rf"every $w \ge {tex(low)}$")
            if is_up
            else (f"(-inf, {low}]", rf"every $w \le {tex(low)}$")
        )
        known = [
            common("no-minimum", "none", hint="Unlike logistic loss, hinge loss reaches 0."),
            ("right-as-free", "(0, inf)" if is_up else "(-inf, 0)", FREE),
        ]
    if found.flat:
        known.append(("flat-stretch-missed", str(low), "That weight is best, but $R$ is flat on one side of it."))
    if low < high:
        known.append(common("ends-only", members([low, high]), hint="What about the weights between them?"))
    solution = f"**The minimisers.** $R$ is convex, and is lowest for {words}, where $R {equals(found.risk)}$."
    return set_of("best", "Which weights minimise $R$? Give them all.", "", key, known, "w"), solution, {}
