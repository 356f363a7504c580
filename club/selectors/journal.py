from datetime import date

from django.db.models import Q, QuerySet

from club.models import Country, JournalEntry, Office, Reveal, User
from club.viewer import Viewer


def entries(viewer: Viewer) -> QuerySet[JournalEntry]:
    """What an officer may read of the journal, newest first: none of a rival's secrets."""
    if not viewer.is_officer:
        return JournalEntry.objects.none()
    found = JournalEntry.objects.filter(Q(country=None) | Q(country__in=viewer.countries_seen()))
    found = found.order_by("-pk")
    return found if viewer.sees_hidden else found.filter(sealed=False)


def search(
    viewer: Viewer,
    *,
    words: str = "",
    actor: User | None = None,
    country: Country | None = None,
    since: date | None = None,
    until: date | None = None,
) -> QuerySet[JournalEntry]:
    found = entries(viewer).select_related("actor__player", "country").defer("payload")
    for word in words.split():
        columns = ("summary", "reason", "actor__username", "country__name")
        found = found.filter(Q(*((f"{c}__icontains", word) for c in columns), _connector=Q.OR))
    narrowed = {"actor": actor, "country": country, "at__date__gte": since, "at__date__lte": until}
    return found.filter(**{name: value for name, value in narrowed.items() if value})


def reveals(viewer: Viewer) -> QuerySet[Reveal]:
    """Officers see them all, and a liaison those that touch their country.

    A reveal made by refereeing shows that there was a search, so it is as secret as the search.
    """
    found = Reveal.objects.select_related("officer__player", "country").order_by("-at", "-pk")
    if viewer.is_officer:
        known = Q(country__in=viewer.countries_seen()) | Q(officer=viewer.user_id)
        return found.filter(known | ~Q(way=Reveal.Way.REFEREE))
    if viewer.liaison_for is None:
        return found.none()
    return found.filter(Q(country=viewer.liaison_for) | Q(country=None))


def officers_who_see_secrets(viewer: Viewer) -> list[User]:
    """Officers who see secrets without a reveal: the liaison's country's, or else any."""
    officers = User.objects.filter(is_active=True).exclude(office=Office.NONE).order_by("username")
    found = ((officer, Viewer(officer)) for officer in officers.select_related("player"))
    return [o for o, seer in found if seer.is_impartial or viewer.liaison_for in seer.countries]
