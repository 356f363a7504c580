from datetime import UTC, datetime

import pytest

from tests.browser.park import packed, phone_of, signal

__all__ = ["packed", "phone_of", "signal"]


@pytest.fixture
def midday(club):
    """Whatever the hour, keeps the club's midnight well away from the test."""
    club.time_zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    club.save()
