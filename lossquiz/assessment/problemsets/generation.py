"""Having the workers make a whole class's questions."""

from dataclasses import dataclass

from django.db.models import QuerySet

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.access import lock, problem_set_for
from lossquiz.assessment.problemsets.models import Dataset, GenerationJob, Item, ProblemSet, Question
from lossquiz.core.work import dispatch
from lossquiz.courses.models import STAFF, Role


@dataclass(frozen=True)
class GenerationStatus:
    students: int
    ready: int
    failed: int

    @property
    def running(self) -> bool:
        return self.ready + self.failed < self.students


def start_generating(problem_set: ProblemSet) -> None:
    problem_set.generation_jobs.all().delete()
    students = problem_set.course.memberships.filter(role=Role.STUDENT).values_list("user_id", flat=True)
    jobs = GenerationJob.objects.bulk_create(GenerationJob(problem_set=problem_set, student_id=id) for id in students)
    dispatch.after_commit(GenerationJob, [job.pk for job in jobs])


def reissue_unopened(problem_set: ProblemSet, items: QuerySet[Item]) -> None:
    """Makes these items' questions again, after a change, for whoever has not opened the set yet."""
    unopened = problem_set.assignments.filter(has_opened=False)
    lock(list(unopened.values_list("pk", flat=True)))
    unseen = Question.objects.filter(item__in=items, assignment__in=unopened, retired="", submissions=None)
    if Dataset.objects.filter(question__in=unseen.filter(adjustments=None)).delete()[0]:
        start_generating(problem_set)


def progress(user: User, id: int) -> GenerationStatus:
    problem_set, member = problem_set_for(user, id, STAFF)
    left = problem_set.generation_jobs.count()
    students = max(member.course.memberships.filter(role=Role.STUDENT).count(), left)
    return GenerationStatus(students, students - left, GenerationJob.failed().filter(problem_set=problem_set).count())
