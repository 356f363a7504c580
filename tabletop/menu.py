from collections.abc import Iterator

from club.navigation import Group, Page
from club.web import Request


def pages(request: Request) -> Iterator[Page]:
    if request.club.tabletop:
        yield Page(
            "Game master’s table",
            "tabletop:home",
            Group.CLUB,
            "Characters, armour and fights for the tabletop game.",
        )
