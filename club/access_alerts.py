"""Alerts a country whenever an account gains access to its secrets.

A country gets a notice of every such change. If an officer who plays gains by it, or could, it is
also listed among the country's reveals.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from club import figures
from club.models import Audience, Character, Country, Notice, Office, Player, Reveal, User
from club.notices.reading import keeping_old_news_read
from club.text import listing
from club.viewer import Viewer

WHY_TOLD = "You are told so that you know who could see your country’s money and plans."


@dataclass(frozen=True)
class AccountAccess:
    """The countries that an account belongs to, and those whose secrets it sees."""

    belongs_to: frozenset[int] = frozenset()
    sees: frozenset[Country] = frozenset()
    is_impartial: bool = False


def countries_seen_by(account: User) -> set[Country]:
    """The countries whose secrets an account sees with no reveal."""
    return set(_access_of(account).sees)


def access_by_account() -> dict[User, AccountAccess]:
    """The access of every account that sees some country's secrets."""
    trusted = ~Q(office=Office.NONE) | Q(liaison_for__isnull=False)
    return {
        account: _access_of(account) for account in User.objects.filter(trusted, is_active=True)
    }


def _access_of(account: User) -> AccountAccess:
    viewer = Viewer(account)
    seen = viewer.countries if viewer.is_officer else {viewer.liaison_for}
    sees = frozenset(c for c in Country.objects.all() if viewer.is_impartial or c.pk in seen)
    return AccountAccess(viewer.countries, sees, viewer.is_impartial)


@contextmanager
def alerting_on_new_access(actor: Viewer) -> Iterator[None]:
    """Wrap any change to roles, or to a character's player or country, in this.

    An officer's access depends on their characters, so retiring one, moving one to a rival or
    merging a rival's record can widen it. Comparing access before and after catches all of these.
    It also keeps the past notices of a new role or country from counting as unread.
    """
    before, rivals = access_by_account(), _rivals(actor)
    leaders = list(_leaders().filter(country__in=rivals))
    ties = _rest_visibility(leaders)
    with keeping_old_news_read():
        yield
    cause = f"a change by {name_of(actor)}"
    for account, now in access_by_account().items():
        was = before.get(account, AccountAccess())
        gained = now.sees - was.sees
        _alert_of_gain(actor, account, gained, now, rivals)
        record_move(account, was, now, cause)
        if actor.user and account != actor.user:
            how = f"They let the account {account} see these secrets."
            record(actor.user, gained & rivals, how)
    changed = {tie[0] for tie in ties ^ _rest_visibility(leaders)}
    for leader in (leader for leader in leaders if leader.pk in changed):
        _alert_of_leader(actor, leader, f"changed the country, class or player of {leader}")


def _alert_of_gain(
    actor: Viewer,
    account: User,
    gained: frozenset[Country],
    now: AccountAccess,
    rivals: set[Country],
) -> None:
    if now.is_impartial:
        because = "is an officer who belongs to no country"
    elif all(country.pk == account.liaison_for_id for country in gained):
        because = "has become a liaison"
    else:
        because = "is an officer who belongs to it"
    maker = playing_officer(actor).removesuffix(",") if gained & rivals else name_of(actor)
    alert(
        gained,
        f"{account.known_as} can now see the secrets of",
        f" That is because {account.known_as} {because}. The change was made by {maker}.",
        about=account,
    )


def record_move(account: User, was: AccountAccess, now: AccountAccess, cause: str) -> None:
    """Logs a reveal for an officer who changed country, or started or stopped playing."""
    if was.belongs_to and account.is_officer:
        own = listing(str(c) for c in Country.objects.filter(pk__in=was.belongs_to))
        hexes = [None] if now.is_impartial else []
        how = f"They belonged to {own}, and after {cause} could see this without asking."
        record(account, [*(now.sees - was.sees), *hexes], how)
    elif was.is_impartial and now.belongs_to:
        own = listing(str(c) for c in Country.objects.filter(pk__in=now.belongs_to))
        rivals = {country for country in was.sees if country.pk not in now.belongs_to}
        opening = f"{account.known_as} has joined {own}, but until now could see the secrets of"
        alert(rivals, opening, " An officer who belongs to no country sees every secret.")
        record(account, rivals, f"They could see every secret until they joined {own}.")


