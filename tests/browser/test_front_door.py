from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club import attendance
from club.models import Player
from club.viewer import SYSTEM
from harchaon.demo import front_door
from tests.factories import CharacterFactory, EventFactory


def test_a_newcomer_joins_from_the_front_page_and_is_approved_with_others(visit, marshall):
    CharacterFactory(player__name="Wren")
    front_door.populate(marshall)
    phone = visit(None)
    phone.get_by_role("link", name="Join the club").click()
    phone.get_by_label("The name you go by").fill("Mira Stone")
    phone.get_by_label("your first class").select_option(label="Mage")
    phone.get_by_label("Username").fill("mira")
    for field in phone.get_by_label("Password").all():
        field.fill("a long way to walk")
    phone.get_by_role("button", name="Sign up").click()
    expect(phone.get_by_text("Thank you for signing up")).to_be_visible()

    officer = visit(marshall, reverse("club:sign_ups"))
    officer.get_by_label("Tick all").check()
    officer.get_by_role("button", name="Approve those ticked").click()
    expect(officer.get_by_text("You approved 4 sign-ups")).to_be_visible()
    phone.reload()
    expect(phone.get_by_role("link", name="Sign in as mira")).to_be_visible()


def test_the_gate_asks_about_a_walk_up_with_a_checked_in_name_even_offline(visit, marshall, midday):
    event = EventFactory(starts_at=timezone.now())
    attendance.check_in(SYSTEM, event, CharacterFactory(player__name="Wren"))
    gate = visit(marshall, reverse("club:check_in", args=[event.pk]))
    gate.get_by_text("Add a new player").click()
    gate.context.set_offline(True)
    gate.locator("#walk-up [name=name]").fill("wren")
    gate.get_by_label("Class").select_option(label="Mage")
    gate.get_by_role("button", name="Add and check in").click()
    expect(gate.get_by_text("wren is already checked in. Is this another person?")).to_be_visible()
    expect(gate.locator("#present")).to_have_text("1")
    gate.get_by_label("This is another person").check()
    gate.get_by_role("button", name="Add and check in").click()
    expect(gate.locator("#present")).to_have_text("2")
    gate.context.set_offline(False)
    expect(gate.locator("#roster > li")).to_have_count(2)
    assert Player.objects.count() == 2
