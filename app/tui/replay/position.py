"""A position from a file, to be asked about."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from app.store.config.keys import CURSOR
from app.tui.board.adviser import Adviser
from app.tui.board.cursor_keys import CursorKeys
from app.tui.board.view import BoardView
from app.tui.widgets.bar import Bar, item
from app.tui.widgets.key_items import key_items
from app.tui.widgets.page import Context, Page
from app.wording.numbers import counted
from core.snapshot import Snapshot


class PositionScreen(Page):
    ACTIONS: ClassVar[Sequence[str]] = (*CURSOR, *Page.ACTIONS, "hint", "next_step", "previous_step", "odds")

    def __init__(self, context: Context, seen: Snapshot) -> None:
        super().__init__(context)
        self.status_bar = Bar(context.look, id="status")
        self.board = BoardView(seen, context, always_named=True)
        self.adviser = Adviser(context.jobs, self.board, self.redraw)
        self.parts = (CursorKeys(self.board), self.adviser)

    def compose(self) -> ComposeResult:
        yield from (self.status_bar, self.board, self.panel, self.key_bar)

    def on_mount(self) -> None:
        self.adviser.want_odds(True)

    def on_unmount(self) -> None:
        self.adviser.want_odds(False)

    def action_close(self) -> None:
        """Escape puts a hint away before it leaves."""
        if self.adviser.hint:
            self.adviser.follow(self.board.snapshot, same_numbers=True)
        else:
            self.leave()

    def redraw(self) -> None:
        seen = self.board.snapshot
        self.board.show(seen, self.adviser.overlay())
        size = f"{seen.grid.rows}×{seen.grid.columns}"
        self.status_bar.show([item("Position", "strong")], [item(counted(seen.mines, "mine"))], [item(size)])
        self.panel.show_map(self.board.small_map)
        self.panel.show(*self.adviser.paragraphs(self.keymap.first("hint")))
        self.key_bar.show(middle=key_items(self.keymap, "hint", "odds", "close", "help"))
