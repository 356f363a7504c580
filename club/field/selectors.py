"""Which taps a viewer may see, and whose outbox a device holds."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from club.models import Tap, User
from club.prepared import prepared
from club.viewer import Viewer

REMEMBERED = timedelta(days=14)


def account_id(user: User | None) -> str:
    """Includes the join date, since the demo or another club at this URL reuses user ids."""
    return f"{user.pk}-{user.date_joined.timestamp():.0f}" if user else ""


def may_settle(viewer: Viewer, tap: Tap) -> bool:
    if not viewer.is_officer or tap.secret_of is None:
        return viewer.is_officer
    return any(map(viewer.sees, tap.secret_of)) if tap.secret_of else viewer.sees_hidden


def open_taps(viewer: Viewer) -> list[Tap]:
    """Conflicts and refusals that wait for this officer, oldest first, in one query."""
    if not viewer.is_officer:
        return []
    return [tap for tap in _open() if may_settle(viewer, tap)]


@prepared
def _open() -> QuerySet[Tap]:
    return Tap.objects.filter(verdict=Tap.Verdict.OPEN).select_related("sender__player")


def own_unrecorded(user: User) -> QuerySet[Tap]:
    """The sender's taps that were not recorded: those still open or recently settled."""
    taps = Tap.objects.filter(sender=user).exclude(verdict__in=["", Tap.Verdict.SEEN])
    lately = taps.filter(received_at__gte=timezone.now() - REMEMBERED)
    return (lately | taps.filter(verdict=Tap.Verdict.OPEN)).order_by("-pk")


def settled_keys(user: User | None) -> list[str]:
    """The sender's unrecorded taps that have since been dealt with, so their device drops them."""
    if user is None:
        return []
    settled = [Tap.Verdict.RECORD, Tap.Verdict.TAP, Tap.Verdict.WITHDRAWN]
    return list(Tap.objects.filter(sender=user, verdict__in=settled).values_list("key", flat=True))


def answered(user: User, page: str, about: str, within: timedelta = REMEMBERED) -> dict[str, str]:
    """Each received tap's `mark` by key, so that a tap with a lost reply is shown once."""
    taps = Tap.objects.filter(sender=user, page=page, about=about)
    lately = taps.filter(received_at__gte=timezone.now() - within)
    return dict(lately.values_list("key", "mark"))


def marks_of_device(tap: Tap) -> set[str]:
    """What this tap's device has itself written from the same page."""
    taps = Tap.objects.filter(sender=tap.sender, device=tap.device, page=tap.page, about=tap.about)
    return {mark for marks in taps.values_list("mark", flat=True) for mark in marks.split()}
