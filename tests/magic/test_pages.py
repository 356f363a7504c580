import pytest
from django.urls import reverse

from club.viewer import SYSTEM
from magic import demo, selectors
from magic.models import Entry, Incantation
from tests.factories import CharacterFactory, UserFactory

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("name", ["tally", "ledger", "spellbook", "print"])
def test_a_casters_pages_do_not_exist_for_others(client_for, phone, mage, name):
    address = reverse(f"magic:{name}", args=[mage.pk])
    assert phone.get(address).status_code == 200
    assert client_for(UserFactory()).get(address).status_code == 404
    assert phone.get(reverse(f"magic:{name}", args=[10**30])).status_code == 404


def test_a_player_goes_straight_to_their_caster_and_a_referee_chooses(client_for, phone, mage):
    assert phone.get(reverse("magic:casters")).url == reverse("magic:tally", args=[mage.pk])
    CharacterFactory(name="Old Bracken", calling="druid")
    page = client_for(UserFactory(is_referee=True)).get(reverse("magic:casters")).text
    assert "Old Bracken" in page and "3 of 3 left" in page and "Ysolde" not in page


def test_queued_posts_replay_once_at_the_time_tapped(phone, mage, spells, left):
    cast = {"tap": "cast", "spell": spells["Mending"].pk, "at": "2030-06-01T15:00:00.000Z"}
    queue = [cast | {"once": "a"}, cast | {"once": "b"}]
    queue.append({"tap": "reverse", "entry_key": "a", "once": "c"})
    for sent in queue * 2:
        assert phone.post(reverse("magic:tally", args=[mage.pk]), sent).status_code == 302
    assert (Entry.objects.count(), left()) == (3, 11)
    assert "11:00" in phone.get(reverse("magic:ledger", args=[mage.pk])).text


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        ({}, 400, "invalid"),
        ({"tap": "cast", "spell": 10**30}, 400, "invalid"),
        ({"tap": "start_land_event", "in_effect": "\0"}, 400, "invalid"),
        ({"tap": "start_land_event", "in_effect": 10**30}, 400, "invalid"),
        ({"tap": "reverse", "entry": "\0"}, 400, "invalid"),
        ({"tap": "end_land_event", "at": "0001-01-01T00:00+14:00"}, 409, "bad_time"),
        ({"tap": "end_land_event", "at": "9999-12-31T23:59-12:00"}, 409, "no_land_event"),
        ({"tap": "end_land_event", "at": "0001-01-01T00:00"}, 409, "bad_time"),
        ({"tap": "end_land_event", "once": "\0" * 999}, 409, "no_land_event"),
        ({"tap": "cast"}, 409, "incomplete"),
    ],
)
def test_a_bad_tap_says_why_and_writes_nothing(phone, mage, sent, status, code):
    response = phone.post(reverse("magic:tally", args=[mage.pk]), sent)
    assert (response.status_code, Entry.objects.count()) == (status, 0)
    assert f'data-refusal="{code}"' in response.text


def test_a_refusal_links_its_ruling_and_a_fault_is_shown_as_text(phone, mage):
    address = reverse("magic:tally", args=[mage.pk])
    assert '#G3">Ruling G3</a></p>' in phone.post(address, {"tap": "end_land_event"}).text
    assert "Tap: Select a valid choice. &lt;b&gt; is" in phone.post(address, {"tap": "<b>"}).text


def test_an_incantation_is_saved_counted_printed_as_text_and_erased(phone, mage, spells):
    address, spell = reverse("magic:spellbook", args=[mage.pk]), spells["Witchlight"].pk
    phone.post(address, {"spell": spell, "text": "Wake, <b>little</b>\r\nflame"})
    assert "3 of 10 words: 7 to go" in phone.get(address).text
    printed = phone.get(reverse("magic:print", args=[mage.pk]), {"as": "scroll"}).text
    assert "Wake, &lt;b&gt;little&lt;/b&gt;\nflame" in printed
    phone.post(address, {"spell": spell, "text": " "})
    assert not Incantation.objects.exists()


@pytest.mark.parametrize("headers", [{}, HTMX])
@pytest.mark.parametrize("text", ["kept " * 1300, "kept\0"], ids=["too long", "NUL"])
def test_a_refused_incantation_keeps_what_was_typed(phone, mage, spells, text, headers):
    sent = {"spell": spells["Mending"].pk, "text": text}
    page = phone.post(reverse("magic:spellbook", args=[mage.pk]), sent, headers=headers).text
    assert "data-refusal" in page and ">kept" in page
    assert not Incantation.objects.exists()


def test_a_spell_out_of_reach_is_refused_beside_what_was_typed(phone, mage, spells):
    sent = {"spell": spells["Fireball"].pk, "text": "Burn"}
    response = phone.post(reverse("magic:spellbook", args=[mage.pk]), sent, headers=HTMX)
    assert (response["HX-Reswap"], "needs rank 5" in response.text) == ("beforeend", True)


def test_the_demo_finishes_every_page_but_the_last(club):
    cleric = CharacterFactory(calling="cleric", credits=30)
    demo.populate([cleric, CharacterFactory()])
    *done, draft = selectors.spellbook(selectors.casters(SYSTEM).get(), 7)
    assert not any(page.words_short for page in done)
    assert 0 < draft.words_written < draft.words_needed == 80


def test_a_late_repeat_does_not_bring_back_an_old_incantation(phone, mage, spells):
    def save(text, key):
        sent = {"spell": spells["Mending"].pk, "text": text, "once": key}
        return phone.post(reverse("magic:spellbook", args=[mage.pk]), sent)

    for text in ("first", "second", "first"):
        assert save(text, key=text).status_code == 302
    assert "already sent with other details" in save("third", key="first").text
    assert Incantation.objects.get().text == "second"
