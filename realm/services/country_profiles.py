"""Changing what a country says of itself: its banner, motto, history and leader."""

from hashlib import sha256
from typing import Any

from django.urls import reverse
from django.utils.text import capfirst

from club.changes import change
from club.models import Audience, Country, Notice, Picture
from club.pictures import replace_picture
from club.refusals import Refusal, not_allowed
from club.text import listing
from club.viewer import Viewer

_PARTS = {
    "motto": "motto",
    "history": "history",
    "leader": "leader",
    "leader_title": "leader’s title",
}


def may_edit(viewer: Viewer, country: Country) -> bool:
    return viewer.is_officer or viewer.liaison_for == country.pk


def edit(
    actor: Viewer,
    country: Country,
    *,
    banner: Picture | None = None,
    remove_banner: bool = False,
    note: str = "",
    key: str | None = None,
    **fields: Any,
) -> None:
    """`fields` are `motto`, `history`, `leader` and `leader_title`. Those left out are kept.

    If an officer makes the change, the liaisons are told of it, with the officer's `note`.
    """
    if not may_edit(actor, country):
        raise not_allowed("Only its liaisons or an officer can change a country’s page.")
    upload = sha256(banner.webp).hexdigest() if banner else None
    sent = {"country": country, "banner": upload, "remove": remove_banner, "note": note, **fields}
    with change(actor, "club.change_country_profile", key, **sent) as this:
        if this.repeat:
            return
        country.refresh_from_db()
        done = _change_words(country, fields) + _change_banner(country, banner, remove_banner)
        if not done:
            return
        summary = f"{listing(done)} of {country}."
        this.record(capfirst(summary))
        if actor.liaison_for != country.pk:
            Notice.objects.create(
                audience=Audience.COUNTRY,
                country=country,
                topic="profile",
                text=f"An officer {summary} {note}".strip(),
                link=reverse("realm:country_profile", args=[country.pk]),
            )


def _change_words(country: Country, fields: dict[str, Any]) -> list[str]:
    changed = {name: value for name, value in fields.items() if getattr(country, name) != value}
    if not changed:
        return []
    leader = changed.get("leader")
    if leader and not country.members.filter(pk=leader.pk, retired=False).exists():
        raise Refusal("not_a_member", f"{leader} is not a member of {country}, so cannot lead it.")
    Country.objects.filter(pk=country.pk).update(**changed)
    return [f"changed the {listing(_PARTS[name] for name in changed)}"]


def _change_banner(country: Country, banner: Picture | None, remove: bool) -> list[str]:
    if not (banner or (remove and country.banner_id)):
        return []
    replace_picture(country, "banner", banner)
    return ["changed the banner" if banner else "took down the banner"]
