"""The celery app. Its broker, queues and schedule are the settings that begin with CELERY_."""

import os
from typing import Any

from celery import Celery, beat, signals

from club import system_clock

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "harchaon.settings")


def make_app() -> Celery:
    made = Celery("harchaon", set_as_current=False)
    made.config_from_object("django.conf:settings", namespace="CELERY")
    made.autodiscover_tasks()
    return made


app = make_app()
app.set_default()  # For every thread. The "current" app is one thread's alone.


class Scheduler(beat.Scheduler):
    """If the clock is put back, celery's own sends nothing until it has reached the old time."""

    def tick(self, *args: Any, **kwargs: Any) -> float:
        now = self.app.now()
        for entry in self.schedule.values():
            if entry.last_run_at and entry.last_run_at > now:
                entry.last_run_at = now
                self.apply_entry(entry)
                self.populate_heap()
        return super().tick(*args, **kwargs)


@signals.worker_init.connect
def note_the_time(**_: Any) -> None:
    system_clock.trust()


@signals.beat_init.connect
def catch_up(sender: beat.Service, **_: Any) -> None:
    """What fell due while the site was off is done at once, and not a minute later."""
    for entry in sender.scheduler.schedule.values():
        sender.scheduler.apply_entry(entry)
