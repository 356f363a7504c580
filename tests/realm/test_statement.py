from club.viewer import Viewer
from realm import store
from realm.rules.building import Build
from realm.rules.money import SendMoney
from realm.selectors import statement
from realm.selectors.statement import Statement
from tests.realm.small_realm import play, settle


def test_each_line_says_why_and_carries_the_balance_on_any_page(club):
    aster, bryn = settle()
    play(Build(country=aster.id, asset="tower", at="A1"))
    play(SendMoney(country=bryn.id, to=aster.id, stones=1_000))
    lines = Statement(Viewer(aster.liaison), aster.id)

    assert [(line.why, line.change, line.balance) for line in lines.oldest_first()] == [
        ("Founding grant", 75_000, 75_000),
        ("Building: Tower at A1", -12_500, 62_500),
        ("Bryn sent 1,000 stones to Aster", 1_000, 63_500),
    ]
    assert (len(lines), [line.balance for line in lines[1:2]]) == (3, [62_500])
    assert lines[:1][0].balance == store.load().countries[aster.id].coffers


def test_a_rival_reads_neither_the_lines_nor_the_certificates(club):
    aster, bryn = settle()
    number = play(SendMoney(country=bryn.id, to=aster.id, stones=1_000)).id
    rival = Viewer(bryn.liaison)

    assert Statement(rival, aster.id).oldest_first() == []
    assert statement.certificate(rival, aster.id, number) is None
    assert statement.certificate(rival, bryn.id, number).receiver.name == "Aster"
