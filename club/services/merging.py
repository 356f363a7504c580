"""The club's part of merging two records of one person. The hub adds the other apps' parts."""

from collections.abc import Mapping

from club import event_credits
from club.attendance import count_for_country
from club.events.replies import merge_replies
from club.honours.services import merge_honours
from club.members.records import merge_records
from club.models import (
    AccessLink,
    Arrival,
    Character,
    CheckIn,
    Country,
    Credit,
    Event,
    JoinRequest,
    Player,
)
from club.refusals import Refusal

Twins = Mapping[Character, Character]
"""Each character of the duplicate record that is really one of the kept record's."""


def require_mergeable(kept: Player, duplicate: Player, twins: Twins) -> None:
    if kept == duplicate:
        raise Refusal("same_player", "Choose two different records.")
    if kept.merged_into_id or duplicate.merged_into_id:
        raise Refusal("merged", "One of those records has already been merged.")
    for gone, stays in twins.items():
        owners = (gone.player_id, stays.player_id)
        if owners != (duplicate.pk, kept.pk) or gone.merged_into_id or stays.merged_into_id:
            raise Refusal("bad_twin", f"{gone} and {stays} are not one from each record.")
        if gone.character_class_id != stays.character_class_id:
            raise Refusal("bad_twin", f"{gone} and {stays} earn credits in different classes.")


def doubled_check_ins(kept: Player, duplicate: Player) -> list[CheckIn]:
    """The duplicate's check-ins on the days of events at which the kept record is also in."""
    attended = set(kept.check_ins.values_list("event", "day"))
    return [entry for entry in duplicate.check_ins.all() if (entry.event_id, entry.day) in attended]


def merge_player(kept: Player, duplicate: Player) -> None:
    """Moves the duplicate's records. The duplicate remains, so that its card still works."""
    both_attended = Event.objects.filter(check_ins__player=kept).filter(check_ins__player=duplicate)
    shared_events = set(both_attended)
    for entry in doubled_check_ins(kept, duplicate):
        twin = kept.check_ins.filter(event=entry.event_id, day=entry.day)
        twin.filter(country=None).update(country=entry.country_id)
        entry.delete()
    duplicate.check_ins.update(player=kept)
    duplicate.characters.update(player=kept)
    merge_replies(kept, duplicate)
    merge_honours(kept, duplicate)
    for event in shared_events:
        event_credits.settle(event, kept.pk)
    duplicate.merged_records.update(merged_into=kept)
    AccessLink.objects.filter(player=duplicate).update(player=kept)
    account, duplicate.user, duplicate.merged_into = duplicate.user, None, kept
    merge_records(kept, duplicate)
    duplicate.save()
    kept.user = kept.user or account
    kept.save()


def merge_character(stays: Character, gone: Character) -> None:
    for model in (Credit, CheckIn, Arrival):
        model._default_manager.filter(character=gone).update(character=stays)
    JoinRequest.objects.filter(character=gone).delete()
    Country.objects.filter(leader=gone).update(leader=stays)
    gone.merged_records.update(merged_into=stays)
    stays.refresh_from_db()
    gone.refresh_from_db(fields=["honoured_rank"])
    stays.country_id = stays.country_id or gone.country_id
    stays.honoured_rank = stays.honoured_rank or gone.honoured_rank
    stays.retired = stays.retired and gone.retired
    stays.save()
    count_for_country(stays)
    Character.objects.filter(pk=gone.pk).update(merged_into=stays, retired=True, country=None)
