"""An amendment in plain words, with its old and new values."""

from collections.abc import Iterable, Iterator

from club.text import count
from realm.rules import figures
from realm.rules.amendments.record import Amendment, AmendmentStatus, ChangedValue
from realm.rules.reference import Asset, Stones
from realm.rules.state import Realm

MOST_ANNOUNCED = 8
"""A notice gives this many changes. The list of amendments gives them all."""

ASSET_LABELS = {
    "name": "name",
    "cost": "cost to build",
    "events": "events to build",
    "income": "income each season",
    "upkeep": "upkeep each season",
    "extra_defenders": "extra allies in a siege",
    "shelter": "defenders it shelters",
    "capacity": "warriors it holds",
    "siege_weapons": "siege weapons",
    "hits_to_sink": "hits to sink it",
    "minutes_to_sink": "minutes to sink",
    "approval": "approval",
}


def changes(realm: Realm, amendment: Amendment) -> list[ChangedValue]:
    found = list(_of_settings(amendment))
    for asset in amendment.new_assets:
        old = amendment.old_asset(asset.key)
        if old:
            found += _of_asset(realm, old, asset, amendment.restated)
        else:
            found.append(_of_new_asset(realm, asset))
    return [*found, *amendment.other_changes]


def _of_settings(amendment: Amendment) -> Iterator[ChangedValue]:
    old, new = amendment.old_settings, amendment.new_settings
    if old is None or new is None:
        return
    for name, figure in figures.FIGURES.items():
        if getattr(old, name) != getattr(new, name):
            yield ChangedValue(figure.label, figures.say(old, name), figures.say(new, name))
        elif name in amendment.restated:
            yield ChangedValue(figure.label, "", figures.say(new, name))


def _of_asset(
    realm: Realm, old: Asset, new: Asset, restated: tuple[str, ...]
) -> Iterator[ChangedValue]:
    for name, label in ASSET_LABELS.items():
        what, now = f"{old.name}, {label}", _asset_value(realm, new, name)
        if getattr(old, name) != getattr(new, name):
            yield ChangedValue(what, _asset_value(realm, old, name), now)
        elif name in restated:
            yield ChangedValue(what, "", now)


def _of_new_asset(realm: Realm, asset: Asset) -> ChangedValue:
    parts = [
        f"{label} {_asset_value(realm, asset, name)}"
        for name, label in ASSET_LABELS.items()
        if getattr(asset, name) and name not in ("name", "approval")
    ]
    if smaller := realm.assets.get(asset.upgrades_from or ""):
        parts.append(f"one size up from a {smaller.name}")
    return ChangedValue(f"A new {asset.kind}, the {asset.name}", "", ", ".join(parts))


def _asset_value(realm: Realm, asset: Asset, name: str) -> str:
    value = getattr(asset, name)
    if Asset.__annotations__[name] == Stones:
        return realm.settings.money(value)
    if isinstance(value, str):
        return f"“{value}”" if value else "none"
    return "all" if value is None else f"{value:,}"


def sentences(changed: Iterable[ChangedValue]) -> str:
    return " ".join(
        f"{each.what}: from {each.old} to {each.new}." if each.old else f"{each.what}: {each.new}."
        for each in changed
    )


def summary(realm: Realm, amendment: Amendment) -> str:
    changed = changes(realm, amendment)
    more = len(changed) - MOST_ANNOUNCED
    rest = f" The list of amendments has {count(more, 'more change')}." if more > 0 else ""
    return sentences(changed[:MOST_ANNOUNCED]) + rest or "It changes no value."


def vote(amendment: Amendment) -> str:
    said = (("Passed by", amendment.passed_by), ("Why", amendment.reason))
    return " ".join(f"{label}: {text.rstrip('.')}." for label, text in said if text)


def timing(realm: Realm, amendment: Amendment) -> str:
    """When it takes effect or took effect, or why it never did."""
    if amendment.after_event is None:
        return f"It took effect at once, before the end of campaign event {amendment.turn}."
    close = f"the end of campaign event {amendment.after_event}"
    match amendment.status:
        case AmendmentStatus.COMING:
            day = realm.dates.get(amendment.after_event)
            return f"It takes effect at {close}{f', on {day}' if day else ''}."
        case AmendmentStatus.ENACTED:
            return f"It took effect at {close}."
        case AmendmentStatus.WITHDRAWN:
            why = amendment.withdrawn_because.rstrip(".")
            return f"It was withdrawn, and never took effect{f': {why}' if why else ''}."
        case AmendmentStatus.DROPPED:
            return f"It was dropped at {close}, because it no longer fitted the other rules."
