"""The driver for Windows."""

import sys

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from app.tui.compat.driver import DriverMixin


class SapperWindowsDriver(DriverMixin, WindowsDriver):
    """Textual's Windows driver, reading through `TerminalInput` and writing through `TerminalWriter`."""

    def start_application_mode(self) -> None:
        vars(win32)["XTermParser"] = self.create_parser  # its input thread makes its parser by this name
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        self.write(f"\x1b[0m{self.picture_deletion}")
        super().stop_application_mode()
        self.finish_writing()

    def write_blocking(self, text: str) -> None:
        if sys.__stdout__:
            sys.__stdout__.write(text)
            sys.__stdout__.flush()
