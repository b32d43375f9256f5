"""The two ways of sending pictures to a terminal: Kitty's graphics protocol, and Sixel."""

import re
import zlib
from base64 import b64encode
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Protocol

from app.tui.terminal.pictures import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_KITTY_IMAGES = 512
_KITTY_CHUNK = 4096  # the most data that one command may carry
_SIXEL_COLOURS = 16  # all that xterm has as a VT340
_SIXEL_BAND = 6  # pixels, one above the other, in each character
_SIXEL_CHARACTERS = bytes((ord("?") + bits) % 256 for bits in range(256))
_SIXEL_REPEAT = re.compile(r"(.)\1{3,}")

Place = tuple[int, int]  # the column and line of a picture's top left corner


class PictureProtocol(Protocol):
    """Makes the escape sequences that show and remove pictures."""

    replaces_text: bool  # if so, text erases a picture, and a picture moves the cursor as text does
    delete_all: str

    def encode(self, image: "Image") -> str:
        """Return an image as the data that `place` takes. May be called from any thread."""

    def place(self, picture: Picture, data: str, place: Place) -> str:
        """Return output that shows a picture at the cursor, which must be at `place`."""

    def remove(self, placements: list[tuple[Picture, Place]]) -> str:
        """Return output that removes pictures that were placed."""

    def reset(self) -> str:
        """Forget all that the terminal was sent, and return output that deletes it."""


class KittyProtocol:
    """Sends each image once, and places it by its id. A placement stays until it is deleted.

    Every command has `q=2`, so that the terminal does not answer it.
    """

    replaces_text = False
    delete_all = "\x1b_Ga=d,d=A,q=2\x1b\\"

    def __init__(self) -> None:
        self._image_ids: dict[Picture, int] = {}
        self._placement_counts: Counter[int] = Counter()
        self._placement_ids: dict[Place, int] = {}

    def encode(self, image: "Image") -> str:
        pixels = b64encode(zlib.compress(image.tobytes())).decode()
        return f"f=24,o=z,s={image.width},v={image.height};{pixels}"

    def place(self, picture: Picture, data: str, place: Place) -> str:
        upload = ""
        image_id = self._image_ids.get(picture)
        if image_id is None:
            image_id = self._free_image_id()
            self._image_ids[picture] = image_id
            upload = _kitty_upload(image_id, data)
        self._placement_counts[image_id] += 1
        placement_id = self._placement_ids.setdefault(place, len(self._placement_ids) + 1)
        # Given the columns and lines, the terminal fits the image to them, even in the middle of a zoom.
        columns, lines = picture.size
        return f"{upload}\x1b_Ga=p,q=2,C=1,i={image_id},p={placement_id},c={columns},r={lines}\x1b\\"

    def remove(self, placements: list[tuple[Picture, Place]]) -> str:
        removed = [(self._image_ids[picture], self._placement_ids[place]) for picture, place in placements]
        for image_id, _ in removed:
            self._placement_counts[image_id] -= 1
        commands = []
        for image_id, placement_id in removed:
            # Without a placement's id, one command removes all those of the image.
            only = f",p={placement_id}" if self._placement_counts[image_id] else ""
            commands.append(f"\x1b_Ga=d,d=i,q=2,i={image_id}{only}\x1b\\")
        return "".join(dict.fromkeys(commands))

    def reset(self) -> str:
        # `delete_all` would miss the placements that a smaller window no longer shows.
        commands = [f"\x1b_Ga=d,d=I,q=2,i={image_id}\x1b\\" for image_id in self._image_ids.values()]
        self._image_ids.clear()
        self._placement_counts.clear()
        self._placement_ids.clear()
        return "".join(commands)

    def _free_image_id(self) -> int:
        """Return a new id or, once the terminal holds many images, that of the oldest which is not shown."""
        if len(self._image_ids) >= MAX_KITTY_IMAGES:
            for picture, image_id in self._image_ids.items():
                if not self._placement_counts[image_id]:
                    return self._image_ids.pop(picture)
        return len(self._image_ids) + 1


def _kitty_upload(image_id: int, data: str) -> str:
    description, pixels = data.split(";")
    keys = f"a=t,i={image_id},{description},"
    commands = []
    for start in range(0, len(pixels), _KITTY_CHUNK):
        end = start + _KITTY_CHUNK
        has_more = int(end < len(pixels))
        commands.append(f"\x1b_G{keys}q=2,m={has_more};{pixels[start:end]}\x1b\\")
        keys = ""
    return "".join(commands)


class SixelProtocol:
    """Sends the whole image for each placement. Text that is written over it removes it."""

    replaces_text = True
    delete_all = "\x1b[2J"

    def __init__(self) -> None:
        self._has_placed = False

    def encode(self, image: "Image") -> str:
        indexed = image.quantize(_SIXEL_COLOURS)
        pixels = indexed.tobytes()
        palette = indexed.getpalette() or []
        colours = []
        for index in sorted(set(pixels)):
            red, green, blue = (round(value / 2.55) for value in palette[3 * index : 3 * index + 3])
            colours.append(f"#{index};2;{red};{green};{blue}")
        band_size = _SIXEL_BAND * image.width
        bands = [
            _sixel_band(pixels[start : start + band_size], image.width)
            for start in range(0, len(pixels), band_size)
        ]
        # The second parameter leaves alone the pixels by which the last band is too high.
        return f'\x1bP0;1;0q"1;1;{image.width};{image.height}{"".join(colours)}{"-".join(bands)}\x1b\\'

    def place(self, picture: Picture, data: str, place: Place) -> str:
        self._has_placed = True
        return data

    def remove(self, placements: list[tuple[Picture, Place]]) -> str:
        return ""

    def reset(self) -> str:
        output = self.delete_all if self._has_placed else ""
        self._has_placed = False
        return output


def _sixel_band(pixels: bytes, width: int) -> str:
    """Return up to six rows of pixels, as one pass from left to right for each colour."""
    columns_by_colour: dict[int, bytearray] = defaultdict(lambda: bytearray(width))
    for row, start in enumerate(range(0, len(pixels), width)):
        bit = 1 << row
        for x, colour in enumerate(pixels[start : start + width]):
            columns_by_colour[colour][x] |= bit
    passes = []
    for colour, columns in columns_by_colour.items():
        characters = columns.rstrip(b"\0").translate(_SIXEL_CHARACTERS).decode()
        passes.append(f"#{colour}" + _SIXEL_REPEAT.sub(lambda run: f"!{len(run[0])}{run[1]}", characters))
    return "$".join(passes)


PROTOCOLS: dict[str, type[PictureProtocol]] = {"kitty": KittyProtocol, "sixel": SixelProtocol}
