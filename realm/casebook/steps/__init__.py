from realm.casebook.steps import calendar, economy, expeditions, office, war
from realm.casebook.steps.registry import VERBS

__all__ = ["VERBS", "calendar", "economy", "expeditions", "office", "war"]
