"""The course's map in spoken mode."""

from collections.abc import Callable

from app.cli.spoken.board import NO_BOARD, Command, SpokenBoard, no_arguments
from app.cli.spoken.output import SpokenOutput
from app.play.drills.course import Activity, ChapterStep, CourseStatus, steps_of
from app.play.drills.course_text import description, drill_record, practice_state, stage_name, title
from app.store.puzzles import puzzles_in
from app.wording.grades import drill_argument, grade_name
from app.wording.numbers import listed
from core.coach.drills.drill import Grade
from core.grid import Cell
from core.snapshot import Snapshot


class SpokenCourse(SpokenBoard):
    """Says what is done and what comes next. `start` opens an activity, and returns its first reply."""

    HELP = """\
Enter starts what comes next. Chapters says how far you are in each.
Learn and a chapter goes on with that one, as in learn 1 2 1. Add example, drills, puzzles or game to choose.
Drill alone is today's practice. There are also drill own, for your mistakes, and drill timed.
Play goes back to the game."""

    def __init__(
        self, output: SpokenOutput, course: CourseStatus, start: Callable[[Activity, CourseStatus], str]
    ) -> None:
        super().__init__(output, Cell(0, 0))
        self._course = course
        self._start = start

    @property
    def snapshot(self) -> Snapshot:
        return NO_BOARD

    def commands(self) -> dict[str, Command]:
        return {"status": no_arguments(self.status), "next": no_arguments(self.next)}

    def handle_line(self, line: str) -> str:
        return self.HELP

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        return self.HELP

    def next(self) -> str:
        return self._start(self._course.next_activity, self._course)

    def status(self) -> str:
        course = self._course
        coming = course.next_activity
        return (
            f"The course: {course.chapters_done} of {len(Grade)} chapters done. "
            f"Today's practice: {practice_state(course)}.\n"
            f"Next: {title(coming)}. {description(coming, course)} Enter starts it."
        )


def chapters_aloud(course: CourseStatus) -> str:
    """Return a line for each chapter that is begun, then the others, and any stretches that wait."""
    lines = []
    untouched = []
    for chapter in Grade:
        if any(map(course.is_done, steps_of(chapter))) or course.progress.grades[chapter].tries:
            lines.append(_chapter_line(chapter, course))
        else:
            untouched.append(grade_name(chapter).lower())
    if untouched:
        lines.append(f"Not begun: {'; '.join(untouched)}.")
    for kind, unbeaten in course.unbeaten_stretches.items():
        if unbeaten:
            lines.append(f"{title(kind)}: {unbeaten} to beat. Type drill {drill_argument(kind)}.")
    return "\n".join(lines)


def _chapter_line(chapter: Grade, course: CourseStatus) -> str:
    def names(steps: list[ChapterStep]) -> str:
        return listed([stage_name(step).lower() for step in steps])

    to_do = [step for step in steps_of(chapter) if not course.is_done(step)]
    parts = [f"{grade_name(chapter)}: {names(to_do)} to do." if to_do else f"{grade_name(chapter)}: done."]
    parts.append(drill_record(course.progress, chapter))
    if solved := course.solved_in(chapter):
        parts.append(f"{solved} of {len(puzzles_in(chapter))} puzzles solved.")
    return " ".join(filter(None, parts))
