from django.utils import timezone

from club.models import Club, Event


def is_over(club: Club, event: Event) -> bool:
    """Whether the event's last day has ended, by the club's clock."""
    return event.dates(club.zone)[-1] < club.date_of(timezone.now())
