from collections.abc import Iterator

from club.navigation import Group, Page
from club.web import Request


def pages(request: Request) -> Iterator[Page]:
    if request.viewer.user:
        yield Page(
            "Magic points",
            "magic:casters",
            Group.CLUB,
            "Count the spells that a caster has used, and choose a spellbook.",
        )
        yield Page(
            "Spell list", "magic:spells", Group.HELP, "Every spell, with its class, rank and cost."
        )
