from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination


class Paging(LimitOffsetPagination):
    """Bounded, since a database cannot skip a number of rows that does not fit its integers."""

    class Input(Schema):
        limit: int = Field(100, ge=1, lt=2**31)
        offset: int = Field(0, ge=0, lt=2**31)
