"""Which notices, and which of their deliveries, a viewer may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import (
    BooleanField,
    Case,
    ExpressionWrapper,
    Func,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    When,
)

from club.models import Audience, Character, Club, Delivery, JoinRequest, Notice, Reply, SignUp
from club.notices import stories
from club.notices.reading import Marks, marks_of, unread_by
from club.prepared import prepared
from club.viewer import Viewer

OF_A_COUNTRY = (Audience.COUNTRY, Audience.COUNTRY_MEMBERS)
OWN_HEADLINES, OTHER_HEADLINES = 5, 8
_ALL = "all_"
_NOT_IN_THE_NEWS = ("description", "schedule", "reminded_for", "calendar_id", "revised_at")


@dataclass(frozen=True)
class Headlines:
    stories: list[stories.Story]
    counts: dict[str, int]
    """`unread` is among all of the viewer's notices, not only those in the stories."""


@dataclass(frozen=True)
class Newest:
    notices: list[Notice]
    unread: int
    more: bool = False
    """Whether `unread` leaves some out. It never does."""


def addressed_to(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """The notices for the viewer's current roles, even if written before they held them."""
    return Notice.objects.filter(_for_viewer(viewer, club))


def _for_viewer(viewer: Viewer, club: Club) -> Q:
    return _addressed(viewer.user_id, viewer.liaison_for, viewer.sees_map(club), viewer.is_officer)


def _addressed(user: int | None, liaison_for: int | None, sees_map: bool, is_officer: bool) -> Q:
    mine = Q(pk__in=[])
    if sees_map:
        mine |= Q(audience=Audience.PUBLIC)
    if is_officer:
        mine |= Q(audience=Audience.OFFICERS)
    if liaison_for is not None:
        mine |= Q(audience__in=OF_A_COUNTRY, country=liaison_for)
    if user is not None:
        played = Character.objects.filter(player__user=user, retired=False)
        mine |= Q(audience=Audience.MEMBERS) | Q(audience=Audience.USER, user=user)
        mine |= Q(audience=Audience.COUNTRY_MEMBERS, country__in=played.values("country"))
    return mine


def _newest_first(wanted: Q) -> QuerySet[Notice]:
    """For a caller that takes only the first few.

    The `Case` makes the database read back from the newest notice and stop early. Without it,
    SQLite would fetch every notice of each audience through their index, and then sort them all.
    """
    return Notice.objects.filter(Case(When(wanted, then=True), default=False)).order_by("-pk")


def inbox(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """Newest first, each with its `unread`, and the viewer's `answer` about its event."""
    return _for_reading(
        _newest_first(_for_viewer(viewer, club)), viewer.user_id, marks_of(viewer.user)
    )


def unread(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    return addressed_to(viewer, club).filter(unread_by(viewer.user_id, marks_of(viewer.user)))


def newest(viewer: Viewer, club: Club, limit: int = 5) -> Newest:
    """The top of the inbox, for other programs. The site's own pages use `headlines`."""
    return Newest(list(inbox(viewer, club)[:limit]), unread(viewer, club).count())


def headlines(viewer: Viewer, club: Club, countries: Sequence[str] = ()) -> Headlines:
    """The two newest stories, the unread count and the counts of `_waiting`, in one query.

    The notices that concern the viewer, or name their `countries`, are chosen apart from the
    rest, so that a busy realm cannot crowd them out.
    """
    rows = _headlines(
        viewer.user_id,
        viewer.liaison_for,
        marks_of(viewer.user),
        tuple(countries),
        sees_map=viewer.sees_map(club),
        is_officer=viewer.is_officer,
    )
    if not rows:
        waiting = _waiting(viewer.liaison_for, viewer.is_officer)
        return Headlines([], {"unread": 0} | {name: of.count() for name, of in waiting.items()})
    facts = vars(rows[0]).items()
    counts = {name.removeprefix(_ALL): count for name, count in facts if name.startswith(_ALL)}
    return Headlines(stories.gather(rows, countries)[:2], counts)


@prepared
def _headlines(
    user: int | None,
    liaison_for: int | None,
    marks: Marks,
    countries: tuple[str, ...],
    *,
    sees_map: bool,
    is_officer: bool,
) -> QuerySet[Notice]:
    addressed = _addressed(user, liaison_for, sees_map, is_officer)
    newest, own = _newest_first(addressed).values("pk"), ~Q(audience=Audience.PUBLIC)
    for name in countries:
        own |= Q(text__contains=name)
    chosen = Q(pk__in=newest.filter(own)[:OWN_HEADLINES]) | Q(pk__in=newest[:OTHER_HEADLINES])
    # Most notices are public, and those alone can be counted from their index.
    not_read = Notice.objects.filter(unread_by(user, marks))
    private = _addressed(user, liaison_for, sees_map=False, is_officer=is_officer)
    unread_count: Any = _count(not_read.filter(private))
    if sees_map:
        unread_count += _count(not_read.filter(audience=Audience.PUBLIC))
    counts = {name: _count(of) for name, of in _waiting(liaison_for, is_officer).items()}
    counts["unread"] = unread_count
    found = stories.placed(_for_reading(Notice.objects.filter(chosen), user, marks))
    return found.annotate(**{_ALL + name: count for name, count in counts.items()})


def _waiting(liaison_for: int | None, is_officer: bool) -> dict[str, QuerySet[Any]]:
    """The requests that wait for this reader's answer."""
    waiting: dict[str, QuerySet[Any]] = {}
    if is_officer:
        waiting["sign_ups"] = SignUp.objects.all()
    if liaison_for is not None:
        waiting["joining"] = JoinRequest.objects.filter(country=liaison_for)
    return waiting


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.order_by().values(count=Func("pk", function="COUNT")))


def _for_reading(notices: QuerySet[Notice], user: int | None, marks: Marks) -> QuerySet[Notice]:
    reply = Reply.objects.filter(event=OuterRef("event"), player__user=user or 0)
    return (
        notices.select_related("event")
        .defer(*(f"event__{name}" for name in _NOT_IN_THE_NEWS))
        .order_by("-pk")
        .annotate(
            unread=ExpressionWrapper(unread_by(user, marks), BooleanField()),
            answer=Subquery(reply.values("answer")),
        )
    )


def visible_in_admin(viewer: Viewer, club: Club) -> QuerySet[Notice]:
    """The viewer's own notices, and those of each country whose secrets they may know."""
    of_countries = Notice.objects.filter(
        audience__in=OF_A_COUNTRY, country__in=viewer.countries_seen()
    )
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
