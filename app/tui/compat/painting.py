"""Painting straight to the terminal, between Textual's frames."""

from collections.abc import Iterable

from textual.app import App
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget


def paint_directly(widget: Widget, pieces: Iterable[tuple[Offset, Strip]]) -> bool:
    """Draw each strip at its place on the screen. Return False where only a whole frame would be right."""
    app, screen = widget.app, widget.screen
    laid_out = app.is_running and not app._batch_count and screen.outer_size == app.size
    if not laid_out or app.screen_stack[-1:] != [screen] or app._driver is None:
        return False
    app._driver.write(
        "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(app.console)}" for (x, y), strip in pieces)
    )
    app._driver.flush()
    return True


def whole_screen(app: App[None]) -> list[Strip]:
    """Return each line as Textual would draw it now."""
    return app.screen._compositor.render_strips()
