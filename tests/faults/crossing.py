"""The demo's whole club, taken to another database and back."""

from dataclasses import fields
from io import StringIO

from django.conf import settings
from django.core.management import call_command

from club.viewer import SYSTEM
from harchaon import demo
from realm.rules.corrections import Correct
from realm.rules.state import State
from realm.selectors.replay import history
from realm.services import commands
from realm.storage import store
from tests.databases import differing, empty, every_row, unsound


def _strike(place):
    """Strikes a building from the demo's first event, which replays all of its history."""
    entry = history.entries().filter(kind="realm.build")[place]
    before = store.read_afresh()
    commands.execute(Correct(entry=entry.uid, strike=True, reason="Filed in error"), SYSTEM)
    assert not (faults := unsound()), faults
    after = store.read_afresh()
    assert after.countries != before.countries, "The correction changed nothing."
    return {part.name: getattr(after, part.name) for part in fields(State)}


def _export(path):
    call_command("export_realm", path, stdout=StringIO())
    return every_row()


def _restore(path, rows):
    call_command("restore_realm", path, stdout=StringIO())
    assert not (changed := differing(rows, every_row())), f"The journey changed {changed}."
    assert not (faults := unsound()), faults


def there_and_back(elsewhere):
    """Starts in an empty database. `elsewhere` is a `site_at` whose database is new."""
    out, back = settings.DATA_DIR / "out.zip", settings.DATA_DIR / "back.zip"
    demo.ensure()
    assert history.revisions().results, "The demo holds no correction."
    rows = _export(out)
    corrected_here = _strike(0)
    with elsewhere:
        _restore(out, rows)
        changed = differing(corrected_here, _strike(0))
        assert not changed, f"One correction has two results, which differ in {changed}."
        rows = _export(back)
    empty()
    _restore(back, rows)
    _strike(1)
    return f"{sum(map(len, rows.values())):,} rows the same; corrected on each side"
