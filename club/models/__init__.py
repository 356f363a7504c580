from club.models.accounts import Office, Reveal, User
from club.models.calendar import CheckIn, Event
from club.models.club import Club, Country, MapAudience
from club.models.journal import JournalEntry
from club.models.notices import Audience, Notice
from club.models.people import Character, CharacterClass, Credit, Player

__all__ = [
    "Audience",
    "Character",
    "CharacterClass",
    "CheckIn",
    "Club",
    "Country",
    "Credit",
    "Event",
    "JournalEntry",
    "MapAudience",
    "Notice",
    "Office",
    "Player",
    "Reveal",
    "User",
]
