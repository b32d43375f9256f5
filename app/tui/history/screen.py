"""The history: figures, a chart of progress, and the games themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.message import Message

from app.jobs import Latest
from app.play.games_in_play import GamesInPlay
from app.play.past_reviews import review_some
from app.store.config.keys import HISTORY
from app.store.history.filters import OWN_GAMES
from app.store.history.rows import BoardKind
from app.tui.history.chart import Chart
from app.tui.history.game_list import GameList
from app.tui.history.headline import headline
from app.tui.history.overview import Overview, overview
from app.tui.widgets.bar import Bar, item
from app.tui.widgets.key_items import key_item, key_items, labelled_key
from app.tui.widgets.page import Context, Page
from app.wording.history import board_name
from core.records.timeline import Timeline

_BATCH = 200  # games are fetched as the list is scrolled


class HistoryScreen(Page):
    ACTIONS: ClassVar[Sequence[str]] = (*Page.ACTIONS, *HISTORY)
    VERTICAL_BREAKPOINTS = [(0, "short"), (18, "tall")]  # noqa: RUF012 (Textual's way)
    DEFAULT_CSS = """
    HistoryScreen #chart { height: 1fr; max-height: 14; margin: 0 1; }
    HistoryScreen #games { height: 2fr; }
    HistoryScreen.short #chart, HistoryScreen.short #charts { display: none; }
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

    def __init__(self, context: Context, in_play: GamesInPlay) -> None:
        super().__init__(context)
        look, self._in_play = context.look, in_play
        self.status_bar, self.chart_bar = Bar(look, id="status"), Bar(look, id="charts")
        self.chart, self.games = Chart(look), GameList(look)
        self._loader, self._reviewer = Latest(context.jobs), Latest(context.jobs)
        self._shown = Overview([], BoardKind.of(in_play.current.game.settings), [], [])
        self._board = self._shown.board
        self._chart_index = 0
        self._games_wanted = _BATCH
        self._early_actions: list[str] | None = []  # what was asked for before the list came

    async def perform(self, action: str) -> None:
        if self._early_actions is not None and action in HISTORY:
            self._early_actions.append(action)
        else:
            await super().perform(action)

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.panel, self.chart_bar, self.chart, self.games, self.key_bar)

    def on_mount(self) -> None:
        self._load()

    async def on_game_list_clicked(self) -> None:
        await self.perform("open_game")

    def on_screen_suspend(self) -> None:
        self._reviewer.cancel()

    def on_unmount(self) -> None:
        self._loader.cancel()
        self._reviewer.cancel()

    def redraw(self) -> None:
        shown = self._shown
        name = board_name(shown.board) if shown.board else "All boards"
        self.status_bar.show(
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
                item(each.name, "chosen", action=f"chart({place})")
                if each is current
                else item(each.name, "muted", action=f"chart({place})", rank=1)
                for place, each in enumerate(shown.charts)
            ]
            self.chart_bar.show(tabs, right=[item(current.caption, "muted", rank=2)])
            self.chart.show(current.values, current.spell)
        game = self.games.chosen
        self.key_bar.show(
            middle=[
                key_item(self.keymap, "open_game", "Continue" if game and not game.over else "Watch"),
                *key_items(self.keymap, "review_game", "best_game"),
                labelled_key("←→", "Board", "next_board", 1),
                key_item(self.keymap, "next_chart", rank=3),
                key_item(self.keymap, "close"),
                key_item(self.keymap, "help", rank=4),
            ]
        )
        if self.games.index + self.games.page_size >= len(shown.games) == self._games_wanted:
            self._games_wanted *= 2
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

    async def action_open_game(self) -> None:
        if game := self.games.chosen:
            if game.over:
                self._replay(game.game_id, reviewing=False)
            else:
                await self.announce(self.UnfinishedGameChosen(game.game_id))

    def action_review_game(self) -> None:
        if game := self.games.chosen:
            self._replay(game.game_id, reviewing=True, unfinished=game.result == "unfinished")

    def action_best_game(self) -> None:
        if (stats := self._shown.stats) and stats.best_times:
            self._replay(stats.best_times[0].game_id, reviewing=False)
        else:
            self.panel.notice("There is no best time here yet.")

    def _turn_to_board(self, by: int) -> None:
        boards = [None, *(stats.board for stats in self._shown.boards)]
        place = boards.index(self._board) if self._board in boards else 0
        self._board = boards[(place + by) % len(boards)]
        self._games_wanted = _BATCH
        self.games.choose(0)
        self._load()

    def _replay(self, game_id: str, *, reviewing: bool, unfinished: bool = False) -> None:
        warning = ""
        if unfinished:
            self._in_play.count_as_help(game_id)
            warning = "This game is unfinished, so this counts as help."
        self._reviewer.cancel()
        self._loader.start(
            lambda _: Timeline(self._in_play.saves.read(game_id)),
            lambda timeline: self.post_message(self.ReplayLoaded(self, timeline, reviewing, warning)),
        )

    def _load(self) -> None:
        self._reviewer.cancel()
        history, board, wanted = self._in_play.history, self._board, self._games_wanted
        self._loader.start(lambda _: overview(history, board, wanted), self._loaded)

    def _loaded(self, shown: Overview) -> None:
        self._shown, self._board = shown, shown.board
        self.games.show(shown.games)
        self.redraw()
        waiting, self._early_actions = self._early_actions, None
        for action in waiting or ():
            self.app.call_next(self.perform_if_shown, action)
        self._reviewer.start(
            partial(review_some, self._in_play.history, self._in_play.saves, OWN_GAMES), self._reviewed
        )

    def _reviewed(self, any_new: bool) -> None:
        if any_new:
            self._load()
