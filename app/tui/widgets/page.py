"""The base class of full screens, and the dispatch of their keys, clicks and actions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import isawaitable
from typing import ClassVar

from textual import events
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen

from app.jobs import Jobs
from app.store.config.keys import ACTIONS, Keymap
from app.store.config.preferences import Preferences
from app.tui.compat.input_order import deliver_now
from app.tui.compat.key_names import key_names
from app.tui.terminal.environment import can_suspend
from app.tui.theme.look import Look
from app.tui.widgets.bar import Bar
from app.tui.widgets.canvas import Canvas
from app.tui.widgets.panel import Panel
from app.wording.game import sentence
from core.errors import SapperError


@dataclass
class Context:
    """The settings and services that all pages share. The application updates this one object in place."""

    preferences: Preferences
    look: Look
    jobs: Jobs

    @property
    def keymap(self) -> Keymap:
        return self.preferences.keymap


async def dispatch_action(owners: Iterable[object], action: str, *arguments: object) -> bool:
    """Call the method `action_<action>` of the first owner that has it, and return whether one had."""
    for owner in owners:
        method = getattr(owner, f"action_{action}", None)
        if method:
            result = method(*arguments)
            if isawaitable(result):
                await result
            return True
    return False


class Page(Screen[None], inherit_bindings=False, inherit_css=False):
    """A full screen with a panel and a key bar. The application hands it each input, one at a time.

    A key or a click names an action, which calls the `action_` method of that name on the page or on one of
    its `parts`. Any other action is passed on to the application.
    """

    @dataclass
    class ActionPassedOn(Message):
        """The player has chosen an action that is the application's, such as opening another screen."""

        action: str

    # Names from the table of keys. If two share a key, the later one gets it.
    ACTIONS: ClassVar[Sequence[str]] = (
        *("theme", "pictures", "preferences", "menu", "redraw", "suspend", "help", "quit"),
        *("close", "leave"),
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {}  # for actions that mean something else on this page
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.panel = Panel(context.look)
        self.key_bar = Bar(context.look, id="keys")
        self.parts: Sequence[object] = ()
        self._mouse_target: Canvas | None = None
        self._actions_by_key = self.keymap.actions_by_key(self.ACTIONS)

    @property
    def keymap(self) -> Keymap:
        return self.context.keymap

    @property
    def descriptions(self) -> dict[str, str]:
        """What each of this page's actions does, by its name, for the help and the menu."""
        names = (name for name in self.ACTIONS if name != "suspend" or can_suspend())
        return {name: self.DESCRIPTIONS.get(name, ACTIONS[name].description) for name in names}

    def redraw(self) -> None:
        """Bring every widget up to date. This follows each input, so widgets skip what has not changed."""

    def apply_preferences(self) -> None:
        """Update the keys and every widget after the context's preferences have changed."""
        self._actions_by_key = self.keymap.actions_by_key(self.ACTIONS)
        for canvas in self.query(Canvas):
            canvas.restyle(self.context.look, self.context.preferences)
        self.redraw()

    def show_error(self, error: object) -> None:
        """Show an exception or a message in the panel, as a sentence."""
        self.panel.notice(sentence(error), "bad")

    async def post_now(self, message: Message) -> None:
        """Have the application handle a message at once, ahead of any input that is waiting."""
        await deliver_now(self.app, message)

    async def handle_input(self, event: events.InputEvent) -> bool:
        """Handle a key or mouse event and return True, or return False to leave it to Textual."""
        if isinstance(event, events.Key):
            return await self._handle_key(event)
        if isinstance(event, events.MouseEvent):
            return await self._handle_mouse(event)
        return False

    async def perform(self, action: str, *arguments: object) -> None:
        """Run an action and redraw. A `SapperError` from it is shown in the panel."""
        try:
            if not await dispatch_action((self, *self.parts), action, *arguments):
                await self.pass_on(action)
        except SapperError as error:
            self.show_error(error)
        if self.is_attached:
            self.redraw()

    async def pass_on(self, action: str) -> None:
        """Have the application perform an action."""
        await self.post_now(self.ActionPassedOn(action))

    async def perform_if_shown(self, action: str) -> None:
        """Perform a delayed action, unless another screen is on top by now."""
        if self.app.screen is self:
            await self.perform(action)

    def confirm_action(self, question: Screen[bool | None], action: str, on_yes: Callable[[], None]) -> None:
        """Ask a yes-or-no question. After a yes, call `on_yes` and then perform the action."""

        def handle_answer(agreed: bool | None) -> None:
            if agreed:
                on_yes()
                self.call_after_refresh(self.perform_if_shown, action)

        self.app.push_screen(question, handle_answer)

    def clear_mouse_target(self) -> None:
        """Tell the widget that was under the pointer that the pointer has left it."""
        if self._mouse_target:
            self._mouse_target.pointer_left()
            self._mouse_target = None

    def leave(self) -> None:
        """Close this page, if it is the screen on top."""
        if self.app.screen is self:
            self.dismiss()

    def action_close(self) -> None:
        self.leave()

    async def on_bar_clicked(self, event: Bar.Clicked) -> None:
        await self.perform(event.action, *event.arguments)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        for canvas in self.query(Canvas):
            canvas.window_resized()
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.clear_mouse_target()

    async def _handle_bubbled_mouse(self, event: events.MouseEvent) -> None:
        """Handle an event that was posted to a widget, as Pilot's are, and has bubbled up to the page."""
        await self.handle_input(event)

    on_mouse_down = on_mouse_up = on_mouse_move = _handle_bubbled_mouse

    async def _handle_key(self, event: events.Key) -> bool:
        """Perform the key's action, and return whether it has one."""
        names = key_names(event)
        for name in names:
            if name in self._actions_by_key:
                await self.perform(self._actions_by_key[name])
                return True
        is_non_latin_letter = event.key.isalpha() and not any(name.isascii() for name in names)
        if is_non_latin_letter:
            self.panel.notice(f"{event.key} has no action. Try a Latin keyboard layout.", "muted")
        return False

    async def _handle_mouse(self, event: events.MouseEvent) -> bool:
        """Give the event to the canvas under the pointer or being dragged, and return whether one got it."""
        target = self._mouse_target
        if target is None or not target.dragging:
            target = self._canvas_at(event.screen_x, event.screen_y)
        if target is not self._mouse_target:
            self.clear_mouse_target()
            self._mouse_target = target
        if target is None:
            return False
        left, top = target.region.offset
        await target.handle_mouse(event, event.screen_x - left, event.screen_y - top)
        if self.is_attached:
            self.redraw()
        return True

    def _canvas_at(self, x: int, y: int) -> Canvas | None:
        try:
            widget, _ = self.get_widget_at(x, y)
        except NoWidget:
            return None
        return widget if isinstance(widget, Canvas) else None
