from club.navigation import Link, Section
from club.web import Request


def links(request: Request) -> list[Link]:
    if request.viewer.is_marshall:
        return [Link("Data and backups", "data", Section.OFFICE)]
    return []
