"""A plan is worked out before the write lock is taken, and no edit is lost by it."""

from django.db import connection

from realm.rules.building import Build
from realm.selectors.plans import scenarios
from realm.services import plans


def test_an_edit_is_worked_out_under_the_lock_only_after_a_race(avalon, monkeypatch):
    def add(key):
        fort = Build(country=avalon.country, asset="fort", at="A1")
        plans.add_step(avalon.actor, avalon.plan, 2, fort, key)

    def outlook_of(*arguments, outlook_of=scenarios.outlook_of):
        is_locked.append(len(connection.atomic_blocks) > depth)
        if rivals:
            add(rivals.pop())
        return outlook_of(*arguments)

    depth, is_locked, rivals = len(connection.atomic_blocks), [], []
    monkeypatch.setattr(scenarios, "outlook_of", outlook_of)
    add("alone")
    assert is_locked == [False, False]

    rivals.append("meanwhile")
    add("overtaken")
    avalon.plan.refresh_from_db()
    assert len(avalon.plan.steps) == 3
