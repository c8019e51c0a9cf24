"""Registering platforms by hand, and looking after them. Callers require an administrator, or are the CLI."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from lossquiz.core.refusal import Refusal
from lossquiz.lti.models import LONGEST_ID, LONGEST_URL, Deployment, Platform, Site
from lossquiz.lti.outbound import scheme_and_host

ADDRESSES = {"auth_url": "authorisation address", "token_url": "token address", "keys_url": "keys address"}
MOST_HELD = 100


@dataclass(frozen=True)
class Details:
    issuer: str
    client_id: str
    auth_url: str
    token_url: str
    keys_url: str
    audience: str = ""


def registered() -> QuerySet[Platform]:
    found = Platform.objects.select_related("site").prefetch_related("deployments").order_by("site__name", "pk")
    return found.annotate(held=Count("deployments", filter=Q(deployments__is_approved=False)))


@transaction.atomic
def add(details: Details, deployment_ids: Iterable[str], name: str = "", same_site_as: int | None = None) -> Platform:
    """Registers a platform.

    Repeating it for one issuer and client id changes that registration, and adds to its deployments.
    """
    platform = Platform.objects.filter(issuer=details.issuer, client_id=details.client_id).first()
    if platform is None:
        platform = Platform(site=_site(details.issuer, same_site_as))
    elif same_site_as is not None and _site(details.issuer, same_site_as) != platform.site:
        raise Refusal("That registration has a site of its own already. Remove it first.", 409)
    change(platform, details, deployment_ids, name)
    return platform


@transaction.atomic
def change(platform: Platform, details: Details, deployment_ids: Iterable[str], name: str = "") -> None:
    _check(details)
    if Platform.objects.filter(issuer=details.issuer, client_id=details.client_id).exclude(pk=platform.pk).exists():
        raise Refusal("Another registration has that issuer and client id.", 409)
    # Saving the form must not vouch for an address that the LMS put there.
    typed = [value for field, value in asdict(details).items() if value != getattr(platform, field)]
    platform.trusted = sorted({*platform.trusted, *map(scheme_and_host, typed)} - {""})
    if details.keys_url != platform.keys_url:
        platform.keys = []
    vars(platform).update(asdict(details))
    platform.save()
    if name:
        platform.site.name = one_line("name", name, 200)
        platform.site.save(update_fields=["name"])
    for id in deployment_ids:
        platform.deployments.update_or_create(lms_id=one_line("deployment id", id), defaults={"is_approved": True})


@transaction.atomic
def remove(platform: Platform) -> None:
    """Deletes a registration. Its courses, accounts and work stay."""
    platform.delete()
    Site.objects.filter(pk=platform.site_id, platforms=None).delete()


def approved_deployment(platform: Platform, id: str) -> Deployment:
    """Finds a launch's deployment.

    One client id may serve many schools, so a deployment that is new waits for an administrator.
    """
    deployment = platform.deployments.filter(lms_id=id).first()
    if deployment and deployment.is_approved:
        return deployment
    if platform.deployments.filter(is_approved=False).count() < MOST_HELD:
        platform.deployments.get_or_create(lms_id=id)
    raise Refusal(f"The deployment {id} is unknown here. An administrator of LossQuiz can approve it, under LMS.", 403)


def _site(issuer: str, same_as: int | None) -> Site:
    if same_as is None:
        return Site.objects.create(name=(urlsplit(scheme_and_host(issuer)).hostname or issuer)[:200])
    if site := Site.objects.filter(platforms=same_as, platforms__issuer=issuer).first():
        return site
    raise Refusal("Only registrations with one issuer can share a site.")


def _check(details: Details) -> None:
    one_line("issuer", details.issuer)
    one_line("client id", details.client_id)
    one_line("token audience", details.audience or details.token_url, LONGEST_URL)
    for field, label in ADDRESSES.items():
        if not scheme_and_host(one_line(label, getattr(details, field), LONGEST_URL)):
            raise Refusal(f"The {label} must be a web address, such as https://lms.example.edu/path.")


def one_line(label: str, value: str, longest: int = LONGEST_ID) -> str:
    if not (0 < len(value) <= longest and value.isprintable()):
        raise Refusal(f"The {label} must be one line of 1 to {longest} characters.")
    return value
