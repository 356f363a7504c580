from datetime import date

from django.db.models import Q, QuerySet

from club.models import Country, JournalEntry, Reveal, User
from club.viewer import Viewer


def entries(viewer: Viewer) -> QuerySet[JournalEntry]:
    """What an officer may read of the journal, newest first: none of a rival's secrets."""
    if not viewer.is_officer:
        return JournalEntry.objects.none()
    seen = [pk for pk in Country.objects.values_list("pk", flat=True) if viewer.sees(pk)]
    found = JournalEntry.objects.filter(Q(country=None) | Q(country__in=seen)).order_by("-pk")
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
    found = entries(viewer).select_related("actor", "country").defer("payload")
    for word in words.split():
        columns = ("summary", "reason", "actor__username", "country__name")
        found = found.filter(Q(*((f"{c}__icontains", word) for c in columns), _connector=Q.OR))
    narrowed = {"actor": actor, "country": country, "at__date__gte": since, "at__date__lte": until}
    return found.filter(**{name: value for name, value in narrowed.items() if value})


def reveals(viewer: Viewer) -> QuerySet[Reveal]:
    """Officers see them all, and a liaison those that touch their country."""
    found = Reveal.objects.select_related("officer", "country").order_by("-at")
    if viewer.is_officer:
        return found
    if viewer.liaison_for is None:
        return found.none()
    return found.filter(Q(country=viewer.liaison_for) | Q(country=None))
