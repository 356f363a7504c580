"""Changing a country's name and arms, which the club keeps and the realm's news repeats."""

from club.changes import change, require_officer
from club.models import Country
from club.refusals import Refusal, not_allowed
from club.text import fold
from club.viewer import Viewer
from realm.rules.founding import Rename
from realm.services import commands
from realm.storage import store


def redraw(
    actor: Viewer, country: Country, *, name: str, colour: str, emblem: str, key: str | None = None
) -> None:
    """Its liaison chooses the arms. Only an officer changes the name."""
    if not (actor.is_officer or actor.liaison_for == country.pk):
        raise not_allowed("Only its liaisons or an officer can change a country’s arms.")
    new = {"name": name, "colour": colour, "emblem": emblem}
    with change(actor, "club.change_arms", key, country=country, **new) as this:
        country.refresh_from_db()
        if this.repeat or all(getattr(country, part) == value for part, value in new.items()):
            return
        if name != country.name:
            _rename(actor, country, name)
        Country.objects.filter(pk=country.pk).update(**new)
        this.record(f"{country.name} now bears a {colour} {emblem}, under the name {name}.")


def _rename(actor: Viewer, country: Country, name: str) -> None:
    require_officer(actor, "rename a country")
    if any(fold(other.name) == fold(name) for other in Country.objects.exclude(pk=country.pk)):
        raise Refusal("name_taken", "Another country has that name.")
    founded = store.load().countries.get(country.pk)
    if founded and not founded.lapsed:
        commands.execute(Rename(country=country.pk, name=name), actor)
