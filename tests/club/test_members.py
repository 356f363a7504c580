"""Waivers, members' records, guests and the reports."""

from datetime import date, datetime, time, timedelta

import pytest
from django.urls import reverse

from club import attendance
from club.members import records, reports, selectors, waivers
from club.members.chart import AttendanceChart
from club.models import Character, Club, Event
from club.selectors import calendar, people
from club.services import membership
from club.viewer import Viewer
from magic.selectors import points_of
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory, PlayerFactory, UserFactory


@pytest.fixture
def waiver(officer):
    return waivers.publish(officer, text="I will play safely.", sign_again=False)


@pytest.fixture
def today(club):
    Club.objects.update(member_records=True)
    return calendar.today(club)


@pytest.fixture
def fox(club):
    return CharacterFactory(player__name="Fox", player__user=UserFactory()).player


def lacks_waiver(player):
    return player in selectors.lacking_waiver(Club.current())


def attend(officer, day, *characters, days=1):
    event = EventFactory(starts_at=datetime.combine(day, time(11), Club.current().zone), days=days)
    for character in characters:
        for offset in range(days):
            attendance.check_in(officer, event, character, day=day + timedelta(offset))
    return event


def test_a_club_that_wants_none_of_it_sees_none_of_it(marshall, client_for, fox):
    gate = reverse("club:check_in", args=[EventFactory().pk])
    for path in ("/", gate, reverse("club:players"), reverse("club:player", args=[fox.pk])):
        for user in (marshall, fox.user):
            page = client_for(user).get(path).text.lower()
            assert not [word for word in ("waiver", "dues", "guest", "emergency") if word in page]


def test_a_correction_keeps_signatures_and_a_new_version_can_end_them(officer, waiver, fox):
    waivers.sign(Viewer(fox.user), fox, waiver, name="Ann Smith")
    waivers.publish(officer, text="I will play safely!", sign_again=False)
    assert not lacks_waiver(fox)
    waivers.publish(officer, text="I will play very safely.", sign_again=True)
    assert lacks_waiver(fox)
    assert fox.signatures.get().waiver.text == "I will play safely."
    waivers.stop_asking(officer)
    assert not lacks_waiver(fox)


def test_asking_for_the_waiver_again_counts_the_signatures_that_counted_before(
    officer, waiver, fox
):
    wren = PlayerFactory()
    waivers.sign(officer, wren, waiver, name="Bo Jones")
    second = waivers.publish(officer, text="I will play very safely.", sign_again=True)
    waivers.sign(officer, fox, second, name="Ann Smith")
    waivers.stop_asking(officer)
    waivers.publish(officer, text="I will play very safely!", sign_again=False)
    assert (lacks_waiver(fox), lacks_waiver(wren)) == (False, True)


def test_a_page_left_open_does_not_sign_a_text_that_was_not_read(officer, waiver, fox, client_for):
    client = client_for(fox.user)
    form = form_in(client.get(reverse("members:sign", args=[fox.pk])), "Sign the waiver")
    waivers.publish(officer, text="I give the club my car.", sign_again=True)
    assert "I give the club my car." in send(client, form, name="Ann", agree="on").text
    assert lacks_waiver(fox)
    with refused("waiver_changed"):
        waivers.sign(Viewer(fox.user), fox, waiver, name="Ann")


def test_a_minors_waiver_needs_a_guardian(officer, waiver, fox, today):
    waivers.sign(Viewer(fox.user), fox, waiver, name="Ann")
    records.change_record(officer, fox, is_minor=True)
    assert lacks_waiver(fox)
    with refused("guardian_needed"):
        waivers.sign(Viewer(fox.user), fox, waiver, name="Ann", is_minor=False)
    with refused("guardian_needed"):
        waivers.record_paper(officer, fox, waiver, signed_on=today)
    waivers.record_paper(officer, fox, waiver, signed_on=today, guardian="Mo Smith")
    assert not lacks_waiver(fox)


def test_a_link_signs_once_with_no_account_and_shows_nothing_private(waiver, client, today):
    player = PlayerFactory(real_name="Ann Smith", emergency_contact="Mo 555")
    link = selectors.signing_path(player, waiver)
    assert client.get(link.replace(f"/{player.pk}/", f"/{PlayerFactory().pk}/")).status_code == 404
    page = client.get(link)
    assert "Smith" not in page.text
    assert "Mo 555" not in page.text
    for contact in ("Pat 556", "A stranger"):
        send(
            client,
            form_in(page, "Sign the waiver"),
            name="Ann",
            agree="on",
            emergency_contact=contact,
        )
    player.refresh_from_db()
    assert (player.signatures.count(), player.emergency_contact) == (1, "Pat 556")


def test_a_member_changes_their_emergency_contact_but_not_their_dues(fox, client_for, today):
    client, path = client_for(fox.user), reverse("members_api:member-record-detail", args=[fox.pk])
    assert client.patch(path, {"emergency_contact": "Mo"}, "application/json").status_code == 200
    assert client.patch(path, {"dues_until": "2099-01-01"}, "application/json").status_code == 403
    fox.refresh_from_db()
    assert (fox.emergency_contact, fox.dues_until) == ("Mo", None)


