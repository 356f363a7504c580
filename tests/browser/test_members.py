from datetime import date

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club.members import records
from club.models import Club
from club.viewer import Viewer
from tests.factories import CharacterFactory, EventFactory, UserFactory


def test_the_gate_warns_with_no_signal_until_a_guardian_signs_on_a_phone(marshall, visit, midday):
    Club.objects.update(member_records=True)
    fox = CharacterFactory(player__name="Fox", player__user=UserFactory()).player
    owl = CharacterFactory(player__name="Owl").player
    records.change_record(Viewer(marshall), owl, suspended_until=date(2099, 1, 2))
    officer = visit(marshall, reverse("members:settings"))
    officer.get_by_role("link", name="Add a waiver").click()
    officer.get_by_label("The waiver’s text").fill("I will play safely.")
    officer.get_by_role("button", name="Publish").click()
    expect(officer.get_by_text("2 players have not signed")).to_be_visible()

    event = EventFactory(starts_at=timezone.now())
    gate = visit(marshall, reverse("club:check_in", args=[event.pk]))
    gate.context.set_offline(True)
    gate.get_by_label("Find a player or character").fill("Newt")
    gate.get_by_label("Class").select_option(label="Fighter")
    gate.get_by_role("button", name="Add and check in").click()
    warnings = gate.locator(".warning:visible")
    suspended = "Suspended until 2 Jan 2099 · No waiver"
    expect(warnings).to_have_text(["No waiver", "No waiver", suspended])

    phone = visit(fox.user)
    phone.get_by_role("link", name="Please sign the club’s waiver").click()
    phone.get_by_label("The player’s full real name").fill("Ann Smith")
    phone.get_by_label("The player is a minor").check()
    phone.get_by_label("I have read this waiver").check()
    phone.get_by_role("button", name="Sign the waiver").click()
    expect(phone.get_by_text("A parent or guardian must sign")).to_be_visible()
    phone.get_by_label("The parent or guardian who signs").fill("Mo Smith, 555-0100")
    phone.get_by_role("button", name="Sign the waiver").click()
    expect(phone.get_by_text("There is nothing more to do")).to_be_visible()

    gate.context.set_offline(False)
    expect(gate.locator(f'[data-player="{fox.pk}"] .warning')).to_be_hidden()
    expect(warnings).to_have_text(["No waiver", suspended])
