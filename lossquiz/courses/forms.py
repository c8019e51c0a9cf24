from functools import cache
from zoneinfo import available_timezones

from django import forms

from exercises.questions.notation import NOTATIONS
from lossquiz.courses.models import Role


@cache
def time_zones() -> list[tuple[str, str]]:
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(places)]]


class CourseForm(forms.Form):
    title = forms.CharField(max_length=200)
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Opening and due dates are set and shown in this zone.")
    notation = forms.ChoiceField(
        choices=[(letters, letters) for letters in NOTATIONS],
        help_text="The letters for the average loss, the number of readings and a constant prediction. Questions "
        "that students already have keep theirs.",
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role, widget=forms.RadioSelect)
