from datetime import datetime
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from lossquiz.problemsets.models import ProblemSet
from lossquiz.ui import filters


class MinuteField(forms.DateTimeField):
    """A date and time in the time zone that is active."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


class TitleForm(forms.Form):
    title = forms.CharField(max_length=200)


class ProblemSetForm(TitleForm):
    """The settings and every question's points, in one form so that no button loses an edit."""

    attempts = forms.IntegerField(
        label="Attempts for each part",
        required=False,
        min_value=1,
        max_value=100,
        help_text="Empty for no limit. An unreadable or repeated answer uses none.",
    )
    opens_at = MinuteField(label="Opens", required=False, help_text="Empty to open on publishing.")
    due_at = MinuteField(label="Due", required=False, help_text="Empty for no deadline. That whole minute is on time.")

    def __init__(self, data: QueryDict | None, problem_set: ProblemSet) -> None:
        super().__init__(data, initial=vars(problem_set))
        self.items = list(problem_set.items.all())
        for item in self.items:
            self.fields[f"points-{item.pk}"] = forms.DecimalField(
                label=f"Points for question {item.position}",
                initial=filters.points(item.points),
                required=not data or f"points-{item.pk}" in data,  # another tab may have added the question
                min_value=0,
                max_digits=6,
                decimal_places=2,
                widget=forms.NumberInput({"step": "any"}),
            )

    def clean_due_at(self) -> datetime | None:
        due_at: datetime | None = self.cleaned_data["due_at"]
        return due_at and due_at.replace(second=59, microsecond=999_999)

    def rows(self) -> list[tuple[Any, forms.BoundField]]:
        return [(item, self[f"points-{item.pk}"]) for item in self.items]

    def points(self) -> dict[int, Decimal]:
        typed = {item.pk: self.cleaned_data[f"points-{item.pk}"] for item in self.items}
        return {id: points for id, points in typed.items() if points is not None}

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.base_fields}
