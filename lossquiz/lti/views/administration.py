"""The administrator's pages: registrations, invitations and our keys."""

from dataclasses import fields

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from lossquiz.accounts.access import require_admin
from lossquiz.accounts.request import Request
from lossquiz.core.ui.forms import posted, refusal_on
from lossquiz.lti import addresses, keys, platforms, registration
from lossquiz.lti.forms import InvitationForm, NewPlatformForm, PlatformForm
from lossquiz.lti.models import Deployment, Invitation, Platform, Scope


def overview(request: Request) -> HttpResponse:
    require_admin(request.user)
    form = InvitationForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            registration.invite(**form.cleaned_data)
            return redirect("platforms")
    context = {
        "form": form,
        "platforms": platforms.registered(),
        "invitations": [(each, registration.address_of(each)) for each in registration.open_invitations()],
        "keys": keys.published(),
        "now": timezone.now(),
    }
    return render(request, "lti/platforms.html", context)


def new_platform(request: Request) -> HttpResponse:
    require_admin(request.user)
    form = NewPlatformForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            site = form.cleaned_data["same_site_as"]
            return redirect("platform", platforms.add(*form.read(), same_site_as=site).pk)
    return render(request, "lti/platform.html", {"form": form, "ours": addresses.of_tool()})


def platform(request: Request, id: int) -> HttpResponse:
    require_admin(request.user)
    found = get_object_or_404(Platform, pk=id)
    if "remove" in request.POST:
        platforms.remove(found)
        messages.success(request, "The registration is removed. Its courses and their work are still here.")
        return redirect("platforms")
    initial = {each.name: getattr(found, each.name) for each in fields(platforms.Details)}
    form = PlatformForm(posted(request), initial={**initial, "name": found.site.name})
    if form.is_valid():
        with refusal_on(form):
            platforms.change(found, *form.read())
            messages.success(request, "The registration is saved.")
            return redirect("platform", id)
    withheld = [Scope(scope).label for scope in found.withheld_scopes]
    context = {"form": form, "platform": found, "ours": addresses.of_tool(id), "withheld": withheld}
    return render(request, "lti/platform.html", context)


@require_POST
def deployment(request: Request, id: int) -> HttpResponse:
    require_admin(request.user)
    found = get_object_or_404(Deployment, pk=id)
    if "approve" in request.POST:
        Deployment.objects.filter(pk=id).update(is_approved=True)
    else:
        found.delete()
    return redirect("platform", found.platform_id)


@require_POST
def withdraw_invitation(request: Request, id: int) -> HttpResponse:
    require_admin(request.user)
    Invitation.objects.filter(pk=id).delete()
    return redirect("platforms")


@require_POST
def rotate_key(request: Request) -> HttpResponse:
    require_admin(request.user)
    keys.rotate()
    messages.success(request, "The new key is published, and will sign from this time tomorrow.")
    return redirect("platforms")
