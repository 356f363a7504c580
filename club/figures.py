"""Lets any app read the figures that the club plays by, without importing `realm`."""

from collections.abc import Mapping
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string


class Figures(Protocol):
    """The part of the realm's settings that other apps use."""

    @property
    def magic_points_per_rank(self) -> int: ...
    @property
    def fewer_words_rank(self) -> int: ...
    @property
    def most_liaisons(self) -> int: ...
    @property
    def leader_ranks(self) -> Mapping[str, int]: ...
    @property
    def money_singular(self) -> str: ...
    @property
    def money_plural(self) -> str: ...


def current() -> Figures:
    """The figures in force now. Each call makes one query."""
    return import_string(settings.CURRENT_FIGURES)()
