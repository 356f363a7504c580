"""Publishing the club's waiver, and signing it."""

from datetime import date

from django.utils.crypto import constant_time_compare

from club.changes import change, fingerprint, require_officer
from club.members import selectors
from club.members.records import reload_unmerged
from club.models import JournalEntry, Player, Signature, Waiver
from club.refusals import Refusal
from club.selectors.calendar import today
from club.services.players import require_may_act_for
from club.viewer import Viewer

LONGEST_TEXT = 30_000
_STOP = "club.stop_waiver"


def publish(actor: Viewer, *, text: str, sign_again: bool, key: str | None = None) -> Waiver:
    """Asks for a waiver. A changed text, or asking everybody to sign again, makes a new version."""
    require_officer(actor, "change the waiver")
    text = text.replace("\r\n", "\n").strip()
    with change(actor, "club.publish_waiver", key, text=text, sign_again=sign_again) as this:
        if this.repeat:
            return this.made_before(Waiver)
        waiver = Waiver.objects.last()
        if waiver is None or sign_again or waiver.text != text:
            waiver = Waiver.objects.create(version=waiver.version + 1 if waiver else 1, text=text)
        if sign_again or not this.club.oldest_valid_waiver:
            resumed = None if sign_again else _oldest_valid_when_stopped()
            this.club.oldest_valid_waiver = (resumed or waiver).version
            this.club.save(update_fields=["oldest_valid_waiver"])
        again = " Everybody must sign it again." if sign_again else ""
        this.record(f"Published version {waiver.version} of the waiver.{again}", made=waiver)
        return waiver


def stop_asking(actor: Viewer, *, key: str | None = None) -> None:
    """Every version and signature is kept."""
    require_officer(actor, "change the waiver")
    with change(actor, _STOP, key) as this:
        if this.repeat or not this.club.oldest_valid_waiver:
            return
        oldest = Waiver.objects.filter(version=this.club.oldest_valid_waiver).first()
        this.club.oldest_valid_waiver = None
        this.club.save(update_fields=["oldest_valid_waiver"])
        this.record("Stopped asking for a waiver.", made=oldest)


def sign(
    actor: Viewer,
    player: Player,
    waiver: Waiver,
    *,
    name: str,
    is_minor: bool = False,
    guardian: str = "",
    emergency_contact: str = "",
    link: str = "",
    key: str | None = None,
) -> Signature:
    """Signs the version that was shown. `link` is the signing path, in place of an account.

    Signing a version twice changes nothing, so an old link cannot alter the player's details.
    """
    if not constant_time_compare(link, selectors.signing_path(player, waiver)):
        require_may_act_for(actor, player)
    private = fingerprint(name, str(is_minor), guardian, emergency_contact)
    with change(
        actor, "club.sign_waiver", key, player=player, waiver=waiver, private=private
    ) as this:
        if this.repeat:
            return this.made_before(Signature)
        reload_unmerged(player)
        if waiver != selectors.current_waiver(this.club):
            raise Refusal("waiver_changed", "The waiver has changed. Read it again before signing.")
        if not waiver.text:
            raise Refusal("waiver_on_paper", "This club’s waiver is on paper. Ask an officer.")
        if earlier := selectors.signature_of(player, waiver):
            return earlier
        player.real_name = player.real_name or name
        player.emergency_contact = emergency_contact or player.emergency_contact
        player.is_minor = player.is_minor or is_minor
        signature = _add(player, waiver, today(this.club), guardian, name=name)
        this.record(f"{player} signed version {waiver.version} of the waiver.", made=signature)
        return signature


def record_paper(
    actor: Viewer,
    player: Player,
    waiver: Waiver,
    *,
    signed_on: date,
    is_minor: bool = False,
    guardian: str = "",
    key: str | None = None,
) -> Signature:
    require_officer(actor, "record a waiver from paper")
    private = fingerprint(str(signed_on), str(is_minor), guardian)
    with change(
        actor, "club.record_waiver", key, player=player, waiver=waiver, private=private
    ) as this:
        if this.repeat:
            return this.made_before(Signature)
        reload_unmerged(player)
        if signed_on > today(this.club):
            raise Refusal("bad_date", "That day has not come yet. Give the date on the paper.")
        player.is_minor = player.is_minor or is_minor
        signature = _add(player, waiver, signed_on, guardian, on_paper=True)
        summary = f"Recorded that {player} signed version {waiver.version} of the waiver on paper."
        this.record(summary, made=signature)
        return signature


def remove_signature(
    actor: Viewer, player: Player, signature: int, *, key: str | None = None
) -> None:
    """For one recorded by mistake. It takes an id, since a repeat finds the signature gone."""
    require_officer(actor, "remove a signature")
    with change(actor, "club.remove_signature", key, player=player, signature=signature) as this:
        if not this.repeat and player.signatures.filter(pk=signature).delete()[0]:
            this.record(f"Removed a signature of the waiver by {player}.")


def _oldest_valid_when_stopped() -> Waiver | None:
    """The oldest version that counted when the club last stopped asking for a waiver."""
    stop = JournalEntry.objects.filter(kind=_STOP).order_by("pk").last()
    return Waiver.objects.filter(pk=stop.made).first() if stop and stop.made else None


def _add(player: Player, waiver: Waiver, day: date, guardian: str, **how: object) -> Signature:
    """Saves the player too."""
    if player.is_minor and not guardian:
        raise Refusal(
            "guardian_needed", "A parent or guardian must sign for a minor. Give their name."
        )
    if guardian and not player.is_minor:
        raise Refusal(
            "not_a_minor", "A guardian signs only for a minor. Tick the box, or leave them out."
        )
    player.guardian = guardian or player.guardian
    player.save()
    return player.signatures.create(waiver=waiver, signed_on=day, guardian=guardian, **how)
