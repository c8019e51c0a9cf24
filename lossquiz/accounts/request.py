from datetime import datetime

from django.http import HttpRequest

from lossquiz.accounts.models import User


class Request(HttpRequest):
    """A request from somebody who is signed in, as is every one that a view does not exempt."""

    user: User
    arrived_at: datetime  # when all of a POST had come, before it waited for its turn
