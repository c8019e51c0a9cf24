"""Writing a course's own questions."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.db import transaction
from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from exercises.authoring.definitions import read_definition
from exercises.authoring.examples import examples
from exercises.families import catalogue
from lossquiz.accounts.models import User
from lossquiz.assessment.corrections.models import Regrade
from lossquiz.assessment.problemsets.models import Item, ProblemSet, Purpose, Question
from lossquiz.authoring import images, records
from lossquiz.authoring.access import question_for
from lossquiz.authoring.drafts import Draft, draft_of, stands_for
from lossquiz.authoring.models import OwnQuestion
from lossquiz.authoring.uploads import read_upload
from lossquiz.core.refusal import Refusal, as_refusal
from lossquiz.core.tables import DecimalMark, Sheet
from lossquiz.courses.access import membership
from lossquiz.courses.files import Upload
from lossquiz.courses.models import INSTRUCTORS


@dataclass(frozen=True)
class Use:
    problem_set: ProblemSet
    to_regrade: list[Item]  # where students hold keys from before a revision that changed one


def questions_of(user: User, course_id: int) -> QuerySet[OwnQuestion]:
    membership(user, course_id, INSTRUCTORS)
    found = OwnQuestion.objects.filter(course_id=course_id).defer("columns")
    return found.annotate(revision=Max("revisions__number")).order_by("pk")


@transaction.atomic
def start_from_example(user: User, course_id: int, example: str) -> OwnQuestion:
    membership(user, course_id, INSTRUCTORS)
    if example == "blank":
        draft = {
            "kind": "template",
            "title": "",
            "places": 2,
            "values": [{}],
            "parts": [{"id": "part1", "kind": "number"}],
        }
        return records.add_question(course_id, draft, [])
    if example not in examples():
        raise Http404
    return records.add_question(course_id, *draft_of(examples()[example]))


@transaction.atomic
def start_from_family(user: User, course_id: int, family: str, level: str) -> OwnQuestion:
    """A draft that rewords a question of the catalogue, and so far changes nothing."""
    membership(user, course_id, INSTRUCTORS)
    if family not in catalogue():
        raise Http404
    with as_refusal():
        fields = {"kind": "reworded", "title": catalogue()[family].title, "family": family, "level": level}
        return records.add_question(course_id, *draft_of(read_definition(fields)))


def start_from_table(
    user: User, course_id: int, sheets: list[Sheet], mark: DecimalMark | None = None
) -> tuple[OwnQuestion, list[str]]:
    """A draft on the table's last two columns, and notes on what was left out of it."""
    membership(user, course_id, INSTRUCTORS)
    with as_refusal():
        columns, notes = read_upload(sheets, mark)
    *others, y = (column["heading"] for column in columns)
    draft = {"kind": "data", "title": f"Predicting {y}", "y": y, "readings": 5}
    draft |= {"family": "fit-line", "x": others[-1]} if others else {"family": "best-constant"}
    with transaction.atomic():
        return records.add_question(course_id, draft, columns), notes


def add_image(user: User, id: int, file: Upload) -> str:
    question, _ = question_for(user, id)
    if file is None:
        raise Refusal("Choose an image.")
    return images.add(question.course_id, file.read())


def replace_table(user: User, id: int, sheets: list[Sheet], mark: DecimalMark | None) -> list[str]:
    """Gives a template other columns to draw from, and notes on what was left out of them."""
    question_for(user, id)
    with as_refusal():
        columns, notes = read_upload(sheets, mark)
    OwnQuestion.objects.filter(pk=id).update(columns=columns, is_edited=True)
    return notes


def save_draft(user: User, id: int, draft: Draft, editor: str, saves: int, *, by_button: bool) -> OwnQuestion:
    """Saves a draft, unless another page has saved since this `editor` was opened at the count `saves`."""
    question, _ = question_for(user, id)
    latest = question.revisions.values_list("definition", flat=True).first()
    is_edited = not (latest and stands_for(draft, question.columns, read_definition(latest)))
    saved_last = Q(editor=editor) & ~Q(editor="") & (Q() if by_button else Q(editor_left=False))
    unmoved = OwnQuestion.objects.filter(Q(saves=saves) | saved_last, pk=id)
    saved = unmoved.update(draft=draft, is_edited=is_edited, editor=editor, editor_left=by_button, saves=F("saves") + 1)
    question.refresh_from_db(fields=["draft", "is_edited", "saves"])
    if not saved and question.draft != draft:
        raise Refusal("This question was changed in another tab or by somebody else, so yours is not saved.", 409)
    return question


@transaction.atomic
def restore(user: User, id: int, number: int) -> None:
    """Puts a revision in the draft, from where it can be published again."""
    question, _ = question_for(user, id)
    revision = get_object_or_404(question.revisions, number=number)
    is_edited = question.revisions.filter(number__gt=number).exists()
    records.replace_draft(question, read_definition(revision.definition), is_edited=is_edited)


@transaction.atomic
def duplicate(user: User, id: int) -> OwnQuestion:
    question, _ = question_for(user, id)
    draft = {**question.draft, "title": f"{question.title[:93]} (copy)"}
    return records.add_question(question.course_id, draft, question.columns, lineage=question.lineage)


@transaction.atomic
def delete_question(user: User, id: int) -> None:
    question, _ = question_for(user, id)
    if item := Item.objects.filter(family=question.family).first():
        raise Refusal(f"“{item.problem_set.title}” uses this question, so it cannot be deleted.", 409)
    question.delete()


def uses_of(user: User, id: int) -> list[Use]:
    question, _ = question_for(user, id)
    items = Item.objects.filter(problem_set__course_id=question.course_id, family=question.family)
    changed_at = question.revisions.exclude(new_keys=[]).values_list("published_at", flat=True).first()
    stale = set(_not_regraded_since(changed_at, items).values_list("pk", flat=True)) if changed_at else set()
    ordered = items.select_related("problem_set").order_by("problem_set", "position")
    return [
        Use(problem_set, [item for item in its if item.pk in stale])
        for problem_set, its in groupby(ordered, lambda item: item.problem_set)
    ]


def _not_regraded_since(moment: datetime, items: QuerySet[Item]) -> QuerySet[Item]:
    regrades = Regrade.objects.filter(problem_set=OuterRef("problem_set"), applied_at__gt=moment)
    issued = Question.objects.filter(item=OuterRef("pk"), purpose=Purpose.GRADED)
    is_regraded = Exists(regrades.filter(Q(item=None) | Q(item=OuterRef("pk"))))
    return items.filter(Exists(issued), ~is_regraded, problem_set__published_at__lt=moment)
