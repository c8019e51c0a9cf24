from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.lti import monitoring, people, platforms, registration
from lossquiz.lti.models import Context, Person, Platform, Score

router = Router(tags=["lti"])


class InvitationIn(Schema):
    name: str
    private_address: str = Field("", max_length=200)


class PlatformOut(Schema):
    id: int
    name: str = Field(alias="site.name")
    issuer: str
    client_id: str
    deployments: dict[str, bool] = Field(description="Whether each is approved")

    @staticmethod
    def resolve_deployments(platform: Platform) -> dict[str, bool]:
        return {each.lms_id: each.is_approved for each in platform.deployments.all()}


class ContextOut(Schema):
    id: int
    title: str
    has_roster: bool
    is_reading: bool
    roster_read_at: datetime | None
    roster_problem: str


class MatchOut(Schema):
    id: int
    name: str
    email: str
    lookalike: str = Field(alias="lookalike.user.username")


class MatchIn(Schema):
    same: bool


class LinkOut(Schema):
    id: int
    title: str
    problem_set: int | None
    page: str
    has_column: bool
    scores: dict[str, int]


class CellOut(Schema):
    id: int
    username: str = Field(alias="person.member.user.username")
    status: str
    cause: str
    points: float | None
    out_of: float | None
    stamped_at: datetime | None


class ResendIn(Schema):
    score: int | None = Field(None, ge=0, lt=2**63)
    only_failed: bool = False


@router.get("/lti/platforms", response=list[PlatformOut])
@paginate(Paging)
def list_platforms(request: Request) -> QuerySet[Platform]:
    require_admin(request.user)
    return platforms.registered()


@router.post("/lti/invitations")
def invite_platform(request: Request, body: InvitationIn) -> dict[str, str]:
    require_admin(request.user)
    return {"url": registration.address_of(registration.invite(body.name, body.private_address))}


@router.get("/courses/{id:id}/lms/contexts", response=list[ContextOut])
@paginate(Paging)
def list_contexts(request: Request, id: int) -> QuerySet[Context]:
    return monitoring.contexts(request.user, id)


@router.post("/courses/{id:id}/lms/sync")
def sync_rosters(request: Request, id: int) -> dict[str, int]:
    return {"queued": monitoring.sync_rosters(request.user, id)}


@router.get("/courses/{id:id}/lms/matches", response=list[MatchOut])
@paginate(Paging)
def list_matches(request: Request, id: int) -> QuerySet[Person]:
    return monitoring.matches(request.user, id)


@router.post("/courses/{id:id}/lms/matches/{id:match_id}")
def decide_match(request: Request, id: int, match_id: int, body: MatchIn) -> dict[str, int]:
    return {"decided": people.decide(request.user, id, [match_id], is_same=body.same)}


@router.get("/courses/{id:id}/lms/links", response=list[LinkOut])
@paginate(Paging)
def list_links(request: Request, id: int) -> list[dict[str, Any]]:
    return [
        {**vars(link), "problem_set": link.problem_set_id, "has_column": bool(link.column_key), "scores": tally}
        for link, tally in monitoring.tallied_links(request.user, id)
    ]


@router.get("/courses/{id:id}/lms/links/{id:link_id}/scores", response=list[CellOut])
@paginate(Paging)
def list_lms_scores(request: Request, id: int, link_id: int) -> QuerySet[Score]:
    return monitoring.scores(request.user, id, link_id)


@router.post("/courses/{id:id}/lms/links/{id:link_id}/resend")
def resend_scores(request: Request, id: int, link_id: int, body: ResendIn) -> dict[str, int]:
    return {"queued": monitoring.resend(request.user, id, link_id, body.score, only_failed=body.only_failed)}
