from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination


class Paging(LimitOffsetPagination):
    """Paging by limit and offset, bounded since a database cannot skip more rows than fit its integers."""

    class Input(Schema):
        limit: int = Field(100, ge=1, lt=2**31)
        offset: int = Field(0, ge=0, lt=2**31)
