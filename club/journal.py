"""Writing the journal, and acting once on each idempotency key."""

from hashlib import sha256
from typing import Any

from club.models import JournalEntry
from club.submissions import require_same_details
from club.viewer import Viewer


def earlier(actor: Viewer, key: str | None, kind: str, payload: Any) -> JournalEntry | None:
    """The entry that this submission has already made, if it is a repeat."""
    entry = made_with(actor, key)
    if entry:
        require_same_details((entry.kind, entry.payload), (kind, payload), entry.summary)
    return entry


def made_with(actor: Viewer, key: str | None) -> JournalEntry | None:
    """The entry that this actor made with a key, whatever its details were."""
    return None if key is None else JournalEntry.objects.filter(key=_scoped(actor, key)).first()


def record(
    actor: Viewer, kind: str, summary: str, *, key: str | None = None, **fields: Any
) -> JournalEntry:
    """Call inside the transaction that makes the change. `fields` are `JournalEntry`'s."""
    scoped = None if key is None else _scoped(actor, key)
    return JournalEntry.objects.create(
        actor=actor.user, kind=kind, summary=summary, key=scoped, **fields
    )


def _scoped(actor: Viewer, key: str) -> str:
    """Scopes a key to its account, so that nobody can find or use up another's key."""
    return f"{actor.user_id or 'system'}:{sha256(key.encode()).hexdigest()}"
