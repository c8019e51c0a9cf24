from django.db import models


class Installation(models.Model):
    """One row. The secret key lies with the data, so that servers agree on it and a backup carries it."""

    secret_key = models.CharField(max_length=200)
