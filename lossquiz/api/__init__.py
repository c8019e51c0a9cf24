"""The JSON API. Each call is a thin wrapper round the service function that the pages use."""

from importlib import import_module
from pkgutil import iter_modules

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.security import HttpBearer

from lossquiz.accounts.models import User
from lossquiz.accounts.tokens import owner_of
from lossquiz.api.unknown_fields import require_known_fields
from lossquiz.assessment.classroom.exam_lock import note_origin, require_no_exam
from lossquiz.core.refusal import Refusal


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := owner_of(token):
            request.user = user
            note_origin(request)
            require_no_exam(request)
            require_known_fields(request)
        return user


# The interactive documentation would load its scripts from another host.
api = NinjaAPI(title="LossQuiz", version="1", auth=Token(), docs_url=None, urls_namespace="api")
for module in iter_modules(__path__, f"{__name__}."):
    if router := getattr(import_module(module.name), "router", None):
        api.add_router("", router)


@api.exception_handler(Refusal)
@api.exception_handler(PermissionDenied)
def refused(request: HttpRequest, error: Exception) -> HttpResponse:
    status = error.status if isinstance(error, Refusal) else 403
    return api.create_response(request, {"detail": str(error)}, status=status)
