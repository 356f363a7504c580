"""Who has signed the waiver, and whom the gate should be warned about."""

from collections import defaultdict
from datetime import date

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.dateformat import format as format_date

from club.models import Club, JournalEntry, Player, Signature, Waiver
from club.selectors import people

NO_WAIVER = "No waiver"
ERASURE = "club.erase_player"


def current_waiver(club: Club) -> Waiver | None:
    """The version to sign, if the club asks for a waiver."""
    return Waiver.objects.last() if club.oldest_valid_waiver else None


def binding_signatures() -> QuerySet[Signature]:
    """Every signature, except a minor's that lacks a guardian."""
    return Signature.objects.filter(Q(player__is_minor=False) | ~Q(guardian=""))


def signature_of(player: Player, waiver: Waiver) -> Signature | None:
    return binding_signatures().filter(player=player, waiver=waiver).last()


def valid_signatures(club: Club) -> QuerySet[Signature]:
    """The binding signatures of versions that still count."""
    return binding_signatures().filter(waiver__version__gte=club.oldest_valid_waiver or 0)


def lacking_waiver(club: Club) -> QuerySet[Player]:
    if not club.oldest_valid_waiver:
        return Player.objects.none()
    return people.players().exclude(pk__in=valid_signatures(club).values("player"))


def signing_path(player: Player, waiver: Waiver) -> str:
    """Lets somebody with no account sign. It changes with the player's card, and each version."""
    secret = salted_hmac("waiver link", f"{player.card}:{waiver.version}", algorithm="sha256")
    return reverse("members:sign_by_link", args=[player.pk, secret.hexdigest()[:32]])


def gate_warnings(club: Club, day: date) -> dict[int, list[str]]:
    """By player id. These are printed and kept on phones, so they never say why."""
    warnings = defaultdict(list)
    if club.member_records:
        suspended = people.players().filter(suspended_until__gte=day)
        for player, until in suspended.values_list("pk", "suspended_until"):
            warnings[player].append(f"Suspended until {format_date(until or day, 'j M Y')}")
    for player in lacking_waiver(club).values_list("pk", flat=True):
        warnings[player].append(NO_WAIVER)
    return dict(warnings)


def erased_players() -> set[int]:
    """The ids of those whose private details an officer has erased."""
    erasures = JournalEntry.objects.filter(kind=ERASURE)
    return {made for made in erasures.values_list("made", flat=True) if made}
