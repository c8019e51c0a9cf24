from decimal import Decimal
from functools import partial
from typing import Any

from django.db.models import QuerySet
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from exercises.questions.notation import USUAL
from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.api.previews import PREVIEWED, previewed
from lossquiz.api.text import Text
from lossquiz.assessment.building import course_settings
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.models import Membership, Role
from lossquiz.courses.searching import matching
from lossquiz.rosters import enrolment

router = Router(tags=["courses"])


class CourseIn(Schema):
    title: Text
    time_zone: Text = "UTC"
    notation: Text = USUAL
    late_days: int = 0


class CourseChanges(Schema):
    title: Text | None = None
    time_zone: Text | None = None
    notation: Text | None = None
    late_days: int | None = None


class CourseOut(Schema):
    id: int = Field(alias="course.id")
    title: str = Field(alias="course.title")
    time_zone: str = Field(alias="course.time_zone")
    notation: str = Field(alias="course.notation")
    late_days: int = Field(alias="course.late_days")
    role: str


class MemberChanges(Schema):
    role: Role | None = None
    section: Text | None = None
    time_factor: Decimal | None = None
    dropped: bool | None = None


class MemberOut(Schema):
    id: int
    user_id: int
    username: str = Field(alias="user.username")
    name: str = Field(alias="user.name")
    email: str = Field(alias="user.email")
    role: str
    section: str
    time_factor: float
    login: str
    student_number: str
    is_test: bool
    is_invited: bool
    dropped: bool

    @staticmethod
    def resolve_dropped(member: Membership) -> bool:
        return member.dropped_at is not None


@router.get("/courses", response=list[CourseOut])
@paginate(Paging)
def list_courses(request: Request) -> QuerySet[Membership]:
    return services.memberships_of(request.user)


@router.post("/courses", response=CourseOut)
def create_course(request: Request, body: CourseIn) -> Membership:
    return membership(request.user, services.create_course(request.user, **body.model_dump()).pk)


@router.get("/courses/{id:id}", response=CourseOut)
def get_course(request: Request, id: int) -> Membership:
    return membership(request.user, id)


@router.patch("/courses/{id:id}", response={200: CourseOut, **PREVIEWED})
def update_course(request: Request, id: int, body: CourseChanges, preview: bool = False) -> Any:
    change = partial(course_settings.update_course, request.user, id, **body.model_dump(exclude_none=True))
    if preview:
        return previewed(request, change)
    change()
    return membership(request.user, id)


@router.get("/courses/{id:id}/members", response=list[MemberOut])
@paginate(Paging)
def list_members(
    request: Request, id: int, search: str = "", section: str = "", dropped: bool = False
) -> QuerySet[Membership]:
    return matching(services.members(request.user, id, dropped=dropped), search, section)


@router.patch("/courses/{id:id}/members/{id:member_id}", response={200: MemberOut, **PREVIEWED})
def update_member(request: Request, id: int, member_id: int, body: MemberChanges, preview: bool = False) -> Any:
    change = partial(enrolment.update_member, request.user, id, member_id, **body.model_dump(exclude_none=True))
    return previewed(request, change) if preview else change()
