"""Changing a member's record. The journal says that it changed, and never what to."""

from collections.abc import Mapping
from typing import Any

from club.changes import change, fingerprint, require_officer
from club.front_door.selectors import records_named
from club.models import Character, CharacterClass, Club, JoinRequest, Player, Signature, Waiver
from club.refusals import Refusal
from club.selectors import people
from club.services.players import require_may_act_for, require_unmerged
from club.viewer import Viewer

HIGHEST_RANK = 100
OWN_FIELDS = {"email", "emergency_contact"}
"""What a member may change without an officer."""


def change_record(
    actor: Viewer,
    player: Player,
    *,
    honoured_ranks: Mapping[int, int | None] | None = None,
    key: str | None = None,
    **details: Any,
) -> None:
    """`details` are `Player`'s fields. `honoured_ranks` is by character id."""
    require_may_act_for(actor, player)
    ranks = dict(honoured_ranks or {})
    if ranks or not OWN_FIELDS.issuperset(details):
        require_officer(actor, "change that part of a member’s record")
    private = fingerprint(repr(sorted(details.items())), repr(ranks))
    with change(actor, "club.change_record", key, player=player, private=private) as this:
        if this.repeat:
            return
        reload_unmerged(player)
        was_guest = bool(player.home_club)
        for field, value in details.items():
            setattr(player, field, value)
        if player.suspended_until is None:
            if details.get("suspension_reason") and "suspended_until" not in details:
                raise Refusal("bad_date", "Give the last day of the suspension too.")
            player.suspension_reason = ""
        if player.home_club:
            make_guest(player)
            _honour(player, ranks)
        elif was_guest:
            player.characters.update(honoured_rank=None)
        elif any(ranks.values()):
            raise Refusal("not_a_guest", "Only a guest has an honoured rank. Give their home club.")
        player.save()
        this.record(f"Changed the member’s record of {player}.")


def add_guest(
    actor: Viewer,
    *,
    name: str,
    home_club: str,
    character_class: CharacterClass,
    honoured_rank: int | None = None,
    namesake: bool = False,
    key: str | None = None,
) -> Player:
    """Adds a guest with one character of the same name.

    `namesake` confirms that they are not the player or character of that name on the roster.
    """
    require_officer(actor, "add a guest")
    details = {"name": name, "character_class": character_class, "honoured_rank": honoured_rank}
    with change(actor, "club.add_guest", key, home_club=home_club, **details) as this:
        if this.repeat:
            return this.made_before(Player)
        if not namesake and records_named(name, people.with_characters(people.players())):
            message = f"{name} is already on the roster. Is this another person?"
            raise Refusal("same_name", f"{message} If so, confirm that.")
        guest = Player.objects.create(name=name, home_club=home_club)
        guest.characters.create(**details)
        this.record(f"Added {name}, a guest from {home_club}.", made=guest)
        return guest


def make_guest(player: Player) -> None:
    """Refuses a player who is in a country, and drops their requests to join one."""
    if member := player.characters.exclude(country=None).first():
        message = f"A guest is in no country. Take {member} out of {member.country} first."
        raise Refusal("guest_in_country", message)
    JoinRequest.objects.filter(character__player=player).delete()


def require_not_guest(character: Character) -> None:
    if Player.objects.filter(pk=character.player_id).exclude(home_club="").exists():
        raise Refusal(
            "guest_in_country",
            f"{character} is a guest, and so is in no country. An officer can make them a member.",
        )


def merge_records(kept: Player, duplicate: Player) -> None:
    """Moves the private details to `kept`, after the characters. The caller saves both.

    Where both have a date, the later one is kept.
    """
    Signature.objects.filter(player=duplicate).update(player=kept)
    for field in ("dues_until", "suspended_until"):
        ours, theirs = getattr(kept, field), getattr(duplicate, field)
        if theirs and (ours is None or ours < theirs):
            setattr(kept, field, theirs)
            if field == "suspended_until":
                kept.suspension_reason = duplicate.suspension_reason
    for field in (*Player.PRIVATE, "home_club"):
        setattr(kept, field, getattr(kept, field) or getattr(duplicate, field))
    clear_private_fields(duplicate)
    if kept.characters.exclude(country=None).exists():  # The guest has since joined this club.
        kept.home_club = ""
        kept.characters.update(honoured_rank=None)
    elif kept.home_club:
        make_guest(kept)


def show_imported_records(*, ask_for_waiver: bool = True) -> None:
    """Turns on what the imported details need. Set-up calls it too, as an import can come first."""
    fields = {*Player.PRIVATE, "home_club"} - {"real_name", "contact"}
    if Player.objects.exclude(**{field: getattr(Player(), field) for field in fields}).exists():
        Club.objects.update(member_records=True)
    if ask_for_waiver and (newest := Waiver.objects.last()):
        Club.objects.update(oldest_valid_waiver=newest.version)


def clear_private_fields(player: Player) -> None:
    blank = Player()
    for field in Player.PRIVATE:
        setattr(player, field, getattr(blank, field))


def reload_unmerged(player: Player) -> None:
    player.refresh_from_db()
    require_unmerged(player)


def _honour(player: Player, ranks: Mapping[int, int | None]) -> None:
    for character, rank in ranks.items():
        if not Character.objects.filter(player=player, pk=character).update(honoured_rank=rank):
            raise Refusal("not_found", f"{player} has no character with the id {character}.")
