"""The real settings, with beat hurried and no limit on how fast a client may file."""

from tests.hosting.hurried import *  # noqa: F403
from tests.hosting.hurried import REST_FRAMEWORK

REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] = {"anon": None, "user": None}
