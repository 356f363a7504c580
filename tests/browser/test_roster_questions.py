from playwright.sync_api import expect

from club.models import Character
from tests.factories import CharacterFactory

ROSTER = """Player,Persona,Class,Points,Country,Shoe size
Kit,Oak,Mage,5,Aster,9
Al,Elm,Bard,1,Aster,7
Bo,Ash,Scout,2,Astre,8"""


def test_an_officer_chooses_a_column_answers_a_question_and_makes_a_change(visit, marshall):
    CharacterFactory(player__name="Kit", name="Oak", calling="mage", credits=2)
    page = visit(marshall, "/moving-in/")
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    page.get_by_label("A workbook, or CSV files").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_role("link", name="Change columns").click()
    page.get_by_label("Read “Points” as").select_option("Credits")
    page.get_by_role("button", name="Keep and preview").click()
    expect(page.locator("#columns")).to_contain_text("Left out: “Shoe size”")
    expect(page.get_by_role("button", name="Import it all")).to_have_count(0)
    page.get_by_label("Yes, read it as Aster").check()
    page.get_by_role("button", name="Choose every change").click()
    page.get_by_role("button", name="Import it all").click()
    expect(page.get_by_role("status")).to_contain_text("2 changes to the roster")
    found = Character.objects.with_credits().values_list("name", "credits", "country__name")
    assert sorted(found) == [("Ash", 2, "Aster"), ("Elm", 1, "Aster"), ("Oak", 5, "Aster")]
