from club.navigation import Link, MenuSection
from club.web import Request


def links(request: Request) -> list[Link]:
    if request.viewer.user is None:
        return []
    return [
        Link("Magic points", "magic:casters", MenuSection.CLUB),
        Link("Spell catalogue", "magic:spells", MenuSection.CLUB),
    ]
