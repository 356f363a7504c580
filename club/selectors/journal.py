from django.db.models import Q, QuerySet

from club.models import Country, JournalEntry
from club.viewer import Viewer


def entries(viewer: Viewer) -> QuerySet[JournalEntry]:
    """What an officer may read of the journal, newest first: none of a rival's secrets."""
    if not viewer.is_officer:
        return JournalEntry.objects.none()
    seen = [pk for pk in Country.objects.values_list("pk", flat=True) if viewer.sees(pk)]
    found = JournalEntry.objects.filter(Q(country=None) | Q(country__in=seen)).order_by("-pk")
    return found if viewer.sees_hidden else found.filter(sealed=False)
