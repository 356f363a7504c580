import os
import shutil
from pathlib import Path

import pytest
from django.db import connection, connections
from django.db.backends.base.operations import BaseDatabaseOperations
from django.test import Client
from django.utils.crypto import get_random_string
from hypothesis import settings as hypothesis_settings

from club import append_only, defaults
from club.models import Club, Office
from tests.browser import waiting
from tests.factories import UserFactory

pytest_plugins = ["tests.realm_fixtures", "tests.speed"]

SHARED = Path(__file__).resolve().parents[2] / "shared"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture
def shared():
    """The folder of public files beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs ../shared, which is absent")
    return SHARED


@pytest.fixture
def club(db):
    defaults.install()
    return Club.objects.create(name="Test Shire", time_zone="America/New_York")


@pytest.fixture
def marshall(club):
    return UserFactory(username="marshall", office=Office.MARSHALL)


@pytest.fixture
def client_for(db):
    """`client_for(user)` is a test client signed in as that user, or as nobody for None."""

    def make(user):
        client = Client()
        if user:
            client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture(scope="session", autouse=True)
def flushable_ledgers():
    """Lets Django empty the append-only tables between tests that commit."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_unguarded(self, statements):
        tables = append_only.guarded_tables(connection)
        for table in tables:
            append_only.unguard(connection, table)
        flush(self, statements)
        for table in tables:
            append_only.guard(connection, table)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_unguarded)
        yield


@pytest.fixture(scope="module")
def chromium():
    """No longer than a module: under its event loop, Django keeps other database connections."""
    lightest = os.environ.get("HARCHAON_CHROMIUM", "chromium-headless-shell")
    names = (lightest, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("needs Chromium, which is not on the PATH")
    from playwright.sync_api import Locator, expect, sync_playwright

    expect.set_options(timeout=waiting.PATIENCE_SECONDS * 1000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        patch.setattr(Locator, "click", waiting.and_load(Locator.click))
        # park.test is the live server under a name that is not a secure context, as on a hotspot.
        hotspot = ["--no-proxy-server", "--host-resolver-rules=MAP park.test 127.0.0.1"]
        args = ["--disable-gpu", *hotspot]
        browser = playwright.chromium.launch(executable_path=path, args=args)
        yield browser
        browser.close()
        connections.close_all()


@pytest.fixture
def cookies_for(client_for):
    """Signing in sets both. With no CSRF cookie, two first requests would race to set one."""

    def make(user):
        if not user:
            return {}
        session = client_for(user).cookies["sessionid"].value
        return {"sessionid": session, "csrftoken": get_random_string(32)}

    return make


@pytest.fixture
def visit(chromium, live_server, transactional_db, cookies_for):
    """`visit(user, path)` is a page on that user's phone. A script error fails the test."""
    contexts, errors = [], []

    def watch(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(user, path="/", width=390, **options):
        viewport = {"width": width, "height": 844}
        options.setdefault("service_workers", "block")  # Or each home page would fetch ahead.
        context = chromium.new_context(base_url=live_server.url, viewport=viewport, **options)
        contexts.append(context)
        for name, value in cookies_for(user).items():
            context.add_cookies([{"name": name, "value": value, "url": live_server.url}])
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        context.on("console", watch)
        page = context.new_page()
        page.goto(path)
        return page

    with waiting.for_the_server():
        yield open_page
        for context in contexts:
            context.close()
    assert errors == []


def pytest_collection_modifyitems(items):
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        if "chromium" in fixtures:
            item.add_marker(pytest.mark.browser)
        if "django_db_setup" not in fixtures and not item.get_closest_marker("django_db"):
            item.add_marker(pytest.mark.no_database)
