from celery import shared_task

from realm.services import schedule


@shared_task(ignore_result=True)
def sweep() -> None:
    schedule.sweep()
