"""A full screen with a key bar. The application hands it each input, one at a time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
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
from app.tui.widgets.actions import run_action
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


class Page(Screen[None], inherit_bindings=False, inherit_css=False):
    """An action runs the `action_` method of its name, which the page or one of its parts has."""

    @dataclass
    class ActionPassedOn(Message):
        """The player has chosen an action that is the application's, such as opening another screen."""

        action: str

    # Names from the table of keys. Where two share a key, the later has it.
    ACTIONS: ClassVar[Sequence[str]] = (
        *("theme", "preferences", "menu", "redraw", "suspend", "help", "quit"),
        *("close", "leave"),
    )
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {}  # for actions that mean something of their own here
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.panel = Panel(context.look)
        self.key_bar = Bar(context.look, id="keys")
        self.parts: Sequence[object] = ()
        self._pointed: Canvas | None = None
        self._actions_by_key = self.keymap.actions_by_key(self.ACTIONS)

    @property
    def keymap(self) -> Keymap:
        return self.context.preferences.keymap

    @property
    def low(self) -> bool:
        return self.panel.in_low_window

    @property
    def descriptions(self) -> dict[str, str]:
        """What each of this page's actions does, for the help and the menu."""
        names = (name for name in self.ACTIONS if name != "suspend" or can_suspend())
        return {name: self.DESCRIPTIONS.get(name, ACTIONS[name].description) for name in names}

    def redraw(self) -> None:
        """Bring every widget up to date. It follows each input, so widgets skip what has not changed."""

    def apply_preferences(self) -> None:
        """Update the keys and every widget after the context's preferences have changed."""
        self._actions_by_key = self.keymap.actions_by_key(self.ACTIONS)
        for canvas in self.query(Canvas):
            canvas.restyle(self.context.look, self.context.preferences)
        self.redraw()

    def complain(self, trouble: object) -> None:
        self.panel.notice(sentence(trouble), "bad")

    async def announce(self, message: Message) -> None:
        """Tell the application what has happened, before any later input reaches it."""
        await deliver_now(self.app, message)

    async def handle_input(self, event: events.InputEvent) -> bool:
        """Deal with an input, and return whether it was this page's."""
        if isinstance(event, events.Key):
            return await self._take_key(event)
        return isinstance(event, events.MouseEvent) and await self._take_mouse(event)

    async def perform(self, action: str) -> None:
        try:
            if not await run_action(action, self, *self.parts):
                await self.pass_on(action)
        except SapperError as error:
            self.complain(error)
        if self.is_attached:
            self.redraw()

    async def pass_on(self, action: str) -> None:
        """Have the application perform an action."""
        await self.announce(self.ActionPassedOn(action))

    async def perform_if_shown(self, action: str) -> None:
        """Perform an action that has had to wait, unless the player has moved on."""
        if self.app.screen is self:
            await self.perform(action)

    def confirm_action(self, question: Screen[bool | None], action: str, on_yes: Callable[[], None]) -> None:
        """Ask a yes-or-no question. After a yes, call `on_yes` and then perform the action."""

        def handle_answer(agreed: bool | None) -> None:
            if agreed:
                on_yes()
                self.call_after_refresh(self.perform_if_shown, action)

        self.app.push_screen(question, handle_answer)

    def drop_pointer(self) -> None:
        if self._pointed:
            self._pointed.pointer_left()
            self._pointed = None

    async def _take_key(self, event: events.Key) -> bool:
        names = key_names(event)
        if action := next(filter(None, map(self._actions_by_key.get, names)), None):
            await self.perform(action)
        elif event.key.isalpha() and not any(map(str.isascii, names)):
            self.panel.notice(f"{event.key} has no action. The keys are those of a Latin layout.", "muted")
        return action is not None

    async def _take_mouse(self, event: events.MouseEvent) -> bool:
        target = self._pointed
        if target is None or not target.dragging:
            try:
                widget, _ = self.get_widget_at(event.screen_x, event.screen_y)
            except NoWidget:
                widget = self
            if widget is not target:
                self.drop_pointer()
            target = self._pointed = widget if isinstance(widget, Canvas) else None
        if target:
            left, top = target.region.offset
            await target.point(event, event.screen_x - left, event.screen_y - top)
            if self.is_attached:
                self.redraw()
        return target is not None

    async def _take_bubbled(self, event: events.MouseEvent) -> None:
        await self.handle_input(event)

    # Events that are posted to a widget, as Pilot's are, come up this way.
    on_mouse_down = on_mouse_up = on_mouse_move = _take_bubbled

    async def on_bar_clicked(self, event: Bar.Clicked) -> None:
        await self.perform(event.action)

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        for canvas in self.query(Canvas):
            canvas.window_resized()
        self.redraw()

    def on_screen_suspend(self) -> None:
        self.drop_pointer()

    def action_close(self) -> None:
        self.leave()

    def leave(self) -> None:
        if self.app.screen is self:
            self.dismiss()
