"""An officer who plays sees a rival's secrets only by choosing to, on the record."""

from datetime import timedelta

from django.utils import timezone

from club.access_alerts import playing_officer
from club.changes import change
from club.models import Audience, Country, Notice, Reveal
from club.refusals import Refusal, not_allowed
from club.viewer import Viewer

LASTS = timedelta(hours=1)


def reveal(
    actor: Viewer, country: Country | None, *, reason: str, key: str | None = None
) -> Reveal:
    """With no country, it reveals what unclaimed hexes hold, and notifies every rival."""
    if not (actor.is_officer and actor.user):
        raise not_allowed("Only the Marshall or a deputy can look at a rival’s secrets.")
    if actor.is_impartial or (country and country.pk in actor.countries):
        raise Refusal("nothing_hidden", "That is not hidden from you.")
    if not reason.strip():
        raise Refusal("reason_needed", "Say why you need to look.")
    with change(actor, "club.reveal", key, country=country, reason=reason) as this:
        if this.repeat:
            return this.made_before(Reveal)
        made = Reveal.objects.create(
            officer=actor.user, country=country, reason=reason, until=timezone.now() + LASTS
        )
        what = f"the secrets of {country}" if country else "what unclaimed hexes hold"
        this.record(f"Chose to see {what}, for an hour.", made=made, reason=reason)
        text = f"{playing_officer(actor)} has chosen to see {what} for an hour. Why: {reason}"
        rivals = [country] if country else Country.objects.exclude(pk__in=actor.countries)
        Notice.objects.bulk_create(
            [
                Notice(audience=Audience.OFFICERS, topic="reveal", text=text),
                *(
                    Notice(audience=Audience.COUNTRY, country=rival, topic="reveal", text=text)
                    for rival in rivals
                ),
            ]
        )
        return made
