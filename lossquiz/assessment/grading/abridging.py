"""Finds the submissions that no longer bear on a score, so that the thousandth answer costs as little as the tenth.

They are left out only while answering. Every change of terms, keys or marks scores the whole history again.
"""

from dataclasses import replace

from exercises.verdicts import Verdict
from lossquiz.assessment.grading.attempts import Answer, PartScore, Standing
from lossquiz.assessment.grading.scoring import Score, Work, score
from lossquiz.assessment.problemsets.terms import Timing

LONG, RECENT = 24, 3  # submissions in a history that is worth abridging; answers to each part that always stay
MOST_MISSES = 100  # after which any penalty has taken everything


def spent(work: Work) -> set[int]:
    """The ids of submissions without which this work, and whatever is added to it, scores the same."""
    ids = {answer.submission_id for answer in work.answers}
    if len(ids) <= LONG or (whole := score(work)).waiting:
        return set()
    # What a student is shown meanwhile must not depend on the withheld verdicts by which answers were left out.
    shown = [score(work.without_verdicts())] if work.terms.is_blind else []
    parts = [part for scored in (whole, *shown) for part in scored.parts.values()]
    kept = {answer.submission_id for part in parts for answer in _bearing(part, work)}
    while sources := _sources(work, kept) - kept:
        kept |= sources
    abridged = score(replace(work, answers=[each for each in work.answers if each.submission_id in kept]))
    return ids - kept if _state(abridged) == _state(whole) else set()


def _bearing(part: PartScore, work: Work) -> list[Answer]:
    answers = [entry.answer for entry in part.entries]
    counted = [entry.answer for entry in part.entries if entry.standing is Standing.COUNTED]
    charged = None if part.attempts_left is not None else MOST_MISSES + 1 if work.terms.penalty else 0
    return [
        *answers[-RECENT:],
        *filter(None, (part.standing, part.after_time, part.credited)),
        *part.charged[:charged],
        *counted[-1:],
        *[each for each in counted if each.verdict == Verdict.INCORRECT][:1],
        *(each for each in counted if each.verdict == Verdict.CORRECT),
        *(entry.answer for entry in part.new_entries if entry.answer.is_written),
    ]


def _sources(work: Work, kept: set[int]) -> set[int]:
    """The submissions that hold the texts which the kept ones were followed from."""
    wanted = {(each.submission_id, *text) for each in work.answers if each.submission_id in kept for text in each.basis}
    sent: dict[tuple[str, str], list[int]] = {}
    for answer in work.answers:
        sent.setdefault((answer.part, answer.text), []).append(answer.submission_id)
    return {max((id for id in sent.get((part, text), ()) if id <= by), default=by) for by, part, text in wanted}


def _state(scored: Score) -> object:
    parts = [
        (part.credit, part.right, part.on_time, part.is_answered, part.attempts_left, part.unmarked, followed)
        for part in scored.parts.values()
        for followed in [(part.followed(Timing.ON_TIME), part.followed(Timing.CLOSED))]
    ]
    return scored.credit, scored.reasons, scored.missed, scored.waiting, parts
