"""The demo's members' records. Every name and number is invented."""

from datetime import timedelta

from django.utils import timezone

from club import attendance
from club.members import records, waivers
from club.models import CharacterClass, Event, Player, User
from club.services.settings import change_settings
from club.viewer import Viewer

WAIVER = """This is a sample, and is not legal advice. Use your club's own words.

I know that this game is played outdoors with padded weapons, and that I could be hurt.

I will follow the safety rules, and stop at once when a referee calls a hold."""
UNSIGNED = {"Isolde", "Tam"}
"""Isolde is the demo's player, so that a visitor can try signing."""


def populate() -> None:
    marshall = Viewer(User.objects.get(username="marshall"))
    today = timezone.localdate()
    change_settings(marshall, member_records=True, vote_needs_dues=True, vote_needs_waiver=True)
    waiver = waivers.publish(marshall, text=WAIVER, sign_again=False)
    players = {player.name: player for player in Player.objects.order_by("pk")}
    for number, (name, player) in enumerate(players.items()):
        records.change_record(
            marshall,
            player,
            email=f"member{number + 1}@example.org",
            emergency_contact=f"Home, 555-01{number:02}",
            dues_until=today + timedelta(days=-20 if number % 6 == 5 else 30 + 9 * number),
        )
        if name not in UNSIGNED:
            guardian = "Her father, 555-0199" if name == "Zoë" else ""
            day = today - timedelta(weeks=30)
            waivers.record_paper(
                marshall, player, waiver, signed_on=day, is_minor=bool(guardian), guardian=guardian
            )
    records.change_record(
        marshall,
        players["Edric"],
        suspended_until=today + timedelta(weeks=3),
        suspension_reason="Ignored a hold twice.",
    )
    _visitors(marshall)


def _visitors(marshall: Viewer) -> None:
    """A guest who came lately, and two members who came early on and then stopped."""
    past = list(Event.objects.filter(closed=True))
    fighter = CharacterClass.objects.get(key="fighter")
    guest = records.add_guest(
        marshall, name="Sir Kay", home_club="Westmere", character_class=fighter, honoured_rank=6
    )
    for event in past[-3:]:
        attendance.check_in(marshall, event, guest.characters.get(), at=event.starts_at)
    for name, last in (("Perrin", 3), ("Lark", 7)):
        first = attendance.walk_up(
            marshall, past[0], name=name, character_class=fighter, at=past[0].starts_at
        )
        for event in past[1:last]:
            attendance.check_in(marshall, event, first.character, at=event.starts_at)
