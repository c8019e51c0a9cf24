"""The policy in an instructor's words."""

from datetime import datetime
from typing import Any

from django import forms

from lossquiz.assessment.problemsets.policy import Counts, Hints, Kind, Solutions, Verdicts

KINDS = [(Kind.HOMEWORK, "Homework"), (Kind.PRACTICE, "Practice, not graded"), (Kind.EXAM, "Exam")]


class MinuteField(forms.DateTimeField):
    """A date and time in the time zone that is active."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def has_changed(self, initial: datetime | None, data: Any) -> bool:
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class DueField(MinuteField):
    """The whole of its minute is on time."""

    def clean(self, value: Any) -> datetime | None:
        due_at: datetime | None = super().clean(value)
        return due_at and due_at.replace(second=59, microsecond=999_999)


class Number(forms.IntegerField):
    def __init__(self, label: str, least: int, most: int, help_text: str, empty: int | None = None) -> None:
        super().__init__(label=label, min_value=least, max_value=most, required=False, help_text=help_text)
        self.empty = empty

    def to_python(self, value: Any) -> int | None:
        return self.empty if value in self.empty_values else super().to_python(value)


def _choice(label: str, choices: Any, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, help_text=help_text)


def _yes_or_no(label: str, no: str, yes: str, help_text: str) -> forms.TypedChoiceField:
    """Unlike a tick box, it can be left out of a form without meaning no."""
    return forms.TypedChoiceField(
        label=label,
        choices=[(False, no), (True, yes)],
        coerce=lambda value: str(value) == "True",
        required=False,
        help_text=help_text,
    )


class PolicyForm(forms.Form):
    kind = _choice("Kind", KINDS)
    opens_at = MinuteField(label="Opens", required=False, help_text="Empty to open on publishing.")
    due_at = DueField(label="Due", required=False, help_text="Empty for no deadline. That whole minute is on time.")
    minutes = Number("Time limit in minutes", 1, 10_000, "From when a student starts. Empty for the whole window.")
    attempts = Number(
        "Attempts for each part", 1, 100, "Empty for no limit. An unreadable or repeated answer uses none."
    )
    late_window = Number("Days of late work", 0, 365, "After the due date, answers earn the late credit.", empty=0)
    late_credit = Number("Late credit, per cent", 1, 100, "A late answer never lowers a score.", empty=50)
    penalty = Number("Penalty, per cent", 0, 100, "Taken off a part for each wrong attempt at it.", empty=0)
    counts = _choice("What counts", Counts.choices, "While verdicts are withheld, it is always the last.")
    versions = Number("Versions a student may try", 1, 100, "Above 1, they can retry with new numbers.", empty=1)
    draw = Number("Questions drawn for each student", 1, 500, "Empty for all. They must be worth the same.")
    verdicts = _choice("Verdicts and scores", Verdicts.choices)
    hints = _choice("Hints", Hints.choices)
    solutions = _choice("Solutions", Solutions.choices, "Those that wait also wait for the last extension.")
    limit_guessing = _yes_or_no(
        "Guessing",
        "Treat every part alike",
        "One attempt at a part with options",
        "Then, on new numbers, a part that was left wrong before counts only once the whole question is right.",
    )
    open_book = _yes_or_no(
        "Lessons, practice, cards and the explorer",
        "Closed during the exam",
        "Open",
        "The explorer works out most keys.",
    )

    @property
    def groups(self) -> list[tuple[str, list[forms.BoundField], str]]:
        """The rarer settings: a title, the fields, and the only kind that has them."""
        groups = [
            ("Late work", ["late_window", "late_credit"], "homework"),
            ("Penalties, retries and draws", ["penalty", "counts", "versions", "limit_guessing", "draw"], ""),
            ("What students see, and when", ["verdicts", "hints", "solutions"], ""),
        ]
        return [(title, [self[name] for name in names], only) for title, names, only in groups]
