import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from club import attendance
from club.models import CheckIn, Credit, Event, Notice, Player, Tap
from club.selectors import gate
from club.viewer import SYSTEM
from magic import defaults
from magic.models import Entry, Spell
from tests.club.helpers import form_in, send
from tests.factories import CharacterFactory, EventFactory, UserFactory

NOON = datetime(2030, 6, 1, 16, tzinfo=UTC)
HOUR = 3_600_000


@pytest.fixture
def event(club, time_machine):
    time_machine.move_to(NOON)
    return EventFactory(starts_at=NOON, days=2)


@pytest.fixture
def wren(club):
    return CharacterFactory(name="Wren", player__name="Zoë")


@pytest.fixture
def phones(phone_of, referee):
    return phone_of(referee), phone_of(referee)


def check_in(phone, event, character, do="check_in", **more):
    return phone.tap("gate", event.pk, do=do, character=character.pk, **more)


def keep(officer, version):
    uid = Tap.objects.get(verdict="open").uid
    return officer.post(reverse("settle_conflict", args=[uid]), {"keep": version}, follow=True).text


def conflicts(officer):
    return officer.get(reverse("conflicts")).text


def test_a_repeat_is_not_played_again_even_after_an_undo(event, wren, phones):
    first, second = phones
    assert check_in(first, event, wren) == "accepted"
    assert check_in(second, event, wren) == "already_done"
    assert check_in(second, event, wren, "undo") == "accepted"
    assert first.again() == "already_done"
    assert not CheckIn.objects.exists()


def test_a_tap_counts_on_the_day_that_it_was_made(event, wren, phones, time_machine):
    time_machine.move_to(NOON + timedelta(days=1))
    check_in(phones[0], event, wren, envelope={"age": 23 * HOUR})
    assert CheckIn.objects.get().day == NOON.date()


def test_a_tap_is_played_only_as_the_account_that_made_it(event, wren, phones, officer, client):
    phone = phones[0]
    for phone.client in (client, officer):
        assert check_in(phone, event, wren) is None
        assert phone.answer["code"] == "sign_in"
    assert not Tap.objects.exists()


def test_a_player_cannot_work_the_gate(event, wren, phone_of):
    assert check_in(phone_of(UserFactory()), event, wren) == "refused"
    assert not CheckIn.objects.exists()


@pytest.mark.parametrize(("version", "stays"), [("tap", "Finch"), ("record", "Wren")])
def test_the_marshall_keeps_one_of_two_characters(event, wren, phones, officer, version, stays):
    finch = CharacterFactory(name="Finch", player=wren.player)
    check_in(phones[0], event, wren)
    assert check_in(phones[1], event, finch) == phones[1].again() == "conflict"
    assert Notice.objects.get(topic="conflict").user.username == "marshall"
    assert "1 disagreement to settle" in officer.get("/").text
    page = conflicts(officer)
    assert "Zoë is checked in as Wren" in page and "Zoë came as Finch" in page
    keep(officer, version)
    assert CheckIn.objects.get().character.name == Credit.objects.get().character.name == stays
    assert Notice.objects.filter(user=phones[1].user).count() == 1
    assert "Zoë came as Finch" in phones[1].client.get(reverse("field_kit")).text


def test_a_settled_conflict_cannot_be_settled_the_other_way(event, wren, phones, officer):
    check_in(phones[0], event, wren)
    check_in(phones[1], event, CharacterFactory(player=wren.player))
    page = reverse("settle_conflict", args=[Tap.objects.get(verdict="open").uid])
    assert phones[1].client.post(page, {"keep": "tap"}).status_code == 403
    keep(officer, "record")
    assert "already settled" in officer.post(page, {"keep": "tap"}, follow=True).text
    assert CheckIn.objects.get().character == wren


def test_undoing_a_tap_in_conflict_withdraws_it(event, wren, phones):
    finch = CharacterFactory(player=wren.player)
    check_in(phones[0], event, wren)
    check_in(phones[1], event, finch)
    assert check_in(phones[1], event, finch, "undo", undoes=phones[1].last["key"]) == "accepted"
    assert CheckIn.objects.get().character == wren
    assert not Tap.objects.filter(verdict="open").exists()


def test_an_offline_check_in_and_undo_leave_another_phones_check_in(event, wren, phones):
    online, offline = phones
    check_in(online, event, wren)
    check_in(offline, event, wren, envelope={"age": HOUR})
    assert check_in(offline, event, wren, "undo", undoes=offline.last["key"]) == "already_done"
    assert CheckIn.objects.count() == Credit.objects.count() == 1
    assert not Tap.objects.filter(verdict="open").exists()


def test_a_phone_undoes_its_own_check_in(event, wren, phones):
    check_in(phones[0], event, wren)
    assert check_in(phones[0], event, wren, "undo", undoes=phones[0].last["key"]) == "accepted"
    assert not Credit.objects.exists()


