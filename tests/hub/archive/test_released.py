"""Archives of the demo club, as releases wrote them. Add to them, and never write one again."""

from pathlib import Path

import pytest
from django.core.management import call_command

from club.viewer import SYSTEM
from realm import audit, history, store
from realm.rules.corrections import Correct
from realm.selectors import corrections

RELEASED = sorted((Path(__file__).parent / "released").glob("*.zip"))


@pytest.mark.sqlite
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_archive_opens_whole_and_its_journal_replays(path):
    call_command("restore_realm", path)
    assert audit.faults() == []
    assert (store.load().clock.closed, len(store.load().living())) == (14, 6)
    first = history.entries().filter(kind="realm.found").first()
    assert not corrections.preview(Correct(entry=first.uid, reason="No change"), SYSTEM)
