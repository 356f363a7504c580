"""The terms that a button sends for a club record, to detect that it has changed."""

from django.utils import timezone

from club.models import Character, CharacterClass, Event, User
from club.submissions import Terms


def terms_of(record: Event | User | Character | CharacterClass) -> Terms:
    match record:
        case Event():
            return {"Event": f"{record}, at {timezone.localtime(record.starts_at):%H:%M}"}
        case User():
            return {"Liaison for": str(record.liaison_for or "")}
        case Character():
            return {"Country": str(record.country or "")}
        case CharacterClass():
            return {"Class": record.name}
