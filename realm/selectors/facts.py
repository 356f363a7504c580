"""The club's facts that a command carries with it, so that a replay never asks the club again."""

from collections.abc import Mapping

from django.db.models import Count

from club.models import Character, Club, Event
from club.models.people import CharacterQuerySet
from club.refusals import Refusal
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Outcome, Person
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent
from realm.selectors import calendar


def people(characters: CharacterQuerySet, club: Club) -> list[Person]:
    return [
        Person(
            player=character.player_id,
            character=character.pk,
            name=character.name,
            country=character.country_id,
            calling=character.character_class.key,
            rank=club.rank_of(character),
        )
        for character in characters.with_credits().select_related("character_class")
    ]


def person(character: int, club: Club) -> Person | None:
    return next(iter(people(Character.objects.filter(pk=character, retired=False), club)), None)


def attendance(event: Event) -> dict[CountryId, int] | None:
    """F2: how many players each country had at an event, or None if it was never recorded."""
    if not event.attendance_taken:
        return None
    came = event.check_ins.exclude(country=None).order_by().values_list("country")
    return dict(came.annotate(Count("player", distinct=True)))


def close_command(realm: Realm, results: Mapping[Hex, Outcome] | None = None) -> CloseEvent:
    """The command that would close the current event, with the results reported so far."""
    event = calendar.current_event()
    if event is None:
        raise no_event()
    reported = {at: battle.outcome for at, battle in realm.battles.items() if battle.outcome}
    return CloseEvent(
        turn=realm.clock.current,
        event=event.pk,
        day=Club.current().date_of(event.starts_at),
        results={**reported, **(results or {})},
        kinds={at: battle.kind for at, battle in realm.battles.items()},
        sides={at: battle.sides for at, battle in realm.battles.items()},
        attendance=attendance(event),
    )


def no_event() -> Refusal:
    return Refusal("no_event", "The calendar has no campaign event to come. Add one first.", "T1")
