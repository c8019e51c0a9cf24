from typing import Any

from django.db import transaction

from lossquiz.assessment.grading.models import Rubric, RubricItem
from lossquiz.assessment.problemsets import library
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import SETTINGS, require_likely
from lossquiz.assessment.problemsets.terms import days_later
from lossquiz.assessment.problemsets.windows import Sitting
from lossquiz.courses.models import Course

ITEM_FIELDS = "family", "level", "options", "justification", "position", "points", "weights", "corrections"


@transaction.atomic
def copy_problem_set(problem_set: ProblemSet, course: Course, days: int = 0) -> ProblemSet:
    """Copies a set as a draft with a new secret and nobody's work. Dates move by whole days on the wall clock."""
    settings = {name: getattr(problem_set, name) for name in SETTINGS}

    def moved(dated: ProblemSet | Sitting) -> dict[str, Any]:
        zone, dates = problem_set.course.time_zone, {"opens_at": dated.opens_at, "due_at": dated.due_at}
        later = {name: date and days_later(date, days, zone) for name, date in dates.items()}
        require_likely(*later.values())
        return later

    sittings = [each._replace(**moved(each)).stored() for each in problem_set.timetable]
    settings |= moved(problem_set) | {"sittings": sittings, "only_sittings": problem_set.only_sittings}
    copy = ProblemSet.objects.create(course=course, title=problem_set.title, **settings)
    Item.objects.bulk_create(
        Item(problem_set=copy, family=library.carried(fields.pop("family"), course.pk), **fields)
        for fields in problem_set.items.values(*ITEM_FIELDS)
    )
    items = {item.position: item for item in copy.items.all()}
    for rubric in Rubric.objects.filter(item__problem_set=problem_set).select_related("item"):
        new = items[rubric.item.position].rubrics.create(part=rubric.part, starts_full=rubric.starts_full)
        RubricItem.objects.bulk_create(RubricItem(rubric=new, **each) for each in rubric.items.values("text", "points"))
    return copy
