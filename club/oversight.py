"""No account comes to see a country's secrets without that country being told."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db.models import Q

from club.models import Audience, Country, Notice, Office, User
from club.text import listing
from club.viewer import Viewer


def sight(account: User) -> set[Country]:
    """The countries whose secrets an account sees with no reveal."""
    viewer = Viewer(account)
    countries = Country.objects.all()
    if viewer.is_impartial:
        return set(countries)
    seen = viewer.countries if viewer.is_officer else {viewer.liaison_for}
    return {country for country in countries if country.pk in seen}


@contextmanager
def overseen(actor: Viewer) -> Iterator[None]:
    """Goes round any change to roles, or to whose a character is or where it belongs.

    An officer's sight follows their characters, so retiring one, moving one to a rival or merging
    a rival's record all widen it. Comparing before with after catches every such way.
    """
    before = _sight_of_all()
    yield
    for account, countries in _sight_of_all().items():
        gained = countries - before.get(account, set())
        alert(gained, f"After a change by {name_of(actor)}, {account} can see the secrets of")


def alert_if_beyond(actor: Viewer, opened: Iterable[Country], deed: str) -> None:
    """For a link that its maker could use themself, to see what they otherwise cannot."""
    hidden = {country for country in opened if not actor.sees(country.pk)}
    alert(hidden, f"{name_of(actor)}, who plays, {deed}. Whoever uses it can see the secrets of")


def alert_of_referee(actor: Viewer, deed: str) -> None:
    """The same, for a link to a referee's account, which is shown the searches that it runs."""
    if not actor.is_impartial:
        text = f"{name_of(actor)}, who plays, {deed}. Whoever uses it sees what that referee does."
        Notice.objects.create(audience=Audience.OFFICERS, topic="access", text=text)


def alert(countries: set[Country], opening: str) -> None:
    """Tells each country, and the officers once. `opening` runs up to the countries' names."""
    if not countries:
        return
    everyone = listing(sorted(country.name for country in countries))
    Notice.objects.create(audience=Audience.OFFICERS, topic="access", text=f"{opening} {everyone}.")
    for country in countries:
        Notice.objects.create(
            audience=Audience.COUNTRY, country=country, topic="access", text=f"{opening} {country}."
        )


def tell(account: User, text: str, *, topic: str = "access", link: str = "") -> None:
    Notice.objects.create(audience=Audience.USER, user=account, topic=topic, text=text, link=link)


def name_of(actor: Viewer) -> str:
    return str(actor.user or "the site’s host")


def _sight_of_all() -> dict[User, set[Country]]:
    trusted = ~Q(office=Office.NONE) | Q(liaison_for__isnull=False)
    return {account: sight(account) for account in User.objects.filter(trusted, is_active=True)}
