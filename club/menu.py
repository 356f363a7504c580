from club.navigation import Link
from club.notices import menu as notices
from club.web import Request


def links(request: Request) -> list[Link]:
    return notices.links(request)
