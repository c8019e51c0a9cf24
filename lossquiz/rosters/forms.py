from datetime import date
from typing import Any

from django import forms
from django.core import signing

from lossquiz.accounts.forms import SignUpForm
from lossquiz.core.refusal import Refusal
from lossquiz.core.tables import Row
from lossquiz.rosters.reading.columns import Meaning
from lossquiz.rosters.reading.table import Table

MAPPABLE_COLUMNS = 30  # the marks in a gradebook's later columns would only weigh the page down


class SourceForm(forms.Form):
    file = forms.FileField(
        required=False,
        allow_empty_file=True,
        label="A file",
        help_text="CSV or XLSX with headings, or a gradebook as Canvas, Moodle, Blackboard or Brightspace gave it.",
    )
    text = forms.CharField(
        required=False,
        label="Or paste a list",
        widget=forms.Textarea({"rows": 6, "placeholder": "Ada Okafor <ada@example.edu>", "spellcheck": "false"}),
        help_text="Cells from a spreadsheet, or email addresses with or without names.",
    )


class ColumnsForm(forms.Form):
    """Asks which column has each meaning."""

    def __init__(self, table: Table, data: Any = None) -> None:
        super().__init__(data, initial={meaning.value: column for meaning, column in table.columns.items()})
        choices = [("", "None"), *((column, _label(table, column)) for column in _mappable(table))]
        for meaning in Meaning:
            self.fields[meaning.value] = forms.TypedChoiceField(
                choices=choices, coerce=int, empty_value=None, required=False, label=meaning.label
            )

    def applied_to(self, table: Table) -> Table:
        if not self.is_valid():
            return table
        chosen = {Meaning(name): column for name, column in self.cleaned_data.items() if column is not None}
        return Table(table.headings, table.rows, chosen)


class AcceptForm(SignUpForm):
    """Takes up an invited account. Its address can reset the password, so the student may change it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].disabled = True
        self.fields["username"].help_text = "You will sign in with this."
        self.fields["email"].help_text = "Optional. It can reset your password, so check that it is yours."


class CopyForm(forms.Form):
    title = forms.CharField(max_length=200)

    def __init__(self, first_day: date | None, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.first_day = first_day
        if first_day:
            self.fields["first_day"] = forms.DateField(
                label=f"Move {first_day:%A} {first_day.day} {first_day:%B %Y} to",
                widget=forms.DateInput({"type": "date"}),
                help_text="That is the course's first date. The others move as far, and keep their time of day.",
            )

    @property
    def days(self) -> int:
        return (self.cleaned_data["first_day"] - self.first_day).days if self.first_day else 0


def packed(table: Table) -> str:
    """The table as signed text for the preview's form, so that a roster that is never imported is never stored."""
    kept = _mappable(table)
    rows = [[row.cell(column) for column in kept] for row in [Row(0, table.headings), *table.rows]]
    columns = {meaning: kept.index(column) for meaning, column in table.columns.items()}
    return signing.dumps([rows, [row.number for row in table.rows], columns], salt=__name__, compress=True)


def unpacked(text: str) -> Table:
    try:
        (headings, *rows), numbers, columns = signing.loads(text, salt=__name__)
    except signing.BadSignature:
        raise Refusal("The preview is damaged. Choose the file again.") from None
    filled = [Row(number, cells) for number, cells in zip(numbers, rows, strict=True) if any(cells)]
    return Table(headings, filled, {Meaning(name): column for name, column in columns.items()})


def _mappable(table: Table) -> list[int]:
    return sorted({*range(min(len(table.headings), MAPPABLE_COLUMNS)), *table.columns.values()})


def _label(table: Table, column: int) -> str:
    sample = table.rows[0].cell(column) if table.rows else ""
    return f"{table.headings[column] or f'{column + 1}: {sample}':.40}"


class HandOverForm(forms.Form):
    username = forms.CharField(max_length=150, label="Username of the new instructor")
    keep_instructors = forms.BooleanField(required=False, label="Keep its present instructors too")
