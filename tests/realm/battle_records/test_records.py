import pytest
from django.urls import reverse

from club.models import Audience, Club, JournalEntry, MapAudience, Notice, Office, User
from club.refusals import Refusal
from club.viewer import SYSTEM, Viewer
from realm.models import BattleRecord, Dispute, LandEvent
from realm.rules.corrections import Correct
from realm.rules.docket import ReportResult
from realm.rules.records import Outcome
from realm.selectors import battle_records
from realm.selectors.replay import history
from realm.services import disputes
from realm.services.battle_records import record_from_journal
from tests.factories import CharacterFactory, UserFactory


def record(at):
    return BattleRecord.objects.get(at=at, turn=1)


def url(at, name="battle_record", *more):
    return reverse(f"realm:{name}", args=[record(at).pk, *more])


def give_it_to_borea(scene):
    won = Outcome(bouts=(scene.id("Borea"),) * 2)
    scene.run(Correct(entry=history.close_of(1).uid, results={"B1": won}, reason="Misheard"))


def test_a_closed_battle_keeps_a_page_that_its_old_address_leads_to(closed, client_for):
    outsider = client_for(closed.liaisons["Cymru"])
    page = outsider.get(reverse("realm:battle", args=["B1"]), follow=True)
    assert page.redirect_chain == [(url("B1"), 302)]
    for words in ("Avalon won", "Bout 2", "Referee: rhian", "The Horn", "Ulf, for Borea", "Robin"):
        assert words in page.text
    assert "Contest the result" not in page.text
    for linking in (
        reverse("realm:war", args=[record("B1").war]),
        reverse("realm:chronicle", args=[1]),
        reverse("club:event", args=[LandEvent.objects.get(turn=1).event_id]),
    ):
        assert url("B1") in outsider.get(linking).text


def test_a_wars_record_is_as_public_as_the_map(closed, client):
    assert client.get(url("B1")).status_code == 302
    Club.objects.update(map_audience=MapAudience.EVERYONE)
    assert client.get(url("B1")).status_code == 200
    assert client.get(url("F1")).status_code == 302


def test_a_search_answers_a_rival_as_if_there_were_none(closed, client_for, deputy_of_avalon):
    own = client_for(closed.liaisons["Cymru"]).get(url("F1"))
    assert "Cymru won" in own.text
    assert "Bog trolls" not in own.text
    disputes.contest(closed.actor("Cymru"), record("F1").pk, "It was closer")
    for account in (closed.liaisons["Avalon"], deputy_of_avalon):
        rival = client_for(account)
        for path in (url("F1"), url("F1", "contest_battle"), reverse("realm:battle", args=["F1"])):
            assert rival.get(path).status_code == 404
        assert record("F1").pk not in rival.get(reverse("realm:chronicle", args=[1])).text
    assert battle_records.open_disputes(Viewer(deputy_of_avalon)) == []
    disputes.decide(closed.actor(), record("F1").pk, "It stands")
    told = Notice.objects.filter(link=url("F1")).values_list("country", "user")
    assert set(told) == {(closed.id("Cymru"), None), (None, closed.marshall.pk)}


def test_each_side_writes_only_its_own_report_and_the_referee_the_notes(
    closed, client_for, referee
):
    ours = url("B1", "battle_report", closed.id("Borea"))
    assert client_for(closed.liaisons["Avalon"]).post(ours, {"text": "We ran"}).status_code == 403
    borea = client_for(closed.liaisons["Borea"])
    assert borea.post(url("B1", "battle_notes"), {"text": "Unfair"}).status_code == 403
    borea.post(ours, {"text": "A first draft"})
    borea.post(ours, {"text": "We <b>held</b>"})
    page = client_for(referee).post(url("B1", "battle_notes"), {"text": "Clean"}, follow=True)
    assert "We &lt;b&gt;held" in page.text
    assert sorted(record("B1").reports.values_list("text", flat=True)) == [
        "Clean",
        "We <b>held</b>",
    ]


def test_a_dispute_holds_up_no_close_and_ends_in_a_published_decision(locked, client_for, marshall):
    borea, pk = locked.actor("Borea"), record("B1").pk
    with pytest.raises(Refusal, match="no result"):
        disputes.contest(borea, pk, "Too soon")
    locked.run(ReportResult(at="B1", outcome=Outcome(bouts=(locked.id("Avalon"),) * 2)))
    for _ in range(2):
        disputes.contest(borea, pk, "A dead man fought", key="once")
    with pytest.raises(Refusal, match="already contested"):
        disputes.contest(borea, pk, "Again")
    locked.then("[event: {results: {B1: Avalon, F1: Cymru}}]")
    officer, outsider = client_for(marshall), client_for(locked.liaisons["Cymru"])
    assert url("B1", "decide_dispute") in officer.get(reverse("realm:desk")).text
    assert "A dead man" not in outsider.get(url("B1")).text

    officer.post(url("B1", "decide_dispute"), {"decision": "He had been healed"})
    assert "He had been healed" in outsider.get(url("B1")).text
    assert Notice.objects.get(text__contains="healed", audience=Audience.PUBLIC).link == url("B1")
    assert url("B1", "decide_dispute") not in officer.get(reverse("realm:desk")).text
    with pytest.raises(Refusal, match="No dispute"):
        disputes.decide(locked.actor(), pk, "On second thoughts")


