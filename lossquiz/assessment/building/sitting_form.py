from typing import cast

from django import forms
from django.http import QueryDict

from lossquiz.assessment.building.policy_form import REOPEN, DueField, MinuteField
from lossquiz.assessment.building.sittings import LONGEST_NAME, Planned
from lossquiz.assessment.problemsets.models import ProblemSet
from lossquiz.assessment.problemsets.policy import LONGEST_CODE
from lossquiz.assessment.problemsets.windows import Sitting
from lossquiz.courses.searching import sections

AS_USUAL = "Empty for the same as the class."


class SittingForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME, help_text="Such as Monday morning. Students can read it.")
    sections = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    students = forms.CharField(
        label="Students by username",
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="With commas or on separate lines. They are in this sitting whatever their section.",
    )
    opens_at = MinuteField(label="Opens", required=False, help_text=AS_USUAL)
    due_at = DueField(label="Due", required=False, help_text=AS_USUAL)
    access_code = forms.CharField(max_length=LONGEST_CODE, required=False, help_text=AS_USUAL)
    reopen = forms.BooleanField(label=REOPEN, required=False)

    def __init__(self, data: QueryDict | None, problem_set: ProblemSet, planned: Planned | None) -> None:
        sitting, students, _ = planned or Planned(Sitting(""))
        super().__init__(data, initial=sitting._asdict() | {"students": ", ".join(students)})
        names = sorted({*sections(problem_set.course_id), *sitting.sections})
        cast(forms.ChoiceField, self.fields["sections"]).choices = [(name, name) for name in names]
        applies = {
            "sections": names,
            "access_code": problem_set.is_exam,
            "reopen": problem_set.assignments.exclude(started_at=None).exists(),
        }
        self.fields = {name: field for name, field in self.fields.items() if applies.get(name, True)}

    def planned(self) -> Planned:
        # A date that was left alone keeps its seconds, which the form cannot show.
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        sitting = Sitting(*(changed.get(name, self.initial[name]) for name in Sitting._fields))
        return Planned(sitting, self.cleaned_data["students"].replace(",", " ").split())
