from club.navigation import Link
from club.web import Request


def links(request: Request) -> list[Link]:
    return []