def test_an_officer_with_a_side_decides_only_if_no_other_can(closed, deputy_of_avalon, marshall):
    pk = record("B1").pk
    disputes.contest(closed.actor("Borea"), pk, "A dead man fought")
    with pytest.raises(Refusal, match="another officer"):
        disputes.decide(Viewer(deputy_of_avalon), pk, "We won")
    CharacterFactory(player__user=marshall, country_id=closed.id("Borea"))
    assert User.objects.exclude(office=Office.NONE).count() == 2
    disputes.decide(Viewer(deputy_of_avalon), pk, "We won")
    assert Dispute.objects.get().decided_by == deputy_of_avalon


def test_a_correction_shows_on_the_record_and_settles_its_dispute(closed, client_for):
    disputes.contest(closed.actor("Borea"), record("B1").pk, "We won")
    disputes.contest(closed.actor("Cymru"), record("F1").pk, "We lost")
    give_it_to_borea(closed)
    page = client_for(closed.liaisons["Cymru"]).get(url("B1")).text
    for words in ("<strong>Borea won 2–0", "Entered on the day: Avalon won", "Reason: Misheard"):
        assert words in page
    assert Dispute.objects.get(decided_at=None).record.at == "F1"
    assert not record("F1").is_corrected


def test_an_officer_is_told_how_to_hand_over_a_secret_dispute(closed, client_for, marshall):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=closed.id("Cymru"))
    CharacterFactory(player__user=marshall, country_id=closed.id("Avalon"))
    disputes.contest(Viewer(closed.liaisons["Cymru"]), record("F1").pk, "One troll fled")
    assert not battle_records.open_disputes(Viewer(marshall))
    assert "Ask them to reveal" in client_for(deputy).get(url("F1", "decide_dispute")).text


def test_a_battle_that_a_correction_removes_keeps_its_page_and_does_not_count(closed, club):
    declared = JournalEntry.objects.get(kind="realm.declare_war")
    closed.run(Correct(entry=declared.uid, strike=True, reason="Filed by mistake"))
    assert (record("B1").status, record("B1").is_corrected) == ("dropped", True)
    assert not battle_records.of_country(SYSTEM, club, closed.id("Avalon"))
    closed.run(Correct(entry=declared.uid, reason="It was meant"))
    assert battle_records.of_country(SYSTEM, club, closed.id("Avalon")).get() == record("B1")


def test_the_journal_gives_the_same_records_to_a_club_that_had_none(closed):
    give_it_to_borea(closed)
    kept = list(BattleRecord.objects.values())
    BattleRecord.objects.all().delete()
    record_from_journal(closed.realm)
    assert list(BattleRecord.objects.values()) == kept
    assert len(kept) == 2


def test_players_and_countries_have_their_public_battles(closed, club, django_assert_num_queries):
    robin, kept = closed.people["Robin"].player, CharacterFactory().player
    robin.merged_into = kept
    robin.save()
    with django_assert_num_queries(1):
        assert [each.at for each in battle_records.fought_by(SYSTEM, club, kept)] == ["B1"]
    assert not battle_records.fought_by(Viewer(None), club, kept)


def test_a_public_record_calls_people_by_name_and_not_by_username(
    closed, client, marshall, referee
):
    pk = record("B1").pk
    CharacterFactory(player__user=referee, player__name="Rhian Pugh")
    CharacterFactory(player__user=marshall, player__name="Mair Jones")
    disputes.write_report(Viewer(User.objects.get(pk=referee.pk)), pk, None, "Clean")
    disputes.contest(closed.actor("Borea"), pk, "A dead man fought")
    disputes.decide(closed.actor(), pk, "It stands")
    client.force_login(closed.liaisons["Cymru"])
    for path in (url("B1"), reverse("realm_api:battle-records-detail", args=[pk])):
        text = client.get(path).text
        assert (text.count("Rhian Pugh"), text.count("Mair Jones")) == (2, 1)
        assert referee.username not in text


def test_the_api_reads_reports_contests_and_decides(closed, client_for, marshall):
    def post(account, action, **body):
        path = reverse(f"realm_api:battle-records-{action}", args=[record("B1").pk])
        return client_for(account).post(path, body, content_type="application/json")

    borea = closed.liaisons["Borea"]
    listed = client_for(borea).get(reverse("realm_api:battle-records-list")).json()["results"]
    assert [(each["hex"], each["status"]) for each in listed] == [("B1", "fought")]
    assert post(borea, "report", country=closed.id("Borea"), text="We held").status_code == 200
    assert post(borea, "contest", reason=" ").status_code == 400
    assert post(borea, "contest", reason="We won").status_code == 200
    assert post(borea, "decide", decision="We did").status_code == 403
    account = post(marshall, "decide", decision="You did not").json()
    assert account["disputes"][0]["decision"] == "You did not"
    assert account["sides"][1]["report"]["text"] == "We held"
    assert account["sides"][0]["muster"]["allies"] == 1
