from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.reports.gradebook.layouts import LMS_LAYOUTS
from lossquiz.reports.gradebook.totals import Weighting
from lossquiz.reports.gradebook.weights import MOST_CATEGORIES, CategoryForm

SPARE_ROWS = 2


class CategoryRow(CategoryForm):
    """One category on the page of weights. A row without a name is no category."""

    problem_sets = forms.TypedMultipleChoiceField(coerce=int, required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, problem_sets: Sequence[ProblemSet], data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, empty_permitted=True, use_required_attribute=False, **options)
        self.fields["problem_sets"].choices = [(each.pk, each.title) for each in problem_sets]  # type: ignore[attr-defined]

    def has_changed(self) -> bool:
        return bool(self["name"].data) or (not self.initial and super().has_changed())


def category_rows(
    weightings: Sequence[Weighting], problem_sets: Sequence[ProblemSet], data: QueryDict | None
) -> list[CategoryRow]:
    initial = [{**vars(each), "weight": f"{each.weight.normalize():f}"} for each in weightings] + [{}] * SPARE_ROWS
    return [
        CategoryRow(problem_sets, data, initial=each, prefix=str(number))
        for number, each in enumerate(initial[:MOST_CATEGORIES])
    ]


class ExportForm(forms.Form):
    layout = forms.ChoiceField(
        label="For",
        choices=[("xlsx", "Excel"), ("plain", "CSV"), *((name, name.title()) for name in LMS_LAYOUTS)],
        initial="xlsx",
        widget=forms.RadioSelect,
    )
    download = forms.FileField(
        required=False,
        label="Your download from Blackboard",
        help_text="Its columns that are named like the problem sets are filled in. Without it, Blackboard makes text "
        "columns, which its totals ignore.",
    )

    def __init__(self, problem_sets: Sequence[ProblemSet], sections: Sequence[str], data: Any, files: Any) -> None:
        super().__init__(data, files or None)
        if sections:
            choices = [("", "All sections"), *((each, each) for each in sections)]
            self.fields["section"] = forms.ChoiceField(choices=choices, required=False)
        self.fields["problem_sets"] = forms.TypedMultipleChoiceField(
            choices=[(each.pk, each.title) for each in problem_sets],
            coerce=int,
            initial=[each.pk for each in problem_sets],
            widget=forms.CheckboxSelectMultiple,
            help_text="The file has grades that are still withheld from students too. An LMS may show them at once.",
        )
