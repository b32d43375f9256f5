"""The Textual application: it holds the preferences, and passes each input and message on."""

import asyncio
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textual import events, on
from textual.driver import Driver
from textual.filter import LineFilter

from app.jobs import Jobs
from app.play.games_in_play import GamesInPlay
from app.store.config.last_choice import GameChoice
from app.store.config.preferences import THEMES, Preferences
from app.store.config.preferences_file import PreferencesFile
from app.store.disk import config_folder
from app.tui.compat.driver import TerminalAnswered
from app.tui.compat.input_order import OrderedApp
from app.tui.compat.key_names import parse_key
from app.tui.compat.painting import PaintedApp
from app.tui.game.screen import GameScreen
from app.tui.game.starter import GameStarter
from app.tui.navigator import Navigator, PageMaker
from app.tui.terminal.environment import is_c_locale
from app.tui.terminal.known_terminals import has_seamless_blocks, terminal_in_use
from app.tui.theme.glyphs import AsciiFilter
from app.tui.theme.look import Look, colour_depth
from app.tui.widgets.page import Context, Page, dispatch_action
from app.wording.game import sentence
from core.errors import SapperError

if TYPE_CHECKING:
    from app.tui.analysis.screen import AnalysisScreen
    from app.tui.board.graphics import Graphics
    from app.tui.dialogs.importing import ImportDialog
    from app.tui.dialogs.preferences import PreferencesDialog
    from app.tui.drills.course_screen import CourseScreen
    from app.tui.history.screen import HistoryScreen
    from app.tui.replay.screen import ReplayScreen

_HERE = Path(__file__).parent
_ASCII_ONLY = AsciiFilter()
_RIGHT_BUTTON = 3
_DOUBLE_CLICK_SECONDS = 0.45
_DOUBLE_CLICK_DISTANCE = 2
_RIGHT_CLICK_PASTE_SECONDS = 1  # a paste this soon after a right click came from that click
_TMUX_WARNING = (
    "this tmux drops quick presses of a second button. Some are put back, but a chord with two buttons "
    "can be lost. Chord with the left alone, or use tmux 3.5"
)


class _DoubleClickGuard:
    """Keeps a double click that closes a dialog or ends a pause from going on to act on the game."""

    def __init__(self) -> None:
        self._last_press: events.MouseDown | None = None
        self._last_screen: object = None
        self._was_paused = False

    def is_stray_repeat(self, press: events.MouseDown, screen: object, *, paused: bool) -> bool:
        """Return whether this press repeats one that changed the screen. If not, it becomes the last."""
        last = self._last_press
        has_resumed = self._was_paused and not paused
        if last is not None and (screen is not self._last_screen or has_resumed):
            is_near = press.screen_offset.get_distance_to(last.screen_offset) <= _DOUBLE_CLICK_DISTANCE
            if is_near and press.time - last.time < _DOUBLE_CLICK_SECONDS:
                return True
        self._last_press = press
        self._last_screen = screen
        self._was_paused = paused
        return False


