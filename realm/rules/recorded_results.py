"""A result that the referee has recorded stands until the close (T8).

No filing checks this for itself. The engine notes what the filer's battles were fought over,
plays the filing, and refuses it if any of that has changed. Only the filer's own battles and what
the filer can see of them are compared, so a refusal gives away no secret, and a preview agrees
with the real command.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from club.refusals import Refusal
from realm.rules import docket, searches
from realm.rules.command import Command, Right
from realm.rules.editions import Edition
from realm.rules.records import Battle, BattleKind, CountryId
from realm.rules.state import Realm


def battles(realm: Realm, country: CountryId) -> list[Battle]:
    """The country's battles that have been fought, and wait for the close."""
    if realm.edition < Edition.SECOND:
        return []
    own = (battle for battle in docket.battles(realm) if country in battle.sides)
    return [battle for battle in own if battle.outcome and not battle.outcome.postponed]


def treasury_lost(realm: Realm, country: CountryId) -> bool:
    return any(
        battle.kind is BattleKind.SIEGE
        and battle.at == realm.countries[country].treasury
        and battle.outcome is not None
        and battle.outcome.winner != country
        for battle in battles(realm, country)
    )


@contextmanager
def protected(realm: Realm, command: Command) -> Iterator[None]:
    """Wraps the playing of a command, and refuses it afterwards if it broke T8."""
    country = _filer(command)
    fought = battles(realm, country) if country else []
    if not (country and fought):
        yield
        return
    before, posted = realm.draft(), len(realm.postings)
    yield
    for battle in fought:
        changed = _at_stake(before, battle, country) != _at_stake(realm, battle, country)
        if changed or _offers_peace(before, realm, battle):
            raise _refusal(
                f"The battle at {battle.at} already has a result, and this would call it off or "
                "change what follows from it. Wait until the event has ended."
            )
    if treasury_lost(before, country) and any(p.source == country for p in realm.postings[posted:]):
        raise payment_refused()


def payment_refused() -> Refusal:
    return _refusal(
        "You lost the siege of your Treasury, so you cannot spend anything until the event has "
        "ended."
    )


def _refusal(message: str) -> Refusal:
    return Refusal("result_recorded", message, "T8")


def _filer(command: Command) -> CountryId | None:
    """The country that a command acts for. The Marshall's overrides are not bound by T8."""
    bound = command.right in (Right.LIAISON, Right.OFFICER_FOR_COUNTRY, Right.REFEREE)
    return getattr(command, "country", None) if bound else None


def _at_stake(realm: Realm, battle: Battle, country: CountryId) -> object:
    """What the close reads when it settles the battle, as far as this side may see it."""
    if battle.war:
        war, holding = realm.wars[battle.war], realm.holdings[battle.at]
        return replace(war, peace_offered_by=None), replace(holding, name="")
    if battle.kind is BattleKind.SEA:
        return [realm.ships.get(ship) for ship in battle.ships]
    # The leader is left out, because the referee may record a stand-in after the result.
    there = searches.searching(realm).get(battle.at, [])
    return [replace(party, leader=None) for party in there if party.country == country]


def _offers_peace(before: Realm, after: Realm, battle: Battle) -> bool:
    """An offer that nobody could accept is refused too. An earlier one can still be set aside."""
    if battle.war is None:
        return False
    offered_by = after.wars[battle.war].peace_offered_by
    return offered_by not in (None, before.wars[battle.war].peace_offered_by)
