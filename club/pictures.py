"""Uploaded pictures. Only their pixels are kept, so no location or hidden content is published.

To give a model a picture, add a nullable foreign key to `Picture` and a `PictureField` to its form.
Save the field's value with `replace_picture`, and show `picture.url`.
"""

import io
from base64 import b64encode
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model
from PIL import Image, ImageOps

from club.models import Picture
from club.spreadsheets import Unreadable

MOST_BYTES = 15 * 2**20
MOST_PIXELS = 60_000_000
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")

_outcomes: "WeakKeyDictionary[object, Picture | forms.ValidationError]" = WeakKeyDictionary()


def upright_pixels(data: bytes, longest_side: int) -> Image.Image:
    """A picture's pixels alone, upright and scaled down. Raises `Unreadable` for a bad file."""
    too_large = Unreadable(f"The picture is too large: the limit is {MOST_PIXELS:,} pixels.")
    try:
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
        if opened.width * opened.height > MOST_PIXELS:
            raise too_large
        opened.thumbnail((longest_side, longest_side))
        pixels = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError) as error:  # Pillow's errors for a damaged file
        raise Unreadable("That is not a whole PNG, JPEG, GIF, WebP or BMP picture.") from error
    pixels.info.clear()
    return pixels


def encode(data: bytes, longest_side: int) -> Picture:
    """An unsaved picture, upright and scaled down. Raises `ValidationError` for a bad file."""
    if len(data) > MOST_BYTES:
        raise forms.ValidationError(f"The file is too large: the limit is {MOST_BYTES >> 20} MB.")
    try:
        pixels = upright_pixels(data, longest_side)
    except Unreadable as error:
        raise forms.ValidationError(error.message) from error
    webp = io.BytesIO()
    pixels.save(webp, "WEBP", quality=82)
    return Picture(webp=webp.getvalue(), width=pixels.width, height=pixels.height)


def encode_ahead(upload: object, longest_side: int) -> None:
    """Does a `PictureField`'s slow work now, for a view that validates its form under a lock."""
    if isinstance(upload, UploadedFile):
        try:
            _outcomes[upload] = encode(upload.read(MOST_BYTES + 1), longest_side)
        except forms.ValidationError as error:
            _outcomes[upload] = forms.ValidationError(error.messages)  # Without its traceback.


class PictureField(forms.FileField):
    """Cleans an upload to an unsaved `Picture`."""

    def __init__(self, *, longest_side: int, **options: Any) -> None:
        accepted = ",".join(f"image/{name.lower()}" for name in FORMATS)
        super().__init__(widget=forms.FileInput({"accept": accepted}), **options)
        self.longest_side = longest_side

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data)
        if not upload:
            return None
        if upload not in _outcomes:
            encode_ahead(upload, self.longest_side)
        if isinstance(outcome := _outcomes[upload], forms.ValidationError):
            raise forms.ValidationError(outcome.messages)
        return outcome


def replace_picture(owner: Model, field: str, picture: Picture | None) -> None:
    """Gives a saved record a new picture or none, and deletes the one that it had."""
    old = getattr(owner, field)
    if picture:
        picture.save()
    setattr(owner, field, picture)
    owner.save(update_fields=[field])
    if old:
        old.delete()


@lru_cache(maxsize=128)  # A picture is replaced under a new uid, and is never changed.
def data_address(uid: str, longest_side: int, background: str) -> str:
    """A picture as a `data:` address, for an SVG that cannot load it from the site.

    It is a JPEG, which is small and which every program that opens an SVG can read.
    """
    picture = Picture.objects.filter(uid=uid).first()
    if picture is None:  # It has just been replaced.
        return ""
    pixels, jpeg = upright_pixels(bytes(picture.webp), longest_side), io.BytesIO()
    flat = Image.alpha_composite(Image.new("RGBA", pixels.size, background), pixels)
    flat.convert("RGB").save(jpeg, "JPEG", quality=85)
    return f"data:image/jpeg;base64,{b64encode(jpeg.getvalue()).decode()}"
