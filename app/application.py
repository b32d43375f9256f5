"""The Textual application: it holds what all screens share, and hands them their input."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from textual import events, on
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from app.double_click import DoubleClickGuard
from app.jobs import Jobs
from app.looks.glyphs import AsciiFilter
from app.looks.look import Depth, Look
from app.options import THEMES
from app.preferences import Preferences, load_preferences, save_preferences
from app.screens.page import Page
from app.screens.play import PlayScreen
from app.sessions import Sessions
from app.widgets.base import Themed
from app.wording.game import sentence
from core.errors import SapperError

_CATCH_UP_SECONDS = 0.25
_HERE = Path(__file__).parent
_ASCII_ONLY = AsciiFilter()


class SapperApp(App[None]):
    TITLE = "Sapper"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # pages open a menu of their own
    # A wheel carries the styles inside this package; a checkout has them at its top.
    CSS_PATH = _HERE / "styles.tcss" if (_HERE / "styles.tcss").exists() else _HERE.parent / "styles.tcss"
    BINDINGS = [("ctrl+c", "quit"), ("ctrl+z", "suspend_process")]  # noqa: RUF012 (Textual's way)

    def __init__(
        self,
        sessions: Sessions,
        *,
        overrides: dict[str, Any] | None = None,
        first_page: Callable[[Jobs], Page] | None = None,
        driver_class: type[Driver] | None = None,
        inline_jobs: bool = False,
    ) -> None:
        """`overrides` are preferences for this run alone."""
        self.preferences = replace(_stored_preferences(sessions), **(overrides or {}))
        super().__init__(driver_class=driver_class, ansi_color=_wants_no_colour())
        self.sessions = sessions
        self.jobs = Jobs(self.call_later, self._report, inline=inline_jobs)
        self.play_screen = PlayScreen(self.jobs, sessions)
        self.first_page = first_page(self.jobs) if first_page else None
        self._double_clicks = DoubleClickGuard()
        self.animation_level = "none"
        self._adopt_preferences()

    def get_default_screen(self) -> Screen[None]:
        return self.play_screen

    @property
    def page(self) -> Page:
        """The topmost screen that is not a dialog."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))

    async def on_mount(self) -> None:
        if self.first_page:
            await self.push_screen(self.first_page)
        self.app_suspend_signal.subscribe(self, lambda _: self.sessions.current.pause(), immediate=True)
        self.sessions.on_warning = partial(self.call_later, self._warn)
        for warning in self.sessions.warnings:
            self._warn(warning)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            if not self.screen_stack:
                return  # input that arrives as the screens close
            if isinstance(event, events.MouseDown) and self._double_clicks.strays(event, self.screen):
                return
            if isinstance(self.screen, Page) and await self.screen.take(event):
                return
            if isinstance(event, events.Key) and not isinstance(self.screen, Page):
                await self._type_in_order(event)
                return
        await super().on_event(event)

    async def _type_in_order(self, key: events.Key) -> None:
        """Left to itself, Textual lets quick letters overtake a Tab, and Enter overtake the letters."""
        target = self.focused or self.screen
        if not (await self._check_bindings(key.key, priority=True) or await self._check_bindings(key.key)):
            await super().on_event(key)
        for node in target.ancestors_with_self[:-1]:
            if not target.is_attached or target.screen is not self.screen:
                return
            caught_up = asyncio.Event()
            if node.call_later(caught_up.set):
                with suppress(TimeoutError):  # a closing dialog never gets to it
                    await asyncio.wait_for(caught_up.wait(), _CATCH_UP_SECONDS)

    @on(Driver.SignalResume)
    def _redraw_after_suspension(self) -> None:
        self.page.redraw()
        self.screen.refresh(layout=True)

    def on_app_blur(self) -> None:
        self.page.drop_pointer()

    def end_on_signal(self, number: int) -> None:
        """A signal handler may interrupt anything, so it only asks the event loop to end."""
        if self._loop is None:
            raise SystemExit(128 + number)
        self._loop.call_soon_threadsafe(self.call_later, partial(self.exit, return_code=128 + number))

    def shows_directly(self, screen: Screen[Any]) -> bool:
        """Whether the terminal shows this screen as it was last laid out, with nothing over it."""
        settled = self.is_running and not self._batch_count and screen.outer_size == self.size
        return settled and self.screen_stack[-1:] == [screen]

    def write(self, output: str) -> None:
        if self._driver:
            self._driver.write(output)
            self._driver.flush()

    def prefer(self, **changes: Any) -> None:
        """Change preferences, now and in their file."""
        self.preferences = replace(self.preferences, **changes)
        self._adopt_preferences()
        for screen in self.screen_stack:
            for widget in screen.query(Themed):
                widget.restyle()
            if isinstance(screen, Page):
                screen.restyle()
        try:
            save_preferences(changes)
        except SapperError as error:
            self._warn(f"{error}. This change lasts until you quit")

    def next_theme(self) -> None:
        theme = THEMES[(THEMES.index(self.preferences.theme) + 1) % len(THEMES)]
        self.page.panel.notice(f"Theme: {theme}")
        self.prefer(theme=theme)

    def back_to_the_game(self) -> PlayScreen:
        while self.screen is not self.play_screen:
            self.pop_screen()
        return self.play_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII_ONLY] if self.preferences.glyphs == "ascii" else filters

    async def action_quit(self) -> None:
        from app.screens.confirm import QuitDialog

        asking = isinstance(self.screen, QuitDialog)
        if (
            self.sessions.current.in_progress
            and self.preferences.confirm_quit
            and self.page is not self.first_page
            and not asking
        ):
            await self.push_screen(QuitDialog())
        else:
            self.exit()

    def _adopt_preferences(self) -> None:
        self.keymap = self.preferences.keymap
        self.look = Look(self.preferences.theme, self.preferences.glyphs, self._depth())
        theme = self.look.textual_theme()
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # the usual way would parse the styles twice before the first frame
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())
            self.set_class(theme.dark, "-dark-mode", update=False)
            self.set_class(not theme.dark, "-light-mode", update=False)

    def _depth(self) -> Depth:
        if _wants_no_colour():
            return "none"
        depths: dict[str | None, Depth] = {"truecolor": "truecolor", "256": "256"}
        return depths.get(self.console.color_system, "16")

    def _warn(self, warning: str) -> None:
        self.page.panel.notice(sentence(warning), "warn")

    def _report(self, error: SapperError) -> None:
        self.page.complain(error)


def _stored_preferences(sessions: Sessions) -> Preferences:
    try:
        return load_preferences()
    except SapperError as error:
        sessions.warn(f"{error}. Using the default preferences")
        return Preferences()


def _wants_no_colour() -> bool:
    return bool(os.environ.get("NO_COLOR"))
