"""The addresses that an LMS opens. They need no sign-in, and each refusal is a page that names its cause."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from lossquiz.accounts.visitors import limit_rate
from lossquiz.core.refusal import Refusal
from lossquiz.lti import keys, launching, logins, registration, visits
from lossquiz.lti.claims import Launch
from lossquiz.lti.middleware import stop
from lossquiz.lti.models import Login
from lossquiz.lti.reading import tidy

View = Callable[..., HttpResponse]
MOST_LOGINS = 6000  # a minute from one address, which may be a whole campus


def for_lms(title: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
            try:
                return view(request, **arguments)
            except Refusal as refusal:
                return stop(request, title, str(refusal), refusal.status if refusal.status < 500 else 400)

        return login_not_required(csrf_exempt(never_cache(guarded)))

    return decorate


launch_step = for_lms("LossQuiz could not open")


@launch_step
def login(request: HttpRequest, id: int | None = None) -> HttpResponse:
    limit_rate(request, "launches", person=MOST_LOGINS, address_of_visitors=MOST_LOGINS)
    begun = logins.begin(request.GET.dict() | request.POST.dict(), id)
    check = reverse("lti_check", query={"state": begun.state})
    response: HttpResponse
    if "lti_storage_target" in begun.parameters:
        context = {"storage": _storage(begun), "login": begun, "next": logins.authorisation_url(begun), "check": check}
        response = render(request, "lti/put.html", context)
    else:
        # Moodle's hints work once, so a frame must find out about cookies before it uses them.
        is_framed = request.headers.get("Sec-Fetch-Dest") == "iframe"
        response = redirect(check if is_framed else logins.authorisation_url(begun))
    _set_cookie(response, begun, int(logins.LASTS.total_seconds()))
    return response


@launch_step
def check(request: HttpRequest) -> HttpResponse:
    begun = logins.find(request.GET.get("state", ""))
    if _has_cookie(request, begun):
        return redirect(logins.authorisation_url(begun))
    return _offer_window(request, begun, "Your browser does not let LossQuiz use cookies inside this page.", 200)


@launch_step
def launch(request: HttpRequest) -> HttpResponse:
    if error := (sent := request.POST or request.GET).get("error"):
        raise Refusal(f"The LMS refused the launch: {tidy(error)}. {tidy(sent.get('error_description'))}", 400)
    if "state" not in request.POST:
        raise Refusal("The launch has no state. This address is for an LMS to post to.", 400)
    begun, token = logins.find(request.POST["state"]), request.POST.get("id_token", "")
    verified = logins.launch_in(begun, token)
    if _has_cookie(request, begun):
        return _grant(request, begun, verified)
    if "lti_storage_target" not in begun.parameters:
        return _another_browser(request, begun)
    launching.allowed_deployment(begun.platform, verified)
    logins.hold(begun, token)
    return render(request, "lti/get.html", {"storage": _storage(begun), "state": begun.state})


@launch_step
def confirm(request: HttpRequest) -> HttpResponse:
    """Ends a login with what Platform Storage holds.

    Only our own page may report that, or another could give its nonce.
    """
    if request.headers.get("Origin") != logins.origin_of(settings.PUBLIC_URL):
        raise Refusal("The launch was confirmed from another site than this one (Origin).", 403)
    begun = logins.find(request.POST.get("state", ""))
    if not (begun.token and constant_time_compare(request.POST.get("value", ""), begun.nonce)):
        return _another_browser(request, begun)
    return _grant(request, begun, logins.launch_in(begun, begun.token))


@login_not_required
def key_set(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keys.key_set(), headers={"Cache-Control": "public, max-age=300"})


@for_lms("LossQuiz could not be registered")
def register(request: HttpRequest) -> HttpResponse:
    sent = (request.GET.get(name, "") for name in ("invitation", "openid_configuration", "registration_token"))
    platform = registration.register(*sent)
    return render(request, "lti/registered.html", {"is_deployed": platform.deployments.exists()})


def _grant(request: HttpRequest, begun: Login, verified: Launch) -> HttpResponse:
    logins.consume(begun)
    if visit := launching.arrive(begun.platform, verified):
        response = visits.begin(request, visit, reverse("lms_start"))
    else:
        text = "You seem to be in this course already. Ask your instructor to confirm that on the course's LMS page."
        response = stop(
            request, "Your instructor needs to confirm who you are", f"{text} Then open the link again.", 200
        )
    _set_cookie(response, begun, 0)
    return response


def _another_browser(request: HttpRequest, begun: Login) -> HttpResponse:
    text = "This launch's state belongs to another browser, or your browser blocks cookies here."
    return _offer_window(request, begun, text, 400)


def _offer_window(request: HttpRequest, begun: Login, text: str, status: int) -> HttpResponse:
    return stop(request, "LossQuiz needs a window of its own", text, status, window=logins.restart_url(begun))


def _storage(begun: Login) -> dict[str, str]:
    origin = logins.origin_of(begun.platform.auth_url)
    return {"frame": begun.parameters["lti_storage_target"], "origin": origin, "key": f"lossquiz-{begun.state}"}


def _has_cookie(request: HttpRequest, begun: Login) -> bool:
    return constant_time_compare(request.COOKIES.get(f"lti-{begun.state}", ""), begun.nonce)


def _set_cookie(response: HttpResponse, begun: Login, seconds: int) -> None:
    name = f"lti-{begun.state}"
    response.set_cookie(name, begun.nonce if seconds else "", seconds, path="/lti/", httponly=True)
    if settings.BEHIND_PROXY:  # on plain http, browsers refuse these attributes
        # Python knows no `Partitioned`, with which most browsers keep the cookie even in another site's frame.
        response.cookies[name].update({"secure": "yes", "samesite": "None; Partitioned"})
