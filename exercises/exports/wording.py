"""Keys and mistakes for a person who marks, as Markdown."""

from exercises.exports.bands import bands
from exercises.exports.tasks import as_maths, is_one_number
from exercises.questions.kinds.listed import NONE
from exercises.questions.kinds.picked import letters_in
from exercises.questions.model import Mistake, Part
from exercises.questions.printing import typeset

SHOWN_BEYOND = 2  # decimal places past those that are asked for


def key_in_words(part: Part) -> str:
    if part["kind"] == "written":
        return "Mark this by hand."
    key = _answer(part, part["key"])
    if "conditions" in part and part["key"] != NONE:
        return f"Any list that does what is asked, such as {key}."
    right = bands(part, part["key"]) if is_one_number(part) else []
    if part["kind"] == "drag":
        return f"Any value in {key}."
    if len(right) > 1 or any(band.is_stretch for band in right):
        return f"Any one value in {key}."
    label = f"${part['label']} =$ " if "label" in part and part["kind"] != "set" else ""
    if not (right and right[0].margin):
        return label + key
    band, exact = right[0], as_maths(part, part["key"])
    decimal = band.written(band.centre, SHOWN_BEYOND)
    within = f"${decimal} \\pm {band.written(band.margin)}$"
    return label + (within if exact == f"${decimal}$" else f"{exact}, or {within}")


def mistake_in_words(part: Part, mistake: Mistake) -> str:
    made = _slips(part, mistake["answer"]) if part["kind"] == "multi" else _answer(part, mistake["answer"])
    return f"{made}: {mistake['feedback']}"


def _slips(part: Part, answer: str) -> str:
    right, ticked = set(letters_in(part["key"])), set(letters_in(answer))
    slips = [choice for choice in part["choices"] if choice["id"] in right ^ ticked]
    return "; ".join(f"{'Leaving out' if each['id'] in right else 'Ticking'} “{each['text']}”" for each in slips)


def _answer(part: Part, answer: str) -> str:
    if part["kind"] == "order":
        return ", ".join(letters_in(answer)).upper()
    if "choices" in part:
        picked = [choice for choice in part["choices"] if choice["id"] in letters_in(answer)]
        return "; ".join(f"{choice['id'].upper()}. {choice['text']}" for choice in picked)
    return f"${typeset(part, answer)}$"
