from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from club.models import Audience, Delivery, JournalEntry, MailSubscription
from club.notices import outbox
from club.tasks import deliver_notices
from harchaon.hosting.mail import settings_for
from tests.factories import CharacterFactory, CountryFactory, UserFactory


@pytest.fixture
def dead_smtp(smtp, monkeypatch):
    """It takes the connection and says nothing."""
    monkeypatch.setattr(outbox, "TIMEOUT", 0.05)
    smtp.fault = "silent"
    return smtp


def test_opting_in_sends_only_what_follows_and_opting_out_stops_it(
    smtp, liaison, tell, client_for, settings
):
    settings.PUBLIC_URL = "https://club.test"
    client = client_for(liaison)
    tell("Old news")
    assert "valid email" in client.post(reverse("club:email"), {"address": "a@b.test\nBcc: c"}).text
    client.post(reverse("club:email"), {"address": "me@club.test"})
    tell("First", link="/realm/wars/")
    tell("Second", Audience.COUNTRY, country=liaison.liaison_for)
    tell("Rival", Audience.COUNTRY, country=CountryFactory())
    deliver_notices()
    deliver_notices()
    (message,) = smtp.messages
    assert (message["To"], message["Subject"]) == ("me@club.test", "Test Shire: 2 new notices")
    assert {"First", "https://club.test/realm/wars/", "Second"} < {
        *message.get_content().splitlines()
    }
    client.post(reverse("club:stop_email"))
    tell()
    deliver_notices()
    assert len(smtp.messages) == 1


def test_without_a_mail_server_nobody_can_opt_in(liaison, client_for):
    response = client_for(liaison).post(reverse("club:email"), {"address": "me@club.test"})
    assert "cannot send e-mail" in response.text
    assert not MailSubscription.objects.exists()


def test_a_notice_cannot_add_a_header(smtp, subscribed, liaison, tell):
    subscribed(liaison)
    tell("Wär\r\nBcc: spy@club.test")
    deliver_notices()
    (message,) = smtp.messages
    assert message["Subject"] == "Test Shire: Wär Bcc: spy@club.test"
    assert message["Bcc"] is None


@pytest.mark.parametrize("change", [{"liaison_for": None}, {"is_active": False}])
def test_rights_are_judged_when_sending(change, smtp, subscribed, liaison, tell):
    subscribed(liaison)
    tell("Secret", Audience.COUNTRY, country=liaison.liaison_for)
    outbox.dispatch()
    type(liaison).objects.filter(pk=liaison.pk).update(**change)
    deliver_notices()
    assert smtp.messages == []
    assert Delivery.objects.get().state == Delivery.State.DROPPED


def test_a_dead_server_is_tried_once_a_run_and_after_discord(
    smtp, subscribed, liaison, marshall, channel, webhook, tell
):
    smtp.fault = "hangs up"
    posts_by_then = []
    smtp.on_connect = lambda: posts_by_then.append(len(channel.posts))
    subscribed(liaison)
    subscribed(marshall)
    tell()
    deliver_notices()
    assert posts_by_then == [1]
    assert Delivery.objects.filter(error__contains="could not be reached").count() == 2


def test_retries_back_off_and_end_where_the_marshall_can_start_them_again(
    dead_smtp, subscribed, liaison, marshall, tell, time_machine, client_for, monkeypatch
):
    time_machine.move_to(timezone.now(), tick=False)
    subscribed(liaison)
    tell()
    waits = []
    for _ in range(8):
        deliver_notices()
        deliver_notices()
        delivery = Delivery.objects.get()
        waits.append((delivery.due_at - timezone.now()).total_seconds() / 60)
        time_machine.move_to(delivery.due_at, tick=False)
    assert waits[:7] == [1, 5, 15, 60, 240, 720, 1440]
    assert (delivery.state, delivery.attempts) == (Delivery.State.FAILED, 8)
    client = client_for(marshall)
    assert "could not be reached" in client.get(reverse("club:sending")).text
    assert "did not go" in client_for(liaison).get(reverse("club:email")).text
    monkeypatch.setattr(outbox, "TIMEOUT", 10)
    dead_smtp.fault = ""
    client.post(reverse("club:sending_action"), {"action": "retry"})
    deliver_notices()
    assert len(dead_smtp.messages) == 1


@pytest.mark.parametrize(("reply", "state"), [(b"550 who?", "failed"), (b"450 later", "waiting")])
def test_a_refused_address_stops_no_other(reply, state, smtp, subscribed, liaison, marshall, tell):
    smtp.refusals[subscribed(liaison)] = reply
    good = subscribed(marshall)
    tell()
    deliver_notices()
    assert [message["To"] for message in smtp.messages] == [good]
    assert Delivery.objects.get(user=liaison).state == state


def test_a_marshall_who_plays_sees_no_failure_of_a_rivals_notice(
    smtp, subscribed, liaison, marshall, tell, client_for
):
    smtp.refusals[subscribed(liaison)] = b"550 who?"
    tell("A secret tower", Audience.COUNTRY, country=liaison.liaison_for)
    deliver_notices()
    assert "A secret tower" in client_for(marshall).get(reverse("club:sending")).text
    CharacterFactory(player__user=marshall, country=CountryFactory())
    assert "No failures" in client_for(marshall).get(reverse("club:sending")).text


def test_a_claim_is_won_once_and_lapses_if_its_worker_dies(
    smtp, subscribed, liaison, tell, time_machine
):
    subscribed(liaison)
    tell()
    outbox.dispatch()
    first, second = list(outbox.due()), list(outbox.due())
    assert (len(outbox.claim(first)), len(outbox.claim(second))) == (1, 0)
    deliver_notices()
    assert smtp.messages == []
    time_machine.move_to(timezone.now() + outbox.LEASE * 2)
    deliver_notices()
    assert len(smtp.messages) == 1


@pytest.mark.django_db(transaction=True)
def test_racing_workers_send_each_notice_once(smtp, subscribed, channel, webhook, tell, liaison):
    addresses = [subscribed(UserFactory(liaison_for=liaison.liaison_for)) for _ in range(5)]
    tell()
    start = Barrier(4)

    def work(_):
        start.wait()
        try:
            deliver_notices()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        list(workers.map(work, range(4)))
    assert sorted(message["To"] for message in smtp.messages) == sorted(addresses)
    assert [post["content"] for post in channel.posts] == ["War is declared."]


def test_email_url_gives_the_usual_port_and_a_sender():
    found = settings_for("smtp+tls://me%40club.test:p%2Fw@mail.test", "")
    assert (found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == (587, True)
    assert (found["DEFAULT_FROM_EMAIL"], found["EMAIL_HOST_PASSWORD"]) == ("me@club.test", "p/w")


@pytest.mark.parametrize("url", ["mail.test", "smtp://", "smtp://u:hunter2@mail.test:x"])
def test_a_bad_email_url_is_named_but_not_quoted(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as error:
        settings_for(url, "")
    assert "hunter2" not in str(error.value)


def test_a_late_repeat_neither_starts_nor_stops_the_mail(smtp, liaison, client_for):
    def send(route, key):
        client_for(liaison).post(reverse(route), {"address": "me@club.test", "once": key})
        return MailSubscription.objects.exists()

    assert send("club:email", "start")
    assert not send("club:stop_email", "stop")
    assert not send("club:email", "start")
    assert send("club:email", "start again")
    assert send("club:stop_email", "stop")
    assert "me@club.test" not in str(JournalEntry.objects.values_list("summary", "payload"))
