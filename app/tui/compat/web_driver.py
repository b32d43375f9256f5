"""Textual's driver for `textual serve`, with the same care as in a terminal."""

from textual.drivers import web_driver

from app.tui.compat.driver import CarefulDriver


class CarefulWebDriver(CarefulDriver, web_driver.WebDriver):
    def start_application_mode(self) -> None:
        vars(web_driver)["XTermParser"] = self.new_input  # its input thread makes its parser by this name
        super().start_application_mode()

    def stop_application_mode(self) -> None:
        self.finish_writing()
        super().stop_application_mode()

    def write_and_wait(self, text: str) -> None:
        web_driver.WebDriver.write(self, text)
