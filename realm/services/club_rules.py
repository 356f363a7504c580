"""An officer sets the club's rulebook, and publishes, edits or withdraws the club's rulings."""

from hashlib import sha256

from django.utils import timezone

from club.changes import JournalledChange, change, require_officer
from club.models import Audience, Notice
from club.refusals import Refusal
from club.viewer import Viewer
from realm.models import ClubRuling, Rulebook


def change_rulebook(
    actor: Viewer,
    *,
    link: str | None = None,
    pdf: bytes | None = None,
    remove_pdf: bool = False,
    key: str | None = None,
) -> None:
    """Whatever is left out stays as it is."""
    require_officer(actor, "change the club’s rulebook")
    upload = sha256(pdf).hexdigest() if pdf else None
    with change(
        actor, "club.change_rulebook", key, link=link, pdf=upload, remove=remove_pdf
    ) as this:
        if this.repeat:
            return
        rulebook = Rulebook.current()
        if link is not None:
            rulebook.link = link
        if pdf or remove_pdf:
            rulebook.pdf, rulebook.pdf_size = pdf or b"", len(pdf or b"")
        rulebook.save()
        this.record("Changed the club’s rulebook.")


def publish(actor: Viewer, *, title: str, text: str, key: str | None = None) -> ClubRuling:
    require_officer(actor, "publish a ruling")
    with change(actor, "club.publish_ruling", key, title=title, text=text) as this:
        if this.repeat:
            return this.made_before(ClubRuling)
        ruling = ClubRuling.objects.create(title=title, text=text)
        _announce(this, ruling, "published")
        return ruling


def edit(
    actor: Viewer,
    ruling: ClubRuling,
    *,
    title: str | None = None,
    text: str | None = None,
    key: str | None = None,
) -> None:
    require_officer(actor, "edit a ruling")
    with change(actor, "club.edit_ruling", key, ruling=ruling, title=title, text=text) as this:
        ruling.refresh_from_db()
        edited = title or ruling.title, text or ruling.text
        if this.repeat or edited == (ruling.title, ruling.text):
            return
        if ruling.withdrawn_at:
            raise Refusal("undone", "This ruling has been withdrawn. Publish a new one instead.")
        (ruling.title, ruling.text), ruling.edited_at = edited, timezone.now()
        ruling.save()
        _announce(this, ruling, "changed")


def withdraw(actor: Viewer, ruling: ClubRuling, *, key: str | None = None) -> None:
    require_officer(actor, "withdraw a ruling")
    with change(actor, "club.withdraw_ruling", key, ruling=ruling) as this:
        ruling.refresh_from_db()
        if this.repeat or ruling.withdrawn_at:
            return
        ruling.withdrawn_at = timezone.now()
        ruling.save()
        _announce(this, ruling, "withdrawn")


def _announce(this: JournalledChange, ruling: ClubRuling, done: str) -> None:
    text = f"The club’s ruling “{ruling.title}” has been {done}."
    this.record(text, made=ruling)
    Notice.objects.create(audience=Audience.MEMBERS, topic="ruling", text=text, link=ruling.path)
