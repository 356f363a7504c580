"""Which event a notice belongs to. `EVENT_OF_A_NOTICE` names it, for `club.notices.stories`."""

from django.db.models import OuterRef, Subquery

from realm.models import LandEvent


def event_of_a_notice() -> dict[str, Subquery]:
    """Annotations for the first event that was closed at or after the notice's time."""
    ended = LandEvent.objects.filter(closed_at__gte=OuterRef("at")).order_by("closed_at", "turn")
    columns = {"story_turn": "turn", "story_name": "event__name", "story_start": "event__starts_at"}
    return {name: Subquery(ended.values(column)[:1]) for name, column in columns.items()}
