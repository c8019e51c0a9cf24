from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import GenerationJob, Purpose
from lossquiz.core.celery import app


@app.task  # type: ignore[untyped-decorator]
def generate_problem_sets(job_ids: list[int]) -> None:
    for id in job_ids:
        GenerationJob.attempt(id, _generate)


def _generate(job_id: int) -> None:
    # An edit may have replaced the job since it was claimed.
    if job := GenerationJob.objects.select_related("problem_set__course").filter(pk=job_id).first():
        issue(job.problem_set, job.student_id, Purpose.GRADED)
        GenerationJob.finish(job_id)
