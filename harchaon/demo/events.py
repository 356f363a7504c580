"""The demo's event details, replies, battle times and announcements."""

from datetime import time
from itertools import cycle

from club.events.announcements import announce
from club.models import Event, Player, Reply, User
from club.viewer import Viewer
from realm.rules import docket
from realm.services import battle_plans
from realm.storage import store

DETAILS = {
    "place_link": "https://www.openstreetmap.org/#map=15/39.2904/-76.6122",
    "fee": "$5. Your first day is free",
    "description": "Bring water and sturdy shoes. We have weapons and tunics to lend.",
    "schedule": "11:00 Check-in and weapon check\n12:00 Warm-up games\n"
    "13:00 Land battles\n16:00 Clean-up",
}
ANSWERS = ("going", "going", "maybe", "going", "not_going", "going", None)


def populate(today: Event, following: Event) -> None:
    """The `player` account has not replied, so that a visitor can try it."""
    Event.objects.filter(closed=False).update(**DETAILS)
    players = Player.objects.exclude(user__username="player").order_by("pk")
    Reply.objects.bulk_create(
        Reply(
            event=event,
            player=player,
            answer=answer,
            plays_monsters=answer == "going" and place % 9 == 0,
            referees=answer == "going" and place % 11 == 1,
        )
        for event in (today, following)
        for place, (player, answer) in enumerate(zip(players, cycle(ANSWERS)))
        if answer
    )
    marshall = Viewer(User.objects.get(username="marshall"))
    for place, battle in enumerate(docket.battles(store.load())):
        battle_plans.set_time(marshall, today, battle.at, start=time(13 + place % 3))
    announce(marshall, text="We need more monsters next time. Can you help?", event=following)
    liaison = User.objects.get(username="aldermoor")
    text = "Please bring your surcoat, and tell me if you need a lift."
    announce(Viewer(liaison), text=text, country=liaison.liaison_for, event=following)
