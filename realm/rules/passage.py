"""Permission to cross another country's land, or to pass its ships (V4)."""

from realm.rules.command import Filing, Receipt
from realm.rules.money import require_other
from realm.rules.records import CountryId, Passage, Way
from realm.rules.state import Realm


def key(over: Way, grantor: CountryId, grantee: CountryId) -> str:
    """The id of a passage. At sea, one record covers both directions."""
    first, second = sorted((grantor, grantee)) if over is Way.SEA else (grantor, grantee)
    return f"{over}-{first}-{second}"


def hosts(realm: Realm, country: CountryId, over: Way) -> set[CountryId]:
    """The country itself, and all that let it pass."""
    found = {country}
    for passage in realm.passages.values():
        if passage.open and passage.over is over:
            if passage.grantee == country:
                found.add(passage.grantor)
            elif passage.grantor == country and over is Way.SEA:
                found.add(passage.grantee)
    return found


def put(realm: Realm, over: Way, grantor: CountryId, grantee: CountryId, *, open: bool) -> None:
    record = key(over, grantor, grantee)
    realm.put(Passage(id=record, over=over, grantor=grantor, grantee=grantee, open=open))


def _told(realm: Realm, other: CountryId, text: str) -> Receipt:
    realm.tell(other, "passage", text)
    return Receipt(text)


class AskPassage(Filing, kind="ask_passage"):
    """Asks for passage over land. For passage at sea, a country makes an offer instead."""

    of: CountryId

    def apply(self, realm: Realm) -> Receipt:
        host = require_other(realm, self.country, self.of)
        name = realm.name(self.country)
        if host.id in hosts(realm, self.country, Way.LAND):
            return Receipt(f"{name} may already cross the land of {host.name}.")
        put(realm, Way.LAND, host.id, self.country, open=False)
        return _told(realm, host.id, f"{name} asks for passage over the land of {host.name}.")


class GrantPassage(Filing, kind="grant_passage"):
    """At sea this offers passage, or accepts the other country's offer."""

    to: CountryId
    over: Way = Way.LAND

    def apply(self, realm: Realm) -> Receipt:
        guest = require_other(realm, self.country, self.to)
        name = realm.name(self.country)
        earlier = realm.passages.get(key(self.over, self.country, guest.id))
        if self.over is Way.LAND:
            text, is_open = f"{name} grants {guest.name} passage over its land.", True
        elif earlier and (earlier.open or earlier.grantor == guest.id):
            text, is_open = f"The ships of {name} and {guest.name} may pass each other.", True
        else:
            is_open = False
            text = (
                f"{name} offers {guest.name} passage at sea, so that their ships can pass each "
                "other without a battle."
            )
        put(realm, self.over, self.country, guest.id, open=is_open)
        return _told(realm, guest.id, text)


class EndPassage(Filing, kind="end_passage"):
    """Revokes a passage, gives one up, or turns down a request or an offer."""

    passage: str

    def apply(self, realm: Realm) -> Receipt:
        passage = realm.find_own(self.country, Passage, self.passage, "passage")
        realm.drop(passage)
        grantor, grantee = realm.name(passage.grantor), realm.name(passage.grantee)
        if passage.over is Way.SEA:
            text = f"There is no passage at sea between {grantor} and {grantee}."
        else:
            text = f"{grantee} has no passage over the land of {grantor}."
        other = passage.grantee if self.country == passage.grantor else passage.grantor
        return _told(realm, other, text)
