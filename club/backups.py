"""Lets any app take a backup without importing `harchaon.archive`."""

from django.conf import settings
from django.utils.module_loading import import_string


def take(reason: str) -> None:
    """Backs the club up through `settings.TAKE_BACKUP`, or does nothing if that is empty.

    `reason` is a few public words, such as "before a close". Call it before the first write, in
    or outside a transaction. It raises a `Refusal` if the backup cannot be written.
    """
    if settings.TAKE_BACKUP:
        import_string(settings.TAKE_BACKUP)(reason)
