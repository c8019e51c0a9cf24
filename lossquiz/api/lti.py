from typing import Any

from django.db.models import QuerySet
from ninja import Field, Schema

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.request import Request
from lossquiz.api.routing import Router
from lossquiz.api.schemas import showing
from lossquiz.lti import monitoring, people, platforms, registration
from lossquiz.lti.models import Context, Link, Person, Platform, Score

router = Router(__name__, tags=["lti"])


class InvitationIn(Schema):
    name: str
    private_address: str = Field("", max_length=200)


@showing(Platform, "id site.name issuer client_id")
class PlatformOut(Schema):
    deployments: dict[str, bool] = Field(description="Whether each is approved")

    @staticmethod
    def resolve_deployments(platform: Platform) -> dict[str, bool]:
        return {each.lms_id: each.is_approved for each in platform.deployments.all()}


@showing(Context, "id title has_roster roster_read_at roster_problem")
class ContextOut(Schema):
    is_reading: bool


@showing(Person, "id name email")
class MatchOut(Schema):
    lookalike: str = Field(alias="lookalike.user.username")


class MatchIn(Schema):
    same: bool


@showing(Link, "id title page")
class LinkOut(Schema):
    problem_set: int | None
    has_column: bool
    scores: dict[str, int]


@showing(Score, "id person.member.user.username cause points out_of stamped_at")
class CellOut(Schema):
    status: str


class ResendIn(Schema):
    score: int | None = Field(None, ge=0, lt=2**63)
    only_failed: bool = False


router.forward("GET /courses/{id:id}/lms/contexts", "list_contexts", monitoring.contexts, list[ContextOut])
router.forward("GET /courses/{id:id}/lms/matches", "list_matches", monitoring.matches, list[MatchOut])
router.forward(
    "GET /courses/{id:id}/lms/links/{id:link_id}/scores", "list_lms_scores", monitoring.scores, list[CellOut]
)


@router.get("/lti/platforms", response=list[PlatformOut])
def list_platforms(request: Request) -> QuerySet[Platform]:
    require_admin(request.user)
    return platforms.registered()


@router.post("/lti/invitations")
def invite_platform(request: Request, body: InvitationIn) -> dict[str, str]:
    require_admin(request.user)
    return {"url": registration.address_of(registration.invite(body.name, body.private_address))}


@router.post("/courses/{id:id}/lms/sync")
def sync_rosters(request: Request, id: int) -> dict[str, int]:
    return {"queued": monitoring.sync_rosters(request.user, id)}


@router.post("/courses/{id:id}/lms/matches/{id:match_id}")
def decide_match(request: Request, id: int, match_id: int, body: MatchIn) -> dict[str, int]:
    return {"decided": people.decide(request.user, id, [match_id], is_same=body.same)}


@router.get("/courses/{id:id}/lms/links", response=list[LinkOut])
def list_links(request: Request, id: int) -> list[dict[str, Any]]:
    return [
        {**vars(link), "problem_set": link.problem_set_id, "has_column": bool(link.column_key), "scores": tally}
        for link, tally in monitoring.tallied_links(request.user, id)
    ]


@router.post("/courses/{id:id}/lms/links/{id:link_id}/resend")
def resend_scores(request: Request, id: int, link_id: int, body: ResendIn) -> dict[str, int]:
    return {"queued": monitoring.resend(request.user, id, link_id, body.score, only_failed=body.only_failed)}