class SapperApp(OrderedApp, PaintedApp, inherit_css=False):
    """The full-screen program. The game screen is always at the bottom of its stack of screens."""

    TITLE = "Sapper"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # Sapper has a menu of its own
    # A wheel carries the styles inside this package; a checkout has them at its top.
    CSS_PATH = _HERE / "styles.tcss" if (_HERE / "styles.tcss").exists() else _HERE.parent / "styles.tcss"
    BINDINGS = [("ctrl+c", "quit"), ("ctrl+z", "suspend")]  # noqa: RUF012 (Textual's way)
    _css_theme = ""  # the theme that the styles were read with

    def __init__(
        self,
        in_play: GamesInPlay,
        *,
        overrides: dict[str, Any] | None = None,
        first_page: PageMaker | None = None,
        inline_jobs: bool = False,
        preferences_folder: Path | None = None,
    ) -> None:
        """`overrides` are preferences for this run alone. `first_page` opens over the game at the start."""
        self.in_play = in_play
        self._preferences_folder = preferences_folder or config_folder()
        self._preferences_file = PreferencesFile(self._preferences_folder, parse_key)
        self.preferences = replace(self._load_preferences(), **(overrides or {}))
        super().__init__(ansi_color=bool(os.environ.get("NO_COLOR")))
        self.animation_level = "none"
        self.jobs = Jobs(self.call_later, lambda error: self.page.show_error(error), inline=inline_jobs)
        self._build_look()
        self.context = Context(self.preferences, self.look, self.jobs)
        self._css_theme = self.theme
        self.stylesheet.set_variables(self.get_css_variables())
        self.game_screen = GameScreen(self.context, in_play)
        self.navigator = Navigator(self, self.game_screen, self._preferences_file.path, first_page)
        self.game_starter = GameStarter(self, self.game_screen)
        self._has_shown_first_frame = False
        self._double_clicks = _DoubleClickGuard()
        self._right_clicked_at: float | None = None
        self._has_explained_right_click = False
        self._event_loop: asyncio.AbstractEventLoop | None = None

    @property
    def page(self) -> Page:
        """The topmost screen that is not a dialog."""
        return self.navigator.page

    @cached_property
    def graphics(self) -> "Graphics":
        """The part that turns pictures on and off. Its modules load after the first frame, which is text."""
        from app.tui.board.graphics import Graphics

        return Graphics(self, self.context, self._preferences_folder, self._notice)

    def get_default_screen(self) -> GameScreen:
        return self.game_screen

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII_ONLY] if self.preferences.glyphs == "ascii" else filters

    def get_css_variables(self) -> dict[str, str]:
        """Return nothing until the theme is set: Textual asks early, and would work out its own in vain."""
        return super().get_css_variables() if self._css_theme else {}

    def refresh_css(self, animate: bool = True) -> None:
        """Read the styles again only for a new theme. Textual also asks when the first theme is set."""
        if self._css_theme != self.theme:
            self._css_theme = self.theme
            super().refresh_css(animate)

    async def on_event(self, event: events.Event) -> None:
        """Pass each event on, except a paste that a right click caused."""
        if isinstance(event, events.MouseDown) and event.button == _RIGHT_BUTTON:
            self._right_clicked_at = event.time
        if isinstance(event, events.Paste) and self._drop_right_click_paste(event):
            return
        await super().on_event(event)

    def _drop_right_click_paste(self, paste: events.Paste) -> bool:
        """Return whether the paste is only a side effect of a right click on a page, and say so once."""
        terminal = terminal_in_use()
        if terminal is None or not terminal.may_paste_on_right_click or not isinstance(self.screen, Page):
            return False
        if self._right_clicked_at is None or paste.time - self._right_clicked_at > _RIGHT_CLICK_PASTE_SECONDS:
            return False
        if not self._has_explained_right_click:
            self._has_explained_right_click = True
            advice = terminal.right_button_advice
            self._warn(f"{terminal.name} pastes on a right click. To stop that, {advice}")
        return True

    async def handle_input(self, event: events.InputEvent) -> bool:
        """Give an input to the page on top, timed from its arrival. Return False to leave it to Textual."""
        if isinstance(event, events.MouseDown):
            paused = self.in_play.current.paused
            if self._double_clicks.is_stray_repeat(event, self.screen, paused=paused):
                return True
        with self.in_play.arrival_clock.frozen_at(event.time):
            return isinstance(self.screen, Page) and await self.screen.handle_input(event)

    def end_on_signal(self, number: int) -> None:
        """Ask the event loop to quit with a signal's exit code. A signal handler may call this."""
        if self._event_loop is None:
            raise SystemExit(128 + number)
        if not self._event_loop.is_closed():  # otherwise the program is ending already
            self.prepare_to_exit()
            self._event_loop.call_soon_threadsafe(
                self.call_later, partial(self.exit, return_code=128 + number)
            )

    def on_load(self) -> None:
        self._event_loop = asyncio.get_running_loop()

    async def on_mount(self) -> None:
        await self.navigator.open_first_page()
        self.app_suspend_signal.subscribe(self, lambda _: self.in_play.current.pause(), immediate=True)
        self.in_play.send_warnings_to(partial(self.call_later, self._warn))

    def on_ready(self) -> None:
        self.call_after_refresh(self._start_graphics)

    def _start_graphics(self) -> None:
        self._has_shown_first_frame = True
        self.graphics.apply_preferences()

    def on_resize(self) -> None:
        if self._has_shown_first_frame:
            self.graphics.measure()

    def on_terminal_answered(self, event: TerminalAnswered) -> None:
        self.graphics.hear(event.report, event.arrived_at)

    def on_app_blur(self) -> None:
        self.page.clear_mouse_target()

    @on(Driver.SignalResume)
    def _redraw_after_suspension(self) -> None:
        self.page.redraw()
        self.repaint_all()
        self.graphics.measure()

    def on_press_recovered(self) -> None:
        """Warn about an old tmux, once a press that it dropped has been noticed."""
        self.in_play.warn(_TMUX_WARNING)

    async def on_page_action_passed_on(self, event: Page.ActionPassedOn) -> None:
        await dispatch_action((self.navigator, self.game_starter, self.graphics, self), event.action)

    def on_game_screen_pasted(self, event: GameScreen.Pasted) -> None:
        self.navigator.open_dropped_picture(event.text)

    def on_history_screen_replay_loaded(self, event: "HistoryScreen.ReplayLoaded") -> None:
        self.navigator.open_replay(event.history, event.timeline, event.reviewing, event.warning)

    def on_history_screen_unfinished_game_chosen(self, event: "HistoryScreen.UnfinishedGameChosen") -> None:
        self.navigator.return_to_game().go_on_with(event.game_id)

    def on_history_screen_export_asked(self, event: "HistoryScreen.ExportAsked") -> None:
        self.navigator.export_saved_game(event.game_id)

    async def on_history_screen_drill_asked(self, event: "HistoryScreen.DrillAsked") -> None:
        await self.push_screen(self.navigator.drill_screen(course=event.course, timed=event.timed))

    async def on_course_screen_chosen(self, event: "CourseScreen.Chosen") -> None:
        await self.navigator.open_activity(event.activity, event.status, timed=event.timed)

    def on_replay_screen_taken_over(self, event: "ReplayScreen.TakenOver") -> None:
        self.navigator.return_to_game().take_over(event.record, event.events, event.cursor)

    def on_analysis_screen_play_asked(self, event: "AnalysisScreen.PlayAsked") -> None:
        game_screen = self.navigator.return_to_game()
        game_screen.take_over(event.record, len(event.record.events), event.cursor)
        game_screen.panel.warn(event.remark)

    def on_replay_screen_race_asked(self, event: "ReplayScreen.RaceAsked") -> None:
        self.navigator.start_race(event.record)

    async def on_replay_screen_export_asked(self, event: "ReplayScreen.ExportAsked") -> None:
        await self.navigator.open_export(event.record)

    async def on_replay_screen_figures_asked(self, event: "ReplayScreen.FiguresAsked") -> None:
        await self.navigator.open_figures(event.record)

    def on_replay_screen_copy_asked(self, event: "ReplayScreen.CopyAsked") -> None:
        self.navigator.copy_game(event.record, with_result=event.has_result)

    async def action_quit(self) -> None:
        await self.navigator.action_quit()

    def action_redraw(self) -> None:
        self.repaint_all()

    def action_suspend(self) -> None:
        self.action_suspend_process()

    def _notice(self, text: str) -> None:
        self.page.panel.notice(text)

    def _warn(self, warning: str) -> None:
        self.page.panel.warn(sentence(warning))

    def use_preferences(self, preferences: Preferences) -> None:
        """Switch to other preferences for this run, without saving them."""
        self.preferences = preferences
        self._build_look()
        self.context.preferences = preferences
        self.context.look = self.look
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.apply_preferences()
        self.graphics.apply_preferences()

    def change_preferences(self, **changes: Any) -> None:
        """Change some preferences, now and in their file. If the file cannot be written, warn."""
        self.use_preferences(replace(self.preferences, **changes))
        try:
            self._preferences_file.save(changes)
        except SapperError as error:
            self._warn(f"{error}. This change lasts until you quit")

    def action_theme(self) -> None:
        """Switch to the next theme."""
        next_index = THEMES.index(self.preferences.theme) + 1
        theme = THEMES[next_index % len(THEMES)]
        self.page.panel.notice(f"Theme: {theme}")
        self.change_preferences(theme=theme)

    def action_names(self) -> None:
        """Show or hide the names of the rows and columns."""
        self.change_preferences(names=not self.preferences.names)

    def on_preferences_dialog_changed(self, event: "PreferencesDialog.Changed") -> None:
        self.change_preferences(**{event.preference: event.value})
        event.dialog.restyle(self.look)

    def on_import_dialog_arbiter_setup_chosen(self, event: "ImportDialog.ArbiterSetupChosen") -> None:
        self.change_preferences(**event.setup.preferences)
        is_dealt = self.game_starter.use_choice(GameChoice(event.setup.after))
        event.dialog.show_setup(event.setup, is_dealt=is_dealt)

    def _load_preferences(self) -> Preferences:
        """Return the saved preferences, or the defaults with a warning if the file cannot be read."""
        defaults = Preferences(glyphs="ascii") if is_c_locale() else Preferences()
        try:
            return self._preferences_file.load(defaults)
        except SapperError as error:
            self.in_play.warn(f"{error}. Using the default preferences")
            return defaults

    def _build_look(self) -> None:
        """Set `look` and Textual's theme from the preferences and the terminal's colours."""
        preferences = self.preferences
        depth = colour_depth(self.console)
        self.look = Look(preferences.theme, preferences.glyphs, depth, blocks=has_seamless_blocks())
        theme = self.look.textual_theme()
        self.register_theme(theme)
        self.theme = theme.name
