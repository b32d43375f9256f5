"""What the pages of the history share. They are called tabs here, since a `Page` is a whole screen."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.widget import Widget

from app.jobs import Job
from app.store.config.keys import Keymap
from app.store.history.filters import GameFilter
from app.store.history.rows import GameRow
from app.tui.widgets.bar import BarItem
from app.wording.findings import Remedy

Question = TypeVar("Question")
Answer = TypeVar("Answer")


class Tab(Generic[Question, Answer]):
    """One way to look at the games that pass the filter.

    The screen calls `answer` whenever the filter or the tab's `question` has changed, and hands the
    result to `take`. While the tab is shown, its `action_` methods are the screen's.
    """

    NAME: ClassVar[str]
    widgets: Sequence[Widget]

    @property
    def question(self) -> Question:
        """What the answer depends on, besides the filter."""
        raise NotImplementedError

    @property
    def chosen_game(self) -> GameRow | None:
        """The game that the player would watch, review or export."""
        return None

    @property
    def chosen_drill(self) -> Remedy | None:
        return None

    def answer(self, wanted: GameFilter, question: Question) -> Answer:
        """Look the answer up. This runs off the screen's thread, so it touches no widget."""
        raise NotImplementedError

    def find_out_more(self, wanted: GameFilter, question: Question, job: Job) -> bool:
        """Do a little slow work once the answer is shown, and return whether the answer has changed."""
        return False

    def take(self, answer: Answer) -> None:
        raise NotImplementedError

    def start_over(self) -> None:
        """The filter has changed."""

    def redraw(self, keymap: Keymap) -> None:
        """Bring the widgets up to date."""

    def key_items(self, keymap: Keymap) -> list[BarItem]:
        """Return this tab's part of the key bar."""
        return []
