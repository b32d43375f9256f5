"""The grid widget: it shows a snapshot and a cursor, and repaints only what has changed."""

from functools import partial

from rich.segment import Segment
from textual.geometry import Region, Size, clamp

from app.looks.tiles import Focus, Tiles
from app.preferences import Preferences
from app.widgets.base import Pointable
from app.widgets.board_lines import BoardLines, Overlay
from app.widgets.viewport import Viewport, fit
from core.grid import Cell
from core.snapshot import Snapshot

_BARE = Overlay()
_MOST_SPARE_LINES = 4


class Board(Pointable):
    def __init__(self, snapshot: Snapshot, *, named: bool = False) -> None:
        """A `named` board always makes room for its row and column names."""
        super().__init__(id="board")
        self._named = named
        self.snapshot = snapshot
        self.overlay = _BARE
        self.cursor = snapshot.grid.middle
        self.wants_names = False  # for a hint or the odds, whatever the preference
        self.cursor_look: Focus | None = "cursor"
        self._pressed: list[Cell] = []
        self._focus: dict[Cell, Focus] = {self.cursor: "cursor"}
        self._view: Viewport | None = None
        self._fitted_to: Size | None = None
        self._anchor: Cell | None = None  # stays in view when words about it take some of the room
        self._tiles: Tiles | None = None

    @property
    def preferences(self) -> Preferences:
        return self.sapper.preferences

    @property
    def view(self) -> Viewport:
        if self._view is None or self._fitted_to != self.outer_size:
            old, view, self._fitted_to = self._view, self._fitted(self.outer_size), self.outer_size
            if self._anchor:
                self._view = view.centred_on(self._anchor)
            elif old and old.shown.area > 1:
                view = view.scrolled_to(old.top, old.left)
                self._view = (
                    view.following(self.cursor)
                    if old.shows(self.cursor) and not view.shows(self.cursor)
                    else view
                )
            else:
                self._view = view.centred_on(self.cursor)
        return self._view

    @property
    def looks_pressed(self) -> bool:
        return bool(self._pressed)

    def show(self, snapshot: Snapshot, overlay: Overlay = _BARE, *, names: bool = False) -> None:
        old, self.snapshot = self.snapshot, snapshot
        same_dress = overlay == self.overlay and names == self.wants_names and old.over == snapshot.over
        if names != self.wants_names:
            self._fitted_to = None
        self.overlay, self.wants_names = overlay, names
        if snapshot.grid != old.grid:
            self.cursor, self._view, self._anchor, self._pressed = snapshot.grid.middle, None, None, []
            self.limit_height()
        self._refocus()
        if snapshot.grid != old.grid or not same_dress or old.over:
            if snapshot is not old or not same_dress:
                self.refresh()
        elif snapshot.rows is not old.rows:
            self._repaint_rows(old)

    def place_cursor(self, cell: Cell, look: Focus | None = "cursor") -> None:
        """The keyboard's cursor is followed by the view; one under the pointer is in view already."""
        grid, old = self.snapshot.grid, self.cursor
        self.cursor = Cell(clamp(cell.row, 0, grid.rows - 1), clamp(cell.column, 0, grid.columns - 1))
        self.cursor_look, self._anchor = look, None
        if look == "cursor":
            self.set_view(self.view.following(self.cursor))
        if self.cursor != old and self._shows_names:
            named = (self.view.region_of(each) for each in (old, self.cursor))
            self.repaint(*(Region(0, at.y, self.view.x, at.height) for at in named))
            lines = self.view.name_size.height
            self.repaint(Region(0, self.view.y - lines, self.outer_size.width, lines))
        self._refocus()

    def bring_into_view(self, cell: Cell) -> None:
        view = self.view
        self.set_view(view.following(cell) if view.shows(cell) else view.centred_on(cell))
        if not self.view.shows(self.cursor):
            self.place_cursor(cell, self.cursor_look)
        self._anchor = cell

    def set_view(self, view: Viewport) -> None:
        if view != self.view:
            self._view = view
            self.refresh()

    def press_cells(self, cells: list[Cell]) -> None:
        self._pressed = cells
        self._refocus()

    def restyle(self) -> None:
        self._fitted_to = None
        self.limit_height()
        super().restyle()

    def draw_line(self, y: int) -> list[Segment]:
        look, view = self.look, self.view
        if self._tiles is None or self._tiles.look is not look or self._tiles.size != view.cell:
            self._tiles = Tiles(look, view.cell)
        return BoardLines(
            look, self._tiles, view, self.snapshot, self.overlay, self._focus, self.cursor, self._shows_names
        ).line(y)

    @property
    def _shows_names(self) -> bool:
        return self.preferences.names or self.wants_names or self._named or not self.view.whole

    def _fitted(self, room: Size) -> Viewport:
        """A board that scrolls always has names. Those that a hint wants never make tall cells shrink."""
        fitted = partial(fit, self.snapshot.grid, room, largest=self.preferences.cell_size)
        bare, named = fitted(), fitted(names=True)
        if self.preferences.names or self._named or not bare.whole:
            return named
        return named if self.wants_names and named.whole and named.cell.height == bare.cell.height else bare

    def limit_height(self) -> None:
        """So that in a tall window the words under the board stay beside it."""
        view = self._fitted(self.app.size)
        self.styles.max_height = view.region.height + _MOST_SPARE_LINES if view.whole else None

    def _refocus(self) -> None:
        focus: dict[Cell, Focus] = {}
        if not self.overlay.curtain:
            if self.cursor_look:
                focus[self.cursor] = self.cursor_look
            focus.update(dict.fromkeys(self._pressed, "pressed"))
        changed = {cell for cell, _ in focus.items() ^ self._focus.items()}
        self._focus = focus
        self.repaint(*(self.view.region_of(cell) for cell in changed if self.view.shows(cell)))

    def _repaint_rows(self, old: Snapshot) -> None:
        view = self.view
        for row in range(view.top, view.top + view.shown.rows):
            before, after = old.rows[row], self.snapshot.rows[row]
            if before is not after:
                columns = range(view.left, view.left + view.shown.columns)
                if changed := [column for column in columns if before[column] != after[column]]:
                    first, last = (view.region_of(Cell(row, changed[end])) for end in (0, -1))
                    self.repaint(first.union(last))
