"""A terminal's pictures, modelled from the two specifications. It shares no code with the product.

A Kitty placement stays until it is deleted, whatever text is written. A Sixel image is painted into the
characters under it, and text paints over it. Neither follows a slide of lines, so any slide is a fault.
"""

import re
import zlib
from base64 import b64decode
from typing import NamedTuple

import pyte

_STRING = re.compile(r"\x1b_G([^\x1b]*)\x1b\\|\x1bP[\d;]*q([^\x1b]*)\x1b\\")
_UNFINISHED = re.compile(r"\x1b(_[^\x1b]*\x1b?|P[^\x1b]*\x1b?)?\Z")
_SIXEL_TOKEN = re.compile(r"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])")


class Pixels(NamedTuple):
    width: int
    height: int
    rgb: bytes


class Placement(NamedTuple):
    x: int
    y: int
    columns: int
    lines: int
    pixels: Pixels

    @property
    def characters(self):
        return {(self.x + dx, self.y + dy) for dx in range(self.columns) for dy in range(self.lines)}


class PictureScreen(pyte.Screen):
    """A screen with pictures. Pass output through `take_pictures`, and feed what it yields to a stream."""

    def __init__(self, columns, lines):
        self.character = (10, 20)  # in pixels
        self.images = {}
        self.kitty = {}  # by image id and placement id
        self.sixel = {}  # the placement that shows in each character
        self.replies = []
        self._upload = None
        self._unfinished = ""
        self._sixel_cache = {}
        super().__init__(columns, lines)

    @property
    def placements(self):
        """Every picture of which anything shows. A Sixel image must be whole or gone."""
        painted = {(each.x, each.y, id(each)): each for each in self.sixel.values()}.values()
        for each in painted:
            assert all(self.sixel.get(at) is each for at in each.characters), f"half a picture at {each[:2]}"
        return [*self.kitty.values(), *painted]

    def take_pictures(self, output):
        """Yield the text between the pictures, and act on each picture in its turn."""
        output = self._unfinished + output
        end = 0
        for match in _STRING.finditer(output):
            yield output[end : match.start()]
            end = match.end()
            if match[1] is not None:
                self._kitty_command(match[1])
            else:
                self._paint_sixel(match[2])
        unfinished = _UNFINISHED.search(output, end)
        self._unfinished = unfinished[0] if unfinished else ""
        yield output[end : len(output) - len(self._unfinished)]

    def draw(self, data):
        start = self.cursor.x
        super().draw(data)
        if self.sixel:
            for x in range(start, self.cursor.x):
                self.sixel.pop((x, self.cursor.y), None)

    def erase_in_display(self, how=0, *arguments, **options):
        super().erase_in_display(how, *arguments, **options)
        if how == 2:
            self.sixel.clear()

    def resize(self, lines=None, columns=None):
        """Leave the pictures where they are, which is the worst that a terminal does."""
        kitty, sixel = self.kitty, self.sixel
        self.kitty, self.sixel = {}, {}
        super().resize(lines, columns)
        self.kitty, self.sixel = kitty, sixel

    def _slide(name):  # noqa: N805 (it makes methods)
        def slide(self, *arguments):
            assert not self.sixel and not self.kitty, f"{name} under pictures"
            getattr(pyte.Screen, name)(self, *arguments)

        return slide

    insert_lines = _slide("insert_lines")
    delete_lines = _slide("delete_lines")
    insert_characters = _slide("insert_characters")
    delete_characters = _slide("delete_characters")

    def _kitty_command(self, command):
        control, _, payload = command.partition(";")
        keys = dict(pair.split("=") for pair in control.split(","))
        assert len(payload) <= 4096
        assert keys.get("q") == "2" or keys["a"] == "q", "the terminal would answer"
        if self._upload:
            assert set(keys) == {"q", "m"}, "a command in the middle of an upload"
        match keys.get("a", "t"):
            case "q":
                self.replies.append(keys["i"])
            case "t":
                self._receive(keys, payload)
            case "p":
                assert keys["C"] == "1"
                size = (int(keys["c"]), int(keys["r"]))
                pixels = self.images[keys["i"]]
                self.kitty[keys["i"], keys["p"]] = Placement(self.cursor.x, self.cursor.y, *size, pixels)
            case "d":
                self._delete(keys)

    def _receive(self, keys, payload):
        first, data = self._upload or (keys, "")
        self._upload = (first, data + payload)
        if keys["m"] == "0":
            self._upload = None
            assert (first["f"], first["o"]) == ("24", "z")
            self._delete({"d": "I", "i": first["i"]})  # an id that is used again loses its placements
            rgb = zlib.decompress(b64decode(data + payload))
            self.images[first["i"]] = Pixels(int(first["s"]), int(first["v"]), rgb)

    def _delete(self, keys):
        if keys["d"] in "aA":
            visible = [key for key, each in self.kitty.items() if each.y < self.lines]
            for key in visible:
                del self.kitty[key]
        elif "p" in keys:
            del self.kitty[keys["i"], keys["p"]]
        else:
            self.kitty = {key: each for key, each in self.kitty.items() if key[0] != keys["i"]}
        if keys["d"] == "I":
            self.images.pop(keys["i"], None)

    def _paint_sixel(self, data):
        if data not in self._sixel_cache:
            self._sixel_cache[data] = decode_sixel(data)
        pixels = self._sixel_cache[data]
        columns = -(-pixels.width // self.character[0])
        lines = -(-pixels.height // self.character[1])
        placement = Placement(self.cursor.x, self.cursor.y, columns, lines, pixels)
        self.sixel.update(dict.fromkeys(placement.characters, placement))
        self.cursor_position(1, 1)  # terminals disagree on where it goes, so nothing may rest on that


def decode_sixel(data):
    header = re.match(r'"1;1;(\d+);(\d+)', data)
    width, height = int(header[1]), int(header[2])
    pixels = [None] * (width * height)
    palette = {}
    x = top = 0
    for register, red, green, blue, repeat, sixel, control in _SIXEL_TOKEN.findall(data, header.end()):
        if red:
            palette[register] = bytes(round(int(each) * 2.55) for each in (red, green, blue))
        if register:
            colour = palette[register]
        elif control:
            x = 0
            top += 6 * (control == "-")
        else:
            length = int(repeat or 1)
            assert x + length <= width
            for row in range(6):
                if (ord(sixel) - 63) >> row & 1:
                    start = (top + row) * width + x
                    pixels[start : start + length] = [colour] * length
            x += length
    assert len(palette) <= 16
    assert len(pixels) == width * height
    return Pixels(width, height, b"".join(pixels))
