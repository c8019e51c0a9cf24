"""What an author writes. The same fields are in the editor, the API and the text format."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, GetPydanticSchema, StringConstraints, create_model, field_validator, model_validator

from exercises.authoring.faults import Fault, Faults, at
from exercises.authoring.fields import (
    NEEDED,
    Formula,
    Heading,
    Label,
    Line,
    Lines,
    Prose,
    Record,
    Sentence,
    Slug,
    matching,
    read_record,
)
from exercises.authoring.prose import renderable
from exercises.checker.wording import code
from exercises.families import USUAL_LEVEL, catalogue
from exercises.kinds import ADDED_FIELDS, EDITORS
from exercises.questions.weights import MOST_WEIGHT

MOST_VALUES, MOST_CONDITIONS, MOST_PARTS, MOST_MISTAKES, MOST_HINTS = 60, 20, 26, 19, 6
MOST_FIGURES, MOST_COLUMNS, MOST_ADDED_PARTS = 20, 12, 12
MOST_ROWS, LARGEST_READING, MOST_DECIMALS = 5000, 10**7, 8
ROWS_OF = re.compile(r'(?P<count>.+?) rows of ["“]?(?P<heading>.+?)["”]?')  # a value that is drawn from a column
_TAKEN_IDS = ("justification", "csrfmiddlewaretoken")  # by other boxes on a question's page

PartKind = Annotated[str, GetPydanticSchema(lambda _, handler: handler(Literal[*EDITORS]))]
Name = Annotated[str, matching(r"[a-z][a-z0-9]{0,19}", "Use up to 20 small letters and digits, as in `slope`.")]
Asked = Literal["risk", "slope", "condition", "formula", "trial", "value", "least"]
DataKind = Literal["positive", "signed", "decimals", "proportions", "binary"]
FamilyOnData = Literal["best-slope", "loss-at-w", "risk-parabola", "best-constant", "fit-line"]
Reading = Annotated[Decimal, Field(gt=-LARGEST_READING, lt=LARGEST_READING, max_digits=30)]
Weight = Annotated[Decimal, Field(ge=0, le=MOST_WEIGHT, decimal_places=2)]


class Titled(Record):
    title: Annotated[Label, NEEDED]


class WithWording(Titled):
    """The base of a question that is made for its author, who gives only the wording."""

    setting: Prose = ""
    x_heading: Heading = ""
    y_heading: Heading = ""


class FromLoss(WithWording):
    kind: Literal["loss"]
    loss: Annotated[Formula, NEEDED]
    model: Literal["constant", "origin", "line"] = "constant"
    positive: bool = False
    data: DataKind = "positive"
    readings: int = Field(5, ge=3, le=8)
    asks: tuple[Asked, ...] = Field(("risk", "slope", "condition", "formula", "value", "least"), min_length=1)


class OnData(WithWording):
    kind: Literal["data"]
    family: FamilyOnData
    readings: int = Field(5, ge=4, le=12)
    decimals: int | None = Field(None, ge=0, le=MOST_DECIMALS)
    x: tuple[Reading, ...] = Field((), max_length=MOST_ROWS)
    y: tuple[Reading, ...] = Field(max_length=MOST_ROWS)

    @model_validator(mode="after")
    def _enough_rows(self) -> Self:
        if self.family != "best-constant" and len(self.x) != len(self.y):
            raise Fault(f"This family needs an x for each y. There are {len(self.x)} and {len(self.y)}.", "x")
        if len(self.y) <= self.readings:
            raise Fault(f"A sample of {self.readings} needs more rows than that. There are {len(self.y)}.", "y")
        return self


class Value(Record):
    name: Annotated[Label, NEEDED]
    formula: Annotated[Formula, NEEDED]
    heading: Heading = ""  # a dataset that has one is shown in the table


class Column(Record):
    heading: Annotated[Label, NEEDED]
    values: tuple[Reading, ...] = Field(min_length=1, max_length=MOST_ROWS)


class Figure(Record):
    """An image, or a graph of what `draw` lists."""

    name: Name
    shown: Literal["statement", "solution", "option"] = "statement"
    title: Heading = ""
    description: Annotated[Line, StringConstraints(max_length=1000)] = ""
    image: Annotated[str, matching(r"[\w.-]{0,100}", "Use letters, digits, dots and hyphens, as in `fit.png`.")] = ""
    draw: Lines = ""
    letter: Annotated[str, matching(r"[A-Za-z][A-Za-z0-9]{0,9}", "Give one letter, as in `w`.")] = "x"
    across: Formula = ""
    up: Formula = ""
    x_label: Label = ""
    y_label: Label = ""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.image) == bool(self.draw):
            raise Fault("A figure is either drawn or an image, so give one of the two.", "draw")
        if self.image and not self.description:
            raise Fault("Say what the image shows, for those who cannot see it.", "description")
        if self.draw and not self.across:
            raise Fault("This is needed.", "across")
        return self


class Mistake(Record):
    answer: Annotated[Formula, NEEDED]
    feedback: Annotated[Sentence, NEEDED]
    id: Slug | None = None


class PartFields(Record):
    """The fields that kinds of answer share."""

    id: Name
    kind: PartKind = "number"
    prompt: Annotated[Sentence, NEEDED]
    weight: Weight | None = None
    label: Label = ""
    key: Formula = ""
    symbols: Label = ""
    form: Literal["expanded", "completed-square", "no-sum", "plain-number"] | None = None
    mistakes: tuple[Mistake, ...] = Field((), max_length=MOST_MISTAKES)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        editor = EDITORS[self.kind]
        with at("key"):
            editor.check_key(self)
        if editor.answers_are_text:
            self._check_answers()
        if "$" in self.label:
            raise Fault("A label is maths already, so leave out the dollar signs.", "label")
        with at("label"):
            renderable(f"${self.label}$" if self.label else "")
        return self

    def _check_answers(self) -> None:
        with at("key"):
            renderable(self.key)
        for place, mistake in enumerate(self.mistakes):
            with at("mistakes", place, "answer"):
                renderable(mistake.answer)

    @property
    def mistake_ids(self) -> list[str]:
        return [mistake.id or f"mistake-{number}" for number, mistake in enumerate(self.mistakes, start=1)]


if TYPE_CHECKING:
    Part = PartFields
else:
    _ADDED = {
        name: (bool if each.default is False else Lines if each.rows else Formula, each.default)
        for name, each in ADDED_FIELDS.items()
    }
    Part = create_model("Part", __base__=PartFields, **_ADDED)


class Template(Titled):
    kind: Literal["template"]
    text: Annotated[Prose, NEEDED]
    plot: bool = False
    places: int = Field(2, ge=1, le=6)
    conditions: tuple[Annotated[Formula, NEEDED], ...] = Field((), max_length=MOST_CONDITIONS)
    hints: tuple[Annotated[Sentence, NEEDED], ...] = Field((), max_length=MOST_HINTS)
    solution: Prose = ""
    values: tuple[Value, ...] = Field((), max_length=MOST_VALUES)
    figures: tuple[Figure, ...] = Field((), max_length=MOST_FIGURES)
    parts: tuple[Part, ...] = Field(min_length=1, max_length=MOST_PARTS)
    columns: tuple[Column, ...] = Field((), max_length=MOST_COLUMNS)

    @model_validator(mode="after")
    def _figures_and_columns_fit(self) -> Self:
        for place, figure in enumerate(self.figures):
            if figure.name in (earlier.name for earlier in self.figures[:place]):
                raise Fault("This name is taken. Choose another.", "figures", place, "name")
        for place, column in enumerate(self.columns):
            if len(column.values) != len(self.columns[0].values):
                raise Fault("Every column must have as many values as the first.", "columns", place, "values")
        return self

    @model_validator(mode="after")
    def _distinct_ids(self) -> Self:
        _require_distinct_ids(self.parts)
        return self


def _require_distinct_ids(parts: Sequence[Part]) -> None:
    for place, part in enumerate(parts):
        if part.id in (*_TAKEN_IDS, *(earlier.id for earlier in parts[:place])):
            raise Fault("This id is taken. Choose another.", "parts", place, "id")
        if len(set(part.mistake_ids)) < len(part.mistakes):
            raise Fault("Two of this part's mistakes have one id.", "parts", place)


class Original(Record):
    """What becomes of one of a family's own parts."""

    id: Slug
    prompt: Sentence = ""
    left_out: bool = False


