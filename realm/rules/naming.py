"""An owner naming its hexes, and an officer removing a name (B10)."""

import re

from club.refusals import Refusal
from realm.rules import hex_names, land
from realm.rules.command import Command, Filing, Receipt, require_reason
from realm.rules.grid import Hex
from realm.rules.state import Realm

LONGEST_NAME = 30
_HIDDEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
"""Control characters, and those that are invisible or would reverse the words after the name."""


class NameHex(Filing, kind="name_hex"):
    """Names one of the country's hexes. It is free, and uses no Land Event."""

    at: Hex
    name: str
    """Empty to clear the name."""

    def apply(self, realm: Realm) -> Receipt:
        holding = land.require_own(realm, self.country, self.at, "B10")
        name = " ".join(_HIDDEN.sub(" ", self.name).split())
        if not name:
            _clear(realm, self.at)
            return Receipt(f"{realm.name(self.country)} cleared its name for {self.at}.")
        if len(name) > LONGEST_NAME:
            message = f"A name can have up to {LONGEST_NAME} characters. This one has {len(name)}."
            raise Refusal("bad_name", message, "B10")
        if hex_names.mentioned(name):
            message = "Leave out the hex’s letter and number. Pages add those after the name."
            raise Refusal("bad_name", message, "B10")
        realm.change(holding, name=name)
        return Receipt(f"The hex is now called {name} ({self.at}).")


class RemoveHexName(Command, kind="remove_hex_name"):
    """Removes the name that an owner gave to a hex, and tells the owner why."""

    at: Hex
    reason: str

    def apply(self, realm: Realm) -> Receipt:
        require_reason(self.reason)
        _clear(realm, self.at)
        text = f"An officer removed the name that was given to {self.at}. Reason: {self.reason}"
        realm.tell(realm.holdings[self.at].owner, "override", text, at=self.at)
        return Receipt(f"The name that was given to {self.at} has been removed.")


def _clear(realm: Realm, at: Hex) -> None:
    if not hex_names.given_name(realm, at):
        raise Refusal("no_name", f"No owner has named {at}, so there is nothing to remove.", "B10")
    realm.change(realm.holdings[at], name="")
