"""Notices gathered into one story for each event, with what concerns the reader first."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from django.conf import settings
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from club.models import Audience, Event, Notice


@dataclass
class Story:
    """What was told up to the end of one event, since the end of the one before."""

    turn: int | None
    """None for what has been told since the last event ended."""
    name: str | None
    starts_at: datetime | None
    own: list[Notice] = field(default_factory=list)
    """Those sent to the reader, and the public ones that name the reader's country."""
    elsewhere: list[Notice] = field(default_factory=list)
    """The other public ones, in the order in which they happened."""
    unread: list[str] = field(default_factory=list)
    """The uids of its unread notices."""

    @property
    def title(self) -> str:
        """The event's, or "" if that is not known."""
        return Event.title_of(self.name, self.starts_at) if self.starts_at else ""


def placed(notices: QuerySet[Notice]) -> QuerySet[Notice]:
    """Annotates `story_turn`, `story_name` and `story_start`, which only the land game knows."""
    return notices.annotate(**import_string(settings.EVENT_OF_A_NOTICE)())


def gather(notices: Iterable[Notice], countries: Iterable[str]) -> list[Story]:
    """The notices come from `placed`, newest first. `countries` names the reader's own."""
    stories: dict[int | None, Story] = {}
    names = list(countries)
    for notice in notices:
        facts = vars(notice)
        if (turn := facts["story_turn"]) not in stories:
            stories[turn] = Story(turn, facts["story_name"], facts["story_start"])
        story = stories[turn]
        if facts["unread"]:
            story.unread.append(notice.uid)
        if notice.topic == Notice.GAZETTE and turn:  # The story links the gazette anyway.
            continue
        if notice.audience != Audience.PUBLIC or any(name in notice.text for name in names):
            story.own.append(notice)
        else:
            story.elsewhere.insert(0, notice)
    return sorted(stories.values(), key=lambda story: (story.turn is not None, -(story.turn or 0)))