def test_an_undo_is_disputed_if_another_phone_checked_them_in_too(event, wren, phones, officer):
    check_in(phones[0], event, wren)
    check_in(phones[1], event, wren)
    assert check_in(phones[0], event, wren, "undo", undoes=phones[0].last["key"]) == "conflict"
    assert CheckIn.objects.exists()
    keep(officer, "tap")
    assert not CheckIn.objects.exists()


@pytest.mark.parametrize(
    ("names", "outcome"), [("undoes", "already_done"), ("shown", "conflict"), ("", "conflict")]
)
def test_a_late_undo_never_takes_back_a_later_check_in(event, wren, phones, names, outcome):
    late, other = phones
    check_in(late, event, wren, envelope={"age": 2 * HOUR})
    first = {"undoes": late.last["key"], "shown": CheckIn.objects.get().pk}
    assert check_in(other, event, wren, "undo", shown=first["shown"]) == "accepted"
    check_in(other, event, wren)
    named = {names: first[names]} if names else {}
    assert check_in(late, event, wren, "undo", envelope={"age": HOUR}, **named) == outcome
    assert CheckIn.objects.count() == Credit.objects.count() == 1


def test_without_scripts_an_undo_takes_back_only_what_was_shown(event, wren, phones, officer):
    check_in(phones[0], event, wren)
    undo = form_in(officer.get(f"/events/{event.pk}/check-in/"), "Undo")
    check_in(phones[0], event, wren, "undo")
    check_in(phones[0], event, wren)
    assert "has been checked in again" in send(officer, undo).text
    assert CheckIn.objects.exists()


def test_a_key_with_other_details_is_refused(event, wren, phones):
    check_in(phones[0], event, wren)
    assert phones[0].again(form=f"do=undo&character={wren.pk}") == "refused"
    assert phones[0].answer["code"] == "key_reused"
    Tap.objects.update(digest="")  # As the first release stored it.
    assert phones[0].again() == "already_done"
    assert CheckIn.objects.exists()


def test_one_walk_up_at_two_gates_is_one_player(event, wren, phones):
    walk_up = {"do": "walk_up", "character_class": wren.character_class_id}
    assert phones[0].tap("gate", event.pk, name="Łukasz", **walk_up) == "accepted"
    assert phones[1].tap("gate", event.pk, name="lukasz", **walk_up) == "conflict"
    assert Player.objects.count() == 2
    assert phones[0].tap("gate", event.pk, name="Łukasz", namesake=1, **walk_up) == "accepted"


def test_a_check_in_after_the_close_waits_for_the_marshall(event, wren, phones, officer):
    Event.objects.update(closed=True)
    assert check_in(phones[0], event, wren) == "conflict"
    assert not Credit.objects.exists()
    keep(officer, "tap")
    assert Credit.objects.get().character == wren
    assert check_in(phones[0], event, CharacterFactory(), closed=1) == "accepted"


def test_a_refusal_reaches_the_marshall_unless_its_sender_saw_it(event, wren, phones, officer):
    Event.objects.update(cancelled=True)
    assert check_in(phones[0], event, wren, envelope={"waited": "false"}) == "refused"
    assert "rained out" not in conflicts(officer)
    assert phones[0].again(waited="true") == "refused"
    assert "rained out" in conflicts(officer)
    assert "rained out" in phones[0].client.get(reverse("field_kit")).text
    assert "Enter it again" in keep(officer, "tap")
    keep(officer, "record")
    assert "rained out" not in conflicts(officer)


def test_an_overspend_that_is_kept_reverses_the_latest_spell(event, phone_of, officer):
    defaults.install()
    mage = CharacterFactory(name="Ysolde", calling="mage", player__user=UserFactory())
    first, second = phone_of(mage.player.user), phone_of(mage.player.user)
    spell = Spell.objects.get(name="Witchlight").pk
    for _ in range(3):
        first.tap("tally", mage.pk, tap="cast", spell=spell)
    assert second.tap("tally", mage.pk, tap="interrupted", spell=spell) == "conflict"
    assert "Ysolde has spent 3 of 3 points" in conflicts(officer)
    keep(officer, "tap")
    assert sorted(e.kind for e in Entry.objects.standing()) == ["cast", "cast", "interrupted"]


def test_the_gate_is_told_who_is_in_and_when_its_roster_is_outdated(event, wren, phones):
    def news(**query):
        return phones[0].client.get(reverse("club:checked_in", args=[event.pk]), query)

    check_in(phones[0], event, wren)
    first, entry = news().json(), event.check_ins.get()
    assert first["present"] == [[wren.player_id, wren.pk, entry.pk]]
    assert phones[0].last["key"] in first["answered"]
    assert news(seen=first["digest"]).status_code == 204

    attendance.check_in(SYSTEM, event, CharacterFactory())
    second = news(seen=first["digest"]).json()
    assert (len(second["present"]), second["version"]) == (2, first["version"])
    attendance.walk_up(SYSTEM, event, name="Newt", character_class=wren.character_class)
    assert news().json()["version"] != first["version"]


