from collections.abc import Callable
from typing import NamedTuple

from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import common
from exercises.families.shared.options import choice, order
from exercises.families.shared.parts import expression
from exercises.families.shared.stories import AMOUNTS

TITLE = "Name the idea"
SUMMARY = (
    "Match the words of the subject to their meanings and formulas, order the recipe, and write a risk from a loss."
)
LEVELS = (
    "Name a description and a formula, and order the recipe.",
    "Also pick the formula for a term, and write the risk of a constant.",
    "A line with two parameters, whose risk is to be written.",
)


class Idea(NamedTuple):
    id: str
    name: str
    meaning: str
    formula: str


class Model(NamedTuple):
    prediction: str  # with `{}` for the input
    parameters: list[str]


CONSTANT, ORIGIN, LINE = Model("h", ["h"]), Model("w {}", ["w"]), Model("w_0 + w_1 {}", ["w_0", "w_1"])
# Each with `{}` for the miss. None is squared or absolute loss, whose risks stand among the options.
LOSSES = ["({})^4", "|{}|^3", r"\ln(1 + ({})^2)", r"\sqrt{{1 + ({})^2}}"]
RECIPE = [
    "Choose the form of the model",
    "Choose a loss, and apply it to the model's prediction for one reading",
    "Average over all the readings",
    "Find the parameter values that make the result smallest",
]


def make(draw: Draw) -> Content:
    story, model = draw.pick(AMOUNTS), draw.by_level(ORIGIN, ORIGIN, LINE)
    ideas = glossary(draw, model)
    asked = draw.distinct(ideas, draw.by_level(2, 3, 3))

    def match(id: str, prompt: str, key: Idea, option: Callable[[Idea], str]) -> Part:
        known = [(f"{idea.id}-for-{key.id}", option(idea), f"That is {idea.meaning}.") for idea in ideas if idea != key]
        return choice(id, prompt, draw.shuffled([*map(option, ideas)]), option(key), known)

    parts = [
        match("meaning", f"What is the name for {asked[0].meaning}?", asked[0], lambda idea: idea.name),
        match("term", f"Which term fits ${asked[1].formula}$ best?", asked[1], lambda idea: idea.name),
    ]
    steps = [f"**{idea.name.capitalize()}** means {idea.meaning}. Here it is ${idea.formula}$." for idea in asked]
    steps += ["**The recipe.** Each step needs the one before it.", "\n".join(f"1. {step}." for step in RECIPE)]
    given = {"model": model.prediction.format("x")}
    if draw.level == 1:
        parts.append(recipe(draw))
    else:
        loss = draw.pick(LOSSES)
        given["loss"] = loss.format(r"y - \hat y")
        prompt = f"Which formula goes with the term *{asked[2].name}*?"
        risk = risk_from(loss, CONSTANT if draw.level == 2 else model)
        parts += [match("formula", prompt, asked[2], lambda idea: f"${idea.formula}$"), recipe(draw), risk]
        steps += ["**The risk** adds up the losses and divides by their number:", f"$${risk['key']}.$$"]
    return content(
        text=f"{story.setting} There are $n$ readings $(x_i, y_i)$, where $x$ is the {story.x} and $y$ is the "
        rf"{story.y}. The plan is to predict $y$ by ${given['model']}$. The prediction for reading $i$ is written "
        r"$\hat y_i$. Some books call both a loss and an average of losses “loss”; here they have different names.",
        given=given,
        parts=parts,
        hints=[
            "Ask of each idea whether it is about the model alone, about one reading, or about all the readings.",
            "A sum sign means that all the readings take part. A lone index $i$ means just one.",
        ],
        solution=steps,
    )


def glossary(draw: Draw, model: Model) -> list[Idea]:
    """Of two ideas that overlap only one is offered, so that just one option is ever right."""
    miss, parameters = r"y_i - \hat y_i", ", ".join(model.parameters)
    average = r"\frac{1}{n}\sum"
    search = rf"\operatorname{{argmin}}_{{{parameters}}} {average} ({miss})^2"
    averages = [
        Idea(
            "risk", "empirical risk", "the average cost of the predictions for all the readings", f"{average} |{miss}|"
        ),
        Idea("mse", "mean squared error", "the average of the misses, each times itself", f"{average} ({miss})^2"),
    ]
    searches = [
        Idea("erm", "empirical risk minimisation", "the search for the rule with the least average cost", search),
        Idea("fitting", "fitting", "the act of tuning a rule until it suits the readings best", search),
    ]
    rule = rf"\hat y = {model.prediction.format('x')}"
    return [
        Idea("hypothesis", "hypothesis function", "the rule that turns an input into a prediction", rule),
        Idea("parameter", "parameter", "a number inside the rule that we are free to adjust", model.parameters[-1]),
        Idea("error", "error (residual)", "the gap between one reading and its prediction, with its sign", miss),
        Idea("loss", "loss", "the number that says how bad one prediction is", f"({miss})^2"),
        draw.pick(averages),
        draw.pick(searches),
    ]


def miss_of(model: Model, x: str = "x_i", y: str = "y_i") -> str:
    return f"{y} - {model.prediction.format(x).replace('+', '-')}"


def recipe(draw: Draw) -> Part:
    model, loss, average, minimise = RECIPE
    known = [
        ("averaged-too-soon", [model, average, loss, minimise], "Misses that are averaged before scoring can cancel."),
        ("minimised-too-soon", [model, loss, minimise, average], "That would tune the model to one reading at a time."),
        (
            "loss-before-model",
            [loss, model, average, minimise],
            "A loss cannot be applied until there is a prediction.",
        ),
    ]
    return order(draw, "recipe", "Put the steps of the modelling recipe in order.", RECIPE, known)


def risk_from(loss: str, model: Model) -> Part:
    total, scored = rf"\sum_{{i=1}}^{{n}} {loss.format(miss_of(model))}", loss.format(r"y - \hat y")
    is_constant = model == CONSTANT
    return expression(
        "risk",
        f"{'Now predict one constant $h$ for every reading. ' if is_constant else ''}Each prediction is scored by "
        f"${scored}$. Write the empirical risk, as a formula in {', '.join(f'${w}$' for w in model.parameters)} and "
        "the readings.",
        f"R({', '.join(model.parameters)})",
        rf"\frac{{1}}{{n}}{total}",
        [
            common("sum-for-mean", total),
            common("n-minus-one", rf"\frac{{1}}{{n - 1}}{total}"),
            (
                "loss-for-risk",
                loss.format(miss_of(model, "xbar", "ybar")),
                "That is the loss of one reading, an average one. Score every reading first, and then average.",
            ),
        ],
        dict.fromkeys(model.parameters, "real") | dict.fromkeys("y" if is_constant else "xy", "data"),
    )
