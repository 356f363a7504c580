"""A plan cannot see what another country's leader does."""

from club.models import Character
from realm.casebook.steps.registry import VERBS

WARNING = "Its leader is not in your country"


def test_a_step_warns_that_a_borrowed_leader_may_come_later(avalon, scene):
    VERBS["settings"](scene, borrowed_leaders=True)
    avalon.search(1, "C1")
    assert WARNING not in avalon.read(avalon.page)

    Character.objects.filter(pk=scene.people["Robin"].pk).update(country=scene.id("Borea"))
    assert WARNING in avalon.read(avalon.page)
