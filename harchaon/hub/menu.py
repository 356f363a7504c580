"""Every page that a viewer has, for the More and Tools pages and for the search."""

from collections.abc import Iterator

import club.menu
import magic.menu
import realm.web.menu
import tabletop.menu
from club.navigation import Group, Page
from club.web import Request

APPS = (realm.web.menu, club.menu, magic.menu, tabletop.menu)


def pages(request: Request) -> list[Page]:
    """It makes no queries."""
    return [*_own_pages(request), *(page for app in APPS for page in app.pages(request))]


def _own_pages(request: Request) -> Iterator[Page]:
    viewer = request.viewer
    yield Page("Guides", "guides", Group.HELP, "Help with playing, and with using this site.")
    yield Page("Glossary", "guide", Group.HELP, "What the game’s words mean.", ("glossary",))
    if viewer.user:
        yield Page("My card", "my_card", Group.YOU, "Show it when you arrive at an event.")
        yield Page(
            "My country", "my_country", Group.YOU, "Open your country’s page, or join a country."
        )
        yield Page(
            "Next event", "next_event", Group.CLUB, "When and where it is, and who is coming."
        )
        yield Page(
            "My characters", "player_page", Group.YOU, "Your ranks, credits and magic points."
        )
        yield Page(
            "Calendar feed",
            "calendar_link",
            Group.ACCOUNT,
            "Put the club’s events in your phone’s calendar.",
        )
        yield Page(
            "Field kit",
            "field_kit",
            Group.ACCOUNT,
            "The pages that work on this phone with no signal.",
        )
    if viewer.sees_map(request.club):
        yield Page(
            "Spreadsheets",
            "exports",
            Group.CLUB,
            "Download the club’s records as Excel or CSV files.",
        )
    if viewer.is_officer:
        yield Page(
            "Offline changes to review",
            "conflicts",
            Group.MISTAKES,
            "Choose what to keep when a phone with no signal disagrees with the site.",
        )
        yield Page(
            "Move in",
            "moving_in",
            Group.SET_UP,
            "Bring your players and a running campaign across from a spreadsheet.",
        )
    if viewer.is_marshall:
        yield Page(
            "Data and backups",
            "data",
            Group.SITE,
            "Download everything, make a backup or restore one.",
        )
