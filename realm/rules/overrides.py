"""The Marshall may set any state by hand, with a reason. The realm's invariants still hold."""

from dataclasses import replace
from datetime import date

from club.refusals import Refusal, not_found
from club.text import count, listing
from realm.rules import (
    building,
    charts,
    figures,
    land,
    ledger,
    marching,
    sea_battles,
    seasons,
    seats,
    ships,
    sites,
)
from realm.rules.command import Command, Receipt, Right, require_reason
from realm.rules.editions import Edition
from realm.rules.grid import Hex
from realm.rules.records import (
    Contents,
    CountryId,
    Holding,
    Party,
    PartyStage,
    Rest,
    Ship,
    Turn,
    War,
    WarStage,
)
from realm.rules.reference import AssetKind, Stones
from realm.rules.state import Realm
from realm.rules.war import campaign, machine
from realm.rules.war.declarations import contested

LONGEST_CLOCK = 1_000
NO_MINE = 0


def _require_clock(value: int, least: int = 0, most: int = LONGEST_CLOCK) -> None:
    if not least <= value <= most:
        raise Refusal("bad_amount", f"Give a number from {least} to {most}.")


def asset_of_kind(realm: Realm, key: str | None, kind: AssetKind) -> str | None:
    if key is None:
        return None
    asset = sites.asset_named(realm, key)
    if asset.kind is not kind:
        raise Refusal("no_such_asset", f"A {asset.name} is not a {kind}.", "B4")
    return asset.key


def things_on(realm: Realm, holding: Holding) -> list[str]:
    built = filter(None, (holding.structure, holding.settlement))
    things = [f"a {realm.assets[key].name}" for key in built]
    return [*things, f"a mine worth {holding.mine:,}"] if holding.mine else things


class Override(Command):
    """An override of something public, which is announced in the chronicle."""

    reason: str

    def apply(self, realm: Realm) -> Receipt:
        require_reason(self.reason)
        text = self.override(realm)
        self.announce(realm, f"By the Marshall’s ruling, {text} ({self.reason})")
        return Receipt(f"An officer changed the game by hand: {text}.")

    def override(self, realm: Realm) -> str:
        raise NotImplementedError

    def announce(self, realm: Realm, text: str) -> None:
        realm.proclaim("override", text)


class SecretOverride(Override):
    right = Right.OFFICER_FOR_COUNTRY

    country: CountryId

    def announce(self, realm: Realm, text: str) -> None:
        realm.tell(self.country, "override", text)


class OverrideHex(Override, kind="override_hex"):
    at: Hex
    owner: CountryId | None
    structure: str | None = None
    settlement: str | None = None
    mine: Stones | None = None
    """0 for none. Left out, a hex that is or becomes unclaimed keeps the mine that it has."""

    def override(self, realm: Realm) -> str:
        land.require_land(realm, self.at, "B4")
        old = realm.holdings.get(self.at)
        is_capitol = old is not None and realm.countries[old.owner].capitol == self.at
        self._set(realm)
        if old and is_capitol and not realm.owns_castle(old.owner, self.at):
            message = f"{self.at} is a Capitol, and keeps its owner and its Castle."
            raise Refusal("capitol_protected", message, "W9")
        if self.owner is None:
            return f"{self.at} belongs to nobody"
        on_it = listing(things_on(realm, realm.holdings[self.at])) or "nothing on it"
        return f"{self.at} belongs to {realm.name(self.owner)}, with {on_it}"

    def _set(self, realm: Realm) -> None:
        old, keeps_mines = realm.holdings.get(self.at), realm.edition >= Edition.SECOND
        if self.owner is None:
            if old:
                land.release(realm, old)
            if keeps_mines and self.mine is not None:
                self._set_hidden_mine(realm, self.mine, was_owned=old is not None)
            return
        realm.country(self.owner)
        if self.mine is not None:
            ledger.require_amount(self.mine, least=NO_MINE if keeps_mines else 1)
        mine = self.mine or None
        if old is None:
            claimed = land.claim(realm, self.owner, self.at)
            if keeps_mines and self.mine is None:
                mine = claimed.mine
        elif old.owner != self.owner:
            land.hand_over(realm, self.at, self.owner)
        holding = realm.change(
            realm.holdings[self.at],
            structure=asset_of_kind(realm, self.structure, AssetKind.STRUCTURE),
            settlement=asset_of_kind(realm, self.settlement, AssetKind.SETTLEMENT),
            mine=mine,
        )
        is_treasury = realm.countries[self.owner].treasury == self.at
        if holding.structure is None or (is_treasury and not realm.has_castle(self.at)):
            land.forget_structure(realm, holding)

    def _set_hidden_mine(self, realm: Realm, mine: Stones, *, was_owned: bool) -> None:
        """Sets the mine in unclaimed land. The rest of what the hex holds stays as it is."""
        ledger.require_amount(mine, least=NO_MINE)
        if was_owned and self.at not in realm.contents:
            realm.put(Contents(at=self.at, cleared=True))
        realm.change(charts.uncover(realm, self.at), mine=mine or None)


