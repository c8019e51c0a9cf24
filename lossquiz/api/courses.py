from decimal import Decimal
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from ninja import Field, Schema

from exercises.questions.notation import USUAL
from exercises.questions.words import WORDS
from lossquiz.accounts.request import Request
from lossquiz.api.previews import PREVIEWED, made_or_previewed
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Text, showing
from lossquiz.assessment.building import course_settings
from lossquiz.courses import services
from lossquiz.courses.access import membership
from lossquiz.courses.models import Membership, Role
from lossquiz.courses.searching import matching
from lossquiz.rosters import end_of_term, enrolment, handing_over

router = Router(__name__, tags=["courses"])


class CourseIn(Schema):
    title: Text
    time_zone: Text = "UTC"
    notation: Text = USUAL
    word_for_reading: Text = WORDS["word_for_reading"][0]
    word_for_risk: Text = WORDS["word_for_risk"][0]
    word_for_squared_risk: Text = WORDS["word_for_squared_risk"][0]
    late_days: int = 0


class CourseChanges(Schema):
    title: Text | None = None
    time_zone: Text | None = None
    notation: Text | None = None
    word_for_reading: Text | None = None
    word_for_risk: Text | None = None
    word_for_squared_risk: Text | None = None
    late_days: int | None = None
    archived: bool | None = None


@showing(
    Membership,
    " ".join(f"course.{name}" for name in ("id", "title", "time_zone", "notation", *WORDS, "late_days")) + " role",
)
class CourseOut(Schema):
    """A course, with the caller's role in it."""

    archived: bool = Field(alias="course.is_archived")


class HandOverIn(Schema):
    username: Text
    keep_instructors: bool = False


class MemberChanges(Schema):
    role: Role | None = None
    section: Text | None = None
    time_factor: Decimal | None = None
    dropped: bool | None = None


@showing(Membership, "id user_id role section time_factor login student_number is_test is_invited")
class MemberOut(Schema):
    username: str = Field(alias="user.username")
    name: str = Field(alias="user.name")
    email: str = Field(alias="user.email")
    dropped: bool

    @staticmethod
    def resolve_dropped(member: Membership) -> bool:
        return member.dropped_at is not None


router.forward("GET /courses", "list_courses", services.memberships_of, list[CourseOut])
router.forward("GET /courses/{id:id}", "get_course", membership, CourseOut)


@router.post("/courses", response=CourseOut)
def create_course(request: Request, body: CourseIn) -> Membership:
    return membership(request.user, services.create_course(request.user, **body.model_dump()).pk)


@router.patch("/courses/{id:id}", response={200: CourseOut, **PREVIEWED})
def update_course(request: Request, id: int, body: CourseChanges, preview: bool = False) -> Any:
    @transaction.atomic
    def change() -> None:
        course_settings.update_course(request.user, id, **body.model_dump(exclude_none=True, exclude={"archived"}))
        if body.archived is not None:
            end_of_term.archive(request.user, id, archived=body.archived)

    return made_or_previewed(request, preview, change, lambda _: membership(request.user, id))


@router.delete("/courses/{id:id}", response=NO_CONTENT)
def delete_course(request: Request, id: int, confirm: str = "") -> None:
    """Deletes the course and all work in it. `confirm` must be its title."""
    end_of_term.delete(request.user, id, confirm)


router.forward("POST /courses/{id:id}/hand-over", "hand_over", handing_over.hand_over, MemberOut, HandOverIn)


@router.get("/courses/{id:id}/members", response=list[MemberOut])
def list_members(
    request: Request, id: int, search: str = "", section: str = "", dropped: bool = False
) -> QuerySet[Membership]:
    return matching(services.members(request.user, id, dropped=dropped), search, section)


@router.patch("/courses/{id:id}/members/{id:member_id}", response={200: MemberOut, **PREVIEWED})
def update_member(request: Request, id: int, member_id: int, body: MemberChanges, preview: bool = False) -> Any:
    change = partial(enrolment.update_member, request.user, id, member_id, **body.model_dump(exclude_none=True))
    return made_or_previewed(request, preview, change)
