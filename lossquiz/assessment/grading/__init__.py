"""Storing answers, grading them, and the scores that follow."""
