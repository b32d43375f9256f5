"""What Sapper's drivers share, whatever the system."""

from contextlib import suppress
from typing import Any

from textual.driver import Driver
from textual.message import Message

from app.tui.compat.terminal_input import TerminalInput
from app.tui.terminal.output import Output

_PATIENCE_SECONDS = 0.5  # for a terminal that has stopped reading


class TerminalCaughtUp(Message):
    """The terminal was behind, and can now take another frame."""


class CarefulDriver(Driver):
    """It is mixed into one of Textual's drivers, which must then read through `new_input`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.output = Output(self.write_and_wait, self._caught_up)
        self.is_ending = False

    def prepare_to_end(self) -> None:
        """A signal has asked the program to end. Its handler may call this."""
        self.is_ending = True

    def write_and_wait(self, text: str) -> None:
        raise NotImplementedError

    def write(self, data: str) -> None:
        """Textual's own writer holds up input when it is full, and hangs if the terminal closes."""
        self.output.send(data)

    def new_input(self, debug: bool = False) -> TerminalInput:
        return TerminalInput(self.output.answered)

    def process_message(self, message: Message) -> None:
        self._down_buttons.clear()  # or Textual invents a release for a lost one, and that would reveal
        super().process_message(message)

    def finish_writing(self) -> None:
        if not self.output.drain(_PATIENCE_SECONDS):
            self.leave_a_stalled_terminal()
            self.output.drain(_PATIENCE_SECONDS)
        self.output.stop_expecting_answers()

    def leave_a_stalled_terminal(self) -> None:
        """Do what the system allows, so that the terminal is fit for the shell when it reads again."""

    def _caught_up(self) -> None:
        with suppress(RuntimeError):  # the event loop has closed
            self._loop.call_soon_threadsafe(self._app.post_message, TerminalCaughtUp())
