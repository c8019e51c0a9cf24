"""The administrator's pages: everybody's accounts, and how they sign in."""

from django.contrib import messages
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from lossquiz.accounts import provider, rules, second_factor
from lossquiz.accounts.access import require_admin
from lossquiz.accounts.forms import PersonForm, SignInRulesForm
from lossquiz.accounts.models import User
from lossquiz.accounts.passwords import reset_link, set_random_password
from lossquiz.accounts.request import Request
from lossquiz.accounts.searching import matching_ids
from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.forms import form_page, page_of, posted, refusal_on
from lossquiz.core.ui.links import public_url

PAGE_SIZE = 100


def accounts(request: Request) -> HttpResponse:
    everybody, search = _everybody(request.user), request.GET.get("search", "").strip()
    ids = matching_ids(everybody, ["name", "username", "email"], search)
    page = page_of(request, ids, PAGE_SIZE)
    people = everybody.filter(pk__in=page.object_list)
    context = {"page": page, "people": people, "search": search, "rules": rules.stored()}
    return render(request, "accounts/accounts.html", context)


def new_account(request: Request) -> HttpResponse:
    require_admin(request.user)
    form, site = PersonForm(posted(request)), rules.stored()
    if site.issuer:
        form.fields["email"].required = not site.allows_passwords
        form.fields["email"].help_text = f"Whoever signs in with {site.provider} under this address gets the account."
    if form.is_valid():
        set_random_password(form.instance)
        person = form.save()
        if site.allows_passwords:
            return link_page(request, person, reset_link(person))
        messages.success(request, f"{person.name} can now sign in with {site.provider}.")
        return redirect("accounts")
    link = "You will get a link with which they choose a password. " if site.allows_passwords else ""
    return form_page(request, form, "Add a person", "Add", intro=f"{link}Students can join by a course's own link.")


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


@require_POST
def remove_second_factor(request: Request, id: int) -> HttpResponse:
    person = get_object_or_404(_everybody(request.user).exclude(pk=request.user.pk), pk=id)
    second_factor.remove(person)
    messages.success(request, f"{person.name} no longer has a second factor, and can set up another.")
    return redirect("accounts")


def sign_in_rules(request: Request) -> HttpResponse:
    require_admin(request.user)
    form = SignInRulesForm(posted(request), instance=rules.stored())
    if form.is_valid():
        with refusal_on(form):
            site = form.instance
            if not site.allows_passwords and not request.user.identities.filter(issuer=site.issuer).exists():
                raise Refusal("Without passwords you would be locked out. First sign in through the provider.")
            if site.issuer and "issuer" in form.changed_data:
                provider.discover(site)
            form.save()
            messages.success(request, "How people sign in is saved.")
            return redirect("accounts")
    return render(request, "accounts/sign_in_rules.html", {"form": form, "callback": public_url("sso_callback")})


def link_page(request: HttpRequest, person: User, link: str) -> HttpResponse:
    rules.require_passwords()
    response = render(request, "accounts/link.html", {"person": person, "link": link})
    add_never_cache_headers(response)
    return response


def _everybody(user: User) -> QuerySet[User]:
    require_admin(user)
    return User.objects.order_by(Lower("name"), "pk")
