"""Merging two records of one person, across the club, the realm and magic."""

from collections.abc import Mapping

from club.access_alerts import alerting_on_new_access
from club.changes import change, require_officer
from club.models import Character, Club, Player
from club.refusals import Refusal
from club.selectors.calendar import today
from club.services.merging import Twins, merge_character, merge_player, require_mergeable
from club.viewer import Viewer
from harchaon.hub.merge_clashes import clashes
from realm.rules.leaders import MergePlayers
from realm.services.commands import execute


def merge_players(
    actor: Viewer,
    kept: Player,
    duplicate: Player,
    twins: Twins | None = None,
    *,
    choices: Mapping[str, Character | None] | None = None,
    key: str | None = None,
) -> None:
    """Gives `kept` all that `duplicate` has. Ledger entries stay with the records they name.

    `choices` gives, by the name of each clash, the character whose version is kept.
    """
    require_officer(actor, "merge players")
    twins = twins or {}
    pairs = list(twins.items())
    with change(actor, "club.merge", key, kept=kept, duplicate=duplicate, twins=pairs) as this:
        if this.repeat:
            return
        for record in (kept, duplicate, *twins, *twins.values()):
            record.refresh_from_db()
        require_mergeable(kept, duplicate, twins)
        for gone in twins:
            _require_no_casting_today(this.club, gone)
        with alerting_on_new_access(actor):
            _settle_clashes(twins, choices or {})
            merge_player(kept, duplicate)
            for gone, stays in pairs:
                _carry_magic(stays, gone)
                merge_character(stays, gone)
        execute(MergePlayers(kept=kept.pk, merged=duplicate.pk), actor)
        folded = "".join(f" Its {gone} is {stays}." for gone, stays in pairs)
        this.record(f"Merged the record {duplicate} into {kept}.{folded}")


def _settle_clashes(twins: Twins, choices: Mapping[str, Character | None]) -> None:
    for clash in clashes(twins):
        chosen = choices.get(clash.name)
        if chosen is None or chosen not in clash.versions:
            message = f"The two records differ about {clash.subject}. Choose which to keep."
            raise Refusal("merge_clash", message)
        clash.settle(chosen)


def _require_no_casting_today(club: Club, gone: Character) -> None:
    if gone.spell_entries.filter(day=today(club)).exists():
        raise Refusal(
            "cast_today",
            f"{gone} has cast today, and would get those points back. Merge them tomorrow.",
        )


def _carry_magic(stays: Character, gone: Character) -> None:
    """Moves the incantations that the kept character lacks."""
    stays.incantations.filter(text="").delete()
    gone.incantations.exclude(spell__in=stays.incantations.values("spell")).update(character=stays)
