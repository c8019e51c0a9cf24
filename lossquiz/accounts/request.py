from django.http import HttpRequest

from lossquiz.accounts.models import User


class Request(HttpRequest):
    """A request from somebody who is signed in, as is every one that a view does not exempt."""

    user: User
