"""How a course tells the apps above it. Each is sent inside the transaction that makes the change."""

from django.dispatch import Signal

# With `course_id`. The time zone, a time factor or who is enrolled has changed.
# `member` narrows it to one person's time factor, and `rescore=False` says that nobody's own deadline has moved.
# `by` is who changed it, and `was` has the earlier `time_zone` or `time_factor`.
timing_changed = Signal()

# With `source`, `course`, and `problem_sets`, which maps each id in the source to its copy.
course_copied = Signal()

# With the members `kept` and `other`, just before the other's rows go to the one that is kept.
members_merging = Signal()
