"""Takes what a question's page sends, which may be out of date: it can be an old tab, or text that had to wait."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from lossquiz.answering.forms import filled
from lossquiz.assessment.classroom.boxes import boxes_of
from lossquiz.assessment.classroom.progress import Progress, progress_on, readable
from lossquiz.assessment.grading import submitting
from lossquiz.assessment.problemsets.models import Question
from lossquiz.assessment.problemsets.terms import Timing

Known = Mapping[str, Sequence[str]]  # for some parts, what the page believes that the server may hold


class Saved(NamedTuple):
    receipt: str
    newer: dict[str, str]  # the text that stays, in each part that was left out
    is_late: bool = False
    answered: str | None = None  # such as "2 of 4", where a draft is an answer


def submit(
    question: Question, typed: Mapping[str, str], known: Known, page_key: str | None, arrived_at: datetime
) -> dict[str, str]:
    """Submits a page's texts. Any that would replace something unknown to the page is left out and returned."""
    given = filled(typed)
    newer = _newer(_held(progress_on(question)), given, known) if given.keys() & known.keys() else {}
    overtaken = {part: given.pop(part) for part in newer}
    if given or not overtaken:
        earlier = submitting.latest_id(question)
        stored = submitting.submit(question, given, page_key, arrived_at)
        # A page keeps its key through a lost reply or Back, so its form is a repeat only if it would change nothing.
        if (stored.pk <= earlier or stored.answers != given) and not given.items() <= _submitted(question).items():
            submitting.submit(question, given, arrived_at=arrived_at)
    return overtaken


def save_draft(question: Question, typed: Mapping[str, str], known: Known, arrived_at: datetime) -> Saved:
    """Saves a page's texts as the draft, except any that would replace something unknown to the page."""
    terms = question.terms
    before = progress_on(question) if known or terms.is_closed or terms.withholds_verdicts else None
    held = _held(before) if before else {}
    newer = _newer(held, typed, known)
    # What arrived in time, and is sent again only because its reply was lost, must not become late.
    repeated = {part for part, text in typed.items() if terms.is_closed and held.get(part) == text}
    new = {part: text for part, text in typed.items() if part not in {*newer, *repeated}}
    if new and submitting.save_draft(question, new, arrived_at).told > Timing.LATE:
        return Saved("Saved, too late to count", newer, is_late=True)
    if not (before and terms.withholds_verdicts):
        return Saved("Draft saved", newer)
    answered, read = before.answered, readable(question, new)
    spoilt = (new.keys() - read) & answered
    kept = [f"({box.letter})" for box in boxes_of(before) if box.part["id"] in spoilt] if spoilt else []
    receipt = f"Draft saved. The last readable answer to {', '.join(kept)} still counts" if kept else "Draft saved"
    return Saved(receipt, newer, answered=f"{len(answered | read)} of {len(question.parts)}")


def _newer(held: Mapping[str, str], typed: Mapping[str, str], known: Known) -> dict[str, str]:
    return {id: held[id] for id, text in typed.items() if id in known and held[id] not in (text, *known[id])}


def _submitted(question: Question) -> dict[str, str]:
    """Each part's latest submission, unless a draft has been typed over it."""
    progress = progress_on(question)
    return {part["id"]: sent for part in question.parts if (sent := progress.sent(part)) == progress.held(part)}


def _held(progress: Progress) -> dict[str, str]:
    return {part["id"]: progress.held(part) for part in progress.question.parts}
