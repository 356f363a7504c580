"""The site's list of pages. Each app says in its `menu.py` which of its own a viewer has."""

from dataclasses import dataclass
from enum import Enum

from django.urls import reverse


class Group(Enum):
    """The headings of the More page, and then of the officers' Tools page, in order."""

    YOU = "You"
    REALM = "The land war"
    CLUB = "The club"
    HELP = "Rules and help"
    ACCOUNT = "Your account"

    EVENTS = "Run an event"
    PEOPLE = "Look after members"
    CAMPAIGN = "Run the land war"
    MISTAKES = "Check and fix mistakes"
    SET_UP = "Set up the game"
    SITE = "Look after the site"


TOOLS = (Group.EVENTS, Group.PEOPLE, Group.CAMPAIGN, Group.MISTAKES, Group.SET_UP, Group.SITE)


@dataclass(frozen=True)
class Page:
    label: str
    route: str
    group: Group
    about: str
    """One sentence on what the page is for."""
    args: tuple[int | str, ...] = ()

    @property
    def url(self) -> str:
        return reverse(self.route, args=self.args)
