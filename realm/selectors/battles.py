"""The docket and its battles, as their referees, officers and sides may know them."""

from dataclasses import dataclass
from hashlib import sha256

import msgspec
from django.db.models import Q

from club.models import Office, User
from club.viewer import Viewer
from realm.rules import docket, figures, muster, searches
from realm.rules.records import Battle, BattleKind, Contents, CountryId, Muster, Outcome, Party
from realm.rules.reference import Asset, Settings
from realm.rules.state import Realm
from realm.selectors import sight

_ROLES = {
    BattleKind.FIELD: ("Attacking", "Defending"),
    BattleKind.SIEGE: ("Besieging", "Holding the walls"),
    BattleKind.REVERSE_SIEGE: ("Breaking out", "Besieging"),
    BattleKind.SEA: ("Sailed in", "Held the hex"),
}


@dataclass(frozen=True)
class DocketRow:
    """One line of the docket."""

    battle: Battle
    title: str
    sides: str
    result: str
    drawn_with: str
    runs: bool
    """The viewer may record what happens in it."""


def listed(realm: Realm, viewer: Viewer, battle: Battle) -> DocketRow:
    names = [realm.name(side) for side in battle.sides]
    result = docket.describe(realm, battle.outcome, battle) if battle.outcome else ""
    return DocketRow(
        battle=battle,
        title=docket.title(battle),
        sides=docket.versus(names),
        result=result[:1].upper() + result[1:],
        drawn_with=fingerprint(battle.outcome),
        runs=sight.runs_battle(viewer, battle),
    )


def on_docket(realm: Realm, viewer: Viewer) -> list[DocketRow]:
    return [listed(realm, viewer, battle) for battle in docket.battles(realm)]


def to_referee(realm: Realm, viewer: Viewer) -> list[DocketRow]:
    """The viewer's own battles to referee, those without a result first."""
    own = (row for row in on_docket(realm, viewer) if row.battle.referee == viewer.user_id)
    return sorted((row for row in own if row.runs), key=lambda row: bool(row.result))


def referees() -> dict[int, str]:
    """The accounts that can be given a battle."""
    able = User.objects.filter(Q(is_referee=True) | ~Q(office=Office.NONE), is_active=True)
    return dict(able.order_by("username").values_list("pk", "username"))


@dataclass(frozen=True)
class Side:
    id: CountryId
    name: str
    role: str
    terms: muster.MusterLimits
    allies: str
    """W10: "equal" for a number to each surcoat, "match" for the attackers' total, or no limit."""
    extra: int
    """The further allies that its walls allow."""
    muster: Muster | None
    party: Party | None
    ship: Asset | None
    settings: Settings

    @property
    def ratio(self) -> int:
        """The allies that attackers may bring for each surcoat."""
        return self.settings.allies_per_surcoat

    @property
    def most(self) -> int | None:
        """The most fighters that its ship or its fee allows."""
        return min(filter(None, (self.terms.capacity, self.terms.paid_for)), default=None)

    @property
    def limits(self) -> list[str]:
        """Its limits as sentences, for the battle's page and its paper sheet."""
        leader, terms = self.party and self.party.leader, self.terms
        walls = f", and {self.extra} more for the walls" if self.extra else ""
        allies = {0: "No ally", 1: "One ally"}.get(self.ratio, f"{self.ratio} allies")
        sentences = (
            leader and f"Led by {leader.name}.",
            terms.paid_for is not None and f"It paid for a party of {terms.paid_for}.",
            self.allies == "equal" and f"{allies} for each member in a surcoat.",
            self.allies == "match" and f"Enough allies to match the other side{walls}.",
            terms.capacity and f"Its ship holds {terms.capacity}.",
            terms.swift and f"A swift party: only {figures.classes(self.settings.swift_classes)}.",
        )
        return [sentence for sentence in sentences if isinstance(sentence, str)]


def sides(realm: Realm, battle: Battle) -> list[Side]:
    parties = {party.country: party for party in searches.searching(realm).get(battle.at, [])}
    musters = {counted.country: counted for counted in battle.musters}
    ships = [realm.assets[realm.ships[ship].asset] for ship in battle.ships]

    def side(place: int, country: CountryId) -> Side:
        terms = muster.terms(realm, battle, country)
        defends = bool(battle.war and place)
        unlimited = battle.kind is BattleKind.SEA or terms.paid_for is not None
        unknown = battle.kind is BattleKind.SEARCH and country not in parties
        return Side(
            id=country,
            name=realm.name(country),
            role=_ROLES[battle.kind][place] if battle.kind in _ROLES else "Party",
            terms=terms,
            allies="" if unlimited or unknown else "match" if defends else "equal",
            extra=muster.extra_defenders(realm, battle) if defends else 0,
            muster=musters.get(country),
            party=parties.get(country),
            ship=ships[place] if ships else None,
            settings=realm.settings,
        )

    return [side(place, country) for place, country in enumerate(battle.sides)]


def structure(realm: Realm, battle: Battle) -> Asset | None:
    """The structure that is besieged in this battle, if any."""
    if battle.kind not in (BattleKind.SIEGE, BattleKind.REVERSE_SIEGE):
        return None
    return realm.assets.get(realm.holdings[battle.at].structure or "")


def encounter(realm: Realm, viewer: Viewer, battle: Battle) -> Contents | None:
    """The hex's contents, for those who run the battle. The sides never see them."""
    return realm.contents.get(battle.at) if sight.runs_battle(viewer, battle) else None


def unfought_searches(realm: Realm) -> list[Party]:
    """S3: parties that meet neither monsters nor a rival, and need only a leader."""
    searching = searches.searching(realm) if realm.clock.locked else {}
    return [party for at, there in searching.items() if at not in realm.battles for party in there]


def fingerprint(record: Outcome | Muster | None) -> str:
    """A hash that a form sends back, to show which result or muster it was loaded with."""
    return sha256(msgspec.json.encode(record)).hexdigest()[:16] if record else "none"
