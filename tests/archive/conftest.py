import hashlib
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command
from knox.models import AuthToken

from club.models import Country, Picture, Player
from harchaon.archive.export import export
from tests.databases import every_row
from tests.factories import CharacterFactory, CountryFactory, EventFactory, PlayerFactory


@pytest.fixture(autouse=True)
def data_folder(transactional_db, settings, tmp_path):
    """An archive holds what was committed, so these tests commit."""
    settings.DATA_DIR = tmp_path / "data"
    settings.MEDIA_ROOT = settings.DATA_DIR / "uploads"
    settings.MEDIA_ROOT.mkdir(parents=True)
    return settings.DATA_DIR


@pytest.fixture
def uploads(data_folder):
    return data_folder / "uploads"


@pytest.fixture
def archive(marshall, uploads, tmp_path):
    """The archive of a small club, which is still in the database."""
    country = CountryFactory(banner=Picture.objects.create(webp=b"\0\xff", width=1, height=1))
    king = CharacterFactory(name="Ælfrēd \N{CROSSED SWORDS}\n\"'", country=country, credits=3)
    Country.objects.update(leader=king)
    king.player.honours.create(kind="title", name="The Great", granted_on="2020-01-01")
    earlier, later = PlayerFactory.create_batch(2)
    Player.objects.filter(pk=earlier.pk).update(merged_into=later)
    EventFactory()
    AuthToken.objects.create(marshall)
    marshall.user_permissions.add(apps.get_model("auth.Permission").objects.first())
    (uploads / "maps").mkdir()
    (uploads / "maps" / "île.png").write_bytes(bytes(range(256)))
    export(tmp_path / "club.zip")
    return tmp_path / "club.zip"


@pytest.fixture
def everything(uploads):
    """`everything()` is every lasting row and upload, read without the archive's own code."""

    def read():
        return every_row() | {
            path: path.read_bytes() for path in uploads.rglob("*") if path.is_file()
        }

    return read


@pytest.fixture
def wipe(uploads):
    def empty_the_site():
        call_command("flush", interactive=False, verbosity=0)
        for path in filter(Path.is_file, list(uploads.rglob("*"))):
            path.unlink()

    return empty_the_site


@pytest.fixture
def rewrite():
    """`rewrite(path, files, **manifest)` changes an archive and makes its checksums agree."""

    def change(path, files=(), *, checksums=True, **fields):
        with ZipFile(path) as old:
            members = {name: old.read(name) for name in old.namelist()} | dict(files)
        manifest = json.loads(members["manifest.json"]) | fields
        if checksums:
            for name, data in dict(files).items():
                digest = hashlib.sha256(data).hexdigest()
                manifest["files"][name] = {"size": len(data), "sha256": digest}
            members["manifest.json"] = json.dumps(manifest).encode()
            members["manifest.sha256"] = hashlib.sha256(members["manifest.json"]).hexdigest()
        with ZipFile(path, "w") as new:
            for name, data in members.items():
                if data is not None:
                    new.writestr(name, data)

    return change
