"""The state with every secret that a viewer may not know taken out (the Secrets ruling).

Pages, the API and previews all start from this, so none of them can show what it never had. It
does not ask whether the viewer may see the map at all: `Viewer.sees_map` does.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from club.viewer import Viewer
from club.web import Request
from realm.rules import docket
from realm.rules.records import Battle, BattleKind, Contents, CountryState, PartyStage, War
from realm.rules.state import Realm
from realm.selectors.calendar import Dates
from realm.storage import store

K = TypeVar("K")
R = TypeVar("R")


def of(request: Request) -> Realm:
    """What this request's viewer may see. It is read once, so ask before a command, or redirect."""
    if "realm" not in vars(request):
        vars(request)["realm"] = visible(request.viewer)
    return vars(request)["realm"]


def visible(viewer: Viewer, whole: Realm | None = None) -> Realm:
    """The present, or the state given, such as a snapshot's."""
    whole = whole or store.load()
    realm = whole.draft(seed="", clock=replace(whole.clock, filings=0), dates=Dates(whole.clock))
    if not viewer.is_impartial:
        _redact(realm, viewer)
    return realm


def runs_battle(viewer: Viewer, battle: Battle) -> bool:
    """Its referee does, and any officer, unless it is a search that they may not know of."""
    if battle.referee is not None and battle.referee == viewer.user_id:
        return viewer.is_referee or viewer.is_officer
    return viewer.is_officer and (docket.in_the_open(battle) or any(map(viewer.sees, battle.sides)))


def _only(table: dict[K, R], keep: Callable[[R], object]) -> dict[K, R]:
    return {key: record for key, record in table.items() if keep(record)}


def _redact(realm: Realm, viewer: Viewer) -> None:
    own = {country for country in realm.countries if viewer.sees(country)}
    realm.battles = _only(
        realm.battles,
        lambda b: (
            (realm.clock.locked and (runs_battle(viewer, b) or not own.isdisjoint(b.sides)))
            or (b.kind is BattleKind.SEA and not own.isdisjoint(b.sides))
        ),
    )
    refereed = {
        at
        for at, b in realm.battles.items()
        if b.referee == viewer.user_id and runs_battle(viewer, b)
    }

    if not viewer.sees_hidden:
        realm.contents = {
            at: _without_others(contents, own)
            for at, contents in realm.contents.items()
            if at in refereed or not own.isdisjoint(contents.known_by)
        }
    if not viewer.is_officer:
        realm.chart_rows = {}
        realm.proposals = _only(realm.proposals, lambda p: viewer.sees(p.country))

    realm.countries = {
        key: country if key in own else _public_face(country, viewer)
        for key, country in realm.countries.items()
    }
    realm.wars = {key: _without_offer(war, own) for key, war in realm.wars.items()}
    realm.parties = _only(
        realm.parties,
        lambda p: (
            p.country in own or p.war or (p.stage is PartyStage.SEARCHING and p.target in refereed)
        ),
    )
    troopships = {party.ship for party in realm.parties.values()}
    realm.voyages = _only(realm.voyages, lambda v: v.country in own or v.ship in troopships)
    realm.passages = _only(realm.passages, lambda p: p.grantor in own or p.grantee in own)
    realm.offers = _only(realm.offers, lambda offer: offer.giver in own or offer.taker in own)
    for table in ("works", "prizes", "coin_requests", "escapes", "standing_orders", "moves"):
        setattr(realm, table, _only(getattr(realm, table), lambda record: record.country in own))
    # Rests stay, since they follow a player into any country. `selectors.leaders` shows them.
    _renumber(realm)


def _public_face(country: CountryState, viewer: Viewer) -> CountryState:
    return CountryState(
        id=country.id,
        name=country.name,
        capitol=country.capitol,
        treasury="",
        founding=country.founding,
        since=country.since,
        absences=country.absences if viewer.is_officer else 0,
        lapsed=country.lapsed,
    )


def _without_others(contents: Contents, own: set[int]) -> Contents:
    if not contents.rerolls and own.issuperset(contents.known_by):
        return contents
    return replace(contents, known_by=tuple(c for c in contents.known_by if c in own), rerolls=0)


def _without_offer(war: War, own: set[int]) -> War:
    if war.peace_offered_by is None or not own.isdisjoint((war.attacker, war.defender)):
        return war
    return replace(war, peace_offered_by=None)


def _renumber(realm: Realm) -> None:
    """The gaps between a country's own filings would count everyone else's."""
    for table in (realm.works, realm.voyages):
        for record in sorted(table.values(), key=lambda record: record.order):
            realm.change(record, order=realm.next_order())
