"""A country's passage deals (V4)."""

from realm.rules.passage import EndPassage, GrantPassage
from realm.rules.records import CountryId, Passage, Way
from realm.rules.state import Realm
from realm.selectors.country.items import Item, button


def _deals(realm: Realm, country: CountryId) -> list[Passage]:
    return [p for _, p in sorted(realm.passages.items()) if country in (p.grantor, p.grantee)]


def _awaits(passage: Passage, country: CountryId) -> bool:
    answerer = passage.grantor if passage.over is Way.LAND else passage.grantee
    return not passage.open and answerer == country


def to_answer(realm: Realm, country: CountryId) -> list[Item]:
    return [_item(realm, p, country) for p in _deals(realm, country) if _awaits(p, country)]


def everything(realm: Realm, country: CountryId) -> list[Item]:
    deals = sorted(_deals(realm, country), key=lambda passage: not _awaits(passage, country))
    return [_item(realm, passage, country) for passage in deals]


def _item(realm: Realm, passage: Passage, country: CountryId) -> Item:
    other = passage.grantee if passage.grantor == country else passage.grantor
    name, at_sea = realm.name(other), passage.over is Way.SEA
    end = EndPassage(country=country, passage=passage.id)
    if _awaits(passage, country):
        grant = GrantPassage(country=country, to=other, over=passage.over)
        return Item(
            f"{name} offers passage at sea" if at_sea else f"{name} asks to cross your land",
            "It stands until either of you ends it.",
            [button("Accept" if at_sea else "Grant", grant, primary=True), button("Decline", end)],
        )
    if not passage.open:
        text = f"You offered {name} passage at sea" if at_sea else f"You asked to cross {name}"
        return Item(text, "It has not answered yet.", [button("Take it back", end)])
    if at_sea:
        text, label = f"Your ships and those of {name} may pass each other", "End it"
    elif passage.grantor == country:
        text, label = f"{name} may cross your land", "Revoke"
    else:
        text, label = f"You may cross the land of {name}", "Give it up"
    return Item(text, actions=[button(label, end, f"End this passage with {name}?")])
