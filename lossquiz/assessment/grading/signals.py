from django.dispatch import Signal

# Sent inside the transaction, with `problem_set_id` and `student_ids` (none for everybody), whenever a `Grade` may
# have changed other than by the passing of time.
score_changed = Signal()

# Sent under their locks, with the `questions` that no longer have a `CachedScore`.
scores_removed = Signal()
