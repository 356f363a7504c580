"""The club's settings, its classes and its countries."""

from copy import copy
from itertools import count
from typing import Any

from django.utils.text import slugify

from club.changes import change, differences, require_officer
from club.models import CharacterClass, Country, User
from club.notices.reading import keeping_old_news_read
from club.refusals import Refusal
from club.services import links, roles
from club.text import fold
from club.viewer import Viewer


def change_settings(actor: Viewer, *, key: str | None = None, **settings: Any) -> None:
    """`settings` are `Club`'s fields, as `ClubSettingsForm` cleans them."""
    require_officer(actor, "change the club’s settings")
    with change(actor, "club.change_settings", key, **settings) as this:
        club = this.club
        changed = {name: new for name, new in settings.items() if getattr(club, name) != new}
        if this.repeat or not changed:
            return
        before = copy(club)
        for name, new in changed.items():
            setattr(club, name, new)
        with keeping_old_news_read():  # More accounts may now see the map's news.
            club.save()
        said = (f"“{what}” from {was} to {now}" for what, was, now in differences(before, club))
        this.record(f"Changed the club’s settings: {'; '.join(said)}.")


def save_class(
    actor: Viewer, calling: CharacterClass | None, *, name: str, casts: bool, key: str | None = None
) -> CharacterClass:
    """Adds a class or edits one. Its key never changes, so a renamed Ranger still leads."""
    require_officer(actor, "change the classes")
    with change(actor, "club.save_class", key, calling=calling, name=name, casts=casts) as this:
        if this.repeat:
            return this.made_before(CharacterClass)
        others = [other for other in CharacterClass.objects.all() if other != calling]
        if any(fold(other.name) == fold(name) for other in others):
            raise Refusal("name_taken", "Another class has that name.")
        verb = f"Changed the class {calling} to" if calling else "Added the class"
        calling = calling or CharacterClass(key=_free_key(name, {other.key for other in others}))
        calling.name, calling.casts = name, casts
        calling.save()
        magic = "casts spells" if casts else "casts no spells"
        this.record(f"{verb} {name}, which {magic}.", made=calling)
        return calling


def remove_class(actor: Viewer, calling: CharacterClass, *, key: str | None = None) -> None:
    require_officer(actor, "change the classes")
    with change(actor, "club.remove_class", key, calling=calling) as this:
        if this.repeat:
            return
        if any(
            relation.related_model._default_manager.filter(**{relation.field.name: calling})
            for relation in CharacterClass._meta.related_objects
        ):
            raise Refusal("class_in_use", f"{calling} has characters or spells, so it must stay.")
        this.record(f"Removed the class {calling}.")
        calling.delete()


def create_country(
    actor: Viewer,
    *,
    name: str,
    colour: str = "",
    emblem: str = "",
    liaison: User | None = None,
    key: str | None = None,
) -> tuple[Country, links.Issued | None]:
    """A country not yet on the map, and an invitation for its liaison unless one is named."""
    require_officer(actor, "create a country")
    arms = {"colour": colour, "emblem": emblem}
    with change(actor, "club.create_country", key, name=name, liaison=liaison, **arms) as this:
        if this.repeat:
            country = this.made_before(Country)
        else:
            if any(fold(other.name) == fold(name) for other in Country.objects.all()):
                raise Refusal("name_taken", "Another country has that name.")
            country = Country.with_fresh_arms(name)
            country.colour, country.emblem = colour or country.colour, emblem or country.emblem
            country.save()
            this.record(f"Created the country {name}.", made=country)
        step_key = key and f"{key}:liaison"
        if liaison is None:
            invitee = links.liaison_invitee(name)
            return country, links.invite(actor, invitee, liaison_for=country, key=step_key)
        if not this.repeat:
            if liaison.liaison_for:
                message = f"{liaison} is the liaison for {liaison.liaison_for}. Choose another."
                raise Refusal("already_liaison", message)
            roles.set_roles(
                actor,
                liaison,
                deputy=liaison.is_officer,
                is_referee=liaison.is_referee,
                liaison_for=country,
            )
        return country, None


def _free_key(name: str, taken: set[str]) -> str:
    stem = slugify(fold(name))[:40] or "class"
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in candidates if key not in taken)
