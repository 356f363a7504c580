from celery import shared_task
from django.conf import settings

from harchaon.archive import upkeep, weekly_check
from harchaon.hosting import child, damage


@shared_task(ignore_result=True)
def look_after_backups() -> None:
    """The weekly check replays the whole journal, so it has a process of its own."""
    upkeep.run()
    if not settings.DEMO and weekly_check.is_due():
        child.run("weekly_check", "--verbosity=0", "--skip-checks")


@shared_task(ignore_result=True)
def check_database() -> None:
    damage.check()