class Reworded(Titled):
    """A family of the catalogue. A text that is empty stays as the family wrote it."""

    kind: Literal["reworded"]
    family: Annotated[Label, NEEDED]
    level: int = USUAL_LEVEL
    options: dict[Label, Label] = {}
    text: Prose = ""
    x_heading: Heading = ""
    y_heading: Heading = ""
    hints: tuple[Annotated[Sentence, NEEDED], ...] = Field((), max_length=MOST_HINTS)
    solution: Prose = ""
    drops_words: bool = False  # that vary between versions
    originals: tuple[Original, ...] = Field((), max_length=MOST_PARTS)
    parts: tuple[Part, ...] = Field((), max_length=MOST_ADDED_PARTS)

    @property
    def left_out(self) -> set[str]:
        return {each.id for each in self.originals if each.left_out}

    @model_validator(mode="after")
    def _fits_its_family(self) -> Self:
        if (family := catalogue().get(self.family)) is None:
            raise Fault(f"The catalogue has no family {code(self.family)}.", "family")
        try:
            family.check(self.level, self.options)
        except ValueError as error:  # it quotes the author, so it must not be taken for Markdown
            raise Fault(code(str(error)), "options" if self.level in family.level_names else "level") from None
        for place, each in enumerate(self.originals):
            if each.id in (earlier.id for earlier in self.originals[:place]):
                raise Fault("This part is named twice.", "originals", place, "id")
        _require_distinct_ids(self.parts)
        return self

    @field_validator("originals")
    @classmethod
    def _without_idle_ones_at_the_end(cls, originals: tuple[Original, ...]) -> tuple[Original, ...]:
        """The editor lists every part. Earlier ones stay, so that a fault's place is that of its box."""
        return originals[: max((n for n, each in enumerate(originals, 1) if each.prompt or each.left_out), default=0)]


Definition = FromLoss | OnData | Template | Reworded
KINDS: dict[str, type[Definition]] = {"loss": FromLoss, "template": Template, "data": OnData, "reworded": Reworded}


def read_definition(fields: Mapping[str, Any]) -> Definition:
    """A definition from plain data, or `Faults`. Formulas are not read until a version is made."""
    if (kind := fields.get("kind")) not in list(KINDS):
        raise Faults([Fault("This must be `loss`, `template`, `data` or `reworded`.", "kind")])
    return read_record(KINDS[str(kind)], fields)


def images_in(definition: Definition) -> set[str]:
    return {each.image for each in definition.figures if each.image} if isinstance(definition, Template) else set()


def fields_of(definition: Definition) -> dict[str, Any]:
    """A definition as JSON."""
    return definition.model_dump(mode="json", exclude_none=True)
