"""Finding damage in a SQLite database. Nothing here may import a model."""

import os
import shlex
import subprocess
import sys

from django.conf import settings
from django.db import DatabaseError, connection

from harchaon.hosting import problems
from harchaon.hosting.problems import Problem

DAMAGE_ERRORS = (
    "database disk image is malformed",
    "malformed database schema",
    "file is not a database",
)


def find() -> str:
    """SQLite's words for the first fault, or nothing. It reads the whole file, without a lock."""
    if connection.vendor != "sqlite":
        return ""
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            answer = cursor.fetchone()[0]
    except DatabaseError as error:
        if not str(error).startswith(DAMAGE_ERRORS):
            raise
        return str(error)
    return "" if answer == "ok" else answer.splitlines()[-1]


def check() -> None:
    """Records the outcome, for /healthz and the Marshall's home page."""
    if fault := find():
        report(fault)
    else:
        problems.clear(Problem.DATABASE_DAMAGED)


def report(fault: str) -> None:
    problems.report(Problem.DATABASE_DAMAGED, f"SQLite says “{fault}”. {recovery_advice()}")


def recovery_advice() -> str:
    return (
        "To restore the newest backup and keep the present file beside it, stop the site if it "
        f"is running, and run:\n  {_recover_command()}"
    )


def _recover_command() -> str:
    """As it must be typed on this computer, where `harchaon` may not be on the PATH."""
    manage = settings.PACKAGE_DIR.parent / "manage.py"
    words = [sys.executable, *([str(manage)] if manage.exists() else ["-m", "harchaon"]), "recover"]
    if os.name == "nt":
        return subprocess.list2cmdline(words)
    if os.environ.get("HARCHAON_DATA"):
        return f"HARCHAON_DATA={shlex.quote(str(settings.DATA_DIR))} {shlex.join(words)}"
    return shlex.join(words)
