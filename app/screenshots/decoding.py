"""From the bytes of a picture file to its pixels."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from core.errors import Malformed, SapperError

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
MAX_PIXELS = 25_000_000  # a 6K desktop has 21 million
_TOO_LARGE = f"the picture has more than {MAX_PIXELS // 1_000_000} million pixels: crop it to the board"
_BACKDROP = "white"  # what shows through transparent pixels


def decode(data: bytes) -> Image.Image:
    """Return the picture in `data` as upright RGB, or the first frame of an animation.

    A picture that is damaged, of another format or larger than `MAX_PIXELS` raises `SapperError`.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise SapperError(_TOO_LARGE)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return _as_rgb(image)
    except SapperError:
        raise
    except Image.DecompressionBombError:
        raise SapperError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Malformed("the picture is damaged, or is not a PNG, JPEG, WebP, GIF or BMP") from None
    except Exception as error:  # Pillow's decoders raise many kinds, from OSError to struct.error
        raise Malformed("the picture is damaged or cut short") from error


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # `convert` would clip these to white instead of scaling them
        image = image.point(lambda level: level / 257).convert("L")
    if not image.has_transparency_data:
        return image if image.mode == "RGB" else image.convert("RGB")
    if image.mode != "RGBA":
        image = image.convert("RGBA")
    flattened = Image.new("RGB", image.size, _BACKDROP)
    flattened.paste(image, mask=image)
    return flattened
