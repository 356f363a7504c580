"""Which forms a battle has, for its page and for a tap that was made on that page."""

from collections.abc import Callable
from functools import partial

from club.models import Club
from club.viewer import Viewer
from realm.forms import results
from realm.forms.battles import (
    BattleContext,
    BattleForm,
    MusterForm,
    RefereeForm,
    StandInForm,
    UnwieldForm,
    WieldForm,
)
from realm.rules.grid import Hex
from realm.rules.state import Realm
from realm.selectors import battles, calendar, fighters, sight

AnyBattleForm = BattleForm | StandInForm


def battle_context(realm: Realm, viewer: Viewer, club: Club, at: Hex) -> BattleContext:
    battle = realm.battles[at]
    runs = sight.runs_battle(viewer, battle)
    turnout = fighters.turnout(calendar.events(realm).get(realm.clock.current) if runs else None)
    return BattleContext(
        realm=realm,
        battle=battle,
        sides=battles.sides(realm, battle),
        turnout=turnout,
        people=fighters.roll_call(club, turnout, battle) if runs else [],
        referees=battles.referees(),
        is_officer=viewer.is_officer,
    )


def form_factories(context: BattleContext) -> dict[str, Callable[..., AnyBattleForm]]:
    form_classes: dict[str, type[BattleForm]] = {
        "muster": MusterForm,
        "result": results.result_form(context),
        "postpone": results.PostponeForm,
        "wield": WieldForm,
        "unwield": UnwieldForm,
    }
    if context.is_officer:
        form_classes |= {"referee": RefereeForm, "confirm": results.ConfirmForm}
    factories: dict[str, Callable[..., AnyBattleForm]] = {
        name: partial(form_class, context) for name, form_class in form_classes.items()
    }
    for party in (side.party for side in context.sides if side.party and side.party.leader):
        factories[f"leader_{party.country}"] = partial(
            StandInForm, context.realm, party, context.people
        )
    return factories
