"""Serves the provider. Its sign-in page believes whatever is typed there."""

import socketserver
import sys
from wsgiref.simple_server import WSGIServer, make_server

import django
from django.conf import settings
from jwcrypto.jwk import JWK

PORT, CALLBACK = int(sys.argv[1]), sys.argv[2]
FIELDS = "sub", "name", "email", "email_verified", "preferred_username"
APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions", "oauth2_provider"]
settings.configure(
    SECRET_KEY="campus",
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    LOGIN_URL="/o/login/",
    INSTALLED_APPS=APPS,
    MIGRATION_MODULES={name.split(".")[-1]: None for name in APPS},
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "campus.sqlite3"}},
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    OAUTH2_PROVIDER={
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": JWK.generate(kty="RSA", size=2048).export_to_pem(True, None).decode(),
        "OAUTH2_VALIDATOR_CLASS": f"{__name__}.Validator",
        "PKCE_REQUIRED": True,
        "SCOPES": {"openid": "", "email": "", "profile": ""},
    },
)
django.setup()

from django.contrib import auth  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.core.wsgi import get_wsgi_application  # noqa: E402
from django.http import HttpResponse, HttpResponseRedirect  # noqa: E402
from django.urls import include, path  # noqa: E402
from oauth2_provider.models import Application  # noqa: E402
from oauth2_provider.oauth2_validators import OAuth2Validator  # noqa: E402

said = {}


class Validator(OAuth2Validator):
    def get_additional_claims(self, request):
        return said[request.user.username]

    def get_id_token_dictionary(self, token, token_handler, request):
        """Somebody whose id starts with "terse" is described only at the userinfo address, as some providers do."""
        claims, expiry = super().get_id_token_dictionary(token, token_handler, request)
        hidden = FIELDS[1:] if claims["sub"].startswith("terse") else ()
        return {name: value for name, value in claims.items() if name not in hidden}, expiry


def login(request):
    if request.method == "GET":
        boxes = "".join(f"<label>{name} <input name={name}></label>" for name in FIELDS)
        return HttpResponse(f"<form method=post>{boxes}<button>Continue</button></form>")
    claims = {name: {"yes": True, "no": False}.get(value, value) for name, value in request.POST.items() if value}
    said[claims["sub"]] = claims
    auth.login(request, auth.get_user_model().objects.get_or_create(username=claims["sub"])[0])
    return HttpResponseRedirect(request.GET["next"])


class Server(socketserver.ThreadingMixIn, WSGIServer):
    pass


urlpatterns = [path("o/login/", login), path("o/", include("oauth2_provider.urls"))]
call_command("migrate", run_syncdb=True, verbosity=0)
Application.objects.create(
    client_id="quiz",
    client_secret="shared",
    client_type="confidential",
    authorization_grant_type="authorization-code",
    algorithm="RS256",
    redirect_uris=CALLBACK,
    skip_authorization=True,
)
make_server("127.0.0.1", PORT, get_wsgi_application(), Server).serve_forever()