def test_a_suspension_warns_through_its_last_day_and_lifting_it_drops_the_reason(
    officer, marshall, client_for, fox, today
):
    records.change_record(officer, fox, suspended_until=date(2030, 1, 5), suspension_reason="Why")
    club = Club.current()
    warned = selectors.gate_warnings(club, date(2030, 1, 5))
    assert warned == {fox.pk: ["Suspended until 5 Jan 2030"]}
    assert selectors.gate_warnings(club, date(2030, 1, 6)) == {}
    client = client_for(marshall)
    form = form_in(client.get(reverse("members:change_record", args=[fox.pk])), "Save")
    send(client, form, suspended_until="")
    fox.refresh_from_db()
    assert (fox.suspended_until, fox.suspension_reason) == (None, "")


def test_a_guest_whose_name_is_on_the_roster_is_added_only_after_a_warning(
    officer, client_for, today
):
    known, client = CharacterFactory(name="Zoë"), client_for(officer.user)
    form = form_in(client.get(reverse("members:new_guest")), "Add")
    guests = people.players().filter(home_club="West")
    typed = {"name": "zoe", "home_club": "West", "character_class": known.character_class_id}
    asked = send(client, form, **typed)
    assert "zoe is already on the roster" in asked.text and not guests.exists()
    send(client, form_in(asked, "Add"), namesake="on")
    assert guests.count() == 1


def test_a_guest_plays_at_their_honoured_rank_and_joins_no_country(officer, aria, today):
    mage = CharacterFactory(calling="mage", credits=10)
    guest = records.add_guest(
        officer, name="Kay", home_club="West", character_class=mage.character_class, honoured_rank=3
    )
    kay = people.characters().get(player=guest)
    assert people.rank_progress(Club.current(), kay).rank == 3
    pools = points_of([kay, mage], Club.current())
    assert pools[kay.pk].total == pools[mage.pk].total
    for join in (membership.set_country, membership.ask_to_join):
        with refused("guest_in_country"):
            join(officer, kay, aria)
    records.change_record(officer, guest, home_club="")
    membership.set_country(officer, kay, aria)
    assert Character.objects.get(pk=kay.pk).honoured_rank is None
    with refused("guest_in_country"):
        records.change_record(officer, guest, home_club="West")


def test_voters_meet_the_clubs_own_rule_and_a_weekend_counts_once(officer, waiver, today):
    Club.objects.update(vote_events=2, vote_months=6, vote_needs_dues=True, vote_needs_waiver=True)
    day = date(2025, 8, 31)
    ann, bo, cy = (CharacterFactory(player__name=name) for name in ("Ann", "Bo", "Cy"))
    guest = CharacterFactory(player__home_club="West")
    attend(officer, date(2025, 2, 28), bo)
    attend(officer, date(2025, 3, 1), ann, bo, cy, guest, days=2)
    attend(officer, day, ann, cy, guest)
    for player in (ann.player, bo.player):
        records.change_record(officer, player, dues_until=day)
        waivers.record_paper(officer, player, waiver, signed_on=day)
    records.change_record(officer, cy.player, dues_until=day - timedelta(1), suspended_until=day)
    assert {v.player.name: v.obstacles for v in reports.voters(Club.current(), day)} == {
        "Ann": [],
        "Bo": ["Needs 1 more event"],
        "Cy": ["Dues not paid", "No waiver", "Suspended"],
    }


def test_the_reports_count_each_player_once_and_find_who_has_stopped(officer, today):
    ann, bo, guest = CharacterFactory(), CharacterFactory(), CharacterFactory(player__home_club="W")
    attend(officer, today - timedelta(weeks=20), ann, bo, guest, days=2)
    assert reports.absentees(today, weeks=8) == []  # The club has not met since.
    attend(officer, today - timedelta(weeks=1), ann)
    rained_out = attend(officer, today - timedelta(weeks=2), bo)
    Event.objects.filter(pk=rained_out.pk).update(cancelled=True)
    turnouts = reports.turnouts(today, months=12)
    assert [(each.members, each.guests) for each in turnouts] == [(2, 1), (1, 0)]
    tall, short = AttendanceChart.of(turnouts).bars
    assert tall.height == pytest.approx(3 * short.height)
    assert [(a.player, a.events) for a in reports.absentees(today, weeks=8)] == [(bo.player, 1)]


def test_the_api_publishes_signs_warns_and_reports(marshall, client_for, fox, today):
    def call(route, body, *args):
        path = reverse(f"members_api:{route}", args=args)
        return client.post(path, body, "application/json").json()

    def read(route):
        return client.get(reverse(f"members_api:{route}")).json()["results"]

    client = client_for(marshall)
    assert call("waiver", {"text": "Play safely."})["version"] == 1
    assert read("gate-warning-list") == [{"player": fox.pk, "warnings": ["No waiver"]}]
    assert not call("member-record-sign", {"version": 1, "name": "Ann"}, fox.pk)["needs_waiver"]
    calling = fox.characters.get().character_class_id
    details = {"name": "Kay", "home_club": "West", "character_class": calling, "honoured_rank": 4}
    assert list(call("member-record-guests", details)["honoured_ranks"].values()) == [4]
    assert [(row["name"], row["may_vote"]) for row in read("report-voters")] == [("Fox", False)]
