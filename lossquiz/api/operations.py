from datetime import datetime

from ninja import Router, Schema

from lossquiz.accounts.request import Request
from lossquiz.ops.operations import services
from lossquiz.ops.operations.queues import Queue

router = Router(tags=["operations"])


class StatusOut(Schema):
    release: str
    problems: list[str]
    oldest_ungraded_at: datetime | None
    queues: list[Queue]
    failed_sends: list[services.FailedSends]
    sends_being_retried: int
    free_bytes: int | None
    redis_answers: bool | None


class RetriedOut(Schema):
    count: int


@router.get("/status", response=StatusOut)
def get_status(request: Request) -> services.Status:
    return services.status(request.user)


@router.post("/status/jobs/{kind}/retry", response=RetriedOut)
def retry_failed_jobs(request: Request, kind: str) -> dict[str, int]:
    return {"count": services.retry(request.user, kind)}


@router.post("/status/scores/resend", response=RetriedOut)
def resend_failed_scores(request: Request) -> dict[str, int]:
    return {"count": services.resend(request.user)}
