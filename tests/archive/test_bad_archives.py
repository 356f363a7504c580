import io
import random
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from club.refusals import Refusal
from club.viewer import Viewer
from harchaon.archive import manifest, schema
from harchaon.archive.reading import opened
from harchaon.archive.restore import replace
from tests.factories import PlayerFactory

PLAYERS = "tables/club_player.jsonl"
PICTURE = "uploads/maps/île.png"
FAULTS = [
    ({"version": manifest.VERSION + 1}, "newer release"),
    ({"migrations": [["club", "9999_later"]]}, "newer release.*9999_later"),
    ({"migrations": []}, "not as its migrations describe"),
    ({"format": "other"}, "not Harchaon"),
    ({"created": 5}, "damaged.*created"),
    ({"files": {PICTURE: bytes(256)}, "checksums": False}, "does not match its checksum"),
    ({"files": {PLAYERS: b""}, "checksums": False}, "wrong size"),
    ({"files": {PLAYERS: None}, "checksums": False}, "is missing"),
    ({"files": {"uploads/more": b""}, "checksums": False}, "not in its manifest"),
    ({"files": {"manifest.sha256": b"0"}, "checksums": False}, "manifest does not match"),
    ({"files": {"uploads/../outside": b""}}, "inside the uploads folder"),
    ({"files": {"uploads/a/../../outside": b""}}, "inside the uploads folder"),
    ({"files": {"uploads//outside": b""}}, "inside the uploads folder"),
]


def test_each_fault_is_named_before_the_database_is_opened(
    archive, rewrite, django_assert_num_queries
):
    whole = archive.read_bytes()
    for fault, cause in FAULTS:
        archive.write_bytes(whole)
        rewrite(archive, **fault)
        with django_assert_num_queries(0), pytest.raises(CommandError, match=cause):
            call_command("restore_realm", archive, skip_checks=True)
    for data in (b"", b"a list of names", whole[:-30]):
        archive.write_bytes(data)
        with pytest.raises(CommandError, match="cut short"):
            call_command("restore_realm", archive, skip_checks=True)
    with pytest.raises(CommandError, match="could not be read"):
        call_command("restore_realm", archive.with_name("absent.zip"))


def test_a_changed_byte_is_refused_or_changes_nothing(archive, monkeypatch):
    def members(source):
        with opened(source) as checked:
            return {name: checked.zip.read(name) for name in checked.contents.files}

    whole, expected, dice, refused = archive.read_bytes(), members(archive), random.Random(7), 0
    # Working out the models is slow, and no changed byte gets past the checksums to alter them.
    known, models = schema.known(), schema.models_at(schema.archived(schema.known()))
    monkeypatch.setattr(schema, "known", lambda: known)
    monkeypatch.setattr(schema, "models_at", lambda migrations: models)
    for place in dice.sample(range(len(whole)), 200):
        changed = bytearray(whole)
        changed[place] ^= dice.randrange(1, 256)
        try:
            assert members(io.BytesIO(changed)) == expected
        except Refusal:
            refused += 1
    assert refused


def test_sizes_are_bounded(archive, monkeypatch):
    for limit in ("MOST_BYTES", "MOST_FILES", "MOST_MANIFEST_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(CommandError, match="too large"):
            patch.setattr(manifest, limit, 3)
            call_command("restore_realm", archive)


@pytest.mark.parametrize("fault", ["short row", "broken reference", "linked folder"])
def test_a_restore_that_fails_midway_changes_nothing(
    fault, archive, marshall, rewrite, everything, uploads, tmp_path
):
    (tmp_path / "outside").mkdir()
    (uploads / "link").symlink_to(tmp_path / "outside")
    with ZipFile(archive) as whole:
        players = whole.read(PLAYERS)
    files = {
        "short row": {PLAYERS: players + b"[1]\n"},
        "broken reference": {PLAYERS: b""},
        "linked folder": {"uploads/link/file": b""},
    }
    rewrite(archive, {PICTURE: b"other", **files[fault]})
    newest = PlayerFactory()
    before = everything()
    with opened(archive) as bad, pytest.raises(Refusal, match="Nothing was restored"):
        replace(bad, Viewer(marshall))
    assert everything() == before
    assert not list((tmp_path / "outside").iterdir())
    assert PlayerFactory().pk == newest.pk + 1
