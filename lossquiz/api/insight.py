from ninja import Field, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.problem_sets import ProblemSetOut
from lossquiz.api.routing import Router
from lossquiz.api.schemas import showing
from lossquiz.assessment.problemsets.models import MOST_ITEMS, ProblemSet
from lossquiz.core.ui.links import public_url
from lossquiz.reports.insight import services
from lossquiz.reports.insight.mistakes import Finding
from lossquiz.reports.insight.scores import QuestionStats
from lossquiz.reports.insight.statistics import Distribution

router = Router(__name__, tags=["insight"])


class SectionOut(Schema):
    name: str
    scores: Distribution


class ProblemSetScoresOut(SectionOut):
    problem_set: int


@showing(
    QuestionStats, "item problem_set position family title students mean first_try difficulty discrimination flags"
)
class QuestionStatsOut(Schema):
    """How the class did on one question."""


@showing(Finding, "mistake name family part item problem_set students answered share still_wrong example")
class FindingOut(Schema):
    lesson: str | None

    @staticmethod
    def resolve_lesson(finding: Finding) -> str | None:
        if not (passage := finding.passage):
            return None
        return public_url("lesson", passage.slug, fragment=passage.anchor or None)


@showing(services.Report, "students pending sections scores topics stuck")
class ReportOut(Schema):
    # Programs that were written for 0.1.0, which sampled a large course, read these two.
    sampled: int = Field(alias="students")
    unread: list[int] = []
    by_section: list[SectionOut]
    by_problem_set: list[ProblemSetScoresOut]
    questions: list[QuestionStatsOut]
    mistakes: list[FindingOut]
    unexplained: list[FindingOut]


class FollowUpIn(Schema):
    items: list[int] = Field(max_length=MOST_ITEMS)


@router.get("/courses/{id:id}/insight", response=ReportOut)
def course_insight(request: Request, id: int, section: str = "") -> services.Report:
    return services.course_report(request.user, id, section)


@router.get("/problem-sets/{id:id}/insight", response=ReportOut)
def problem_set_insight(request: Request, id: int, section: str = "") -> services.Report:
    return services.problem_set_report(request.user, id, section)


@router.post("/courses/{id:id}/insight/follow-up", response=ProblemSetOut)
def make_follow_up(request: Request, id: int, body: FollowUpIn) -> ProblemSet:
    return services.follow_up(request.user, id, body.items)
