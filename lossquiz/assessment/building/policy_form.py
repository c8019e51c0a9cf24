"""The policy in an instructor's words."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import forms
from django.db import models

from lossquiz.assessment.problemsets.policy import CONDITIONS, TYPES, Policy

FOLDS = {  # each by its first setting
    "late_window": "Late work",
    "penalty": "Penalties, retries and draws",
    "verdicts": "What students see, and when",
    "access_code": "Code, network and exam browser",
}
REOPEN = "Also give any new time to students whose time has run out"
ONLY_FOR = {"minutes": "exam", "reopen": "exam", "open_book": "exam", "late_window": "homework"}
ONLY_FOR |= dict.fromkeys(CONDITIONS, "exam")


class MinuteField(forms.DateTimeField):
    """A date and time in the time zone that is active."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def has_changed(self, initial: datetime | None, data: Any) -> bool:
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class DueField(MinuteField):
    """A due date, the whole of whose minute is on time."""

    def clean(self, value: Any) -> datetime | None:
        due_at: datetime | None = super().clean(value)
        return due_at and due_at.replace(second=59, microsecond=999_999)


class Number(forms.IntegerField):
    def __init__(self, label: str, least: int, most: int, help_text: str, empty: int | None = None) -> None:
        super().__init__(label=label, min_value=least, max_value=most, required=False, help_text=help_text)
        self.empty = empty

    def to_python(self, value: Any) -> int | None:
        return self.empty if value in self.empty_values else super().to_python(value)


def policy_fields() -> dict[str, forms.Field]:
    return {setting.name: _field(setting) for setting in Policy._meta.fields}


def _field(setting: "models.Field[Any, Any]") -> forms.Field:
    label, help_text, kind = str(setting.verbose_name), str(setting.help_text), TYPES[setting.name]
    if kind is int:
        least, most = (limit.limit_value for limit in setting.validators[:2])  # type: ignore[attr-defined]
        return Number(label, least, most, help_text, setting.get_default())
    shown: dict[str, Any] = {"label": label, "help_text": help_text, "required": False}
    if kind is datetime:
        return (DueField if setting.name == "due_at" else MinuteField)(**shown)
    if setting.name in CONDITIONS:
        return forms.CharField(max_length=setting.max_length, widget=forms.TextInput({"autocomplete": "off"}), **shown)
    # Unlike a tick box, a menu can be left out of a form without meaning no.
    return forms.TypedChoiceField(choices=setting.flatchoices, coerce=setting.to_python, **shown)


def folded(fields: Iterable[forms.BoundField]) -> list[tuple[str, list[tuple[forms.BoundField, str]]]]:
    """Groups fields under titles, each field with the only kind that has it. The first group has no title."""
    folds: list[tuple[str, list[tuple[forms.BoundField, str]]]] = [("", [])]
    for field in fields:
        if field.name in FOLDS:
            folds.append((FOLDS[field.name], []))
        folds[-1][1].append((field, ONLY_FOR.get(field.name, "")))
    return folds
