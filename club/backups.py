"""Lets any app take a backup without importing `harchaon.archive`."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.utils.module_loading import import_string


def take(reason: str) -> None:
    """Backs the club up through `settings.TAKE_BACKUP`, or does nothing if that is empty.

    `reason` is a few public words, such as "before a close". Call it before the first write, in
    or outside a transaction. It raises a `Refusal` if the backup cannot be written. It can take
    seconds, so under a lock call it only inside `copying_ahead`.
    """
    if settings.TAKE_BACKUP:
        import_string(settings.TAKE_BACKUP)(reason)


def copying_ahead() -> AbstractContextManager[None]:
    """Does the slow part of a backup at once. Enter it just before taking the lock.

    A `take` under that lock then adds only what has been committed since. The copy is thrown away
    if the block does not call `take`, or raises a `Refusal`. Inside a transaction it does nothing.
    """
    return import_string(settings.COPY_AHEAD)() if settings.TAKE_BACKUP else nullcontext()
