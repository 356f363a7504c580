"""The part of the state that a viewer may see, built from what each record declares.

Pages and the API read from this, so they cannot show a secret that the viewer may not know. It
does not ask whether the viewer may see the map at all: `Viewer.sees_map` does.
"""

from dataclasses import replace
from typing import Any

from club.models import Character
from club.viewer import Viewer
from club.web import Request
from realm.rules import docket, searches
from realm.rules.frozen import FrozenDict, replaced, worked_out
from realm.rules.records import Battle, CountryId, Party
from realm.rules.state import DECLARATIONS, Realm
from realm.rules.visibility import FOR_OWNERS, VISIBILITY, Access, SeenBy, Visibility
from realm.selectors.calendar import Dates
from realm.storage import store


def of(request: Request, whole: Realm | None = None) -> Realm:
    """What this request's viewer may see. It is read once, so ask before a command, or redirect.

    A view that has just loaded the `whole` state can pass it, which saves a query.
    """
    if "realm" not in vars(request):
        vars(request)["realm"] = visible(request.viewer, whole)
    return vars(request)["realm"]


def visible(viewer: Viewer, whole: Realm | None = None) -> Realm:
    """What the viewer may see of the present state, or of the one given, such as a snapshot's."""
    whole = whole or store.load()
    return _view(whole, _access(viewer, whole))


def of_country(country: CountryId, whole: Realm | None = None) -> Realm:
    """What the country itself may see, without anything that an officer or referee also knows."""
    whole = whole or store.load()
    access = Access(
        audiences=frozenset({SeenBy.EVERYONE}),
        countries=frozenset({country}),
        locked=whole.clock.locked,
    )
    return _view(whole, _with_troopships(access, whole))


def _view(whole: Realm, access: Access) -> Realm:
    views = _views_of(whole)
    if access not in views:
        views[access] = _build(whole, access).frozen()
    seen = views[access].draft(dates=Dates(whole.clock))
    if seen.settings.borrowed_leaders and SeenBy.OWNERS not in access.audiences:
        _hide_rests_of_other_countries(seen, access)
    return seen


def _hide_rests_of_other_countries(seen: Realm, access: Access) -> None:
    """A rest tells of a secret search, and trying to borrow a leader would bring it to light.

    Membership is not part of the state, so this cannot be kept with the rest of the view.
    """
    members = Character.objects.filter(country__in=access.countries, player__in=list(seen.rests))
    known = set(members.values_list("player", flat=True))
    for parties in searches.searching(seen).values():  # These may need a stand-in today.
        known.update(party.leader.player for party in parties if party.leader)
    seen.rests = {player: rest for player, rest in seen.rests.items() if player in known}


def _views_of(whole: Realm) -> dict[Access, Realm]:
    """A frozen state never changes, so it keeps the views that have been built from it."""
    return vars(whole).setdefault("views", {}) if whole.is_frozen else {}


def _build(whole: Realm, access: Access) -> Realm:
    """The result shares each table that has no secrets with `whole`."""
    realm = Realm(maps=whole.maps)
    for name, declared in DECLARATIONS.items():
        value = getattr(whole, name)
        if isinstance(declared, SeenBy):
            if declared in access.audiences:
                setattr(realm, name, value)
        elif isinstance(value, dict):
            setattr(realm, name, _visible_records(value, declared, access))
        elif kept := _visible_records({name: value}, declared, access):
            setattr(realm, name, kept[name])
    if SeenBy.OWNERS not in access.audiences:
        _hide_other_countries(realm, access)
    return realm


def audiences(viewer: Viewer) -> frozenset[SeenBy]:
    """Those that the viewer is in for every record, whichever country it belongs to."""
    member_of = {
        SeenBy.EVERYONE: True,
        SeenBy.OFFICERS: viewer.is_officer,
        SeenBy.OWNERS: viewer.is_impartial,
        SeenBy.HIDDEN_HEXES: viewer.sees_hidden,
    }
    return frozenset(audience for audience, is_in in member_of.items() if is_in)


def runs_battle(viewer: Viewer, battle: Battle) -> bool:
    """A battle is run by its referee, and by any officer who may know of it."""
    if battle.referee is not None and battle.referee == viewer.user_id:
        return viewer.is_referee or viewer.is_officer
    return viewer.is_officer and (docket.in_the_open(battle) or any(map(viewer.sees, battle.sides)))


def _access(viewer: Viewer, whole: Realm) -> Access:
    if viewer.is_impartial:
        return Access(audiences=audiences(viewer))
    run = [b for b in whole.battles.values() if whole.clock.locked and runs_battle(viewer, b)]
    access = Access(
        audiences=audiences(viewer),
        countries=frozenset(filter(viewer.sees, (*whole.countries, *whole.proposals))),
        locked=whole.clock.locked,
        battles_run=frozenset(battle.at for battle in run),
        refereed=frozenset(battle.at for battle in run if battle.referee == viewer.user_id),
    )
    return _with_troopships(access, whole)


def _with_troopships(access: Access, whole: Realm) -> Access:
    aboard = {key: party for key, party in whole.parties.items() if party.ship}
    seen = _visible_records(aboard, VISIBILITY[Party], access)
    return replace(access, troopships=frozenset(party.ship for party in seen.values()))


def _visible_records(table: dict[Any, Any], declared: Visibility, access: Access) -> dict[Any, Any]:
    """The records that the viewer may see, each with only the fields that they may see."""
    has_rule = declared.rule and SeenBy.OWNERS not in access.audiences
    sees_all = not has_rule and access.audiences >= {declared.audience, *declared.fields.values()}
    if sees_all or not table:
        return table
    return worked_out(_without_secrets, table, declared.kind, access)


def _without_secrets(table: dict[Any, Any], kind: type, access: Access) -> dict[Any, Any]:
    declared, as_owner = VISIBILITY[kind], access.audiences | FOR_OWNERS

    def is_own(record: object) -> bool:
        return bool(access.countries) and not access.countries.isdisjoint(
            declared.owners_of(record)
        )

    if declared.rule and SeenBy.OWNERS not in access.audiences:
        table = {key: record for key, record in table.items() if declared.rule(record, access)}
    elif declared.audience not in access.audiences:
        owners_see = declared.audience in as_owner
        table = {key: record for key, record in table.items() if owners_see and is_own(record)}
    if access.audiences.issuperset(declared.fields.values()):
        return FrozenDict(table)
    own, other = declared.blanks(as_owner), declared.blanks(access.audiences)
    return FrozenDict(
        (key, _blanked(record, own if is_own(record) else other)) for key, record in table.items()
    )


def _blanked(record: Any, blanks: dict[str, Any]) -> Any:
    return record if blanks.items() <= vars(record).items() else replaced(record, blanks)


def _hide_other_countries(realm: Realm, access: Access) -> None:
    """Narrows the fields that are shown, but would also tell what other countries have done."""
    if SeenBy.HIDDEN_HEXES not in access.audiences:
        for contents in list(realm.contents.values()):
            if not access.countries.issuperset(contents.known_by):
                own = tuple(country for country in contents.known_by if country in access.countries)
                realm.change(contents, known_by=own)
    # The gaps between a country's own numbers would count everyone else's filings.
    for table in (realm.works, realm.voyages):
        for record in sorted(table.values(), key=lambda record: record.order):
            realm.change(record, order=realm.next_order())
