from ninja import Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import showing
from lossquiz.ops.operations import services
from lossquiz.ops.operations.services import Status

router = Router(__name__, tags=["operations"])


@showing(Status, "release problems oldest_ungraded_at queues failed_sends sends_being_retried free_bytes redis_answers")
class StatusOut(Schema):
    """The site's health."""


class RetriedOut(Schema):
    count: int


router.forward("GET /status", "get_status", services.status, StatusOut)


@router.post("/status/jobs/{kind}/retry", response=RetriedOut)
def retry_failed_jobs(request: Request, kind: str) -> dict[str, int]:
    return {"count": services.retry(request.user, kind)}


@router.post("/status/scores/resend", response=RetriedOut)
def resend_failed_scores(request: Request) -> dict[str, int]:
    return {"count": services.resend(request.user)}
