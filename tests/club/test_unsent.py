"""A sign-in or a CSRF token that has run out costs nothing that was typed."""

import re

import pytest
from django.test import Client

from club.models import Event, Player
from tests.club.helpers import form_in, send
from tests.factories import EventFactory

PASSWORD = "a long enough secret"


@pytest.fixture
def browser(marshall):
    marshall.set_password(PASSWORD)
    marshall.save()
    browser = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    browser.force_login(marshall)
    return browser


def sign_in(browser, page, marshall, password=PASSWORD):
    return send(browser, form_in(page, "Sign in"), username=marshall.username, password=password)


@pytest.mark.parametrize("lost", [["sessionid"], ["sessionid", "csrftoken"]])
def test_a_form_is_kept_through_signing_in_and_sent_only_by_a_tap(browser, marshall, lost):
    form = form_in(browser.get("/players/new/"), "Add")
    for cookie in lost:
        del browser.cookies[cookie]

    asked = send(browser, form, name="Wren <b>", contact="by raven")
    offered = sign_in(browser, sign_in(browser, asked, marshall, "a slip"), marshall)

    assert "<dd>Wren &lt;b&gt;</dd>" in offered.text
    assert not Player.objects.exists()
    for _ in range(2):
        send(browser, form_in(offered, "Send it"))
    assert [(player.name, player.contact) for player in Player.objects.all()] == [
        ("Wren <b>", "by raven")
    ]


def test_a_button_never_ends_on_a_405_and_still_checks_what_it_showed(browser, marshall):
    event = EventFactory()
    button = form_in(browser.get(f"/events/{event.pk}/"), "Rain it out")
    del browser.cookies["sessionid"]
    Event.objects.update(name="The Siege")

    offered = sign_in(browser, send(browser, button), marshall)
    changed = send(browser, form_in(offered, "Send it"))

    assert "This has changed" in changed.text
    assert send(browser, form_in(changed, "Confirm")).status_code == 200
    assert Event.objects.get().cancelled


def test_a_form_that_is_older_than_the_sign_in_is_offered_again(browser, marshall):
    form = form_in(browser.get("/players/new/"), "Add")
    sign_in(browser, browser.get("/sign-in/"), marshall)

    offered = send(browser, form, name="Wren")

    assert not Player.objects.exists()
    send(browser, form_in(offered, "Send it"))
    assert Player.objects.get().name == "Wren"


def test_a_kept_form_survives_signing_in_from_another_tab(browser, marshall):
    form = form_in(browser.get("/players/new/"), "Add")
    del browser.cookies["sessionid"]
    asked = send(browser, form, name="Wren")
    sign_in(browser, browser.get("/sign-in/"), marshall)

    send(browser, form_in(sign_in(browser, asked, marshall), "Send it"))

    assert Player.objects.get().name == "Wren"


def test_a_password_is_never_kept(browser, marshall):
    form = form_in(browser.get("/account/password/"), "Change it")
    del browser.cookies["sessionid"]

    asked = send(browser, form, old_password=PASSWORD, new_password1="never to be seen")
    offered = sign_in(browser, asked, marshall)

    assert "Passwords and files are not kept" in offered.text
    assert not [name for name in form_in(offered, "Send it").fields if "password" in name]


def test_a_form_from_another_site_is_not_offered(browser):
    elsewhere = {"Origin": "https://elsewhere.example"}
    answer = browser.post("/players/new/", {"name": "Wren"}, headers=elsewhere)

    assert answer.status_code == 403
    assert "Wren" not in answer.text


def test_an_admin_form_is_kept_too(browser, marshall):
    form = form_in(browser.get("/admin/magic/spell/add/"), "Save")
    del browser.cookies["sessionid"]

    assert "The Siege" in sign_in(browser, send(browser, form, name="The Siege"), marshall).text


def test_htmx_is_never_given_the_sign_in_page_to_swap_in(client, club):
    answer = client.get("/calendar/", headers={"HX-Request": "true"})

    assert (answer.status_code, answer.text) == (401, "")


@pytest.mark.parametrize("description", ["", '{"entered": 3}'])
def test_without_scripts_a_kept_form_shows_its_text_and_no_ids(browser, marshall, description):
    form = form_in(browser.get("/players/new/"), "Add")
    del browser.cookies["sessionid"]
    typed = {"name": "Wren", "country": "71", "work": "0a" * 8, "as_shown": description}

    offered = sign_in(browser, send(browser, form, **typed), marshall)

    assert re.findall("<dd>(.*?)</dd>", offered.text) == ["Wren"]


def test_going_back_to_a_kept_form_says_that_it_has_been_sent(browser, marshall):
    form = form_in(browser.get("/players/new/"), "Add")
    del browser.cookies["sessionid"]
    offered = sign_in(browser, send(browser, form, name="Wren"), marshall)
    send(browser, form_in(offered, "Send it"))

    page = browser.get(offered.request["PATH_INFO"], follow=True).text

    assert "That has already been sent" in page and "not been sent" not in page
