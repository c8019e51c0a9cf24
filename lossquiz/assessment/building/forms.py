from collections.abc import Sequence
from decimal import Decimal
from hashlib import sha256
from typing import Any, cast

from django import forms
from django.http import QueryDict

from exercises.families import LEVEL_NAMES, USUAL_LEVEL, Family
from exercises.questions.weights import MOST_WEIGHT
from lossquiz.assessment.building.policy_form import REOPEN, folded, policy_fields
from lossquiz.assessment.building.services import DEFAULT_POINTS, FIXED, ItemSpec
from lossquiz.assessment.problemsets.models import Item, ProblemSet
from lossquiz.assessment.problemsets.policy import CONDITIONS, LIMITS, SETTINGS, Kind
from lossquiz.assessment.problemsets.weighing import WeighedPart
from lossquiz.core.ui import filters
from lossquiz.core.ui.previews import LINE_PREVIEW


class TitleForm(forms.Form):
    title = forms.CharField(max_length=200)


class NewProblemSetForm(TitleForm):
    kind = forms.ChoiceField(choices=Kind, widget=forms.RadioSelect, initial=Kind.HOMEWORK, required=False)

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or Kind.HOMEWORK)


class VersionForm(forms.Form):
    """A family's level and options."""

    level = forms.TypedChoiceField(coerce=int, required=False)

    def __init__(self, family: Family, data: QueryDict | None, **options: Any) -> None:
        super().__init__(data, **options)
        self.family = family
        cast(forms.ChoiceField, self.fields["level"]).choices = family.level_names
        for name, option in family.options.items():
            choices = [("", "Varies"), *((value, value) for value in option.values)]
            self.fields[f"option-{name}"] = forms.ChoiceField(label=option.label, choices=choices, required=False)

    def wanted(self) -> ItemSpec:
        chosen = {name: value for name in self.family.options if (value := self.cleaned_data[f"option-{name}"])}
        points = self.cleaned_data.get("points", DEFAULT_POINTS)
        return ItemSpec(
            self.family.id,
            points,
            self.cleaned_data["level"] or USUAL_LEVEL,
            chosen,
            self.cleaned_data.get("justification", ""),
        )


class ItemForm(VersionForm):
    points = forms.DecimalField(min_value=0, max_digits=6, decimal_places=2, widget=forms.NumberInput({"step": "any"}))
    justification = forms.CharField(
        label="Also ask in words, for staff to mark",
        max_length=500,
        required=False,
        widget=forms.TextInput(LINE_PREVIEW),
    )

    def __init__(self, item: Item, data: QueryDict | None) -> None:
        initial = {f"option-{name}": value for name, value in item.options.items()}
        initial |= {"level": item.level, "points": filters.points(item.points), "justification": item.justification}
        prefix = f"item-{item.pk}"
        # The page may be older than a question that another tab added.
        posted = data if data and f"{prefix}-points" in data else None
        super().__init__(item.source, posted, initial=initial, prefix=prefix)
        self.item = item
        self.version_fields = [self[name] for name in self.fields if name != "points"]
        for each in self.version_fields:
            each.field.disabled = item.problem_set.published_at is not None

    @property
    def version(self) -> str:
        options = (f"{self.family.options[name].label}: {value}" for name, value in self.item.options.items())
        extras = {"with a written part": self.item.justification, "own points for its parts": self.item.weights}
        return " · ".join([LEVEL_NAMES[self.item.level], *options, *filter(extras.get, extras)])


class WeightsForm(forms.Form):
    """A box for the weight of each of a question's parts."""

    def __init__(self, parts: Sequence[WeighedPart], data: QueryDict | None) -> None:
        super().__init__(data, initial={part.id: filters.points(part.weight) for part in parts}, prefix="weight")
        for part in parts:
            box = forms.NumberInput({"step": "any"})
            self.fields[part.id] = forms.DecimalField(min_value=0, max_value=MOST_WEIGHT, decimal_places=2, widget=box)
        self.rows = [(part, self[part.id]) for part in parts]

    def weights(self) -> dict[str, Decimal]:
        return self.cleaned_data


class ProblemSetForm(TitleForm):
    """The settings and every question's own, in one form so that no button loses an edit."""

    def __init__(self, data: QueryDict | None, problem_set: ProblemSet) -> None:
        super().__init__(data, initial=vars(problem_set))
        self.fields |= policy_fields()
        for name in FIXED:
            self.fields[name].disabled = problem_set.published_at is not None
        if problem_set.is_exam and problem_set.assignments.exclude(started_at=None).exists():
            self.fields["reopen"] = forms.BooleanField(label=REOPEN, required=False)
            self.order_fields(["title", *SETTINGS[: SETTINGS.index("minutes") + 1], "reopen"])
        self.folds = folded(self)
        self.rows = [ItemForm(item, data) for item in problem_set.items.all()]
        shown = [row.initial for row in self.rows if row.is_bound or not data]
        self.revision = sha256(repr([self.initial[name] for name in ("title", *SETTINGS)] + shown).encode()).hexdigest()

    def clean(self) -> None:
        if self.data.get("revision", self.revision) != self.revision:
            raise forms.ValidationError(
                "This problem set was changed in another tab or by somebody else, so nothing was saved. Open it again."
            )

    def is_valid(self) -> bool:
        return super().is_valid() and all(row.is_valid() for row in self.rows if row.is_bound)

    def items(self) -> dict[int, ItemSpec]:
        return {row.item.pk: row.wanted() for row in self.rows if row.is_bound}

    def settings(self) -> dict[str, Any]:
        names = set(self.changed_data)
        if names.isdisjoint({"kind", "verdicts"}) and not names.isdisjoint(LIMITS):  # the others were seen, and left
            names.update(LIMITS)
        given = {name: self.cleaned_data[name] for name in names if name in self.data}
        return {name: value for name, value in given.items() if value != "" or name in CONDITIONS}
