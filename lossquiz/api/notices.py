from datetime import datetime

from django.conf import settings
from django.db import transaction
from ninja import Field, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.routing import NO_CONTENT, Router
from lossquiz.notices import services
from lossquiz.notices.finding import Notice, notices_of

router = Router(__name__, tags=["notices"])


class NoticeOut(Schema):
    key: str
    kind: str = Field(description="`due`, `results`, `dates`, `mark`, `reply`, `reviews` or `scores`")
    course_id: int = Field(alias="course.id")
    text: str
    url: str
    at: datetime

    @staticmethod
    def resolve_url(notice: Notice) -> str:
        return settings.PUBLIC_URL + notice.path


class ChoicesIn(Schema):
    email: bool | None = None
    calendar: bool | None = None


class ChoicesOut(Schema):
    email: bool
    email_failed: bool
    calendar_url: str | None


router.forward("GET /me/notices", "list_notices", notices_of, list[NoticeOut])
router.forward("DELETE /me/notices/{key}", "dismiss_notice", services.dismiss, NO_CONTENT)
router.forward("GET /me/notice-choices", "get_notice_choices", services.choices_of, ChoicesOut)


@router.patch("/me/notice-choices", response=ChoicesOut)
@transaction.atomic
def choose_notices(request: Request, body: ChoicesIn) -> dict[str, object]:
    for choose, is_wanted in (services.want_email, body.email), (services.want_calendar, body.calendar):
        if is_wanted is not None:
            choose(request.user, is_wanted)
    return services.choices_of(request.user)
