from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from club import append_only
from club.models import Credit
from club.refusals import Refusal
from club.viewer import Viewer
from magic import checks, selectors
from magic.models import Entry, Spell
from magic.services import tally
from tests.factories import CharacterFactory, UserFactory


@contextmanager
def refused(code):
    entries = Entry.objects.count()
    with pytest.raises(Refusal) as caught:
        yield
    assert (caught.value.code, Entry.objects.count()) == (code, entries)


@pytest.fixture
def cast(owner, mage, spells):
    def tap(times=1, name="Mending", **options):
        return [tally.cast(owner, mage, spells[name], **options) for _ in range(times)][-1]

    return tap


def test_a_land_event_has_one_pool_and_refills_it_when_over(owner, mage, spells, cast, left):
    cast(2)
    tally.start_land_event(owner, mage, [spells["Spellward"]])
    assert left() == 11
    cast(7)
    assert left() == 4
    tally.end_land_event(owner, mage)
    assert left() == 12
    assert checks.faults() == []


def test_an_interrupted_spell_costs_the_same(cast, left):
    assert (cast(interrupted=True).kind, left()) == ("interrupted", 11)


def test_overspending_is_refused(cast, left):
    cast(12)
    with refused("not_enough_points"):
        cast()
    assert left() == 0


def test_a_reversal_is_a_new_entry_that_refunds_what_was_paid(owner, mage, cast, left):
    mistake = cast()
    Spell.objects.update(cost=5)
    reversal = tally.reverse(owner, mage, uid=mistake.uid)
    assert (reversal.points, Entry.objects.count(), left()) == (1, 2, 12)
    with refused("already_reversed"):
        tally.reverse(owner, mage, uid=mistake.uid)
    with refused("is_reversal"):
        tally.reverse(owner, mage, uid=reversal.uid)


def test_reversing_a_cast_from_an_earlier_pool_adds_nothing_to_this_one(owner, mage, cast, left):
    before = cast()
    tally.start_land_event(owner, mage)
    cast(3)
    tally.reverse(owner, mage, uid=before.uid)
    assert left() == 9


def test_reversing_a_start_undoes_its_spells_and_its_refill(owner, mage, spells, cast, left):
    cast(5)
    start = tally.start_land_event(owner, mage, [spells["Spellward"], spells["Witchlight"]])
    tally.reverse(owner, mage, uid=start.uid)
    assert left() == 7
    tally.start_land_event(owner, mage)
    assert (left(), checks.faults()) == (12, [])


def test_a_reversal_cannot_join_two_pools_into_an_overspent_one(owner, mage, cast):
    start = tally.start_land_event(owner, mage)
    cast(8)
    end = tally.end_land_event(owner, mage)
    cast(5)
    with refused("not_enough_points"):
        tally.reverse(owner, mage, uid=end.uid)
    with refused("land_event_over"):
        tally.reverse(owner, mage, uid=start.uid)


def test_only_lasting_spells_that_are_affordable_can_be_in_effect(owner, mage, spells):
    for name in ("Leaden Feet", "Lightning Bolt"):
        with refused("not_lasting"):
            tally.start_land_event(owner, mage, [spells[name]])
    spells["Spellward"].cost = 13
    with refused("not_enough_points"):
        tally.start_land_event(owner, mage, [spells["Spellward"]])


def test_a_player_has_one_land_event_a_day(owner, mage):
    with refused("no_land_event"):
        tally.end_land_event(owner, mage)
    tally.start_land_event(owner, mage)
    with refused("in_land_event"):
        tally.start_land_event(owner, mage)
    tally.end_land_event(owner, mage)
    for caster in (mage, CharacterFactory(calling="druid", player=mage.player)):
        with refused("second_land_event"):
            tally.start_land_event(owner, caster)


def test_the_pool_refills_at_the_clubs_midnight_not_the_servers(cast, left, noon, time_machine):
    cast(4)
    time_machine.move_to(noon + timedelta(hours=11, minutes=59))
    assert left() == 8
    time_machine.move_to(noon + timedelta(hours=12))
    assert left() == 12


def test_a_tap_sent_late_counts_in_the_pool_of_its_own_time(owner, mage, cast, left, noon):
    tally.start_land_event(owner, mage, at=noon - timedelta(hours=2))
    tally.end_land_event(owner, mage, at=noon - timedelta(hours=1))
    during = noon - timedelta(minutes=90)
    cast(12, at=during)
    cast(at=noon - timedelta(days=1))
    assert left() == 12
    with refused("not_enough_points"):
        cast(at=during)


