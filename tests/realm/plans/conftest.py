from datetime import UTC, datetime, timedelta

import pytest

from club.models import Event
from realm.selectors.plans.reports import PlanReport
from realm.services import plans
from tests.realm.country.pages import COAST, Pages

START = datetime(2030, 3, 23, 12, tzinfo=UTC)


class Planner(Pages):
    """Avalon's liaison, with one plan."""

    def __init__(self, client, scene, plan):
        super().__init__(client, scene.id("Avalon"))
        self.scene, self.plan, self.actor = scene, plan, scene.actor("Avalon")
        self.page = f"/realm/countries/{self.country}/plans/{plan.pk}/"

    def add(self, turn, route, **fields):
        return self.file(f"{self.page}at/{turn}/add/{route}/", **fields)

    def edit(self, edit, **fields):
        return self.file(f"{self.page}edit/{edit}/", **fields)

    def search(self, turn, at, leader="Robin"):
        return self.add(turn, "search", at=at, size=3, leader=self.scene.people[leader].pk)

    def report(self):
        self.plan.refresh_from_db()
        return PlanReport(self.plan, self.scene.club)


@pytest.fixture
def scene(realm_case):
    """The first of its fortnightly events is on 24 March 2030, so the sixth follows a season."""
    scene = realm_case(COAST + "steps: []", start=START)
    first = scene.next_event().starts_at
    Event.objects.bulk_create(Event(starts_at=first + timedelta(weeks=2 * n)) for n in range(1, 20))
    return scene


@pytest.fixture
def avalon(scene, client_for):
    plan = plans.create(scene.actor("Avalon"), scene.id("Avalon"), "Grow")
    return Planner(client_for(scene.liaisons["Avalon"]), scene, plan)
