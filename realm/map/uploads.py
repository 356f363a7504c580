"""Uploads that are stored between requests: map drafts, and the picture to trace over."""

import io
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
from django.conf import settings
from PIL import Image, ImageOps

from club.spreadsheets import Unreadable
from realm.map.files import MapDraft, read_map

MAX_PICTURE_BYTES = 25 * 2**20
_MAX_PIXELS = 60_000_000
_LONGEST_SIDE = 4096
_DRAFTS_KEPT = 3


def save_draft(data: bytes) -> str:
    """Parses and stores an uploaded map, and returns the token for `load_draft`."""
    token = sha256(data).hexdigest()[:32]
    path = _draft_path(token)
    _write(path, msgspec.msgpack.encode(read_map(data)))
    others = sorted(set(path.parent.glob("*.draft")) - {path}, key=lambda p: -p.stat().st_mtime)
    for old in others[_DRAFTS_KEPT - 1 :]:
        old.unlink(missing_ok=True)
    return token


def load_draft(token: str) -> MapDraft | None:
    try:
        return msgspec.msgpack.decode(_draft_path(token).read_bytes(), type=MapDraft)
    except (OSError, msgspec.DecodeError):
        return None


def picture_path() -> Path:
    return _folder() / "tracing.jpg"


def save_picture(data: bytes) -> None:
    """Stores only the pixels, so that a photograph's location data is dropped."""
    too_large = Unreadable(f"The picture is too large: the limit is {_MAX_PIXELS:,} pixels.")
    try:
        opened = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "BMP"))
        if opened.width * opened.height > _MAX_PIXELS:
            raise too_large
        opened.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow's errors for a damaged file
        raise Unreadable("That is not a whole PNG, JPEG, GIF, WebP or BMP picture.") from error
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
