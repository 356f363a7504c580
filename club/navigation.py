"""Menu entries. Each app lists its own in `menu.py`."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

from django.urls import reverse


class MenuSection(Enum):
    REALM = "Realm"
    CLUB = "Club"
    OFFICE = "Marshall’s office"
    ACCOUNT = "You"


_reverse = cache(reverse)


@dataclass(frozen=True)
class Link:
    label: str
    route: str
    section: MenuSection
    args: tuple[int | str, ...] = ()
    in_bar: bool = False
    """Also shown in the top bar, which has room for three or four on a phone."""

    @property
    def url(self) -> str:
        return _reverse(self.route, args=self.args)
