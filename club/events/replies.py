"""Who is coming to an event. A country's replies are its secret, as they give its strength."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils import timezone

from club.changes import change
from club.models import Character, Club, Country, Event, Player, Reply
from club.refusals import Refusal, not_found
from club.selectors.calendar import is_over
from club.viewer import Viewer


def takes_replies(club: Club, event: Event) -> bool:
    return club.takes_replies and not (event.cancelled or event.closed or is_over(club, event))


def own_reply(viewer: Viewer, event: Event) -> Reply | None:
    return event.replies.filter(player__user=viewer.user).first() if viewer.user else None


def reply(actor: Viewer, event: Event, *, key: str | None = None, **sent: str | bool) -> Reply:
    """Saves the actor's `answer`, `plays_monsters` or `referees`, and keeps those not sent."""
    with change(actor, "club.reply", key, event=event, **sent) as this:
        if this.repeat:
            return this.made_before(Reply)
        present = Event.objects.filter(pk=event.pk).first()
        if present is None:
            raise not_found("event")
        if not takes_replies(this.club, present):
            raise Refusal("no_replies", _why_no_replies(this.club, present))
        player = Player.objects.filter(user=actor.user).first() if actor.user else None
        if player is None:
            message = "You have no character yet. Create one, and then reply."
            raise Refusal("no_player", message)
        saved = own_reply(actor, event) or Reply(
            event=event, player=player, answer=Reply.Answer.GOING
        )
        for name, value in sent.items():
            setattr(saved, name, value)
        if saved.answer == Reply.Answer.NOT_GOING:
            saved.plays_monsters = saved.referees = False
        saved.at = timezone.now()
        saved.save()
        # The answer is left out, because an officer from another country reads the journal.
        this.record(f"Replied about {event}.", made=saved)
        return saved


def _why_no_replies(club: Club, event: Event) -> str:
    if not club.takes_replies:
        return "This club does not ask who is coming."
    return f"{event} is {'rained out' if event.cancelled else 'over'}, so you cannot reply."


def merge_replies(kept: Player, duplicate: Player) -> None:
    """Where both records replied about one event, the later reply is kept."""
    for other in duplicate.replies.all():
        kept.replies.filter(event=other.event_id, at__lt=other.at).delete()
    duplicate.replies.filter(event__in=kept.replies.values("event")).delete()
    duplicate.replies.update(player=kept)


def visible(viewer: Viewer) -> QuerySet[Reply]:
    """A player sees their own replies, and a liaison those of their country's members.

    An officer sees all but those of the countries whose secrets they may not know.
    """
    if viewer.user is None:
        return Reply.objects.none()
    playing = Character.objects.filter(retired=False, country__isnull=False)
    seen = Q(player__user=viewer.user)
    seen |= Q(player__in=playing.filter(country__in=viewer.countries_seen()).values("player"))
    if viewer.is_officer:
        seen |= ~Q(player__in=playing.values("player"))
    return Reply.objects.filter(seen).select_related("player").order_by("player__name", "pk")


@dataclass(frozen=True)
class HeadCount:
    """One country's replies, as the names of its players."""

    country: Country
    going: list[str]
    maybe: list[str]
    not_going: list[str]
    no_reply: list[str]


def head_counts(viewer: Viewer, event: Event) -> list[HeadCount]:
    """For each country whose secrets the viewer may know."""
    if not viewer.is_officer and viewer.liaison_for is None:
        return []
    countries = [country for country in Country.objects.all() if viewer.sees(country.pk)]
    answers = dict(event.replies.values_list("player", "answer"))
    playing = Character.objects.filter(retired=False, country__in=countries)
    members = list(
        playing.order_by("player__name").values_list("country", "player", "player__name").distinct()
    )

    def names(country: Country, answer: str | None) -> list[str]:
        return [name for of, pk, name in members if of == country.pk and answers.get(pk) == answer]

    return [
        HeadCount(country, *(names(country, answer) for answer in (*Reply.Answer.values, None)))
        for country in countries
    ]


@dataclass(frozen=True)
class Staffing:
    """What officers need to plan an event: the totals, and the volunteers' names."""

    going: int
    maybe: int
    monsters: list[str]
    referees: list[str]


def staffing(viewer: Viewer, event: Event) -> Staffing | None:
    if not viewer.is_officer:
        return None
    replies = list(event.replies.select_related("player").order_by("player__name"))
    answers = [each.answer for each in replies]
    return Staffing(
        going=answers.count(Reply.Answer.GOING),
        maybe=answers.count(Reply.Answer.MAYBE),
        monsters=[each.player.name for each in replies if each.plays_monsters],
        referees=[each.player.name for each in replies if each.referees],
    )
