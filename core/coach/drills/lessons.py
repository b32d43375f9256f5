"""The drills of the first grade, which teach the rules. `app.wording` has their text, in the same order."""

from core.coach.drills.drill import Drill, Grade
from core.grid import Cell
from core.position import Position


def _lesson(rows: str, mines: int, cell: str) -> Drill:
    return Drill(Position(rows.split("/"), mines), Cell.parse(cell), Grade.RULES, "lesson")


CHORD_LESSON = _lesson("#####/2*111/11100/00000", 3, "1C")
LESSONS = (
    _lesson("###10/12#10/01110/00000", 2, "2C"),
    _lesson("###10/12*10/01110/00000", 2, "1C"),
    _lesson("00000/12210/###10/12210/00000", 2, "3B"),
    CHORD_LESSON,
    _lesson("###10/###10/12210/00000", 4, "1C"),
)
