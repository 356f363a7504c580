"""The club that `serve --demo` shows. It lives in a data folder of its own."""

from django.db import transaction

from club.models import Club, User
from harchaon.demo import club_rules, front_door, members, showcase
from harchaon.demo.cast import SIGN_INS, SignIn
from harchaon.demo.story import Story


@transaction.atomic
def ensure() -> list[SignIn]:
    """Builds the demo club, whole or not at all, unless it is there. Returns its sign-ins."""
    if not Club.objects.exists():
        Story.begin().play()
        members.populate()
        front_door.populate(User.objects.get(username="marshall"))
        club_rules.populate(User.objects.get(username="marshall"))
        showcase.populate(User.objects.get(username="marshall"))
    return list(SIGN_INS)
