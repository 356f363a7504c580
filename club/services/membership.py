"""Joining and leaving a country."""

from django.urls import reverse

from club.access_alerts import alerting_on_new_access, tell
from club.attendance import count_for_country
from club.changes import change
from club.members.records import require_not_guest
from club.models import Audience, Character, Country, JoinRequest, Notice
from club.refusals import Refusal, not_allowed
from club.selectors.people import join_requests
from club.services.players import may_act_for, require_may_act_for, require_unmerged
from club.viewer import Viewer


def admits_to(actor: Viewer, country: int | None) -> bool:
    return actor.is_officer or (country is not None and actor.liaison_for == country)


def ask_to_join(
    actor: Viewer, character: Character, country: Country, *, key: str | None = None
) -> JoinRequest:
    """It replaces any request that the character has made."""
    require_may_act_for(actor, character.player)
    with change(actor, "club.ask_to_join", key, character=character, country=country) as this:
        if this.repeat:
            return this.made_before(JoinRequest)
        character.refresh_from_db()
        if character.retired:
            raise Refusal("character_retired", f"{character} has retired.")
        require_not_guest(character)
        if character.country == country:
            raise Refusal("already_member", f"{character} already belongs to {country}.")
        if waiting := JoinRequest.objects.filter(character=character, country=country).first():
            return waiting
        JoinRequest.objects.filter(character=character).delete()
        request = JoinRequest.objects.create(character=character, country=country)
        this.record(f"{request}.", made=request)
        Notice.objects.create(
            audience=Audience.COUNTRY,
            country=country,
            topic="membership",
            text=f"{request}.",
            link=reverse("club:members", args=[country.pk]),
        )
        return request


def answer(actor: Viewer, request: int, *, accept: bool, key: str | None = None) -> None:
    """A liaison accepts or declines. The player who asked may also decline, to withdraw it.

    It takes the request's id, since a repeat finds the request gone.
    """
    with change(actor, "club.answer_join", key, request=request, accept=accept) as this:
        if this.repeat:
            return
        asked = join_requests(actor).filter(pk=request).first()
        if asked is None:
            raise Refusal("not_found", "That request has been answered or withdrawn.")
        character, country = asked.character, asked.country
        admits = admits_to(actor, country.pk)
        if accept and not admits:
            raise not_allowed(f"Only a liaison for {country} or an officer can accept that.")
        asked.delete()
        if accept:
            _move(actor, character, country)
        outcome = "accepted" if accept else "declined" if admits else "withdrawn"
        news = f"The request of {character} to join {country} was {outcome}."
        this.record(news)
        _tell_player(actor, character, news)


def set_country(
    actor: Viewer, character: Character, country: Country | None, *, key: str | None = None
) -> None:
    """An officer places a character anywhere. Its player or its liaison may only take it out."""
    with change(actor, "club.set_country", key, character=character, country=country) as this:
        character.refresh_from_db()
        old = character.country
        if this.repeat or old == country:
            return
        may_remove = may_act_for(actor, character.player) or admits_to(actor, character.country_id)
        if not (actor.is_officer or (country is None and may_remove)):
            raise not_allowed("A character joins a country by asking its liaison.")
        require_unmerged(character)
        _move(actor, character, country)
        if country:
            JoinRequest.objects.filter(character=character).delete()
        news = f"{character} joined {country}." if country else f"{character} left {old}."
        this.record(news)
        _tell_player(actor, character, news)


def _move(actor: Viewer, character: Character, country: Country | None) -> None:
    if country:
        require_not_guest(character)
    with alerting_on_new_access(actor):
        character.country = country
        character.save(update_fields=["country"])
    count_for_country(character)


def _tell_player(actor: Viewer, character: Character, news: str) -> None:
    account = character.player.user
    if account and account != actor.user:
        tell(account, news, topic="membership", link=reverse("club:character", args=[character.pk]))
