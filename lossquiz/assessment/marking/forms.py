from decimal import Decimal, InvalidOperation
from typing import Any

from django.http import QueryDict

from exercises.questions.marking import Marking
from exercises.verdicts import Verdict
from lossquiz.assessment.grading.rubric_marks import RubricMark
from lossquiz.core.refusal import Refusal

NO_ITEM = "none"  # the value of the box that says that no item of the rubric applies


def whole_numbers(texts: list[str]) -> list[int]:
    return [int(text) for text in texts if text.isdecimal() and len(text) <= 18]


def points_in(text: str) -> Decimal:
    try:
        return Decimal(text.replace("−", "-").replace(",", "."))
    except InvalidOperation:
        raise Refusal("Give the item's points as a number, such as -0.5 to take half a point.") from None


def mark_in(posted: QueryDict) -> dict[str, Any]:
    """What the form for a mark says, as the arguments of `marks.mark`."""
    percent, ticked = posted.get("percent", "").strip(), posted.getlist("rubric")
    if percent and not whole_numbers([percent]):
        raise Refusal("Give a mark from 0 to 100 per cent.")
    return {
        "part": posted.get("part", ""),
        "percent": int(percent) if percent else None,
        "comment": posted.get("comment", ""),
        "rubric": whole_numbers(ticked) if ticked else None,
        "equal": whole_numbers(posted.get("equal", "").split()),
        "keep": "keep" in posted,
        "replaces": next(iter(whole_numbers(posted.getlist("replaces"))), None),
    }


def as_typed(posted: QueryDict) -> dict[str, Any]:
    """What stands in the form's boxes, to show it again."""
    return {**posted.dict(), "rubric": posted.getlist("rubric")}


def filled_with(marking: Marking | None) -> dict[str, Any]:
    if marking is None or marking.verdict == Verdict.UNMARKED:
        return {}
    if isinstance(marking, RubricMark):
        return {"comment": marking.message, "rubric": [str(each.id) for each in marking.items] or [NO_ITEM]}
    return {"comment": marking.message, "percent": str(marking.percent)}