def test_a_page_holds_every_tap_that_it_lists(event, wren, phones, monkeypatch):
    roster = gate.roster

    def overtaken(*args):
        lines = roster(*args)
        if not Tap.objects.exists():
            check_in(phones[1], event, wren)
        return lines

    monkeypatch.setattr(gate, "roster", overtaken)
    page = phones[0].client.get(reverse("club:check_in", args=[event.pk])).text
    assert phones[1].last["key"] in page and "✓ Wren" in page


@pytest.mark.parametrize(
    "envelope",
    [
        {"key": "\0"},
        {"page": "nowhere"},
        {"about": "9" * 30},
        {"about": "B1"},
        {"form": "do=check_in&character=%00"},
        {"form": f"do=check_in&character={10**30}"},
        {"form": "do=dance&undoes=%00", "age": 10**400},
        {"form": "&" * 5000},
        {"page": "tally", "form": "tap=cast"},
        {"page": "battle", "about": "B1", "form": "turn=99999999999999999999"},
        {"page": "battle", "about": "B1", "form": "turn=0"},
    ],
)
def test_a_malformed_tap_is_refused_in_words(event, wren, phones, envelope):
    assert check_in(phones[0], event, wren, envelope=envelope) == "refused"
    assert phones[0].answer["message"]


def result(phone, docket, winner, drawn_with="none"):
    bouts = dict.fromkeys(("bout_1", "bout_2"), docket.id(winner))
    return phone.tap("battle", "B1", do="result", turn=1, drawn_with=drawn_with, **bouts)


def test_a_device_may_change_its_own_result_but_not_anothers(docket, phones, phone_of, officer):
    first, second = phones
    assert result(first, docket, "Avalon") == result(first, docket, "Borea") == "accepted"
    assert result(second, docket, "Borea") == "already_done"
    assert result(first, docket, "Avalon") == "accepted"
    assert result(phone_of(first.user), docket, "Borea") == "conflict"
    page = conflicts(officer)
    assert "Avalon won 2–0" in page and "Borea won 2–0" in page
    keep(officer, "tap")
    assert docket.realm.battles["B1"].outcome.winner == docket.id("Borea")


def test_two_devices_may_count_a_side_each_but_not_one_side_twice(docket, phones):
    def count(phone, side, heads):
        return phone.tap(
            "battle", "B1", do="muster", turn=1, **{f"surcoats_{docket.id(side)}": heads}
        )

    first, second = phones
    assert count(first, "Avalon", 5) == count(second, "Borea", 4) == "accepted"
    assert count(first, "Avalon", 6) == "accepted"
    assert count(first, "Borea", 3) == "conflict"


def test_a_late_result_that_is_kept_corrects_the_closed_event(docket, phones, officer):
    docket.then("[{event: {results: {B1: Borea, F1: Cymru}}}]")
    assert result(phones[0], docket, "Borea") == "already_done"
    assert result(phones[1], docket, "Avalon") == "conflict"
    assert "this is a correction" in conflicts(officer)
    keep(officer, "tap")
    assert docket.realm.owner("B1") == docket.id("Avalon")


def test_an_officer_who_plays_learns_nothing_of_a_rivals_search(
    docket, phones, playing_deputy, client_for, officer, django_assert_max_num_queries
):
    phones[0].tap("battle", "F1", do="result", turn=1, winner=docket.id("Cymru"))
    assert phones[1].tap("battle", "F1", do="result", turn=1, winner="nobody") == "conflict"
    deputy = client_for(playing_deputy)
    for page in ("/", reverse("realm:desk")):
        assert "to settle" not in deputy.get(page).text
        with django_assert_max_num_queries(12):
            assert "1 disagreement to settle" in officer.get(page).text
    assert not re.search(r"\bF1\b", conflicts(deputy))
    assert "Land Search at F1" in conflicts(officer)
    assert not re.search(r"\bF1\b", deputy.get("/admin/club/tap/").text)
    assert "Land Search at F1" in officer.get("/admin/club/tap/").text
    assert not Notice.objects.filter(user=playing_deputy).exists()
    assert "There is no such conflict" in keep(deputy, "tap")


def test_only_its_referee_can_send_a_battles_result(docket, phone_of):
    stranger = phone_of(UserFactory(is_referee=True))
    assert result(stranger, docket, "Avalon") == "refused"
    assert stranger.answer["code"] == "no_such_battle"


def test_each_account_is_given_its_own_pages_to_keep(docket, referee, playing_deputy, client_for):
    def battles(user):
        pages = client_for(user).get(reverse("field_plan")).json()["pages"]
        return [page.split("/")[-2] for page in pages if "battles" in page]

    assert battles(referee) == ["B1", "F1"]
    assert battles(playing_deputy) == ["B1"]
    assert battles(docket.liaisons["Cymru"]) == battles(None) == []
