from django import forms


class BattleTimeForm(forms.Form):
    day = forms.DateField(required=False)
    start = forms.TimeField(label="Time", required=False)
