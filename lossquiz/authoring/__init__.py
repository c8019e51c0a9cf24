"""Instructors' own questions."""
