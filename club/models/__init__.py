from club.models.accounts import AccessLink, Office, Reveal, User
from club.models.calendar import Arrival, CheckIn, Event, Reply
from club.models.club import Club, Country, MapAudience
from club.models.field import Tap
from club.models.front_door import FrontPage, JoinLink, SignUp
from club.models.honours import Honour
from club.models.journal import JournalEntry
from club.models.notices import (
    Audience,
    CalendarLink,
    Delivery,
    MailSubscription,
    Notice,
    Receipt,
    Webhook,
)
from club.models.people import Character, CharacterClass, Credit, JoinRequest, Player
from club.models.pictures import Picture
from club.models.waivers import Signature, Waiver