def test_a_wrong_clock_cannot_spend_from_a_day_to_come(cast, left, noon):
    cast(at=noon + timedelta(days=1))
    assert left() == 11
    with refused("bad_time"):
        cast(at=noon - timedelta(days=400))


def test_each_submission_acts_once_and_can_be_reversed_by_its_key(owner, mage, spells, cast):
    for _ in range(2):
        tally.start_land_event(owner, mage, [spells["Spellward"]], key="a")
        mistake = cast(key="b")
        reversal = tally.reverse(owner, mage, entry_key="b", key="c")
        tally.end_land_event(owner, mage, key="d")
    assert (Entry.objects.count(), reversal.reverses) == (5, mistake)
    with refused("key_reused"):
        cast(name="Witchlight", key="b")
    with refused("key_reused"):
        tally.start_land_event(owner, mage, key="a")
    with refused("not_found"):
        tally.reverse(owner, mage, entry_key="never sent")


def test_a_spell_must_be_of_the_casters_class_and_rank_and_not_withdrawn(cast, spells):
    spells["Mending"].withdrawn = True
    cases = {"Barkhide": "wrong_class", "Fireball": "rank_too_low", "Mending": "spell_withdrawn"}
    for name, code in cases.items():
        with refused(code):
            cast(name=name)


def test_a_rank_corrected_downwards_leaves_nothing_and_is_no_fault(owner, mage, cast, left):
    last = cast(10)
    Credit.objects.create(character=mage, amount=-15)
    tally.reverse(owner, mage, uid=last.uid)
    assert (left(), checks.faults()) == (0, [])


def test_officers_and_referees_act_only_for_players_with_no_account(mage, marshall, spells):
    walk_up = CharacterFactory(calling="mage")
    for user in (marshall, UserFactory(is_referee=True)):
        assert tally.cast(Viewer(user), walk_up, spells["Mending"]).actor == user
        with refused("not_found"):
            tally.cast(Viewer(user), mage, spells["Mending"])
    for user in (UserFactory(), None):
        with refused("not_found"):
            tally.cast(Viewer(user), walk_up, spells["Mending"])


def test_points_for_a_list_take_three_queries(club, mage, cast, django_assert_num_queries):
    cast(2)
    druid, fighter = CharacterFactory(calling="druid", credits=30), CharacterFactory()
    with django_assert_num_queries(3):  # The credits, the ledger and the club's figures.
        pools = selectors.points_of([mage, druid, fighter], club)
    found = {pk: (pool.left, pool.total) for pk, pool in pools.items()}
    assert found == {mage.pk: (10, 12), druid.pk: (21, 21)}


def test_the_database_refuses_to_change_or_delete_an_entry(cast):
    cast()
    for change in (lambda: Entry.objects.update(points=0), Entry.objects.all().delete):
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            change()


def test_verify_finds_a_ledger_that_was_tampered_with(mage, cast):
    entry = cast()
    line = {"character": mage, "day": entry.day, "at": entry.at, "total": 12}
    append_only.unguard(connection, "magic_entry")
    Entry.objects.create(kind="cast", spell=entry.spell, points=-13, **line)
    Entry.objects.create(kind="reverse", reverses=entry, points=9, **line)
    Entry.objects.create(kind="end_land_event", **line)
    signs = ("trigger", "does not add up", "out of order", "overspent by 1 point")
    assert all(sign in fault for sign, fault in zip(signs, checks.faults(), strict=True))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("keys", "entries"), [("abcdef", 2), ("aaaaaa", 1)])
def test_racing_taps_neither_overspend_nor_repeat(cast, left, keys, entries):
    cast(10)
    together = Barrier(len(keys))

    def race(key):
        try:
            connection.ensure_connection()
            together.wait()
            return cast(key=key).pk
        except Refusal as refusal:
            assert refusal.code == "not_enough_points"
        finally:
            connection.close()

    with ThreadPoolExecutor(len(keys)) as threads:
        made = set(threads.map(race, keys)) - {None}
    assert (len(made), left(), checks.faults()) == (entries, 2 - entries, [])


def test_the_tally_knows_of_a_start_by_the_players_other_character(owner, mage):
    druid = CharacterFactory(calling="druid", player=mage.player)
    start = tally.start_land_event(owner, mage)
    assert selectors.other_starts(druid, start.day) == {mage.pk: [str(start.uid)]}
    assert selectors.other_starts(mage, start.day) == {druid.pk: []}
