"""Choosing and approving a new country's hexes.

It has no `Kind`, because a country does this before it is on the map.
"""

from collections.abc import Iterable

from django import forms

from club.forms.fields import LineField
from club.models import Country
from club.submissions import Terms
from club.text import count, listing
from realm.declarations.forms import FilingForm
from realm.forms.fields import HexesField
from realm.rules import founding
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import CountryId
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country import returned_proposals
from realm.selectors.country.items import Action, ActionItem, address, link


class ProposalForm(FilingForm):
    rule = founding.ProposeLand
    title = "Choose your land"
    button = "Send it to the Marshall"
    picks = {"land": "many"}

    land = HexesField(label="Hexes, the Capitol first")

    def prepare(self) -> None:
        settings = self.realm.settings
        more = count(settings.founding_hexes - 1, "more hex", "more hexes")
        self.intro = (
            "First tap the hex for the Capitol, which is the country’s main Castle. Then tap "
            f"{more} that nobody owns. They must join up, and be "
            f"within {count(settings.founding_radius, 'hex', 'hexes')} of the Capitol."
        )
        if proposal := self.realm.proposals.get(self.country):
            self.initial.setdefault("land", proposal.land)
        elif returned := returned_proposals.latest(self.country):
            self.initial.setdefault("land", returned.land)
            self.intro = (
                f"The Marshall sent these hexes back, and said: “{returned.reason}” "
                "Tap a hex to take it out or to add it. The first is your Capitol."
            )
        elif "at" in self.initial:
            self.initial.setdefault("land", self.initial["at"])
        known = self.realm.countries.get(self.country)
        if known and not known.lapsed:
            self.lacking = f"{known.name} is already on the Realm Map."
        elif not self.realm.grid.terrain:
            self.lacking = "There is no Realm Map yet. The Marshall makes one first."

    def chosen(self) -> tuple[Hex, ...]:
        return self.so_far("land") or ()

    def faults(self) -> list[str]:
        """What is wrong with the hexes so far, kept short because it is read between taps."""
        number, wanted = len(set(self.chosen())), self.realm.settings.founding_hexes
        found = [] if number == wanted else [f"{number} of {wanted} hexes chosen."]
        for code, fault, wrong in founding.misfits(self.realm, self.chosen()):
            found.append(f"{fault}: {listing(wrong)}.")
            if code in founding.WAIVABLE:
                found[-1] += " The Marshall would have to make an exception for that."
        return found

    def wrong(self) -> list[Hex]:
        return [at for *_, hexes in founding.misfits(self.realm, self.chosen()) for at in hexes]

    def offered(self) -> Iterable[Hex]:
        """The land near the Capitol that could be taken."""
        grid = self.realm.grid
        near = {at for at in self.chosen()[:1] if grid.is_land(at)}
        for _ in range(self.realm.settings.founding_radius):
            near |= {beside for at in near for beside in grid.neighbours(at)}
        return sorted(at for at in near if not founding.misfits(self.realm, (at,)))


class FoundForm(ProposalForm):
    title = "Found the country"
    button = "Found this country"

    criteria = forms.MultipleChoiceField(
        label="The club’s checklist", required=False, widget=forms.CheckboxSelectMultiple
    )
    allowance = LineField(
        label="Reason for an exception",
        required=False,
        max_length=300,
        help_text="Fill this in only to allow hexes that do not join up, or are too far away. "
        "Up to 300 characters.",
    )

    def prepare(self) -> None:
        super().prepare()
        if self.country in self.realm.proposals:
            self.intro = (
                "The liaison chose these hexes. Approve them, change them or send them back."
            )
        criteria = self.fields["criteria"]
        if self.realm.settings.founding_criteria and isinstance(criteria, forms.ChoiceField):
            criteria.choices = [(line, line) for line in self.realm.settings.founding_criteria]
        else:
            del self.fields["criteria"]

    def command(self) -> Filing:
        data, name = dict(self.cleaned_data), Country.objects.get(pk=self.country).name
        criteria = tuple(data.pop("criteria", ()))
        return founding.Found(country=self.country, name=name, criteria=criteria, **data)


class ReturnProposalForm(FilingForm):
    rule = founding.ReturnProposal
    title = "Send the hexes back"
    button = "Send them back"
    quoted = False

    reason = LineField(max_length=300, help_text="The liaison is told this. Up to 300 characters.")

    def prepare(self) -> None:
        if self.country not in self.realm.proposals:
            self.lacking = "No hexes are waiting for approval."

    def terms(self) -> Terms:
        return terms.of_proposal(self.realm, self.country)


def next_step(realm: Realm, country: CountryId, *, officer: bool) -> ActionItem:
    """The next step for a country that is not on the map."""
    if not realm.grid.terrain:
        actions = [Action("Make the map", address("map_source"))] if officer else []
        return ActionItem("There is no Realm Map yet", "The Marshall makes one first.", actions)
    if proposal := realm.proposals.get(country):
        label = "Review the hexes" if officer else "Choose again"
        return ActionItem(
            f"The hexes round {proposal.land[0]} are waiting for the Marshall’s approval",
            actions=[link(label, "found", country, primary=officer)],
        )
    if returned := returned_proposals.latest(country):
        return ActionItem(
            "The Marshall sent your hexes back",
            returned.reason,
            [link("Change the hexes", "found", country, primary=True)],
        )
    return ActionItem(
        f"Choose {realm.settings.founding_hexes} hexes on the map",
        f"Once the Marshall approves them, the country starts with "
        f"{realm.settings.money(realm.settings.founding_grant)}, a Castle and a City.",
        [link("Choose the hexes", "found", country, primary=True)],
    )


@terms.at_stake.register
def _at_stake(command: founding.Found, seen: Realm) -> Terms:
    return terms.of_proposal(seen, command.country)
