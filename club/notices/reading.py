"""Which notices are new to an account.

A notice is read if it has a `Receipt`, or if it is no later than one of the marks in
`User.read_through`. A mark is for every notice, or for one audience, such as "country:3".
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Max, Q

from club.models import Audience, Character, Club, Notice, Receipt, User
from club.models.accounts import ALL_AUDIENCES
from club.viewer import Viewer

Marks = tuple[int, tuple[tuple[str, int | None, int], ...]]
"""The mark for all notices, and then each other mark with its audience and country."""


def marks_of(account: User | None) -> Marks:
    marks = dict(account.read_through) if account else {}
    floor = marks.pop(ALL_AUDIENCES, 0)
    parts = ((*mark.partition(":"), last) for mark, last in marks.items())
    return floor, tuple((to, int(pk) if pk else None, last) for to, _, pk, last in parts)


def unread_by(user: int | None, marks: Marks) -> Q:
    if user is None:
        return Q(pk__in=[])
    floor, others = marks
    unread = Q(pk__gt=floor)
    for audience, country, last in others:
        unread &= ~Q(audience=audience, pk__lte=last, **({"country": country} if country else {}))
    return unread & ~Q(pk__in=Receipt.objects.filter(user=user).values("notice"))


def read_up_to(account: User, last: int, audiences: set[str]) -> None:
    """Moves the account's marks forward, and drops any that the mark for all has passed."""
    marks = User.objects.values_list("read_through", flat=True).get(pk=account.pk)
    marks |= {audience: max(last, marks.get(audience, 0)) for audience in audiences}
    floor = marks.get(ALL_AUDIENCES, 0)
    account.read_through = {ALL_AUDIENCES: floor} | {m: n for m, n in marks.items() if n > floor}
    User.objects.filter(pk=account.pk).update(read_through=account.read_through)


@contextmanager
def keeping_old_news_read() -> Iterator[None]:
    """Wraps a change that may add accounts to audiences, whose past notices are not new to them."""
    before = _audiences()
    yield
    last = Notice.objects.aggregate(last=Max("pk"))["last"]
    for account, audiences in _audiences().items():
        if last and (joined := audiences - before.get(account, set())):
            read_up_to(account, last, joined)


def _audiences() -> dict[User, set[str]]:
    """Each account's audiences, as `selectors.addressed_to` chooses them."""
    club, countries = Club.current(), defaultdict(set)
    playing = Character.objects.filter(retired=False).exclude(country=None).order_by()
    for account, country in playing.values_list("player__user", "country"):
        countries[account].add(country)

    def of(account: User) -> Iterator[str]:
        viewer = Viewer(account)
        yield Audience.MEMBERS.value
        if viewer.sees_map(club):
            yield Audience.PUBLIC.value
        if viewer.is_officer:
            yield Audience.OFFICERS.value
        if viewer.liaison_for is not None:
            yield f"{Audience.COUNTRY}:{viewer.liaison_for}"
        for country in filter(None, {viewer.liaison_for, *countries[account.pk]}):
            yield f"{Audience.COUNTRY_MEMBERS}:{country}"

    return {account: set(of(account)) for account in User.objects.filter(is_active=True)}
