"""Progress by pattern, and the choice of what to practise."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from app.tui.widgets.dialog import Dialog, button_row
from app.tui.widgets.option_lists import SafeOptionList
from app.wording.grades import grade_name
from app.wording.timing import tenths
from core.coach.drills.drill import Grade
from core.coach.drills.progress import STREAK, DrillProgress
from core.coach.drills.schedule import Course

_COURSES: list[Course] = ["coach", "own", *Grade]
_NAME_WIDTH = 16
_WIDTH_FOR_TIMES = 46
_WIDTH_FOR_ALL = 64


def streak_dots(steps: int) -> str:
    """Return a streak of right answers as dots, filled up to `steps`."""
    return "●" * steps + "·" * (STREAK - steps)


class CourseDialog(Dialog[Course]):
    """Lists each grade with the player's results, and returns the course that is chosen."""

    HEADING = "Grades"
    KEY_HINTS = ("Enter chooses", "Esc closes")
    VERTICAL_BREAKPOINTS = [(0, "low"), (18, "roomy")]  # noqa: RUF012 (Textual's way)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,d", "cancel"),
        Binding("space", "choose"),
        Binding("k", "step('up')"),
        Binding("j", "step('down')"),
    ]
    DEFAULT_CSS = """
    CourseDialog OptionList, CourseDialog OptionList:focus {
        height: auto; max-height: 75vh; padding: 0; border: none; background: $surface; background-tint: 0%;
        scrollbar-size-vertical: 1; text-wrap: nowrap; text-overflow: clip;
    }
    CourseDialog.low .gap, CourseDialog.low .buttons { display: none; }
    CourseDialog Static { color: $text-muted; text-wrap: nowrap; text-overflow: clip; }
    """

    def __init__(self, progress: DrillProgress, course: Course) -> None:
        super().__init__()
        self._progress = progress
        self._course = course
        self._list = SafeOptionList()

    def compose_contents(self) -> ComposeResult:
        self._list.add_options(map(self._option_text, _COURSES))
        self._list.highlighted = _COURSES.index(self._course)
        yield Static("  " + self._format_row("", "Streak", "Right", "Time", "Pace", "Best"))
        yield self._list
        yield Static(f"{STREAK} right in a row pass a grade.", classes="gap")
        if self.app.size.width >= _WIDTH_FOR_ALL:
            yield Static("Pace and best are those of a minute against the clock.")
        yield button_row(cancel="Close")

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close_with(_COURSES[event.option_index])

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        old = self._course
        self._course = _COURSES[event.option_index]
        for course in (old, self._course):
            self._list.replace_option_prompt_at_index(_COURSES.index(course), self._option_text(course))

    def action_choose(self) -> None:
        self._list.action_select()

    async def action_step(self, direction: str) -> None:
        await self._list.run_action(f"cursor_{direction}")

    def _option_text(self, course: Course) -> Text:
        """Return a course's row, with a pointer that shows the choice on a terminal with no colours."""
        return Text(("❯ " if course == self._course else "  ") + self._row_text(course))

    def _row_text(self, course: Course) -> str:
        progress = self._progress
        if course == "coach":
            return self._format_row("Coach's choice", "", "", "", "", self._best_score(None))
        if course == "own":
            count = sum(drill.is_own for drill in progress.cards)
            return f"{'Your own games':{_NAME_WIDTH}}{count} to practise"
        results = progress.grades[course]
        streak = "passed" if results.passed else streak_dots(progress.answers_towards_pass(course))
        right = f"{results.right}/{results.tries}" if results.tries else ""
        time = "" if results.usual_ms is None else tenths(results.usual_ms)
        pace = "" if results.pace_ms is None else tenths(results.pace_ms)
        return self._format_row(grade_name(course), streak, right, time, pace, self._best_score(course))

    def _best_score(self, grade: Grade | None) -> str:
        return str(self._progress.best_sprints.get(grade, ""))

    def _format_row(self, name: str, streak: str, right: str, time: str, pace: str, best: str) -> str:
        """Return the values in columns, leaving out those that the window is too narrow for."""
        line = f"{name:{_NAME_WIDTH}}{streak:6}{right:>9}"
        width = self.app.size.width
        if width >= _WIDTH_FOR_ALL:
            return f"{line}{time:>9}{pace:>9}{best:>6}"
        if width >= _WIDTH_FOR_TIMES:
            return f"{line}{time:>8}"
        return line
