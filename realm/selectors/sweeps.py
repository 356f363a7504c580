"""When scheduled work last ran, and whether it has stalled."""

from datetime import datetime, timedelta

from django.utils import timezone

from realm.models import Sweep

DOWN_AFTER = timedelta(minutes=5)
"""Sweeps come each minute, so a longer silence means that the site was down, or is stalled."""


def last_sweep() -> datetime | None:
    return Sweep.objects.values_list("at", flat=True).first()


def stalled(now: datetime | None = None) -> bool:
    last = last_sweep()
    return last is None or (now or timezone.now()) - last > DOWN_AFTER
