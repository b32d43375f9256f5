"""Copying text to the clipboard, with a fallback for terminals that cannot."""

import tempfile

from rich.cells import chop_cells
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from app.jobs import Jobs
from app.tui.compat.driver import set_mouse_reporting
from app.tui.terminal.clipboard import copy_to_desktop
from app.tui.widgets.dialog import TextDialog
from app.tui.widgets.panel import Panel

_MAX_QUOTE_LENGTH = 120
_SECONDS_TO_SELECT = 15
_ADVICE = f"Select this and copy it. Esc or the wheel closes, or a click after {_SECONDS_TO_SELECT} s."
_LATER_ADVICE = "Select this with Shift held, and copy it. A click or Esc closes."


def copy_text(text: str, panel: Panel, jobs: Jobs, *, called: str = "") -> None:
    """Copy the text, and say in the panel how that went. `called` names it there, in place of a quote.

    A terminal never says whether it has copied. So if no clipboard program could be run, and the player
    copies the same text again, it is shown for them to select by hand.
    """
    app = panel.app
    description = called or _short_quote(text)
    is_second_try = app.clipboard == text
    app.copy_to_clipboard(text)

    def report(copied_to_desktop: bool) -> None:
        if copied_to_desktop:
            panel.notice(f"Copied: {description}")
        elif is_second_try and panel.is_attached and app.screen is panel.screen:
            panel.clear_notices()
            app.push_screen(ManualCopyDialog(text))
        else:
            panel.notice(f"Copied: {description} (Nothing to paste? Copy it again.)")

    jobs.start(lambda _: not app.is_headless and copy_to_desktop(text), report)


def _short_quote(text: str) -> str:
    """Return the start of the text's first line, with an ellipsis if anything is left out."""
    beginning = text.partition("\n")[0][:_MAX_QUOTE_LENGTH]
    return text if beginning == text else f"{beginning}…"


class ManualCopyDialog(TextDialog):
    """Shows a text to select with the mouse. There is no border or margin, which would be selected too.

    The terminal selects only while it has the mouse, so a click closes this only after a while.
    The wheel closes it at once, as the terminal then turns it into arrow keys.
    A text that does not fit the window is also written to a temporary file.
    """

    DEFAULT_CSS = """
    ManualCopyDialog > #sheet { background: $surface; overflow: hidden hidden; }
    ManualCopyDialog #advice { color: $text-muted; margin-bottom: 1; }
    """

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._file_note = ""
        self._has_mouse = False
        self._advice = Static(id="advice", markup=False)
        self._body = Static(markup=False)

    def compose(self) -> ComposeResult:
        self._fit_text()  # if the first resize did this, Textual could keep the empty widgets' layout
        yield Vertical(self._advice, self._body, id="sheet")

    def on_mount(self) -> None:
        set_mouse_reporting(self.app, enabled=False)
        self.set_timer(_SECONDS_TO_SELECT, self._take_mouse_back)

    def on_mouse_up(self) -> None:
        self.action_cancel()

    def on_mouse_scroll_down(self) -> None:
        self.action_cancel()

    def on_mouse_scroll_up(self) -> None:
        self.action_cancel()

    def on_unmount(self) -> None:
        if not self._has_mouse:
            set_mouse_reporting(self.app, enabled=True)

    def on_resize(self) -> None:
        self._fit_text()

    def action_scroll(self, lines: int) -> None:
        """Close, since the arrow keys may be the wheel. A selection could not span two screenfuls anyway."""
        self.action_cancel()

    def _take_mouse_back(self) -> None:
        self._has_mouse = True
        set_mouse_reporting(self.app, enabled=True)
        self._fit_text()

    def _fit_text(self) -> None:
        """Show as much of the text as fits, and write the file if a line is broken or left out."""
        width, height = self.app.size
        lines = self._text.splitlines()
        wrapped: list[str] = []
        for line in lines:
            wrapped += chop_cells(line[: width * height], width) or [""]
        room = height - len(_ADVICE) // width - 2
        fits = len(wrapped) == len(lines) and len(wrapped) <= room
        if not fits and not self._file_note:
            self._file_note = self._write_temporary_file()
        advice = _LATER_ADVICE if self._has_mouse else _ADVICE
        self._advice.update(advice + self._file_note)
        self._body.update("\n".join(wrapped[:height]))

    def _write_temporary_file(self) -> str:
        """Write the text to a new file, and return a line that says where it is, or why that failed."""
        try:
            with tempfile.NamedTemporaryFile(prefix="sapper-", suffix=".txt", delete=False) as file:
                file.write(f"{self._text}\n".encode(errors="replace"))
        except OSError as error:
            return f"\nIt does not fit, and no file could be written for it: {error.strerror}."
        return f"\nIt does not fit, so it is whole in {file.name}"
