"""The OpenID Connect login that comes before each launch. It ties the LMS's token to one browser, once."""

from collections.abc import Mapping
from datetime import timedelta
from urllib.parse import urlencode, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.links import public_url
from lossquiz.lti import addresses, id_tokens
from lossquiz.lti.claims import Launch, read_launch
from lossquiz.lti.models import Login, Platform

LASTS = timedelta(minutes=10)
PARAMETERS = "iss", "client_id", "lti_deployment_id", "login_hint", "lti_message_hint", "lti_storage_target"
LONGEST_PARAMETER = 8000
AGAIN = "Open the link in your LMS again."


def begin(sent: Mapping[str, str], platform_id: int | None) -> Login:
    parameters = {name: sent[name] for name in PARAMETERS if sent.get(name)}
    for name in "iss", "login_hint":
        if name not in parameters:
            raise Refusal(f"The login has no {name}. This address is for an LMS to open.", 400)
    for name, value in parameters.items():
        if "\0" in value or len(value) > LONGEST_PARAMETER:
            raise Refusal(f"The login has a bad {name}.", 400)
    platform = _platform(parameters, platform_id)
    Login.objects.filter(expires_at__lt=timezone.now()).delete()
    return Login.objects.create(platform=platform, parameters=parameters, expires_at=timezone.now() + LASTS)


def _platform(parameters: dict[str, str], id: int | None) -> Platform:
    wanted = {"issuer": parameters["iss"], "client_id": parameters.get("client_id"), "pk": id}
    found = Platform.objects.filter(**{name: value for name, value in wanted.items() if value is not None})
    if found.count() > 1:
        found = found.filter(deployments__lms_id=parameters.get("lti_deployment_id"), deployments__is_approved=True)
        if found.count() != 1:
            raise Refusal("The login has no client_id, so the LMS must use its registration's own login address.", 400)
    if platform := found.first():
        return platform
    raise Refusal("This LMS is not registered: its issuer and client id are unknown here. Tell an administrator.", 400)


def authorisation_url(login: Login) -> str:
    hints = {name: login.parameters[name] for name in ("login_hint", "lti_message_hint") if name in login.parameters}
    fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    own = {"client_id": login.platform.client_id, "redirect_uri": public_url("lti_launch")}
    query = {**fixed, **own, "state": login.state, "nonce": login.nonce, **hints}
    return addresses.extended(login.platform.auth_url, **query)


def restart_url(login: Login) -> str:
    """Where the login starts again in a new window, which has cookies and no frame to store anything in."""
    parameters = {name: value for name, value in login.parameters.items() if name != "lti_storage_target"}
    return f"{public_url('lti_login', login.platform_id)}?{urlencode(parameters)}"


def find(state: str) -> Login:
    found = Login.objects.select_related("platform__site").filter(expires_at__gte=timezone.now())
    if login := found.filter(state=state.replace("\0", "?")).first():
        return login
    raise Refusal(f"This launch's state is unknown, has expired or was used already. {AGAIN}", 400)


def launch_in(login: Login, token: str) -> Launch:
    claims = id_tokens.verified(login.platform, token)
    if not constant_time_compare(ascii(claims["nonce"]), ascii(login.nonce)):
        raise Refusal(f"The token's nonce was used already, or belongs to another login. {AGAIN}", 400)
    if int(claims["iat"]) < (timezone.now() - LASTS).timestamp() - id_tokens.LEEWAY_SECONDS:
        raise Refusal("The token is dated before this launch began (iat). A server's clock is wrong.", 400)
    launch, ours = read_launch(claims), settings.PUBLIC_URL
    if origin_of(launch.target_link_uri) != origin_of(ours):
        raise Refusal(f"The launch's target_link_uri is not on this site, which is {ours}.", 400)
    return launch


def hold(login: Login, token: str) -> None:
    if not Login.objects.filter(pk=login.pk, token="").update(token=token):
        raise Refusal(f"This launch's state and nonce were used already. {AGAIN}", 400)


def consume(login: Login) -> None:
    if not Login.objects.filter(pk=login.pk).delete()[0]:
        raise Refusal(f"This launch's state and nonce were used already. {AGAIN}", 400)


def origin_of(url: str) -> str:
    """The address's origin, as a browser writes it."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}".removesuffix(":443" if parts.scheme == "https" else ":80")
