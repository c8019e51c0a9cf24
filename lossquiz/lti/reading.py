"""How JSON from an LMS is read: strict about what we depend on, and forgiving about the rest."""

from contextlib import suppress
from typing import Annotated, Any, Self

from django.core.exceptions import ValidationError as InvalidEmail
from django.core.validators import validate_email
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)

from lossquiz.core.refusal import Refusal
from lossquiz.lti.models import LONGEST_ID, LONGEST_URL
from lossquiz.lti.outbound import scheme_and_host


def tidy(value: object) -> str:
    """Makes text into one line that any database and page can hold."""
    words = value[:1000].split() if isinstance(value, str) else []
    return "".join(letter for letter in " ".join(words) if letter.isprintable() or letter in "\u200c\u200d")[:150]


def _email(value: object) -> str:
    with suppress(InvalidEmail):
        validate_email(tidy(value))
        return tidy(value)
    return ""


def _address(url: str) -> str:
    if not scheme_and_host(url):
        raise ValueError("it is not a web address")
    return url


Id = Annotated[str, StringConstraints(min_length=1, max_length=LONGEST_ID, pattern=r"^[^\x00]*$")]
Url = Annotated[str, StringConstraints(max_length=LONGEST_URL), AfterValidator(_address)]
Text = Annotated[str, BeforeValidator(tidy)]
Email = Annotated[str, BeforeValidator(_email)]


class Message(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, value: Any) -> Any:
        """Drops what is absent. Null and empty text mean absent, and PHP writes an empty object as a list."""
        if isinstance(value, dict):
            return {name: each for name, each in value.items() if each is not None and each != ""}
        return {} if value == [] else value

    @classmethod
    def read(cls, value: Any, what: str) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            first = error.errors()[0]
            field = ".".join(str(step).rpartition("/")[2] for step in first["loc"])
            if first["type"] == "missing":
                raise Refusal(f"{what} has no {field}.", 400) from None
            raise Refusal(f"{what} has a bad {field or 'form'} ({first['msg']}).", 400) from None
