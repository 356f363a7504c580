"""The Ships, Building and Resting sheets."""

from collections import defaultdict
from collections.abc import Iterable

from club.models import Character
from club.spreadsheets import Row
from club.text import count, fold
from harchaon.moving_in.enrolment import players_by_name
from harchaon.moving_in.findings import Line
from harchaon.moving_in.intake import Intake
from harchaon.moving_in.roster import LONGEST_NAME
from realm.rules import land
from realm.rules.adoption import AdoptRest, AdoptShip, AdoptWork
from realm.rules.catalogue import LONGEST_BUILD
from realm.rules.leaders import RANK_NEEDED
from realm.rules.overrides import LONGEST_CLOCK
from realm.rules.records import Work
from realm.rules.reference import AssetKind
from realm.rules.state import Realm

LONGEST_REST = 2


def adopt_ships(intake: Intake, rows: Iterable[Row]) -> None:
    ships, grid = intake.assets(AssetKind.SHIP), intake.realm.grid
    for line in intake.findings.lines(rows):
        country, ship = intake.country_in(line, "Country"), line.choice("Ship", ships)
        at = line.hex("Hex", grid)
        if ship and line.sound and not intake.came_before(mark := ("ship", country, at)):
            with line.blaming("Hex"):
                intake.execute(AdoptShip(country=country, asset=ship.key, at=at))
                intake.remember(mark, country)
                intake.added["ship"] += 1


def adopt_works(intake: Intake, rows: Iterable[Row]) -> None:
    assets, grid = intake.assets(*AssetKind), intake.realm.grid
    for line in intake.findings.lines(rows):
        country, asset = intake.country_in(line, "Country"), line.choice("Asset", assets)
        at, left = line.hex("Hex", grid), line.number("Events left", 1, LONGEST_BUILD)
        if not (asset and line.sound and intake.may_touch(line, "Country", country)):
            continue
        if not intake.came_before(mark := ("work", country, at, asset.kind)):
            with line.blaming("Hex"):
                command = AdoptWork(country=country, asset=asset.key, at=at, events_left=left)
                made = intake.execute(command)
                intake.remember(mark, country)
                intake.added["work"] += 1
                _warn_of_work(line, intake.realm, intake.realm.works[made])


def _warn_of_work(line: Line, realm: Realm, work: Work) -> None:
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


def adopt_rests(intake: Intake, rows: Iterable[Row]) -> None:
    lines = intake.findings.lines(rows)
    named = _characters_by_name() if lines else {}
    for line in lines:
        name = line.name("Leader", LONGEST_NAME)
        events = line.number("Events to rest", 0, LONGEST_CLOCK)
        if not (line.sound and events):
            continue
        found, mark = named.get(fold(name), []), ("rest", fold(name))
        leader = max(found, key=lambda c: c.character_class.key in RANK_NEEDED, default=None)
        country = leader.country_id if leader else None
        if (country and not intake.may_touch(line, "Leader", country)) or intake.came_before(mark):
            continue
        if leader is None:
            line.refuse("Leader", f"{name} is not on the roster.")
        elif len({character.player_id for character in found}) > 1:
            line.refuse("Leader", f"Several players go by {name}. Use a name that only one has.")
        else:
            player = leader.player_id
            intake.execute(
                AdoptRest(country=country, player=player, name=leader.name, events=events)
            )
            intake.remember(mark, country)
            intake.added["rest"] += 1
            if events > LONGEST_REST:
                message = f"Even a leader who was killed rests only {LONGEST_REST} events."
                line.warn("Events to rest", message, "S2")


def _characters_by_name() -> dict[str, list[Character]]:
    """By their own name, and by their player's: a rest follows the player (S2)."""
    named, played = defaultdict(list), defaultdict(list)
    for character in Character.objects.filter(merged_into=None).select_related("character_class"):
        named[fold(character.name)].append(character)
        played[character.player_id].append(character)
    for name, players in players_by_name().items():
        named[name] += [character for player in players for character in played[player.pk]]
    return named
