from django.db import models

from realm.models.base import Record, choice, country_key, optional_account_key, word
from realm.rules.records import BattleKind, WarStage


class War(Record):
    id = word(primary_key=True)
    attacker = country_key()
    defender = country_key()
    seniority = models.IntegerField()
    declared = models.IntegerField()
    stage = choice(WarStage)
    target = word(null=True, blank=True)
    turn = models.IntegerField()
    deadline = models.IntegerField()
    joined = models.BooleanField()
    lost = models.JSONField()
    capacity = models.IntegerField(null=True, blank=True)
    swift = models.BooleanField()
    peace_offered_by = country_key(null=True, blank=True)
    ending = models.TextField(blank=True)


class StandingOrder(Record):
    id = word(primary_key=True)
    war = word()
    country = country_key()
    targets = models.JSONField()
    swift = models.BooleanField()
    stop = models.BooleanField(default=False)
    ship = word(null=True, blank=True)


class Battle(Record):
    at = word(primary_key=True)
    kind = choice(BattleKind)
    sides = models.JSONField()
    war = word(null=True, blank=True)
    ships = models.JSONField()
    referee = optional_account_key()
    musters = models.JSONField()
    relics = models.JSONField()
    outcome = models.JSONField(null=True, blank=True)
    confirmed_by = models.JSONField()
