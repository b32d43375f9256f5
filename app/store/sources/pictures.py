"""Telling a picture from other files by its first bytes. Importing this loads neither Pillow nor NumPy."""

import os
import re
from contextlib import suppress

from core.formats import mbf

SIGNATURE_BYTES = 32
MAX_PICTURE_BYTES = 128 * 2**20  # a BMP at the limit of pixels takes 100 MB

# PNG, JPEG, GIF, WebP, and BMP with the length of one of its kinds of header.
_READ = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0", re.DOTALL
)
# Phones and scanners write these too.
_NOT_READ = {
    "HEIC": re.compile(rb"\0{3}.ftyp(hei[cx]|mif1)", re.DOTALL),
    "AVIF": re.compile(rb"\0{3}.ftypavi[fs]", re.DOTALL),
    "TIFF": re.compile(rb"II\*\0|MM\0\*"),
    "PDF": re.compile(rb"%PDF-"),
}


def is_picture(data: bytes) -> bool:
    """Return whether a file that begins with these bytes is a picture, even of a kind that is not read."""
    has_signature = bool(_READ.match(data) or unread_picture_format(data))
    return has_signature and not mbf.is_valid(data)  # an MBF has no signature, and may begin in any way


def unread_picture_format(data: bytes) -> str | None:
    """Return the name of the picture's format if it is one that Sapper does not read, or else None."""
    return next((name for name, signature in _NOT_READ.items() if signature.match(data)), None)


def is_picture_file(path: str) -> bool:
    """Return whether the path names an ordinary file that begins as a picture does."""
    with suppress(OSError):
        if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a long name)
            with open(path, "rb") as file:  # noqa: PTH123
                return is_picture(file.read(SIGNATURE_BYTES))
    return False
