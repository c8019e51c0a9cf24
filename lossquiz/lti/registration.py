"""Dynamic Registration: an LMS opens an invitation's address, and the two sides exchange their details."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils import timezone
from pydantic import Field

from lossquiz.core.refusal import Refusal
from lossquiz.core.ui.links import public_url
from lossquiz.lti import addresses, outbound, platforms
from lossquiz.lti.models import SPEC, Invitation, Platform, Scope, Site
from lossquiz.lti.reading import Id, Message, Url

INVITATION_LASTS = timedelta(days=7)
TOOL = f"{SPEC}/lti-tool-configuration"
CUSTOM = {
    "context_history": "$Context.id.history",
    "time_zone": "$Person.address.timezone",
    "username": "$User.username",
    "groups": "$Moodle.Person.userGroupIds",
    "sections": "$com.instructure.User.sectionNames",
    "canvas_id": "$Canvas.user.id",
}


class Product(Message):
    product_family_code: str = ""


class Configuration(Message):
    issuer: Id
    authorization_endpoint: Url
    token_endpoint: Url
    jwks_uri: Url
    registration_endpoint: Url
    scopes_supported: list[str] = Scope.values
    authorization_server: Id = ""
    product: Product = Field(default_factory=Product, validation_alias=f"{SPEC}/lti-platform-configuration")


class Tool(Message):
    deployment_id: Id = ""


class Registered(Message):
    deployment_id: Id = ""  # where Canvas puts it
    client_id: Id
    scope: str = " ".join(Scope.values)
    tool: Tool = Field(default_factory=Tool, validation_alias=TOOL)


def invite(name: str, private_address: str = "") -> Invitation:
    platforms.one_line("name", name, 200)
    trusted = [outbound.scheme_and_host(private_address)] if private_address else []
    if "" in trusted:
        raise Refusal("The private address must be a web address, such as http://moodle.internal.")
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
    return Invitation.objects.create(name=name, trusted=trusted, expires_at=timezone.now() + INVITATION_LASTS)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(is_taken=False, expires_at__gte=timezone.now()).order_by("pk")


def address_of(invitation: Invitation) -> str:
    return addresses.extended(public_url("lti_register"), invitation=invitation.code)


def register(code: str, configuration_url: str, token: str) -> Platform:
    """Registers this site with the LMS that opened an invitation. The invitation is spent only if this succeeds."""
    found = open_invitations().filter(code=code.replace("\0", "?"))
    invitation = found.first()
    if invitation and not configuration_url:
        raise Refusal("This address is for your LMS to open. Paste it into its Dynamic Registration form.", 400)
    if not invitation or not found.update(is_taken=True):
        raise Refusal("The invitation is missing, used or expired. Ask an administrator of LossQuiz for one.", 403)
    try:
        return _exchange(invitation, configuration_url, token)
    except Exception:
        invitation.save(update_fields=["is_taken"])
        raise


def _exchange(invitation: Invitation, url: str, token: str) -> Platform:
    trusted, headers = invitation.trusted, {"Authorization": f"Bearer {token}"} if token else {}
    lms = Configuration.read(outbound.call("GET", url, trusted, headers).json(), "The LMS's configuration")
    host, issuer = urlsplit(url).hostname or "", urlsplit(outbound.scheme_and_host(lms.issuer)).hostname
    if not (issuer and f".{host}".endswith(f".{issuer}")):
        raise Refusal(f"The configuration comes from {host}, which is not its issuer, {lms.issuer}.", 400)
    for address in lms.authorization_endpoint, lms.token_endpoint, lms.jwks_uri:
        outbound.vet(address, trusted)
    reply = outbound.call("POST", lms.registration_endpoint, trusted, headers, json=_description(lms))
    registered = Registered.read(reply.json(), "The LMS's reply")
    try:
        return _save(invitation, lms, registered)
    except IntegrityError:
        raise Refusal("That issuer and client id are registered already.", 409) from None


@transaction.atomic
def _save(invitation: Invitation, lms: Configuration, registered: Registered) -> Platform:
    platform = Site.objects.create(name=invitation.name).platforms.create(
        issuer=lms.issuer,
        client_id=registered.client_id,
        auth_url=lms.authorization_endpoint,
        token_url=lms.token_endpoint,
        keys_url=lms.jwks_uri,
        # Canvas gives a bare host here, and wants the token address.
        audience=lms.authorization_server if outbound.scheme_and_host(lms.authorization_server) else "",
        trusted=invitation.trusted,
        withheld_scopes=[scope for scope in Scope.values if scope not in registered.scope.split()],
    )
    if deployment_id := registered.tool.deployment_id or registered.deployment_id:
        platform.deployments.create(lms_id=deployment_id, is_approved=True)
    return platform


def _description(lms: Configuration) -> dict[str, Any]:
    ours = addresses.of_tool()
    picker: dict[str, Any] = {"type": "LtiDeepLinkingRequest", "target_link_uri": ours["launch"], "label": "LossQuiz"}
    tool = {
        "domain": urlsplit(settings.PUBLIC_URL).netloc,
        "description": "Exercises on loss functions and empirical risk minimisation",
        "target_link_uri": ours["launch"],
        "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
        "custom_parameters": CUSTOM,
        "messages": [picker],
    }
    if lms.product.product_family_code == "canvas":
        picker["placements"] = ["assignment_selection", "link_selection"]
        tool["https://canvas.instructure.com/lti/privacy_level"] = "public"
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "token_endpoint_auth_method": "private_key_jwt",
        "client_name": "LossQuiz",
        "logo_uri": f"{settings.PUBLIC_URL}{static('lossquiz/icon.svg')}",
        "initiate_login_uri": ours["login"],
        "redirect_uris": [ours["launch"]],
        "jwks_uri": ours["keys"],
        "scope": " ".join(scope for scope in Scope.values if scope in lms.scopes_supported),
        TOOL: tool,
    }
