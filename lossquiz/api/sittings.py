"""Dates for sections and groups, and watching over an exam."""

from datetime import datetime
from functools import partial
from typing import Any

from ninja import Field, Schema
from pydantic import AwareDatetime

from lossquiz.accounts.request import Request
from lossquiz.api.corrections import id_of
from lossquiz.api.previews import PREVIEWED, made_or_previewed
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Line, Prose, showing
from lossquiz.assessment.building import sittings
from lossquiz.assessment.classroom import news
from lossquiz.assessment.invigilation import room, services
from lossquiz.assessment.problemsets.access import assignment_of, problem_set_for, require_not_excused
from lossquiz.assessment.problemsets.windows import Sitting

router = Router(__name__, tags=["sitting"])


class SittingFields(Schema):
    name: Line
    sections: list[Line] = []
    students: list[Line] = []  # usernames
    opens_at: AwareDatetime | None = None
    due_at: AwareDatetime | None = None
    access_code: Line = ""


class TimetableOut(Schema):
    sittings: list[SittingFields]
    only_sittings: bool = False


class TimetableIn(TimetableOut):
    reopen: bool = False


@showing(room.Seat, "assignment.member.user.username assignment.member.user.name assignment.started_at")
@showing(room.Seat, "sitting seconds_left saved_at devices assignment.switched_at assignment.wrong_codes")
class SeatOut(Schema):
    state: room.State


class MinutesIn(Schema):
    minutes: int
    username: Line | None = Field(None, description="Without it, all who are sitting the exam now.")
    sitting: Line = ""


class AnnouncementIn(Schema):
    text: Prose


class AnnouncementOut(Schema):
    at: datetime
    text: str


router.forward("POST /problem-sets/{id:id}/announcements", "announce", services.announce, NO_CONTENT, AnnouncementIn)


@router.get("/problem-sets/{id:id}/sittings", response=TimetableOut)
def get_sittings(request: Request, id: int) -> dict[str, Any]:
    planned, only_sittings, _ = sittings.timetable(request.user, id)
    shown = [each.sitting._asdict() | {"students": each.students} for each in planned]
    return {"sittings": shown, "only_sittings": only_sittings}


@router.put("/problem-sets/{id:id}/sittings", response={200: TimetableOut, **PREVIEWED})
def arrange_sittings(request: Request, id: int, body: TimetableIn, preview: bool = False) -> Any:
    planned = [
        sittings.Planned(Sitting(**each.model_dump(exclude={"students"})), each.students) for each in body.sittings
    ]
    change = partial(sittings.arrange, request.user, id, planned, only_sittings=body.only_sittings, reopen=body.reopen)
    return made_or_previewed(request, preview, change, lambda _: get_sittings(request, id))


@router.get("/problem-sets/{id:id}/seats", response=list[SeatOut])
def list_seats(request: Request, id: int, sitting: str = "") -> list[room.Seat]:
    return room.seats(room.exam_for(request.user, id), sitting)


@router.post("/problem-sets/{id:id}/minutes", response={200: dict[str, int], **PREVIEWED})
def add_minutes(request: Request, id: int, body: MinutesIn, preview: bool = False) -> Any:
    student_id = None if body.username is None else id_of(body.username)
    change = partial(services.add_minutes, request.user, id, body.minutes, student_id, body.sitting)
    return made_or_previewed(request, preview, change, lambda count: {"students": count})


@router.get("/problem-sets/{id:id}/announcements", response=list[AnnouncementOut])
def list_announcements(request: Request, id: int) -> list[dict[str, Any]]:
    problem_set, member = problem_set_for(request.user, id)
    if member.is_staff:
        return news.announcements_since(0, problem_set.announcements, problem_set.course.time_zone)
    require_not_excused(assignment := assignment_of(problem_set, member))
    return news.announcements_for(assignment) if assignment.started_at else []
