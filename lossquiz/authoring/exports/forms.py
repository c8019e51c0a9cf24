from typing import Any

from django import forms

from exercises.exports.formats import FORMATS
from lossquiz.authoring.exports import files, printings


class PaperForm(forms.Form):
    kind = forms.ChoiceField(
        label="Papers",
        choices=[("versions", "Some versions, with a line for the name"), ("named", "One for each student, by name")],
        widget=forms.RadioSelect,
        initial="versions",
    )
    versions = forms.IntegerField(
        min_value=1, max_value=printings.MOST_VERSIONS, initial=4, required=False, help_text="Not for named papers."
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("kind") == "named":
            self.errors.pop("versions", None)
            self.cleaned_data["versions"] = None
        elif not (self.cleaned_data.get("versions") or self.has_error("versions")):
            self.add_error("versions", "Say how many versions you want.")
        return self.cleaned_data


class FileForm(forms.Form):
    format = forms.ChoiceField(
        label="System",
        choices=[(name, format.system) for name, format in FORMATS.items()],
        widget=forms.RadioSelect,
        initial="qti",
    )
    count = forms.IntegerField(
        label="Versions of each question", min_value=1, max_value=files.MOST_VERSIONS, initial=files.USUAL_VERSIONS
    )
