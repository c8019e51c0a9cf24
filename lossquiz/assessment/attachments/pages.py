"""Attaches pages to an answer, and serves them.

A line such as `[page 3fa9c1d2e4b5]` in the answer's text stands for a page. Drafts, deadlines, exams and repeats
therefore need no rules of their own for files.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import IO

from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac

from exercises.questions.model import marked_by_hand
from lossquiz.accounts.models import User
from lossquiz.assessment.attachments.models import Attachment
from lossquiz.assessment.grading import records, submitting
from lossquiz.assessment.grading.access import own_question
from lossquiz.assessment.grading.models import Draft
from lossquiz.assessment.problemsets.models import Purpose, Question
from lossquiz.core import images, pdfs
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import STAFF

PAGE = re.compile(r"\[page ([0-9a-f]{12})\]")
LONGEST_SIDE, MOST_BYTES = 2000, 600_000  # of a page as it is kept
MOST_IN_A_FILE, MOST_IN_A_SET = 20, 100


def takes_pages(question: Question, part: str) -> bool:
    return question.purpose != Purpose.PRACTICE and part in marked_by_hand(question.parts)


def attach(
    question: Question, part: str, file: IO[bytes], arrived_at: datetime, text: str | None = None
) -> tuple[str, list[str]]:
    """Adds a file's pages to `text`, or to what the part holds, as its draft. Gives the draft and the pages' lines.

    The draft is timed from when the file arrived, so neither a wait nor the reading of it can make it late.
    """
    if not takes_pages(question, part):
        raise Refusal("Only a written part of a problem set takes a file.")
    submitting.require_answerable(question)
    _require_room(question, 1)
    found = {_name(question, page): page for page in _read(file.read(images.MOST_UPLOADED + 1))}
    lines = [f"[page {name}]" for name in found]
    with transaction.atomic():
        current = records.locked(question)
        rows = (Attachment(question=current, name=name, **page._asdict()) for name, page in found.items())
        Attachment.objects.bulk_create(rows, ignore_conflicts=True)
        _require_room(question, 0)
        held, saved_at = _held(current, part, arrived_at)
        text = _with_lines(held if text is None else text, lines)
        submitting.save_draft(current, {part: text}, max(arrived_at, saved_at))
    return text, lines


def response(user: User, question_id: int, name: str) -> HttpResponse:
    """A page, for its student or the course's staff. The staff see only pages of work that is for a grade.

    A line that is pasted into another of the student's questions in the set, or into new numbers, shows its page too.
    """
    question = get_object_or_404(Question.objects.select_related("item__problem_set"), pk=question_id)
    if question.student_id == user.pk:
        own_question(user, question_id)
    else:
        membership(user, question.item.problem_set.course_id, STAFF)
        if question.purpose not in (Purpose.GRADED, Purpose.SET_ASIDE):
            raise Http404
    page = get_object_or_404(Attachment, question__assignment=question.assignment_id, name=name)
    headers = {"Cache-Control": "private, no-cache"}  # the next person at this computer is asked who they are
    return HttpResponse(bytes(page.content), content_type=page.media_type, headers=headers)


def _read(content: bytes) -> list[images.Cleaned]:
    if len(content) > images.MOST_UPLOADED:
        raise Refusal(f"A file may have {images.MOST_UPLOADED // 2**20} MB at most.", 413)
    with suppress(images.NoImage):
        return [images.cleaned(content, longest_side=LONGEST_SIDE, most_bytes=MOST_BYTES)]
    if not pdfs.is_pdf(content):
        raise Refusal("That file cannot be read. Attach a PDF, or a photograph as JPEG, PNG, WebP or GIF.")
    drawn = pdfs.photographed(content, longest_side=LONGEST_SIDE, most_pages=MOST_IN_A_FILE)
    return [images.cleaned(each, longest_side=LONGEST_SIDE, most_bytes=MOST_BYTES) for each in drawn]


def _name(question: Question, page: images.Cleaned) -> str:
    """Keyed, so that nobody can name a page before the deadline and upload it after."""
    return salted_hmac(f"attachment {question.pk}", page.content, algorithm="sha256").hexdigest()[:12]


def _require_room(question: Question, more: int) -> None:
    if Attachment.objects.filter(question__assignment=question.assignment_id).count() + more > MOST_IN_A_SET:
        raise Refusal(f"You can attach at most {MOST_IN_A_SET} pages in a problem set, removed ones included.", 413)


def _held(question: Question, part: str, arrived_at: datetime) -> tuple[str, datetime]:
    """The part's draft, or else its latest submission, with the time of the latest text that a page would join.

    Text that missed a deadline which the page met is passed over. It must neither count nor make the page late.
    """
    as_timely = Q(told=question.terms.timing_told(arrived_at))
    draft = Draft.objects.filter(Q(saved_at__lte=arrived_at) | as_timely, pk=question.pk).first()
    if draft and part in draft.answers:
        return draft.answers[part], draft.saved_at
    sent = question.submissions.filter(Q(arrived_at__lte=arrived_at) | as_timely, answers__has_key=part)
    text, at = (each.answers[part], each.arrived_at) if (each := sent.order_by("pk").last()) else ("", arrived_at)
    return text, max(at, draft.saved_at) if draft else at


def _with_lines(text: str, lines: Sequence[str]) -> str:
    return "\n".join(filter(None, [text.rstrip(), *(line for line in lines if line not in text)]))
