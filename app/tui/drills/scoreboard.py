"""The three lines under a stretch's board that compare a try with the game and with the better way."""

import textwrap

from rich.segment import Segment

from app.tui.theme.look import Look, Role, Span
from app.tui.widgets.canvas import DirectCanvas
from app.wording.numbers import seconds
from app.wording.stretches import better_way
from core.coach.stretches.run import StretchTry, goal_for
from core.coach.stretches.stretch import Effort

LINES = 3

_TABLE_WIDTH = 37
_GAP = "   "
_MAX_WORDS_WIDTH = 56


class Scoreboard(DirectCanvas):
    """A table of the three ways through a stretch, with the better way's moves beside it if they fit."""

    DEFAULT_CSS = f"Scoreboard {{ height: {LINES}; display: none; }}"

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self._entry: StretchTry | None = None

    @property
    def shows_moves(self) -> bool:
        """Whether there is room for the better way's moves beside the table."""
        return bool(self._move_lines())

    def show(self, entry: StretchTry | None) -> None:
        """Show a try, or nothing for None."""
        if entry != self._entry:
            self._entry = entry
            self.display = entry is not None
            self.refresh()

    def draw_line(self, y: int) -> list[Segment]:
        if self._entry is None or y >= LINES:
            return []
        spans = _table(self._entry)[y]
        moves = self._move_lines()
        width = _TABLE_WIDTH + (len(_GAP) + max(map(len, moves)) if moves else 0)
        if y < len(moves):
            spans.append(Span(_GAP + moves[y], "key"))
        indent = " " * ((self.outer_size.width - width) // 2)
        return [self.segment(indent), *(self.segment(span.text, span.role) for span in spans)]

    def _move_lines(self) -> list[str]:
        width = min(self.app.size.width - _TABLE_WIDTH - len(_GAP) - 1, _MAX_WORDS_WIDTH)
        if self._entry is None or width < len("Better: chord 16AD,"):
            return []
        moves = better_way(self._entry.stretch, space="\xa0")  # a verb stays with its cell
        lines = [line.replace("\xa0", " ") for line in textwrap.wrap(f"Better: {moves}.", width)]
        return lines if len(lines) <= LINES else []


def _table(entry: StretchTry) -> list[list[Span]]:
    """Return the rows. The try's figures that count towards the goal are coloured by whether they met it."""
    stretch = entry.stretch
    goal = goal_for(stretch, entry.device)
    missed = goal.missed_by(entry.effort)
    roles: list[Role] = []
    for name, limit in goal._asdict().items():
        if limit is None or entry.outcome != "cleared":
            roles.append("strong")
        else:
            roles.append("bad" if name in missed else "good")
    return [
        _row("Now", entry.effort, roles),
        _row("Game", stretch.in_game, ["text"] * 3),
        _row("Better", stretch.better, ["text"] * 3, time_prefix="~"),
    ]


def _row(name: str, effort: Effort, roles: list[Role], time_prefix: str = "") -> list[Span]:
    figures = (
        f"{time_prefix}{seconds(effort.ms)} s".rjust(9),
        f"{effort.clicks:3} {'click ' if effort.clicks == 1 else 'clicks'}",
        f"{effort.path:6.1f} cells",
    )
    return [Span(f"{name:6}", "muted"), *map(Span, figures, roles)]
