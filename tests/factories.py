from datetime import timedelta

import factory
from django.utils import timezone
from factory.django import DjangoModelFactory, Password

from club.models import Character, CharacterClass, Country, Credit, Event, Player, User

PASSWORD = "foam swords at dawn"


class CountryFactory(DjangoModelFactory):
    class Meta:
        model = Country

    name = factory.Sequence(lambda n: f"Country {n}")


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = Password(PASSWORD)


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    name = factory.Sequence(lambda n: f"Player {n}")


class CharacterFactory(DjangoModelFactory):
    """`CharacterFactory(calling="ranger", credits=10)` is a rank 3 Ranger."""

    class Meta:
        model = Character
        skip_postgeneration_save = True

    class Params:
        calling = "fighter"

    player = factory.SubFactory(PlayerFactory)
    name = factory.Sequence(lambda n: f"Character {n}")
    character_class = factory.LazyAttribute(lambda c: CharacterClass.objects.get(key=c.calling))

    @factory.post_generation
    def credits(self, create, amount):
        if amount:
            Credit.objects.create(character=self, amount=amount, reason="Brought forward")


class EventFactory(DjangoModelFactory):
    class Meta:
        model = Event

    starts_at = factory.LazyFunction(lambda: timezone.now() + timedelta(days=7))
