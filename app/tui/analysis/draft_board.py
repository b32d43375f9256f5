"""The board on which a draft is edited."""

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
    """A board that reports clicks and drags on its cells, and makes no moves."""

    @dataclass
    class Clicked(Message):
        """A button has gone down on a cell, or with `is_drag` has come to it while it is down."""

        cell: Cell
        button: MouseButton
        is_drag: bool

    def __init__(self, snapshot: Snapshot, context: Context) -> None:
        super().__init__(snapshot, context, always_named=True)
        self.scrolls_to_explanations = True  # off during editing, or each answer would scroll the work away
        self._held: tuple[MouseButton, Cell] | None = None

    def scroll_to_explanation(self, explanation: Explanation | None) -> None:
        if self.scrolls_to_explanations:
            super().scroll_to_explanation(explanation)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        await super().handle_mouse(event, x, y)
        cell = None if self.dragging else self.view.cell_at(x, y)
        is_press = isinstance(event, events.MouseDown) and 1 <= event.button <= len(MouseButton)
        if cell and is_press:
            button = MouseButton.RIGHT if event.ctrl else MouseButton(event.button)
            self._held = (button, cell)
            await self.post_now(self.Clicked(cell, button, is_drag=False))
        elif not (isinstance(event, events.MouseMove) and event.button):
            self._held = None
        elif cell and self._held and cell != self._held[1]:
            button, _ = self._held
            self._held = (button, cell)
            await self.post_now(self.Clicked(cell, button, is_drag=True))
