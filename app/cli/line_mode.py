"""Playing line by line with the board printed, for pipes and dumb terminals."""

import sys
from collections.abc import Collection, Mapping, Sequence

from app.cli.formatting import LAST_WORDS, board_text
from app.cli.line_game import FLAG_PREFIXES, QUIT_WORDS, LineGame, aids_in_use, read_line
from app.cli.position_report import position_report
from app.cli.stderr import search_progress
from app.play.games_in_play import GamesInPlay
from app.play.session import MAYBE_MINE, MAYBE_SAFE
from app.wording.game import figures
from app.wording.numbers import clock, counted
from core.errors import Malformed, SapperError, quoted
from core.grid import Cell, Grid
from core.metrics import measure
from core.moves import Flag
from core.records.record import Note, PencilMark
from core.rules.buttons import reveal_or_chord
from core.rules.number_aids import tally_neighbours
from core.snapshot import Snapshot
from core.symbols import UNOPENED

_HELP = """\
1C      reveal row 1, column C; on an open number, chord
-1C     place or remove a flag
hint    a hint; ask again for more
odds    each cell's chance of a mine
undo    take back the last move
status  mines left, the time and the seed
quit    leave; sapper --text --resume comes back
# is covered, F a flag and * a mine."""

_FINISHED = "."
_TOO_MANY_FLAGS = "!"
_AID_HELP = {
    "flag_from_number": "A move on a number with just that many covered neighbours flags them.",
    "dim_finished": f"{_FINISHED} is a number with nothing left to reveal around it.",
    "count_down": f"Numbers are less the flags around them, and {_TOO_MANY_FLAGS} has too many.",
    "pencil": f"?1C marks {MAYBE_MINE}, maybe a mine; +1C {MAYBE_SAFE}, maybe safe; erase clears them all.",
}


class LineMode:
    """The command loop of `--text`. It prints the board and a prompt before each move."""

    def __init__(self, in_play: GamesInPlay, aids: Sequence[str]) -> None:
        self._session = in_play.current
        self._interactive = sys.stdin is not None and sys.stdin.isatty()
        self._aids = aids_in_use(aids)
        self._game = LineGame(in_play, self._aids)

    def play(self) -> None:
        """Read and make moves until the game ends, the player quits or input runs out."""
        session = self._session
        session.resume()
        if self._interactive:
            print(f"{self._status()} Type help for the moves.")
        elif session.origin == "fresh" and not session.touched:
            print(f"seed {session.game.settings.seed}", file=sys.stderr)  # standard output is the board's
        while not session.snapshot.over:
            print(board_text(aided_rows(session.snapshot, session.pencil.marks, self._aids)))
            line = prompt(self._interactive)
            if line is None or line.lower() in QUIT_WORDS:
                return
            try:
                reply = self._run_line(line)
            except SapperError as error:
                reply = f"{error}."
            if reply:
                print(reply)
        self._print_ending()

    def _run_line(self, line: str) -> str:
        """Run a command or make a move, and return the reply, which may be empty."""
        match line.lower():
            case "":
                return ""
            case "help" | "?":
                return "\n".join([_HELP, *aid_help_lines(self._aids)])
            case "status":
                return self._status()
            case "hint":
                return self._warning_before_help() or "\n".join(self._game.hint().lines)
            case "odds":
                return self._warning_before_help() or self._odds()
            case "erase" if "pencil" in self._aids:
                self._session.pencil.clear()
                return ""
            case "undo":
                return self._game.undo()
        return self._move(line)

    def _move(self, line: str) -> str:
        """Make the reveal, chord, flag or pencil mark that the line names, and return the reply."""
        snapshot = self._session.snapshot
        mark = self._game.pencil_mark_for(line)
        cell, is_flag = parse_cell(line, snapshot.grid, is_mark=bool(mark), commands="help, hint, undo")
        if mark:
            return self._game.toggle_pencil(cell, mark)
        move = Flag(cell) if is_flag else reveal_or_chord(snapshot, cell)
        with search_progress() as watch:
            return self._game.play(move, watch)

    def _status(self) -> str:
        left = counted(self._session.snapshot.mines_left, "mine")
        seed = self._session.game.settings.seed
        title = self._game.title()
        if seed is not None:
            title += f", seed {seed}"
        return f"{title}. {left} left at {clock(self._session.elapsed_ms)}."

    def _warning_before_help(self) -> str:
        """Return the warning about the daily streak, if it is due. A script gets none."""
        return self._game.warning_before_help() if self._interactive else ""

    def _odds(self) -> str:
        self._session.note_help(Note.ODDS)
        return position_report(self._session.snapshot.position)

    def _print_ending(self) -> None:
        """Print the result. The board and one word always come last, for scripts to read."""
        layout = self._session.game.layout
        end = self._session.snapshot
        if end.state == "lost":
            print(*self._game.describe_loss(), sep="\n")
        if self._interactive and layout:
            metrics = measure(layout, end)
            print(figures(metrics), *self._game.compare_result(metrics), sep="\n")
        print(board_text(end.rows))
        print(LAST_WORDS[end.state])


def prompt(is_interactive: bool) -> str | None:
    """Print the prompt, and return the next line, or None at the end of input."""
    print("Move?", end=" " if is_interactive else "\n", flush=True)
    line = read_line()
    if line is None and is_interactive:
        print()
    return line


def parse_cell(line: str, grid: Grid, *, is_mark: bool, commands: str) -> tuple[Cell, bool]:
    """Return the cell of a typed move, and whether it is to be flagged. An error suggests the `commands`."""
    is_flag = line[0] in FLAG_PREFIXES
    try:
        cell = Cell.parse(line[1:] if is_flag or is_mark else line)
    except Malformed:
        advice = f"try 1C to reveal, -1C to flag, {commands} or quit"
        raise Malformed(f"{quoted(line)} is not a move: {advice}") from None
    if not grid.contains(cell):
        raise Malformed(f"{quoted(line)} is off the board, which runs from {grid.extent}")
    return cell, is_flag


def aid_help_lines(aids: Collection[str]) -> list[str]:
    """Return a line of help for each of these aids."""
    return [line for aid, line in _AID_HELP.items() if aid in aids]


def aided_rows(snapshot: Snapshot, marks: Mapping[Cell, PencilMark], aids: Collection[str]) -> Sequence[str]:
    """Return the rows of a game in play, as these aids show them."""
    rows = list(snapshot.rows)
    if "dim_finished" in aids or "count_down" in aids:
        for row, line in enumerate(rows):
            cells = (Cell(row, column) for column in range(len(line)))
            rows[row] = "".join(_aided_symbol(snapshot, cell, aids) for cell in cells)
    return _with_pencil_marks(rows, marks)


def _aided_symbol(snapshot: Snapshot, cell: Cell, aids: Collection[str]) -> str:
    """Return the character that these aids show for a cell."""
    if not snapshot[cell].isdigit():
        return snapshot[cell]
    unflagged, covered = tally_neighbours(snapshot, cell)
    if "count_down" in aids and unflagged < 0:
        return _TOO_MANY_FLAGS
    if "dim_finished" in aids and not covered:
        return _FINISHED
    return str(unflagged) if "count_down" in aids else snapshot[cell]


def _with_pencil_marks(rows: list[str], marks: Mapping[Cell, PencilMark]) -> list[str]:
    for (row, column), mark in marks.items():
        if rows[row][column] in UNOPENED:
            rows[row] = rows[row][:column] + mark + rows[row][column + 1 :]
    return rows
