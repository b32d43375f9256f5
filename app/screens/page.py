"""A full screen with a key bar, which takes its input in the very order that the player gave it.

Textual sends keys and clicks through different widgets' queues, where a fast click can overtake
the key before it. The application hands them to `take` instead, one at a time.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.errors import NoWidget
from textual.screen import Screen

from app.keys import ACTIONS
from app.looks.look import Span
from app.widgets.bar import Bar, Item
from app.widgets.base import Pointable
from app.widgets.panel import Panel
from app.wording.game import sentence
from core.errors import SapperError

if TYPE_CHECKING:
    from app.application import SapperApp

_LOW_WINDOW = 19
EVERYWHERE = ("theme", "preferences", "menu", "suspend", "help", "quit")


@cache
def _key_item(action: str, key: str, label: str, rank: int) -> Item:
    return Item((Span(f" {key}", "key"), Span(f" {label} ")), action, rank)


class Page(Screen[None], inherit_bindings=False):
    ACTIONS: ClassVar[Sequence[str]] = (*EVERYWHERE, "close", "leave")
    """Names from `app.keys`, each with an `action_` method. Where two share a key, the later has it."""

    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {}
    """For actions that mean something of their own on this page."""

    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.panel = Panel()
        self.key_bar = Bar(id="keys")
        self._pointed: Pointable | None = None
        self._actions: dict[str, str] = {}

    @property
    def sapper(self) -> "SapperApp":
        return cast("SapperApp", self.app)

    @property
    def low(self) -> bool:
        """Whether the window is so low that words must give way to the board."""
        return self.app.size.height < _LOW_WINDOW

    def redraw(self) -> None:
        """Bring every widget up to date. It follows each input, so widgets skip what has not changed."""

    def restyle(self) -> None:
        self._actions = self.sapper.keymap.actions_by_key(self.ACTIONS)
        self.redraw()

    def complain(self, trouble: object) -> None:
        self.panel.notice(sentence(trouble), "bad")

    def key_item(self, action: str, label: str = "", *, rank: int = 0, key: str = "") -> Item:
        return _key_item(
            action, key or self.sapper.keymap.first(action), label or ACTIONS[action].label, rank
        )

    def key_items(self, *actions: str) -> list[Item]:
        """The last are the first to go where there is not room for all."""
        return [self.key_item(action, rank=rank) for rank, action in enumerate(actions, 1)]

    async def take(self, event: events.InputEvent) -> bool:
        """Returns whether the event was this page's."""
        if isinstance(event, events.Key) and event.key in self._actions:
            await self.perform(self._actions[event.key])
            return True
        return isinstance(event, events.MouseEvent) and await self._take_mouse(event)

    async def perform(self, action: str) -> None:
        try:
            await self.app.run_action(action, self)
        except SapperError as error:
            self.complain(error)
        if self.is_attached:
            self.redraw()

    async def perform_if_shown(self, action: str) -> None:
        """For an action that has had to wait, while the player may have moved on."""
        if self.app.screen is self:
            await self.perform(action)

    def drop_pointer(self) -> None:
        if self._pointed:
            self._pointed.pointer_left()
            self._pointed = None

    def _descriptions(self) -> dict[str, str]:
        return {name: self.DESCRIPTIONS.get(name, ACTIONS[name].description) for name in self.ACTIONS}

    async def _take_mouse(self, event: events.MouseEvent) -> bool:
        target = self._pointed
        if target is None or not target.dragging:
            try:
                widget, _ = self.get_widget_at(event.screen_x, event.screen_y)
            except NoWidget:
                widget = self
            if widget is not target:
                self.drop_pointer()
            target = self._pointed = widget if isinstance(widget, Pointable) else None
        if target:
            left, top = target.region.offset
            await target.point(event, event.screen_x - left, event.screen_y - top)
            if self.is_attached:
                self.redraw()
        return target is not None

    async def _take_bubbled(self, event: events.MouseEvent) -> None:
        await self.take(event)

    # Events that are posted to a widget, as Pilot's are, come up this way.
    on_mouse_down = on_mouse_up = on_mouse_move = _take_bubbled

    def on_mount(self) -> None:
        self.restyle()

    def on_resize(self) -> None:
        self.redraw()
        self.panel.reflow()

    def on_screen_suspend(self) -> None:
        self.drop_pointer()

    def action_close(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def action_leave(self) -> None:
        """Back to the game, unless this page is what the program was started for."""
        if self is self.sapper.first_page:
            self.app.exit()
        else:
            self.action_close()

    def action_theme(self) -> None:
        self.sapper.next_theme()

    async def action_preferences(self) -> None:
        from app.screens.preferences import PreferencesDialog

        await self.app.push_screen(PreferencesDialog())

    async def action_menu(self) -> None:
        from app.screens.menu import Menu

        def chosen(action: str | None) -> None:
            if action:  # by way of this page's queue, so that the game has first been resumed
                self.call_later(self.app.call_later, self.perform_if_shown, action)

        await self.app.push_screen(Menu(self._descriptions()), chosen)

    def action_suspend(self) -> None:
        self.app.action_suspend_process()

    async def action_help(self) -> None:
        from app.screens.help import HelpDialog

        await self.app.push_screen(HelpDialog(self._descriptions()))

    async def action_quit(self) -> None:
        await self.app.action_quit()
