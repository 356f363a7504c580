"""The club's facts that a command carries with it, so that a replay never asks the club again."""

from django.db.models import Count

from club.models import Character, Club, Event
from club.models.people import CharacterQuerySet
from realm.rules.records import CountryId, Person


def people(characters: CharacterQuerySet, club: Club) -> list[Person]:
    return [
        Person(
            player=character.player_id,
            character=character.pk,
            name=character.name,
            country=character.country_id,
            calling=character.character_class.key,
            rank=club.rank(character.credits),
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
