"""Giving the mouse back to the terminal for a while, so that it can select text."""

from typing import Any

from textual.app import App


def report_mouse(app: App[Any], *, wanted: bool) -> None:
    driver: Any = app._driver
    if not hasattr(driver, "_enable_mouse_support") or not app.is_running:
        return  # there is no terminal, or it is being left
    if wanted:
        driver._enable_mouse_support()
    else:
        driver._disable_mouse_support()
