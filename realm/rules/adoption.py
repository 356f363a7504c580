"""Importing a running campaign as it is, even where today's rules would forbid it."""

from dataclasses import replace

from club.refusals import Refusal
from club.text import count
from realm.rules import building, founding, land, leaders, ledger, marching, routes, ships, sites
from realm.rules.command import Command, Filing, Receipt, Right
from realm.rules.grid import Hex
from realm.rules.overrides import asset_of_kind, set_stage
from realm.rules.records import (
    CountryId,
    CountryState,
    Holding,
    Party,
    Proposal,
    Purpose,
    Rest,
    Ship,
    War,
    Work,
)
from realm.rules.records import WarStage as Stage
from realm.rules.reference import CASTLE, AssetKind, Stones
from realm.rules.state import Realm
from realm.rules.war import machine

_ARRIVES_AT = {Stage.MARCH: Stage.FIELD, Stage.COUNTER_MARCH: Stage.COUNTER_FIELD}


def _hold(realm: Realm, country: CountryId, holding: Holding) -> None:
    """A hex that the country holds already keeps what is on it, and gains what it lacks."""
    if realm.owner(holding.at) != country:
        land.require_unclaimed(realm, holding.at, "F1")
    old = realm.holdings.get(holding.at) or Holding(at=holding.at, owner=country)
    structure = asset_of_kind(realm, holding.structure, AssetKind.STRUCTURE)
    settlement = asset_of_kind(realm, holding.settlement, AssetKind.SETTLEMENT)
    realm.put(
        replace(
            old,
            structure=old.structure or structure,
            settlement=old.settlement or settlement,
            mine=old.mine or holding.mine,
        )
    )


def _float(realm: Realm, country: CountryId, asset: str, at: Hex) -> Ship:
    if not realm.grid.is_sea(at) or realm.ship_at(at):
        raise Refusal("hex_occupied", f"{at} is not an empty sea hex.", "B6")
    key = asset_of_kind(realm, asset, AssetKind.SHIP) or asset
    return realm.put(Ship(id=f"{realm.stamp.id}{at}", owner=country, asset=key, at=at))


def put_on_the_march(
    realm: Realm, party: Party, events_away: int | None, landing: Hex | None = None
) -> Party | None:
    """Sends a party by the cheapest way from its landing or its country's land, if there is one.

    Its saved points are set so that it arrives in `events_away` events, if that is given.
    """
    country, target = party.country, party.target

    def is_start(at: Hex) -> bool:
        return at == landing if landing else realm.owner(at) == country

    way = routes.cheapest(realm.grid, target, is_start, marching.land_cost(realm, country, target))
    if way is None:
        return None
    points, banked = marching.points_along(realm, way[1:]), 0
    if events_away is not None and events_away != marching.events_for(
        realm.settings, points, party.swift
    ):
        banked = points - events_away * marching.speed(realm.settings, party.swift)
    return realm.put(replace(party, at=way[0], route=way[1:], points=points, banked=banked))


class Adoption(Filing):
    """Imports something at no cost. Any officer may, even for a rival of their own country."""

    right = Right.OFFICER


class AdoptCountry(Adoption, kind="adopt_country"):
    name: str
    capitol: Hex
    treasury: Hex
    founding: tuple[Hex, ...]
    holdings: tuple[Holding, ...]
    coffers: Stones
    ships: tuple[tuple[Hex, str], ...] = ()
    absences: int = 0

    def apply(self, realm: Realm) -> Receipt:
        founding.require_unfounded(realm, self.country)
        ledger.require_amount(self.coffers, least=0)
        realm.remove(Proposal, self.country)
        realm.put(
            CountryState(
                id=self.country,
                name=self.name,
                capitol=self.capitol,
                treasury=self.treasury,
                founding=self.founding,
                since=realm.clock.current,
                absences=self.absences,
            )
        )
        for holding in self.holdings:
            _hold(realm, self.country, holding)
        for at in (self.capitol, self.treasury):
            if not realm.owns_castle(self.country, at):
                castle = realm.assets[CASTLE].name
                raise Refusal("needs_castle", f"{at} must be a {castle} of {self.name}.", "X4")
        for at, asset in self.ships:
            _float(realm, self.country, asset, at)
        ledger.grant(realm, self.country, self.coffers, "Balance brought forward")
        text = f"{self.name} was entered on the Realm Map, with its Capitol at {self.capitol}."
        realm.proclaim("founding", text, at=self.capitol)
        return Receipt(text)


class AdoptLand(Adoption, kind="adopt_land"):
    """Imports more hexes for a country that is already on the map."""

    holdings: tuple[Holding, ...]
    founding: tuple[Hex, ...] = ()

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        for holding in self.holdings:
            _hold(realm, self.country, holding)
        realm.change(country, founding=tuple(dict.fromkeys(country.founding + self.founding)))
        text = f"{country.name} had {count(len(self.holdings), 'hex', 'hexes')} entered on the map."
        realm.proclaim("founding", text)
        return Receipt(text)


