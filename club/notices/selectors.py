"""Which notices, and which of their deliveries, a viewer may see."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from club.models import Audience, Character, Club, Country, Delivery, Notice, Receipt, Reply
from club.viewer import Viewer

OF_A_COUNTRY = (Audience.COUNTRY, Audience.COUNTRY_MEMBERS)
COUNTED = 30
"""Only this many of the newest notices are searched for unread ones, to keep it fast."""


@dataclass(frozen=True)
class Newest:
    notices: list[Notice]
    unread: int
    """Counted among the `COUNTED` newest notices, not only those returned."""

    @property
    def more(self) -> bool:
        return self.unread == COUNTED


def addressed_to(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """The notices for the viewer's current roles, even if written before they held them."""
    mine = Q(pk__in=[])
    if viewer.sees_map(club):
        mine |= Q(audience=Audience.PUBLIC)
    if viewer.is_officer:
        mine |= Q(audience=Audience.OFFICERS)
    if viewer.liaison_for is not None:
        mine |= Q(audience__in=OF_A_COUNTRY, country=viewer.liaison_for)
    if viewer.user:
        played = Character.objects.filter(player__user=viewer.user, retired=False)
        mine |= Q(audience=Audience.MEMBERS) | Q(audience=Audience.USER, user=viewer.user)
        mine |= Q(audience=Audience.COUNTRY_MEMBERS, country__in=played.values("country"))
    return Notice.objects.filter(mine)


def inbox(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """Newest first, each with its `unread`, and the viewer's `answer` about its event."""
    receipt = Receipt.objects.filter(notice=OuterRef("pk"), user=viewer.user_id)
    reply = Reply.objects.filter(event=OuterRef("event"), player__user=viewer.user_id or 0)
    found = addressed_to(viewer, club).select_related("event").order_by("-pk")
    return found.annotate(unread=~Exists(receipt), answer=Subquery(reply.values("answer")))


def newest(viewer: Viewer, club: Club, limit: int = 5) -> Newest:
    """The top of the inbox and its unread count, in one query."""
    rows = list(inbox(viewer, club)[:COUNTED])
    return Newest(rows[:limit], sum(vars(row)["unread"] for row in rows))


def visible_in_admin(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """The viewer's own notices, and those of each country whose secrets they may know."""
    known = filter(viewer.sees, Country.objects.values_list("pk", flat=True))
    of_countries = Notice.objects.filter(audience__in=OF_A_COUNTRY, country__in=list(known))
    return addressed_to(viewer, club) | of_countries


def deliveries(viewer: Viewer, club: Club) -> QuerySet[Delivery]:
    """The deliveries of notices that the viewer may see. A rival's deliveries are secret."""
    found = Delivery.objects.filter(notice__in=visible_in_admin(viewer, club))
    return found if viewer.is_officer else found.filter(user=viewer.user, user__isnull=False)


def failures(viewer: Viewer, club: Club) -> QuerySet[Delivery]:
    """Deliveries that were given up or are being retried, the last tried first."""
    return (
        deliveries(viewer, club)
        .filter(state__in=[Delivery.State.WAITING, Delivery.State.FAILED])
        .exclude(error="")
        .select_related("notice", "user")
        .order_by("-tried_at", "-pk")
    )
