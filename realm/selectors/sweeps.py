"""When scheduled work last ran, and whether it has stopped."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from club.prepared import prepared
from realm.models import Sweep

DOWN_AFTER = timedelta(minutes=5)
"""Sweeps come each minute, so a longer silence means that the site was down, or is stalled."""


def latest() -> Sweep | None:
    return next(iter(_sweeps()), None)


@prepared
def _sweeps() -> QuerySet[Sweep]:
    return Sweep.objects.order_by("pk")[:1]


def last_sweep() -> datetime | None:
    return sweep.at if (sweep := latest()) else None


def is_stalled(sweep: Sweep | None, now: datetime | None = None) -> bool:
    """A sweep that seems to be in the future ran before the clock was put back."""
    return sweep is None or abs((now or timezone.now()) - sweep.at) > DOWN_AFTER
