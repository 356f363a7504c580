from club.navigation import Link, Section
from club.web import Request


def links(request: Request) -> list[Link]:
    if request.viewer.user is None:
        return []
    return [
        Link("Magic points", "magic:casters", Section.CLUB),
        Link("Spell catalogue", "magic:spells", Section.CLUB),
    ]
