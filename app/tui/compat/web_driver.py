"""The driver for `textual serve`."""

from textual.drivers import web_driver

from app.tui.compat.driver import DriverMixin


class SapperWebDriver(DriverMixin, web_driver.WebDriver):
    """Textual's web driver, reading through `TerminalInput` and writing through `TerminalWriter`."""

    def start_application_mode(self) -> None:
        vars(web_driver)["XTermParser"] = self.create_parser  # its input thread makes its parser by this name
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        self.finish_writing()
        super().stop_application_mode()

    def write_blocking(self, text: str) -> None:
        web_driver.WebDriver.write(self, text)
