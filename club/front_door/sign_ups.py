"""Signing up with the join link, and an officer's answer."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.urls import reverse
from django.utils import timezone

from club.access_alerts import alerting_on_new_access, tell
from club.changes import change, fingerprint, require_officer
from club.models import Audience, CharacterClass, JoinLink, Notice, Player, Receipt, SignUp, User
from club.refusals import Refusal
from club.services.links import require_free_username
from club.text import count, listing
from club.viewer import Viewer

RATE_LIMITS = (
    (30, timedelta(minutes=1), "a minute"),
    (200, timedelta(hours=1), "an hour"),
)
"""Unanswered sign-ups from one network address. A whole club may share the park's address."""
MOST_WAITING = 500


def sign_up(
    link: JoinLink,
    *,
    name: str,
    username: str,
    password: str,
    address: str,
    has_played: bool = False,
    character_class: CharacterClass | None = None,
    note: str = "",
    key: str | None = None,
) -> SignUp:
    """The journal is not told what a stranger typed, since it can never be erased from there."""
    network = fingerprint(address)
    _require_room(network)
    hashed = make_password(password)  # It is slow, so it is done before the lock is taken.
    with change(Viewer(None), "club.sign_up", key, typed=fingerprint(name, username)) as this:
        if this.repeat:
            return this.made_before(SignUp)
        if not JoinLink.objects.filter(token=link.token).exists():
            raise Refusal("link_spent", "This link no longer works. Ask for a new one.")
        _require_room(network)
        require_free_username(username)
        _tell_officers()
        waiting = SignUp.objects.create(
            name=name,
            has_played=has_played,
            character_class=character_class,
            note=note,
            username=username,
            password=hashed,
            network=network,
        )
        this.record("Somebody signed up with the join link.", made=waiting)
        return waiting


def approve(actor: Viewer, records: Mapping[int, Player | None], *, key: str | None = None) -> None:
    """Makes an account for every sign-up, or for none if one of them is refused.

    `records` gives, by each sign-up's id, the player record that is theirs, or None for a new one.
    """
    require_officer(actor, "approve sign-ups")
    with change(actor, "club.approve_sign_ups", key, records=sorted(records.items())) as this:
        if this.repeat:
            return
        with alerting_on_new_access(actor):
            admitted = [_admit(each, records[each.pk], this.club.name) for each in _take(records)]
        names = listing(f"{player.user} as {player}" for player in admitted)
        this.record(f"Approved {count(len(admitted), 'sign-up')}: {names}.")


def decline(actor: Viewer, ids: Collection[int], *, key: str | None = None) -> None:
    """Nothing is kept of a declined sign-up, and its username is free again."""
    require_officer(actor, "decline sign-ups")
    with change(actor, "club.decline_sign_ups", key, ids=sorted(ids)) as this:
        if not this.repeat:
            this.record(f"Declined {count(len(_take(ids)), 'sign-up')}.")


def _require_room(network: str) -> None:
    now = timezone.now()
    for most, period, wait in RATE_LIMITS:
        if SignUp.objects.filter(network=network, at__gt=now - period).count() >= most:
            message = f"Many people have just signed up from this network. Try again in {wait}."
            raise Refusal("too_many_sign_ups", message)
    if SignUp.objects.count() >= MOST_WAITING:
        raise Refusal("too_many_sign_ups", "Too many sign-ups are waiting. Please tell an officer.")


def _tell_officers() -> None:
    """A queue at the poster makes one notice, not one for each person."""
    if not SignUp.objects.filter(at__gt=timezone.now() - timedelta(hours=12)).exists():
        Notice.objects.create(
            audience=Audience.OFFICERS,
            topic="membership",
            text="New sign-ups are waiting for approval.",
            link=reverse("club:sign_ups"),
        )


def _take(ids: Collection[int]) -> list[SignUp]:
    """Removes sign-ups from the queue, and returns them."""
    if not ids:
        raise Refusal("bad_input", "Tick at least one sign-up.")
    found = SignUp.objects.filter(pk__in=list(ids))
    taken = list(found)
    if len(taken) < len(set(ids)):
        message = "Somebody has already answered one of those sign-ups, so nothing was done."
        raise Refusal("already_answered", message)
    found.delete()
    return taken


def _admit(waiting: SignUp, record: Player | None, club_name: str) -> Player:
    require_free_username(waiting.username)
    if record:
        record.refresh_from_db()
        if record.user_id or record.merged_into_id:
            message = f"{waiting} cannot have the record of {record}, which is taken or merged."
            raise Refusal("has_account", message)
    player = record or Player(name=waiting.name)
    player.user = account = User.objects.create(
        username=waiting.username, password=waiting.password
    )
    player.save()
    if waiting.character_class and not player.characters.exists():
        player.characters.create(name=player.name, character_class=waiting.character_class)
    told = tell(account, f"Your sign-up is approved. Welcome to {club_name}.", topic="membership")
    Receipt.objects.create(user=account, notice=told)  # A new member starts with nothing unread.
    return player
