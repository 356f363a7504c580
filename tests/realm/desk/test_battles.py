import pytest
from django.urls import reverse

from club import attendance
from club.models import Character, JournalEntry, Office
from club.viewer import SYSTEM
from realm.rules.docket import AssignReferee
from realm.rules.overrides import OverrideRest
from realm.rules.records import Outcome
from realm.rules.relics import SaveRelic
from tests.factories import CharacterFactory, UserFactory


def url(at):
    return reverse("realm:battle", args=[at])


def send(client, at, do, **fields):
    return client.post(url(at), {"do": do, "turn": 2, "drawn_with": "none", **fields})


@pytest.fixture
def whistle(client_for, referee):
    return client_for(referee)


@pytest.fixture
def ids(busy):
    return [busy.id(name) for name in ("Avalon", "Borea", "Cymru", "Dunland")]


def test_a_referee_sees_the_ground_of_each_battle_and_only_their_own(busy, whistle, client_for):
    assert "The Fort" in whistle.get(url("B1")).text
    assert "Bog trolls" in whistle.get(url("F1")).text
    assert 'data-hits="4" data-minutes="5"' in whistle.get(url("I1")).text
    other = client_for(UserFactory(is_referee=True))
    assert [other.get(url(at)).status_code for at in ("F1", "Z9")] == [404, 404]
    assert other.get(reverse("realm:battles")).context["rows"] == []
    assert len(whistle.get(reverse("realm:battles")).context["rows"]) == 3


def test_a_liaison_reads_its_own_battle_without_the_monsters(busy, client_for, ids):
    liaison = client_for(busy.liaisons["Cymru"])
    page = liaison.get(url("F1")).text
    assert "Led by Robin" in page
    assert "Bog trolls" not in page and 'name="do"' not in page
    assert send(liaison, "F1", "result", winner=ids[2]).status_code == 403
    assert liaison.get(url("B1")).status_code == 404


def test_an_officer_who_plays_runs_a_war_but_not_a_rivals_search(playing_deputy, client_for):
    deputy = client_for(playing_deputy)
    assert "Record the muster" in deputy.get(url("B1")).text
    assert deputy.get(url("F1")).status_code == 404


def test_an_officer_who_plays_cannot_referee_their_way_to_the_monsters(busy, client_for, ids):
    user = UserFactory(office=Office.DEPUTY, liaison_for_id=ids[2])
    deputy = client_for(user)
    refused = send(deputy, "F1", "referee", referee=user.pk).text
    assert "another referee" in refused and "Bog trolls" not in refused
    assert send(deputy, "B1", "referee", referee=user.pk).status_code == 302


def test_a_broken_limit_needs_an_officers_reason_and_then_stands(busy, whistle, officer, ids):
    a, b = ids[:2]
    heads = {f"surcoats_{a}": 6, f"allies_{a}": 2, f"surcoats_{b}": 4, f"allies_{b}": 8}
    refused = send(whistle, "B1", "muster", reason="Mine is ignored", **heads)
    assert refused.status_code == 422
    assert "Borea may bring 7 allies" in refused.text and 'value="8"' in refused.text
    send(officer, "B1", "muster", reason="Both sides agreed", **heads)
    assert send(whistle, "B1", "muster", **heads).status_code == 302
    assert [m.override for m in busy.realm.battles["B1"].musters] == ["Both sides agreed"] * 2


@pytest.mark.parametrize(
    ("counts", "error"),
    [({}, "Count at least one"), ({"allies": 2}, "surcoats too"), ({"surcoats": 10**30}, "10000")],
)
def test_a_muster_that_makes_no_sense_is_refused(whistle, ids, counts, error):
    fields = {f"{name}_{ids[0]}": heads for name, heads in counts.items()}
    assert error in send(whistle, "B1", "muster", **fields).text


def test_bouts_must_make_a_best_of_three(busy, whistle, ids):
    a, b = ids[:2]
    assert "second bout" in send(whistle, "B1", "result", bout_1=a, bout_2=b).text
    assert "none left out" in send(whistle, "B1", "result", bout_1=a, bout_3=a).text
    assert "not both" in send(whistle, "B1", "result", bout_1=a, bout_2=a, absent=b).text
    send(whistle, "B1", "result", absent=a)
    assert busy.realm.battles["B1"].outcome.winner == b


def test_a_search_and_a_sea_battle_record_what_decides_them(busy, whistle, ids):
    c, d = ids[2:]
    send(whistle, "F1", "result", winner="nobody", **{f"leader_{c}": "escaped"})
    send(whistle, "I1", "result", winner=d, prize_at="J1")
    assert busy.realm.battles["F1"].outcome == Outcome(escaped=(c,))
    assert busy.realm.battles["I1"].outcome == Outcome(winner=d, prize_at="J1")


