from ninja import Field, Router, Schema

from lossquiz.accounts.request import Request
from lossquiz.api.problem_sets import ProblemSetOut
from lossquiz.assessment.problemsets.models import MOST_ITEMS, ProblemSet
from lossquiz.core.ui.links import public_url
from lossquiz.reports.insight import services
from lossquiz.reports.insight.mistakes import Example, Finding
from lossquiz.reports.insight.stuck import StuckStudent

router = Router(tags=["insight"])


class DistributionOut(Schema):
    students: int
    mean: float | None
    quartiles: list[float]
    bins: list[int]


class SectionOut(Schema):
    name: str
    scores: DistributionOut


class ProblemSetScoresOut(SectionOut):
    problem_set: int


class QuestionStatsOut(Schema):
    item: int
    problem_set: int
    position: int
    family: str
    title: str
    students: int
    mean: float | None
    first_try: float | None
    difficulty: float | None
    discrimination: float | None
    flags: list[str]


class MasteryOut(Schema):
    topic: str
    mean: float | None
    secure: int
    developing: int
    weak: int


class FindingOut(Schema):
    mistake: str
    name: str
    family: str
    part: str
    item: int
    problem_set: int
    students: int
    answered: int
    share: float
    still_wrong: int
    example: Example
    lesson: str | None

    @staticmethod
    def resolve_lesson(finding: Finding) -> str | None:
        if not (passage := finding.passage):
            return None
        return public_url("lesson", passage.slug, fragment=passage.anchor or None)


class UnreadOut(Schema):
    id: int
    title: str


class ReportOut(Schema):
    students: int
    sampled: int
    unread: list[UnreadOut]
    pending: int
    sections: list[str]
    scores: DistributionOut
    by_section: list[SectionOut]
    by_problem_set: list[ProblemSetScoresOut]
    questions: list[QuestionStatsOut]
    topics: list[MasteryOut]
    mistakes: list[FindingOut]
    unexplained: list[FindingOut]
    stuck: list[StuckStudent]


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
