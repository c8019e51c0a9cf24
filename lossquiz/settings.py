"""Django's settings, from the environment. docs/administration.md lists the variables."""

import secrets
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

import exercises

env = environ.Env()

DATA_FOLDER = Path(env.str("LOSSQUIZ_DATA", "") or "lossquiz-data").expanduser().resolve()
DATA_FOLDER.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
GIVEN_KEY = env.str("LOSSQUIZ_SECRET_KEY", "")
SECRET_KEY = GIVEN_KEY or secrets.token_urlsafe(50)  # `server.startup` stores the first one made, and goes back to it

# Every link that leaves the site is built on this address, never on a request's Host header.
PUBLIC_URL = env.str("LOSSQUIZ_URL", "").rstrip("/") or "http://127.0.0.1:8000"
_public = urlsplit(PUBLIC_URL)
if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
    raise ImproperlyConfigured(f"LOSSQUIZ_URL must look like https://quiz.example.edu, with no path: not {PUBLIC_URL}")
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]", *env.list("LOSSQUIZ_HOSTS", default=[])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_PROXY = _public.scheme == "https"
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

OPEN_TO_VISITORS = env.bool("LOSSQUIZ_VISITORS", default=True)

# The tables of `study` keep their labels from 0.1.0, and Django finds migrations only by an installed label.
MIGRATION_MODULES = {label: f"lossquiz.study.migrations.{label}" for label in ("lessons", "practice", "cards")}
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "lossquiz.ops.server",
    "lossquiz.core.ui",
    "lossquiz.accounts",
    "lossquiz.courses",
    "lossquiz.answering",
    "lossquiz.assessment.problemsets",
    "lossquiz.assessment.grading",
    "lossquiz.assessment.attachments",
    "lossquiz.assessment.building",
    "lossquiz.assessment.classroom",
    "lossquiz.reports.gradebook",
    "lossquiz.rosters",
    "lossquiz.assessment.corrections",
    "lossquiz.assessment.marking",
    "lossquiz.assessment.invigilation",
    "lossquiz.reports.insight",
    "lossquiz.lti",
    "lossquiz.notices",
    "lossquiz.study",
    *MIGRATION_MODULES.values(),
    "lossquiz.authoring",
    "lossquiz.authoring.exports",
    "lossquiz.ops.operations",
]
MIDDLEWARE = [
    "lossquiz.ops.server.health.healthz",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "lossquiz.ops.server.compression.CompressionMiddleware",
    "lossquiz.ops.server.static_files.serve",
    "lossquiz.ops.server.logs.log_requests",
    "lossquiz.assessment.classroom.news.middleware",
    "csp.middleware.CSPMiddleware",
    "lossquiz.ops.server.limits.refuse_unfit",
    "lossquiz.lti.middleware.VisitMiddleware",
    "lossquiz.ops.server.fairness.TurnMiddleware",  # acts just before the view, when all below has found the user
    "lossquiz.core.ui.double_clicks.middleware.DoubleClickMiddleware",  # stores replies, so cookies are set below it
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "lossquiz.accounts.middleware.UserMiddleware",
    "lossquiz.accounts.middleware.SignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "lossquiz.assessment.classroom.exam_lock.ExamLockMiddleware",
    "lossquiz.core.ui.errors.RefusalMiddleware",
]
ROOT_URLCONF = "lossquiz.urls"
NINJA_PAGINATION_CLASS = "lossquiz.api.routing.Paging"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# Who may frame a launch. An LMS's pages often have another host than its issuer, so this cannot be worked out.
FRAME_ANCESTORS = env.str("LOSSQUIZ_FRAME_ANCESTORS", "").replace(",", " ").split() or ["*"]

DATABASE_URL = env.str("DATABASE_URL", "")
if DATABASE_URL:
    _database = {**env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}
    if _database.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    # Planning a query costs PostgreSQL more than running it, so those that repeat are prepared.
    _options = {"server_side_binding": True, "prepare_threshold": 2, "connect_timeout": 5}
    _database["OPTIONS"] = _options | _database.get("OPTIONS", {})
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "lossquiz.sqlite3",
        "OPTIONS": {
            # Writers queue for the lock from the start, and a commit is on the disk before it is acknowledged.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://", "redis+socket://")):
    raise ImproperlyConfigured("REDIS_URL must start with redis://. Leave it unset to do without workers.")

# Where `assessment` finds what higher packages know: a course's own questions, and the problem sets that an LMS hides.
OWN_QUESTIONS = "lossquiz.authoring.shelf"
HIDDEN_SETS = "lossquiz.lti.hiding.hidden_from"

AUTH_USER_MODEL = "accounts.User"
SESSION_ENGINE = "lossquiz.accounts.sessions"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "lossquiz.accounts.sessions.Backend"]
PASSWORD_HASHERS = ["lossquiz.accounts.passwords.Hasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["username", "name", "email"]},
    },
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "lossquiz.core.ui.errors.stale_form"

# Counted for each pair of name and address, so that a lecture hall behind one address is not locked out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_USERNAME_CALLABLE = "lossquiz.accounts.throttle.username"
AXES_CLIENT_IP_CALLABLE = "lossquiz.accounts.throttle.address"
AXES_LOCKOUT_CALLABLE = "lossquiz.accounts.throttle.locked_out"
# It stores each failed form, less these fields.
AXES_SENSITIVE_PARAMETERS = ["code", "current_password", "old_password", "new_password1", "new_password2"]
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = AXES_VERBOSE = False

SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_EMAIL:
    vars().update(env.email_url("EMAIL_URL"))
DEFAULT_FROM_EMAIL = env.str("LOSSQUIZ_EMAIL_FROM", "") or f"lossquiz@{_public.hostname}"
EMAIL_TIMEOUT = 10

_subject = Path(exercises.__file__).parent  # each kind of answer holds its own template and static files
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_subject],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["lossquiz.core.ui.filters", "lossquiz.core.ui.fragments"],
        },
    }
]
# The counts behind the limits on rates. The default of 300 entries would forget some in a large class.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}}
DATA_UPLOAD_MAX_NUMBER_FILES = 5
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000  # the longest problem set's form
FORM_RENDERER = "lossquiz.core.ui.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
_font_package = find_spec("ziamath")
assert _font_package is not None
STATICFILES_DIRS = [("fonts", Path(str(_font_package.origin)).parent / "fonts"), ("markup", _subject / "markup/static")]
STATICFILES_DIRS += [(f"kinds/{each.parent.name}", each) for each in _subject.glob("kinds/*/static")]
STORAGES = {"staticfiles": {"BACKEND": "lossquiz.ops.server.static_files.Storage"}}
WHITENOISE_USE_FINDERS, WHITENOISE_MAX_AGE, WHITENOISE_MIMETYPES = True, 600, {".ttf": "font/ttf"}

_log_level = env.str("LOSSQUIZ_LOG", "").lower() or "warning"
if _log_level not in ("info", "warning", "error"):
    raise ImproperlyConfigured(f"LOSSQUIZ_LOG must be info, warning or error: not {_log_level}")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "lossquiz.ops.server.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "ERROR" if _log_level == "error" else "WARNING"},
    "loggers": {
        "lossquiz": {"level": _log_level.upper()},
        "django": {"level": "NOTSET"},
        "django.request": {"level": "ERROR"},
        "gunicorn.http.wsgi": {"level": "ERROR"},  # it warns of every HEAD request
        "axes": {"level": "ERROR"},  # it would log the username, where people also type their passwords
    },
}
