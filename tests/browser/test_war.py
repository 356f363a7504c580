"""A war from its declaration to the reverse siege, each step taken on the phone of its role."""

from datetime import timedelta

from django.core.management import call_command
from playwright.sync_api import expect

from tests.browser.phone import bar, follow, home, press, record, says, tap, with_thumb
from tests.factories import EventFactory, UserFactory

REALM = """
map: |
  h h h h
  h h h h
countries:
  Avalon: {land: [A1, A2], coffers: 75000}
  Borea: {land: [D1, C1, B1], coffers: 40000}
steps: []
"""


def test_a_war_runs_from_its_declaration_to_the_reverse_siege(visit, realm_case, marshall):
    scene = realm_case(REALM)
    first = scene.next_event().starts_at
    for week in range(1, 7):
        EventFactory(starts_at=first + timedelta(weeks=week))
    users = (*scene.liaisons.values(), marshall, UserFactory(username="rhian", is_referee=True))
    avalon, borea, desk, field = (with_thumb(visit(user, has_touch=True)) for user in users)

    def fight(battle, *bouts, muster=None):
        bar(desk, "Desk")
        press(desk, "Lock now")
        desk.get_by_label("Referee at").select_option(label="rhian")
        press(desk, "Assign")
        home(field)
        follow(field, battle)
        if muster:
            count_heads(field, *muster)
            (fought,) = scene.realm.battles.values()
            assert tuple((side.surcoats, side.allies) for side in fought.musters) == muster
        for number, winner in enumerate(bouts, start=1):
            field.get_by_role("group", name=f"bout {number}").get_by_label(winner).check()
        record(field, "result")
        bar(desk, "Desk")
        press(desk, "Confirm")
        press(desk, "Close the event")
        says(desk, "was closed")

    bar(avalon, "Map")
    tap(avalon, "B1")
    follow(avalon, "Declare war on Borea")
    says(avalon, "Cost now10,000", "Balance after65,000")
    press(avalon, "Declare war")
    home(borea)
    says(borea, "Avalon declared war on Borea")
    follow(borea, "See the war")
    says(borea, "Avalon is marching on B1, and will attack Borea there at")

    # Against 5 surcoats and 3 allies, 6 surcoats may bring 2 allies.
    fight("Field battle at B1", "Avalon", "Borea", "Avalon", muster=((5, 3), (6, 2)))
    borea.reload()
    says(borea, "Avalon won the battle for B1, 2–1", "Avalon can now press on to another hex")
    expect(borea.get_by_role("link", name="Press on")).to_have_count(0)

    home(avalon)
    says(avalon, "Your move against Borea")
    follow(avalon, "Press on")
    tap(avalon, "C1")
    says(avalon, "Balance after57,500")
    press(avalon, "Press on")
    follow(avalon, "See the war")
    follow(avalon, "Leave an order")
    tap(avalon, "D1")
    press(avalon, "Leave the order")
    says(avalon, "Secret standing order", "If we win, press on to D1")
    borea.reload()
    says(borea, "Avalon is marching on C1")
    expect(borea.get_by_role("main")).not_to_contain_text("D1")

    fight("Field battle at C1", "Avalon", "Avalon")
    borea.reload()
    says(borea, "Avalon took C1 from Borea", "Avalon is marching on D1")
    fight("Field battle at D1", "Avalon", "Avalon")
    # A Castle adds 7 allies to the 2 that even the sides.
    fight("Siege at D1", "Borea", "Avalon", "Avalon", muster=((5, 3), (6, 9)))
    borea.reload()
    says(borea, "Borea is trapped in its Capitol, and earns nothing until it fights its way out")
    home(borea)
    says(borea, "Coffers0", "Avalon sacked the Treasury of Borea, and took 40,000 stones")
    home(avalon)
    says(avalon, f"Coffers{75_000 - 10_000 - 2 * 7_500 + 40_000:,}")

    fight("Reverse siege at D1", "Borea", "Borea")
    home(borea)
    follow(borea, "See the war")
    says(borea, "Borea broke out of its Capitol", "Borea can now counterattack for 2,500")
    press(borea, "End the war")
    says(borea, "The war is over", "Borea has lost: B1, C1")
    call_command("verify")


def count_heads(page, *sides):
    """The defenders bring as many allies as they may."""
    for place, (surcoats, allies) in enumerate(sides):
        side = page.locator(".side").nth(place)
        side.get_by_label("In surcoats").fill(str(surcoats))
        side.get_by_label("Allies").fill(str(allies))
    expect(side).to_contain_text(f"May bring {allies} allies.")
    record(page, "muster")
