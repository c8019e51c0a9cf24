from lossquiz.core.work.jobs import task_for
from lossquiz.reports.insight.models import SummaryJob
from lossquiz.reports.insight.summaries import refresh


def _summarise(job_id: int) -> None:
    if job := SummaryJob.objects.filter(pk=job_id).first():
        refresh(job.assignment_ids)
        SummaryJob.finish(job_id)


summarise_batches = task_for(SummaryJob, _summarise)
