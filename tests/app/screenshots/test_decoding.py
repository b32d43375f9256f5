import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image

from app.screenshots.decoding import decode
from core.errors import SapperError

RED = (200, 30, 30)


def encoded(image, image_format="PNG", **options):
    file = io.BytesIO()
    image.save(file, image_format, **options)
    return file.getvalue()


def first_pixel(data):
    image = decode(data)
    assert image.mode == "RGB"
    return image.getpixel((0, 0))


@pytest.mark.parametrize(
    ("image_format", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
        ("GIF", "RGB"),
        ("BMP", "RGB"),
    ],
)
def test_each_format_gives_its_colours(image_format, mode):
    image = Image.new("RGB", (20, 10), RED).convert(mode)
    assert first_pixel(encoded(image, image_format)) == pytest.approx(RED, abs=3)


@pytest.mark.parametrize(("mode", "level"), [("L", 100), ("LA", (100, 255)), ("I;16", 100 * 257)])
def test_grey_keeps_its_brightness(mode, level):
    assert first_pixel(encoded(Image.new(mode, (4, 4), level))) == pytest.approx((100, 100, 100), abs=1)


def test_transparent_pixels_are_white():
    assert first_pixel(encoded(Image.new("RGBA", (4, 4), (*RED, 0)))) == (255, 255, 255)
    assert first_pixel(encoded(Image.new("P", (4, 4)), "GIF", transparency=0)) == (255, 255, 255)


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert decode(encoded(Image.new("RGB", (20, 10)), "JPEG", exif=exif)).size == (10, 20)


def test_an_animation_gives_its_first_frame():
    later = Image.new("RGB", (4, 4), "blue")
    assert (
        first_pixel(encoded(Image.new("RGB", (4, 4), RED), "GIF", save_all=True, append_images=[later]))
        == RED
    )


@pytest.mark.parametrize("data", [b"", b"1 2 #", encoded(Image.new("RGB", (4, 4)), "TIFF")], ids=len)
def test_other_files_are_refused(data):
    with pytest.raises(SapperError, match="not a PNG, JPEG, WebP, GIF or BMP"):
        decode(data)


@pytest.mark.parametrize("image_format", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_half_a_file_is_refused(image_format):
    data = encoded(Image.radial_gradient("L").convert("RGB"), image_format)
    with pytest.raises(SapperError, match="damaged"):
        decode(data[: len(data) // 2])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("side", [5001, 10_000, 100_000])  # Pillow accepts, warns of and refuses these
def test_too_many_pixels_are_refused_from_the_header(side):
    data = encoded(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(SapperError, match="more than 25 million pixels"):
        decode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])
