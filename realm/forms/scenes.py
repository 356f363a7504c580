"""Which forms a battle has, for its page and for a tap that was made on that page."""

from collections.abc import Callable
from functools import partial

from club.models import Club
from club.viewer import Viewer
from realm.forms import results
from realm.forms.battles import (
    BattleForm,
    MusterForm,
    RefereeForm,
    Scene,
    StandInForm,
    UnwieldForm,
    WieldForm,
)
from realm.rules.grid import Hex
from realm.rules.state import Realm
from realm.selectors import battles, calendar, fighters, sight

AnyForm = BattleForm | StandInForm


def scene_of(realm: Realm, viewer: Viewer, club: Club, at: Hex) -> Scene:
    fought = realm.battles[at]
    runs = sight.runs_battle(viewer, fought)
    came = fighters.turnout(calendar.events(realm).get(realm.clock.current) if runs else None)
    return Scene(
        realm=realm,
        battle=fought,
        sides=battles.sides(realm, fought),
        came=came,
        people=fighters.roll_call(club, came, fought) if runs else [],
        referees=battles.referees(),
        is_officer=viewer.is_officer,
    )


def forms_of(scene: Scene) -> dict[str, Callable[..., AnyForm]]:
    kinds: dict[str, type[BattleForm]] = {
        "muster": MusterForm,
        "result": results.result_form(scene),
        "postpone": results.PostponeForm,
        "wield": WieldForm,
        "unwield": UnwieldForm,
    }
    if scene.is_officer:
        kinds |= {"referee": RefereeForm, "confirm": results.ConfirmForm}
    makers: dict[str, Callable[..., AnyForm]] = {
        name: partial(kind, scene) for name, kind in kinds.items()
    }
    for party in (side.party for side in scene.sides if side.party and side.party.leader):
        makers[f"leader_{party.country}"] = partial(StandInForm, scene.realm, party, scene.people)
    return makers
