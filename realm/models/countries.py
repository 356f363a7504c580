from django.db import models

from realm.models.base import Record, country_key, country_primary_key, word


class CountryState(Record):
    company = country_primary_key()
    name = models.TextField()
    capitol = word()
    treasury = word()
    founding = models.JSONField()
    since = models.IntegerField()
    coffers = models.BigIntegerField()
    sent = models.BigIntegerField()
    coin_drawn = models.BigIntegerField()
    upkeep_order = models.JSONField()
    refused_upkeep = models.JSONField()
    absences = models.IntegerField()
    lapsed = models.BooleanField()

    class Meta:
        db_table = "realm_country"
        verbose_name = "country"
        verbose_name_plural = "countries"
        constraints = [models.CheckConstraint(condition=models.Q(coffers__gte=0), name="no_debt")]


class Proposal(Record):
    country = country_primary_key()
    land = models.JSONField()


class Holding(Record):
    at = word(primary_key=True)
    owner = country_key()
    structure = word(null=True, blank=True)
    settlement = word(null=True, blank=True)
    mine = models.BigIntegerField(null=True, blank=True)
    name = models.TextField(blank=True, default="")

    class Meta:
        verbose_name = "owned hex"
        verbose_name_plural = "owned hexes"


class Work(Record):
    id = word(primary_key=True)
    country = country_key()
    asset = word()
    at = word()
    replaces = word(null=True, blank=True)
    queued = models.BooleanField()
    turn = models.IntegerField()
    events_left = models.IntegerField()
    paid = models.BigIntegerField()
    order = models.IntegerField()

    class Meta:
        verbose_name = "building work"


class Prize(Record):
    id = word(primary_key=True)
    country = country_key()
    reward = models.JSONField()
    source = models.TextField()


class CoinRequest(Record):
    id = word(primary_key=True)
    country = country_key()
    stones = models.BigIntegerField()


class Offer(Record):
    id = word(primary_key=True)
    giver = country_key()
    taker = country_key()
    at = word()
    ship = word(null=True, blank=True)
    price = models.BigIntegerField()
    turn = models.IntegerField(null=True, blank=True)
    paid_during = models.IntegerField()


class Relic(Record):
    id = word(primary_key=True)
    name = models.TextField()
    note = models.TextField(blank=True)
    holder = models.TextField(blank=True)
    country = country_key(null=True, blank=True)
    claimed_by = country_key(null=True, blank=True)
    claimed_at = models.IntegerField(null=True, blank=True)
