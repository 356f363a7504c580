"""The event's own QR code: players announce themselves, and the gate confirms each."""

from datetime import datetime

from django.urls import reverse
from django.utils.crypto import salted_hmac

from club import attendance
from club.changes import change
from club.models import Arrival, Character, CharacterClass, CheckIn, Club, Event
from club.refusals import Refusal
from club.selectors.calendar import is_on
from club.services.players import require_may_act_for
from club.text import fold
from club.viewer import Viewer

MOST_WAITING = 100


def gate_path(event: Event) -> str:
    """The path in the event's QR code. It holds a secret, so it cannot be guessed."""
    code = salted_hmac("gate", str(event.pk), algorithm="sha256").hexdigest()[:16]
    return reverse("club:arrive", args=[event.pk, code])


def gate_is_open(club: Club, event: Event) -> bool:
    return not event.cancelled and is_on(club, event)


def arrive_as(actor: Viewer, event: Event, character: Character, *, key: str | None = None) -> None:
    """For a player who is signed in."""
    require_may_act_for(actor, character.player)
    arrival = Arrival(
        event=event,
        name=character.player.name,
        character=character,
        character_class=character.character_class,
    )
    _queue(actor, arrival, key)


def arrive(
    actor: Viewer,
    event: Event,
    *,
    name: str,
    character_class: CharacterClass,
    key: str | None = None,
) -> None:
    """For a player who is not signed in. They type a name, and never see the roster."""
    _queue(actor, Arrival(event=event, name=name, character_class=character_class), key)


def confirm(
    actor: Viewer,
    event: Event,
    arrival: int,
    character: Character | None,
    *,
    namesake: bool = False,
    at: datetime | None = None,
    key: str | None = None,
) -> CheckIn:
    """Checks an arrival in as `character`, or with none as a walk-up."""
    attendance.require_gatekeeper(actor)
    with change(actor, "club.confirm_arrival", key, arrival=arrival, character=character) as this:
        if this.repeat:
            return this.made_before(CheckIn)
        waiting = event.arrivals.filter(pk=arrival).first()
        if waiting is None:
            raise Refusal("already_answered", "Somebody has already dealt with that arrival.")
        waiting.delete()
        if character := character or waiting.character:
            entry = attendance.check_in(actor, event, character, at=at)
        else:
            entry = attendance.walk_up(
                actor,
                event,
                name=waiting.name,
                character_class=waiting.character_class,
                namesake=namesake,
                at=at,
            )
        this.record(f"Confirmed that {waiting.name} is at {event}.", made=entry)
        return entry


def dismiss(actor: Viewer, event: Event, arrival: int, *, key: str | None = None) -> None:
    attendance.require_gatekeeper(actor)
    with change(actor, "club.dismiss_arrival", key, arrival=arrival) as this:
        if not this.repeat and (waiting := event.arrivals.filter(pk=arrival).first()):
            waiting.delete()
            this.record(f"Did not confirm {waiting.name} at {event}.")


def _queue(actor: Viewer, arrival: Arrival, key: str | None) -> None:
    event, name = arrival.event, arrival.name
    said = {"name": name, "character": arrival.character, "calling": arrival.character_class}
    with change(actor, "club.arrive", key, event=event, **said) as this:
        if this.repeat:
            return
        if not gate_is_open(this.club, event):
            raise Refusal("gate_closed", f"This code works only during {event}.")
        if arrival.character:
            event.arrivals.filter(character__player=arrival.character.player).delete()
        waiting = list(event.arrivals.all())
        if not arrival.character and any(_same(arrival, other) for other in waiting):
            return
        if len(waiting) >= MOST_WAITING:
            raise Refusal("gate_busy", "The queue is full. Go to the check-in desk instead.")
        arrival.save()
        this.record(f"{name} scanned the code of {event}.", made=arrival)


def _same(one: Arrival, other: Arrival) -> bool:
    return fold(one.name) == fold(other.name) and one.character_class_id == other.character_class_id
