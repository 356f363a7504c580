"""The dates of a repeating event. They have no time, so daylight saving is ignored."""

from datetime import date, timedelta

from django.db.models import TextChoices


class Pattern(TextChoices):
    ONCE = "once", "Just once"
    WEEKLY = "weekly", "Every week"
    FORTNIGHTLY = "fortnightly", "Every other week"
    MONTHLY = "monthly", "Every month, on the same weekday (such as the second Sunday)"


def dates(pattern: str, first: date, until: date) -> list[date]:
    """A monthly pattern that starts on a fifth weekday uses the last one of each month."""
    if pattern == Pattern.ONCE:
        return [first]
    weekly = [first + timedelta(weeks=n) for n in range((until - first).days // 7 + 1)]
    if pattern == Pattern.WEEKLY:
        return weekly
    if pattern == Pattern.FORTNIGHTLY:
        return weekly[::2]
    if _week_of_month(first) == 5:
        return [day for day in weekly if (day + timedelta(weeks=1)).month != day.month]
    return [day for day in weekly if _week_of_month(day) == _week_of_month(first)]


def _week_of_month(day: date) -> int:
    return (day.day + 6) // 7
