"""How a model says what it holds about a person, for their export and for erasure."""

from typing import NamedTuple

from django.db import models


class PersonalData(NamedTuple):
    """The value of a model's `personal_data`. A test fails where a model lacks one, or a field is in neither list."""

    owner: str = ""  # the key to the account whose row it is; any other key to an account only mentions a person
    exported: str = ""  # field names, with spaces between; none where the export tells of the rows in another way
    secret: str = ""  # the other fields of a model that exports some


def declared_by(model: type[models.Model]) -> PersonalData:
    return getattr(model, "personal_data", PersonalData())
