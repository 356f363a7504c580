"""One submission from the tally page or the API, sent to the service that it asks for."""

from collections.abc import Sequence
from datetime import datetime

from club.models import Character
from club.refusals import Refusal
from club.viewer import Viewer
from magic.models import Entry, Spell
from magic.rules import EntryKind
from magic.services import tally

TAPS = [kind.value for kind in EntryKind if kind != EntryKind.IN_EFFECT]


def submit(
    actor: Viewer,
    character: Character,
    *,
    tap: str,
    spell: Spell | None = None,
    in_effect: Sequence[Spell] = (),
    entry: str = "",
    entry_key: str = "",
    key: str | None = None,
    at: datetime | None = None,
) -> Entry:
    match tap:
        case EntryKind.CAST | EntryKind.INTERRUPTED if spell:
            interrupted = tap == EntryKind.INTERRUPTED
            return tally.cast(actor, character, spell, interrupted=interrupted, key=key, at=at)
        case EntryKind.START:
            return tally.start_land_event(actor, character, in_effect, key=key, at=at)
        case EntryKind.END:
            return tally.end_land_event(actor, character, key=key, at=at)
        case EntryKind.REVERSAL if entry or entry_key:
            return tally.reverse(actor, character, uid=entry, entry_key=entry_key, key=key, at=at)
    raise Refusal("incomplete", "Say which spell was cast, or which entry to reverse.")
