"""T2: scheduled work waits after the computer's clock leaps ahead, until an officer agrees."""

from datetime import datetime, timedelta

from club import system_clock
from club.changes import change
from club.refusals import not_allowed
from club.viewer import Viewer
from realm.models import Sweep
from realm.selectors import sweeps
from realm.services import schedule

FAR = timedelta(hours=2)
"""More than the hour by which somebody might correct a clock for summer time."""


def sweep_if_trusted(now: datetime) -> None:
    last, has_leapt = sweeps.latest(), system_clock.leap() > FAR
    if last and now - last.at > FAR:
        # The row remembers the leap for other workers and restarts, until the clock goes back.
        if last.leapt_to and now >= last.leapt_to:
            return
        if has_leapt:
            Sweep.objects.filter(at=last.at).update(leapt_to=now)
            return
    if has_leapt:  # The last sweep was at the new time, so an officer has agreed to it.
        system_clock.trust()
    schedule.sweep(now)


def agree(actor: Viewer, now: datetime, *, key: str | None = None) -> None:
    """Runs all that is due by the new time, as it would be run after an outage."""
    if not actor.is_officer:
        raise not_allowed("Only an officer can confirm the site’s clock.")
    with change(actor, "clock.agree", key) as this:
        if this.repeat or not Sweep.objects.exclude(leapt_to=None).exists():
            return
        this.record("Confirmed that the site’s clock is right, after it had jumped ahead.")
    schedule.sweep(now)
