"""The history: one filter, a few figures, and tabs that each look at those games in their own way."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message

from app.jobs import Job, JobSlot
from app.play.games_in_play import Fetched, GamesInPlay
from app.store.config.keys import HISTORY
from app.store.history.filters import GameFilter
from app.store.history.rows import BoardKind
from app.tui.history.bars import offered_keys, status_items
from app.tui.history.bests_tab import BestsTab
from app.tui.history.charts_tab import ChartsTab
from app.tui.history.days_tab import DaysTab
from app.tui.history.filter_dialog import FilterDialog
from app.tui.history.games_tab import GamesTab
from app.tui.history.headline import headline
from app.tui.history.overview import HistoryOverview, overview
from app.tui.history.report_tab import ReportTab
from app.tui.history.tab import Tab
from app.tui.history.table import Table
from app.tui.widgets.bar import Bar, key_item
from app.tui.widgets.page import Context, Page
from core.coach.drills.schedule import Course
from core.errors import SapperError
from core.records.timeline import Timeline


class _Asked(NamedTuple):
    """All that decides what is to be loaded."""

    wanted: GameFilter
    tab: Tab[Any, Any]
    question: object


class HistoryScreen(Page):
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
        """The player wants to practise this."""

        course: Course
        timed: bool

    def __init__(self, context: Context, in_play: GamesInPlay) -> None:
        super().__init__(context)
        look, history, self._in_play = context.look, in_play.history, in_play
        self.status_bar = Bar(look, id="status")
        self._games, self._days = GamesTab(look, history), DaysTab(look, history)
        self._tabs: list[Tab[Any, Any]] = [
            self._games,
            ChartsTab(look, history),
            BestsTab(look, history),
            self._days,
            ReportTab(look, history),
        ]
        self._boxes = {tab: Vertical(*tab.widgets, classes="tab") for tab in self._tabs}
        self._tab: Tab[Any, Any] = self._games
        self._board_in_play = BoardKind.of(in_play.current.record)
        self._wanted = GameFilter(board=self._board_in_play)
        self._overview: HistoryOverview | None = None
        self._loader, self._opener, self._background = (JobSlot(context.jobs) for _ in range(3))
        self._shown: _Asked | None = None
        self._is_loading = True
        self._is_filtering = False  # the filter's dialog is open, and no game can come or go behind it
        self._waiting: deque[tuple[str, tuple[object, ...]]] = deque()

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.panel, *self._boxes.values(), self.key_bar)

    def on_mount(self) -> None:
        self._load()

    def on_screen_suspend(self) -> None:
        self._background.cancel()

    def on_screen_resume(self) -> None:
        """Games may have been imported or taken back meanwhile."""
        if not (self._is_loading or self._is_filtering):
            self._load(afresh=True)
        self._is_filtering = False

    def on_unmount(self) -> None:
        for slot in (self._loader, self._opener, self._background):
            slot.cancel()

    async def on_table_scrolled(self, event: Table.Scrolled) -> None:
        await self.perform("roll", event.rows)

    async def on_table_header_clicked(self, event: Table.HeaderClicked) -> None:
        await self.perform("sort_by", event.column_key)

    async def on_table_row_clicked(self) -> None:
        await self.perform("open_game")

    async def on_report_view_drill_clicked(self) -> None:
        await self.perform("drills")

    async def perform(self, action: str, *arguments: object) -> None:
        if action in Page.ACTIONS:
            await super().perform(action, *arguments)
        else:
            self._waiting.append((action, arguments))
            await self._perform_waiting()

    def redraw(self) -> None:
        keymap, names = self.keymap, [tab.NAME for tab in self._tabs]
        self.status_bar.show(*status_items(names, self._tabs.index(self._tab), self._wanted))
        lines = headline(self._overview) if self._overview else ["Reading your games…"]
        self.panel.show(*lines[: 1 if self.panel.in_low_window else None])
        self._tab.redraw(keymap)
        has_no_games = self._overview is not None and not self._overview.boards
        own_keys = [key_item(keymap, "imports")] if has_no_games else self._tab.key_items(keymap)
        self.key_bar.show(middle=[*own_keys, *offered_keys(keymap, self._wanted)])

    def action_tab(self, place: int) -> None:
        self._tab = self._tabs[place % len(self._tabs)]

    def action_next_tab(self) -> None:
        self.action_tab(self._tabs.index(self._tab) + 1)

    def action_previous_tab(self) -> None:
        self.action_tab(self._tabs.index(self._tab) - 1)

    def action_previous_board(self) -> None:
        self._turn_to_board(-1)

    def action_next_board(self) -> None:
        self._turn_to_board(1)

    async def action_filter(self) -> None:
        def chosen(wanted: GameFilter | None) -> None:
            if wanted:
                self._want(wanted)
            self._load()

        self._is_filtering = True
        others = self._overview.other_players if self._overview else []
        await self.app.push_screen(FilterDialog(self.context.look, self._wanted, others), chosen)

    def action_clear_filter(self) -> None:
        self._want(GameFilter(board=self._wanted.board))

    async def action_open_game(self) -> None:
        if self._tab is self._days and (day := self._days.table.chosen):
            self._want(replace(self._wanted, board=day.board, level=None, since=day.day, until=day.day))
            self._tab = self._games
        elif self._tab.chosen_drill:
            await self.action_drills()
        elif game := self._tab.chosen_game:
            if game.can_go_on:
                await self.post_now(self.UnfinishedGameChosen(game.game_id))
            else:
                self._replay(game.game_id, reviewing=False)

    async def action_drills(self) -> None:
        drill = self._tab.chosen_drill
        await self.post_now(self.DrillAsked(*drill) if drill else self.DrillAsked("coach", timed=False))

    def action_review_game(self) -> None:
        if game := self._tab.chosen_game:
            if game.can_go_on and game.result == "unfinished":
                self._opener.start(lambda _: self._in_play.fetch(game.game_id), self._review_as_help)
            else:
                self._replay(game.game_id, reviewing=True)

    def _review_as_help(self, fetched: Fetched) -> None:
        try:
            self._in_play.count_as_help(fetched)
        except SapperError as error:
            self.show_error(error)
        else:
            warning = "This game is unfinished, so this counts as help."
            self._replay(fetched.game_id, reviewing=True, warning=warning)

    def action_best_game(self) -> None:
        if self._overview and self._overview.fastest:
            self._replay(self._overview.fastest.game_id, reviewing=False)
        else:
            self.panel.notice("There is no best time here yet.")

    async def action_export(self) -> None:
        if game := self._tab.chosen_game:
            await self.post_now(self.ExportAsked(game.game_id))

    @property
    def _asked(self) -> _Asked:
        return _Asked(self._wanted, self._tab, self._tab.question)

    def _turn_to_board(self, by: int) -> None:
        boards = [None, *(self._overview.boards if self._overview else ())]
        place = boards.index(self._wanted.board) if self._wanted.board in boards else 0
        self._want(replace(self._wanted, board=boards[(place + by) % len(boards)], level=None))

    def _want(self, wanted: GameFilter) -> None:
        self._wanted = wanted
        for tab in self._tabs:
            tab.start_over()

    def _replay(self, game_id: str, *, reviewing: bool, warning: str = "") -> None:
        self._background.cancel()
        self._opener.start(
            lambda _: Timeline(self._in_play.saves.read(game_id)),
            lambda timeline: self.post_message(self.ReplayLoaded(self, timeline, reviewing, warning)),
        )

    async def _perform_waiting(self) -> None:
        while self._waiting and not self._is_loading:
            if self.app.screen is not self:
                self._waiting.clear()
                return
            action, arguments = self._waiting.popleft()
            await super().perform(action, *arguments)
            if self.is_attached and self._asked != self._shown:
                self._load()

    def _load(self, *, afresh: bool = False) -> None:
        (wanted, tab, question), history = self._asked, self._in_play.history
        known = None if afresh else self._overview
        if self._overview and not self._overview.boards and not wanted.is_one_size:
            wanted = replace(wanted, board=self._board_in_play)  # there was no board to choose until now

        def look_up(_: Job) -> tuple[HistoryOverview, object]:
            shown = known if known and known.wanted == wanted else overview(history, wanted)
            return shown, tab.answer(shown.wanted, question)

        self._is_loading = True
        self._background.cancel()
        self._loader.start(look_up, lambda found: self._loaded(tab, question, *found), self._failed)

    def _loaded(self, tab: Tab[Any, Any], question: object, shown: HistoryOverview, answer: object) -> None:
        self._overview, self._wanted, self._is_loading = shown, shown.wanted, False
        self._shown = _Asked(shown.wanted, tab, question)
        self.parts = (tab,)
        tab.take(answer)
        for each, box in self._boxes.items():
            box.set_class(each is tab, "shown")
        self.redraw()
        if self._waiting:
            self.app.call_next(self._perform_waiting)
        if self.app.screen is self:
            self._background.start(partial(tab.find_out_more, shown.wanted, question), self._found_out_more)

    def _found_out_more(self, any_news: bool) -> None:
        if any_news:
            self._load()

    def _failed(self, error: SapperError) -> None:
        self._is_loading = False
        self._waiting.clear()
        self.show_error(error)
