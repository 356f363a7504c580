from dataclasses import dataclass, field

import pytest

from club.viewer import SYSTEM, Viewer
from realm.rules.records import CountryState, Prize
from realm.rules.reference import PrizeKind, Reward
from realm.rules.state import Realm, State, declarations
from realm.rules.visibility import ForNobody, ForOwners, SeenBy, Shown, declared, record
from realm.selectors import sight


@dataclass(frozen=True)
class Undeclared:
    id: int


@record(SeenBy.OWNERS, "country")
class Spy:
    country: Shown[int]
    name: Shown[str]
    password: ForNobody[str]


@record(SeenBy.EVERYONE, "country")
class Embassy:
    country: Shown[int]
    bribe: ForOwners[int] = 0


def viewer_of(country):
    viewer = Viewer(None)
    viewer.liaison_for = country
    return viewer


def realm_of_two():
    realm = Realm(seed="dice")
    for key in (1, 2):
        seat = f"A{key}"
        place = {"capitol": seat, "treasury": seat, "founding": (seat,)}
        realm.put(CountryState(id=key, name=seat, since=1, coffers=500, **place))
        realm.put(Prize(id=seat, country=key, reward=Reward(PrizeKind.HEX), source="ruins"))
    return realm


@pytest.mark.parametrize(
    ("hint", "complaint"),
    [
        (int, "New.part must declare who may see it"),
        (Shown[Undeclared | None], "Undeclared must declare who may see it"),
        (Shown[tuple[Embassy, ...]], "would show the secrets"),
        (Shown[dict[str, int]], "could be changed in place"),
    ],
)
def test_a_record_with_an_unsafe_field_cannot_be_defined(hint, complaint):
    with pytest.raises(TypeError, match=complaint):

        @record(SeenBy.EVERYONE)
        class New:
            part: hint


@pytest.mark.parametrize("hint", [dict[int, Undeclared], Undeclared, int])
def test_the_state_cannot_gain_a_table_or_field_that_declares_nothing(hint):
    @dataclass
    class Larger(State):
        part: hint = field(default_factory=dict if hint == dict[int, Undeclared] else int)

    with pytest.raises(TypeError, match="must declare who may see it"):
        declarations(Larger)


def test_a_new_table_is_shown_as_its_record_declares(monkeypatch):
    monkeypatch.setitem(sight.DECLARATIONS, "spies", declared(Spy))
    monkeypatch.setitem(sight.DECLARATIONS, "embassies", declared(Embassy))
    whole = realm_of_two()
    whole.spies = {key: Spy(country=key, name="Wren", password="owl") for key in (1, 2)}
    whole.embassies = {key: Embassy(country=key, bribe=9) for key in (1, 2)}

    def build(viewer):
        return sight._build(whole, sight._access(viewer, whole))

    seen = build(viewer_of(1))
    assert seen.spies == {1: Spy(country=1, name="Wren", password="")}
    assert [embassy.bribe for embassy in seen.embassies.values()] == [9, 0]
    assert [spy.password for spy in build(SYSTEM).spies.values()] == ["", ""]


def test_what_is_beside_the_declared_state_is_not_copied():
    whole = realm_of_two()
    whole.kept_rolls = {"B2": "a dragon"}
    whole.tell(2, "war", "A secret.")
    seen = sight.visible(viewer_of(1), whole)
    assert (seen.kept_rolls, seen.news, seen.seed) == ({}, [], "")


def test_a_liaison_sees_only_their_own_treasury_coffers_and_prizes():
    seen = sight.visible(viewer_of(1), realm_of_two())
    assert [(c.treasury, c.coffers) for c in seen.countries.values()] == [("A1", 500), ("", 0)]
    assert list(seen.prizes) == ["A1"]


def test_one_view_of_a_frozen_state_never_reaches_another_viewer():
    whole = realm_of_two().frozen()
    seen = sight.visible(viewer_of(1), whole)
    seen.drop(seen.prizes["A1"])
    prizes = [list(sight.visible(viewer_of(key), whole).prizes) for key in (1, 2, None)]
    assert prizes == [["A1"], ["A2"], []]


def test_a_view_follows_the_tables_that_a_later_state_wrote():
    first = realm_of_two().frozen()
    assert list(sight.visible(viewer_of(2), first).prizes) == ["A2"]
    later = first.draft()
    later.change(later.prizes["A2"], country=1)
    later = later.frozen()
    assert later.countries is first.countries
    seen = [sight.visible(viewer_of(key), later) for key in (1, 2)]
    assert [list(each.prizes) for each in seen] == [["A1", "A2"], []]
    assert [[c.coffers for c in each.countries.values()] for each in seen] == [[500, 0], [0, 500]]
    assert first.prizes["A2"].country == 2
