"""An event's packet: the sign-in sheet, each battle that the viewer runs, and their monsters."""

from datetime import date

from reportlab.platypus import Flowable, PageBreak

from club.members.selectors import gate_warnings
from club.models import Character, Club, Event
from club.pdf import PaperSize
from club.text import fold
from club.viewer import Viewer
from harchaon.hub.paper import battle_sheets
from harchaon.hub.paper.parts import Box, Cell, Words, document, grid, heading, text, title
from realm.rules.state import Realm
from realm.selectors import calendar

WALK_UPS = 10
DAYS_TO_A_SHEET = 3


def draw(club: Club, event: Event, viewer: Viewer, realm: Realm, paper: PaperSize) -> bytes:
    """`realm` is what the viewer may see."""
    dates = event.dates(club.zone)
    sheets = [
        _sign_in(club, event, dates[first : first + DAYS_TO_A_SHEET])
        for first in range(0, len(dates), DAYS_TO_A_SHEET)
    ]
    if realm.clock.locked and event == calendar.events(realm).get(realm.clock.current):
        sheets += battle_sheets.sheets(realm, viewer)
    elif event.land_play and not (event.closed or event.cancelled):
        sheets[0].insert(1, text("Print this again after the deadline, to get the battles."))
    story = [part for sheet in sheets for part in (PageBreak(), *sheet)][1:]
    return document(story, f"{club.name} · {event}", paper)


def _sign_in(club: Club, event: Event, dates: list[date]) -> list[Flowable]:
    """The sign-in sheet. Anyone at the event can read it, so it has no real names or reasons."""
    days = [f"{day:%a} {day.day}" for day in dates]
    present = set(event.check_ins.values_list("character", "day"))
    playing = Character.objects.with_credits().filter(retired=False)
    characters = playing.select_related("player", "character_class", "country")
    warnings = gate_warnings(club, dates[0])
    rows: list[list[Cell]] = [
        [
            [
                Words(character.player.name),
                *(Words(words, 9, bold=True) for words in warnings.get(character.player_id, ())),
            ],
            character.name,
            f"{character.character_class} {club.rank_of(character)}",
            str(character.country or ("Guest" if character.player.home_club else "")),
            *(Box(ticked=(character.pk, day) in present) for day in dates),
        ]
        for character in sorted(characters, key=lambda c: (fold(c.player.name), c.player_id))
    ]
    blanks: list[list[Cell]] = [["", "", *(Box() for _ in dates)] for _ in range(WALK_UPS)]
    head, ticks = ["Player", "Character", "Class and rank", "Country"], [1.5] * len(dates)
    return [
        title("Sign-in sheet"),
        text(
            f"{event}{event.place and ', at ' + event.place}. Tick one character for each player "
            "each day. A filled box is checked in already."
        ),
        grid([*head, *days], rows, [4, 4, 3, 3, *ticks]),
        heading("New players, who each need a waiver" if club.oldest_valid_waiver else "Walk-ups"),
        grid(["Name", "Class", *days], blanks, [8, 6, *ticks]),
    ]
