from typing import NamedTuple


class Limits(NamedTuple):
    """How much of a file is read. Reading stops at the first limit that it passes."""

    bytes: int = 50 * 2**20  # of the file, and of what it unpacks to
    rows: int = 1_000_000  # of a sheet, leaving out the blank ones
    columns: int = 20_000
    cells: int = 5_000_000
    too_long: str = "A table can have at most 1,000,000 rows."  # each reader counts its rows in its own words
