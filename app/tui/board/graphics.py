"""Deciding whether boards show pictures, from the preferences, the terminal and the player's choice."""

from collections.abc import Callable, Generator
from pathlib import Path
from time import perf_counter

from app.store.picture_choices import load_picture_choices, save_picture_choice
from app.tui.board.view import BoardView
from app.tui.compat.painting import PaintedApp
from app.tui.terminal.picture_cache import PictureCache
from app.tui.terminal.picture_layer import PictureLayer
from app.tui.terminal.picture_protocols import PROTOCOLS
from app.tui.terminal.picture_support import (
    SIZE_QUERY,
    PictureSupport,
    TimedAnswer,
    find_support,
    is_multiplexed,
)
from app.tui.terminal.reports import CharacterSize, DeviceAttributes, Report, WindowSize
from app.tui.widgets.page import Context

_SMALLEST = CharacterSize(4, 8)  # a smaller one has no room for a picture
_LARGEST = CharacterSize(100, 200)  # a larger one is a wrong answer


class Graphics:
    """Asks the terminal about pictures, and gives the painter a layer for them while they are on."""

    def __init__(
        self, app: PaintedApp, context: Context, folder: Path, notice: Callable[[str], object]
    ) -> None:
        """The player's choices are kept in `folder`. `notice` shows a line."""
        self._app = app
        self._context = context
        self._folder = folder
        self._notice = notice
        self._started_with: str | None = None  # the preference that chose the protocol
        self._questions: Generator[str, TimedAnswer, PictureSupport | None] | None = None
        self._asked_at = 0.0
        self._reports: list[Report] = []
        self._support: PictureSupport | None = None
        self._protocol: str | None = None
        self._is_on = False
        self._character: CharacterSize | None = None
        self._window = WindowSize(0, 0)
        self._showing: tuple[str, CharacterSize] | None = None

    def apply_preferences(self) -> None:
        """Start or stop the pictures as the preferences allow. Call first after the first frame."""
        preference = self._context.preferences.graphics
        if self._is_allowed and preference != self._started_with:
            self._started_with = preference
            self._questions = None
            self._support = None
            self._protocol = None
            if preference == "auto":
                self._questions = find_support()
                self._ask(next(self._questions))
            else:
                self._use(preference, is_on=True)
        self._update()

    def measure(self) -> None:
        """Find the size of a character, which a zoom changes. Until it is known, there are no pictures."""
        terminal = self._app.terminal
        if self._protocol and terminal and terminal.has_terminal:
            self._set_character(terminal.character_size())
            terminal.writer.ask(SIZE_QUERY)

    def hear(self, report: Report, arrived_at: float) -> None:
        """Take in something that the terminal has said about itself."""
        if isinstance(report, CharacterSize):
            self._set_character(self._unrounded(report))
        elif isinstance(report, WindowSize):
            self._window = report
        elif self._questions:
            self._reports.append(report)
            if isinstance(report, DeviceAttributes):
                try:
                    self._ask(self._questions.send(TimedAnswer(self._reports, arrived_at - self._asked_at)))
                except StopIteration as finished:
                    self._questions = None
                    self._use_support(finished.value)

    def action_pictures(self) -> None:
        """Turn the pictures on or off, and remember that for this terminal."""
        if self._context.preferences.graphics == "off":
            self._notice("Pictures are turned off in the preferences.")
        elif not (self._is_allowed and self._protocol and self._character):
            self._notice("Pictures cannot be shown here.")
        else:
            self._is_on = not self._is_on
            if self._support:
                save_picture_choice(self._folder, self._support.terminal, is_on=self._is_on)
            self._update()
            self._notice(f"Pictures are {'on' if self._is_on else 'off'}.{self._key_hint('switches back')}")

    @property
    def _is_allowed(self) -> bool:
        look = self._context.look
        is_wanted = self._context.preferences.graphics != "off"
        return is_wanted and look.has_shades and not look.glyphs.ascii and not is_multiplexed()

    def _ask(self, question: str) -> None:
        self._reports = []
        self._asked_at = perf_counter()
        terminal = self._app.terminal
        if terminal and terminal.has_terminal:
            terminal.writer.ask(question)

    def _use_support(self, support: PictureSupport | None) -> None:
        if support:
            self._support = support
            is_on = load_picture_choices(self._folder).get(support.terminal, support.is_tested)
            self._use(support.protocol, is_on=is_on)

    def _use(self, protocol: str, *, is_on: bool) -> None:
        self._protocol = protocol
        self._is_on = is_on
        self.measure()

    def _unrounded(self, size: CharacterSize) -> CharacterSize:
        """Return the true size for one that a browser has rounded up, as its pictures would spill."""
        columns, lines = self._app.size
        width = self._window.width / max(columns, 1)
        height = self._window.height / max(lines, 1)
        return CharacterSize(
            width if size.width - 1 < width < size.width else size.width,
            height if size.height - 1 < height < size.height else size.height,
        )

    def _set_character(self, size: CharacterSize | None) -> None:
        self._character = size if size and _is_usable(size) else None
        self._update()
        if self._character and not self._is_on:
            self._offer_once()

    def _offer_once(self) -> None:
        offer = self._key_hint("turns them on or off")
        if offer and self._support and self._support.terminal not in load_picture_choices(self._folder):
            save_picture_choice(self._folder, self._support.terminal, is_on=False)
            self._notice(f"This terminal can show the tiles as pictures.{offer}")

    def _key_hint(self, effect: str) -> str:
        key = self._context.preferences.keymap.key_label("pictures")
        return f" {key} {effect}." if key else ""

    def _update(self) -> None:
        """Give the painter the layer that is now due, and have the boards draw for it."""
        showing = None
        if self._is_on and self._is_allowed and self._protocol and self._character:
            showing = (self._protocol, self._character)
        if showing != self._showing:
            self._showing = showing
            show_pictures(self._app, self._context, showing)


def _is_usable(size: CharacterSize) -> bool:
    fits_across = _SMALLEST.width <= size.width <= _LARGEST.width
    return fits_across and _SMALLEST.height <= size.height <= _LARGEST.height


def show_pictures(app: PaintedApp, context: Context, how: tuple[str, CharacterSize] | None) -> None:
    """Show the boards' pictures by a protocol at a size of character, or with None stop showing them."""
    layer = None
    if how:
        name, character = how
        protocol = PROTOCOLS[name]()
        cache = PictureCache(protocol, character, context.jobs, app.schedule_frame)
        layer = PictureLayer(protocol, cache)
        if app.terminal:
            app.terminal.picture_deletion = protocol.delete_all
    app.painter.set_pictures(layer)
    for screen in app.screen_stack:
        for board in screen.query(BoardView):
            board.refresh()
    app.schedule_frame()
