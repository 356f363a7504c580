from playwright.sync_api import expect

from tests.factories import UserFactory


def test_a_referee_runs_the_battles_and_the_marshall_closes_the_event(visit, realm_case, marshall):
    scene = realm_case("""
        map: h h h ~ ~ ~
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
        hexes: {B1: {structure: fort}}
        ships: {D1: Borea caravel, E1: Avalon frigate}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - event: {results: {B1: Avalon}}
          - sail: {by: Borea, ship: D1, to: F1}
    """)
    referee = UserFactory(username="rhian", is_referee=True)

    def tap(page, name, within=None):
        with page.expect_navigation():
            (within or page).get_by_role("button", name=name).first.click()

    def record(name):
        with field.expect_response("**/field/taps/"):
            field.get_by_role("button", name=name).click()

    desk = visit(marshall, "/realm/desk/")
    desk.on("dialog", lambda dialog: dialog.accept())
    tap(desk, "Lock now")
    for at in ("B1", "E1"):
        choice = desk.get_by_label(f"Referee at {at}")
        choice.select_option(label="rhian")
        tap(desk, "Assign", choice.locator(".."))

    field = visit(referee, "/realm/battles/")
    field.get_by_role("link", name="Siege at B1").click()
    attackers, defenders = (field.locator(".side").nth(place) for place in (0, 1))
    attackers.get_by_label("In surcoats").fill("6")
    attackers.get_by_label("Allies").fill("7")
    expect(attackers).to_contain_text("May bring 6 allies. That is 1 too many.")
    attackers.get_by_label("Allies").fill("2")
    defenders.get_by_label("In surcoats").fill("4")
    expect(defenders).to_contain_text("May bring 7 allies.")
    defenders.get_by_text("Name who came").click()
    defenders.get_by_label("Find a name").fill("mage")
    expect(defenders.get_by_label("Borea Ranger")).to_be_hidden()
    defenders.get_by_label("Borea Mage").check()
    record("Record the muster")
    assert scene.realm.battles["B1"].musters[1].fighters[0].name == "Borea Mage"
    for bout, winner in enumerate(("Avalon", "Borea", "Avalon"), start=1):
        field.get_by_role("group", name=f"bout {bout}").get_by_label(winner).check()
    record("Record the result")

    field.clock.install()
    field.goto("/realm/battles/E1/")
    hull = field.get_by_role("group", name="Damage to the ship of Borea")
    for _ in range(4):
        hull.get_by_role("button", name="Hit").click()
    hull.get_by_role("button", name="Mending").click()
    field.clock.fast_forward("02:01")
    field.reload()
    expect(hull).to_contain_text("2 of 3 hits, sinking in 2:")
    field.clock.fast_forward("03:00")
    expect(hull).to_contain_text("Sunk")
    field.get_by_role("group", name="Who won").get_by_label("Avalon").check()
    field.get_by_role("group", name="Whose ship sank").get_by_label("Borea").check()
    record("Record the result")

    desk.reload()
    tap(desk, "Confirm")
    expect(desk.locator("#close")).to_contain_text("Avalon took B1 from Borea.")
    tap(desk, "Close the event")
    expect(desk.get_by_role("status")).to_contain_text("was closed")
    assert scene.realm.owner("B1") == scene.id("Avalon")
    assert [ship.asset for ship in scene.realm.ships.values()] == ["frigate"]
