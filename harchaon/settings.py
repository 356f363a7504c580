"""Settings. All that differs between hosts comes from the environment."""

import os
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from celery.schedules import crontab
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from harchaon.hosting import environment, mail

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEMO = env.bool("HARCHAON_DEMO", default=False)
if DEMO:
    for variable in environment.SERVICE_VARIABLES:
        os.environ.pop(variable, None)
DATA_DIR = environment.data_folder(demo=DEMO)

SECRET_KEY = os.environ.get("HARCHAON_SECRET_KEY") or environment.secret_key(DATA_DIR)
DEBUG = False

# The address that members use, with no closing slash. Empty on a laptop that has none.
PUBLIC_URL = environment.public_url(env.str("HARCHAON_URL", default=""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]  # `serve --host` adds the machine's own.
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on subdomains and in browsers' own lists, which would bind the club's
    # other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "harchaon.hosting.errors.stale_form"

# Each upload field states a limit of its own, within these.
MAX_REQUEST_BYTES = 64 * 2**20
MAX_ADDRESS_BYTES = 16 * 2**10
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20  # All of a request but its files.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
DATA_UPLOAD_MAX_NUMBER_FILES = 20

INSTALLED_APPS = [
    "harchaon.hub",
    "club",
    "realm",
    "magic",
    "tabletop",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "harchaon.hosting.giving_way.note_members_requests",
    "harchaon.hosting.health.healthz",
    "harchaon.hosting.middleware.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "harchaon.hosting.static.StaticMiddleware",
    "harchaon.hosting.middleware.keep_private",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "harchaon.hosting.middleware.limit_size",
    "harchaon.hosting.middleware.refuse_nul",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "club.middleware.ClubMiddleware",
    "harchaon.hosting.visitors.recognise_members",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "harchaon.urls"
FORM_RENDERER = "club.web.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "club.templatetags.common",
                "realm.templatetags.wording",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "harchaon.hub.context.frame",
            ],
        },
    }
]

DATABASES = {"default": environment.database(os.environ.get("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "club.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# The first hashes new passwords. Argon2 has no ready-made build for some 32-bit computers.
PASSWORD_HASHERS = ["club.passwords.PBKDF2Hasher"]
if find_spec("argon2"):
    PASSWORD_HASHERS.insert(0, "club.passwords.Argon2Hasher")
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # Django's two weeks would run out between two events.
LOGIN_URL = "club:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "club.known_devices.counted_as"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "club/accounts/locked_out.html"
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"  # Each request and sweep runs in the club's own zone.
USE_TZ = True

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "harchaon.hosting.static.VersionedStorage"},
}
MEDIA_ROOT = DATA_DIR / "uploads"
# The second folder for backups, or None.
BACKUP_COPIES = environment.folder_named("HARCHAON_BACKUP_COPIES")
# What `club.backups.take` calls. Empty where the data is not worth keeping.
TAKE_BACKUP = "" if DEMO else "harchaon.archive.backups.take"
# What `club.backups.copying_ahead` calls.
COPY_AHEAD = "harchaon.archive.backups.copying_ahead"
# What `club.services.calendar` wraps each change in.
FOLLOW_CALENDAR = "realm.services.calendar_changes.following"
# What `club.notices.discord_sender` calls for the notice of a gazette.
GAZETTE_POST = "realm.selectors.gazette.post.for_discord"
# What `club.notices.stories.placed` calls.
EVENT_OF_A_NOTICE = "realm.selectors.stories.event_of_a_notice"
# What `club.figures.current` calls.
CURRENT_FIGURES = "realm.selectors.figures.current"
# What `club.hex_names.named` calls.
NAME_HEXES = "realm.selectors.hex_names.named"

EMAIL_URL = os.environ.get("EMAIL_URL", "")  # Empty where there is no e-mail.
vars().update(mail.settings_for(EMAIL_URL, os.environ.get("EMAIL_FROM", "")))

CELERY_BROKER_URL = os.environ.get("REDIS_URL") or "memory://localhost"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # A worker waits for Redis, however long it is away.
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "max_retries": 1,  # A sender does not wait: the next minute's run finds the same work.
    "socket_connect_timeout": 3,
    "socket_timeout": 10,
    "socket_keepalive": True,
}
CELERY_TASK_IGNORE_RESULT = True
# Slow work has a worker of its own, so that it never delays a lock.
_SLOW_TASKS = ("club.tasks.deliver_notices", "harchaon.hub.tasks.look_after_backups")
CELERY_TASK_ROUTES = {task: {"queue": "notices"} for task in _SLOW_TASKS}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Due work lives in the database, so beat needs no file to remember what it has sent.
CELERY_BEAT_SCHEDULER = "harchaon.celery:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    task: {"task": task, "schedule": crontab(), "options": {"expires": 300}}
    for task in ("realm.tasks.sweep", *_SLOW_TASKS)
}
CELERY_BEAT_SCHEDULE["check the database"] = {
    "task": "harchaon.hub.tasks.check_database",
    "schedule": crontab(minute=30),
    "options": {"expires": 300, "queue": "notices"},
}

# Django's own logging shows nothing unless DEBUG is on.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"timed": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"brief": {"()": "harchaon.hosting.logs.WithoutTraceback"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A 404's path may hold most of a secret link.
        "django.security.DisallowedHost": {"filters": ["brief"]},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits its turn.
    },
}

REST_FRAMEWORK = {
    "NUM_PROXIES": 0,  # The middleware has already found the visitor's address.
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "club.api.protocol.TokenViewer",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["club.api.protocol.StrictJSON"],
    "DEFAULT_PAGINATION_CLASS": "club.api.protocol.Pages",
    "DEFAULT_THROTTLE_CLASSES": [
        "rest_framework.throttling.AnonRateThrottle",
        "rest_framework.throttling.UserRateThrottle",
    ],
    "DEFAULT_THROTTLE_RATES": {"anon": "60/min", "user": "600/min", "tabletop": "1200/min"},
    "DEFAULT_SCHEMA_CLASS": "club.api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,  # OPTIONS would only repeat part of the schema.
    "EXCEPTION_HANDLER": "club.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Harchaon",
    "VERSION": "1",
    "DESCRIPTION": (
        "Make a token on your account page, and send it as `Authorization: Token …`. It has your "
        "rights and sees what you see. An account may make 600 calls a minute, and a visitor 60. "
        "The tabletop’s suits and odds allow anyone 1,200. "
        "A change that is sent twice with one `Idempotency-Key` acts once."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Choices stay inline: many records have a `kind` of their own.
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
