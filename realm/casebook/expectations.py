"""What an `expect` step can ask of the realm."""

from collections.abc import Callable, Iterable
from typing import Any

from club.models import Notice
from realm.casebook.game import CaseError, CaseGame
from realm.models import LedgerEntry
from realm.rules import building, docket, hex_names, search_queue
from realm.rules.grid import Hex, in_order
from realm.rules.records import CountryState
from realm.rules.state import Account, Realm
from realm.selectors import calendar, fighters


def _owner(realm: Realm, at: Hex) -> str | None:
    owner = realm.owner(at)
    return None if owner is None else realm.name(owner)


def _held(field: str) -> Callable[[Realm, Hex], Any]:
    return lambda realm, at: getattr(realm.holdings.get(at), field, None)


def _ship(realm: Realm, at: Hex) -> str | None:
    """While a sea battle is due, the ship that held the hex."""
    battle = realm.battles.get(at)
    ship = realm.ships[battle.ships[1]] if battle and battle.ships else realm.ship_at(at)
    return f"{realm.name(ship.owner)} {ship.asset}" if ship else None


def _certificates(realm: Realm, country: CountryState) -> int:
    """How many different numbers its transfers of money have had."""
    sent = LedgerEntry.objects.filter(source_country=country.id).exclude(certificate="")
    return len(set(sent.values_list("certificate", flat=True)))


def _written_off(realm: Realm) -> int:
    rows = LedgerEntry.objects.values_list("source", "sink", "stones")
    club = Account.WRITTEN_OFF
    return sum(stones * ((source == club) - (sink == club)) for source, sink, stones in rows)


OF_HEX: dict[str, Callable[[Realm, Hex], Any]] = {
    "owner": _owner,
    "structure": _held("structure"),
    "settlement": _held("settlement"),
    "mine": _held("mine"),
    "ship": _ship,
    "name": lambda realm, at: hex_names.name_of(realm, at) or None,
}
OF_COUNTRY: dict[str, Callable[[Realm, CountryState], Any]] = {
    "coffers": lambda realm, country: country.coffers,
    "capitol": lambda realm, country: None if country.lapsed else country.capitol,
    "treasury": lambda realm, country: None if country.lapsed else country.treasury,
    "queue": lambda realm, country: [work.asset for work in building.queue(realm, country.id)],
    "queued_searches": lambda realm, country: [
        queued.at for queued in search_queue.queue(realm, country.id)
    ],
    "prizes": lambda realm, country: sum(p.country == country.id for p in realm.prizes.values()),
    "certificates": _certificates,
    "knows": lambda realm, country: in_order(
        at for at, contents in realm.contents.items() if country.id in contents.known_by
    ),
}
COMPLETE_LISTS: dict[str, Callable[[Realm], Iterable[str]]] = {
    "at_war": lambda realm: (c.name for c in realm.countries.values() if realm.at_war(c.id)),
    "trapped": lambda realm: (c.name for c in realm.countries.values() if realm.trapped(c.id)),
    "lapsed": lambda realm: (c.name for c in realm.countries.values() if c.lapsed),
    "wars": lambda realm: (
        f"{realm.name(war.attacker)} on {realm.name(war.defender)}" for war in realm.live_wars()
    ),
    "flagged": lambda realm: fighters.flags(realm, fighters.turnout(calendar.current_event())),
}
OF_REALM: dict[str, Callable[[Realm], Any]] = {
    "battles": lambda realm: {b.at: b.kind.value for b in docket.battles(realm)},
    "attacking": lambda realm: {b.at: realm.name(b.sides[0]) for b in docket.battles(realm)},
    "claimed": lambda realm: {
        relic.name: relic.claimed_by and realm.name(relic.claimed_by)
        for relic in realm.relics.values()
    },
    "locked": lambda realm: realm.clock.locked,
    "written_off": _written_off,
}
NOTICES = ("told", "not_told")
KEYS = (*OF_HEX, *OF_COUNTRY, *COMPLETE_LISTS, *OF_REALM, *NOTICES)


def check(game: CaseGame, expected: dict[str, Any]) -> None:
    for key, want in expected.items():
        if key in COMPLETE_LISTS:
            want = sorted(want)
        if (got := _observe(game, key, want)) != want:
            raise CaseError(f"expected {key} {want}, got {got}")


def _observe(game: CaseGame, key: str, want: Any) -> Any:
    realm = game.realm
    if key in OF_HEX:
        if off_map := [at for at in want if at not in realm.grid]:
            raise CaseError(f"{off_map[0]} is not on the map")
        return {at: OF_HEX[key](realm, at) for at in want}
    if key in OF_COUNTRY:
        countries = {name: realm.countries.get(game.id(name)) for name in want}
        return {name: c and OF_COUNTRY[key](realm, c) for name, c in countries.items()}
    if key in COMPLETE_LISTS:
        return sorted(COMPLETE_LISTS[key](realm))
    if key in OF_REALM:
        return OF_REALM[key](realm)
    if key in NOTICES:
        return {name: _heard(game, name, words, key == "told") for name, words in want.items()}
    raise CaseError(f"unknown expectation “{key}”")


def _heard(game: CaseGame, country: str, words: str, wanted: bool) -> str | list[str]:
    """The expected words if the country's notices match them, or else the notices themselves."""
    texts = list(Notice.objects.filter(country=game.id(country)).values_list("text", flat=True))
    return words if any(words in text for text in texts) == wanted else texts