def test_a_form_from_another_event_is_refused(busy, whistle):
    assert send(whistle, "B1", "postpone", turn=1).status_code == 409
    assert busy.realm.battles["B1"].outcome is None


def test_a_late_result_does_not_overwrite_a_newer_one_unasked(busy, whistle, officer, ids):
    a, b = ids[:2]
    send(officer, "B1", "result", bout_1=a, bout_2=a)
    assert send(whistle, "B1", "result", bout_1=a, bout_2=a).status_code == 302
    assert "has changed" in send(officer, "B1", "confirm").text
    late = send(whistle, "B1", "result", bout_1=b, bout_2=b)
    assert "It now says: Avalon won" in late.text
    send(whistle, "B1", "result", bout_1=b, bout_2=b, drawn_with=late.context["row"].drawn_with)
    assert busy.realm.battles["B1"].outcome.winner == b


def test_a_double_tap_acts_once(busy, whistle):
    answers = [send(whistle, "B1", "postpone", once="k").status_code for _ in range(2)]
    assert answers == [302, 302]
    assert JournalEntry.objects.filter(kind="realm.report_result").count() == 1


def test_a_relic_stays_with_its_wielder_and_can_be_claimed(busy, whistle, ids):
    a, b = ids[:2]
    horn = busy.run(SaveRelic(name="The Horn")).id
    result = {"bout_1": a, "bout_2": a, "relics_claimed": horn}
    assert "Only a relic that was wielded" in send(whistle, "B1", "result", **result).text
    send(whistle, "B1", "wield", relic=horn, wielder="Bran", side=b)
    assert "stays with Bran" in send(whistle, "B1", "wield", relic=horn, wielder="Al", side=a).text
    send(whistle, "B1", "result", **result)
    assert busy.realm.battles["B1"].outcome.relics_claimed == (horn,)
    send(whistle, "B1", "unwield", relic=horn)
    assert busy.realm.battles["B1"].relics == ()


def test_a_resting_leader_is_flagged_and_a_stand_in_takes_over(busy, whistle, ids):
    robin, wren = (Character.objects.get(name=name) for name in ("Robin", "Wren"))
    busy.run(OverrideRest(country=ids[2], player=robin.player_id, name="R", until=4, reason="x"))
    assert "Choose somebody else to lead" in whistle.get(url("F1")).text
    assert send(whistle, "F1", f"leader_{ids[2]}", leader=robin.pk).status_code == 422
    send(whistle, "F1", f"leader_{ids[2]}", leader=wren.pk)
    assert "Choose somebody else to lead" not in whistle.get(url("F1")).text
    assert send(whistle, "F1", f"leader_{ids[2]}", leader="nobody").url == reverse("realm:battles")
    assert "F1" not in busy.realm.battles


def test_a_second_land_event_and_another_character_are_flagged(busy, whistle, officer, ids):
    came = CharacterFactory(name="Ash")
    played = CharacterFactory(name="Elm", player=came.player)
    attendance.check_in(SYSTEM, busy.next_event(), came)
    busy.run(AssignReferee(at="F1", referee=None))
    send(officer, "F1", "muster", **{f"surcoats_{ids[2]}": 3, f"fighters_{ids[2]}": came.pk})
    send(whistle, "B1", "muster", **{f"surcoats_{ids[0]}": 3, f"fighters_{ids[0]}": played.pk})
    twice = "Elm is also in another Land Event. The limit is one a day."
    other_character = "Elm’s player checked in as Ash."
    assert officer.get(url("B1")).context["flags"] == [twice, other_character]
    # F1 is a search, which only its own referee may know of.
    assert whistle.get(url("B1")).context["flags"] == [other_character]


def test_the_referee_of_a_search_is_warned_of_a_player_who_fought_in_a_war(
    busy, whistle, officer, ids
):
    elm = CharacterFactory(name="Elm")
    attendance.check_in(SYSTEM, busy.next_event(), elm)
    busy.run(AssignReferee(at="B1", referee=None))
    send(officer, "B1", "muster", **{f"surcoats_{ids[0]}": 3, f"fighters_{ids[0]}": elm.pk})
    send(whistle, "F1", "muster", **{f"surcoats_{ids[2]}": 3, f"fighters_{ids[2]}": elm.pk})
    assert "Elm is also in another Land Event" in whistle.get(url("F1")).text


def test_only_an_officer_assigns_a_referee_and_only_one_who_is_able(busy, whistle, officer):
    assert send(whistle, "B1", "referee").status_code == 403
    assert send(officer, "B1", "referee", referee=UserFactory().pk).status_code == 422
    send(officer, "B1", "referee")
    assert busy.realm.battles["B1"].referee is None
