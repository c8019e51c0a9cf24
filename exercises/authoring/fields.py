"""The kinds of field in a definition, with their limits, and the reading of plain data into them."""

import re
import unicodedata
from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from exercises.authoring.faults import Fault, Faults
from exercises.authoring.prose import renderable
from exercises.checker.wording import code

MOST_FAULTS = 20
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufffe\uffff]")
_MESSAGES = {
    "missing": "This is needed.",
    "too_short": "This is needed.",
    "too_long": "There may be {max_length} at most.",
    "string_too_long": "This may have {max_length} characters at most.",
    "string_type": "This must be text, in quotes.",
    "tuple_type": "This must be a list.",
    "model_type": "This must be a table of fields.",
    "value_error": "{error}",
}


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFC", text.replace("\r\n", "\n"))
    if found := _CONTROL.search(text):
        raise ValueError(f"This holds the invisible character U+{ord(found[0]):04X}. Delete it.")
    return text


def _on_one_line(text: str) -> str:
    return " ".join(_tidied(text).split())


def matching(pattern: str, message: str) -> AfterValidator:
    def checked(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(message)
        return text

    return AfterValidator(checked)


NEEDED = StringConstraints(min_length=1)
Line = Annotated[str, AfterValidator(_on_one_line)]
Label = Annotated[str, StringConstraints(max_length=100), AfterValidator(_on_one_line)]
Heading = Annotated[Label, AfterValidator(renderable)]
Formula = Annotated[str, StringConstraints(max_length=500), AfterValidator(_on_one_line)]
Lines = Annotated[str, StringConstraints(max_length=6000), AfterValidator(_tidied)]
Sentence = Annotated[str, StringConstraints(max_length=1000), AfterValidator(_on_one_line), AfterValidator(renderable)]
Prose = Annotated[
    str,
    StringConstraints(max_length=8000),
    AfterValidator(_tidied),
    AfterValidator(partial(renderable, has_paragraphs=True)),
]
Slug = Annotated[
    str, matching(r"[a-z0-9][a-z0-9-]{0,59}", "Use up to 60 small letters, digits and hyphens, as in `relative-error`.")
]

R = TypeVar("R", bound=Record)


def read_record(kind: type[R], fields: Any) -> R:
    """Reads plain data into a record, or raises `Faults`."""
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        found = [_fault(each) for each in error.errors()[:MOST_FAULTS]]
    # A list whose one entry is faulty is also reported as too short.
    raise Faults([fault for fault in found if not any(_is_within(other, fault) for other in found)])


def _is_within(inner: Fault, outer: Fault) -> bool:
    return len(inner.path) > len(outer.path) and inner.path[: len(outer.path)] == outer.path


def _fault(error: ErrorDetails) -> Fault:
    context, path = error.get("ctx", {}), error["loc"]
    if error["type"] == "extra_forbidden":
        return Fault(f"There is no field {code(str(path[-1]))} here.", *path)
    if isinstance(cause := context.get("error"), Fault):
        path += cause.path
    template = _MESSAGES.get(error["type"])
    return Fault(template.format(**context) if template else f"{error['msg'].replace('Input', 'This')}.", *path)
