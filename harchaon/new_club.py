"""Opening a new club, through a link that works only while there is none."""

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac

from club import defaults as club_defaults
from club import journal
from club.members.records import show_imported_records
from club.models import Club, Office, User
from club.refusals import Refusal
from club.viewer import Viewer
from magic import defaults as magic_defaults
from realm.services import commands


def setup_path() -> str | None:
    """The set-up link's path, or None once there is a club."""
    return None if Club.objects.exists() else reverse("setup", args=[setup_token()])


def setup_token() -> str:
    """It derives from the secret key, so every process of one site agrees on it."""
    return salted_hmac("setup", "", algorithm="sha256").hexdigest()[:32]


@transaction.atomic
def open_club(*, name: str, time_zone: str, username: str, password: str) -> User:
    """Creates the club with each app's starting rows, and returns its Land Marshall."""
    taken = Refusal("already_set_up", "This site already has a club. Sign in instead.")
    if Club.objects.exists():
        raise taken
    try:
        Club.objects.create(pk=1, name=name, time_zone=time_zone)
    except IntegrityError:  # The fixed id makes the second of two concurrent set-ups fail.
        raise taken from None
    marshall = User.objects.create_user(username, password=password, office=Office.MARSHALL)
    club_defaults.install()
    magic_defaults.install()
    commands.open_realm()
    show_imported_records()
    journal.record(Viewer(marshall), "club.open", f"Opened {name}, in the time zone {time_zone}.")
    return marshall
