"""Granting a title or an award, and taking one back. The player is told of both."""

from datetime import date

from django.urls import reverse

from club.access_alerts import tell
from club.changes import change, require_officer
from club.members.records import reload_unmerged
from club.models import Honour, Player
from club.refusals import Refusal, not_found
from club.selectors.calendar import today
from club.text import fold
from club.viewer import Viewer


def grant(
    actor: Viewer,
    player: Player,
    *,
    kind: str,
    name: str,
    reason: str = "",
    granted_on: date | None = None,
    key: str | None = None,
) -> Honour:
    """It is dated today, unless an earlier day is given."""
    require_officer(actor, "grant a title or an award")
    details = {"kind": kind, "name": name, "reason": reason}
    with change(actor, "club.grant_honour", key, player=player, on=granted_on, **details) as this:
        if this.repeat:
            return this.made_before(Honour)
        reload_unmerged(player)
        honour = Honour(player=player, granted_on=granted_on or today(this.club), **details)
        if honour.granted_on > today(this.club):
            raise Refusal("in_the_future", "That day has not come yet. Choose today or earlier.")
        if _repeats(honour, player):
            raise Refusal("already_granted", f"{player} already has {_in_words(honour)}.")
        honour.save()
        _tell(player, f"You have been given {_in_words(honour)}. {reason}".strip())
        this.record(f"Gave {player} {_in_words(honour)}.", made=honour)
        return honour


def take_back(actor: Viewer, pk: int, *, key: str | None = None) -> None:
    require_officer(actor, "take back a title or an award")
    with change(actor, "club.take_back_honour", key, honour=pk) as this:
        if this.repeat:
            return
        honour = Honour.objects.filter(pk=pk).first()
        if honour is None:
            raise not_found("title or award")
        honour.delete()
        _tell(honour.player, f"An officer has taken back your {honour.kind} “{honour}”.")
        this.record(f"Took back {_in_words(honour)} from {honour.player}.")


def merge_honours(kept: Player, duplicate: Player) -> None:
    """What was granted to both records is kept once."""
    for honour in duplicate.honours.all():
        if _repeats(honour, kept):
            honour.delete()
    duplicate.honours.update(player=kept)


def _repeats(honour: Honour, player: Player) -> bool:
    """A player holds a title once, but can win the same award again on another day."""
    held = player.honours.filter(kind=honour.kind)
    if honour.kind == Honour.Kind.AWARD:
        held = held.filter(granted_on=honour.granted_on)
    return any(fold(other.name) == fold(honour.name) for other in held)


def _in_words(honour: Honour) -> str:
    return f"the {honour.kind} “{honour}”"


def _tell(player: Player, text: str) -> None:
    if player.user:
        tell(player.user, text, topic="honour", link=reverse("club:player", args=[player.pk]))
