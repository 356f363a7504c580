"""The club that `serve --demo` shows. It lives in a data folder of its own."""

from dataclasses import dataclass

from django.db import transaction

from club.models import Club
from harchaon.hub.setup import open_club

PASSWORD = "harchaon-demo"


@dataclass(frozen=True)
class SignIn:
    role: str
    username: str
    password: str = PASSWORD


MARSHALL = SignIn("Land Marshall", "marshall")


@transaction.atomic
def ensure() -> list[SignIn]:
    """Builds the demo club, whole or not at all, unless it is there. Returns its sign-ins."""
    if not Club.objects.exists():
        open_club(
            name="Shire of Harchaon Hill",
            time_zone="America/New_York",
            username=MARSHALL.username,
            password=MARSHALL.password,
        )
    return [MARSHALL]
