"""Players, their characters and their credits (G1)."""

from typing import Any

from club.access_alerts import alerting_on_new_access
from club.changes import change, fingerprint, require_officer
from club.models import Character, CharacterClass, Credit, JoinRequest, Player, User
from club.models.people import new_card
from club.refusals import Refusal, not_allowed
from club.text import count
from club.viewer import Viewer

MOST_CHARACTERS = 30
MOST_CREDITS = 10_000


def may_act_for(actor: Viewer, player: Player) -> bool:
    return actor.is_officer or (actor.user_id is not None and player.user_id == actor.user_id)


def require_may_act_for(actor: Viewer, player: Player) -> None:
    if not may_act_for(actor, player):
        raise not_allowed(f"Only {player} or an officer can do that.")


def add_player(
    actor: Viewer, *, name: str, real_name: str = "", contact: str = "", key: str | None = None
) -> Player:
    require_officer(actor, "add a player")
    private = fingerprint(real_name, contact)
    with change(actor, "club.add_player", key, name=name, private=private) as this:
        if this.repeat:
            return this.made_before(Player)
        player = Player.objects.create(name=name, real_name=real_name, contact=contact)
        this.record(f"Added the player {name}.", made=player)
        return player


def change_player(
    actor: Viewer,
    player: Player,
    *,
    name: str,
    real_name: str | None = None,
    contact: str | None = None,
    key: str | None = None,
) -> None:
    """None leaves a private detail as it is."""
    require_may_act_for(actor, player)
    details = {"real_name": real_name, "contact": contact}
    given = {field: text for field, text in details.items() if text is not None}
    if given:
        require_officer(actor, "change a real name or contact details")
    private = fingerprint(real_name, contact)
    with change(
        actor, "club.change_player", key, player=player, name=name, private=private
    ) as this:
        if this.repeat:
            return
        Player.objects.filter(pk=player.pk).update(name=name, **given)
        renamed = f", now known as {name}" if name != player.name else ""
        this.record(f"Changed the details of {player}{renamed}.")
        player.refresh_from_db()


def set_account(
    actor: Viewer, player: Player, account: User | None, *, key: str | None = None
) -> None:
    """Links a player record to an account."""
    require_officer(actor, "link an account to a player")
    with change(actor, "club.set_account", key, player=player, account=account) as this:
        player.refresh_from_db()
        if this.repeat or player.user == account:
            return
        if account and (other := Player.objects.filter(user=account).first()):
            raise Refusal("has_player", f"{account} plays as {other}. Merge the records instead.")
        with alerting_on_new_access(actor):
            player.user = account
            player.save()
        this.record(f"Linked {player} to {f'the account {account}' if account else 'no account'}.")


def renew_card(actor: Viewer, player: Player, *, key: str | None = None) -> None:
    """Revokes the player's private link and printed cards, and those of merged records."""
    require_may_act_for(actor, player)
    with change(actor, "club.renew_card", key, player=player) as this:
        if this.repeat:
            return
        for record in (player, *player.merged_records.all()):
            record.card = new_card()
            record.save(update_fields=["card"])
        this.record(f"Revoked the private link and card of {player}, and made new ones.")


def add_character(
    actor: Viewer,
    player: Player | None,
    *,
    name: str,
    character_class: CharacterClass,
    key: str | None = None,
) -> Character:
    """With no `player` it is the actor's own, and a first one starts their player record."""
    with change(
        actor, "club.add_character", key, player=player, name=name, calling=character_class
    ) as this:
        if this.repeat:
            return this.made_before(Character)
        player = player or _own_record(actor)
        require_may_act_for(actor, player)
        if player.characters.count() >= MOST_CHARACTERS:
            raise Refusal("too_many_characters", f"A player can have {MOST_CHARACTERS} characters.")
        character = player.characters.create(name=name, character_class=character_class)
        this.record(f"Added {name}, a {character_class}, for {player}.", made=character)
        return character


def change_character(
    actor: Viewer, character: Character, *, key: str | None = None, **changes: Any
) -> None:
    """Changes its `name`, `character_class` or `retired`. Those left out stay as they are."""
    require_may_act_for(actor, character.player)
    details = {f: getattr(character, f) for f in ("name", "character_class", "retired")} | changes
    with change(actor, "club.change_character", key, character=character, **details) as this:
        if this.repeat:
            return
        character.refresh_from_db()
        require_unmerged(character)
        reclassed = details["character_class"] != character.character_class
        if reclassed and not actor.is_officer and character.credit_history.exists():
            raise Refusal(
                "class_has_credits",
                "Its rank was earned in its class. Make a new character, or ask an officer.",
                "G1",
            )
        with alerting_on_new_access(actor):
            Character.objects.filter(pk=character.pk).update(**details)
        was = str(character)
        character.refresh_from_db()
        if character.retired:
            JoinRequest.objects.filter(character=character).delete()
        state = ", retired" if character.retired else ""
        this.record(f"Changed {was} to {character}, a {character.character_class}{state}.")


def award_credits(
    actor: Viewer, character: Character, *, amount: int, reason: str, key: str | None = None
) -> Credit:
    """G1: awards bonus credits. A negative amount corrects a mistake."""
    require_officer(actor, "award credits")
    if not 0 < abs(amount) <= MOST_CREDITS:
        raise Refusal("bad_amount", f"Give or take from 1 to {MOST_CREDITS:,} credits.")
    with change(
        actor, "club.award_credits", key, character=character, amount=amount, reason=reason
    ) as this:
        if this.repeat:
            return this.made_before(Credit)
        current = Character.objects.with_credits().get(pk=character.pk)
        require_unmerged(current)
        if current.credits + amount < 0:
            raise Refusal("bad_amount", f"{current} has only {count(current.credits, 'credit')}.")
        credit = Credit.objects.create(character=character, amount=amount, reason=reason)
        verb, way = ("Awarded", "to") if amount > 0 else ("Took", "from")
        summary = f"{verb} {count(abs(amount), 'credit')} {way} {character}."
        this.record(summary, made=credit, reason=reason)
        return credit


def require_unmerged(record: Player | Character) -> None:
    if record.merged_into:
        raise Refusal("merged", f"This record was merged into {record.merged_into}.")


def _own_record(actor: Viewer) -> Player:
    if actor.user is None:
        raise not_allowed("Sign in to make a character.")
    defaults = {"name": actor.user.username[:80]}
    return Player.objects.get_or_create(user=actor.user, defaults=defaults)[0]
