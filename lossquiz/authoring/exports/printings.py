"""Makes papers, keeps them, and finds them again by their codes."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

from exercises.exports.paper import MOST_PRINTED, PaperQuestion, on_paper, tidy_code
from exercises.exports.quiz import Entry, fingerprint, fingerprint_of
from exercises.questions.model import Content
from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import problem_set_for
from lossquiz.assessment.problemsets.models import Item, ProblemSet, Question
from lossquiz.authoring.exports.models import Paper, Printing
from lossquiz.authoring.exports.versions import Progress, counted, items_of, require_room, versions_of
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.models import INSTRUCTORS, STAFF, Membership, Role

MOST_VERSIONS = 500


def make_printing(user: User, id: int, versions: int | None) -> Printing:
    problem_set, _ = problem_set_for(user, id, STAFF)
    return store(problem_set, *draw_papers(problem_set, versions))


def size_of(problem_set: ProblemSet, versions: int | None) -> int:
    """How many questions the papers would hold in all. Refuses too many."""
    count, size = versions or len(_students(problem_set)), _hand_size(problem_set, items_of(problem_set)[0])
    require_room(size, count, MOST_PRINTED)
    return size * count


def draw_papers(
    problem_set: ProblemSet, versions: int | None, progress: Progress | None = None
) -> tuple[list[Paper], list[str]]:
    """That many versions or, with no number, a paper for each student by name; and notes on them."""
    size_of(problem_set, versions)
    items, notes = items_of(problem_set)
    students = [] if versions else _students(problem_set)
    count, size = versions or len(students), _hand_size(problem_set, items)
    picks = [set(secrets.SystemRandom().sample(items, size)) for _ in range(count)]
    hands: list[list[PaperQuestion]] = [[] for _ in picks]
    for item in counted(items, progress):
        takers = [place for place, picked in enumerate(picks) if item in picked]
        made, repeats = _unseen(item, len(takers), [students[place].user_id for place in takers] if students else [])
        asked = on_paper(Entry(item.position, item.title, item.points, made, item.weights))
        for place, question in zip(takers, asked, strict=True):
            hands[place].append(question)
        if repeats:
            notes.append(f"{item.title} has few versions, so some papers repeat another or what was given online.")
    papers = list(map(Paper.of, hands))
    for paper, student in zip(papers, students, strict=False):
        paper.student_id, paper.name = student.user_id, _printed_name(student)
    return papers, notes


@transaction.atomic
def store(problem_set: ProblemSet, papers: list[Paper], notes: list[str]) -> Printing:
    printing = problem_set.printings.create(
        course_id=problem_set.course_id, title=problem_set.title, count=len(papers), notes=notes
    )
    for paper in papers:
        paper.printing = printing
    Paper.objects.bulk_create(papers, batch_size=100)
    return printing


def printings_of(user: User, course_id: int) -> QuerySet[Printing]:
    membership(user, course_id, STAFF)
    return Printing.objects.filter(course_id=course_id)


def printing_for(user: User, id: int) -> tuple[Printing, Membership]:
    printing = get_object_or_404(Printing, pk=id)
    return printing, membership(user, printing.course_id, STAFF)


def delete_printing(user: User, id: int) -> None:
    printing, _ = printing_for(user, id)
    membership(user, printing.course_id, INSTRUCTORS)
    printing.delete()


def look_up(user: User, course_id: int, code: str) -> Paper:
    papers = Paper.objects.filter(printing__in=printings_of(user, course_id), code=tidy_code(code))
    if found := papers.select_related("printing").first():
        return found
    raise Refusal("No paper in this course has that code. A code has eight letters and digits, such as 7KQM-2XPD.", 404)


def _students(problem_set: ProblemSet) -> list[Membership]:
    """The course's students, in the order in which papers are handed out."""
    found = Membership.objects.filter(course_id=problem_set.course_id, role=Role.STUDENT, is_test=False)
    if students := list(found.select_related("user").order_by("section", Lower("user__name"), "pk")):
        return students
    raise Refusal("This course has no students yet. Make a number of versions instead.")


def _unseen(item: Item, count: int, student_ids: Sequence[int]) -> tuple[list[Content], bool]:
    """Versions not given online, and whether any is a repeat after all. A paper with no name may go to anybody."""
    online = _given_online(item)
    draws = [(1, online[id]) for id in student_ids] or [(count, set().union(*online.values()))]
    drawn = [(versions_of(item, _seeds(), wanted, unlike), unlike) for wanted, unlike in draws]
    repeats = any(len(set(map(fingerprint_of, made)) - unlike) < len(made) for made, unlike in drawn)
    return [version for made, _ in drawn for version in made], repeats


def _given_online(item: Item) -> dict[int, set[str]]:
    """The fingerprints of the item's versions that each student was given online."""
    given = defaultdict(set)
    rows = Question.objects.filter(item=item).values_list("student_id", "text", "dataset__series", "figures", "parts")
    for student_id, text, data, figures, parts in rows.iterator():
        given[student_id].add(fingerprint(text, data, figures, parts))
    return given


def _seeds() -> Iterator[int]:
    while True:
        yield secrets.randbits(128)


def _hand_size(problem_set: ProblemSet, items: Sequence[Item]) -> int:
    return min(problem_set.draw or len(items), len(items))


def _printed_name(student: Membership) -> str:
    """A paper's name line. It has the username, since two students may share a name."""
    return f"{student.user.name} ({', '.join(filter(None, [student.user.username, student.section]))})"
