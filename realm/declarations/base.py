"""What a module in `kinds/` says about a kind of declaration, and the lists derived from it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import ClassVar

from realm.declarations.forms import FilingForm
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import War
from realm.selectors.country import results
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import Action, ActionItem, link


class Section(StrEnum):
    """The headings of the list of what a country can file."""

    BUILDING = "Building"
    LAND_EVENTS = "Land Events (one at a time)"
    DEALINGS = "Ships and dealings"


class Kind:
    """`class SailKind(Kind, order=70)`. Every attribute and method is optional.

    `order` places what it adds to the hex panel, "What needs you" and a war's page, lowest first.
    """

    order: ClassVar[int]
    form: ClassVar[type[FilingForm] | None] = None
    """The form that files it. Its title is the kind's label."""
    other_forms: ClassVar[tuple[type[FilingForm], ...]] = ()
    """Forms that change or answer it afterwards. Each form gets a page."""
    buttons: ClassVar[tuple[type[Filing], ...]] = ()
    """The commands that a button may give without a form, such as its withdrawal."""
    listed: ClassVar[tuple[Section, int] | None] = None
    """Its heading in the list of what can be filed, and its place under that heading."""

    def __init_subclass__(cls, order: int | None = None) -> None:
        if order is not None:
            cls.order = order
            KINDS.append(cls)
            KINDS.sort(key=lambda kind: kind.order)

    def __init__(self, filer: Filer) -> None:
        self.filer, self.realm, self.country = filer, filer.realm, filer.country

    def link(self) -> Action:
        """Its label, and the address of the page that files it."""
        if self.form is None:
            raise NotImplementedError
        return link(self.form.heading(self.realm.settings), self.form.route(), self.country)

    @property
    def summary(self) -> str:
        """A few words beside its label in the list, usually its price."""
        return ""

    def obstacle(self) -> str:
        """Why it cannot be filed now, or "" if it can."""
        return ""

    def options(self, panel: HexPanel) -> Iterable[HexOption]:
        """What it offers on the panel of the hex `panel.at`."""
        return ()

    def needs(self) -> Iterable[ActionItem]:
        """What waits for the liaison to answer or decide."""
        return ()

    def suggestion(self) -> ActionItem | None:
        """A reminder that a listed kind could be filed, which is shown after all the needs."""
        return None

    def war_orders(self, war: War) -> Iterable[ActionItem]:
        """What it offers on the page of one of the country's unfinished wars."""
        return ()


KINDS: list[type[Kind]] = []


def kinds_for(filer: Filer) -> list[Kind]:
    return [kind(filer) for kind in KINDS]


def forms_by_route() -> dict[str, type[FilingForm]]:
    found = (form for kind in KINDS for form in (kind.form, *kind.other_forms) if form)
    return {form.route(): form for form in found}


def button_commands() -> set[str]:
    return {rule.kind for kind in KINDS for rule in kind.buttons}


def filing_list(filer: Filer) -> dict[str, list[Kind]]:
    """The kinds that a country's page lists, under their headings."""
    places = {kind: kind.listed for kind in kinds_for(filer) if kind.listed}
    sections: dict[str, list[Kind]] = {section: [] for section in Section}
    for kind in sorted(places, key=places.__getitem__):
        sections[places[kind][0]].append(kind)
    return sections


def hex_options(filer: Filer, at: Hex) -> list[HexOption]:
    panel = HexPanel(filer, at)
    return [option for kind in kinds_for(filer) for option in kind.options(panel)]


def war_orders(filer: Filer, war: War) -> list[ActionItem]:
    found = (item for kind in kinds_for(filer) for item in kind.war_orders(war))
    return results.allowed(filer.realm, found)
