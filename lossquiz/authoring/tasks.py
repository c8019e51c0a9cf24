from functools import lru_cache

from django.db import transaction

from exercises.authoring.selftest import advance, is_finished
from exercises.authoring.text.reading import read_document
from lossquiz.authoring import shelf
from lossquiz.authoring.models import OwnQuestion, SelfTest, SelfTestJob
from lossquiz.authoring.results import conclude
from lossquiz.core.work import dispatch
from lossquiz.core.work.jobs import task_for

SECONDS_A_JOB = 2  # so that a long test holds up no other work

_read = lru_cache(maxsize=2)(read_document)  # a long file takes many jobs


def queue(test: SelfTest) -> None:
    job = test.jobs.create()
    dispatch.after_commit(SelfTestJob, [job.pk])


def _advance(job_id: int) -> None:
    # A newer test of the question may have replaced this one since it was claimed.
    if (test := SelfTest.objects.filter(jobs=job_id).first()) is None:
        return
    document = _read(test.text)
    if name := next((name for name, report in test.reports.items() if not is_finished(report)), None):
        question = OwnQuestion.objects.filter(course_id=test.course_id, name=name).only("pk").first()
        before = shelf.family(question.family) if question else None
        advance(test.reports[name], document.questions[name], before, SECONDS_A_JOB)
    with transaction.atomic():
        if SelfTestJob.finish(job_id):
            if all(map(is_finished, test.reports.values())):
                conclude(test, document)
            else:
                queue(test)
            test.save(update_fields=["reports", "state", "outcome"])


run_self_tests = task_for(SelfTestJob, _advance)
