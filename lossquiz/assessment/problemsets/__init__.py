"""Problem sets: their records and policy, and issuing each student their own questions."""