class OverrideShip(Override, kind="override_ship"):
    """Sets what lies in a sea hex. Any ship that was there is gone, with its orders."""

    at: Hex
    owner: CountryId | None
    asset: str | None = None

    def override(self, realm: Realm) -> str:
        if not realm.grid.is_sea(self.at):
            raise Refusal("not_coastal", f"{self.at} is not a sea hex.", "B6")
        for old in [ship for ship in realm.ships.values() if ship.at == self.at]:
            sea_battles.end_expedition(realm, old, "its ship was taken away")
            realm.drop(old)
        if self.owner is None:
            return f"no ship lies at {self.at}"
        if self.at in realm.battles:
            realm.drop(realm.battles[self.at])
        asset = asset_of_kind(realm, self.asset or "", AssetKind.SHIP) or ""
        ship = realm.put(
            Ship(id=realm.stamp.id, owner=realm.country(self.owner).id, asset=asset, at=self.at)
        )
        return f"{realm.name(self.owner)} has a {ships.describe(realm, ship)}"


class OverrideCoffers(SecretOverride, kind="override_coffers"):
    stones: Stones
    """The new balance."""

    def override(self, realm: Realm) -> str:
        ledger.require_amount(self.stones, least=0)
        change = self.stones - realm.country(self.country).coffers
        move = ledger.grant if change > 0 else ledger.pay
        move(realm, self.country, abs(change), f"Marshall’s override: {self.reason}")
        return f"the coffers of {realm.name(self.country)} hold {realm.settings.money(self.stones)}"


class OverrideSeats(SecretOverride, kind="override_seats"):
    capitol: Hex
    treasury: Hex

    def override(self, realm: Realm) -> str:
        country = realm.country(self.country)
        for at in (self.capitol, self.treasury):
            if not realm.owns_castle(country.id, at):
                raise Refusal("needs_castle", f"{at} is not a Castle of {country.name}.", "X4")
        realm.change(country, capitol=self.capitol, treasury=self.treasury)
        return (
            f"{country.name} has its Capitol at {self.capitol} and its Treasury at {self.treasury}"
        )


class OverrideAbsences(SecretOverride, kind="override_absences"):
    absences: int

    def override(self, realm: Realm) -> str:
        _require_clock(self.absences)
        country = realm.change(realm.country(self.country), absences=self.absences)
        return (
            f"{country.name} has brought too few members to {count(self.absences, 'event')} in a "
            "row"
        )


class OverrideWork(SecretOverride, kind="override_work"):
    events_left: int

    def override(self, realm: Realm) -> str:
        work = building.under_way(realm, self.country)
        if work is None:
            raise not_found("building work")
        _require_clock(self.events_left, least=1)
        realm.change(work, events_left=self.events_left)
        return f"{building.describe(realm, work)} needs {count(self.events_left, 'more event')}"


class OverrideMove(SecretOverride, kind="override_move"):
    hexes_left: int

    def override(self, realm: Realm) -> str:
        move = seats.own_move(realm, self.country)
        _require_clock(self.hexes_left, 1, len(move.route))
        way = (move.at, *move.route)[-self.hexes_left - 1 :]
        realm.change(move, at=way[0], route=way[1:])
        return f"the {move.seat.title()} has {count(self.hexes_left, 'hex', 'hexes')} to go"


