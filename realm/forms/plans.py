"""The forms of a plan itself. Its steps use the declarations' forms."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from club.forms.fields import LineField
from realm.forms.fields import HexField
from realm.models import Plan
from realm.rules.plans.outlook import BattleResult


class PlanNameForm(forms.Form):
    name = LineField(max_length=60)


class NewPlanForm(PlanNameForm):
    copy_of = forms.ModelChoiceField(
        Plan.objects.none(), label="Start from", empty_label="An empty plan", required=False
    )

    def __init__(self, *args: Any, plans: QuerySet[Plan], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["copy_of"].queryset = plans  # type: ignore[attr-defined]


class RemoveStepForm(forms.Form):
    step_id = forms.CharField(max_length=32)


class MoveStepForm(RemoveStepForm):
    turn = forms.IntegerField()


class AssumeResultForm(forms.Form):
    turn = forms.IntegerField()
    at = HexField()
    result = forms.TypedChoiceField(
        choices=[(result.value, result.value) for result in BattleResult], coerce=BattleResult
    )
