"""The rules for a course's and a member's settings. The pages show these forms, and the services check with them."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from exercises.questions.notation import NOTATIONS
from exercises.questions.words import WORDS
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import EditingForm
from lossquiz.courses.models import Role


@cache
def time_zones() -> list[tuple[str, str]]:
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(places)]]


class _Word(forms.ChoiceField):
    """One of the course's words. A form that leaves it out has the usual one."""

    def __init__(self, name: str, label: str, help_text: str = "") -> None:
        choices, self.usual = [(word, word) for word in WORDS[name]], WORDS[name][0]
        super().__init__(choices=choices, label=label, help_text=help_text, required=False)

    def clean(self, value: Any) -> str:
        return super().clean(value) or self.usual


class CourseForm(EditingForm):
    title = forms.CharField(max_length=200)
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Opening and due dates are set and shown in this zone.")
    notation = forms.ChoiceField(
        choices=[(letters, letters) for letters in NOTATIONS],
        help_text="The letters for the average loss, the number of readings and a constant prediction. Questions "
        "that students already have keep theirs.",
    )
    word_for_reading = _Word("word_for_reading", "Word for one row of the data")
    word_for_risk = _Word("word_for_risk", "Word for the average loss")
    word_for_squared_risk = _Word(
        "word_for_squared_risk",
        "Word for the average squared loss",
        "“Mean squared error” brings “mean absolute error” with it. Like the letters, words reach only new questions.",
    )
    late_days = forms.IntegerField(
        min_value=0,
        max_value=365,
        initial=0,
        required=False,
        help_text="How many each student may spend in the term, on problem sets that allow them.",
    )

    def clean_late_days(self) -> int:
        return self.cleaned_data["late_days"] or 0


class MemberForm(EditingForm):
    role = forms.ChoiceField(
        choices=Role,
        widget=forms.RadioSelect,
        help_text="Assistants see the gradebook and students' work. Instructors also build problem sets and manage "
        "people.",
    )
    section = forms.CharField(max_length=100, required=False)
    time_factor = forms.DecimalField(
        label="Exam time factor",
        min_value=1,
        max_value=5,
        decimal_places=2,
        help_text="From 1 to 5, for every timed exam. With 1.5, an exam of 20 minutes lasts 30.",
    )


def checked(form_class: type[forms.Form], values: Mapping[str, Any]) -> dict[str, Any]:
    """The given values, cleaned. The form's other fields are not asked for."""
    form = form_class(values)
    form.fields = {name: form.fields[name] for name in values}
    if not form.is_valid():
        raise Refusal(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data
