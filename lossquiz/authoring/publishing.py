"""Starts the self-test of a draft or of a file, and says how it is going."""

from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction

from exercises.authoring.definitions import read_definition
from exercises.authoring.family import TESTED_SEEDS
from exercises.authoring.faults import Path, place_of
from exercises.authoring.selftest import Failure, new_report
from exercises.authoring.text.reading import MOST_WITH_IMAGES, TOO_LONG, BadFile, Document
from exercises.authoring.text.writing import write_document
from lossquiz.accounts.models import User
from lossquiz.authoring import images, records
from lossquiz.authoring.access import question_for
from lossquiz.authoring.drafts import definition_of
from lossquiz.authoring.editing import anchor
from lossquiz.authoring.models import OwnQuestion, SelfTest, SelfTestJob, State
from lossquiz.authoring.results import check_problem_sets
from lossquiz.authoring.tasks import queue
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables.text import Decoded, decode
from lossquiz.courses.access import membership
from lossquiz.courses.files import Upload
from lossquiz.courses.models import INSTRUCTORS

MOST_RUNNING = 10  # self-tests at once in a course


@dataclass(frozen=True)
class Finding:
    """One fault, with the versions that have it."""

    question: str
    place: str
    anchor: str
    message: str
    seeds: list[int]


@dataclass(frozen=True)
class SelfTestStatus:
    id: int
    state: str
    tested: int
    versions: int
    findings: list[Finding]
    outcome: list[str]


@dataclass(frozen=True)
class Replaced:
    name: str
    old: str  # the titles
    new: str


@transaction.atomic
def publish_draft(user: User, id: int) -> SelfTest:
    """Starts a draft's self-test, in place of any earlier one. Raises `Faults` if the draft is no definition."""
    question, _ = question_for(user, id)
    definition = definition_of(question.draft, question.columns)
    images.require_held(question.course_id, definition)
    if not question.is_edited:
        raise Refusal("Nothing has changed since the last revision.", 409)
    records.lock(question.course_id)
    SelfTest.objects.filter(question=question).delete()
    text = write_document({question.name: definition})
    return _start(SelfTest(question=question), user, question.course_id, text, [question.name])


def text_in(file: Upload, encoding: str = "") -> Decoded:
    """Decodes an uploaded text file, or raises `BadFile`."""
    if file is None:
        raise Refusal("Send the text in the multipart field `file`.")
    if (file.size or 0) > MOST_WITH_IMAGES:
        raise BadFile(TOO_LONG)
    try:
        return decode(file.read(), encoding)
    except ValueError as error:
        raise BadFile(str(error) if encoding else "This is not a text file. Save it as UTF-8.") from None


def replaced_by(user: User, course_id: int, document: Document) -> list[Replaced]:
    """The course's questions that have the name of one in the file, and another title."""
    membership(user, course_id, INSTRUCTORS)
    named = OwnQuestion.objects.filter(course_id=course_id, name__in=document.questions).defer("columns")
    pairs = (Replaced(each.name, records.title_in_force(each), document.questions[each.name].title) for each in named)
    return [pair for pair in pairs if pair.old != pair.new]


def import_document(user: User, course_id: int, document: Document) -> SelfTest:
    """Starts a file's self-test, or raises `BadFile`. Nothing changes until each new or changed question passes."""
    course = membership(user, course_id, INSTRUCTORS).course
    check_problem_sets(user, course, document)
    document = images.with_images_added(course_id, document)
    known = dict(records.in_force(course_id).values_list("question__name", "definition"))
    changed = [
        name for name, new in document.questions.items() if name not in known or read_definition(known[name]) != new
    ]
    with transaction.atomic():
        SelfTest.objects.filter(course=course, question=None, author=user).exclude(state=State.RUNNING).delete()
        return _start(SelfTest(), user, course_id, document.text, changed)


def progress(test: SelfTest) -> SelfTestStatus:
    state, outcome = test.state, test.outcome
    if state == State.RUNNING and SelfTestJob.failed().filter(test=test).exists():
        state, outcome = State.FAILED, ["The self-test could not be finished. The fault is ours, and is in the log."]
    tested = sum(report["tested"] for report in test.reports.values())
    findings = [each for name, report in test.reports.items() for each in _findings(name, report["failures"])]
    return SelfTestStatus(test.pk, state, tested, len(TESTED_SEEDS) * len(test.reports), findings, outcome)


def _start(test: SelfTest, user: User, course_id: int, text: str, names: list[str]) -> SelfTest:
    running = SelfTestJob.objects.filter(test__course_id=course_id).exclude(pk__in=SelfTestJob.failed())
    if running.count() >= MOST_RUNNING:
        raise Refusal(f"{MOST_RUNNING} self-tests are running in this course. Try again when one has finished.", 429)
    test.course_id, test.author_id, test.text = course_id, user.pk, text
    test.reports = {name: new_report() for name in names}
    test.save()
    queue(test)
    return test


def _findings(name: str, failures: list[Failure]) -> list[Finding]:
    """One finding for each field that failed. Its messages differ only in their numbers, so the first is given."""
    by_field: defaultdict[Path, list[Failure]] = defaultdict(list)
    for failure in failures:
        by_field[tuple(failure["path"])].append(failure)
    return [
        Finding(
            name,
            place_of(path),
            anchor(path),
            alike[0]["message"],
            sorted({seed for each in alike if (seed := each["seed"])}),
        )
        for path, alike in by_field.items()
    ]
