"""How a course tells the apps above it. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# With `source`, `course`, and `problem_sets`, which maps each id in the source to its copy.
course_copied = Signal()

# With the members `kept` and `other`, just before the other's rows go to the one that is kept.
members_merging = Signal()
