"""The demo's own ruling, and the link to its rulebook."""

from club.models import User
from club.viewer import Viewer
from realm.services import club_rules

RULING = """\
If it rains hard enough to make the slope slippery, the referee moves every siege to the flat field.

The defenders still choose where their gate is. A bout that has begun is finished where it is."""


def populate(marshall: User) -> None:
    actor = Viewer(marshall)
    club_rules.change_rulebook(actor, link="https://example.org/rulebook")
    club_rules.publish(actor, title="Sieges in wet weather", text=RULING)
