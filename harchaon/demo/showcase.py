"""The demo's banners, mottoes, histories, titles and awards."""

import io
from collections.abc import Callable
from datetime import timedelta
from math import cos, pi, sin
from typing import Any

from django.utils import timezone
from PIL import Image, ImageDraw

from club import pictures
from club.honours.services import grant
from club.models import Character, Country, Picture, User
from club.viewer import Viewer
from realm.forms.country_profile import BANNER_SIDE
from realm.services import country_profiles

GOLD, CREAM = "#e8b93e", "#fdf6e3"
PROFILES: dict[str, dict[str, Any]] = {
    "Aldermoor": {
        "motto": "Deep roots, long memory",
        "leader_title": "Warden of the Moor",
        "history": "Aldermoor began as six friends with one tent between them. They camped under "
        "the alders because every dry place was taken, and have claimed to like it ever since."
        "\n\nWe would rather build a village than burn one. Anybody who can carry a shield or "
        "a kettle is welcome at our fire.",
    },
    "Eastmarch": {
        "motto": "First to see the sun",
        "leader_title": "Queen of the Dawn",
        "history": "Sigrún walked east until the map ran out, and planted her banner there."
        "\n\nEastmarch has never started a quarrel that it did not think was somebody else’s "
        "fault. We drill an hour before the gate opens, and lend armour to every newcomer.",
    },
    "Caer Wyrm": {"motto": "Let it sleep", "leader_title": "Keeper of the Hoard"},
    "Thornhold": {"motto": "Grasp us and bleed"},
    "Ironvale": {"motto": "We mend what we break", "leader_title": "First Hammer"},
}
HONOURS = (
    ("Isolde Vane", "award", "Best Newcomer", "Learned every spell by heart in a month.", 70),
    ("Isolde Vane", "title", "Keeper of the Lantern", "Led the lost patrol home at dusk.", 14),
    ("Bjørn Stonehand", "title", "Champion of the Realm", "Won the midsummer tournament.", 42),
    ("Bjørn Stonehand", "award", "Fair Play", "Called a hit that nobody else had seen.", 28),
    ("Aldith the Kind", "award", "Best Costume", "", 56),
)
"""A character, what their player was granted and why, and how many days ago."""


def populate(marshall: User) -> None:
    banners = {"Aldermoor": _banner("#9c2019", _tree), "Eastmarch": _banner("#1d3461", _sun)}
    for name, words in PROFILES.items():
        country = Country.objects.get(name=name)
        country_profiles.edit(
            Viewer(country.liaisons.first() or marshall),
            country,
            banner=banners.get(name),
            leader=country.members.earliest("pk"),
            key=None,
            **words,
        )
    for character, kind, name, reason, days in HONOURS:
        player = Character.objects.get(name=character).player
        day = timezone.localdate() - timedelta(days)
        grant(Viewer(marshall), player, kind=kind, name=name, reason=reason, granted_on=day)


def _banner(field: str, device: Callable[[ImageDraw.ImageDraw], None]) -> Picture:
    """Drawn here, so that the project ships no picture. Scaling it down smooths its edges."""
    cloth = Image.new("RGB", (1200, 1500), field)
    draw = ImageDraw.Draw(cloth)
    draw.rectangle((40, 40, 1160, 1460), outline=GOLD, width=18)
    device(draw)
    file = io.BytesIO()
    cloth.save(file, "BMP")
    return pictures.encode(file.getvalue(), BANNER_SIDE)


def _tree(draw: ImageDraw.ImageDraw) -> None:
    draw.polygon((555, 650, 645, 650, 660, 1120, 790, 1230, 410, 1230, 540, 1120), CREAM)
    for x, y in ((600, 390), (420, 510), (780, 510), (350, 710), (850, 710), (600, 630)):
        draw.circle((x, y), 165, GOLD, "#9c2019", 14)


def _sun(draw: ImageDraw.ImageDraw) -> None:
    def towards(step: float, reach: int) -> tuple[float, float]:
        return 600 + reach * cos(step * pi / 8), 700 + reach * sin(step * pi / 8)

    for ray in range(16):
        draw.polygon([towards(ray - 0.4, 250), towards(ray, 470), towards(ray + 0.4, 250)], GOLD)
    draw.circle((600, 700), 220, CREAM, GOLD, 24)
