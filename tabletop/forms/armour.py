from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from club.viewer import Viewer
from tabletop import selectors
from tabletop.rules.armour import Frame, Height, Suit
from tabletop.rules.body import Aspect
from tabletop.rules.pieces import PIECES
from tabletop.rules.scene import Game
from tabletop.rules.suits import SUITS

RECENT_FIGHTS = 5
_PIECES = [(key, str(piece)) for key, piece in PIECES.items()]
_NO_PIECE = {"invalid_choice": "There is no piece called “%(value)s”."}


def query_for(suit: Suit, **more: object) -> str:
    """The builder's address holds the whole suit, which is what makes it shareable."""
    values = {
        "piece": sorted(suit.pieces),
        "inferior": sorted(suit.inferior),
        "height": suit.height,
        "frame": suit.frame,
    }
    return urlencode(
        {n: v for n, v in (values | {"soaked": suit.soaked} | more).items() if v}, doseq=True
    )


def _one_of(kind: Any) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, value.capitalize()) for value in kind])


class SuitForm(forms.Form):
    suit = forms.ChoiceField(
        choices=[(name, name) for name in SUITS],
        required=False,
        error_messages={"invalid_choice": "There is no printed suit called “%(value)s”."},
    )
    piece = forms.MultipleChoiceField(choices=_PIECES, required=False, error_messages=_NO_PIECE)
    inferior = forms.MultipleChoiceField(choices=_PIECES, required=False, error_messages=_NO_PIECE)
    height = _one_of(Height)
    frame = _one_of(Frame)
    soaked = forms.BooleanField(label="Soaked, which doubles the weight of quilt", required=False)
    endurance = forms.IntegerField(min_value=1, max_value=100, required=False)
    move = forms.IntegerField(min_value=1, max_value=100, required=False)
    carried = forms.IntegerField(
        label="Other load, lb", min_value=0, max_value=5000, required=False
    )
    aspect = _one_of(Aspect)

    def __init__(self, query: QueryDict) -> None:
        data = query.copy()
        defaults = {"height": Height.AVERAGE, "frame": Frame.MEDIUM, "aspect": Aspect.EDGE}
        for name, default in defaults.items():
            data.setdefault(name, default.value)
        super().__init__(data)
        self.is_valid()

    def built(self) -> Suit:
        """The suit, built from those fields that are valid."""
        data = self.cleaned_data
        printed = SUITS.get(data.get("suit", ""), Suit())
        keys = {*printed.pieces, *data.get("piece", ())}
        worse = {*printed.inferior, *data.get("inferior", ())}
        pieces = tuple(key for key in PIECES if key in keys)
        return Suit(
            pieces,
            tuple(key for key in pieces if key in worse and PIECES[key].rates.inferior),
            Height(data.get("height", Height.AVERAGE)),
            Frame(data.get("frame", Frame.MEDIUM)),
            data["soaked"],
        )

    @property
    def wearer(self) -> dict[str, int]:
        return {name: self.cleaned_data.get(name) or 0 for name in ("endurance", "move", "carried")}


class WearerForm(forms.Form):
    """Any saved character, or anyone in one of the latest fights."""

    def __init__(self, viewer: Viewer, data: Any = None, chosen: str = "") -> None:
        super().__init__(data, initial={"wearer": chosen})
        fights = selectors.fights(viewer).exclude(game=Game.TWO_DICE)[:RECENT_FIGHTS]
        self.people = [
            (
                f"{sheet.uid}/{person.id}",
                f"{person}" + ("" if sheet.is_character else f", in {sheet}"),
            )
            for sheet in [*selectors.characters(viewer), *fights]
            for person in sheet.scene().people
        ]
        self.fields["wearer"] = forms.ChoiceField(
            label="Put it on", choices=[("", "Choose somebody"), *self.people]
        )
