from datetime import datetime

from ninja import Field, File, Form, Schema, UploadedFile

from lossquiz.accounts.request import Request
from lossquiz.api.courses import CourseOut, MemberOut
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.api.schemas import Text, showing
from lossquiz.core.refusal import Refusal
from lossquiz.courses.access import membership
from lossquiz.courses.files import uploaded_sheets
from lossquiz.courses.models import INSTRUCTORS, Membership
from lossquiz.rosters import invitations, new_term, privacy
from lossquiz.rosters.importing import Line, Plan, import_roster, plan_import
from lossquiz.rosters.links import link_for
from lossquiz.rosters.merging import services as merging
from lossquiz.rosters.reading.people import read_people
from lossquiz.rosters.reading.table import find_table, with_columns
from lossquiz.rosters.reading.unread import doubts

router = Router(__name__, tags=["rosters"])


@showing(Line, "row outcome member.user.username member.user.name")
class LineOut(Schema):
    """One row of the roster, and what it does."""


@showing(Plan, "added skipped notes")
class PlanOut(Schema):
    people: list[LineOut] = Field(alias="lines")
    missing: list[str]

    @staticmethod
    def resolve_missing(plan: Plan) -> list[str]:
        return [member.user.username for member in plan.missing]


class InvitationOut(Schema):
    member_id: int = Field(alias="pk")
    username: str = Field(alias="user.username")
    name: str = Field(alias="user.name")
    email: str = Field(alias="listed_email")
    link: str

    @staticmethod
    def resolve_link(member: Membership, context: dict[str, Request]) -> str:
        return link_for(member, context["request"].user)


class FailureOut(Schema):
    member_id: int
    name: str = Field(alias="member.user.name")
    cause: str = Field(alias="failure")


@showing(invitations.MailingStatus, "invited mailed sending failed")
class MailingOut(Schema):
    failures: list[FailureOut]


class MergeIn(Schema):
    counts: dict[int, int] = Field(
        {}, description="For each problem set with `needs_choice`, the member whose work counts"
    )


class MergedGradeOut(Schema):
    points: float | None
    excused: bool


class SideOut(Schema):
    has_work: bool
    started_at: datetime | None = Field(None, alias="assignment.started_at")
    before: MergedGradeOut
    after: MergedGradeOut


@showing(merging.Line, "problem_set.id problem_set.title needs_choice")
class MergeLineOut(Schema):
    kept: SideOut
    other: SideOut


class MergePreviewOut(Schema):
    closes_account: bool
    problem_sets: list[MergeLineOut] = Field(alias="lines")


class CopyIn(Schema):
    title: Text
    days: int = 0


router.forward("GET /courses/{id:id}/invitations", "list_invitations", invitations.invitees, list[InvitationOut])
router.forward("GET /courses/{id:id}/invitations/mail", "get_mailing", invitations.progress, MailingOut)
router.forward(
    "GET /courses/{id:id}/members/{id:member_id}/merge/{id:other_id}", "preview_merge", merging.preview, MergePreviewOut
)
router.forward("GET /me/data", "export_own_data", privacy.export_own)
router.forward("GET /courses/{id:id}/members/{id:member_id}/data", "export_member_data", privacy.export_member)
router.forward("GET /accounts/{id:id}/data", "export_account_data", privacy.export_account)


@router.post("/courses/{id:id}/roster", response=PlanOut)
def post_roster(
    request: Request,
    id: int,
    file: File[UploadedFile | None] = None,
    columns: Form[list[str] | None] = None,
    ignore: Form[list[str] | None] = None,
    encoding: Form[str] = "",
    preview: bool = False,
    drop_missing: bool = False,
) -> Plan:
    """Imports a roster. `columns`, such as `email=Courriel`, say what columns mean, and `ignore` leaves some out."""
    membership(request.user, id, INSTRUCTORS)
    found = find_table(sheets := uploaded_sheets(file, encoding=encoding))
    ignored = [found.column_called(heading) for heading in ignore or []]
    table = with_columns(found, columns or [], ignored)
    roster = read_people(table)
    if doubtful := doubts(table, [*found.columns.values(), *ignored]):
        advice = "Give it in a `columns` field, such as `number=HEADING`, or send the heading in an `ignore` field."
        raise Refusal(" ".join([*doubtful, advice]))
    if (guess := sheets[0].guess) and not encoding:
        roster.notes.append(f"{guess} If that is wrong, send it again with `encoding`.")
    if preview:
        return plan_import(request.user, id, roster)
    return import_roster(request.user, id, roster, drop_missing=drop_missing)


@router.post("/courses/{id:id}/invitations/mail", response=MailingOut)
def mail_invitations(request: Request, id: int) -> invitations.MailingStatus:
    invitations.mail(request.user, id)
    return invitations.progress(request.user, id)


@router.post("/courses/{id:id}/copy", response=CourseOut)
def copy_course(request: Request, id: int, body: CopyIn) -> Membership:
    return membership(request.user, new_term.copy_course(request.user, id, body.title, body.days).pk)


@router.post("/courses/{id:id}/members/{id:member_id}/merge/{id:other_id}", response=MemberOut)
def merge_members(request: Request, id: int, member_id: int, other_id: int, body: MergeIn) -> Membership:
    """Merges the other member into this one."""
    return merging.merge_members(request.user, id, member_id, other_id, body.counts)


@router.delete("/courses/{id:id}/members/{id:member_id}/data", response=NO_CONTENT)
def erase_member_data(request: Request, id: int, member_id: int, confirm: str = "") -> None:
    privacy.erase_member(request.user, id, member_id, confirm)


@router.delete("/accounts/{id:id}/data", response=NO_CONTENT)
def erase_account_data(request: Request, id: int, confirm: str = "") -> None:
    privacy.erase_account(request.user, id, confirm)
