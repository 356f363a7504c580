"""Income and upkeep, each season (M2 to M4)."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from club.refusals import Refusal
from club.text import count, listing
from realm.rules import land, ledger, recorded_results
from realm.rules.command import Command, Filing, Receipt, Right
from realm.rules.grid import Hex, position
from realm.rules.records import CountryState, Holding
from realm.rules.reference import Asset, Stones
from realm.rules.season_dates import season_following
from realm.rules.state import Realm


def season_name(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


@dataclass(frozen=True)
class Income:
    what: str
    stones: Stones


@dataclass(frozen=True)
class Upkeep:
    at: Hex
    asset: Asset
    paid: Stones
    refused: bool
    stands: bool


@dataclass(frozen=True)
class SeasonAccounts:
    """One country's income and upkeep for a season, worked out from what it holds now."""

    income: list[Income]
    upkeep: list[Upkeep]
    before: Stones

    @property
    def earned(self) -> Stones:
        return sum(line.stones for line in self.income)

    @property
    def paid(self) -> Stones:
        return sum(line.paid for line in self.upkeep)

    @property
    def net(self) -> Stones:
        return self.earned - self.paid

    @property
    def after(self) -> Stones:
        return self.before + self.net


def season_accounts(
    realm: Realm, country: CountryState, fought_over: Collection[Hex] = ()
) -> SeasonAccounts:
    """T8: like the Capitol, a structure that a recorded result depends on does not vanish."""
    holdings = list(realm.land_of(country.id))
    income = [] if realm.trapped(country.id) else _income(realm, country, holdings)  # W9
    purse = country.coffers + sum(line.stones for line in income)
    upkeep = []
    for at, asset in _structures_in_order(realm, country, holdings):
        protected = at == country.capitol or at in fought_over
        refused = at in country.refused_upkeep and not protected
        stands = protected or (not refused and asset.upkeep <= purse)
        paid = min(asset.upkeep, purse) if stands else 0
        purse -= paid
        upkeep.append(Upkeep(at, asset, paid, refused, stands))
    return SeasonAccounts(income, upkeep, country.coffers)


def accounts_due(realm: Realm, country: CountryState) -> SeasonAccounts:
    """What the season would do if it were settled now."""
    fought_over = [battle.at for battle in recorded_results.battles(realm, country.id)]
    return season_accounts(realm, country, fought_over)


def _income(realm: Realm, country: CountryState, holdings: list[Holding]) -> list[Income]:
    """M3: each hex, its settlement and mine, and ships."""
    lines = [
        Income(count(len(holdings), "hex", "hexes"), len(holdings) * realm.settings.hex_income)
    ]
    held = Counter(holding.settlement for holding in holdings if holding.settlement)
    held.update(ship.asset for ship in realm.ships.values() if ship.owner == country.id)
    held.update(holding.structure for holding in holdings if holding.structure)
    for key, number in sorted(held.items()):
        asset = realm.assets[key]
        lines.append(Income(f"{number} × {asset.name}", number * asset.income))
    mines = [holding.mine for holding in holdings if holding.mine is not None]
    lines.append(Income(count(len(mines), "mine"), sum(mines)))
    return [line for line in lines if line.stones]


def _structures_in_order(
    realm: Realm, country: CountryState, holdings: list[Holding]
) -> list[tuple[Hex, Asset]]:
    """M4: the Capitol, any that the liaison has put in order, the Treasury, then dearest first."""
    first = [country.capitol, *country.upkeep_order, country.treasury]
    structures = [(h.at, realm.assets[h.structure]) for h in holdings if h.structure]
    return sorted(
        structures,
        key=lambda s: (
            first.index(s[0]) if s[0] in first else len(first),
            -s[1].upkeep,
            position(s[0]),
        ),
    )


class SettleSeason(Command, kind="settle_season"):
    right = Right.SCHEDULE

    day: date

    def apply(self, realm: Realm) -> Receipt:
        if self.day != realm.clock.next_season:
            raise Refusal("not_due", f"{season_name(self.day)} is not the next season.", "M2")
        for country in realm.living():
            self._settle(realm, country)
        realm.clock = replace(
            realm.clock,
            last_season=self.day,
            next_season=season_following(self.day, realm.settings),
        )
        text = f"Income and upkeep were paid for the season of {season_name(self.day)}."
        realm.proclaim("season", text)
        return Receipt(text)

    def _settle(self, realm: Realm, country: CountryState) -> None:
        season, accounts = season_name(self.day), accounts_due(realm, country)
        for line in accounts.income:
            ledger.grant(realm, country.id, line.stones, f"Income for {season}: {line.what}")
        vanished = []
        for due in accounts.upkeep:
            what = f"{due.asset.name} at {due.at}"
            ledger.pay(realm, country.id, due.paid, f"Upkeep for {season}: {what}")
            if not due.stands:
                land.raze(realm, due.at)
                vanished.append(f"the {what}")
        realm.tell(
            country.id,
            "season",
            f"It is payday. For the season of {season} you earned "
            f"{realm.settings.money(accounts.earned)}, and paid {accounts.paid:,} in upkeep. You "
            f"now have {accounts.after:,} in your coffers.",
        )
        if vanished:
            realm.proclaim(
                "season",
                f"{country.name} did not pay the upkeep for {listing(vanished)}, which vanished.",
            )


def _require_structure(realm: Realm, country: CountryState, at: Hex) -> None:
    if land.require_own(realm, country.id, at, "M4").structure is None:
        raise Refusal("no_structure", f"{at} has no structure, so it owes no upkeep.", "M4")


class RefuseUpkeep(Filing, kind="refuse_upkeep"):
    at: Hex
    refuse: bool = True
    """False takes a refusal back."""

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        _require_structure(realm, country, self.at)
        if self.refuse and self.at == country.capitol:
            raise Refusal("capitol_protected", "The Capitol’s upkeep must always be paid.", "M4")
        others = tuple(at for at in country.refused_upkeep if at != self.at)
        realm.change(country, refused_upkeep=(*others, self.at) if self.refuse else others)
        if self.refuse:
            return Receipt(
                f"You will not pay the upkeep at {self.at}, so its structure will vanish at the "
                "next season."
            )
        return Receipt(f"Upkeep at {self.at} will be paid.")


class OrderUpkeep(Filing, kind="order_upkeep"):
    hexes: tuple[Hex, ...]
    """Paid in this order after the Capitol. None at all restores the usual order."""

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        for at in self.hexes:
            _require_structure(realm, country, at)
        realm.change(country, upkeep_order=tuple(dict.fromkeys(self.hexes)))
        if self.hexes:
            return Receipt(f"After the Capitol, upkeep is paid for {listing(self.hexes, 'then')}.")
        return Receipt("Upkeep is paid in the usual order.")
