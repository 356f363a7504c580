"""Opening an archive, and verifying it before it is used."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from club.refusals import Refusal
from harchaon.archive import files, manifest, schema
from harchaon.archive.manifest import Header, Manifest, damaged, newer, one_line, too_large

# zipfile has no one error for a broken file: which it raises depends on the byte that is wrong.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class Archive:
    zip: ZipFile
    contents: Manifest
    models: schema.Models

    def lines(self, table: str) -> Iterator[bytes]:
        with self.zip.open(manifest.table_file(table)) as member:
            while line := member.readline(manifest.MOST_ROW_BYTES):
                yield line


@contextmanager
def opened(source: Path | IO[bytes]) -> Iterator[Archive]:
    """Refuses a damaged, newer or oversized archive. It opens no database and writes nothing."""
    try:
        archive = ZipFile(source)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise Refusal("not_read", f"{source} could not be read: {one_line(error)}.") from error
    except _UNREADABLE as error:
        raise damaged("it is cut short, or is not a Harchaon archive at all") from error
    with archive:
        try:
            contents = _read_manifest(archive)
            _check_files(archive, contents)
        except (*_UNREADABLE, msgspec.MsgspecError) as error:
            raise damaged(one_line(error)) from error
        yield Archive(archive, contents, _models_for(contents))


def _read_manifest(archive: ZipFile) -> Manifest:
    if not {manifest.MANIFEST, manifest.MANIFEST_CHECKSUM} <= set(archive.namelist()):
        raise damaged("it has no manifest, so it may not be a Harchaon archive at all")
    text = _read_small(archive, manifest.MANIFEST)
    if sha256(text).hexdigest().encode() != _read_small(archive, manifest.MANIFEST_CHECKSUM):
        raise damaged("its manifest does not match its checksum")
    header = msgspec.json.decode(text, type=Header)
    if header.format != manifest.FORMAT or header.version < 1:
        raise damaged("its manifest is not Harchaon’s")
    if header.version > manifest.VERSION:
        raise newer(f"its format is version {header.version}")
    contents = msgspec.json.decode(text, type=Manifest)
    contents.check_limits()
    return contents


def _read_small(archive: ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > manifest.MOST_MANIFEST_BYTES:
        raise too_large(f"a manifest of more than {manifest.MOST_MANIFEST_BYTES // 2**20} MB")
    with _member(archive, name) as member:
        return member.read(manifest.MOST_MANIFEST_BYTES)


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    # zipfile unpacks the other methods with no bound on memory.
    if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise damaged(f"{name!r} is packed by an unknown method")
    return archive.open(name)


def _check_files(archive: ZipFile, contents: Manifest) -> None:
    present = {info.filename for info in archive.infolist() if not info.is_dir()}
    expected = {*contents.files, *map(manifest.table_file, contents.tables)}
    if missing := expected - present.intersection(contents.files):
        raise damaged(f"{min(missing)!r} is missing")
    if extra := present - expected - {manifest.MANIFEST, manifest.MANIFEST_CHECKSUM}:
        raise damaged(f"{min(extra)!r} is not in its manifest")
    for name, listed in contents.files.items():
        # zipfile never gives more than the stated size, so this bounds what is unpacked.
        if archive.getinfo(name).file_size != listed.size:
            raise damaged(f"{name!r} has the wrong size")
        digest = sha256()
        with _member(archive, name) as member:
            for chunk in files.chunks(member):
                digest.update(chunk)
        if digest.hexdigest() != listed.sha256:
            raise damaged(f"{name!r} does not match its checksum")


def _models_for(contents: Manifest) -> schema.Models:
    if unknown := set(contents.migrations) - schema.known():
        raise newer(f"it needs the migration {'.'.join(min(unknown))!r}")
    models = schema.models_at(contents.migrations)
    wanted = {table: sorted(schema.fields_of(model)) for table, model in models.items()}
    found = {table: sorted(listed.columns) for table, listed in contents.tables.items()}
    for table in sorted({*wanted, *found, *schema.SIGNS_OF_A_CLUB}):
        if table not in found or wanted.get(table) != found[table]:
            raise damaged(f"the table {table!r} is not as its migrations describe it")
    return models
