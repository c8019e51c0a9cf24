"""The least of an LMS that Open edX's `lti_consumer` needs round it. Runs in its own environment.

Arguments: a port, the tool's address, and a folder for the database.
"""

import sys
from html import escape
from types import SimpleNamespace

import django
from django.conf import settings

PORT, TOOL, FOLDER = sys.argv[1:]
COURSE, BLOCK = "course-v1:Maths+Risk+2027", "block-v1:Maths+Risk+2027+type@lti_consumer+block@"
MEMBERS = {"teacher": "instructor", "ada": "student", "bob": "student", "cleo": "student"}

settings.configure(
    SECRET_KEY="tests",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "lti_consumer"],
    MIDDLEWARE=["edx_django_utils.cache.middleware.RequestCacheMiddleware", f"{__name__}.signed_in"],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{FOLDER}/edx.sqlite3"}},
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}],
    LOGGING={
        "version": 1,
        "handlers": {"stderr": {"class": "logging.StreamHandler"}},
        "root": {"handlers": ["stderr"], "level": "ERROR"},
    },
    USE_TZ=True,
    LMS_ROOT_URL=f"http://localhost:{PORT}",  # another site than the tool's 127.0.0.1
    PLATFORM_NAME="Open edX",
    USAGE_ID_PATTERN=r"(?P<usage_id>block-v1:[^/]+)",
)
django.setup()

from django.contrib.auth.models import AnonymousUser  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.core.servers.basehttp import run  # noqa: E402
from django.core.wsgi import get_wsgi_application  # noqa: E402
from django.http import HttpResponse, JsonResponse  # noqa: E402
from django.urls import include, path  # noqa: E402
from lti_consumer import api, data, models  # noqa: E402
from lti_consumer.plugin import compat, views  # noqa: E402
from opaque_keys.edx.keys import UsageKey  # noqa: E402

gradebook = {}


def signed_in(get_response):
    def middleware(request):
        request.user = AnonymousUser()
        return get_response(request)

    return middleware


def block(location):
    def record(user, fraction, most, comment):
        gradebook[f"{location.block_id} {user}"] = fraction * most

    graded = {"weight": 100, "has_score": True, "max_score": lambda: 100, "set_user_module_score": record}
    ids = SimpleNamespace(usage_id=location)
    return SimpleNamespace(display_name="Exercise", is_past_due=lambda: False, scope_ids=ids, **graded)


compat.load_enough_xblock = compat.load_block_as_user = block
compat.get_user_from_external_user_id = lambda id: id
compat.user_has_studio_write_access = lambda *_: True
compat.merge_course_forum_roles = views.LtiNrpsContextMembershipViewSet.attach_external_user_ids = lambda *_: None
compat.get_course_members = lambda _: {
    number: {"id": number, "external_id": name, "roles": [role]} for number, (name, role) in enumerate(MEMBERS.items())
}


def launch_data(name, user="teacher", role="instructor"):
    """Each block has a client of its own. The one called `programmatic` has no column until the tool adds it."""
    location = UsageKey.from_string(BLOCK + name)
    configuration = models.LtiConfiguration.objects.filter(location=location).first()
    configuration = configuration or models.LtiConfiguration.objects.create(
        location=location,
        lti_1p3_passport=models.Lti1p3Passport.objects.create(lti_1p3_tool_keyset_url=f"{TOOL}/lti/jwks"),
        version="lti_1p3",
        config_store="CONFIG_ON_DB",
        lti_1p3_oidc_url=f"{TOOL}/lti/login",
        lti_1p3_launch_url=f"{TOOL}/lti/launch",
        lti_advantage_deep_linking_enabled=True,
        lti_advantage_deep_linking_launch_url=f"{TOOL}/lti/launch",
        lti_advantage_enable_nrps=True,
        lti_advantage_ags_mode="programmatic" if name == "programmatic" else "declarative",
    )
    return data.Lti1p3LaunchData(user, role, configuration.config_id, str(location), context_id=COURSE)


def details(request, name):
    return JsonResponse(api.get_lti_1p3_launch_info(launch_data(name)))


def unit(request, name, user):
    launch = launch_data(name, user, request.GET.get("role") or MEMBERS[user])
    if "pick" in request.GET:
        address = api.get_lti_1p3_launch_start_url(launch, deep_link_launch=True)
    else:
        address = api.get_lti_1p3_content_url(launch)
    return HttpResponse(f'<iframe id="tool" src="{escape(address)}" width="100%" height="650"></iframe>')


urlpatterns = [
    path("api/", include("lti_consumer.plugin.urls")),
    path("details/<name>", details),
    path("units/<name>/<user>", unit),
    path("gradebook", lambda request: JsonResponse(gradebook)),
]

call_command("migrate", verbosity=0)
run("127.0.0.1", int(PORT), get_wsgi_application(), threading=True, on_bind=lambda _: print("Ready", flush=True))
