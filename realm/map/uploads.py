"""Uploads that are stored between requests: map drafts, and the picture to trace over."""

import io
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
from django.conf import settings
from PIL import Image

from club.pictures import upright_pixels
from realm.map.files import MapDraft, read_map
from realm.map.files.choices import FileOutline, ReadingChoices, UnreadableAsChosen

MAX_PICTURE_BYTES = 25 * 2**20
_LONGEST_SIDE = 4096
_DRAFTS_KEPT = 3


@dataclass
class MapUpload:
    """A file, read in one way. The file is kept so that it can be read in another."""

    data: bytes
    outline: FileOutline
    draft: MapDraft | None = None
    problem: str = ""
    """Why there is no draft."""


def save_upload(data: bytes, choices: ReadingChoices | None = None) -> str:
    """Parses and stores an uploaded map, and returns the token for `load_upload`."""
    try:
        draft = read_map(data, choices)
        upload = MapUpload(data, draft.outline, draft)
    except UnreadableAsChosen as error:
        upload = MapUpload(data, error.outline, problem=error.message)
    token = sha256(msgspec.msgpack.encode([data, choices])).hexdigest()[:32]
    path = _draft_path(token)
    _write(path, msgspec.msgpack.encode(upload))
    others = sorted(set(path.parent.glob("*.draft")) - {path}, key=lambda p: -p.stat().st_mtime)
    for old in others[_DRAFTS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return token


def load_upload(token: str) -> MapUpload | None:
    try:
        return msgspec.msgpack.decode(_draft_path(token).read_bytes(), type=MapUpload)
    except (OSError, msgspec.DecodeError):
        return None


def picture_path() -> Path:
    return _folder() / "tracing.jpg"


def save_picture(data: bytes) -> None:
    """Stores only the pixels, so that a photograph's location data is dropped."""
    upright = upright_pixels(data, _LONGEST_SIDE)
    paper, out = Image.new("RGB", upright.size, "white"), io.BytesIO()
    paper.paste(upright, mask=upright)
    paper.save(out, "JPEG", quality=88)
    _write(picture_path(), out.getvalue())


def _folder() -> Path:
    return Path(settings.MEDIA_ROOT) / "map"


def _draft_path(token: str) -> Path:
    return _folder() / f"{token}.draft"


def _write(path: Path, data: bytes) -> None:
    """Writes atomically, since another request may be reading the file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile(dir=path.parent, delete=False) as file:
        file.write(data)
    Path(file.name).replace(path)
