from django.db.models import QuerySet
from django.http import HttpResponse
from ninja import Field, Router, Schema
from ninja.pagination import paginate

from lossquiz.accounts.request import Request
from lossquiz.api.paging import Paging
from lossquiz.courses import services
from lossquiz.courses.models import Membership
from lossquiz.gradebook.export import to_csv
from lossquiz.gradebook.services import gradebook
from lossquiz.refusal import Refusal

router = Router(tags=["courses"])


class CourseOut(Schema):
    id: int = Field(alias="course.id")
    title: str = Field(alias="course.title")
    time_zone: str = Field(alias="course.time_zone")
    notation: str = Field(alias="course.notation")
    role: str


class MemberOut(Schema):
    username: str = Field(alias="user.username")
    name: str = Field(alias="user.name")
    email: str = Field(alias="user.email")
    role: str


@router.get("/courses", response=list[CourseOut])
@paginate(Paging)
def list_courses(request: Request) -> QuerySet[Membership]:
    return services.memberships_of(request.user)


@router.get("/courses/{id:id}/members", response=list[MemberOut])
@paginate(Paging)
def list_members(request: Request, id: int) -> QuerySet[Membership]:
    return services.members(request.user, id)


@router.get("/courses/{id:id}/gradebook.csv")
def download_gradebook(request: Request, id: int, layout: str | None = None) -> HttpResponse:
    book = gradebook(request.user, id)
    if layout:
        raise Refusal("There is only the plain layout. Leave out `layout`.")
    return HttpResponse(to_csv(book), content_type="text/csv; charset=utf-8")
