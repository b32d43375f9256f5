"""A board whose cells can be clicked and painted."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from app.tui.board.view import BoardView
from app.tui.widgets.page import Context
from app.wording.explanation import Explanation
from core.grid import Cell
from core.rules.buttons import MouseButton
from core.snapshot import Snapshot


class DraftBoard(BoardView):
    @dataclass
    class Clicked(Message):
        """A button has gone down on a cell, or with `is_drag` has come to it while it is down."""

        cell: Cell
        button: MouseButton
        is_drag: bool

    def __init__(self, snapshot: Snapshot, context: Context) -> None:
        super().__init__(snapshot, context, always_named=True)
        self.follows_words = True  # off while the player edits, or each answer would scroll their work away
        self._held: tuple[MouseButton, Cell] | None = None

    def show_where(self, explanation: Explanation | None) -> None:
        if self.follows_words:
            super().show_where(explanation)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        await super().handle_mouse(event, x, y)
        cell = None if self.dragging else self.view.cell_at(x, y)
        is_press = isinstance(event, events.MouseDown) and 1 <= event.button <= len(MouseButton)
        if cell and is_press:
            self._held = MouseButton.RIGHT if event.ctrl else MouseButton(event.button), cell
            await self.post_now(self.Clicked(cell, self._held[0], is_drag=False))
        elif not (isinstance(event, events.MouseMove) and event.button):
            self._held = None
        elif cell and self._held and cell != self._held[1]:
            self._held = self._held[0], cell
            await self.post_now(self.Clicked(cell, self._held[0], is_drag=True))
