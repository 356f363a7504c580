"""A phone that went offline under release 79449e5 sends its taps after the club has upgraded.

The ids are those of the club `every-kind`, whose eighth event is locked. Its battles are a field
battle at H3 (Dunmere, 4, against Corve, 3), a search at B6 (Bryn, 2) and a sea battle at D7
(Aster, 1, against Bryn).
"""

from datetime import UTC, datetime

import pytest

from club.models import Character, CheckIn, User
from magic.models import Entry
from realm.storage.store import load
from tests.databases import site_at
from tests.released import opening

pytestmark = pytest.mark.sqlite

SWORD = "167e8dfbe653ac88"
DUNMERE_WON = "4134298d98eea718"  # What the release's page carried of the result at H3.


def key(number):
    return f"{number:024x}"


@pytest.fixture
def send(tmp_path, django_db_blocker, client, time_machine):
    """`send(page, about, *forms)` sends the Marshall's taps, and checks that each is accepted."""

    def send_all(page, about, *forms):
        for number, form in enumerate(forms):
            envelope = {
                "account": "1-1798193054",
                "key": key(number),
                "device": "d" * 24,
                "page": page,
                "about": about,
                "form": form,
                "label": "A tap",
                "age": 60_000 - 1_000 * number,
                "waited": "true",
            }
            answer = client.post("/field/taps/", envelope).json()
            assert answer["outcome"] == "accepted", (form, answer["message"])
            assert answer.keys() >= {"code", "message", "referred", "received"}

    time_machine.move_to(datetime(2026, 6, 21, 18, tzinfo=UTC))
    with django_db_blocker.unblock(), site_at(tmp_path):
        opening.upgrade("every-kind", tmp_path)
        client.force_login(User.objects.get(pk=1), "django.contrib.auth.backends.ModelBackend")
        yield send_all


def test_taps_at_the_gate(send):
    send(
        "gate",
        "8",
        "do=check_in&day=2026-06-21&character=19",
        "do=check_in&day=2026-06-21&character=20",
        f"do=undo&day=2026-06-21&character=20&undoes={key(1)}",
        "do=undo&day=2026-06-21&character=1",
        "do=walk_up&name=Zo%C3%AB&character_class=7&day=2026-06-21",
        "do=walk_up&name=Zo%C3%AB&character_class=7&day=2026-06-21&namesake=1",
    )
    came = list(CheckIn.objects.filter(event=8).values_list("character__name", flat=True))
    names = ("Ash of Garth", "Elm of Garth", "Ash of Aster", "Zoë")
    assert [came.count(name) for name in names] == [1, 0, 0, 2]


def test_a_paper_sheet_that_is_typed_in_after_the_close(send):
    send("gate", "7", "do=check_in&day=2026-06-07&closed=1&character=19")
    assert CheckIn.objects.filter(event=7, character=19).exists()


def test_taps_on_a_tally(send):
    Character.objects.filter(pk=1).update(character_class=2)  # A Druid, whose spell 9 costs 1.
    shown = "cost=1&words=Barkhide&day=2026-06-21"
    send(
        "tally",
        "1",
        f"tap=cast&spell=9&{shown}",
        f"tap=interrupted&spell=9&{shown}",
        f"tap=reverse&entry=&undoes={key(1)}&{shown}",
        f"tap=start_land_event&in_effect=9&{shown}",
        f"tap=end_land_event&{shown}",
    )
    assert sorted(Entry.objects.values_list("kind", flat=True)) == [
        "cast",
        "end_land_event",
        "in_effect",
        "interrupted",
        "reverse",
        "start_land_event",
    ]


def test_taps_at_a_field_battle(send):
    send(
        "battle",
        "H3",
        "do=muster&turn=8&drawn_with=&surcoats_4=5&allies_4=1&fighters_4=10&surcoats_3=&reason=",
        f"do=wield&turn=8&relic={SWORD}&wielder=Elm&side=4",
        f"do=unwield&turn=8&relic={SWORD}",
        f"do=wield&turn=8&relic={SWORD}&wielder=Yew&side=3",
        f"do=result&turn=8&drawn_with={DUNMERE_WON}&bout_1=3&bout_2=3&relics_claimed={SWORD}",
    )
    battle = load().battles["H3"]
    assert (battle.outcome.bouts, battle.outcome.relics_claimed) == ((3, 3), (SWORD,))
    assert [(m.country, m.surcoats, m.allies) for m in battle.musters] == [(4, 5, 1)]
    assert [wielded.wielder for wielded in battle.relics] == ["Yew"]


def test_taps_at_a_search(send):
    send(
        "battle",
        "B6",
        "do=leader_2&turn=8&leader=6",
        "do=result&turn=8&drawn_with=none&winner=nobody&leader_2=escaped",
    )
    assert load().battles["B6"].outcome.escaped == (2,)
    assert [party.leader.name for party in load().parties.values()] == ["Yew of Bryn"]


def test_taps_at_a_sea_battle(send):
    send(
        "battle",
        "D7",
        "do=postpone&turn=8&drawn_with=none",
        "do=result&turn=8&drawn_with=none&winner=1&sunk=2&prize_at=",
    )
    outcome = load().battles["D7"].outcome
    assert (outcome.winner, outcome.sunk) == (1, (2,))