class AdoptShip(Adoption, kind="adopt_ship"):
    asset: str
    at: Hex

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        ship = _float(realm, country.id, self.asset, self.at)
        return Receipt(f"{country.name} has a {ships.describe(realm, ship)}.", id=ship.id)


class AdoptWork(Adoption, kind="adopt_work"):
    """Imports a build that is already paid for, so it is never refunded. B3: a second is queued."""

    asset: str
    at: Hex
    events_left: int

    def apply(self, realm: Realm) -> Receipt:
        realm.country(self.country)
        asset = sites.asset_named(realm, self.asset)
        if self.events_left < 1:
            raise Refusal("bad_amount", "Unfinished work must have at least one event left.", "B2")
        if asset.kind is not AssetKind.SHIP:
            land.require_own(realm, self.country, self.at, "B4")
        elif not realm.grid.is_sea(self.at):
            raise Refusal("not_coastal", f"{self.at} is land. A ship is built in a sea hex.", "B6")
        if sites.begun(realm, self.country, self.at, asset.kind):
            raise Refusal("slot_taken", f"A {asset.kind} is being built at {self.at}.", "B4")
        smaller = asset.upgrades_from
        there = sites.built_on(realm, self.at, asset.kind)
        while there and smaller != there:
            if smaller is None:
                message = (
                    f"{self.at} has a finished {realm.assets[there].name}, "
                    f"which cannot grow into a {asset.name}."
                )
                raise Refusal("slot_taken", message, "B4")
            smaller = realm.assets[smaller].upgrades_from
        work = Work(
            id=realm.stamp.id,
            country=self.country,
            asset=asset.key,
            at=self.at,
            replaces=there,
            queued=building.under_way(realm, self.country) is not None,
            turn=realm.clock.current,
            events_left=self.events_left,
            order=realm.next_order(),
        )
        needs = count(self.events_left, "more event")
        return Receipt(f"{building.describe(realm, realm.put(work))} needs {needs}.", id=work.id)


class AdoptRest(Command, kind="adopt_rest"):
    country: CountryId | None
    """The country whose liaisons may read the journal entry."""
    player: int
    name: str
    events: int
    """The coming events at which the player cannot lead."""

    def apply(self, realm: Realm) -> Receipt:
        until = max(realm.clock.current + self.events, leaders.free_from(realm, self.player))
        realm.put(Rest(player=self.player, name=self.name, until=until))
        return Receipt(f"{self.name} can next lead at {realm.when(until)}.")


class AdoptWar(Command, kind="adopt_war"):
    """It is younger than each war before it (W3).

    A march with no open way by land, such as one by ship, becomes its field battle.
    """

    attacker: CountryId
    defender: CountryId
    stage: Stage
    target: Hex | None = None
    events_away: int = 1
    """Until the battle, or the lock at which the choice runs out. 1 is the next."""
    lost: tuple[Hex, ...] = ()
    swift: bool = False

    def apply(self, realm: Realm) -> Receipt:
        attacker, defender = realm.country(self.attacker), realm.country(self.defender)
        if attacker is defender:
            raise Refusal("not_enemy_hex", f"{attacker.name} cannot be at war with itself.", "W1")
        if any((w.attacker, w.defender) == (attacker.id, defender.id) for w in realm.live_wars()):
            message = f"{attacker.name} is already attacking {defender.name}."
            raise Refusal("already_attacking", message, "W2")
        war = War(
            id=realm.stamp.id,
            attacker=attacker.id,
            defender=defender.id,
            seniority=len(realm.wars) + 1,
            declared=realm.clock.current,
            stage=_ARRIVES_AT.get(self.stage, self.stage),
            target=self.target,
            turn=realm.clock.current,
            lost=self.lost,
            swift=self.swift,
        )
        waits_for_lock = self.stage in machine.CHOICES | machine.MARCHES
        first = realm.clock.filing if waits_for_lock else realm.clock.current
        set_stage(realm, war, first + self.events_away - 1)
        if self.stage in machine.MARCHES and self.target:
            self._march(realm, war, self.target)
        war = realm.wars[war.id]
        stage = machine.NAMES[war.stage].lower()
        text = f"The war of {attacker.name} on {defender.name} was entered as it stood: {stage}."
        machine.chronicle(realm, war, text)
        return Receipt(text, id=war.id)

    def _march(self, realm: Realm, war: War, target: Hex) -> None:
        mover, _ = machine.sides(war)
        party = Party(
            id=war.id,
            country=mover,
            purpose=Purpose.WAR,
            target=target,
            at=target,
            route=(),
            turn=realm.clock.closed,  # Long since locked, so no older war displaces it (W3).
            swift=self.swift,
            war=war.id,
        )
        if put_on_the_march(realm, party, self.events_away):
            realm.change(war, stage=self.stage)


class MarkMovedIn(Command, kind="mark_moved_in"):
    """Changes nothing. A snapshot is kept with its entry, and the history starts from that."""

    def apply(self, realm: Realm) -> Receipt:
        return Receipt("The realm was moved in.")
