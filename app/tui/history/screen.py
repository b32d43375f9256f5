"""The history screen: a filter, a few totals, and tabs that each show the filtered games in their way."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from app.jobs import Job, JobSlot
from app.play.games_in_play import FetchedGame, GamesInPlay
from app.store.config.keys import HISTORY
from app.store.history.filters import GameFilter
from app.store.history.rows import BoardKind
from app.tui.history.bests_tab import BestsTab
from app.tui.history.charts_tab import ChartsTab
from app.tui.history.days_tab import DaysTab
from app.tui.history.filter_dialog import FilterDialog
from app.tui.history.games_tab import GamesTab
from app.tui.history.overview import HistoryOverview, load_overview, overview_paragraphs
from app.tui.history.report_tab import ReportTab
from app.tui.history.tab import Tab, tab_items
from app.tui.history.table import LazyTable
from app.tui.widgets.bar import Bar, BarGroups, BarItem, bar_item, key_item
from app.tui.widgets.page import Context, Page
from app.wording.grades import DrillChoice
from app.wording.history import boards_in_words, rebuild_progress
from app.wording.time_left import TimeLeft
from core.errors import SapperError
from core.records.timeline import Timeline


class _Request(NamedTuple):
    """Everything that decides what is loaded."""

    game_filter: GameFilter
    tab: Tab[Any, Any]
    query: object


class HistoryScreen(Page):
    """Shows past games. Data is loaded on the job thread, and actions wait in a queue during a load."""

    ACTIONS: ClassVar[Sequence[str]] = (*Page.ACTIONS, "export", "imports", "drills", *HISTORY)
    DESCRIPTIONS: ClassVar[Mapping[str, str]] = {
        "export": "Export the chosen game to a file",
        "drills": "Start the drill that is chosen in the report",
    }
    VERTICAL_BREAKPOINTS = [(0, "short"), (22, "tall")]  # noqa: RUF012 (Textual's way)
    DEFAULT_CSS = """
    HistoryScreen .tab { height: 1fr; display: none; }
    HistoryScreen .tab.shown { display: block; }
    HistoryScreen #chart { height: 1fr; }
    HistoryScreen #small-chart { height: 50%; max-height: 16; display: none; }
    HistoryScreen.tall #small-chart.filled { display: block; }
    """

    @dataclass
    class ReplayLoaded(Message):
        """The game that the player chose is ready to be watched or reviewed."""

        history: "HistoryScreen"
        timeline: Timeline
        reviewing: bool
        warning: str

    @dataclass
    class UnfinishedGameChosen(Message):
        """The player wants to go on with this game."""

        game_id: str

    @dataclass
    class ExportAsked(Message):
        """The player wants this game in a file."""

        game_id: str

    @dataclass
    class DrillAsked(Message):
        """The player wants to practise this course."""

        course: DrillChoice
        timed: bool

    @dataclass
    class RebuildAdvanced(Message):
        """A long rebuild of the index has come further. `progress` is empty once it has ended."""

        progress: str

    def __init__(self, context: Context, in_play: GamesInPlay) -> None:
        super().__init__(context)
        look = context.look
        history = in_play.history
        self.status_bar = Bar(look, id="status")
        self._in_play = in_play
        self._games_tab = GamesTab(look, history)
        self._days_tab = DaysTab(look, history)
        self._tabs: list[Tab[Any, Any]] = [
            self._games_tab,
            ChartsTab(look, history),
            BestsTab(look, history),
            self._days_tab,
            ReportTab(look, history),
        ]
        self._containers = {tab: Vertical(*tab.widgets, classes="tab") for tab in self._tabs}
        self._tab: Tab[Any, Any] = self._games_tab
        self._board_in_play = BoardKind.of(in_play.current.record)
        self._filter = GameFilter(board=self._board_in_play)
        self._overview: HistoryOverview | None = None
        self._load_job = JobSlot(context.jobs)
        self._open_game_job = JobSlot(context.jobs)
        self._review_job = JobSlot(context.jobs)
        self._loaded_request: _Request | None = None
        self._is_loading = True
        self._rebuild_progress = ""
        self._is_filter_open = False  # no game can come or go behind that dialog
        self._queued_actions: deque[tuple[str, tuple[object, ...]]] = deque()  # with their arguments

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.panel, *self._containers.values(), self.key_bar)

    def on_mount(self) -> None:
        self._load()

    def on_screen_suspend(self) -> None:
        self._review_job.cancel()

    def on_screen_resume(self) -> None:
        """Load everything again, as games may have been imported or taken back meanwhile."""
        if not (self._is_loading or self._is_filter_open):
            self._load(reload_overview=True)
        self._is_filter_open = False

    def on_unmount(self) -> None:
        for slot in (self._load_job, self._open_game_job, self._review_job):
            slot.cancel()

    def on_history_screen_rebuild_advanced(self, event: RebuildAdvanced) -> None:
        self._rebuild_progress = event.progress
        self.redraw()

    async def on_lazy_table_scrolled(self, event: LazyTable.Scrolled) -> None:
        await self.perform("scroll_rows", event.rows)

    async def on_lazy_table_header_clicked(self, event: LazyTable.HeaderClicked) -> None:
        await self.perform("sort_by", event.column_key)

    async def on_lazy_table_row_clicked(self) -> None:
        await self.perform("open_game")

    async def on_report_view_drill_clicked(self) -> None:
        await self.perform("drills")

    async def perform(self, action: str, *arguments: object) -> None:
        """Run an action. One of the history's own waits until the data that it acts on is loaded."""
        if action in Page.ACTIONS:
            await super().perform(action, *arguments)
        else:
            self._queued_actions.append((action, arguments))
            await self._perform_queued_actions()

    def redraw(self) -> None:
        self.status_bar.show(*self._status_items())
        lines = overview_paragraphs(self._overview) if self._overview else ["Reading your games…"]
        if self._rebuild_progress:
            lines = [self._rebuild_progress]
        if self.panel.in_low_window:
            lines = lines[:1]
        self.panel.show(*lines)
        self._tab.redraw(self.keymap)
        self.key_bar.show(middle=self._key_items())

    def action_select_tab(self, index: int) -> None:
        self._tab = self._tabs[index % len(self._tabs)]

    def action_next_tab(self) -> None:
        self.action_select_tab(self._tabs.index(self._tab) + 1)

    def action_previous_tab(self) -> None:
        self.action_select_tab(self._tabs.index(self._tab) - 1)

    def action_previous_board(self) -> None:
        self._cycle_board(-1)

    def action_next_board(self) -> None:
        self._cycle_board(1)

    async def action_filter(self) -> None:
        def apply(game_filter: GameFilter | None) -> None:
            if game_filter:
                self._set_filter(game_filter)
            self._load()

        self._is_filter_open = True
        other_players = self._overview.other_players if self._overview else []
        await self.app.push_screen(FilterDialog(self.context.look, self._filter, other_players), apply)

    def action_clear_filter(self) -> None:
        self._set_filter(GameFilter(board=self._filter.board))

    async def action_open_game(self) -> None:
        """Open what is selected: a day's games, a drill, an unfinished game or a replay."""
        day = self._days_tab.table.selected
        game = self._tab.selected_game
        if self._tab is self._days_tab and day:
            self._set_filter(replace(self._filter, board=day.board, level=None, since=day.day, until=day.day))
            self._tab = self._games_tab
        elif self._tab.selected_drill:
            await self.action_drills()
        elif game and game.can_continue:
            await self.post_now(self.UnfinishedGameChosen(game.game_id))
        elif game:
            self._open_replay(game.game_id, reviewing=False)

    async def action_drills(self) -> None:
        """Start the selected drill, or else today's practice."""
        course, timed = self._tab.selected_drill or ("coach", False)
        await self.post_now(self.DrillAsked(course, timed))

    def action_review_game(self) -> None:
        game = self._tab.selected_game
        if game is None:
            return
        if game.can_continue and game.result == "unfinished":
            self._open_game_job.start(lambda _: self._in_play.fetch(game.game_id), self._review_as_help)
        else:
            self._open_replay(game.game_id, reviewing=True)

    async def action_export(self) -> None:
        if game := self._tab.selected_game:
            await self.post_now(self.ExportAsked(game.game_id))

    def _status_items(self) -> BarGroups:
        names = [tab.NAME for tab in self._tabs]
        selected = self._tabs.index(self._tab)
        tabs = tab_items(names, selected, select_action="select_tab", next_action="next_tab")
        board_switch = [
            bar_item("◀", "key", action="previous_board"),
            bar_item(boards_in_words(self._filter).center(12), "strong"),
            bar_item("▶", "key", action="next_board"),
        ]
        return [bar_item("History", "strong", rank=2), *tabs], [], board_switch

    def _key_items(self) -> list[BarItem]:
        """Return the tab's own keys, or an offer to import if there are no games, and the common keys."""
        keymap = self.keymap
        has_no_games = self._overview is not None and not self._overview.boards
        items = [key_item(keymap, "imports")] if has_no_games else self._tab.key_items(keymap)
        if self._overview and (self._overview.tally.imported or self._overview.other_players):
            items.append(key_item(keymap, "import_new", rank=2))
        items.append(key_item(keymap, "filter", rank=1))
        if self._filter.is_narrowed:
            items.append(key_item(keymap, "clear_filter", rank=2))
        # A narrow status bar names only one tab, and then this key is the only sign of the others.
        shown = self.status_bar.items_that_fit(*self._status_items())
        shows_other_tabs = any(item.action == "select_tab" for item in shown)
        tab_rank = 5 if shows_other_tabs else 0
        items += [key_item(keymap, "next_tab", rank=tab_rank), key_item(keymap, "close")]
        return [*items, key_item(keymap, "menu", rank=2), key_item(keymap, "help")]

    def _cycle_board(self, step: int) -> None:
        """Show the next (1) or previous (-1) board that has games. None stands for all of them together."""
        boards: list[BoardKind | None] = [None]
        if self._overview:
            boards += self._overview.boards
        index = boards.index(self._filter.board) if self._filter.board in boards else 0
        board = boards[(index + step) % len(boards)]
        self._set_filter(replace(self._filter, board=board, level=None))

    def _set_filter(self, game_filter: GameFilter) -> None:
        self._filter = game_filter
        for tab in self._tabs:
            tab.reset_selection()

    def _review_as_help(self, fetched: FetchedGame) -> None:
        """Mark an unfinished game as helped, and open its review only if that worked."""
        try:
            self._in_play.count_as_help(fetched)
        except SapperError as error:
            self.show_error(error)
        else:
            warning = "This game is unfinished, so this counts as help."
            self._open_replay(fetched.game_id, reviewing=True, warning=warning)

    def _open_replay(self, game_id: str, *, reviewing: bool, warning: str = "") -> None:
        self._review_job.cancel()
        self._open_game_job.start(
            lambda _: Timeline(self._in_play.saves.read(game_id)),
            lambda timeline: self.post_message(self.ReplayLoaded(self, timeline, reviewing, warning)),
        )

    async def _perform_queued_actions(self) -> None:
        """Run actions until one needs other data. The rest run once that has been loaded."""
        while self._queued_actions and not self._is_loading:
            if self.app.screen is not self:
                self._queued_actions.clear()
                return
            action, arguments = self._queued_actions.popleft()
            await super().perform(action, *arguments)
            if self.is_attached and self._current_request() != self._loaded_request:
                self._load()

    def _current_request(self) -> _Request:
        return _Request(self._filter, self._tab, self._tab.query)

    def _load(self, *, reload_overview: bool = False) -> None:
        """Start loading the tab's data, and the overview too if the filter has changed."""
        game_filter, tab, query = self._current_request()
        history = self._in_play.history
        cached_overview = None if reload_overview else self._overview
        if self._overview and not self._overview.boards and not game_filter.is_one_size:
            # There was no board to choose until now.
            game_filter = replace(game_filter, board=self._board_in_play)

        time_left = TimeLeft()

        def watch_rebuild(done: int, total: int) -> None:
            self.post_message(self.RebuildAdvanced(rebuild_progress(time_left, done, total)))

        def load(_: Job) -> tuple[HistoryOverview, object]:
            overview = cached_overview
            if overview is None or overview.game_filter != game_filter:
                with history.watching_rebuild(watch_rebuild):
                    overview = load_overview(history, game_filter)
            return overview, tab.load(overview.game_filter, query)

        self._is_loading = True
        self._review_job.cancel()
        self._load_job.start(load, lambda loaded: self._show(tab, query, *loaded), self._show_load_error)

    def _show(self, tab: Tab[Any, Any], query: object, overview: HistoryOverview, data: object) -> None:
        """Show what has been loaded, then go on with the queued actions and the tab's reviews."""
        self._is_loading = False
        self._overview = overview
        self._filter = overview.game_filter
        self._loaded_request = _Request(self._filter, tab, query)
        self.parts = (tab,)
        tab.show(data)
        for other_tab, container in self._containers.items():
            container.set_class(other_tab is tab, "shown")
        self.redraw()
        if self._queued_actions:
            self.app.call_next(self._perform_queued_actions)
        if self.app.screen is self:
            self._review_job.start(partial(tab.review_more_games, self._filter, query), self._reload_if)

    def _reload_if(self, has_new_reviews: bool) -> None:
        if has_new_reviews:
            self._load()

    def _show_load_error(self, error: SapperError) -> None:
        self._is_loading = False
        self._queued_actions.clear()
        self.show_error(error)
