"""The tasks of comparing least risks by the spans of the models' columns."""

from collections.abc import Sequence

from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice, order
from exercises.families.shared.tasks import Task
from exercises.families.shared.writing import terms

SAME, EITHER = "Always $R_B = R_A$", "Either can be the lower"
LOWER, HIGHER = (rf"Always $R_B \{sign} R_A$, and they may differ" for sign in ("le", "ge"))
STRICTLY_LOWER, STRICTLY_HIGHER = "Always $R_B < R_A$", "Always $R_B > R_A$"
RELATIONS = [STRICTLY_LOWER, LOWER, SAME, HIGHER, STRICTLY_HIGHER, EITHER]
REASONS = {
    SAME: "Each model's columns can be made from the other's. They can make the same predictions, so they tie.",
    LOWER: "B can make every column of A, but not the other way round. So B can match A's fit, and may beat it. If "
    "A fits perfectly, they tie.",
    HIGHER: "A can make every column of B, but not the other way round. So A can match B's fit, and may beat it. If "
    "B fits perfectly, they tie.",
    EITHER: "Each has a column that the other cannot make. If the readings equal that column, its model wins.",
}


def listed(columns: Sequence[str]) -> str:
    return ", ".join(f"${each}$" for each in columns)


def comparison(draw: Draw) -> Task:
    (a, b), (x, z) = draw.distinct(range(2, 6), 2), draw.shuffled("uv")
    tied, curve = terms((1, x), (a, z)), draw.pick(["u^2", "v^2", "uv"])
    shifted, other = terms((b, x), (a, "")), terms((1, x), (-b, z))
    plain = {SAME: ["u", "v", f"{a}{x}"], LOWER: ["u", "v", curve], HIGHER: [x], EITHER: [x, curve]}
    mixed = {SAME: [tied, other], LOWER: [tied, z, curve], HIGHER: [tied], EITHER: [tied, curve]}
    disguised = {
        SAME: [tied, other, shifted],
        LOWER: [shifted, other, terms((1, curve), (a, z))],
        HIGHER: [tied, terms((b, x), (a * b, z), (1, ""))],
        EITHER: [shifted, x, terms((1, curve), (a, z))],
    }
    key = draw.settle("relation", list(REASONS))
    columns = listed(["1", *draw.by_level(plain, mixed, disguised)[key]])
    span = "Ask which of each model's columns can be made from the other's."
    weak = {LOWER: STRICTLY_LOWER, HIGHER: STRICTLY_HIGHER}
    mistakes = [
        ("tie-ruled-out", each, "The two can tie: think of readings that both fit perfectly.")
        if each == weak.get(key)
        else ("nesting-assumed" if key == EITHER else "span-misjudged", each, span)
        for each in RELATIONS
        if each != key
    ]
    prompt = (
        f"Model A has the columns $1$, $u$, $v$. Model B has {columns}. Their least average squared losses on the same "
        "table are $R_A$ and $R_B$. Over all possible tables, which statement is true?"
    )
    return choice("compare", prompt, RELATIONS, key, mistakes), f"**A against B.** {REASONS[key]}", {"B": columns}


def ranking(draw: Draw) -> Task:
    (a, b), (x, z) = draw.distinct(range(2, 6), 2), draw.shuffled("uv")
    tied, (curve, further) = terms((1, x), (a, z)), draw.distinct(["u^2", "v^2", "uv"], 2)
    padded = ["1", tied, terms((b, x), (a * b, z)), terms((1, x), (a, z), (b, ""))]
    nested = draw.by_level(
        [["1", "u", "v", curve], ["1", "u", "v"], ["1", x], ["1"]],
        [["1", "u", "v", curve], ["1", tied, z], padded, [tied]],
        [
            ["1", tied, z, curve, further],
            [terms((1, x), (b, "")), x, z, curve],
            ["1", terms((1, x), (-b, z)), x],
            padded,
        ],
    )
    key = list(map(listed, nested))
    mistakes = [common("order-reversed", key[::-1], hint="A model that can make more predictions fits no worse.")]
    if draw.level > 1:
        place = nested.index(padded)
        counted = [*key[: place - 1], key[place], key[place - 1], *key[place + 1 :]]
        mistakes.append(("columns-counted", counted, "A column that is made from the others adds nothing."))
    prompt = (
        "Each of these lists the columns of a model. Order them so that, on any table, each one's least average "
        "squared loss is at most the next one's."
    )
    solution = "**The order.** Each of these can make every column of the next, and so can match its fit:\n\n"
    steps = "\n".join(f"{place}. {each}" for place, each in enumerate(key, start=1))
    return order(draw, "order", prompt, key, mistakes), solution + steps, {}
