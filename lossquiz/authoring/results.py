"""What becomes of a finished self-test: everything in it is published, or nothing is."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from exercises.authoring.definitions import Definition
from exercises.authoring.faults import Fault, Faults
from exercises.authoring.text.reading import BadFile, Document
from exercises.checker.wording import code
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.generation import reissue_unopened
from lossquiz.authoring import problem_sets, records
from lossquiz.authoring.drafts import draft_of, stands_for
from lossquiz.authoring.models import OwnQuestion, SelfTest, State
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, Course


def check_problem_sets(user: User, course: Course, document: Document) -> None:
    """Raises `BadFile` if any of the file's problem sets could not be made."""
    names = {*document.questions, *records.in_force(course.pk).values_list("question__name", flat=True)}
    for place, fields in enumerate(document.problem_sets):
        try:
            problem_sets.check(user, course, fields, names)
        except Faults as faults:
            raise document.refusal(faults.found, "problem_sets", place) from None


def conclude(test: SelfTest, document: Document) -> None:
    """Publishes a test's contents if all of them passed, and sets its state and outcome."""
    test.state = State.FAILED
    if any(report["failures"] for report in test.reports.values()):
        test.outcome = [] if test.question_id else _failures_by_line(test, document)
        return
    try:
        with transaction.atomic():
            test.outcome, test.state = _publish(test, document), State.PUBLISHED
    except BadFile as error:  # the course has changed since the file was checked
        test.outcome = list(error.problems)
    except Refusal as refusal:
        test.outcome = [str(refusal)]
    except (Http404, PermissionDenied):
        test.outcome = ["Whoever asked for this no longer teaches the course."]


def _failures_by_line(test: SelfTest, document: Document) -> list[str]:
    lines = []
    for place, name in enumerate(document.questions):
        failures = test.reports[name]["failures"] if name in test.reports else []
        for failure in {tuple(each["path"]): each for each in reversed(failures)}.values():
            seed = f"With seed {failure['seed']}: " if failure["seed"] else ""
            lines.append(document.located(Fault(seed + failure["message"], *failure["path"]), "questions", place))
    return lines


def _publish(test: SelfTest, document: Document) -> list[str]:
    if (user := test.author) is None:
        raise Http404
    course = membership(user, test.course_id, INSTRUCTORS).course
    records.lock(course.pk)
    outcome = [
        _revise(test, name, definition) if name in test.reports else f"{code(definition.title)} is unchanged."
        for name, definition in document.questions.items()
    ]
    check_problem_sets(user, course, document)
    titles = set(course.problem_sets.values_list("title", flat=True))
    families = {question.name: question.family for question in course.own_questions.only("name", "course")}
    for fields in document.problem_sets:
        if fields["title"].strip() in titles:
            outcome.append(f"The course has a problem set {code(fields['title'])} already, and it is left as it is.")
        else:
            outcome.append(
                f"{code(problem_sets.create(user, course, fields, families).title)} is a new problem set, in draft."
            )
    return outcome


def _revise(test: SelfTest, name: str, definition: Definition) -> str:
    questions = OwnQuestion.objects.filter(course_id=test.course_id)
    question = questions.select_for_update().filter(name=name).first()
    if question is None:
        question = records.add_question(test.course_id, *draft_of(definition), name)
        question.is_edited = False
    before = records.title_in_force(question)
    revision = records.add_revision(question, definition, test.reports[name], test.author_id)
    for problem_set in question.course.problem_sets.filter(items__family=question.family).distinct():
        reissue_unopened(problem_set, problem_set.items.filter(family=question.family))
    said = f"{code(definition.title)} is published as revision {revision.number}."
    if before != definition.title and not test.question_id:
        said += f" It replaces {code(before)}, which has the same name."
    if test.question_id:
        question.is_edited = not stands_for(question.draft, question.columns, definition)
        if revision.number == 1:  # no file knows it yet, so it can still be named for its title
            question.name = records.free_name(
                definition.title, set(questions.exclude(pk=question.pk).values_list("name", flat=True))
            )
        question.save(update_fields=["is_edited", "name"])
    elif question.is_edited:
        said += " Its draft had edits of its own, which are kept."
    else:
        records.replace_draft(question, definition, is_edited=False)
    return said + (" A key has changed, so its page offers a regrade." if revision.new_keys else "")
