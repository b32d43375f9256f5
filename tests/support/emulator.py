"""A terminal emulator behind a headless app. Unlike Pilot, it sees what is painted between frames."""

from functools import cache, lru_cache
from typing import NamedTuple

import pyte
from rich.cells import cell_len
from rich.console import COLOR_SYSTEMS
from textual.drivers.headless_driver import HeadlessDriver
from textual.strip import Strip

from app.tui.compat.painting import render_screen
from app.tui.widgets.canvas import Canvas
from tests.support.picture_model import PictureScreen


class Character(NamedTuple):
    """One place on the screen, with only what the eye can tell of it."""

    text: str
    ink: str
    ground: str
    effects: str


class Emulator(HeadlessDriver):
    """It takes the place of a running app's driver, and is sent all that a terminal would be."""

    is_headless = False

    def __init__(self, app):
        super().__init__(app)
        self.output = ""
        self._screen = PictureScreen(*app.size)
        self._stream = pyte.Stream(self._screen)
        self._stream.feed("\x1b[?7l")  # as the real drivers do, it turns line wrapping off
        app._driver = self
        app.screen.refresh(layout=True)

    def write(self, data):
        self.output += data
        for text in self._screen.take_pictures(data):
            self._stream.feed(text)

    @property
    def pictures(self):
        return self._screen

    def resize(self, width, height):
        self._screen.resize(height, width)

    @property
    def shown(self):
        buffer, columns = self._screen.buffer, range(self._screen.columns)
        return [[as_seen(buffer[y][x]) for x in columns] for y in range(self._screen.lines)]

    @property
    def lines(self):
        return ["".join(each.text for each in line) for line in self.shown]

    def assert_current(self):
        """What the terminal shows must be what every widget would draw if it began again."""
        shown, wanted = self.shown, full_repaint(self._app)
        if shown == wanted:
            return
        lengths = [[len(line) for line in screen] for screen in (shown, wanted)]
        assert lengths[0] == lengths[1], "\n".join([f"the lines differ in length: {lengths}", *self.lines])
        wrong = [
            f"line {y}, column {x}: {have} in place of {want}"
            for y, lines in enumerate(zip(shown, wanted, strict=True))
            for x, (have, want) in enumerate(zip(*lines, strict=True))
            if have != want
        ]
        raise AssertionError("\n".join([*wrong[:5], *self.lines]))


def full_repaint(app):
    """It asks for no frame, since that would mend the very faults that are looked for."""
    for widget in app.screen.query(Canvas):
        widget._line_cache.clear()
    return [characters_of(strip, app.console.color_system or "truecolor") for strip in render_screen(app)]


def characters_of(segments, colour_system):
    """What a terminal would show of a line that was sent to it whole."""
    return [each for text, style, _ in segments for each in _characters(text, style, colour_system)]


@lru_cache(maxsize=20_000)
def _characters(text, style, colour_system):
    pen = _pen(style, colour_system)
    return [each for character in text for each in _halves(character, pen)]


@cache
def _halves(character, pen):
    """A wide character takes a second place, which is empty."""
    return [as_seen(pen._replace(data=half)) for half in (character, "")[: cell_len(character)]]


@cache
def _pen(style, colour_system):
    """The emulator's own reading of a style, as Rich would send it."""
    screen = pyte.Screen(1, 1)
    if style:
        pyte.Stream(screen).feed(f"\x1b[{Strip.render_ansi(style, COLOR_SYSTEMS[colour_system])}mx")
    return screen.buffer[0][0]


@cache
def as_seen(character):
    text = character.data.replace("\xa0", " ")
    effects = [name for name in ("bold", "underscore", "reverse") if getattr(character, name)]
    if text == " " and not (character.underscore or character.reverse):
        return Character(text, "", character.bg, "")
    return Character(text, character.fg, character.bg, " ".join(effects))
