"""Formats a record's fields as text for the admin's columns."""

from dataclasses import fields, is_dataclass
from enum import StrEnum
from typing import Any

from club.models import Country, User
from realm.rules import docket, prizes
from realm.rules.records import Outcome, Person
from realm.rules.reference import Reward
from realm.rules.state import Realm

NOTHING = "–"
LABELS = {
    "at": "hex",
    "turn": "campaign event",
    "low": "lowest roll",
    "high": "highest roll",
    "stones": "amount",
    "declared": "declared for campaign event",
    "deadline": "choice due by campaign event",
    "joined": "first battle reached",
    "lost": "hexes lost",
}
_COUNTRIES = {
    *("country", "owner", "attacker", "defender", "peace_offered_by", "grantor", "grantee"),
    *("giver", "taker", "sides", "known_by", "claimed_by"),
}
_ASSETS = {"asset", "structure", "settlement", "replaces", "upgrades_from"}
_ACCOUNTS = {"referee", "confirmed_by"}


def in_words(realm: Realm, name: str, value: Any) -> str:
    match value:
        case None | "" | ():
            return NOTHING
        case bool():
            return "Yes" if value else "No"
        case StrEnum():
            return value.replace("_", " ").capitalize()
        case tuple():
            separator = "; " if is_dataclass(value[0]) else ", "
            return separator.join(in_words(realm, name, part) for part in value)
        case Person():
            return value.name
        case Reward():
            return prizes.describe(realm, value)
        case Outcome():
            return docket.describe(realm, value)
        case int():
            return _format_number(realm, name, value)
        case str():
            return _name_of_key(realm, name, value)
    parts = ((f.name, getattr(value, f.name)) for f in fields(value))
    return ", ".join(f"{part}: {in_words(realm, part, inner)}" for part, inner in parts if inner)


def _format_number(realm: Realm, name: str, value: int) -> str:
    if name in _COUNTRIES:
        return realm.name(value) if value in realm.countries else str(Country.objects.get(pk=value))
    return str(User.objects.get(pk=value)) if name in _ACCOUNTS else f"{value:,}"


def _name_of_key(realm: Realm, name: str, key: str) -> str:
    if name in _ASSETS and key in realm.assets:
        return realm.assets[key].name
    if name in ("ship", "ships") and (ship := realm.ships.get(key)):
        return f"{realm.assets[ship.asset].name} at {ship.at}"
    if name == "war" and (war := realm.wars.get(key)):
        return f"{realm.name(war.attacker)} against {realm.name(war.defender)}"
    if name == "relic" and key in realm.relics:
        return realm.relics[key].name
    return key
