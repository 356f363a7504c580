"""An officer writes to every member, and a liaison to their own country."""

from club.changes import change, fingerprint, require_officer
from club.events.notices import notice_about
from club.models import Audience, Country, Event, Notice
from club.refusals import not_allowed
from club.services.roles import describe
from club.viewer import Viewer

LONGEST = 1500
"""In characters. With its sender and link, that fits in one Discord message."""


def may_announce(viewer: Viewer) -> bool:
    return viewer.is_officer or viewer.liaison_for is not None


def announce(
    actor: Viewer,
    *,
    text: str,
    country: Country | None = None,
    event: Event | None = None,
    key: str | None = None,
) -> Notice:
    """With no `country` it goes to every member, and to Discord."""
    if country is None:
        require_officer(actor, "write to every member")
    elif country.pk != actor.liaison_for:
        raise not_allowed("Only a country’s liaison can write to its members.")
    details = {"text": fingerprint(text), "country": country, "event": event}
    with change(actor, "club.announce", key, **details) as this:
        if this.repeat:
            return this.made_before(Notice)
        notice = notice_about(
            event,
            f"From {_sender(actor)}: {text}",
            audience=Audience.COUNTRY_MEMBERS if country else Audience.MEMBERS,
            country=country,
            topic="announcement",
        )
        notice.save()
        readers = f"the members of {country}" if country else "every member"
        this.record(f"Sent an announcement to {readers}.", made=notice, country=country)
        return notice


def _sender(actor: Viewer) -> str:
    """Anybody can choose their name, so the role says who is speaking."""
    return f"{actor.user.known_as} ({describe(actor.user)})" if actor.user else "the club"
