"""The history: figures, a chart of progress, and the games themselves."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult

from app.jobs import Latest
from app.keys import HISTORY
from app.looks.look import Span
from app.overview import Overview, overview
from app.past_reviews import review_some
from app.screens.page import Page
from app.screens.replay import ReplayScreen
from app.store.history import Board, History
from app.widgets.bar import Bar, Item, item
from app.widgets.chart import Chart
from app.widgets.game_list import GameList
from app.widgets.headline import headline
from app.wording.history import board_name
from core.settings import Settings
from core.timeline import Timeline

_BATCH = 200  # games are fetched as the list is scrolled


class StatsScreen(Page):
    ACTIONS: ClassVar[Sequence[str]] = (*Page.ACTIONS, *HISTORY)
    VERTICAL_BREAKPOINTS = [(0, "short"), (18, "tall")]  # noqa: RUF012 (Textual's way)
    DEFAULT_CSS = """
    StatsScreen #chart { height: 1fr; max-height: 14; margin: 0 1; }
    StatsScreen #games { height: 2fr; }
    StatsScreen.short #chart, StatsScreen.short #charts { display: none; }
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.top_bar, self.chart_bar = Bar(id="status"), Bar(id="charts")
        self.chart, self.games = Chart(), GameList(self.action_open_game)
        self._shown = Overview([], Board.of(settings), [], [])
        self._board = self._shown.board
        self._chart_index = 0
        self._wanted = _BATCH
        self._waiting: list[str] | None = []  # what was asked for before the list came

    async def perform(self, action: str) -> None:
        if self._waiting is not None and action in HISTORY:
            self._waiting.append(action)
        else:
            await super().perform(action)

    def compose(self) -> ComposeResult:
        yield from (self.top_bar, self.panel, self.chart_bar, self.chart, self.games, self.key_bar)

    def on_mount(self) -> None:
        self._loader, self._reviewer = Latest(self.sapper.jobs), Latest(self.sapper.jobs)
        self._load()

    def on_screen_suspend(self) -> None:
        self._reviewer.cancel()

    def on_unmount(self) -> None:
        self._loader.cancel()
        self._reviewer.cancel()

    def redraw(self) -> None:
        shown = self._shown
        name = board_name(shown.board) if shown.board else "All boards"
        self.top_bar.show(
            [item("History", "strong", rank=2)],
            [
                item("◀", "key", action="previous_board"),
                item(name.center(22), "strong"),
                item("▶", "key", action="next_board"),
            ],
        )
        self.panel.show(*headline(shown) if shown.charts else ["Reading your games…"])
        if shown.charts:
            current = shown.charts[self._chart_index % len(shown.charts)]
            tabs = [
                item(
                    each.name,
                    "chosen" if each is current else "muted",
                    action=f"chart({place})",
                    rank=each is not current,
                )
                for place, each in enumerate(shown.charts)
            ]
            self.chart_bar.show(tabs, right=[item(current.caption, "muted", rank=2)])
            self.chart.show(current.values, current.spell)
        game = self.games.chosen
        self.key_bar.show(
            middle=[
                self.key_item("open_game", "Continue" if game and not game.over else "Watch"),
                *self.key_items("review_game", "best_game"),
                Item((Span(" ←→", "key"), Span(" Board ")), "next_board", 1),
                self.key_item("next_chart", rank=3),
                self.key_item("close"),
                self.key_item("help", rank=4),
            ]
        )
        if self.games.index + self.games.page_size >= len(shown.games) == self._wanted:
            self._wanted *= 2
            self._load()

    def action_earlier_game(self) -> None:
        self.games.choose(self.games.index + 1)

    def action_later_game(self) -> None:
        self.games.choose(self.games.index - 1)

    def action_earlier_page(self) -> None:
        self.games.choose(self.games.index + self.games.page_size)

    def action_later_page(self) -> None:
        self.games.choose(self.games.index - self.games.page_size)

    def action_latest_game(self) -> None:
        self.games.choose(0)

    def action_previous_board(self) -> None:
        self._turn_to_board(-1)

    def action_next_board(self) -> None:
        self._turn_to_board(1)

    def action_chart(self, index: int) -> None:
        self._chart_index = index

    def action_next_chart(self) -> None:
        self._chart_index += 1

    def action_previous_chart(self) -> None:
        self._chart_index -= 1

    def action_open_game(self) -> None:
        if game := self.games.chosen:
            if game.over:
                self._replay(game.game_id, reviewing=False)
            else:
                self.sapper.back_to_the_game().go_on_with(game.game_id)

    def action_review_game(self) -> None:
        if game := self.games.chosen:
            self._replay(game.game_id, reviewing=True, undecided=game.result == "unfinished")

    def action_best_game(self) -> None:
        if (stats := self._shown.stats) and stats.best_times:
            self._replay(stats.best_times[0].game_id, reviewing=False)
        else:
            self.panel.notice("There is no best time here yet.")

    def _turn_to_board(self, by: int) -> None:
        boards = [None, *(stats.board for stats in self._shown.boards)]
        self._board = boards[
            (boards.index(self._board if self._board in boards else None) + by) % len(boards)
        ]
        self._wanted = _BATCH
        self.games.choose(0)
        self._load()

    def _replay(self, game_id: str, *, reviewing: bool, undecided: bool = False) -> None:
        sessions = self.sapper.sessions

        def show(timeline: Timeline) -> None:
            if self.app.screen is self:
                replay = ReplayScreen(self.sapper.jobs, timeline, reviewing=reviewing)
                self.app.push_screen(replay)
                if undecided:
                    replay.call_later(
                        replay.panel.notice, "This game is unfinished, so this counts as help.", "warn"
                    )

        if undecided:
            sessions.note_peek(game_id)
        self._reviewer.cancel()
        self._loader.start(lambda _: Timeline(sessions.saves.read(game_id)), show)

    def _load(self) -> None:
        self._reviewer.cancel()
        history, board, wanted = History(self.sapper.sessions.warn), self._board, self._wanted
        self._loader.start(lambda _: overview(history, board, wanted), self._loaded)

    def _loaded(self, shown: Overview) -> None:
        self._shown, self._board = shown, shown.board
        self.games.show(shown.games)
        self.redraw()
        waiting, self._waiting = self._waiting, None
        for action in waiting or ():
            self.app.call_next(self.perform_if_shown, action)
        sessions = self.sapper.sessions
        self._reviewer.start(partial(review_some, History(sessions.warn), sessions.saves), self._reviewed)

    def _reviewed(self, any_new: bool) -> None:
        if any_new:
            self._load()
