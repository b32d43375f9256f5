"""A part of a dialog that stays out of sight until it is asked for."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.widget import Widget

from app.tui.theme.look import Look
from app.tui.widgets.dialog import row, styled


class Fold(VerticalGroup):
    """A row named More, with `summary` beside it, that shows and hides `rows`."""

    def __init__(self, look: Look, summary: str, *rows: Widget, is_open: bool) -> None:
        super().__init__()
        self._rows = VerticalGroup(*rows)
        self._rows.display = is_open
        self.handle = _Handle(look, summary, self._rows)

    def compose(self) -> ComposeResult:
        yield row("More", self.handle)
        yield self._rows

    def on_mount(self) -> None:
        self.handle.action_show(self._rows.display)


class _Handle(Widget, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = "_Handle { width: 1fr; height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "turn"),
        Binding("right", "show(True)"),
        Binding("left", "show(False)"),
    ]

    def __init__(self, look: Look, summary: str, rows: Widget) -> None:
        super().__init__(id="more")
        self._look, self._summary, self._rows = look, summary, rows

    def render(self) -> Text:
        words = " - Hide " if self._rows.display else f" + {self._summary} "
        # Assembled, so that the style ends with the words and does not fill the row.
        return Text.assemble(styled(self._look, words, "lit" if self.has_focus else "muted"))

    def action_show(self, wanted: bool) -> None:
        self._rows.display = wanted
        self.screen.set_class(not wanted, "folded")
        self.refresh(layout=True)

    def action_turn(self) -> None:
        self.action_show(not self._rows.display)

    def on_click(self) -> None:
        self.action_turn()
