"""One student's question: the stored formulas, and numeric parts on data of their own."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from exercises.authoring.definitions import FromLoss
from exercises.authoring.faults import Fault
from exercises.authoring.loss.formulas import part_id, risk_name, symbol, wrong_forms
from exercises.authoring.loss.subject import READINGS, Dataset, Subject
from exercises.authoring.loss.working import Working, by_closed_form, minimum_of, pooled
from exercises.authoring.numbers import as_key, askable
from exercises.authoring.streams import Streams
from exercises.authoring.template.filling import rule_for
from exercises.authoring.template.parts import minimisers_as_key
from exercises.authoring.template.scope import Scope
from exercises.checker.read import Kind
from exercises.checker.read.latex import latex, serialise
from exercises.families.shared.content import Content, Part, content
from exercises.families.shared.draw import Draw
from exercises.families.shared.mistakes import averaging, common
from exercises.families.shared.parts import NumberMistake, any_member_of, part
from exercises.families.shared.writing import PLACES, equals, paragraphs, tex, typed
from exercises.figures import dot_plot, scatter
from exercises.questions.rules import parts_named
from exercises.solver import Minimum

MOST_DATASETS = 60
MODELS = {
    "constant": "The model predicts one constant $h$ for every reading.",
    "origin": "The model is a line through the origin, which predicts $h = wx$.",
    "line": "The model is a line, which predicts $h = w_0 + w_1 x$.",
}
DOMAINS = {"positive": "is positive", "unit": "lies between 0 and 1"}


def make(definition: FromLoss, subject: Subject, working: Working, streams: Streams) -> Content:
    dataset, lowest, numeric = _drawn(subject, working, streams.named("data"))
    scope, given = Scope(dataset), {"model": subject.model, "loss": serialise(subject.tree)}
    tried, trial = _trial(subject, working, scope, streams.named("trial")) if "trial" in definition.asks else ({}, [])
    parts = _chosen([*working["parts"], *trial, *numeric], definition.asks)
    headings = {"x": definition.x_heading or "input", "y": definition.y_heading or "reading"}
    x, y = dataset.get("x"), dataset["y"]
    return content(
        text=_statement(definition, subject, working, parts),
        data={name: (headings[name], readings) for name, readings in dataset.items()},
        given=given | tried,
        figures=[scatter(x, y, headings["x"], headings["y"]) if x else dot_plot(y, headings["y"])],
        parts=parts,
        hints=[
            "The average loss is the sum of the losses of the readings, divided by $n$.",
            "Differentiate one reading's loss, with the reading held fixed. The slope of the average is the average "
            "of those slopes.",
            "Set the slope to 0 and split the sum. A term with no $i$ in it is added $n$ times."
            if working["closed_form"]
            else "List the places where the slope is 0 or has no value, and compare the average loss at each.",
        ],
        solution=[working["solution"], *_on_the_data(subject, working, scope, tried, lowest)],
    )


def _drawn(subject: Subject, working: Working, draw: Draw) -> tuple[Dataset, Minimum, list[Part]]:
    cause = "None of them has been solved."
    for _ in range(MOST_DATASETS):
        try:
            if working["closed_form"]:
                dataset = subject.dataset(draw)
                best = by_closed_form(working, Scope(dataset))
                lowest = Minimum((best,), False, _risk_at(subject, Scope(dataset), best))
            elif solved := working["solved"][place := draw.pick(range(len(working["solved"])))]:
                dataset, lowest = pooled(subject, place), minimum_of(solved)
            else:
                continue
            return dataset, lowest, [askable(each) for each in _numeric_parts(subject, working, dataset, lowest)]
        except ValueError as error:
            cause = str(error)
    raise Fault(f"None of {MOST_DATASETS} datasets of this kind made a question. {cause}", "data")


def _risk_at(subject: Subject, scope: Scope, values: Sequence[Fraction]) -> Fraction:
    return scope.extended(dict(zip(subject.parameters, values, strict=True))).number(f"mean({subject.term()})")


def _numeric_parts(subject: Subject, working: Working, dataset: Dataset, lowest: Minimum) -> Iterator[Part]:
    scope, risk = Scope(dataset), lowest.risk
    best = dict(zip(subject.parameters, lowest.best[0], strict=True))
    on_data = "; ".join(f"{name}=[{', '.join(map(typed, values))}]" for name, values in dataset.items())
    for name, value in best.items():
        known: list[NumberMistake] = []
        for id, formula, feedback in wrong_forms(name, working["closed_form"].get(name, "")):
            with suppress(ValueError):
                known.append((id, scope.number(formula), feedback))
        known.append(common("minimum-for-minimiser", risk))
        prompt = f"For the readings in the table, which ${symbol(name)}$ makes the average loss smallest?"
        rules = [f"<{part_id(subject, 'formula', name)} at {on_data}>"] if working["closed_form"] else []
        made = _number(part_id(subject, "value", name), prompt, f"{symbol(name)}^*", value, known, rules)
        if not working["closed_form"] and subject.model != "line":
            prompt += " If several do, give any one."
            made = any_member_of(minimisers_as_key(lowest), {**made, "prompt": prompt})
        yield made
    ids = {name: part_id(subject, "value", name) for name in best}
    rule = rule_for(f"mean({subject.term()})", Kind.NUMBER, scope.extended(best), {}, ids)
    known = _averaging(risk, subject) + [common("minimiser-for-minimum", value, "value") for value in best.values()][:1]
    # At a rounded minimiser a loss that jumps may be on the wrong side of its jump, and members cannot stand as one.
    is_followed = rule and (working["closed_form"] or _is_one_exact_stretch(lowest))
    prompt = "What is that least average loss?"
    yield _number("least", prompt, risk_name(subject, "^*"), risk, known, [rule] if is_followed else [])


def _is_one_exact_stretch(lowest: Minimum) -> bool:
    return (lowest.flat or len(lowest.best) == 1) and all(type(value) is Fraction for value in lowest.best[0])


def _averaging(risk: Fraction, subject: Subject) -> list[NumberMistake]:
    """The mistakes in taking an average, each as exact as the risk is."""
    return [(id, type(risk)(Fraction(str(value))), say) for id, value, say in averaging(risk, subject.readings)]


def _number(
    id: str, prompt: str, label: str, key: Fraction, known: Sequence[NumberMistake], rules: Sequence[str] = ()
) -> Part:
    wrong = [(name, as_key(value), feedback) for name, value, feedback in known if isinstance(value, Fraction)]
    return part(id, "number", prompt, as_key(key), wrong, rules, label=label, places=PLACES)


def _trial(subject: Subject, working: Working, scope: Scope, draw: Draw) -> tuple[dict[str, Fraction], list[Part]]:
    """Parameters at which to ask for the average loss, and that part."""
    near_readings = READINGS["proportions" if working["domain"] == "unit" or subject.data == "binary" else subject.data]
    options = near_readings if subject.model == "constant" else [Fraction(halves, 2) for halves in range(1, 6)]
    options = [option for option in options if option > 0 or not subject.positive]
    for _ in range(MOST_DATASETS):
        tried = {name: draw.pick(options) for name in subject.parameters}
        with suppress(ValueError):
            risk, values = _risk_at(subject, scope, list(tried.values())), list(map(tex, tried.values()))
            where = " and ".join(f"${symbol(name)} = {value}$" for name, value in zip(tried, values, strict=True))
            prompt = f"For the readings in the table, what is the average loss at {where}?"
            return tried, [
                askable(_number("trial", prompt, f"R({', '.join(values)})", risk, _averaging(risk, subject)))
            ]
    raise Fault(
        "The loss has no value at the round numbers that were tried. Leave out the loss at a given value.", "asks"
    )


def _chosen(parts: list[Part], asks: Sequence[str]) -> list[Part]:
    chosen = [each for each in parts if each["id"].partition("-")[0] in asks]
    if not chosen:
        raise Fault("None of these can be asked of this loss. Tick one of the parts on the data.", "asks")
    ids = {each["id"] for each in chosen}
    return [
        {**each, "follows": [rule for rule in each.get("follows", []) if parts_named(rule) <= ids]} for each in chosen
    ]


def _statement(definition: FromLoss, subject: Subject, working: Working, parts: list[Part]) -> str:
    positive = [f"${name}_i$" for name, domain in subject.series.items() if domain == "positive-data"]
    facts = [f"Every {' and every '.join(positive)} is positive." if positive else ""]
    if (domain := working["domain"] or subject.sought) in DOMAINS:
        facts.append(f"The parameter ${subject.parameters[0]}$ {DOMAINS[domain]}.")
    if any("symbols" in each for each in parts):
        that = " that give a minimum" if working["provided"] else ""
        those = "0s and 1s" if subject.data == "binary" else "those in the table"
        facts.append(rf"A formula must hold for any readings $y_1, \dots, y_n${that}, not only for {those}.")
    if working["note"] and "value" in definition.asks:
        facts.append("You are not asked for a closed form: find the minimum from the numbers.")
    reading = "a reading $y$ with input $x$" if "x" in subject.series else "a reading $y$"
    return paragraphs(
        f"{definition.setting} {MODELS[subject.model]} The loss of a prediction $h$ for {reading} is".strip(),
        f"$$L(y, h) = {latex(subject.tree)}.$$",
        " ".join(filter(None, [f"The average of the $n$ losses is ${risk_name(subject)}$.", *facts])),
    )


def _on_the_data(
    subject: Subject, working: Working, scope: Scope, tried: dict[str, Fraction], lowest: Minimum
) -> Iterator[str]:
    def shown(value: Fraction) -> str:
        return equals(value, 4)

    if tried:
        label, risk = f"R({', '.join(map(tex, tried.values()))})", _risk_at(subject, scope, [*tried.values()])
        yield f"**At the given value,** the losses average to ${label} {shown(risk)}$."
    fits = [
        " and ".join(f"${symbol(name)}^* {shown(value)}$" for name, value in zip(subject.parameters, best, strict=True))
        for best in lowest.best
    ]
    found = f"anywhere from {fits[0]} to {fits[-1]}" if lowest.flat else f"at {', or at '.join(fits)}"
    how = (
        "Putting the readings into the closed form"
        if working["closed_form"]
        else "Comparing all the places where the slope is 0 or has no value"
    )
    yield (
        f"**On the data.** {how} shows that the average loss is least {found}. "
        f"There the losses average to ${risk_name(subject, '^*')} {shown(lowest.risk)}$."
    )
