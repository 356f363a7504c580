from club.models.accounts import AccessLink, Office, Reveal, User
from club.models.calendar import Arrival, CheckIn, Event
from club.models.club import Club, Country, MapAudience
from club.models.journal import JournalEntry
from club.models.notices import Audience, Notice
from club.models.people import Character, CharacterClass, Credit, JoinRequest, Player

__all__ = [
    "AccessLink",
    "Arrival",
    "Audience",
    "Character",
    "CharacterClass",
    "CheckIn",
    "Club",
    "Country",
    "Credit",
    "Event",
    "JoinRequest",
    "JournalEntry",
    "MapAudience",
    "Notice",
    "Office",
    "Player",
    "Reveal",
    "User",
]
