"""Receiving taps from a device's outbox, and settling those that were not recorded."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from club import backups, journal
from club.access_alerts import name_of, tell
from club.field import selectors
from club.field.handlers import Conflict, TapHandler, TapPreview
from club.models import Club, Office, Tap, User
from club.refusals import Refusal, not_found
from club.submissions import Submission, Terms, details_digest, require_same_details
from club.viewer import Viewer

TapHandlers = dict[str, type[TapHandler]]
"""Each offline page's handler, by the name of the page."""


@transaction.atomic
def receive(
    sender: User,
    club: Club,
    handlers: TapHandlers,
    *,
    key: str,
    device: str,
    page: str,
    about: str,
    form: str,
    label: str,
    age: timedelta,
    waited: bool,
) -> tuple[Tap, bool]:
    """Applies a tap once, however often it is sent. Returns it, and whether it is a repeat.

    A refusal goes to the officers only if the tap had `waited`. Otherwise its sender is looking
    at the form, and can mend it.
    """
    sent = {"device": device, "page": page, "about": about, "form": form}
    digest = details_digest(sent)
    first = {**sent, "digest": digest, "at": _tapped_at(sender, device, age)}
    # A second copy waits here, on the unique key, until the first has its answer.
    tap, is_new = Tap.objects.get_or_create(sender=sender, key=key, defaults=first)
    if tap.digest:  # The first release stored no digest.
        require_same_details(tap.digest, digest)
    if is_new:
        _apply_and_set_outcome(tap, handlers[page](tap, club), label)
    if tap.verdict == Tap.Verdict.SEEN and (waited or tap.is_conflict):
        _notify_officers(tap)
        tap.verdict = Tap.Verdict.OPEN
    tap.save()
    return tap, not is_new


def _tapped_at(sender: User, device: str, age: timedelta) -> datetime:
    """The tap's time by the server's clock. It is never before the device's last tap."""
    at = timezone.now() - age
    last = Tap.objects.filter(sender=sender, device=device).values_list("at", flat=True).last()
    return max(at, last or at)


def _apply_and_set_outcome(tap: Tap, handler: TapHandler, label: str) -> None:
    try:
        with transaction.atomic():
            applied = _apply(tap, handler)
    except Refusal as refusal:
        tap.outcome, tap.words, tap.verdict = Tap.Outcome.REFUSED, label, Tap.Verdict.SEEN
        tap.code, tap.reason, tap.secret_of = refusal.code, refusal.message, handler.secret_of()
        if isinstance(refusal, Conflict):
            tap.outcome, tap.words = Tap.Outcome.CONFLICT, refusal.words
            tap.standing = handler.describe_record()
    else:
        tap.outcome = Tap.Outcome.ACCEPTED if applied else Tap.Outcome.ALREADY_DONE
        tap.form = ""


def _apply(tap: Tap, handler: TapHandler) -> bool:
    """Applies the tap. Undoing a tap that wrote nothing only withdraws its conflict."""
    undone = handler.undone
    if undone and undone.outcome == Tap.Outcome.ALREADY_DONE:
        Tap.objects.filter(pk=undone.pk).update(mark="")
        return False
    if undone and undone.verdict not in ("", Tap.Verdict.TAP):
        Tap.objects.filter(pk=undone.pk).update(verdict=Tap.Verdict.WITHDRAWN)
        return True
    return handler.apply(Viewer(tap.sender))


def _notify_officers(tap: Tap) -> None:
    """Tells each officer who may see it, unless this sender's taps already wait for them."""
    text = (
        f"Something that {tap.sender.known_as} entered at an event was not saved. Please check it."
    )
    earlier = list(Tap.objects.filter(sender=tap.sender, verdict=Tap.Verdict.OPEN))
    for officer in User.objects.filter(is_active=True).exclude(office=Office.NONE):
        viewer = Viewer(officer)
        is_told = any(selectors.may_settle(viewer, other) for other in earlier)
        if selectors.may_settle(viewer, tap) and not is_told:
            tell(officer, text, topic="conflict", link=reverse("conflicts"))


@dataclass
class ConflictChoice:
    """A conflict as it stands now, for the officer who chooses between its two versions."""

    tap: Tap
    standing: str
    consequence: str = ""
    preview: TapPreview | None = None
    refusal: Refusal | None = None
    """Why this officer cannot keep the tap's version."""

    @property
    def terms_of_record(self) -> Terms:
        return {"The record": self.standing}

    @property
    def terms_of_tap(self) -> Terms:
        foreseen = self.preview.terms if self.preview else {}
        return {**self.terms_of_record, "What keeping it does": self.consequence, **foreseen}


def conflict_choice(
    handler: TapHandler, officer: Viewer, *, previewed: bool = True
) -> ConflictChoice:
    found = ConflictChoice(handler.tap, handler.tap.standing)
    try:
        found.standing, found.consequence = handler.describe_record(), handler.consequence()
        found.preview = handler.preview(officer) if previewed else None
    except Refusal as refusal:
        found.refusal = refusal
    return found


def settle(
    officer: Viewer,
    club: Club,
    handlers: TapHandlers,
    uid: str,
    *,
    keep_tap: bool,
    shown: Terms | None = None,
) -> Tap:
    """Keeps one version of a conflict, or dismisses a refused tap. It is idempotent."""
    is_correction = keep_tap and _preview_ahead(officer, club, handlers, uid)
    with backups.copying_ahead() if is_correction else nullcontext(), transaction.atomic():
        tap = Tap.objects.select_for_update().filter(uid=uid).exclude(verdict="").first()
        if tap is None or not selectors.may_settle(officer, tap):
            raise not_found("conflict")
        verdict = Tap.Verdict.TAP if keep_tap else Tap.Verdict.RECORD
        if tap.verdict == verdict:
            return tap
        if tap.verdict != Tap.Verdict.OPEN:
            raise Refusal(
                "settled", f"That is already settled: {tap.get_verdict_display().lower()}."
            )
        if keep_tap and not tap.is_conflict:
            raise Refusal("was_refused", "That was refused. Enter it again on its own page.")
        if tap.is_conflict:
            handler = handlers[tap.page](tap, club)
            _keep_version(handler, officer, Submission(shown=shown), keep_tap=keep_tap)
        tap.verdict = verdict
        tap.save()
        deed = "Kept" if keep_tap else "Set aside"
        summary = f"{deed} what {tap.sender.known_as} entered at an event: {tap.words}"
        journal.record(officer, "club.settle_tap", summary, sealed=tap.secret_of is not None)
        if tap.sender != officer.user:
            text = f"{name_of(officer)} {deed.lower()} what you entered at an event: {tap.words}"
            tell(tap.sender, text, topic="conflict", link=reverse("field_kit"))
        return tap


def _preview_ahead(officer: Viewer, club: Club, handlers: TapHandlers, uid: str) -> bool:
    """Whether keeping the tap is a correction. If so, its replay is done now, before the lock."""
    tap = Tap.objects.filter(uid=uid, verdict=Tap.Verdict.OPEN).first()
    if tap is None or not tap.is_conflict or not selectors.may_settle(officer, tap):
        return False
    return conflict_choice(handlers[tap.page](tap, club), officer).preview is not None


def _keep_version(
    handler: TapHandler, officer: Viewer, sent: Submission, *, keep_tap: bool
) -> None:
    with handler.locked():
        present = conflict_choice(handler, officer, previewed=keep_tap)
        if not keep_tap:
            sent.confirm(present.terms_of_record)
        elif present.refusal:
            raise present.refusal
        else:
            sent.confirm(present.terms_of_tap)
            handler.overwrite(officer)
