"""Notes which scores an LMS may have to be told of, in the transaction that changed them."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import QuerySet

from lossquiz.core import sql
from lossquiz.core.work import dispatch
from lossquiz.lti.models import ColumnJob, Link, LmsJob, Person, Score, ScoreJob

# Most answers have no LMS, and the ORM would take many times as long to find that out.
IS_LINKED = f"SELECT 1 FROM {Link._meta.db_table} WHERE problem_set_id = %s LIMIT 1"


def queue_changed_scores(problem_set_id: int, student_ids: Collection[int] | None, **_: Any) -> None:
    if not sql.rows(IS_LINKED, problem_set_id):
        return
    if student_ids is None:
        check_maximums(Link.objects.filter(problem_set_id=problem_set_id))
    scores = Score.objects.filter(link__problem_set_id=problem_set_id)
    queue(scores if student_ids is None else scores.filter(person__member__user_id__in=student_ids))


def open_cells(links: Iterable[Link], people: Iterable[Person]) -> None:
    """Makes sure that each learner has a score in each column, and has it looked at."""
    graded = [link for link in links if link.column_key and link.problem_set_id]
    if graded and (learners := [person for person in people if person.is_learner and person.member_id]):
        cells = (Score(link=link, person=person) for link in graded for person in learners)
        Score.objects.bulk_create(cells, ignore_conflicts=True, batch_size=500)
        queue(Score.objects.filter(link__in=graded, person__in=learners))


def queue(scores: QuerySet[Score]) -> None:
    cells = scores.values_list("pk", "link__context__site_id")
    if jobs := ScoreJob.objects.bulk_create(ScoreJob(score_id=id, site_id=site_id) for id, site_id in cells):
        announce(jobs)


def check_maximums(links: QuerySet[Link]) -> None:
    writers = links.exclude(column_key=None).values_list("pk", "context__site_id")
    if jobs := ColumnJob.objects.bulk_create(ColumnJob(link_id=id, site_id=site_id) for id, site_id in writers):
        announce(jobs)


def announce(jobs: Sequence[LmsJob]) -> None:
    """Starts their task. One of them is enough, as it wakes a sweep that finds the rest."""
    dispatch.after_commit(type(jobs[0]), [jobs[0].pk])
