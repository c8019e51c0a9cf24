from django.db import models


class Installation(models.Model):
    """One row, through which web servers that share only PostgreSQL agree on a secret key."""

    secret_key = models.CharField(max_length=200)
