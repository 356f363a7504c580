import re
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from realm.casebook import expectations, rulings, runner, telling, wording
from realm.casebook.steps import VERBS
from realm.map.drawing import guide
from realm.rules.reference import RULEBOOK
from tests.guards.test_own_figures import (
    RULEBOOK_SAYS,
    WORDS,
    every_figure_changed,
    use,
    words_shown,
)
from tests.plain_words import OFFICERS_WORDS


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}}
        club_coinage: 987654
        house_charts: true
        steps:
          - settings: {search: 4321, founding_criteria: [A <b>banner</b>]}
          - add_asset: {asset: mill, kind: settlement, cost: 4444, events: 1, approval: Council}
    """)


def test_anyone_reads_each_ruling_at_its_anchor_with_its_cases(scene, client):
    page = client.get(reverse("realm:rules")).text
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    assert {*rulings.by_id(), *re.findall(r'href="#([^"]+)"', page)} <= set(anchors)
    b2 = page.split('id="B2"')[1].split("</article>")[0]
    examples = reverse("realm:rules_examples", args=["B2"])
    assert examples in b2
    assert not re.search(r"[*`{}]|\w_\w|\bN\b", re.sub(r"<[^>]*>", "", page))
    listed = client.get(examples).text
    assert "A tower is paid for at once and stands after two events." in listed
    assert reverse("realm:rules_case", args=["build-01"]) in listed


def test_no_line_of_the_rulings_is_lost_in_reading_them():
    items = re.findall(r"^ *- ", rulings.PATH.read_text("utf-8"), re.MULTILINE)
    assert len(items) == sum(1 + len(ruling.points) for ruling in rulings.by_id().values())


def test_members_read_the_rulings_and_their_examples_without_the_officers_words(scene, client):
    page = words_shown(client.get(reverse("realm:rules")))
    examples = [case["about"] for case in runner.own_cases()]
    assert [text for text in (*page.split(". "), *examples) if OFFICERS_WORDS.search(text)] == []


def test_the_guide_and_the_rulings_state_only_the_clubs_figures(scene, client):
    assert RULEBOOK_SAYS.search(words_shown(client.get(reverse("realm:rules"))))
    use(every_figure_changed(scene.realm.settings))
    text = words_shown(client.get(reverse("realm:rules")))
    assert not RULEBOOK_SAYS.findall(text)
    assert not re.search(r"75,000|65,000|7,500", text)
    for own in (
        "A new country starts with 14 hexes and 75,001 ducats.",
        "This route adds up to 26 points, so it takes 4 events.",
        "The fee is 4,322 ducats for a party of up to 4 members",
        "is left with 70,014 ducats each season",
        "The leader may be a member of any country.",
        "The Castle adds 7 allies.",
    ):
        assert own in text
    assert ">4 events<" in client.get(reverse("realm:rules_drawing", args=["march"])).text


@pytest.mark.parametrize("hexes", [1, 13, 200])
def test_each_drawing_is_an_svg_whatever_the_size_of_a_country(hexes):
    for draw in guide.DRAWINGS.values():
        assert ElementTree.fromstring(draw(RULEBOOK.changed(founding_hexes=hexes))).get("viewBox")


def test_a_search_needs_every_word_and_ignores_refusal_codes(club, client):
    def found(query):
        page = client.get(reverse("realm:rules"), {"q": query}).text
        return re.findall(r'ruling" id="(\w+)"', page)

    assert found("RELIC wields") == ["W12"]
    assert "T5" in found("t5")
    assert found("hex_owned") == found("href") == []


def test_an_example_says_which_figures_it_assumes_in_the_clubs_words(scene, client):
    use(scene.realm.settings.changed(**WORDS))
    text = words_shown(client.get(reverse("realm:rules_case", args=["war-01"])))
    assert "Land Search with a basic party 5,000 ducats This club has 4,321 ducats." in text
    assert "stones" not in text


def test_the_clubs_own_figures_are_shown_and_labelled(scene, client):
    page = client.get(reverse("realm:rules")).text
    rows = re.findall(r"<tr>.*?</tr>", page, re.DOTALL)

    def labelled(figure):
        return "House rule" in next(row for row in rows if figure in row)

    assert labelled("4,321") and labelled("4,444") and labelled("Usual income of a mine")
    assert not labelled("10,000") and not labelled("12,500")
    assert "A &lt;b&gt;banner&lt;/b&gt;" in page


def test_only_officers_see_the_coinage_and_nobody_the_charts(scene, client_for):
    def page_for(user):
        return client_for(user).get(reverse("realm:rules")).text

    officers = page_for(scene.marshall)
    assert "987,654" in officers
    assert not any(row.name in officers for row in scene.realm.chart_rows.values())
    assert "987,654" not in page_for(scene.liaisons["Avalon"]) + page_for(None)


def test_a_case_is_told_in_sentences(club, client):
    page = client.get(reverse("realm:rules_case", args=["war-01"])).text
    assert "Avalon was founded on A1, with its Capitol at A1. It has 75,000 stones." in page
    link = re.search(r'Avalon declares war, for C1\..*#(\w+)">This is refused', page)
    assert rulings.by_id()[link[1]].explains("no_route")
    assert "At B1, the bouts go to Avalon, Borea and Borea." in page
    assert "B1 belongs to Borea; nobody is at war." in page
    assert client.get(reverse("realm:rules_case", args=["war-99"])).status_code == 404


def test_every_case_can_be_told_with_no_raw_name():
    assert wording.VERBS.keys() == VERBS.keys()
    assert wording.FACTS.keys() == set(expectations.KEYS)
    for case in runner.own_cases():
        told = " ".join([*telling.setting(case), *map(telling.step, case["steps"])])
        assert not re.search(r"[_{}\[\]]|None|True|False", told), case["case"]
