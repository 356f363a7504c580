import pytest

from realm.rules.money import SendMoney
from realm.selectors import statement
from realm.selectors.statement import Statement


@pytest.fixture
def scene(realm_case):
    return realm_case("{map: h h h, countries: {Aster: {land: [A1, B1]}, Bryn: {land: [C1]}}}")


def test_each_line_says_why_and_carries_the_balance_on_any_page(scene):
    scene.then("""
        - build: {by: Aster, asset: tower, at: B1}
        - send_money: {by: Bryn, to: Aster, stones: 1000}
    """)
    lines = Statement(scene.actor("Aster"), scene.id("Aster"))

    assert [(line.why, line.change, line.balance) for line in lines.oldest_first()] == [
        ("Balance brought forward", 75_000, 75_000),
        ("Building: Tower at B1", -12_500, 62_500),
        ("Bryn sent 1,000 stones to Aster", 1_000, 63_500),
    ]
    assert (len(lines), [line.balance for line in lines[1:2]]) == (3, [62_500])


def test_a_rival_reads_neither_the_lines_nor_the_certificates(scene):
    aster, bryn = scene.ids(["Aster", "Bryn"])
    number = scene.file(SendMoney, "Bryn", to=aster, stones=1_000).id
    rival = scene.actor("Bryn")

    assert Statement(rival, aster).oldest_first() == []
    assert statement.certificate(rival, aster, number) is None
    assert statement.certificate(rival, bryn, number).sink_country.name == "Aster"
