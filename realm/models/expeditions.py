from django.db import models

from realm.models.base import Record, choice, country_key, country_primary_key, word
from realm.rules.records import PartyStage, Purpose, Seat, Way


class Contents(Record):
    at = word(primary_key=True)
    monsters = models.TextField(blank=True)
    monsters_note = models.TextField(blank=True)
    find = models.TextField(blank=True)
    mine = models.BigIntegerField(null=True, blank=True)
    reward = models.JSONField(null=True, blank=True)
    dice = models.JSONField()
    rerolls = models.IntegerField()
    known_by = models.JSONField()
    cleared = models.BooleanField()

    class Meta:
        verbose_name = verbose_name_plural = "hex contents"


class Ship(Record):
    id = word(primary_key=True)
    owner = country_key()
    asset = word()
    at = word()


class Voyage(Record):
    ship = word(primary_key=True)
    country = country_key()
    to = word()
    route = models.JSONField()
    turn = models.IntegerField()
    order = models.IntegerField()


class Passage(Record):
    id = word(primary_key=True)
    over = choice(Way)
    grantor = country_key()
    grantee = country_key()
    open = models.BooleanField()


class Party(Record):
    id = word(primary_key=True)
    country = country_key()
    purpose = choice(Purpose)
    target = word()
    at = word()
    route = models.JSONField()
    turn = models.IntegerField()
    stage = choice(PartyStage)
    points = models.IntegerField()
    banked = models.IntegerField()
    blocked = models.IntegerField()
    swift = models.BooleanField()
    size = models.IntegerField(null=True, blank=True)
    basic_size = models.IntegerField(default=3)
    leader = models.JSONField(null=True, blank=True)
    ship = word(null=True, blank=True)
    capacity = models.IntegerField(null=True, blank=True)
    war = word(null=True, blank=True)
    refundable = models.BigIntegerField()

    class Meta:
        verbose_name = "search or invasion"
        verbose_name_plural = "searches and invasions"


class QueuedSearch(Record):
    id = word(primary_key=True)
    country = country_key()
    at = word()
    leader = models.JSONField()
    size = models.IntegerField()
    swift = models.BooleanField()
    via = models.JSONField()
    ship = word(null=True, blank=True)
    landing = word(null=True, blank=True)
    order = models.IntegerField()

    class Meta:
        verbose_name_plural = "queued searches"


class Rest(Record):
    player = models.BigIntegerField(primary_key=True)
    name = models.TextField()
    until = models.IntegerField()

    class Meta:
        verbose_name = "resting leader"


class Escape(Record):
    id = word(primary_key=True)
    country = country_key()
    at = word()
    turn = models.IntegerField()


class Move(Record):
    country = country_primary_key()
    seat = choice(Seat)
    origin = word()
    at = word()
    route = models.JSONField()
    turn = models.IntegerField()
    with_treasury = models.BooleanField()
    advancing = models.BooleanField()

    class Meta:
        verbose_name = "Capitol or Treasury move"
