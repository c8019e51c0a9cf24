from lossquiz.assessment.problemsets.issuing import issue
from lossquiz.assessment.problemsets.models import GenerationJob, Purpose
from lossquiz.core.work.jobs import task_for


def _generate(job_id: int) -> None:
    # An edit may have replaced the job since it was claimed.
    if job := GenerationJob.objects.select_related("problem_set__course").filter(pk=job_id).first():
        issue(job.problem_set, job.student_id, Purpose.GRADED)
        GenerationJob.finish(job_id)


generate_problem_sets = task_for(GenerationJob, _generate)
