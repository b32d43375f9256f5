"""What dialogs share."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label

from app.tui.theme.look import Look, Role

Reply = TypeVar("Reply")

SIDEWAYS = [Binding("left", "app.focus_previous"), Binding("right", "app.focus_next")]

_WIDE = 60
_BAR_WIDTH = 30


class Dialog(ModalScreen[Reply | None]):
    """A box over a page. Escape closes it with the answer None."""

    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HEADING = ""
    FOOTING: ClassVar[Sequence[str]] = ()  # what the keys do; a narrow window has room for the last two
    SLIM = False
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (_WIDE, "wide")]  # noqa: RUF012 (Textual's way)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", priority=True),
        Binding("ctrl+c", "app.quit", priority=True),
        Binding("ctrl+z", "app.suspend_process", priority=True),
        Binding("ctrl+l", "app.redraw", priority=True),
        Binding("up", "app.focus_previous"),
        Binding("down", "app.focus_next"),
    ]

    @property
    def is_narrow(self) -> bool:
        return self.app.size.width < _WIDE

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with _Box(classes="dialog slim" if self.SLIM else "dialog") as box:
            footing = self.FOOTING[-2:] if self.is_narrow else self.FOOTING
            box.border_title, box.border_subtitle = self.HEADING, " · ".join(footing)
            yield from self.contents()

    def answer(self, value: Reply | None) -> None:
        """A second key or click may already be on its way, and must not close the screen below."""
        if self.app.screen is self:
            self.dismiss(value)

    def action_cancel(self) -> None:
        self.answer(None)

    def action_scroll(self, lines: int) -> None:
        self.query_one(".dialog").scroll_relative(y=lines, animate=False)

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.id or "cancel")


class TextDialog(Dialog[None]):
    """A dialog with nothing to answer, where the arrow keys scroll."""

    FOOTING: ClassVar[Sequence[str]] = ("↑↓ scroll", "Esc closes")
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,enter,question_mark,f1", "cancel"),
        Binding("up,k", "scroll(-1)"),
        Binding("down,j", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown,space", "scroll(10)"),
        Binding("home", "scroll(-999)"),
        Binding("end", "scroll(999)"),
    ]


class _Box(VerticalScroll, can_focus=False, inherit_bindings=False):
    """It scrolls in a small window, and leaves the arrow keys to the dialog."""


def row(name: str, *widgets: Widget, gap: bool = False) -> Horizontal:
    return Horizontal(Label(name, classes="name"), *widgets, classes="row gap" if gap else "row")


def styled(look: Look, text: str, role: Role) -> Text:
    """Return the text in the colour that its role has on a dialog."""
    return Text(text, look.role_style(role, look.palette.bar))


def progress_bar(share: float) -> str:
    done = "█" * round(_BAR_WIDTH * share)
    return f"{done:░<{_BAR_WIDTH}} {share:.0%}"


def buttons(**labels: str) -> Horizontal:
    """Each keyword names an action of the dialog. The first is the main one."""
    made = [
        Button(label, variant="default" if place else "primary", id=action, compact=True)
        for place, (action, label) in enumerate(labels.items())
    ]
    return Horizontal(*made, classes="buttons")
