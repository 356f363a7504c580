from celery import shared_task
from django.utils import timezone

from realm.services import clock_leaps


@shared_task(ignore_result=True)
def sweep() -> None:
    clock_leaps.sweep_if_trusted(timezone.now())
