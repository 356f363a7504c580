"""All that the site holds on one person, across its apps: handing it over, and erasing it."""

from typing import Any

from django.db.models import F
from django.utils import timezone

from club.changes import change, plain, require_officer
from club.members.erasing import erase_details
from club.members.records import reload_unmerged
from club.members.selectors import ERASURE
from club.models import Character, Club, MailSubscription, Player, User
from club.selectors import people
from club.services.players import require_may_act_for
from club.services.roles import describe
from club.viewer import Viewer
from harchaon.moving_in import drafts
from tabletop.models import Sheet


def held_on(viewer: Viewer, club: Club, player: Player) -> dict[str, Any]:
    """As JSON. An officer's copy leaves out what only its owner may read, such as incantations."""
    require_may_act_for(viewer, player)
    is_own = player.user_id is not None and player.user_id == viewer.user_id
    characters = Character.objects.with_credits().filter(player=player)
    signed = ("signed_on", "on_paper", "name", "guardian")
    version = {"version": F("waiver__version"), "text": F("waiver__text")}
    came = player.check_ins.select_related("event", "character", "country").order_by("day")
    held = {
        "club": club.name,
        "downloaded_at": timezone.now(),
        "known_as": player.name,
        "also_known_as": [record.name for record in player.merged_records.all()],
        "home_club": player.home_club,
        **{field: getattr(player, field) for field in Player.PRIVATE},
        "account": player.user and _account(player.user, is_own),
        "waivers": list(player.signatures.values(*signed, **version)),
        "characters": [_character(club, character, is_own) for character in characters],
        "titles_and_awards": list(player.honours.values("kind", "name", "reason", "granted_on")),
        "check_ins": [
            {
                "day": entry.day,
                "event": str(entry.event),
                "character": entry.character.name,
                "country": entry.country and entry.country.name,
            }
            for entry in came
        ],
    }
    if is_own:
        held["replies_to_events"] = [
            {
                "event": str(reply.event),
                "answer": reply.answer,
                "offers_to_play_monsters": reply.plays_monsters,
                "offers_to_referee": reply.referees,
            }
            for reply in player.replies.select_related("event")
        ]
    return dict(plain(held))


def erase(actor: Viewer, player: Player, *, key: str | None = None) -> None:
    require_officer(actor, "erase a person’s details")
    with change(actor, ERASURE, key, player=player) as this:
        if this.repeat:
            return
        reload_unmerged(player)
        names = [player.name, *(record.name for record in player.merged_records.all())]
        drafts.discard_uploads_naming([*names, player.real_name, player.email, player.contact])
        erase_details(player)
        this.record(f"Erased the private details of {player}.", made=player)


def _account(account: User, is_own: bool) -> dict[str, Any]:
    held = {
        "username": account.username,
        "roles": describe(account),
        "joined_at": account.date_joined,
        "last_signed_in_at": account.last_login,
    }
    if is_own:
        addresses = MailSubscription.objects.filter(user=account).values_list("address", flat=True)
        held["notices_mailed_to"] = addresses.first()
        sheets = Sheet.objects.filter(owner=account)
        held["tabletop_sheets"] = list(sheets.values("name", "game", "changed_at", "state"))
    return held


def _character(club: Club, character: Character, is_own: bool) -> dict[str, Any]:
    credits = character.credit_history.select_related("event").order_by("at", "pk")
    held: dict[str, Any] = {
        "name": character.name,
        "class": character.character_class.name,
        "country": character.country and character.country.name,
        "retired": character.retired,
        "rank": people.rank_progress(club, character).rank,
        "credits": [
            {"at": credit.at, "amount": credit.amount, "for": credit.reason or str(credit.event)}
            for credit in credits
        ],
    }
    if is_own:
        held["incantations"] = list(character.incantations.values("spell__name", "text"))
        held["spell_ledger"] = list(
            character.spell_entries.values("at", "kind", "spell__name", "points")
        )
    return held
