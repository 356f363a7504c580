"""Notices when the computer's clock is set forward, which is not the same as time passing."""

import sys
import time
from datetime import timedelta

_trusted_boot_time: float | None = None


def trust() -> None:
    """Takes the clock to be right as it is now. A worker does this when it starts."""
    global _trusted_boot_time
    _trusted_boot_time = _boot_time()


def leap() -> timedelta:
    """How far the clock has been set forward since this process trusted it, if it ever did."""
    return timedelta(seconds=0 if _trusted_boot_time is None else _boot_time() - _trusted_boot_time)


def _boot_time() -> float:
    """When the clock says that the computer started. Only setting the clock changes this."""
    return time.time() - _seconds_since_boot()


def _seconds_since_boot() -> float:
    """Includes time asleep, which `time.monotonic` leaves out except on Windows."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
