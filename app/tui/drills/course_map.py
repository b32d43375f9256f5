"""The course's map: a row for each chapter and each kind of practice, with the items that open them."""

from dataclasses import dataclass
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.message import Message

from app.play.drills.course import Activity, ChapterStep, CourseStatus, steps_of
from app.play.drills.course_text import practice_state, stage_name, title
from app.store.puzzles import puzzles_in
from app.tui.drills.bars import streak_dots
from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.canvas import Canvas, wheel_direction
from app.wording.grades import grade_name
from core.coach.drills.drill import Grade
from core.coach.stretches.kind import StretchKind

_FULL_WIDTH = 74
_HEADING_WIDTH = 18
_STAGE_COLUMNS = {"example": 0, "drills": 12, "puzzles": 29, "game": 47}  # from the heading's end
_BLANK_HEADING = Span("")


class MapItem(NamedTuple):
    """Something to open, its words, and the column at which they start."""

    activity: Activity
    text: str
    role: Role
    x: int = 0

    @property
    def end(self) -> int:
        return self.x + len(self.text) + 2  # a bracket or a space stands on each side


class MapLine(NamedTuple):
    heading: Span
    items: list[MapItem]


class CourseMap(Canvas):
    """Draws the map, and keeps one of its items selected. The selection follows the pointer too."""

    DEFAULT_CSS = "CourseMap { height: 1fr; }"

    @dataclass
    class Clicked(Message):
        """The selected item was clicked."""

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.selected: Activity = "coach"
        self._status: CourseStatus | None = None
        self._lines: list[MapLine] = []
        self._top = 0  # the index of the line at the widget's top, which is negative to centre a short map

    def show(self, status: CourseStatus) -> None:
        """Draw this status, and select what comes next."""
        self._status = status
        self.selected = status.next_activity
        self.on_resize()

    def on_resize(self) -> None:
        if self._status:
            self._lines = _map_lines(self._status, self.app.size.width)
            self._select(self.selected)

    def move_across(self, step: int) -> None:
        """Select the next (1) or previous (-1) item, in reading order."""
        if activities := [item.activity for line in self._lines for item in line.items]:
            self._select(activities[(activities.index(self.selected) + step) % len(activities)])

    def move_down(self, lines: int) -> None:
        """Select the nearest item so many lines down, or up if negative, stopping at the ends."""
        if rows := [line.items for line in self._lines if line.items]:
            index, current = _find(self.selected, rows)
            row = rows[min(max(index + lines, 0), len(rows) - 1)]
            self._select(min(row, key=lambda item: abs(item.x - current.x)).activity)

    async def handle_mouse(self, event: events.MouseEvent, x: int, y: int) -> None:
        if direction := wheel_direction(event):
            self.move_down(direction)
            return
        activity = self._activity_at(x - self._indent, y + self._top)
        if activity and activity != self.selected:
            self.selected = activity
            self.refresh()
        if self.is_click(event, activity):
            await self.post_now(self.Clicked())

    def draw_line(self, y: int) -> list[Segment]:
        if not 0 <= y + self._top < len(self._lines):
            return []
        heading, items = self._lines[y + self._top]
        segments = [self.segment(" " * self._indent + heading.text, heading.role)]
        end = len(heading.text)
        for item in items:
            segments.append(self.segment(" " * (item.x - end)))
            if item.activity == self.selected:  # the brackets show it on a terminal with no colours
                segments.append(self.segment(f"[{item.text}]", "chosen"))
            else:
                segments.append(self.segment(f" {item.text} ", item.role))
            end = item.end
        return segments

    @property
    def _indent(self) -> int:
        return max(self.outer_size.width - _FULL_WIDTH, 0) // 2

    def _select(self, activity: Activity) -> None:
        """Select an item, and scroll so that it is as near the middle as the map's ends allow."""
        self.selected = activity
        index, _ = _find(activity, [line.items for line in self._lines])
        height = self.outer_size.height
        hidden = len(self._lines) - height
        self._top = min(max(index - height // 2, 0), hidden) if hidden > 0 else hidden // 2
        self.refresh()

    def _activity_at(self, x: int, index: int) -> Activity | None:
        """Return the activity at a place on the map. A chapter's name stands for its next part."""
        if self._status is None or not 0 <= index < len(self._lines):
            return None
        heading, items = self._lines[index]
        if 0 <= x < len(heading.text):
            for chapter in Grade:
                if heading == _chapter_heading(chapter, self._status):
                    return self._status.next_step_in(chapter) or ChapterStep(chapter, "drills")
        return next((item.activity for item in items if item.x <= x < item.end), None)


def _find(activity: Activity, rows: list[list[MapItem]]) -> tuple[int, MapItem]:
    """Return the index of the row that has this activity, and its item."""
    return next((index, item) for index, row in enumerate(rows) for item in row if item.activity == activity)


def _map_lines(status: CourseStatus, width: int) -> list[MapLine]:
    is_done = status.progress.practice_on(status.today).is_done
    practice = _item("coach", f"Today's practice: {practice_state(status)}", status, is_done=is_done)
    lines = [MapLine(_BLANK_HEADING, [practice._replace(x=1)]), MapLine(_BLANK_HEADING, [])]
    for chapter in Grade:
        items = [_step_item(step, status) for step in steps_of(chapter)]
        lines += _wrapped(_chapter_heading(chapter, status), items, width)
    more = [_counted_item("own", status.own_drills_due), _counted_item("timed", 0)]
    stretches = [_counted_item(kind, status.unbeaten_stretches[kind]) for kind in StretchKind]
    return [
        *lines,
        MapLine(_BLANK_HEADING, []),
        *_wrapped(Span("  More drills", "strong"), more, width),
        *_wrapped(Span("  Stretches", "strong"), stretches, width),
    ]


def _chapter_heading(chapter: Grade, status: CourseStatus) -> Span:
    name = f"  {grade_name(chapter)}"
    if status.next_step_in(chapter) is None:
        return Span(f"{name} ✓", "good")
    return Span(name, "strong")


def _step_item(step: ChapterStep, status: CourseStatus) -> MapItem:
    chapter, stage = step
    text = stage_name(step)
    is_done = status.is_done(step)
    if stage == "puzzles":
        text += f" {status.solved_in(chapter)}/{len(puzzles_in(chapter))}"
    elif stage == "drills" and not is_done and status.progress.grades[chapter].tries:
        text += f" {streak_dots(status.progress.answers_towards_pass(chapter))}"
    return _item(step, text, status, is_done=is_done)._replace(x=_STAGE_COLUMNS[stage])


def _item(activity: Activity, text: str, status: CourseStatus, *, is_done: bool) -> MapItem:
    """Return an item with a mark that says whether it is done, or is the one to do next."""
    if is_done:
        return MapItem(activity, f"✓ {text}", "good")
    if activity == status.next_activity:
        return MapItem(activity, f"▶ {text}", "key")
    return MapItem(activity, f"· {text}", "muted")


def _counted_item(activity: Activity, waiting: int) -> MapItem:
    if waiting:
        return MapItem(activity, f"{title(activity)} ({waiting})", "key")
    return MapItem(activity, title(activity), "muted")


def _wrapped(heading: Span, items: list[MapItem], width: int) -> list[MapLine]:
    """Return a heading and its items as lines. Items keep their columns only in a window of full width."""
    is_wide = width >= _FULL_WIDTH
    lines = [MapLine(heading, [])]
    x = _HEADING_WIDTH
    for item in items:
        placed = item._replace(x=max(x, _HEADING_WIDTH + item.x) if is_wide else x)
        if placed.end > min(width, _FULL_WIDTH + 2):
            placed = item._replace(x=_HEADING_WIDTH if is_wide else 3)
            lines.append(MapLine(_BLANK_HEADING, []))
        lines[-1].items.append(placed)
        x = placed.end
    return lines
