from django.core.exceptions import PermissionDenied

from lossquiz.accounts.models import User


def require_admin(user: User) -> None:
    if not user.is_admin:
        raise PermissionDenied("Only administrators may do that.")
