from django.db import models


class SentForm(models.Model):
    """A form that is being acted on, or just was. The row is the lock that a second click waits on."""

    digest = models.CharField(primary_key=True, max_length=64)
    # Digests of who sent it. Signing in changes that, and a second click may come from before or after.
    sender_before = models.CharField(max_length=64)
    sender_after = models.CharField(max_length=64, db_index=True)
    reply = models.BinaryField(null=True)  # none until the view has ended
    expires_at = models.DateTimeField(db_index=True)
