from django.db import models


class Installation(models.Model):
    """The one row that holds the secret key.

    It lies with the data, so that servers agree on it and a backup carries it.
    """

    secret_key = models.CharField(max_length=200)
