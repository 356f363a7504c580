import pytest
from django.contrib import admin
from django.urls import reverse

from club.models import (
    Audience,
    CalendarLink,
    Club,
    Delivery,
    MapAudience,
    Notice,
    Receipt,
    Webhook,
)
from club.notices import selectors
from club.services import membership, roles, settings
from club.viewer import Viewer
from tests.factories import CharacterFactory, CountryFactory, UserFactory


def texts(user, club):
    return {notice.text for notice in selectors.inbox(Viewer(user), club)}


def test_each_role_gets_its_own_notices(club, marshall, liaison, tell):
    member = UserFactory()
    tell("public")
    tell("officers", Audience.OFFICERS)
    tell("ours", Audience.COUNTRY, country=liaison.liaison_for)
    tell("theirs", Audience.COUNTRY, country=CountryFactory())
    tell("personal", Audience.USER, user=member)
    assert texts(marshall, club) == {"public", "officers"}
    assert texts(liaison, club) == {"public", "ours"}
    assert texts(member, club) == {"personal"}
    assert texts(None, club) == set()
    club.map_audience = MapAudience.MEMBERS
    assert texts(member, club) == {"public", "personal"}
    liaison.liaison_for = None
    assert texts(liaison, club) == {"public"}


def test_the_headlines_and_a_true_unread_count_take_one_query(
    club, liaison, marshall, tell, django_assert_num_queries
):
    own = tell("Your Tower is finished.", Audience.COUNTRY, country=liaison.liaison_for)
    tell("Avalon claimed H2.")
    notices = [tell(str(number)) for number in range(78)]
    Receipt.objects.create(user=liaison, notice=own)
    Receipt.objects.create(user=marshall, notice=notices[-1])
    with django_assert_num_queries(1):
        news = selectors.headlines(Viewer(liaison), club, ["Avalon"])
    (story,) = news.stories
    assert [(n.text, n.unread) for n in story.own] == [
        ("Avalon claimed H2.", True),
        (own.text, False),
    ]
    assert story.elsewhere == notices[-selectors.OTHER_HEADLINES :]
    assert news.counts == {"unread": 79, "joining": 0}


def test_old_news_is_not_new_to_a_new_member_nor_after_a_new_country_or_role(club, marshall, tell):
    country, officer = CountryFactory(), Viewer(marshall)
    for audience in set(Audience) - {Audience.USER}:
        tell("old", audience, country=country)
    member = UserFactory()

    def unread():
        member.refresh_from_db()
        return {notice.text for notice in selectors.unread(Viewer(member), Club.current())}

    assert unread() == set()
    for audience in set(Audience) - {Audience.USER, Audience.MEMBERS}:
        tell("old", audience, country=country)
    tell("new", Audience.MEMBERS)
    membership.set_country(officer, CharacterFactory(player__user=member), country)
    settings.change_settings(officer, map_audience=MapAudience.MEMBERS)
    roles.set_roles(officer, member, deputy=True, is_referee=False, liaison_for=country)
    tell("later", Audience.COUNTRY, country=country)
    assert unread() & {"old", "new", "later"} == {"new", "later"}


def test_opening_a_notice_marks_only_it_read_and_stays_on_the_site(club, liaison, tell, client_for):
    client, other = client_for(liaison), tell()
    opened = tell("Yours", Audience.USER, user=liaison, link="/map/?at=A1")
    assert "/inbox/read/?next=/map/%3Fat%3DA1" in client.get("/").text
    for onward, reached in (("/map/%3Fat%3DA1", "/map/?at=A1"), ("//elsewhere.test/", "/")):
        assert client.post(f"/inbox/read/?next={onward}", {"notices": opened.uid}).url == reached
    assert list(selectors.unread(Viewer(liaison), club)) == [other]


def test_marking_read_spares_a_notice_that_came_after_the_page(club, liaison, tell, client_for):
    client = client_for(liaison)
    tell()
    seen = tell()
    assert seen.uid in client.get(reverse("club:inbox")).text
    tell("late")
    for through in (seen.uid, seen.uid, "unknown", "\0"):
        assert client.post(reverse("club:mark_read"), {"through": through}).status_code == 302
    liaison.refresh_from_db()
    assert [n.text for n in selectors.inbox(Viewer(liaison), club) if n.unread] == ["late"]


def test_the_inbox_is_paged_and_keeps_text_as_text(liaison, tell, client_for):
    tell("<b>oldest</b>", link="//elsewhere.test/")
    Notice.objects.bulk_create(Notice(audience=Audience.PUBLIC, text="news") for _ in range(60))
    client = client_for(liaison)
    assert "oldest" not in client.get(reverse("club:inbox"), {"page": "x"}).text
    last = client.get(reverse("club:inbox"), {"page": 9**30}).text
    assert "&lt;b&gt;oldest" in last
    assert "elsewhere.test" not in last


def test_the_api_lists_and_marks_only_your_own(liaison, tell, client_for):
    ours = tell(link="/realm/")
    theirs = tell("theirs", Audience.COUNTRY, country=CountryFactory())
    client = client_for(liaison)
    (listed,) = client.get("/api/v1/inbox/").json()["results"]
    assert set(listed) == {"uid", "at", "audience", "topic", "text", "link", "event", "unread"}
    assert (listed["uid"], listed["link"], listed["unread"]) == (ours.uid, "/realm/", True)
    for through, status in [(theirs.uid, 404), ("", 400), (ours.uid, 204)]:
        answer = client.post("/api/v1/inbox/read/", {"through": through}, "application/json")
        assert answer.status_code == status
    assert client.get("/api/v1/inbox/").json()["results"][0]["unread"] is False
    assert client_for(None).get("/api/v1/inbox/").status_code == 401


@pytest.fixture
def admin_list(marshall, client_for):
    def draw(model):
        page = reverse(f"admin:club_{model._meta.model_name}_changelist")
        response = client_for(marshall).get(page)
        assert response.status_code == 200
        return response.text

    return draw


@pytest.mark.parametrize("model", [Notice, Delivery, Receipt])
def test_the_admin_hides_a_rivals_notices_from_a_marshall_who_plays(
    model, marshall, liaison, tell, admin_list
):
    notice = tell("A secret tower", Audience.COUNTRY, country=liaison.liaison_for)
    Delivery.objects.create(notice=notice, user=liaison)
    Receipt.objects.create(notice=notice, user=liaison)
    assert "A secret tower" in admin_list(model)
    CharacterFactory(player__user=marshall, country=CountryFactory())
    assert "A secret tower" not in admin_list(model)


def test_the_admin_shows_no_token(liaison, webhook, admin_list):
    for row in (webhook, CalendarLink.objects.create(user=liaison)):
        assert row.token not in admin_list(type(row))
        assert admin.site.get_model_admin(type(row)).get_object(None, str(row.pk)) is None
    assert not admin.site.get_model_admin(Webhook).lookup_allowed("token__startswith", "s", None)


def test_newest_gives_the_top_of_the_inbox_and_counts_all_that_is_unread(club, liaison, tell):
    for number in range(7):
        tell(str(number))
    top = selectors.newest(Viewer(liaison), club, limit=2)
    assert ([notice.text for notice in top.notices], top.unread, top.more) == (["6", "5"], 7, False)
