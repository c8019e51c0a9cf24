"""The administrator's pages: everybody's accounts."""

from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.forms import PersonForm
from lossquiz.accounts.models import User
from lossquiz.accounts.passwords import reset_link, set_random_password
from lossquiz.accounts.request import Request
from lossquiz.accounts.searching import matching_ids
from lossquiz.core.ui.forms import form_page, page_of, posted

PAGE_SIZE = 100


def accounts(request: Request) -> HttpResponse:
    everybody, search = _everybody(request.user), request.GET.get("search", "").strip()
    ids = matching_ids(everybody, ["name", "username", "email"], search)
    page = page_of(request, ids, PAGE_SIZE)
    context = {"page": page, "people": everybody.filter(pk__in=page.object_list), "search": search}
    return render(request, "accounts/accounts.html", context)


def new_account(request: Request) -> HttpResponse:
    require_admin(request.user)
    form = PersonForm(posted(request))
    if form.is_valid():
        set_random_password(form.instance)
        person = form.save()
        return link_page(request, person, reset_link(person))
    intro = "You will get a link with which they choose a password. Students can sign up through a course's own link."
    return form_page(request, form, "Add a person", "Add", intro=intro)


def edit_account(request: Request, id: int) -> HttpResponse:
    person = get_object_or_404(_everybody(request.user), pk=id)
    form = PersonForm(posted(request), instance=person)
    # So that there is always an administrator.
    form.fields["is_admin"].disabled = form.fields["is_active"].disabled = person == request.user
    if form.is_valid():
        messages.success(request, f"{form.save().name} is saved.")
        return redirect("accounts")
    return form_page(request, form, "Edit a person", "Save")


@require_POST
def issue_reset_link(request: Request, id: int) -> HttpResponse:
    person = get_object_or_404(_everybody(request.user), pk=id)
    return link_page(request, person, reset_link(person))


def link_page(request: HttpRequest, person: User, link: str) -> HttpResponse:
    response = render(request, "accounts/link.html", {"person": person, "link": link})
    add_never_cache_headers(response)
    return response


def _everybody(user: User) -> QuerySet[User]:
    require_admin(user)
    return User.objects.order_by(Lower("name"), "pk")
