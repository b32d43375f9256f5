"""Reading what is pasted, dropped or on the clipboard, off the screen's thread."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.widgets import Input, Label

from app.jobs import Job, JobSlot
from app.store.sources.loading import load, load_pasted
from app.store.sources.names import SourceError
from app.store.sources.screenshots import BoardNotFound, PictureOptions, decode_picture, read_picture
from app.tui.terminal.clipboard import clipboard_picture
from app.tui.terminal.dropped_files import dropped_file
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Stepper
from app.tui.widgets.page import Page
from app.wording.game import sentence
from core.errors import SapperError
from core.formats.document import Document, OptionNeeded
from core.grid import Grid
from core.rules.parsing import parse_side
from core.settings import check_grid


class PictureSizeDialog(FormDialog[Grid]):
    """Says why no board was read from a picture, and returns the size to look for."""

    HEADING = "No board was read"
    KEY_HINTS = ("↑↓ field", "Enter reads again", "Esc cancels")

    def __init__(self, cause: SapperError) -> None:
        super().__init__()
        self._cause = cause
        self._rows = Input(compact=True, max_length=12)
        self._columns = Input(compact=True, max_length=12)
        self._message = Label(classes="note wrong", markup=False)

    def compose_contents(self) -> ComposeResult:
        advice = "Give the board's size, or crop the picture closer."
        yield Label(f"{sentence(self._cause)} {advice}", classes="note gap", markup=False)
        yield labelled_row("Rows", self._rows, Stepper(self._rows), gap=True)
        yield labelled_row("Columns", self._columns, Stepper(self._columns))
        yield self._message
        yield button_row(submit="Read again", cancel="Cancel")

    def action_submit(self) -> None:
        try:
            rows = parse_side("rows", self._rows.value)
            self.close_with(check_grid(rows, parse_side("columns", self._columns.value)))
        except SapperError as error:
            self._message.update(sentence(error))


class PositionLoader:
    """Reads a position for a page, and passes it to `loaded` if the player is still on that page."""

    def __init__(self, page: Page, loaded: Callable[[Document], object]) -> None:
        self._page = page
        self._loaded = loaded
        self._job = JobSlot(page.context.jobs)

    def load_paste(self, text: str) -> None:
        """Read a pasted board or a dropped file."""
        self._start(lambda _: _read_paste(text), "the paste was not read: ")

    def action_screenshot(self) -> None:
        self._start(self._read_clipboard)

    def ask_for_size(self, failure: BoardNotFound) -> None:
        """Offer to read a picture again with the size that the player gives."""

        def read_again(size: Grid | None) -> None:
            if size:
                self._start(lambda _: read_picture(failure.image, None, PictureOptions(size)))

        self._page.app.push_screen(PictureSizeDialog(failure), read_again)

    def cancel(self) -> None:
        self._job.cancel()

    def _start(self, read: Callable[[Job], Document], before_error: str = "") -> None:
        self._page.panel.notice("Reading…", "muted")
        self._job.start(read, self._on_read, partial(self._on_failed, before_error))

    def _read_clipboard(self, job: Job) -> Document:
        def while_waiting() -> None:
            job.check()
            self._page.context.jobs.run_pending()

        copied = clipboard_picture(while_waiting)
        if isinstance(copied, str):
            return _no_game(load(copied))
        return read_picture(decode_picture(copied), None, PictureOptions())

    def _on_read(self, document: Document) -> None:
        self._page.panel.clear_notices()
        if self._page.app.screen is self._page:
            self._loaded(document)

    def _on_failed(self, before_error: str, error: SapperError) -> None:
        page = self._page
        # A note on how the last paste was read would seem to be about this one.
        page.panel.clear_notices(warnings_too=True)
        failure = error.error if isinstance(error, SourceError) else error
        if isinstance(failure, BoardNotFound) and page.app.screen is page:
            self.ask_for_size(failure)
        else:
            page.show_error(f"{before_error}{error.without if isinstance(error, OptionNeeded) else error}")


def _read_paste(pasted: str) -> Document:
    path = dropped_file(pasted)
    return _no_game(load(path) if path else load_pasted(pasted))


def _no_game(document: Document) -> Document:
    """Return the document, or raise a `SapperError` if it is a game."""
    if document.record:
        raise SapperError("it is a game, so open it first, and analyse it from there")
    return document
