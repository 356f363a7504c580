import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from club.models import Audience, Delivery, JournalEntry, Office, Webhook
from club.notices import discord, outbox
from club.tasks import deliver_notices
from tests.factories import UserFactory

ADDRESS = "https://discord.com/api/webhooks/123/s3cret-token"


def test_the_marshall_connects_tests_and_disconnects_a_channel(
    channel, marshall, liaison, tell, client_for, caplog
):
    caplog.set_level("DEBUG")
    client = client_for(marshall)
    tell("Old news")
    page = client.post(reverse("club:sending"), {"address": ADDRESS}, follow=True).text
    assert "whoever may see the map" in page
    for _ in range(2):
        client.post(reverse("club:sending_action"), {"action": "test", "once": "tap"})
    tell("Secret", Audience.COUNTRY, country=liaison.liaison_for)
    tell("Office", Audience.OFFICERS)
    tell("Personal", Audience.USER, user=liaison)
    tell("War")
    deliver_notices()
    test, news = channel.posts
    assert test["content"].startswith("A test from Test Shire")
    assert news == {"content": "War", "allowed_mentions": {"parse": []}, "flags": 4}
    assert set(channel.paths) == {"/webhooks/123/s3cret-token?wait=true"}
    tell("Too late")
    outbox.dispatch()
    client.post(reverse("club:sending_action"), {"action": "disconnect"})
    deliver_notices()
    assert len(channel.posts) == 2
    assert JournalEntry.objects.count() == 3
    assert "s3cret" not in f"{page}{list(JournalEntry.objects.values())}{caplog.text}"


def test_only_the_marshall_has_the_page(club, client_for):
    deputy = client_for(UserFactory(office=Office.DEPUTY))
    assert deputy.post(reverse("club:sending"), {"address": ADDRESS}).status_code == 403
    assert deputy.post(reverse("club:sending_action"), {"action": "test"}).status_code == 403


def test_only_discords_own_addresses_are_accepted(marshall, client_for):
    client = client_for(marshall)
    for address in [
        ADDRESS.replace("https", "http"),
        ADDRESS.replace("discord.com", "discord.com.other.test"),
        ADDRESS.replace("discord.com", "discord.com@other.test"),
        ADDRESS.replace("discord.com", "discord.com:8443"),
        ADDRESS.replace("123", "١٢٣"),
        f"{ADDRESS}/../../users",
    ]:
        assert "not a Discord" in client.post(reverse("club:sending"), {"address": address}).text
    assert not Webhook.objects.exists()


def test_markdown_and_mentions_are_escaped():
    assert discord.line("1. **A**\n# [b](c) <@1> @everyone", "https://club.test/") == (
        r"1\. \*\*A\*\* \# \[b\](c) \<\@1\> \@everyone <https://club.test/>"
    )


@given(st.text("a*\\😀", min_size=1, max_size=6), st.integers(1, 2100))
def test_a_line_fits_a_message_and_splits_no_escape(piece, times):
    line = discord.line(piece * times, "https://club.test/")
    assert len(line.encode("utf-16-le")) <= 4000
    shown = re.fullmatch(r"((?:[a😀]|\\[*\\])+)…? <https://club.test/>", line)[1]
    assert (piece * times).startswith(re.sub(r"\\(.)", r"\1", shown))


def test_notices_share_posts_in_order_within_the_length_limit(channel, webhook, tell):
    for letter in "abc":
        tell(letter * 900)
    deliver_notices()
    assert [post["content"] for post in channel.posts] == ["a" * 900 + "\n" + "b" * 900, "c" * 900]


@pytest.mark.parametrize(
    ("answer", "posts"),
    [
        ((429, {"Retry-After": "90"}), "aab"),
        ((429, {"Retry-After": "nan"}), "aab"),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"}), "ab"),
    ],
)
def test_a_rate_limit_is_waited_out(answer, posts, channel, webhook, tell, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    channel.answers.append(answer)
    tell("a" * 1500)
    tell("b" * 1500)
    for seconds in (0, 59):
        time_machine.shift(timedelta(seconds=seconds))
        deliver_notices()
    assert len(channel.posts) == 1
    time_machine.shift(timedelta(seconds=32))
    deliver_notices()
    assert "".join(post["content"][0] for post in channel.posts) == posts
    assert set(Delivery.objects.values_list("state", "attempts")) == {("sent", 1)}


@pytest.mark.parametrize("status", [302, 307, 500])
def test_a_redirect_or_an_error_is_retried_later(status, channel, webhook, tell, time_machine):
    channel.answers.append((status, {"Location": f"{discord.API}/elsewhere"}))
    tell()
    deliver_notices()
    assert len(channel.paths) == 1
    assert Delivery.objects.get().error.startswith("Discord")
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    deliver_notices()
    assert Delivery.objects.get().state == Delivery.State.SENT


def test_a_silent_discord_times_out(channel, webhook):
    channel.answers.append((None, {}))
    assert "did not answer in time" in discord.post(webhook, "War", timeout=0.05).error


def test_a_deleted_webhook_is_never_used_again(channel, webhook, marshall, tell, client_for):
    channel.answers.append((404, {}))
    for _ in range(2):
        tell()
        deliver_notices()
    page = client_for(marshall).post(
        reverse("club:sending_action"), {"action": "test"}, follow=True
    )
    assert len(channel.posts) == 1
    assert "no longer knows this webhook" in page.text
    assert Delivery.objects.get().state == Delivery.State.FAILED


def test_posts_go_to_the_thread_and_name_the_site(channel, marshall, tell, client_for, settings):
    settings.PUBLIC_URL = "https://club.test"
    client_for(marshall).post(reverse("club:sending"), {"address": f"{ADDRESS}?thread_id=45"})
    tell()
    deliver_notices()
    assert channel.paths == ["/webhooks/123/s3cret-token?wait=true&thread_id=45"]
    assert channel.agent.startswith("DiscordBot (https://club.test, ")


@pytest.mark.parametrize(
    ("status", "code", "said"), [(400, 220001, "forum channel"), (404, 10003, "that thread")]
)
def test_a_post_in_the_wrong_place_says_what_to_do(status, code, said, channel, webhook, tell):
    channel.answers.append((status, {}, {"code": code}))
    tell()
    deliver_notices()
    assert said in Delivery.objects.get(state=Delivery.State.FAILED).error
    assert not Webhook.objects.get().revoked
