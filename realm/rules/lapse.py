"""Countries that stop coming (F2, F3)."""

from collections.abc import Mapping

from club.refusals import Refusal
from club.text import count
from realm.rules import land, ledger, transfers
from realm.rules.command import Filing, Receipt, Right
from realm.rules.records import Battle, CountryId, CountryState, Holding, Relic, War
from realm.rules.reference import Settings
from realm.rules.state import TABLES, Realm
from realm.rules.visibility import VISIBILITY
from realm.rules.war import machine

_EVENTS_OF_WARNING = 2
_NOT_DROPPED = (CountryState, Holding, War, Battle, Relic)
"""A lapse drops every record that the country owns, except these, which have their own rules."""


def warned_from(settings: Settings) -> int:
    """The number of absences in a row from which a country is warned."""
    return max(1, settings.lapse_events - _EVENTS_OF_WARNING)


def count_absences(realm: Realm, attendance: Mapping[CountryId, int] | None) -> None:
    """F2. An event whose attendance was never recorded counts neither way."""
    if attendance is None:
        return
    for country in realm.living():
        if country.since > realm.clock.current:
            continue
        came = attendance.get(country.id, 0) >= realm.settings.lapse_members
        absences = 0 if came else country.absences + 1
        if absences != country.absences:
            realm.change(country, absences=absences)
        if absences >= warned_from(realm.settings):
            text = (
                f"{country.name} has brought fewer than "
                f"{count(realm.settings.lapse_members, 'member')} to {absences} campaign events "
                f"in a row. After {realm.settings.lapse_events} it can be taken off the map."
            )
            realm.tell(country.id, "lapse", text)
            realm.tell_officers("lapse", text)


class ConfirmLapse(Filing, kind="confirm_lapse"):
    right = Right.OFFICER

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        if country.absences < realm.settings.lapse_events:
            raise Refusal(
                "not_lapsed",
                f"{country.name} has brought too few members to {country.absences} campaign "
                f"events in a row. It can lapse only after {realm.settings.lapse_events}.",
                "F2",
            )
        for war in realm.live_wars(country.id):
            machine.end(realm, war, f"{country.name} lapsed")
        for offer in list(realm.offers.values()):
            if country.id in (offer.giver, offer.taker):
                transfers.void(realm, offer, f"{country.name} has lapsed")
        _drop_records_of(realm, country.id)
        for holding in list(realm.land_of(country.id)):
            land.release(realm, holding)
        ledger.pay(realm, country.id, realm.countries[country.id].coffers, "The country lapsed")
        realm.change(country, lapsed=True)
        text = (
            f"{country.name} has lapsed, because too few of its members came to events. Its land "
            "now belongs to nobody."
        )
        realm.proclaim("lapse", text)
        return Receipt(text)


def _drop_records_of(realm: Realm, country: CountryId) -> None:
    for record_type, table in TABLES.items():
        if record_type in _NOT_DROPPED:
            continue
        for record in list(getattr(realm, table).values()):
            if country in VISIBILITY[record_type].owners_of(record):
                realm.drop(record)
