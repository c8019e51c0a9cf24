"""Marking written answers by hand: the queue, marks and rubrics."""
