"""Questions on paper, and in other systems' formats."""
