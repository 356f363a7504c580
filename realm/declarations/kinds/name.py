"""Naming a hex (B10)."""

from collections.abc import Iterator
from urllib.parse import urlencode

from django import forms

from club.forms.fields import LineField
from club.submissions import Terms
from realm.declarations.base import Kind
from realm.declarations.forms import FilingForm
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField
from realm.rules import hex_names, naming
from realm.rules.state import Realm
from realm.selectors import terms


class NameHexForm(FilingForm):
    rule = naming.NameHex
    title = "Name a hex"
    button = "Save the name"

    at = HexField(label="Hex", widget=forms.HiddenInput)
    name = LineField(max_length=naming.LONGEST_NAME)

    def prepare(self) -> None:
        at = self.so_far("at")
        if not at:
            self.lacking = "Tap one of your hexes on the map, and then choose “Name this hex”."
            return
        self.intro = (
            f"You are naming {at}. Everyone will see the name on the map and in the news. "
            "Naming a hex is free, and does not use your Land Event."
        )
        field = self.fields["name"]
        field.help_text = f"Up to {naming.LONGEST_NAME} characters."
        if given := hex_names.given_name(self.realm, at):
            self.initial.setdefault("name", given)
            field.required = False
            field.help_text += " Empty the box to clear the name."


class NameKind(Kind, order=200):
    form = NameHexForm

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        if panel.is_own:
            verb = "Rename" if hex_names.name_of(self.realm, panel.at) else "Name"
            yield HexOption(f"{verb} this hex", "realm:name_hex", urlencode({"at": panel.at}))


@terms.at_stake.register
def _at_stake(command: naming.NameHex | naming.RemoveHexName, seen: Realm) -> Terms:
    return {"Its present name": hex_names.given_name(seen, command.at) or "none"}
