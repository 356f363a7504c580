"""What Discord is sent after a close. `GAZETTE_POST` names `for_discord`."""

import logging

from django.urls import resolve

from club.models import Club, Notice
from club.models.club import MapAudience
from club.notices import discord
from realm.selectors.gazette.issue import Gazette

logger = logging.getLogger(__name__)


def for_discord(notice: Notice) -> discord.Post:
    """It is made when it is sent, so a post that had to wait shows any correction since.

    The channel counts as the club's members, so it gets the map only if they may all see it.
    """
    club = Club.current()
    gazette = Gazette.of(club, resolve(notice.path).kwargs["turn"])
    if gazette is None:
        return discord.Post(discord.line(notice.text, notice.public_url))
    page, with_map = gazette.page, club.map_audience != MapAudience.LIAISONS
    # A link would lead most of the channel to a page that is closed to them.
    link = notice.public_url if with_map else ""
    words = discord.line(f"{page.title}, No. {page.number}. {page.headline}. {page.lead}", link)
    story = " ".join(said for part in page.sections for each in part.paragraphs for said in each)
    try:
        picture = gazette.picture(with_map=with_map)
    except Exception:
        logger.exception("The gazette’s picture could not be drawn, so it is sent as words.")
        return discord.Post(discord.line(f"{page.headline}. {page.lead} {story}", link))
    return discord.Post(words, discord.Attachment(gazette.file_name, picture, description=story))
