import re

import pytest
from django.urls import reverse

from realm.casebook import expectations, rulings, runner, telling, wording
from realm.casebook.steps import VERBS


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
    assert {*rulings.ids(), *re.findall(r'href="#([^"]+)"', page)} <= set(anchors)
    b2 = page.split('id="B2"')[1].split("</article>")[0]
    assert "A tower is paid for at once and stands after two events." in b2
    assert reverse("realm:rules_case", args=["build-01"]) in b2
    assert not re.search(r"\*|`|\w_\w", re.sub(r"<[^>]*>", "", page))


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
    assert re.search(r"Avalon declares war, for C1\..*Refused: no route", page)
    assert "At B1, the bouts go to Avalon, Borea and Borea." in page
    assert "B1 belongs to Borea; nobody is at war." in page
    assert client.get(reverse("realm:rules_case", args=["war-99"])).status_code == 404


def test_every_case_can_be_told_with_no_raw_name():
    assert wording.VERBS.keys() == VERBS.keys()
    assert wording.FACTS.keys() == set(expectations.KEYS)
    for case in runner.own_cases():
        told = " ".join([*telling.setting(case), *map(telling.step, case["steps"])])
        assert not re.search(r"[_{}\[\]]|None|True|False", told), case["case"]
