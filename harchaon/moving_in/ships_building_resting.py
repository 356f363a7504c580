"""The Ships, Building and Resting sheets."""

from collections import defaultdict

from club.models import Character
from club.text import count, fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import LONGEST_NAME
from harchaon.moving_in.roster_import import players_by_name
from harchaon.moving_in.validation import ImportLine
from realm.rules import land
from realm.rules.adoption import AdoptRest, AdoptShip, AdoptWork
from realm.rules.asset_checks import LONGEST_BUILD
from realm.rules.overrides import LONGEST_CLOCK
from realm.rules.records import Work
from realm.rules.reference import AssetKind
from realm.rules.state import Realm

LONGEST_REST = 2


def adopt_ships(importer: Importer, lines: list[ImportLine]) -> None:
    ships, grid = importer.assets(AssetKind.SHIP), importer.realm.grid
    for line in lines:
        country, ship = importer.country_in(line, "Country"), line.choice("Ship", ships)
        at = line.hex("Hex", grid)
        import_key = ("ship", country, at)
        if ship and line.is_valid and not importer.already_imported(import_key):
            with line.catching_refusals("Hex"):
                command = AdoptShip(country=country, asset=ship.key, at=at)
                importer.adopt(command, import_key, country)


def adopt_works(importer: Importer, lines: list[ImportLine]) -> None:
    assets, grid = importer.assets(*AssetKind), importer.realm.grid
    for line in lines:
        country, asset = importer.country_in(line, "Country"), line.choice("Asset", assets)
        at, left = line.hex("Hex", grid), line.number("Events left", 1, LONGEST_BUILD)
        if not (asset and line.is_valid and importer.may_touch(line, "Country", country)):
            continue
        if not importer.already_imported(import_key := ("work", country, at, asset.kind)):
            with line.catching_refusals("Hex"):
                command = AdoptWork(country=country, asset=asset.key, at=at, events_left=left)
                made = importer.adopt(command, import_key, country)
                _warn_of_work(line, importer.realm, importer.realm.works[made])


def _warn_of_work(line: ImportLine, realm: Realm, work: Work) -> None:
    asset = realm.assets[work.asset]
    if work.queued:
        message = "A country builds one thing at a time. This waits its turn, already paid for."
        line.warn("Asset", message, "B3")
    if work.replaces not in (None, asset.upgrades_from):
        line.warn("Asset", "This upgrade goes up more than one size.", "B5")
    if asset.kind is AssetKind.SHIP and not land.beside_own_land(realm, work.country, work.at):
        line.warn("Hex", f"{work.at} does not adjoin the country’s land.", "B6")
    if work.events_left > asset.events:
        message = f"A whole {asset.name} takes only {count(asset.events, 'event')}."
        line.warn("Events left", message, "B2")


def adopt_rests(importer: Importer, lines: list[ImportLine]) -> None:
    named = characters_by_name() if lines else {}
    for line in lines:
        name = line.name("Leader", LONGEST_NAME)
        events = line.number("Events to rest", 0, LONGEST_CLOCK)
        if not (line.is_valid and events):
            continue
        found, import_key = named.get(fold(name), []), ("rest", fold(name))
        leading = importer.realm.settings.leader_ranks
        leader = max(found, key=lambda c: c.character_class.key in leading, default=None)
        country = leader.country_id if leader else None
        is_secret = country and not importer.may_touch(line, "Leader", country)
        if is_secret or importer.already_imported(import_key):
            continue
        if leader is None:
            line.refuse("Leader", f"{name} is not on the roster.")
        elif len({character.player_id for character in found}) > 1:
            line.refuse("Leader", f"Several players go by {name}. Use a name that only one has.")
        else:
            rest = AdoptRest(
                country=country, player=leader.player_id, name=leader.name, events=events
            )
            importer.adopt(rest, import_key, country)
            if events > LONGEST_REST:
                message = f"Even a leader who was killed rests only {LONGEST_REST} events."
                line.warn("Events to rest", message, "S2")


def characters_by_name() -> dict[str, list[Character]]:
    """By their own name, and by their player's: a rest follows the player (S2)."""
    named, played = defaultdict(list), defaultdict(list)
    for character in Character.objects.filter(merged_into=None).select_related("character_class"):
        named[fold(character.name)].append(character)
        played[character.player_id].append(character)
    for name, players in players_by_name().items():
        named[name] += [character for player in players for character in played[player.pk]]
    return named
