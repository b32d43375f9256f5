"""A position from a file, to be asked about."""

from collections.abc import Sequence
from typing import ClassVar

from app.jobs import Jobs
from app.screens.advised import AdvisedScreen
from app.widgets.bar import item
from app.widgets.mouse_board import MouseBoard
from app.wording.game import counted
from core.snapshot import Snapshot


class PositionScreen(AdvisedScreen):
    ACTIONS: ClassVar[Sequence[str]] = (*AdvisedScreen.ACTIONS, "hint", "odds")

    def __init__(self, jobs: Jobs, view: Snapshot) -> None:
        super().__init__(jobs, MouseBoard(view, named=True))

    def on_mount(self) -> None:
        self.adviser.want_odds(True)

    def redraw(self) -> None:
        view, adviser = self.board.snapshot, self.adviser
        self.board.show(view, adviser.overlay)
        size = f"{view.grid.rows}×{view.grid.columns}"
        self.top_bar.show([item("Position", "strong")], [item(counted(view.mines, "mine"))], [item(size)])
        self.panel.show(*adviser.paragraphs(self.board.cursor, self.sapper.keymap.first("hint")))
        self.key_bar.show(middle=self.key_items("hint", "odds", "close", "help"))