class OverrideParty(SecretOverride, kind="override_party"):
    """Sets the points that a party on its way still has to spend, or with None sends it home."""

    party: str
    points_left: int | None

    def override(self, realm: Realm) -> str:
        party = realm.find_own(self.country, Party, self.party, "party")
        if self.points_left is None:
            marching.disband(realm, party)
            return f"the party for {party.target} goes home"
        if party.stage is not PartyStage.UNDERWAY:
            raise Refusal("no_route", f"The party has already reached {party.target}.", "V4")
        _require_clock(self.points_left)
        banked = marching.points_along(realm, party.route) - self.points_left
        realm.change(party, banked=banked, blocked=0)
        return f"the party for {party.target} has {count(self.points_left, 'point')} to go by land"


class OverrideRest(SecretOverride, kind="override_rest"):
    player: int
    name: str
    until: Turn

    def override(self, realm: Realm) -> str:
        _require_clock(self.until, most=realm.clock.current + LONGEST_CLOCK)
        until = max(self.until, realm.clock.current)
        realm.put(Rest(player=self.player, name=self.name, until=until))
        return f"{self.name} can next lead at {realm.when(until)}"


class OverrideSeason(Override, kind="override_season"):
    day: date

    def override(self, realm: Realm) -> str:
        if f"{self.day:%m-%d}" not in realm.settings.season_dates:
            dates = figures.say(realm.settings, "season_dates")
            raise Refusal("bad_setting", f"Seasons fall on {dates}.", "M2")
        if realm.clock.last_season and self.day <= realm.clock.last_season:
            raise Refusal("bad_setting", "That season is past, and none is settled twice.", "M2")
        realm.clock = replace(realm.clock, next_season=self.day)
        return f"the next season is {seasons.season_name(self.day)}"


class OverrideWar(Override, kind="override_war"):
    war: str
    stage: WarStage
    target: Hex | None = None
    turn: Turn | None = None
    """The event of the battle, or of the lock at which the choice runs out. The next, if None."""
    lost: tuple[Hex, ...] | None = None

    def override(self, realm: Realm) -> str:
        war = next((war for war in realm.live_wars() if war.id == self.war), None)
        if war is None:
            raise not_found("war under way")
        if self.stage is WarStage.ENDED:
            machine.end(realm, war, "the Marshall ended it")
        else:
            machine.stand_down(realm, war)
            lost = war.lost if self.lost is None else self.lost
            set_stage(
                realm, replace(war, stage=self.stage, target=self.target, lost=lost), self.turn
            )
        stage = machine.NAMES[self.stage].lower()
        names = f"{realm.name(war.attacker)} on {realm.name(war.defender)}"
        return f"the war of {names} stands at: {stage}"

    def announce(self, realm: Realm, text: str) -> None:
        realm.proclaim("override", text, war=self.war)


def set_stage(realm: Realm, war: War, turn: Turn | None) -> None:
    """Puts a war at any stage, without checking that the state machine allows the step."""
    if war.stage in machine.MARCHES:
        message = "A march needs a party. Set the field battle, and the event at which it falls."
        raise Refusal("bad_stage", message, "W1")
    if war.stage is WarStage.DISPLACED and (war.joined or war.lost):
        raise Refusal("bad_stage", "Only a war that has had no battle can be displaced.", "W3")
    choice = war.stage in machine.CHOICES
    turn = realm.clock.filing if turn is None else turn
    _require_clock(
        turn,
        realm.clock.filing if choice else realm.clock.current,
        realm.clock.current + LONGEST_CLOCK,
    )
    before_first_battle = war.stage is WarStage.DISPLACED or (
        war.stage is WarStage.FIELD and turn >= realm.clock.filing and not (war.joined or war.lost)
    )
    war = replace(war, turn=turn, deadline=turn, joined=not before_first_battle)
    if war.stage is WarStage.TRAPPED:
        war = replace(war, target=realm.countries[war.defender].capitol)
    if choice:
        war = replace(war, target=None)
    elif war.target is None or not campaign.is_target(realm, war, war.target):
        message = (
            "That stage needs a hex that the other side holds; in a counterattack, a lost one."
        )
        raise Refusal("not_enemy_hex", message, "W1")
    elif any(other.target == war.target and other.id != war.id for other in realm.live_wars()):
        raise contested(war.target)
    realm.put(war)
