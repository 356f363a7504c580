"""An officer changes the front page, and makes or revokes the join link."""

from hashlib import sha256
from typing import Any

from club.changes import change, require_officer
from club.models import FrontPage, JoinLink, Picture
from club.pictures import replace_picture
from club.viewer import Viewer


def change_front_page(
    actor: Viewer,
    *,
    picture: Picture | None = None,
    remove_picture: bool = False,
    key: str | None = None,
    **fields: Any,
) -> None:
    """`fields` are `FrontPage`'s. Those that are left out stay as they are."""
    require_officer(actor, "change the front page")
    upload = sha256(picture.webp).hexdigest() if picture else None
    with change(
        actor, "club.change_front_page", key, picture=upload, remove=remove_picture, **fields
    ) as this:
        if this.repeat:
            return
        page = FrontPage.current()
        for name, value in fields.items():
            setattr(page, name, value)
        page.save()
        if picture or remove_picture:
            replace_picture(page, "picture", picture)
        calendar = "public" if page.shows_events else "for members"
        this.record(f"Changed the front page. The calendar is {calendar}.")


def renew_join_link(actor: Viewer, *, key: str | None = None) -> JoinLink:
    """Makes the join link. Any earlier link, and its posters, stop working."""
    require_officer(actor, "make a join link")
    with change(actor, "club.renew_join_link", key) as this:
        if this.repeat:
            return this.made_before(JoinLink)
        JoinLink.objects.all().delete()
        link = JoinLink.objects.create()
        this.record("Made a new join link.", made=link)
        return link


def revoke_join_link(actor: Viewer, *, key: str | None = None) -> None:
    """Sign-ups that are already waiting can still be answered."""
    require_officer(actor, "revoke the join link")
    with change(actor, "club.revoke_join_link", key) as this:
        if not this.repeat:
            JoinLink.objects.all().delete()
            this.record("Revoked the join link.")
