"""Takes what a question's page sends, which may be out of date: it can be an old tab, or text that had to wait."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet

from lossquiz.classroom.boxes import boxes_of
from lossquiz.grading import submitting
from lossquiz.grading.access import own_question
from lossquiz.grading.models import Submission
from lossquiz.grading.records import shown_score
from lossquiz.prepared import prepared
from lossquiz.problemsets.models import Question

Known = Mapping[str, Sequence[str]]  # for some parts, what the page believes that the server may hold


def submit(question: Question, typed: Mapping[str, str], was: Known, page_key: str | None) -> dict[str, str]:
    """Leaves out, and returns, each untouched box whose part has been changed from another page."""
    given = {part: text for part, text in typed.items() if text.strip()}
    untouched = [part for part, text in given.items() if text in was.get(part, ())]
    held = _held(question) if untouched else {}
    overtaken = {part: given.pop(part) for part in untouched if held[part] != given[part]}
    if given or not overtaken:
        earlier = max(_latest_submission(question.pk), default=(0,))[0]
        stored = submitting.submit(question, given, page_key)
        # A page keeps its key through a lost reply or Back, so its form is a repeat only if it would change nothing.
        is_other = stored.pk <= earlier or stored.answers != given
        if is_other and not given.items() <= _held(own_question(question.student, question.pk)).items():
            submitting.submit(question, given)
    return overtaken


def save_draft(question: Question, typed: Mapping[str, str], was: Known) -> tuple[bool, dict[str, str]]:
    """Gives whether anything was saved too late, and the newer text of each part that the page did not know of."""
    is_closed = question.terms.is_closed
    held = _held(question) if was or is_closed else {}
    newer = {part: held[part] for part, text in typed.items() if part in was and held[part] not in (text, *was[part])}
    # What arrived in time, and is sent again only because its reply was lost, must not become late.
    new = {part: text for part, text in typed.items() if part not in newer and not (is_closed and held[part] == text)}
    if new:
        submitting.save_draft(question, new)
    return bool(new) and is_closed, newer


def _held(question: Question) -> dict[str, str]:
    """What a newly opened page would have in its boxes."""
    return {box.part["id"]: box.text for box in boxes_of(question, shown_score(question), submitting.unsent(question))}


@prepared
def _latest_submission(question_id: int) -> QuerySet[Submission, tuple[int]]:
    return Submission.objects.filter(question_id=question_id).order_by("-pk").values_list("pk")[:1]
