"""The dialog for a draft's size, total and edges."""

from textual.app import ComposeResult
from textual.widgets import Input, Label

from app.play.position_draft import PositionDraft
from app.tui.theme.look import Look
from app.tui.widgets.dialog import button_row, labelled_row
from app.tui.widgets.forms import FormDialog, Picker, Stepper, step_optional_count
from app.wording.game import sentence
from core.edges import EDGES
from core.errors import SapperError
from core.rules.parsing import parse_side, parse_whole
from core.settings import check_grid

_EDGE_CHOICES = {False: "Wall", True: "Open"}


def _number_input(number: int | None) -> Input:
    text = "" if number is None else str(number)
    return Input(text, compact=True, max_length=12)


class ShapeDialog(FormDialog[PositionDraft]):
    """Asks for a draft's size, total and open edges, and returns the changed draft."""

    HEADING = "Size, total and edges"
    KEY_HINTS = ("↑↓ field", "←→ option", "Enter applies", "Esc cancels")

    def __init__(self, look: Look, draft: PositionDraft) -> None:
        super().__init__()
        self._draft = draft
        grid = draft.snapshot.grid
        self._rows = _number_input(grid.rows)
        self._columns = _number_input(grid.columns)
        self._total = _number_input(draft.total)
        self._edges = {edge: Picker(look, _EDGE_CHOICES, edge in draft.open_edges, id=edge) for edge in EDGES}
        self._message = Label(classes="note wrong", markup=False)

    def compose_contents(self) -> ComposeResult:
        yield labelled_row("Rows", self._rows, Stepper(self._rows), gap=True)
        yield labelled_row("Columns", self._columns, Stepper(self._columns))
        note = Label("flags included; empty if unknown", classes="note")
        yield labelled_row("Mines", self._total, Stepper(self._total, step_optional_count), note)
        for edge, picker in self._edges.items():
            yield labelled_row(f"{edge.capitalize()} edge", picker, gap=edge == EDGES[0])
        yield Label("Open an edge where the board goes on. The total then plays no part.", classes="note gap")
        yield self._message
        yield button_row(submit="Apply", cancel="Cancel")

    def on_input_changed(self) -> None:
        self._message.update("")

    def action_submit(self) -> None:
        try:
            grid = check_grid(
                parse_side("rows", self._rows.value), parse_side("columns", self._columns.value)
            )
            typed = self._total.value.strip()
            total = parse_whole("mines", typed, 0, grid.area) if typed else None
        except SapperError as error:
            self._message.update(sentence(error))
            self.call_after_refresh(self._message.scroll_visible, animate=False)
            return
        open_edges = frozenset(edge for edge, picker in self._edges.items() if picker.value)
        self.close_with(PositionDraft(self._draft.resized(grid).rows, total, open_edges))
