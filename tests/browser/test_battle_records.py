from playwright.sync_api import expect

from realm.rules.docket import AssignReferee
from tests.factories import UserFactory

WAR = """
    map: h h h h
    countries: {Avalon: {land: [A1]}, Borea: {land: [C1, D1, B1]}}
    people: {Robin: Borea ranger 3}
    steps:
      - declare_war: {by: Avalon, at: B1}
      - lock: {}
      - muster: {at: B1, attackers: [3, 1], defenders: [4, 0], fighters: [Robin]}
"""


def test_a_contested_result_is_corrected_from_the_desk(realm_case, marshall, visit):
    scene, referee = realm_case(WAR), UserFactory(is_referee=True)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    field = visit(referee, "/realm/battles/B1/")
    expect(field.get_by_role("heading", name="Result")).to_be_in_viewport()
    field.get_by_role("link", name="Back to the battles").click()
    expect(field.get_by_role("heading", name="Battles", exact=True)).to_be_visible()
    scene.then("[event: {results: {B1: Avalon}}]")

    liaison = visit(scene.liaisons["Borea"], "/realm/battles/B1/")
    liaison.get_by_role("link", name="Write a report").click()
    liaison.get_by_label("What happened").fill("We held the ford all afternoon.")
    liaison.get_by_role("button", name="Save").click()
    liaison.get_by_role("link", name="Contest the result").click()
    liaison.get_by_label("Why is the result wrong?").fill("The sides were swapped.")
    liaison.get_by_role("button", name="Send it to the officers").click()
    expect(liaison.get_by_text("Waiting for a decision")).to_be_visible()

    desk = visit(marshall, "/realm/desk/", width=1280)
    desk.get_by_role("link", name="Read the dispute").click()
    desk.get_by_role("link", name="Correct the result").click()
    for bout in desk.get_by_role("radio", name="Borea", exact=True).all()[:2]:
        bout.check()
    desk.get_by_label("Reason").fill("The referee swapped the sides")
    desk.get_by_role("button", name="See what would change").click()
    desk.get_by_role("button", name="Make the correction").click()
    expect(desk.get_by_text("Campaign event 1 was corrected.")).to_be_visible()

    liaison.reload()
    expect(liaison.locator("#result")).to_contain_text("Borea won 2–0")
    expect(liaison.locator("#disputes")).to_contain_text("The referee swapped the sides")
