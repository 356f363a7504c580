from club.navigation import Link, MenuSection
from club.web import Request


def links(request: Request) -> list[Link]:
    if not request.club.tabletop:
        return []
    return [Link("Game master’s table", "tabletop:home", MenuSection.CLUB)]
