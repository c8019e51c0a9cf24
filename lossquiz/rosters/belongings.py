"""The rows that are one person's, found by following foreign keys, so that every app's tables are covered."""

import secrets
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import models, transaction
from django.db.models import ProtectedError, QuerySet, RestrictedError

from lossquiz.accounts.models import User
from lossquiz.accounts.throttle import forget_attempts
from lossquiz.core.personal_data import declared_by
from lossquiz.courses.models import Course, Membership

Model = type[models.Model]


class Branch(NamedTuple):
    """Rows of one table that hang from the person's account, or from other rows of theirs."""

    rows: QuerySet[Any]
    key: "models.ForeignKey[Any, Any]"
    above: tuple[Model, ...]


def branches(user: User, course_id: int | None = None) -> Iterator[Branch]:
    """All of a person's rows, children before parents. With a course, only those that are tied to it."""
    for root in _roots(user, course_id):
        yield from _with_children(root)


@transaction.atomic
def erase(user: User, course_id: int | None = None) -> None:
    found = list(branches(user, course_id))
    attached = [(rows.model, list(rows.values_list("pk", flat=True))) for each in found for rows in _attachments(each)]
    for branch in found:
        if not branch.above or branch.key.remote_field.on_delete is not models.CASCADE:
            branch.rows.delete()
    for model, ids in attached:
        model._base_manager.filter(pk__in=ids).delete()


@transaction.atomic
def erase_account(user: User) -> None:
    """Deletes an account and its data. Where others' records name it, as their marker, an empty shell stays."""
    erase(user)
    forget_attempts(user)
    try:
        User.objects.filter(pk=user.pk).delete()
    except (ProtectedError, RestrictedError):
        shell = User(pk=user.pk, username=f"erased-{secrets.token_hex(8)}", name="Erased person", is_active=False)
        shell.set_unusable_password()
        shell.save()


def erase_if_spare(user: User) -> None:
    """Erases an account that a roster or an LMS made, once nothing uses it."""
    has_rights = user.is_admin or user.can_teach or Membership.including_dropped.filter(user=user).exists()
    if not (has_rights or user.can_sign_in):
        erase_account(user)


def _attachments(branch: Branch) -> Iterator[QuerySet[Any]]:
    """What the rows point to and share with nobody, such as a question's dataset."""
    for key in _keys_of(branch.rows.model):
        if key.one_to_one and (model := key.related_model) is not User and not _keys_of(model):
            yield model._base_manager.filter(pk__in=branch.rows.values(key.attname))


def path_between(model: Model, target: Model) -> str | None:
    """The shortest lookup from one model to another, such as `item__problem_set`. Required keys are tried first."""
    for optional in False, True:
        queue: deque[tuple[Model, list[str]]] = deque([(model, [])])
        seen = {model}
        while queue:
            here, path = queue.popleft()
            if here is target:
                return "__".join(path) or "pk"
            for key in _keys_of(here):
                if key.related_model not in seen and (optional or not key.null):
                    seen.add(key.related_model)
                    queue.append((key.related_model, [*path, key.name]))
    return None


def _roots(user: User, course_id: int | None) -> Iterator[Branch]:
    for key in keys_to(User):
        if key.name == declared_by(key.model).owner:
            rows = key.model._base_manager.filter(**{key.name: user})
            if course_id is None:
                yield Branch(rows, key, ())
            elif path := path_between(key.model, Course):
                yield Branch(rows.filter(**{path: course_id}), key, ())


def _with_children(branch: Branch) -> Iterator[Branch]:
    above = (*branch.above, branch.rows.model)
    for key in keys_to(branch.rows.model):
        if key.model not in above and key.remote_field.on_delete not in (models.SET_NULL, models.RESTRICT):
            rows = key.model._base_manager.filter(**{f"{key.name}__in": branch.rows})
            yield from _with_children(Branch(rows, key, above))
    yield branch


def _keys_of(model: Model) -> list[Any]:
    return [field for field in model._meta.concrete_fields if field.is_relation]


def keys_to(model: Model) -> list[Any]:
    fields = model._meta.get_fields(include_hidden=True)
    return [each.field for each in fields if isinstance(each, models.ManyToOneRel)]
