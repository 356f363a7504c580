"""The celery app. Its broker, queues and schedule are the settings that begin with CELERY_."""

import os
from typing import Any

from celery import Celery, signals
from celery.beat import Service

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harchaon.settings")


def make_app() -> Celery:
    made = Celery("harchaon", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()  # For every thread. The "current" app is one thread's alone.


@signals.beat_init.connect
def catch_up(sender: Service, **_: Any) -> None:
    """What fell due while the site was off is done at once, and not a minute later."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
