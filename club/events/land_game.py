"""Lets the land game follow changes to the calendar, although this app cannot import it."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils.module_loading import import_string

from club.viewer import Viewer


def following(actor: Viewer) -> AbstractContextManager[list[str]]:
    """Wraps a change to the calendar. Afterwards, its list holds the warnings for the actor."""
    return import_string(settings.FOLLOW_CALENDAR)(actor)
