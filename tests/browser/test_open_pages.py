"""Four people play and correct one event, and each acts on a page that has gone out of date.

The figures are worked out from the rulebook, and not copied from the program.
"""

from datetime import timedelta

from django.core.management import call_command
from playwright.sync_api import expect

from tests.browser.phone import bar, follow, home, press, record, says, tap, with_thumb
from tests.factories import EventFactory, UserFactory

# Avalon has won the field at B1, so the siege of Borea's Treasury is the next event's battle.
REALM = """
map: |
  h h h h h h h
  h h h h h h h
countries:
  Avalon: {land: [A1, A2], coffers: 75000}
  Borea: {land: [C1, B1], treasury: B1, coffers: 47500}
  Cymru: {land: [G1, G2], coffers: 75000}
contents: {F1: {monsters: Bog trolls, mine: 2500, ruins: 6000}}
steps:
  - declare_war: {by: Avalon, at: B1}
  - event: {results: {B1: Avalon}}
"""
AVALON = 75_000 - 10_000  # After its declaration of war.
CYMRU = 75_000 - 5_000  # After its search.
LOOT, RUINS = 47_500, 6_000
HEX, MINE, CASTLE_UPKEEP = 5_000, 2_500, 5_000  # A Capitol's City pays for its Castle.


def test_an_event_is_played_and_corrected_from_pages_that_were_left_open(
    visit, realm_case, marshall
):
    scene = realm_case(REALM)
    EventFactory(starts_at=scene.next_event().starts_at + timedelta(weeks=1))
    referee = UserFactory(username="rhian", is_referee=True)
    users = (marshall, referee, referee, scene.liaisons["Avalon"], scene.liaisons["Cymru"])
    desk, siege, search, avalon, cymru = (with_thumb(visit(u, has_touch=True)) for u in users)

    send_a_search(cymru)
    lock_and_assign(desk)
    for page, battle in ((siege, "Siege at B1"), (search, "Land Search at F1")):
        home(page)
        follow(page, battle)

    results_stand(siege, search, avalon, cymru)
    close_after_the_referee_changes_a_result(desk, search)
    assert owners(scene) == ["Avalon", None]
    assert coffers(scene) == [AVALON + LOOT, 0, CYMRU]

    correct_the_search(desk, cymru)
    correct_the_siege_while_avalon_spends_the_loot(desk, avalon)
    assert owners(scene) == ["Borea", "Cymru"]
    assert coffers(scene) == [AVALON, LOOT, CYMRU + RUINS]
    assert not (scene.realm.works or scene.realm.live_wars())

    scene.then("[{settle: {}}]")
    assert coffers(scene) == [
        AVALON + 2 * HEX,
        LOOT + 2 * HEX - CASTLE_UPKEEP,
        CYMRU + RUINS + 3 * HEX + MINE,
    ]
    for page, balance in ((avalon, "75,000"), (cymru, "93,500")):
        home(page)
        says(page, f"Coffers{balance}")
    call_command("verify")


def send_a_search(cymru):
    bar(cymru, "Map")
    tap(cymru, "F1")
    follow(cymru, "Search this hex")
    cymru.get_by_label("Leader", exact=True).select_option(label="Cymru Ranger, rank 3 Ranger")
    says(cymru, f"Balance after{CYMRU:,}")
    press(cymru, "Send the party")


def lock_and_assign(desk):
    bar(desk, "Desk")
    press(desk, "Lock now")
    for at in ("B1", "F1"):
        choice = desk.get_by_label(f"Referee at {at}")
        choice.select_option(label="rhian")
        with desk.expect_navigation():
            desk.locator("form", has=choice).get_by_role("button", name="Assign").click()


def results_stand(siege, search, avalon, cymru):
    """Each liaison's page is older than the result, and has a button that would undo it."""
    home(avalon)
    follow(avalon, "See the war")
    home(cymru)

    won_two_bouts(siege, "Avalon")
    record(siege, "result")
    search.get_by_role("group", name="Who won").get_by_label("Cymru").check()
    record(search, "result")

    for page, button, at in ((avalon, "Stop attacking", "B1"), (cymru, "Call it home", "F1")):
        press(page, button)
        expect(page.locator("body")).to_contain_text(f"The battle at {at} already has a result")
        expect(page.get_by_role("link", name="T8")).to_be_visible()
        expect(page.get_by_role("button", name=button)).to_have_count(0)
    says(avalon, "Avalon won 2–0")


def close_after_the_referee_changes_a_result(desk, search):
    bar(desk, "Desk")
    says(desk, "Cymru has grown", f"took {LOOT:,} stones")

    search.get_by_label("The monsters").check()
    search.get_by_label("Was killed").check()
    record(search, "result")

    press(desk, "Close the event")
    says(desk, "Nothing was done", "the leader of Cymru was killed")
    press(desk, "Confirm")
    says(desk, "Campaign event 2", "was closed")


def correct_the_search(desk, cymru):
    open_correction(desk, "Land Search at F1")
    desk.get_by_role("group", name="Who won").get_by_label("Cymru").check()
    desk.get_by_label("Neither").check()
    preview(desk, "The first result was right")
    for change in ("F1", f"{RUINS:,} stones", "Cymru Ranger"):  # The hex, its prize and a rest.
        expect(desk.locator("#difference")).to_contain_text(change)
    press(desk, "Make the correction")
    says(desk, "Campaign event 2 was corrected")

    home(cymru)
    says(cymru, "The first result was right", f"{RUINS:,} stones")
    press(cymru, "Take it")


def correct_the_siege_while_avalon_spends_the_loot(desk, avalon):
    open_correction(desk, "Siege at B1")
    won_two_bouts(desk, "Borea")
    preview(desk, "The sheets were swapped")
    difference = desk.locator("#difference")
    expect(difference).to_contain_text(f"Avalon{AVALON + LOOT:,}{AVALON:,}")
    expect(difference).not_to_contain_text("Castle at A2")

    bar(avalon, "Map")
    tap(avalon, "A2")
    follow(avalon, "Build a Castle")
    says(avalon, f"Balance after{AVALON + LOOT - 100_000:,}")
    press(avalon, "Declare it")

    press(desk, "Make the correction")
    says(desk, "Nothing was done")
    expect(desk.get_by_label("Reason")).to_have_value("The sheets were swapped")
    expect(difference).to_contain_text(
        "No longer stands for Avalon, campaign event 3: Castle at A2"
    )
    press(desk, "Make the correction")
    says(desk, "Campaign event 2 was corrected")

    home(avalon)
    says(avalon, "No longer stands: Castle at A2", f"Coffers{AVALON:,}")


def open_correction(desk, battle):
    desk.goto("/realm/history/2/")
    follow(desk, "Correct it")
    follow(desk, "Change the result", desk.get_by_role("listitem").filter(has_text=battle))


def preview(desk, reason):
    desk.get_by_label("Reason").fill(reason)
    press(desk, "See what would change")


def won_two_bouts(page, winner):
    for bout in (1, 2):
        page.get_by_role("group", name=f"bout {bout}").get_by_label(winner).check()


def owners(scene):
    names = {country.id: country.name for country in scene.realm.living()}
    return [names.get(scene.realm.owner(at)) for at in ("B1", "F1")]


def coffers(scene):
    return [scene.realm.countries[scene.id(name)].coffers for name in ("Avalon", "Borea", "Cymru")]
