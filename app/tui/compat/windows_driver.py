"""Textual's driver for Windows, with the same care as on other systems."""

import sys

from textual.drivers import win32
from textual.drivers.windows_driver import WindowsDriver

from app.tui.compat.driver import CarefulDriver


class CarefulWindowsDriver(CarefulDriver, WindowsDriver):
    def start_application_mode(self) -> None:
        vars(win32)["XTermParser"] = self.new_input  # its input thread makes its parser by this name
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        self.write("\x1b[0m")
        super().stop_application_mode()
        self.finish_writing()

    def write_and_wait(self, text: str) -> None:
        if console := sys.__stdout__:
            console.write(text)
            console.flush()
