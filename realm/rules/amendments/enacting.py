"""Putting an amendment into force, at once or at the close that it waits for."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from club.refusals import Refusal
from realm.rules import asset_checks, figures, marching, season_dates
from realm.rules.amendments import effects, wording
from realm.rules.amendments.record import Amendment, AmendmentStatus
from realm.rules.reference import Asset, Settings
from realm.rules.state import Realm

TOPIC = "rules"


def coming(realm: Realm) -> list[Amendment]:
    waiting = (amendment for amendment in realm.amendments.values() if amendment.is_coming)
    return sorted(waiting, key=lambda amendment: amendment.place_in_line)


def against_present(realm: Realm, amendment: Amendment) -> Amendment:
    """The same changes, made to the rules as they are now, so that no other amendment is undone."""

    def values(present: object, old: object, new: object) -> dict[str, Any]:
        restated = {name: getattr(new, name) for name in amendment.restated}
        return _merged(vars(present), vars(old), vars(new)) | restated

    if amendment.old_settings and amendment.new_settings:
        settings = values(realm.settings, amendment.old_settings, amendment.new_settings)
        amendment = replace(
            amendment, old_settings=realm.settings, new_settings=Settings(**settings)
        )
    return replace(
        amendment,
        old_assets=tuple(realm.assets[asset.key] for asset in amendment.old_assets),
        new_assets=tuple(
            Asset(**values(realm.assets[asset.key], was, asset))
            if (was := amendment.old_asset(asset.key))
            else asset
            for asset in amendment.new_assets
        ),
    )


def _merged(
    present: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]
) -> dict[str, Any]:
    """`present`, with whatever differs between `old` and `new`. Tables merge entry by entry."""
    merged = {key: value for key, value in present.items() if key in new or key not in old}
    for key, value in new.items():
        if isinstance(value, Mapping):
            merged[key] = _merged(present[key], old[key], value)
        elif key not in old or old[key] != value:
            merged[key] = value
    return merged


def require_valid(realm: Realm, amendment: Amendment) -> None:
    if amendment.new_settings:
        figures.require_playable(amendment.new_settings)
    catalogue = dict(realm.assets)
    for asset in amendment.new_assets:
        if asset.key in catalogue and not amendment.old_asset(asset.key):
            raise Refusal("bad_asset", f"Countries can already build a {asset.name}.", "B9")
        asset_checks.require_sound(catalogue, asset)
        catalogue[asset.key] = asset


def enact(realm: Realm, amendment: Amendment, today: date | None) -> Amendment:
    """Changes the rules and tells each country whose dates move. A refusal changes nothing."""
    amendment = against_present(realm, amendment)
    require_valid(realm, amendment)
    before = realm.draft()
    if amendment.new_settings:
        realm.settings = amendment.new_settings
        season_dates.follow_new_dates(realm, before.settings, today)
        _recount_journeys(before, realm)
    for asset in amendment.new_assets:
        realm.put(asset)
    for country in realm.living():
        if moved := effects.on_dates(before, realm, country.id):
            text = f"Amendment {amendment.number} has moved your dates. {wording.sentences(moved)}"
            realm.tell(country.id, "march", text)
    return realm.put(replace(amendment, status=AmendmentStatus.ENACTED))


def _recount_journeys(before: Realm, realm: Realm) -> None:
    """S5: the hexes that a party has still to enter count at their new cost."""
    for party in before.parties.values():
        old, new = (marching.points_along(each, party.route) for each in (before, realm))
        if new != old:
            realm.change(party, points=party.points + new - old)


def enact_due(realm: Realm, today: date | None) -> None:
    """The last step of a close."""
    for amendment in coming(realm):
        if amendment.after_event != realm.clock.closed:
            continue
        name = f"Amendment {amendment.number}"
        try:
            enacted = enact(realm, amendment, today)
        except Refusal as refusal:
            realm.change(amendment, status=AmendmentStatus.DROPPED)
            text = f"{name} was dropped, because it no longer fits the other rules."
            realm.proclaim(TOPIC, f"{text} {refusal.message}")
        else:
            realm.proclaim(TOPIC, f"{name} is now in force. {wording.summary(realm, enacted)}")
