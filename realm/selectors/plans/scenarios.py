"""From a saved plan to the scenario that the rules work out."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise
from statistics import median_low

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from club.models import Character, Club
from club.viewer import Viewer
from realm.models import Plan
from realm.models.plans import SavedStep
from realm.rules.command import from_json
from realm.rules.look_ahead import ComingEvent, PlannedStep
from realm.rules.plans.outlook import PlanOutlook, Scenario, work_out
from realm.rules.records import Person, Turn
from realm.rules.state import Realm
from realm.selectors import facts, sight
from realm.selectors.look_ahead import coming_events
from realm.storage import store

YEAR = timedelta(weeks=52)
USUAL_GAP = timedelta(weeks=2)


def visible_to(viewer: Viewer) -> QuerySet[Plan]:
    """The plans of the countries whose secrets the viewer may know, while they are on the map."""
    living = (country.id for country in store.load().living())
    return Plan.objects.filter(country__in=list(filter(viewer.sees, living)))


def scenario_of(plan: Plan, club: Club) -> Scenario:
    """It is the same for everybody, since it leaves out whatever else an officer may know."""
    seen, saved = sight.of_country(plan.country_id), plan.steps
    events = _year_ahead(seen, club, max((step.turn for step in saved), default=0))
    return Scenario(plan.country_id, seen, events, _steps(saved, club), plan.assumed)


def outlook_of(plan: Plan, club: Club) -> PlanOutlook:
    return work_out(scenario_of(plan, club))


def _year_ahead(seen: Realm, club: Club, last_step: Turn) -> list[ComingEvent]:
    """Past the end of the calendar, events are assumed to go on at their usual interval."""
    events = list(coming_events(seen, club))
    days = [event.day for event in events if event.day]
    gaps = [later - earlier for earlier, later in pairwise(days)]
    gap = max(median_low(gaps or [USUAL_GAP]), timedelta(weeks=1))
    day = days[-1] if days else club.date_of(timezone.now())
    end, found = (days[0] if days else day + gap) + YEAR, []
    for event in events:
        if event.day is None:
            locks_on = day + min(gap, timedelta(days=seen.settings.lock_days))
            day += gap
            found.append(ComingEvent(event.turn, day, locks_on))
        else:
            found.append(event)
    last = max(last_step, seen.clock.filing)  # A step that is late is tried for the next event.
    return [e for e in found if (e.day and e.day < end) or e.turn <= last]


def _steps(saved: Sequence[SavedStep], club: Club) -> list[PlannedStep]:
    ids = {step.fields["leader"] for step in saved if "leader" in step.fields}
    characters = Character.objects.filter(pk__in=ids, retired=False)
    leaders = {person.character: person for person in facts.people(characters, club)}
    gone = Person(player=0, character=0, name="Its leader", country=None, calling="", rank=0)
    steps = []
    for step in saved:
        fields = dict(step.fields)
        if "leader" in fields:
            fields["leader"] = msgspec.to_builtins(leaders.get(fields["leader"], gone))
        steps.append(PlannedStep(step.id, step.turn, from_json(step.kind, fields)))
    return steps
