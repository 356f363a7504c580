"""The `harchaon` console script, which is also `manage.py`."""

import io
import os
import secrets
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from harchaon.hosting.damage import DAMAGE_ERRORS, recovery_advice
from harchaon.hosting.environment import SERVICE_VARIABLES


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harchaon.settings")
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["HARCHAON_DEMO"] = "1"  # The settings are read before a command's options.
    if sys.argv[1:2] in (["import_map"], ["import_roster"]) and "--dry-run" in sys.argv:
        _do_without_the_site()
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can print every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide a fault in them until later)
        execute_from_command_line()
    except (ImproperlyConfigured, DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_cause(error))
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    except SystemExit as stop:
        sys.exit(1 if stop.code == 2 else stop.code)  # argparse exits with 2.


def _do_without_the_site() -> None:
    """A dry run only reads its file, so it neither needs the data folder nor makes one."""
    os.environ["HARCHAON_DATA"] = sys.prefix  # any folder that exists: nothing is written
    os.environ["HARCHAON_SECRET_KEY"] = secrets.token_urlsafe(50)
    for variable in ("HARCHAON_DEMO", *SERVICE_VARIABLES):
        os.environ.pop(variable, None)


def _cause(error: Exception) -> str:
    line = str(error).partition("\n")[0]
    if isinstance(error, ImproperlyConfigured):
        return line
    if line.startswith(("no such table", "no such column", "relation ", "column ")):
        return f"The database is new or out of date ({line}). Run `migrate` or `serve` first."
    if line.startswith(DAMAGE_ERRORS):
        return f"The database is damaged: {line}. {recovery_advice()}"
    return f"The database cannot be used: {line}"
