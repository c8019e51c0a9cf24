from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.db import transaction

from lossquiz.accounts.models import User
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.core.refusal import Refusal
from lossquiz.courses.forms import checked
from lossquiz.courses.models import Course
from lossquiz.courses.services import locked_course
from lossquiz.reports.gradebook.models import Category, Placement
from lossquiz.reports.gradebook.totals import Weighting

MOST_CATEGORIES = 20


class CategoryForm(forms.Form):
    name = forms.CharField(max_length=100)
    weight = forms.DecimalField(min_value=0, max_value=1000, decimal_places=2)
    drop_lowest = forms.IntegerField(min_value=0, max_value=100, required=False)

    def clean_drop_lowest(self) -> int:
        return self.cleaned_data["drop_lowest"] or 0


def weightings_of(course_id: int) -> list[Weighting]:
    return [
        Weighting(each.name, each.weight, sorted(placed.pk for placed in each.placements.all()), each.drop_lowest)
        for each in Category.objects.filter(course_id=course_id).prefetch_related("placements")
    ]


@transaction.atomic
def set_weightings(user: User, course_id: int, weightings: Sequence[Weighting]) -> None:
    """Replaces the course's categories. With none, the total is by points."""
    course = locked_course(user, course_id)
    if len(weightings) > MOST_CATEGORIES:
        raise Refusal(f"A course can have at most {MOST_CATEGORIES} categories.")
    cleaned = [replace(each, **checked(CategoryForm, _settings(each))) for each in weightings]
    placed = [id for each in weightings for id in each.problem_sets]
    if strangers := set(placed) - set(course.problem_sets.values_list("pk", flat=True)):
        raise Refusal(f"Problem set {min(strangers)} is not in this course.")
    if len(set(placed)) < len(placed):
        raise Refusal("A problem set can be in only one category.")
    if weightings and not any(each.weight for each in weightings):
        raise Refusal("Give at least one category a weight above 0.")
    course.categories.all().delete()
    _store(course, cleaned)


def copy_weights(source: Course, course: Course, problem_sets: Mapping[int, ProblemSet]) -> None:
    for each in weightings_of(source.pk):
        _store(course, [replace(each, problem_sets=[problem_sets[id].pk for id in each.problem_sets])])


def _settings(weighting: Weighting) -> dict[str, Any]:
    return {name: getattr(weighting, name) for name in CategoryForm.base_fields}


def _store(course: Course, weightings: Sequence[Weighting]) -> None:
    for each in weightings:
        category = course.categories.create(**_settings(each))
        Placement.objects.bulk_create(Placement(problem_set_id=id, category=category) for id in each.problem_sets)
