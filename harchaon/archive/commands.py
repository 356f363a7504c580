"""What the archive's management commands share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import DatabaseError

from club.refusals import Refusal
from harchaon.archive.manifest import one_line


@contextmanager
def one_line_failures() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal.message) from refusal
    except DatabaseError as error:
        raise CommandError(f"The database could not be used: {one_line(error)}.") from error
