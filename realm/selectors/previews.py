"""Trying a command without saving it."""

from dataclasses import dataclass, replace

from club.viewer import Viewer
from realm.rules import editions, engine
from realm.rules.command import Command, Receipt
from realm.rules.corrections import Correct
from realm.rules.state import Realm, Stamp
from realm.selectors import rights, sight


@dataclass(frozen=True)
class CommandPreview:
    receipt: Receipt
    realm: Realm
    """As the command would leave it, with its `postings` and `news`."""


def preview(command: Command, viewer: Viewer, seen: Realm | None = None) -> CommandPreview:
    """The same rule, run on what the viewer may see and not written. It raises the same Refusals.

    Pass `seen`, the viewer's `sight.visible`, to try many commands without a query for each.
    """
    if isinstance(command, Correct):
        raise TypeError("A correction is previewed by selectors.corrections.")
    seen = seen or sight.visible(viewer)
    rights.require(viewer, command, seen)
    editions.require_known(seen.edition)
    clock = replace(seen.clock, edition=editions.NEWEST)  # As `execute` would raise it first.
    after = seen.draft(stamp=Stamp("0", viewer.user_id), clock=clock)
    return CommandPreview(engine.play(after, command), after)
