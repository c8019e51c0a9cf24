from datetime import datetime
from decimal import Decimal
from typing import Annotated

from django.db.models import QuerySet
from ninja import Field, Router, Schema
from ninja.pagination import paginate
from pydantic import AwareDatetime, StringConstraints

from exercises.families import USUAL_LEVEL, Family, catalogue
from exercises.ready_sets import ReadySet, ready_sets
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.courses.access import membership
from lossquiz.problemsets import services
from lossquiz.problemsets.access import problem_set_for, problem_sets_of
from lossquiz.problemsets.models import ProblemSet

router = Router(tags=["problem sets"])


class FamilyOut(Schema):
    id: str
    title: str
    topic: str
    summary: str
    levels: list[str]
    options: dict[str, list[str]]

    @staticmethod
    def resolve_options(family: Family) -> dict[str, list[str]]:
        return {name: list(option.values) for name, option in family.options.items()}


class ReadySetOut(Schema):
    id: str
    title: str
    summary: str


class ItemIn(Schema):
    family: str = Field(max_length=64)
    points: Decimal = services.DEFAULT_POINTS
    level: int = USUAL_LEVEL
    options: dict[str, str] = {}


class ProblemSetIn(Schema):
    title: Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f]*$")]
    items: list[ItemIn]
    attempts: int | None = None
    opens_at: AwareDatetime | None = None
    due_at: AwareDatetime | None = None


class ProblemSetOut(Schema):
    id: int
    title: str
    points: float
    attempts: int | None
    opens_at: datetime | None
    due_at: datetime | None
    published_at: datetime | None


class ProgressOut(Schema):
    students: int
    ready: int
    failed: int


@router.get("/families", response=list[FamilyOut])
@paginate(Paging)
def list_families(request: Request) -> list[Family]:
    return list(catalogue().values())


@router.get("/ready-sets", response=list[ReadySetOut])
@paginate(Paging)
def list_ready_sets(request: Request) -> list[ReadySet]:
    return list(ready_sets().values())


@router.post("/courses/{id:id}/ready-sets/{ready_set}", response=ProblemSetOut)
def adopt_ready_set(request: Request, id: int, ready_set: str) -> ProblemSet:
    return services.adopt(request.user, id, ready_set)


@router.get("/courses/{id:id}/problem-sets", response=list[ProblemSetOut])
@paginate(Paging)
def list_problem_sets(request: Request, id: int) -> QuerySet[ProblemSet]:
    return problem_sets_of(membership(request.user, id))


@router.post("/courses/{id:id}/problem-sets", response=ProblemSetOut)
def create_problem_set(request: Request, id: int, body: ProblemSetIn) -> ProblemSet:
    items = [services.Wanted(**item.model_dump()) for item in body.items]
    return services.create_problem_set(request.user, id, items, **body.model_dump(exclude={"items"}))


@router.get("/problem-sets/{id:id}", response=ProblemSetOut)
def get_problem_set(request: Request, id: int) -> ProblemSet:
    return problem_set_for(request.user, id)[0]


@router.post("/problem-sets/{id:id}/publish", response=ProgressOut)
def publish(request: Request, id: int) -> services.Progress:
    services.publish(request.user, id)
    return services.progress(request.user, id)


@router.get("/problem-sets/{id:id}/progress", response=ProgressOut)
def get_progress(request: Request, id: int) -> services.Progress:
    return services.progress(request.user, id)
