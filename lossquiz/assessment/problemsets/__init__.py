"""Problem sets: building and publishing them, and issuing each student their own questions."""
