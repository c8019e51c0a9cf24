"""Questions on paper, and in other systems' formats. Nothing here reads a database."""
