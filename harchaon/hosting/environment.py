"""Reads the environment for the settings. Nothing here may import a model."""

import os
import secrets
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

# The environment variables that point at the real club. The demo must not inherit them.
SERVICE_VARIABLES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "HARCHAON_BACKUP_COPIES")


def folder_named(variable: str) -> Path | None:
    named = os.environ.get(variable)
    return Path(named).expanduser().absolute() if named else None


def data_folder(*, demo: bool) -> Path:
    """The folder for all that the site keeps, made private to this user if it is new."""
    root = folder_named("HARCHAON_DATA") or user_data_path("harchaon", False)
    folder = root / "demo" if demo else root
    try:
        for each in (root, folder):
            each.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. "
            "Set HARCHAON_DATA to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the folder. Processes that start together all end up with the same one."""
    path = folder / "secret.key"
    try:
        if not path.exists():
            _publish(path, secrets.token_urlsafe(50))
        key = path.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use {path}: {error.strerror}.") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def _publish(path: Path, text: str) -> None:
    """Creates a private file atomically, unless another process has already created it."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".key-")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft)
    except OSError:
        if not path.exists():  # A memory stick's file system has no links.
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def public_url(text: str) -> str:
    """HARCHAON_URL as a browser would send it for an origin, or empty if it is not set."""
    if not text:
        return ""
    default_ports = {"http": 80, "https": 443}
    with suppress(ValueError):
        url = urlsplit(text.strip().lower().rstrip("/"))
        extras = url.path or url.query or url.fragment or url.username
        if url.scheme in default_ports and url.hostname and url.port != 0 and not extras:
            host = url.netloc.removesuffix(f":{default_ports[url.scheme]}")
            return f"{url.scheme}://{host.encode('idna').decode()}"
    raise ImproperlyConfigured(
        f"HARCHAON_URL is {text!r}. It should be like https://realm.example.org, with no path."
    )


def _require_postgres_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL’s client library, which does not come with Harchaon on "
            "this kind of computer. Install libpq (the package libpq5 on Debian or Raspberry Pi "
            "OS), or unset DATABASE_URL to use SQLite."
        ) from error


def database(url: str, folder: Path) -> dict[str, Any]:
    """SQLite in the data folder, unless DATABASE_URL names another database."""
    config: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "harchaon.sqlite3",
    }
    if url:
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL should begin with postgresql://.")
        try:
            config = environ.Env.db_url_config(url)
        except ValueError as error:
            raise ImproperlyConfigured(
                "DATABASE_URL should be like postgresql://user:password@host:5432/name."
            ) from error
    if config["ENGINE"].endswith("sqlite3"):
        config["ENGINE"] = "harchaon.hosting.queued_sqlite"
        options = {
            # Writers queue at BEGIN. In the default mode they collide when they first write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # secure_delete overwrites what is deleted, so that erased details leave the file.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; "
                "PRAGMA journal_size_limit=8388608"  # A backup copies the log under the lock.
            ),
        }
    else:
        _require_postgres_driver()
        options = {"connect_timeout": 5}
    return {
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,  # A connection that a restart has broken is made again.
        **config,
        "OPTIONS": options | config.get("OPTIONS", {}),
    }
