from typing import Any

from django import forms

from club.forms.fields import LineField
from realm.forms import results
from realm.forms.battles import BattleContext
from realm.rules.records import Battle
from realm.rules.state import Realm
from realm.selectors import battles
from realm.selectors.fighters import Turnout


class ReasonForm(forms.Form):
    reason = LineField(max_length=300, help_text="Everyone who sees the chronicle reads it.")


def result_form(realm: Realm, battle: Battle, data: Any) -> results.ResultForm:
    """The referee's own form, for a battle of the past."""
    context = BattleContext(
        realm, battle, battles.sides(realm, battle), Turnout({}, {}), [], {}, is_officer=True
    )
    form = results.result_form(context)(context, data)
    form.fields["postponed"] = forms.BooleanField(
        label="It was not fought, but postponed",
        required=False,
        initial=battle.outcome and battle.outcome.postponed,
    )
    return form
