"""Copying text to the clipboard, with a fallback for terminals that cannot."""

import tempfile

from rich.cells import chop_cells
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Offset
from textual.widgets import Static

from app.jobs import Jobs
from app.tui.compat.driver import set_mouse_reporting
from app.tui.terminal.clipboard import copy_to_desktop
from app.tui.widgets.dialog import TextDialog
from app.tui.widgets.panel import Panel

_MAX_QUOTE_LENGTH = 120
_SECONDS_TO_SELECT = 15
_ADVICE = "Select this with Shift held, and copy it. A click or Esc closes."
_ADVICE_AFTER_A_DRAG = "Now drag again to select it. Esc or the wheel closes."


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
            panel.notice(f"Copied: {description} (Nothing to paste? Copy again.)")

    jobs.start(lambda _: not app.is_headless and copy_to_desktop(text), report)


def _short_quote(text: str) -> str:
    """Return the start of the text's first line, with an ellipsis if anything is left out."""
    beginning = text.partition("\n")[0][:_MAX_QUOTE_LENGTH]
    return text if beginning == text else f"{beginning}…"


class ManualCopyDialog(TextDialog):
    """Shows a text to select with the mouse. There is no border or margin, which would be selected too.

    Most terminals select with Shift held. A drag that arrives here has selected nothing, so the terminal
    is then given the mouse for a while. The wheel still closes this, as it turns into arrow keys.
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
        self._is_mouse_lent = False
        self._pressed_at: Offset | None = None
        self._advice = Static(id="advice", markup=False)
        self._body = Static(markup=False)

    def compose(self) -> ComposeResult:
        self._fit_text()  # if the first resize did this, Textual could keep the empty widgets' layout
        yield Vertical(self._advice, self._body, id="sheet")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_at = event.screen_offset

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._pressed_at == event.screen_offset:
            self.action_cancel()
        elif self._pressed_at is not None:
            self._lend_mouse(is_lent=True)
            self.set_timer(_SECONDS_TO_SELECT, lambda: self._lend_mouse(is_lent=False))

    def on_mouse_scroll_down(self) -> None:
        self.action_cancel()

    def on_mouse_scroll_up(self) -> None:
        self.action_cancel()

    def on_unmount(self) -> None:
        if self._is_mouse_lent:
            set_mouse_reporting(self.app, enabled=True)

    def on_resize(self) -> None:
        self._fit_text()

    def action_scroll(self, lines: int) -> None:
        """Close, since the arrow keys may be the wheel. A selection could not span two screenfuls anyway."""
        self.action_cancel()

    def _lend_mouse(self, *, is_lent: bool) -> None:
        self._is_mouse_lent = is_lent
        set_mouse_reporting(self.app, enabled=not is_lent)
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
        advice = _ADVICE_AFTER_A_DRAG if self._is_mouse_lent else _ADVICE
        self._advice.update(advice + self._file_note)
        self._body.update("\n".join(wrapped[:height]))

    def _write_temporary_file(self) -> str:
        """Write the text to a new file, and return a line that says where it is, or why that failed."""
        try:
            with tempfile.NamedTemporaryFile(prefix="sapper-", suffix=".txt", delete=False) as file:
                file.write(f"{self._text}\n".encode(errors="replace"))
        except OSError as error:
            return f"\nIt does not fit, and no file could be written for it: {error.strerror}."
        return f"\nIt does not fit here, so it is saved in {file.name}"
