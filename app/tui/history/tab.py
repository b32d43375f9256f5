"""The base class of the history's tabs. Players see them called pages, but a `Page` is a whole screen."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.widget import Widget

from app.jobs import Job
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.rows import GameRow
from app.tui.widgets.bar import BarItem, bar_item
from app.wording.findings import SuggestedDrill

Query = TypeVar("Query")
Data = TypeVar("Data")


class Tab(Generic[Query, Data]):
    """One view of the games that pass the filter.

    Whenever the filter or the tab's `query` has changed, the screen calls `load` on the job thread and
    hands the result to `show`. While the tab is shown, its `action_` methods are the screen's.
    """

    NAME: ClassVar[str]
    widgets: Sequence[Widget]

    @property
    def query(self) -> Query:
        """Everything but the filter that decides what `load` returns, such as the sort order."""
        raise NotImplementedError

    @property
    def selected_game(self) -> GameRow | None:
        """The game that the player would watch, review or export."""
        return None

    @property
    def selected_drill(self) -> SuggestedDrill | None:
        """The drill that the player would start."""
        return None

    def load(self, game_filter: GameFilter, query: Query) -> Data:
        """Return the data to show. This runs on the job thread, so it must touch no widget."""
        raise NotImplementedError

    def review_more_games(self, game_filter: GameFilter, query: Query, job: Job) -> bool:
        """Review a few of the games that the tab still lacks, on the job thread. Return True to reload."""
        return False

    def show(self, data: Data) -> None:
        """Put what `load` returned into the widgets."""
        raise NotImplementedError

    def reset_selection(self) -> None:
        """Go back to the top, because the filter has changed."""

    def redraw(self, keymap: Keymap) -> None:
        """Bring the widgets up to date after an input."""

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        """Return this tab's part of the key bar."""
        return []


def tab_items(names: Sequence[str], selected: int, *, select_action: str, next_action: str) -> list[BarItem]:
    """Return a bar's items for a row of tabs. A click performs `select_action` with the name's index.

    A narrow bar keeps only the selected name, so a click on that one performs `next_action` instead.
    """
    items = []
    for index, name in enumerate(names):
        if index == selected:
            items.append(bar_item(name, "chosen", action=next_action))
        else:
            items.append(bar_item(name, "muted", action=select_action, arguments=(index,), rank=1))
    return items