def record(
    officer: User,
    countries: Iterable[Country | None],
    how: str,
    way: Reveal.Way = Reveal.Way.INDIRECT,
) -> None:
    """Logs reveals. Each expires at once, so it grants no access."""
    now = timezone.now()
    Reveal.objects.bulk_create(
        Reveal(officer=officer, country=country, way=way, reason=how[:300], at=now, until=now)
        for country in countries
    )


def alert_of_link(actor: Viewer, opened: Iterable[Country], deed: str) -> None:
    """Alerts the countries whose secrets a new link would open to the officer who made it."""
    hidden = _rivals(actor).intersection(opened)
    alert(hidden, f"{playing_officer(actor)} {deed}. Whoever uses that link can see the secrets of")
    if actor.user:
        record(actor.user, hidden, f"They {deed}, and could use it themselves.")


def alert_of_player(actor: Viewer, player: Player | None, deed: str) -> None:
    """The same, for a link to a player's account, which shows whether they are resting."""
    for leader in _leaders().filter(player=player, country__in=_rivals(actor)):
        _alert_of_leader(actor, leader, deed)


def alert_of_referee(actor: Viewer, deed: str) -> None:
    """The same, for a link to a referee's account, which is shown the searches that it runs."""
    if actor.user and not actor.is_impartial:
        text = f"{playing_officer(actor)} {deed}. Whoever uses it sees what that referee does."
        Notice.objects.create(audience=Audience.OFFICERS, topic="access", text=text)
        how = f"They {deed}. It shows each search that this referee runs."
        record(actor.user, [None], how)


def alert(
    countries: Iterable[Country], opening: str, closing: str = "", *, about: User | None = None
) -> None:
    """Notifies each country and the officers. The text is `opening`, the names, then `closing`.

    A liaison is not warned `about` themselves, so only their fellow liaisons get that notice.
    """
    told = sorted(countries, key=str)
    if not told:
        return
    link = reverse("club:reveals")
    text = f"{opening} {listing(map(str, told))}.{closing}"
    Notice.objects.create(audience=Audience.OFFICERS, topic="access", text=text, link=link)
    for country in told:
        text = f"{opening} {country}.{closing} {WHY_TOLD}"
        if about and about.liaison_for_id == country.pk:
            for fellow in country.liaisons.exclude(pk=about.pk):
                tell(fellow, text)
        else:
            Notice.objects.create(
                audience=Audience.COUNTRY, country=country, topic="access", text=text, link=link
            )


def tell(account: User, text: str, *, topic: str = "access", link: str = "") -> Notice:
    return Notice.objects.create(
        audience=Audience.USER, user=account, topic=topic, text=text, link=link
    )


def name_of(actor: Viewer) -> str:
    """What a notice calls the person who acted."""
    return actor.user.known_as if actor.user else "the site’s host"


def playing_officer(actor: Viewer) -> str:
    """The subject of a warning. It has the username too, since an officer can change any name."""
    name = actor.user.name_and_username if actor.user else name_of(actor)
    return f"{name}, an officer who also plays for a country,"


def _rivals(actor: Viewer) -> set[Country]:
    """The countries that a playing officer is not in. Temporary reveals are ignored."""
    viewer = Viewer(actor.user)
    if not viewer.is_officer or viewer.is_impartial:
        return set()
    return set(Country.objects.exclude(pk__in=viewer.countries))


def _leaders() -> QuerySet[Character]:
    """Those whose class can lead a Land Search. A resting leader shows that there was one."""
    found = Character.objects.filter(character_class__key__in=list(figures.current().leader_ranks))
    return found.select_related("country")


def _rest_visibility(leaders: list[Character]) -> set[tuple[int | None, ...]]:
    """Each leader's id, with all that decides who can see that they are resting."""
    found = Character.objects.filter(pk__in=[leader.pk for leader in leaders])
    fields = ("country", "character_class", "player", "player__user", "player__characters__country")
    return set(found.values_list("pk", *fields))


def _alert_of_leader(actor: Viewer, leader: Character, deed: str) -> None:
    if actor.user and leader.country:
        effect = f"That can show whether {leader} is resting after a Land Search"
        alert([leader.country], f"{playing_officer(actor)} {deed}. {effect} for")
        record(actor.user, [leader.country], f"They {deed}. {effect}.")
