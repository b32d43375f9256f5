"""Stretches in spoken mode. Typed moves race no clock, so only clicks and safety count."""

from app.cli.spoken.board import NO_BOARD, Command, NumberTour, SpokenBoard, no_arguments
from app.cli.spoken.output import SpokenOutput
from app.play.drills.stretch_practice import StretchPractice, TryResult
from app.play.games_in_play import GamesInPlay
from app.wording import board
from app.wording import stretches as words
from app.wording.grades import STRETCH_TITLES
from app.wording.numbers import counted
from core.budget import Budget
from core.coach.stretches.kind import StretchKind
from core.coach.stretches.run import goal_for
from core.grid import Cell
from core.snapshot import Snapshot
from core.symbols import COVERED


class SpokenStretches(SpokenBoard):
    """A sitting at the stretches of one kind, in spoken mode."""

    HELP = """\
Type a cell to reveal it, a number's name to chord it, or flag and a cell. Status says the task again.
Retry starts this stretch again, and skip goes to another. Play goes back to the game."""

    def __init__(self, output: SpokenOutput, in_play: GamesInPlay, kind: StretchKind) -> None:
        super().__init__(output, Cell(0, 0))
        self._practice = StretchPractice(in_play, kind)

    @property
    def snapshot(self) -> Snapshot:
        return self._practice.run.snapshot if self._practice.run else NO_BOARD

    def commands(self) -> dict[str, Command]:
        if self._practice.run is None:
            return {"status": no_arguments(self.status), "next": no_arguments(self.status)}
        return super().commands() | {"retry": no_arguments(self._start), "skip": no_arguments(self.begin)}

    def handle_line(self, line: str) -> str:
        return super().handle_line(line) if self._practice.run else self.status()

    def begin(self) -> str:
        """Go to the next stretch, and return its task."""
        practice = self._practice
        practice.show(practice.queue.next(practice.to_repeat, Budget()))
        return self._start()

    def status(self) -> str:
        practice = self._practice
        run = practice.run
        if run is None:
            return words.nothing_left(
                practice.kind, beaten=practice.beaten_count, unbeaten=practice.unbeaten_count
            )
        if practice.result:
            return self._verdict(practice.result)
        stretch = run.stretch
        lines = [f"{STRETCH_TITLES[stretch.kind]}. {words.task(stretch.kind, 'the area')}"]
        if area := sorted(cell for cell in stretch.area if run.snapshot[cell] == COVERED):
            lines.append(
                f"The area is {', '.join(map(str, area))}, of which {run.cells_left} must be revealed."
            )
        lines.append(f"Goal: {words.goal_text(goal_for(stretch, 'typed'))}. The cursor is at {self.cursor}.")
        return "\n".join(lines)

    def next(self) -> str:
        result = self._practice.result
        if result is None:
            return super().next()
        return self.begin() if result.entry.met_goal else self._start()

    def move(self, cells: list[Cell], *, flags: bool) -> str:
        practice = self._practice
        if practice.result:
            return "This try is over. Enter goes on."
        before = self.snapshot
        for cell in cells:
            practice.play(self.move_for(cell, flags=flags))
        if practice.result:
            return self._verdict(practice.result)
        changed = board.changed_cells(before, self.snapshot)
        if not changed:
            return "That changed nothing, and counts as a click."
        if flags:
            return board.describe_flagging(self.snapshot, changed)
        return board.describe_opening(self.snapshot, changed, cells[-1], self.output.spell_column)

    def _start(self) -> str:
        self._practice.start("typed")
        if self._practice.stretch:
            self.cursor = self._practice.stretch.start
        self.tour = NumberTour()
        return self.status()

    def _verdict(self, result: TryResult) -> str:
        entry = result.entry
        stretch = entry.stretch
        clicks = f"{counted(entry.effort.clicks, 'click')}, and {stretch.in_game.clicks} in the game."
        better = f"Better: {words.better_way(stretch)}."
        go_on = "Enter goes on." if entry.met_goal else "Enter tries again, and skip goes on."
        return f"{words.verdict(*result)} {clicks}\n{better} {go_on}"
