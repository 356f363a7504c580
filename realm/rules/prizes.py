"""Prizes, which wait until their winner has them placed (B8)."""

from collections import Counter

from club.refusals import Refusal
from realm.rules import land, ledger, sites
from realm.rules.command import Filing, Receipt, Right, require_reason
from realm.rules.editions import Edition
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Prize
from realm.rules.reference import AssetKind, PrizeKind, Reward
from realm.rules.state import Realm


def describe(realm: Realm, reward: Reward) -> str:
    match reward.kind:
        case PrizeKind.STONES:
            return realm.settings.money(reward.stones)
        case PrizeKind.HEX:
            return "a hex of land"
        case PrizeKind.MINE:
            return f"a mine worth {reward.stones or realm.settings.mine_income:,} a season"
        case PrizeKind.ASSET:
            return f"a {sites.asset_named(realm, reward.asset or '').name}"


def require_sound(realm: Realm, reward: Reward) -> None:
    ledger.require_amount(reward.stones, least=int(reward.kind is PrizeKind.STONES))
    if reward.kind is PrizeKind.ASSET:
        sites.asset_named(realm, reward.asset or "")


def award(realm: Realm, prize: Prize) -> str:
    realm.put(prize)
    text = f"{realm.name(prize.country)} won {describe(realm, prize.reward)}: {prize.source}."
    realm.tell(prize.country, "prize", f"{text} You can collect the prize on your country’s page.")
    return text


class AwardPrize(Filing, kind="award_prize"):
    right = Right.OFFICER

    reward: Reward
    reason: str

    def apply(self, realm: Realm) -> Receipt:
        realm.country(self.country)
        require_reason(self.reason)
        require_sound(realm, self.reward)
        source = self.reason.rstrip(".")
        prize = Prize(id=realm.stamp.id, country=self.country, reward=self.reward, source=source)
        return Receipt(award(realm, prize), id=prize.id)


class PlacePrize(Filing, kind="place_prize"):
    prize: str
    at: Hex = ""
    """The hex to place it on. A prize of stones needs none."""

    def apply(self, realm: Realm) -> Receipt:
        prize = realm.find_own(self.country, Prize, self.prize, "prize")
        realm.drop(prize)
        what = describe(realm, prize.reward)
        if prize.reward.kind is PrizeKind.STONES:
            ledger.grant(realm, self.country, prize.reward.stones, f"Prize: {prize.source}")
            return Receipt(f"The prize of {what} is in the coffers.", cost=-prize.reward.stones)
        if not self.at:
            raise Refusal("hex_needed", f"Choose the hex for {what}.", "B8")
        _place(realm, self.country, prize, self.at)
        text = f"{realm.name(self.country)} placed a prize at {self.at}: {what}."
        realm.proclaim("prize", text, at=self.at)
        return Receipt(text)


def _place(realm: Realm, country: CountryId, prize: Prize, at: Hex) -> None:
    reward = prize.reward
    if reward.kind is PrizeKind.HEX:
        land.require_unclaimed(realm, at, "B8")
        if realm.clock.locked:
            # Refusing only a hex that is being searched would give the search away.
            raise Refusal(
                "event_locked",
                "The deadline for this event has passed. Place this hex after the event.",
                "B8",
            )
        land.claim(realm, country, at)
    elif reward.kind is PrizeKind.MINE:
        holding = land.require_own(realm, country, at, "B8")
        if holding.mine is not None:
            raise Refusal("slot_taken", f"{at} already has a mine. Choose another hex.", "B4")
        realm.change(holding, mine=reward.stones or realm.settings.mine_income)
    else:
        asset = sites.asset_named(realm, reward.asset or "")
        sites.require_site(realm, country, asset, at)
        if asset.kind is not AssetKind.SHIP and sites.begun(realm, country, at, asset.kind):
            raise Refusal("slot_taken", f"A {asset.kind} is being built at {at}.", "B4")
        if asset.kind is AssetKind.SHIP and realm.edition >= Edition.SECOND:
            _require_clear_of_sea_battles(realm, at)
        sites.erect(realm, country, asset, at, prize.id)


def _require_clear_of_sea_battles(realm: Realm, at: Hex) -> None:
    """A captured ship may need the hex (H4). Two ships in one hex are on the map for all to see,
    whereas refusing only the hex that a result names would give that result away."""
    distance = realm.grid.distance
    for fight, ships in Counter(ship.at for ship in realm.ships.values()).items():
        berth = land.nearest_vacant_sea(realm, fight) if ships > 1 else None
        if berth and distance(fight, at) <= distance(fight, berth):
            message = (
                "A sea battle will be fought near there. Place it somewhere else, or wait until "
                "after the event."
            )
            raise Refusal("event_locked", message, "B8")
