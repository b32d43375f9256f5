"""The grid widget: it shows a snapshot and a cursor, and repaints only what has changed."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size, clamp
from textual.message import Message

from app.store.config.keys import Keymap
from app.store.config.preferences import Preferences
from app.tui.board.board_fit import BoardFit
from app.tui.board.minimap import Minimap
from app.tui.board.pointer import Pointer, ScrollBar, scroll_bar_at, scrolled_by_drag, scrolled_by_wheel
from app.tui.board.renderer import BoardRenderer, Overlay
from app.tui.board.tile_pictures import PicturedRenderer, PicturedTileCache
from app.tui.board.tiles import Focus, TileCache
from app.tui.board.viewport import Viewport, cell_sizes
from app.tui.compat.painting import PaintedApp
from app.tui.theme.look import Look
from app.tui.widgets.canvas import DirectCanvas
from app.tui.widgets.page import Context
from app.wording.explanation import Explanation
from core.grid import Cell, Grid
from core.moves import Move
from core.snapshot import Snapshot

BLANK_BOARD = Snapshot(rows=("00000",) * 5, mines=0, state="playing")  # to show until there is a real one

_NO_OVERLAY = Overlay()
_MAX_HIGHLIGHTS_COMPARED = 200
_MAX_SPARE_LINES = 4


class BoardView(DirectCanvas):
    """Shows a board with a cursor and an overlay, and announces the moves that the mouse makes."""

    @dataclass
    class MoveMade(Message):
        """The mouse has made a move on this board."""

        move: Move

    @dataclass
    class Pencilled(Message):
        """The middle button has asked for a pencil mark on this covered cell."""

        cell: Cell

    class PointerMoved(Message):
        """The pointer has come to another place on this board, which is its `pointer_place`."""

    def __init__(
        self, snapshot: Snapshot, context: Context, *, playable: bool = False, always_named: bool = False
    ) -> None:
        """A board that is not `playable` can only be pointed at and scrolled."""
        super().__init__(context.look)
        self.snapshot = snapshot
        self.overlay = _NO_OVERLAY
        self.cursor = snapshot.grid.middle
        self.cursor_look: Focus | None = "cursor"
        self.pointer = Pointer()
        self.pointer_place: tuple[float, float] | None = None  # in cells, across and down
        self._preferences = context.preferences
        self._playable = playable
        self._always_named = always_named
        self._pressed: list[Cell] = []
        self._recorded_pointer: Cell | None = None
        self._focused_cells: dict[Cell, Focus] = {self.cursor: "cursor"}
        self._dragged_bar: ScrollBar | None = None
        self._view: Viewport | None = None
        self._fitted_to: Size | None = None
        self._kept_in_view: Sequence[Cell] = ()  # even when words about them take some of the room
        self._tiles: TileCache | None = None
        self._minimap: Minimap | None = None
        self._frame: Grid | None = None
        self.lines_borrowed = 0  # of those that are kept free for words, so that the board need not scroll

    @property
    def view(self) -> Viewport:
        """The part of the board that is in view, fitted afresh if the widget's size has changed."""
        if self._view is None or self._fitted_to != self.outer_size:
            self._view = self._restore_scroll(self._view, self.fit.viewport_in(self.outer_size))
            self._fitted_to = self.outer_size
        return self._view

    @property
    def fit(self) -> BoardFit:
        sizes = cell_sizes(self._preferences.cell_size, figures=self.look.draws_shapes)
        grid = self.snapshot.grid
        window = self.app.size
        return BoardFit(
            grid, window, sizes, self.overlay, self._needs_names, self.lines_borrowed, self._frame
        )

    @property
    def keymap(self) -> Keymap:
        return self._preferences.keymap

    @property
    def looks_pressed(self) -> bool:
        return bool(self._pressed)

    @property
    def dragging(self) -> bool:
        return self.pointer.held or self._dragged_bar is not None

    @property
    def cleared(self) -> float | None:
        """The share of the safe cells that are open, if the board is too large for the window to show it."""
        if self._minimap is None:
            return None
        self._minimap.progress.follow(self.snapshot)
        return self._minimap.progress.cleared

    @property
    def minimap_lines(self) -> list[list[Segment]]:
        """The lines of a map of the board, if it is too large for the window and is not hidden."""
        if self._minimap is None or self.overlay.curtain:
            return []
        return self._minimap.lines(self.snapshot, self.view)

    def risk_label(self, percent: int) -> str:
        """Return a risk as the heat map writes it now."""
        if self._shows_pictures:
            return f"{percent:02}"
        return self._renderer.tiles.risk_label(percent)

    def show(self, snapshot: Snapshot, overlay: Overlay = _NO_OVERLAY) -> None:
        """Show a snapshot, and repaint only the cells that have changed if that is enough."""
        old = self.snapshot
        old_overlay = self.overlay
        self.snapshot = snapshot
        self.overlay = overlay
        if (overlay.names_cells, overlay.open_edges) != (old_overlay.names_cells, old_overlay.open_edges):
            self._fitted_to = None
        resized = snapshot.grid != old.grid
        if resized:
            self.cursor = snapshot.grid.middle
            self._view = None
            self._kept_in_view = ()
            self._pressed = []
            self._fit_to_window()
        self._update_focus()
        ending_changed = snapshot is not old and (old.over or snapshot.over)  # an ending recolours the mines
        changed_cells = _cells_changed(old_overlay, overlay)
        if resized or ending_changed or changed_cells is None:
            self.refresh()
            return
        self.repaint(*(self.view.region_of(cell) for cell in changed_cells if self.view.shows(cell)))
        if snapshot.rows is not old.rows:
            self._repaint_rows(old)

    def set_frame(self, frame: Grid | None) -> None:
        """Draw all boards up to this size from one corner, with an Expert game's cells. None stops that."""
        if frame != self._frame:
            self._frame = frame
            self._view = None
            self._fit_to_window()
            self.refresh()

    def place_cursor(self, cell: Cell, look: Focus | None = "cursor") -> None:
        """Move the cursor, within the board. The view follows the keyboard's cursor, and not the mouse's."""
        grid = self.snapshot.grid
        old = self.cursor
        self.cursor = Cell(clamp(cell.row, 0, grid.rows - 1), clamp(cell.column, 0, grid.columns - 1))
        self.cursor_look = look
        self._kept_in_view = ()
        if look == "cursor":
            self.set_view(self.view.following(self.cursor))
        if self.cursor != old and self._shows_names:
            self._repaint_names(old, self.cursor)
        self._update_focus()

    def show_recorded_pointer(self, cell: Cell | None) -> None:
        """Mark where the pointer was in a game that is being played back."""
        if cell != self._recorded_pointer:
            self._recorded_pointer = cell
            self._update_focus()

    def show_cursor(self) -> bool:
        """Bring the cursor into sight, and return whether its cell was in view: a key acts on no other."""
        in_view = self.view.shows(self.cursor)
        if not in_view or self.cursor_look is None:
            self.place_cursor(self.cursor)
        return in_view

    def bring_into_view(self, cell: Cell) -> None:
        """Scroll to a cell. The cursor comes along if it would be left behind."""
        view = self.view
        self.set_view(view.following(cell) if view.shows(cell) else view.centred_on(cell))
        self._keep_in_view([cell])

    def scroll_to_explanation(self, explanation: Explanation | None) -> None:
        """Scroll to the cells that an explanation lights. Where not all fit, its conclusion comes first."""
        if explanation is None:
            return
        highlighted = (
            *explanation.safe,
            *explanation.guess,
            *explanation.risked,
            *explanation.numbers,
            *explanation.if_mined,
            *explanation.if_safe,
            *explanation.mined,
            *explanation.area,
        )
        if highlighted:
            self.scroll_to_cells(highlighted)

    def scroll_to_cells(self, cells: Sequence[Cell]) -> None:
        """Scroll to the first of these cells, and to as many of the others as fit."""
        self.set_view(self.view.framing(cells))
        self._keep_in_view(cells)

    def set_view(self, view: Viewport) -> None:
        old = self.view
        if view != old:
            self._view = view
            moved = Offset((old.left - view.left) * view.cell.width, (old.top - view.top) * view.cell.height)
            self.repaint_scrolled(view.region, moved)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        """Handle a mouse event at this character of the widget: scroll, or hover and press cells."""
        self.set_view(scrolled_by_wheel(self.view, event))
        if isinstance(event, events.MouseMove) and not event.button:
            self.release_all()  # nothing is down, so any release that is still owed was lost
        if isinstance(event, events.MouseDown) and not self.pointer.held:
            self._dragged_bar = scroll_bar_at(self.view, x, y)
        if self._dragged_bar and isinstance(event, events.MouseUp):
            self._dragged_bar = None
        elif self._dragged_bar:
            self.set_view(scrolled_by_drag(self.view, self._dragged_bar, x, y))
        else:
            await self._follow_pointer(self.view.place_at(x, y))
            await self._handle_buttons(self.view.cell_at(x, y), event)

    def release_all(self) -> None:
        """Forget every button that is down."""
        self.pointer.release_all()
        self._dragged_bar = None
        self._pressed = []
        self._update_focus()

    pointer_left = release_all

    def window_resized(self) -> None:
        self.release_all()  # another cell may now lie under a button that is down
        self._fit_to_window()

    def restyle(self, look: Look, preferences: Preferences) -> None:
        self._preferences = preferences
        self._fitted_to = None
        super().restyle(look, preferences)
        self._fit_to_window()

    def draw_line(self, y: int) -> list[Segment]:
        return self._renderer.line(y)

    def draw_part(self, y: int, start: int, end: int) -> tuple[int, list[Segment]] | None:
        fits = self.view.region.right <= self.outer_size.width
        return self._renderer.part(y, start, end) if fits else None

    @property
    def _renderer(self) -> BoardRenderer:
        look = self.look
        view = self.view
        focused = self._focused_cells
        shows_pictures = self._shows_pictures
        cache_type = PicturedTileCache if shows_pictures else TileCache
        tiles = self._tiles
        if (
            tiles is None
            or type(tiles) is not cache_type
            or tiles.look is not look
            or tiles.size != view.cell
        ):
            tiles = cache_type(look, view.cell)
            self._tiles = tiles
        renderer = BoardRenderer(
            look, tiles, view, self.snapshot, self.overlay, focused, self.cursor, self._shows_names
        )
        if shows_pictures:
            renderer = PicturedRenderer(*renderer)
            renderer.overhang = int(view.region.right == self.outer_size.width + 1)
        return renderer

    @property
    def _shows_pictures(self) -> bool:
        """Whether pictures lie over the tiles. Words across the board need the text to show."""
        app = self.app
        are_on = isinstance(app, PaintedApp) and app.painter.pictures is not None
        return are_on and not self.overlay.curtain

    @property
    def _needs_names(self) -> bool:
        return self._preferences.names or self._always_named

    @property
    def _shows_names(self) -> bool:
        return self._needs_names or self.overlay.names_cells or not self.view.whole

    async def _follow_pointer(self, place: tuple[float, float] | None) -> None:
        if place != self.pointer_place:
            self.pointer_place = place
            if place and self._playable:
                await self.post_now(self.PointerMoved())

    async def _handle_buttons(self, cell: Cell | None, event: events.MouseEvent) -> None:
        """Hover over a cell, and announce the move or pencil mark that the event completes."""
        if cell:
            self.place_cursor(cell, "hover")
        if (
            cell
            and self.overlay.pencil is not None
            and self.pointer.is_pencil_press(event, self.snapshot[cell])
        ):
            await self.post_now(self.Pencilled(cell))
        elif self._playable and not self.overlay.curtain:
            left_chords = self._preferences.left_chords
            if move := self.pointer.move_for(event, cell, self.snapshot, left_chords=left_chords):
                await self.post_now(self.MoveMade(move))
        # The move may have brought a smaller board, as in a drill.
        if cell and not self.snapshot.grid.contains(cell):
            cell = None
        self._pressed = self.pointer.pressed_cells(cell, self.snapshot)
        self._update_focus()

    def _keep_in_view(self, cells: Sequence[Cell]) -> None:
        """Keep these cells in view through later resizes, and bring the cursor to them if it is outside."""
        if not self.view.shows(self.cursor):
            view = self.view
            self.place_cursor(cells[0], self.cursor_look)
            self.set_view(view)
        self._kept_in_view = cells

    def _restore_scroll(self, old: Viewport | None, view: Viewport) -> Viewport:
        """Return a newly fitted view, scrolled to show what the player was looking at."""
        if self._kept_in_view:
            if old:
                view = view.scrolled_to(old.top, old.left)
            return view.framing(self._kept_in_view)
        if old is None or old.shown.area == 1:  # the first view is fitted before the widget has a size
            return view.centred_on(self.cursor)
        view = view.scrolled_to(old.top, old.left)
        if old.shows(self.cursor) and not view.shows(self.cursor):
            return view.following(self.cursor)
        return view

    def _fit_to_window(self) -> None:
        """Take no more height than is needed, so that in a tall window the words stay near the board."""
        self.lines_borrowed = int(self._playable and self.fit.needs_to_borrow_line)
        fit = self.fit
        view = fit.viewport_in(fit.window)
        rows = (self._frame or view.grid).rows
        self.styles.max_height = rows * view.cell.height + _MAX_SPARE_LINES if view.whole else None
        scrolls = not fit.viewport_above(fit.usual_lines).whole
        self._minimap = Minimap(self.look, self.snapshot) if scrolls else None

    def _update_focus(self) -> None:
        """Repaint the cells whose cursor, hover or pressed look has changed."""
        focus: dict[Cell, Focus] = {}
        if not self.overlay.curtain:
            if self.cursor_look:
                focus[self.cursor] = self.cursor_look
            if self._recorded_pointer:
                focus[self._recorded_pointer] = "pointer"
            focus.update(dict.fromkeys(self._pressed, "pressed"))
        changed = {cell for cell, _ in focus.items() ^ self._focused_cells.items()}
        self._focused_cells = focus
        self.repaint(*(self.view.region_of(cell) for cell in changed if self.view.shows(cell)))

    def _repaint_names(self, old: Cell, new: Cell) -> None:
        """Repaint the names of the rows and columns that the cursor has left and entered."""
        view = self.view
        lines = self.view.name_size.height
        # Names that have no room beside the board are inside it.
        width = view.x if view.x >= view.name_size.width else view.x + view.cell.width
        top = view.region.bottom - 1 if view.can_put_names_inside and view.y == 0 else view.y - lines
        for at in (view.region_of(old), view.region_of(new)):
            if old.row != new.row and at.y in view.region.line_range:
                self.repaint(Region(0, at.y, width, at.height))
            if old.column != new.column and at.x in view.region.column_range:
                self.repaint(Region(at.x, top, at.width, lines))

    def _repaint_rows(self, old: Snapshot) -> None:
        """Repaint the stretch of each visible row that differs from the old snapshot."""
        view = self.view
        # An aided number changes with its neighbours, even with one that is out of view.
        reach = int(self.overlay.dims or self.overlay.counts_down)
        rows = range(view.grid.rows)[max(view.top - reach, 0) : view.top + view.shown.rows + reach]
        columns = range(view.grid.columns)[max(view.left - reach, 0) : view.left + view.shown.columns + reach]
        for row in rows:
            before = old.rows[row]
            after = self.snapshot.rows[row]
            if before is after:
                continue
            changed = [column for column in columns if before[column] != after[column]]
            if changed:
                first = view.region_of(Cell(row - reach, changed[0] - reach))
                last = view.region_of(Cell(row + reach, changed[-1] + reach))
                self.repaint(first.union(last).intersection(view.region))


def _cells_changed(old: Overlay, new: Overlay) -> set[Cell] | None:
    """Return the cells whose highlights differ, or None if more differs, so that all must be redrawn."""
    if new == old:
        return set()
    has_few = len(old.highlights) + len(new.highlights) <= _MAX_HIGHLIGHTS_COMPARED
    is_otherwise_same = new._replace(highlights=old.highlights, goals=old.goals, groups=old.groups) == old
    if not (has_few and is_otherwise_same and old.highlights and new.highlights):
        return None  # the first highlight and the last may change the names and the layout too
    if bool(old.groups) != bool(new.groups):
        return None  # where colours are few, groups hide the hover, which may be on any cell
    regrouped = {cell for group in {*old.groups} ^ {*new.groups} for cell in (group.number, *group.cells)}
    return regrouped | {cell for cell, _ in old.highlights.items() ^ new.highlights.items()}
