"""Tells a slip from an invention: whether a wrong answer is so like the right one that work must lie behind it."""
