"""Problem sets in the text format. Their settings are the policy's own fields, under the same names and limits."""

from collections.abc import Collection, Mapping
from copy import copy
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models, transaction
from pydantic import Field, Strict, StrictBool, StrictInt, create_model, model_validator

from exercises.authoring.faults import Fault, Faults, at
from exercises.authoring.fields import NEEDED, Line, Record, read_record
from exercises.checker.wording import code
from exercises.families import LEVEL_NAMES, USUAL_LEVEL, catalogue
from exercises.questions.weights import chosen_for
from lossquiz.accounts.models import User
from lossquiz.assessment.building.services import DEFAULT_POINTS, ItemSpec, create_problem_set
from lossquiz.assessment.problemsets import weighing
from lossquiz.assessment.problemsets.models import MOST_ITEMS, Item, ProblemSet
from lossquiz.assessment.problemsets.policy import CONDITIONS, SETTINGS, TYPES
from lossquiz.core.refusal import Refusal
from lossquiz.courses.models import Course

_STRICT: dict[type, Any] = {datetime: Annotated[datetime, Strict()], int: StrictInt, bool: StrictBool}
_LAST_MOMENT = 999_999  # a deadline's last second is on time, all of it


class _Item(Record):
    family: str = ""
    question: str = ""
    points: Decimal = DEFAULT_POINTS
    level: StrictInt = Field(USUAL_LEVEL, ge=1, le=max(LEVEL_NAMES))
    options: dict[str, str] = {}
    justification: Line = ""
    weights: dict[str, Decimal] | Literal["equal"] | None = None

    def wanted(self, families: Mapping[str, str]) -> ItemSpec:
        weights = {} if self.weights == "equal" else self.weights
        family = self.family or families[self.question]
        return ItemSpec(family, self.points, self.level, self.options, self.justification, weights)

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if bool(self.family) == bool(self.question):
            raise ValueError("Give either the `family` from the catalogue or the name of your own `question`.")
        return self


class _Outline(Record):
    title: Annotated[Line, NEEDED]
    items: tuple[_Item, ...] = Field((), max_length=MOST_ITEMS)


_settings: dict[str, Any] = {name: (_STRICT.get(kind, str), None) for name, kind in TYPES.items()}
_ProblemSet = create_model("ProblemSet", __base__=_Outline, **_settings)


def fields_of(problem_set: ProblemSet, names: Mapping[str, str]) -> dict[str, Any]:
    """A problem set's fields for the text format. `names` gives the name of each own question by its family."""
    zone, settings = ZoneInfo(problem_set.course.time_zone), {name: getattr(problem_set, name) for name in SETTINGS}
    settings |= dict.fromkeys(CONDITIONS)  # a file gets passed on
    for name, value in settings.items():
        settings[name] = value.astimezone(zone).replace(microsecond=0) if isinstance(value, datetime) else value
    items = [
        ({"question": names[item.family]} if item.family in names else {"family": item.family, "level": item.level})
        | {"points": item.points, "options": item.options, "justification": item.justification}
        | {"weights": _weights_of(item)}
        for item in problem_set.items.all()
    ]
    return {"title": problem_set.title, **settings, "items": items}


def _weights_of(item: Item) -> dict[str, Decimal] | str | None:
    if item.weights == chosen_for(item.family):
        return None
    # Without any for a part that only an earlier revision had, which the file could not name.
    asked = copy(item)
    asked.pk = None
    weights = item.weights or {}
    ids = [part.id for part in weighing.parts_of(asked)] if weights else []
    return {id: Decimal(weights[id]) for id in ids if id in weights} or "equal"


def check(user: User, course: Course, fields: Mapping[str, Any], own_names: Collection[str]) -> None:
    """Raises `Faults` if the fields make no problem set. It changes nothing."""
    written = read_record(_ProblemSet, fields)
    try:
        settings = _settings_of(written, course)
        _check_fields(ProblemSet, settings)
        for place, item in enumerate(written.items):
            with at("items", place):
                _check_item(item, own_names)
        with transaction.atomic():
            create_problem_set(user, course.pk, **settings)
            transaction.set_rollback(True)
    except (Fault, Refusal) as error:
        raise Faults([error if isinstance(error, Fault) else Fault(str(error))]) from None


def create(user: User, course: Course, fields: Mapping[str, Any], families: Mapping[str, str]) -> ProblemSet:
    """Makes a problem set from checked fields. `families` gives the family of each own question by its name."""
    written = read_record(_ProblemSet, fields)
    items = [item.wanted(families) for item in written.items]
    return create_problem_set(user, course.pk, items, **_settings_of(written, course))


def _settings_of(written: Record, course: Course) -> dict[str, Any]:
    settings = {name: getattr(written, name) for name in written.model_fields_set - {"items"}}
    for name, value in settings.items():
        if isinstance(value, datetime):
            is_deadline = name == "due_at" and value.second == 59
            zone, microsecond = value.tzinfo or ZoneInfo(course.time_zone), _LAST_MOMENT if is_deadline else 0
            settings[name] = value.replace(tzinfo=zone, microsecond=microsecond)
    return settings


def _check_item(item: _Item, own_names: Collection[str]) -> None:
    _check_fields(Item, {"points": item.points, "justification": item.justification})
    if item.question and item.question not in own_names:
        raise Fault(f"Neither this file nor the course has a published question {code(item.question)}.", "question")
    if item.question and item.options:
        raise Fault("An own question has no options.", "options")
    if item.family and item.family not in catalogue():
        raise Fault(f"The catalogue has no family {code(item.family)}.", "family")
    if item.family:
        try:
            catalogue()[item.family].check(item.level, item.options)
        except ValueError as error:  # it quotes the file, so it must not be taken for Markdown
            raise Fault(code(str(error)), "options") from None


def _check_fields(model: type[models.Model], values: Mapping[str, Any]) -> None:
    for field in model._meta.fields:
        if field.name in values:
            try:
                field.clean(values[field.name], None)
            except ValidationError as error:
                choices = ", ".join(code(choice) for choice, _ in field.flatchoices)
                raise Fault(f"This must be one of {choices}." if choices else error.messages[0], field.name) from None
