"""The base classes of dialogs, and the pieces that they are built from."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Offset
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Label, Static

from app.tui.theme.look import Look, Role

Result = TypeVar("Result")

LEFT_RIGHT_FOCUS_BINDINGS = [Binding("left", "app.focus_previous"), Binding("right", "app.focus_next")]

_MIN_WIDE_WINDOW = 60
_HINT_SEPARATOR = " · "
_CORNER_WIDTH = 3  # the characters of the border to the right of the hints
_KEYS_IN_HINTS = {"Esc": "escape", "Enter": "enter"}
_PROGRESS_BAR_WIDTH = 30


class Dialog(ModalScreen[Result | None]):
    """A box over a page. Escape or a click outside it closes it with the result None.

    A subclass implements `compose_contents`. A button runs the action that its id names.
    """

    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HEADING = ""
    KEY_HINTS: ClassVar[Sequence[str]] = ()  # in the bottom border; a narrow window shows the last two
    SLIM = False
    CLOSES_ON_CLICK_OUTSIDE = True  # False where a stray click would stop work that is under way
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (_MIN_WIDE_WINDOW, "wide")]  # noqa: RUF012 (Textual's way)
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
        """Whether the window is too narrow for a note beside each field."""
        return self.app.size.width < _MIN_WIDE_WINDOW

    def compose_contents(self) -> ComposeResult:
        """Yield the widgets inside the box."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        # Textual sets a breakpoint's class only after the first layout, and then styles and lays out again.
        self.add_class("narrow" if self.is_narrow else "wide")
        key_hints = self.KEY_HINTS[-2:] if self.is_narrow else self.KEY_HINTS
        with _Box(classes="dialog slim" if self.SLIM else "dialog") as box:
            box.border_title = self.HEADING
            box.border_subtitle = _HINT_SEPARATOR.join(key_hints)
            yield from self.compose_contents()

    def close_with(self, result: Result | None) -> None:
        """Close the dialog with a result, if it is still on top: a second click must not close the page."""
        if self.app.screen is self:
            self.dismiss(result)

    def action_cancel(self) -> None:
        self.close_with(None)

    def action_scroll(self, lines: int) -> None:
        self.query_one(".dialog").scroll_relative(y=lines, animate=False)

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.id or "cancel")

    def on_click(self, event: events.Click) -> None:
        """Close on a click outside the box. A click on a hint in its border presses that key."""
        if event.widget is self and self.CLOSES_ON_CLICK_OUTSIDE and self.app.screen is self:
            self.action_cancel()
        elif isinstance(event.widget, _Box) and (key := event.widget.key_hinted_at(event.screen_offset)):
            self.app.simulate_key(key)


class TextDialog(Dialog[None]):
    """A dialog that is only read, in which the arrow keys scroll."""

    KEY_HINTS: ClassVar[Sequence[str]] = ("↑↓ scroll", "Esc closes")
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


class YesOrNoDialog(Dialog[bool]):
    """A question with two buttons, labelled `YES` and `NO`. Its result is True for a yes, or else None."""

    YES: ClassVar[str]
    NO: ClassVar[str]
    DEFAULTS_TO_YES = False  # which button has the focus at first
    SLIM = True
    BINDINGS: ClassVar[list[BindingType]] = [
        *LEFT_RIGHT_FOCUS_BINDINGS,
        Binding("y", "yes"),
        Binding("n", "cancel"),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def compose_contents(self) -> ComposeResult:
        yield Static(self._text, classes="gap", markup=False)
        if self.DEFAULTS_TO_YES:
            yield button_row(yes=self.YES, cancel=self.NO)
        else:
            yield button_row(cancel=self.NO, yes=self.YES)

    def action_yes(self) -> None:
        self.close_with(True)


class _Box(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A dialog's frame, which scrolls in a small window but leaves the arrow keys to the dialog."""

    def key_hinted_at(self, place: Offset) -> str | None:
        """Return the key of the hint at this place on the screen, or None for no hint or one of arrows."""
        hints = str(self.border_subtitle or "")
        index = place.x - (self.region.right - _CORNER_WIDTH - len(hints))
        if place.y != self.region.bottom - 1 or not 0 <= index < len(hints):
            return None
        hint = hints.split(_HINT_SEPARATOR)[hints[:index].count(_HINT_SEPARATOR.strip())]
        key = hint.split()[0]
        return _KEYS_IN_HINTS.get(key, key) if key.isalpha() else None


class WrappingRow:
    """Short texts side by side, wrapped only between them. Rich would break even at a no-break space."""

    def __init__(self, pieces: Iterable[Text], *, gap: int) -> None:
        self._pieces = list(pieces)
        self._gap = Text(" " * gap)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        line: list[Text] = []
        for piece in self._pieces:
            if line and self._gap.join([*line, piece]).cell_len > options.max_width:
                yield self._gap.join(line)
                line = []
            line.append(piece)
        yield self._gap.join(line)


def labelled_row(label: str, *widgets: Widget, gap: bool = False) -> Horizontal:
    """Return a row of widgets after a label. With `gap`, a blank line goes above it."""
    return Horizontal(Label(label, classes="name"), *widgets, classes="row gap" if gap else "row")


def button_row(**labels: str) -> Horizontal:
    """Return a row of buttons, given as `action="Label"`. The first is the main one."""
    buttons: list[Button] = []
    for action, label in labels.items():
        buttons.append(Button(label, variant="default" if buttons else "primary", id=action, compact=True))
    return Horizontal(*buttons, classes="buttons")


def dialog_text(look: Look, text: str, role: Role) -> Text:
    """Return the text in the style that its role has on a dialog's background."""
    return Text(text, look.role_style(role, look.palette.bar))


def progress_bar(share: float) -> str:
    """Return a bar and a percentage, for a share from 0 to 1.

    Textual's `ProgressBar` does not show the part that is left when there is no colour.
    """
    done = "█" * round(_PROGRESS_BAR_WIDTH * share)
    return f"{done:░<{_PROGRESS_BAR_WIDTH}} {share:.0%}"
