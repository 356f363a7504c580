"""A pytest plugin for tests that need a server: a live site, a given database or Redis.

They skip, with the reason, where it is absent. CI selects each into the run that has what it
needs, so there any skip is a failure, except for want of the public files.
"""

import os
import shutil

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.db import connection

from tests.processes import Redis

DATABASES = {
    "postgres": ("postgresql", "needs PostgreSQL: set DATABASE_URL"),
    "sqlite": ("sqlite", "needs SQLite, and DATABASE_URL is set"),
}


@pytest.fixture(scope="session", autouse=True)
def static_files_as_in_use():
    """Stops the live server from taking static files away from the site's own middleware."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFilesHandler, "_should_handle", lambda self, path: False)
        yield


@pytest.fixture
def redis_server(tmp_path):
    """A Redis of this test's own, which it may stop and start."""
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server, which is not on the PATH")
    server = Redis(tmp_path)
    server.start()
    yield server
    server.stop()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "redis_server" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.redis)
        for marker, (vendor, reason) in DATABASES.items():
            if item.get_closest_marker(marker) and connection.vendor != vendor:
                item.add_marker(pytest.mark.skip(reason=reason))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _forbid_skipping((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _forbid_skipping((yield))


def _forbid_skipping(report):
    if report.skipped and os.environ.get("HARCHAON_NO_SKIPS") and not hasattr(report, "wasxfail"):
        reason = report.longrepr[-1]
        if "../shared" not in reason:
            report.outcome = "failed"
            report.longrepr = f"No test may be skipped in CI. {reason}"
    return report
