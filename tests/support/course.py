"""Progress in the course, and the answers to the drill on the screen."""

import pytest

from app.store.disk import data_folder
from app.store.drill_log import DrillLog
from core.coach.drills.drill import Grade
from core.coach.drills.lessons import LESSONS
from core.coach.drills.progress import Attempt, ExampleSeen
from core.solver.probability import analyse


def log(*entries):
    drill_log = DrillLog(data_folder(), pytest.fail)
    for entry in entries:
        drill_log.add(entry)


def see_the_examples():
    log(*map(ExampleSeen, reversed(Grade)))


def pass_lessons(count=None):
    log(*(Attempt(lesson, True, 1000) for lesson in LESSONS[:count]))


def stored():
    drill_log = DrillLog(data_folder(), pytest.fail)
    drill_log.catch_up()
    return drill_log.progress


def cells(player, wanted):
    """The covered cells on the screen that are `safe`, `mined` or `unproven`. The drill's own comes first."""
    drill = player.app.page.training.round.question.drill
    analysis = analyse(drill.position)
    kinds = {0: "safe", 1: "mined"}
    covered = sorted(player.app.page.board.snapshot.cells_showing("#"), key=lambda cell: cell != drill.cell)
    return [str(cell) for cell in covered if kinds.get(analysis.chance(cell), "unproven") == wanted]


async def answer_rightly(player):
    """Wait for a drill, and answer it by mouse."""
    await player.until(lambda: (shown := player.app.page.training.round) and not shown.over)
    cell = str(player.app.page.training.round.question.drill.cell)
    if cell in cells(player, "mined"):
        await player.right_click(cell)
    else:
        await player.click(cell)
