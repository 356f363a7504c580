from typing import Any

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.hashers import check_password
from django.db.models import QuerySet

from club.forms.editing import EditForm
from club.forms.fields import LineField, country_field
from club.models import Country, Player, SignUp, User
from club.pickers import Picker
from club.viewer import Viewer

LONGEST_USERNAME = 150


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }

    def clean_username(self) -> str:
        """Ignores case, since phones capitalise the first letter. The lock-out does the same."""
        typed = self.cleaned_data["username"]
        if len(typed) > LONGEST_USERNAME:
            self.data = {}  # So that the page does not send it all back.
            raise forms.ValidationError(f"A username has at most {LONGEST_USERNAME} characters.")
        if " " in typed:
            raise forms.ValidationError("A username has no spaces in it.")
        known = User.objects.filter(username__iexact=typed).values_list("username", flat=True)
        return known.first() or typed

    def get_invalid_login_error(self) -> forms.ValidationError:
        waiting = SignUp.objects.filter(username__iexact=self.cleaned_data["username"]).first()
        if waiting and check_password(self.cleaned_data["password"], waiting.password):
            return forms.ValidationError("Your sign-up is still waiting for an officer’s approval.")
        return super().get_invalid_login_error()


class AdminSignInForm(SignInForm, AdminAuthenticationForm):
    """The same checks and lock-out, for officers only."""


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Other members see it. Letters, digits and . - _ only."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        shorten_password_help(self, "password1", "password2")


def shorten_password_help(form: forms.BaseForm, first: str, again: str) -> None:
    form.fields[first].help_text = "At least 8 characters, and not a common password."
    form.fields[again].label = f"{form.fields[first].label}, again"
    form.fields[again].help_text = ""


def open_accounts() -> QuerySet[User]:
    return User.objects.filter(is_active=True).order_by("username")


class RoleFieldsForm(forms.Form):
    liaison_for = country_field("Liaison for")
    is_referee = forms.BooleanField(
        label="Referee", required=False, help_text="Checks players in and records battles."
    )
    deputy = forms.BooleanField(
        required=False, help_text="Does all that the Marshall does, except appoint officers."
    )

    def __init__(self, *args: Any, actor: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["deputy"].disabled = not actor.is_marshall


class RolesForm(EditForm, RoleFieldsForm):
    is_active = forms.BooleanField(
        label="Can sign in", required=False, help_text="Untick it to close the account."
    )


class InvitationForm(RoleFieldsForm):
    invitee = LineField(
        label="Who is it for?", max_length=80, help_text="A new player gets this name."
    )
    player = forms.ModelChoiceField(
        Player.objects.filter(user=None, merged_into=None),
        label="Their player record",
        required=False,
        empty_label="None yet",
        widget=Picker("players-without-accounts"),
    )
    field_order = ["invitee", "player"]


class HandOverForm(forms.Form):
    successor = forms.ModelChoiceField(
        open_accounts().exclude(office="marshall"),
        label="The new Land Marshall",
        empty_label="Choose an account",
        widget=Picker("successors"),
    )
    stay_as_deputy = forms.BooleanField(label="I stay on as a deputy", required=False)


class TokenForm(forms.Form):
    days = forms.TypedChoiceField(
        label="It works for",
        choices=[(30, "30 days"), (90, "90 days"), (365, "A year")],
        coerce=int,
    )


class NewCountryForm(forms.Form):
    name = LineField(max_length=60)
    colour = forms.ChoiceField(choices=Country.Colour.choices)
    emblem = forms.ChoiceField(choices=Country.Emblem.choices)
    liaison = forms.ModelChoiceField(
        open_accounts(),
        required=False,
        empty_label="Somebody new, by invitation",
        widget=Picker("open-accounts"),
    )
