"""The real settings, but beat's minute lasts a second."""

from harchaon.settings import *  # noqa: F403
from harchaon.settings import CELERY_BEAT_SCHEDULE

for entry in CELERY_BEAT_SCHEDULE.values():
    entry["schedule"] = 1
