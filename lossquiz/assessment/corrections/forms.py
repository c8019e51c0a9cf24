from typing import Any

from django import forms
from django.http import QueryDict

from exercises.kinds import kind_of
from lossquiz.assessment.building.policy_form import DueField, MinuteField, Number
from lossquiz.assessment.corrections.access import LONGEST_TEXT
from lossquiz.assessment.corrections.extensions import MOST
from lossquiz.assessment.problemsets.models import Assignment, Item
from lossquiz.assessment.problemsets.sampling import MOST_PLACES, Correction, numbers_in, samples
from lossquiz.core.ui import filters
from lossquiz.core.ui.forms import EditingForm


def _points(label: str) -> forms.DecimalField:
    widget = forms.NumberInput({"step": "any"})
    return forms.DecimalField(label=label, min_value=0, max_digits=6, decimal_places=2, required=False, widget=widget)


class ExceptionsForm(EditingForm):
    opens_at = MinuteField(label="Own opening", required=False, help_text="Empty for the same as the class.")
    due_at = DueField(label="Own due date", required=False, help_text="It may be earlier or later than the class's.")
    extra_minutes = Number("Extra minutes", 0, MOST["extra_minutes"], "On top of any time factor.", empty=0)
    extra_attempts = Number("Extra attempts for each part", 0, MOST["extra_attempts"], "", empty=0)
    late_days = Number("Late days spent here", 0, MOST["late_days"], "Lower it to give them back.", empty=0)
    excused = forms.BooleanField(label="Excused: leave it out of their total", required=False)
    restart = forms.BooleanField(label="Let them start the clock again", required=False)
    reason = forms.CharField(max_length=LONGEST_TEXT, required=False, help_text="The student can read it.")

    def __init__(self, data: QueryDict | None, assignment: Assignment) -> None:
        super().__init__(data, initial=vars(assignment))
        problem_set = assignment.problem_set
        applies = {
            "extra_minutes": problem_set.is_exam,
            "extra_attempts": problem_set.attempts or problem_set.limit_guessing,
            "late_days": assignment.late_days,
            "restart": assignment.started_at,
        }
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}


class OverrideForm(forms.Form):
    points = _points("Points")


class RegradeForm(forms.Form):
    reason = forms.CharField(max_length=LONGEST_TEXT, help_text="Students can read it in their history.")

    def __init__(self, data: QueryDict | None, item: Item | None) -> None:
        super().__init__(data)
        self.item = item
        self.parts: list[dict[str, Any]] = []
        if item is None:
            return
        self.fields["points"], self.initial["points"] = _points("Points"), filters.points(item.points)
        label = "I have reworded this question, and it still asks the same: use today's key for everybody"
        self.fields["asks_the_same"] = forms.BooleanField(label=label, required=False)
        sample = samples(item)[0]
        self.names = list(numbers_in(sample["data"], sample["given"]))
        for part in sample["parts"]:
            id, fields = part["id"], dict[str, forms.Field]()
            if "places" in part:
                fields["places"] = Number("Decimal places that must be right", 0, MOST_PLACES, "")
            if kind_of(part).takes_corrected_key:
                fields["key"] = forms.CharField(label="Corrected key", required=False, max_length=500)
            for name, field in fields.items():
                self.fields[f"{name}-{id}"], self.initial[f"{name}-{id}"] = (
                    field,
                    item.corrections.get(id, {}).get(name),
                )
            self.parts.append({"part": part, "fields": [self[f"{name}-{id}"] for name in fields]})

    def wanted(self) -> dict[str, Any]:
        if self.item is None:
            return self.cleaned_data
        corrections: dict[str, Correction] = {}
        for field, value in self.cleaned_data.items():
            name, _, id = field.partition("-")
            if id and value not in (None, ""):
                corrections.setdefault(id, {})[name] = value  # type: ignore[literal-required]
        given = {name: self.cleaned_data[name] for name in ("reason", "points", "asks_the_same")}
        return given | {"item_id": self.item.pk, "corrections": corrections}
