"""The demo's front page, its join link, and sign-ups that wait for approval."""

import io
from random import Random

from PIL import Image, ImageDraw, ImageOps

from club import pictures
from club.front_door import editing
from club.front_door.forms import PICTURE_SIDE
from club.models import CharacterClass, Player, SignUp, User
from club.viewer import Viewer

WELCOME = """\
We meet every other week to fight with padded swords, cast spells and argue over borders. \
Some of us have played for ten years, and some started last month.

Between events, our countries build castles, send out ships and declare wars. \
Every one of those wars is settled on the field, and you can fight in one on your first day."""
FIRST_DAY = """\
Wear clothes that you can run in, and bring water. We lend you a sword and a tunic.
Find the gate under the red banner, and give your name. Your first day is free.
A referee shows you how to fight safely, which takes about ten minutes.
Join the first battle. Afterwards, stay for lunch and meet the countries."""
LINKS = """\
Our photos https://example.org/photos
Our chat https://example.org/chat
Write to us mailto:hello@example.org"""


def populate(marshall: User) -> None:
    actor = Viewer(marshall)
    editing.change_front_page(
        actor,
        tagline="Foam swords, real friends and a war for the whole map. Newcomers are welcome.",
        welcome=WELCOME,
        first_day=FIRST_DAY,
        links=LINKS,
        picture=pictures.encode(_castle_at_sunset(), PICTURE_SIDE),
        picture_description="A castle on a wooded hill at sunset",
        shows_events=True,
        shows_join_link=True,
    )
    editing.renew_join_link(actor)
    veteran = Player.objects.filter(user=None)[0]
    for name, calling in ((veteran.name, ""), ("Tamsin Reed", "ranger"), ("Odo", "fighter")):
        SignUp.objects.create(
            name=name,
            username=name.lower().replace(" ", "."),
            password=marshall.password,
            has_played=not calling,
            character_class=CharacterClass.objects.filter(key=calling).first(),
        )


def _castle_at_sunset() -> bytes:
    """Drawn here, so that the project ships no photograph. Scaling it down smooths its edges."""
    size, dice = (2400, 1700), Random(4)
    fade = Image.linear_gradient("L").resize(size)
    sky = ImageOps.colorize(fade, "#4a3560", "#fbe3a0", mid="#e98a5a", midpoint=90, whitepoint=170)
    draw = ImageDraw.Draw(sky)
    draw.circle((640, 930), 190, "#fff1c4")
    draw.ellipse((-900, 1010, 1100, 2100), "#b96a5c")
    draw.ellipse((500, 1060, 3300, 2300), "#96504f")
    stone = "#4d2a38"
    for left, top, width in (
        (1230, 760, 560),
        (1170, 620, 150),
        (1700, 620, 150),
        (1405, 470, 210),
    ):
        draw.rectangle((left, top, left + width, 1100), stone)
        for x in range(left, left + width, 60):
            draw.rectangle((x, top - 34, x + 30, top), stone)
        draw.rounded_rectangle(
            (left + width / 2 - 13, top + 70, left + width / 2 + 13, top + 135), 13, "#fbd27a"
        )
    draw.line((1510, 470, 1510, 270), stone, 9)
    draw.polygon((1514, 272, 1690, 312, 1514, 356), "#a3261e")
    draw.ellipse((560, 990, 2500, 2300), stone)
    for ground, colour, height in ((1480, "#35202e", 200), (1700, "#1f1420", 300)):
        draw.rectangle((0, ground, *size), colour)
        for x in range(0, size[0], height // 4):
            tip = ground - height * dice.uniform(0.5, 1.2)
            draw.polygon((x - height / 4, ground, x, tip, x + height / 4, ground), colour)
    file = io.BytesIO()
    sky.save(file, "JPEG", quality=95)
    return file.getvalue()
