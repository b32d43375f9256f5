"""Words for a game: its board, its clock and its result."""

from collections.abc import Iterable
from typing import NamedTuple

from app.wording.numbers import counted, listed, percent, seconds
from core.grid import Cell
from core.metrics import Metrics
from core.moves import Chord, Click, Flag, FlagAround, Reveal
from core.records.record import Record
from core.rules.ruling import Outcome
from core.settings import BOARD_OPTIONS, PLAY_OPTIONS, BoardOption, LogicGrade, Settings
from core.snapshot import Clicks, Snapshot
from core.symbols import DIGITS, FLAG, HIT, QUESTION_MARK, WRONG_FLAG

SHORTEST_RATED_MS = 1000  # over less, a rate is only noise
# What is said as it happens. A punishment ends the game, and the verdict on the loss explains it.
RULINGS: dict[Outcome, str] = {
    "rescued": "Rescued: you had to guess, so the mine was moved.",
    "too hard": "Too hard to work out, so no mine was moved.",
}

RANKED_BEGINNER = "Ranked beginner is the 8×8 that the world rankings use."
HELP_FORFEITS_THE_DAY = (
    "This is your first try at today's board. With help, a win will not count for your streak."
)


def sentence(message: object) -> str:
    """Return a clause, or an error's message, with a capital and a full stop."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:]}."


def level_name(level: str) -> str:
    """Return a level's title, such as "Ranked beginner"."""
    return level.replace("-", " ").capitalize()


def describe_board(settings: Settings) -> str:
    """Return a board's size and mines, after its level's name if it has one."""
    size = f"{settings.grid} with {counted(settings.mines, 'mine')}"
    return f"{level_name(settings.level)}, {size}" if settings.level else size


def switches_name(settings: Settings) -> str:
    """Return "fair", "strict", "fair and strict", or nothing for an ordinary game."""
    return " and ".join(settings.variants)


def logic_name(logic: LogicGrade | None) -> str:
    """Return the name of a no-guess board's grade, or "no-guess" if it has none."""
    return BOARD_OPTIONS["logic"].tags[logic] if logic else "no-guess"


def wanted_board(settings: Settings) -> str:
    """Return a phrase for the board that a search is looking for."""
    words = ["a board"]
    if settings.logic:
        words.append(f"that needs {logic_name(settings.logic)}")
    elif settings.no_guess:
        words.append("that logic can clear")
    if settings.three_bv:
        words.append(f"with a 3BV of {settings.three_bv}")
    return " ".join(words)


class ResultFigures(NamedTuple):
    """The figures of a result, formatted as text."""

    time: str
    three_bv: str
    speed: str
    clicks: str
    efficiency: str

    def labelled(self, time_label: str = "Time") -> dict[str, str]:
        return dict(zip((time_label, "3BV", "3BV/s", "Clicks", "Efficiency"), self, strict=True))

    def __str__(self) -> str:
        return ", ".join(f"{label} {value}" for label, value in self.labelled().items())


def figures(metrics: Metrics) -> ResultFigures:
    """Return a game's metrics as text, with a dash for any that it lacks."""
    solved = "" if metrics.solved_3bv == metrics.three_bv else f"{metrics.solved_3bv}/"
    return ResultFigures(
        time=f"{seconds(metrics.time_ms)} s",
        three_bv=f"{solved}{metrics.three_bv}",
        speed="-" if metrics.speed is None else f"{metrics.speed:.2f}",
        clicks=str(metrics.clicks.total),
        efficiency="-" if metrics.efficiency is None else f"{metrics.efficiency:.0%}",
    )


def plain_figures(metrics: Metrics, end: Snapshot) -> dict[str, str]:
    """Return, by label, the figures of a result that a newcomer understands."""
    shown = figures(metrics)
    if end.state == "won":
        return {"Time": shown.time, "Clicks": shown.clicks}
    opened = sum(row.count(digit) for row in end.rows for digit in DIGITS)
    return {"Cleared": percent(opened / (end.grid.area - end.mines)), "Clicks": shown.clicks}


def running_figures(clicks: Clicks, elapsed_ms: int, path: float, *, brief: bool) -> dict[str, str]:
    """Return, by label, the figures that may be shown during play. None depends on the layout.

    >>> running_figures(Clicks(20, 5, 3, wasted=2), 8000, 1234.5, brief=False)
    {'Clicks': '28 (20+5+3)', 'Wasted': '2', 'Clicks/s': '3.50', 'Path': '1,234'}
    """
    rate = f"{1000 * clicks.total / elapsed_ms:.2f}" if elapsed_ms >= SHORTEST_RATED_MS else "-"
    if brief:
        return {"Clicks": str(clicks.total), "Clicks/s": rate}
    return {
        "Clicks": f"{clicks.total} ({clicks.left}+{clicks.right}+{clicks.chord})",
        "Wasted": str(clicks.wasted),
        "Clicks/s": rate,
        "Path": f"{path:,.0f}",
    }


def heading_for(metrics: Metrics) -> str:
    """Return the time that a lost game was heading for, or "" if it ended too soon to tell."""
    return f"{seconds(metrics.estimated_time_ms)} s" if metrics.estimated_time_ms else ""


def cause_of_loss(record: Record, end: Snapshot) -> str:
    """Return a sentence that names the mine that was hit, and any wrong flags behind a chord."""
    move = next((action for _, action in reversed(record.events) if isinstance(action, Reveal | Chord)), None)
    hit = next(end.cells_showing(HIT))
    if not isinstance(move, Chord):
        return f"{hit} was a mine."
    wrong = [str(cell) for cell in end.grid.around(move.cell) if end[cell] == WRONG_FLAG]
    flags = (
        f"flag on {wrong[0]} was" if len(wrong) == 1 else f"flags on {listed(wrong, most=len(wrong))} were"
    )
    return f"The chord on {move.cell} hit {hit}: the {flags} wrong."


def move_name(move: object, before: Snapshot) -> str:
    """Return the name of a move that changed the board, such as "Reveal 2B"."""
    match move:
        case Reveal(cell):
            return f"Reveal {cell}"
        case Chord(cell):
            return f"Chord {cell}"
        case FlagAround(cell):
            return f"Flag round {cell}"
        case Flag(cell):
            verb = {FLAG: "Unflag", QUESTION_MARK: "Unmark"}.get(before[cell], "Flag")
            return f"{verb} {cell}"
    return "Undo"


def why_nothing_happened(move: Click, snapshot: Snapshot) -> str:
    """Return a sentence that says why a move changed nothing."""
    cell = move.cell
    if isinstance(move, Flag):
        return f"{cell} is open, so it cannot be flagged."
    if snapshot[cell] == FLAG:
        return f"{cell} is flagged: remove the flag first."
    if not snapshot.unopened_around(cell):
        return f"{cell} is open, and there is nothing left to reveal around it."
    flags = counted(snapshot.flags_around(cell), "flag")
    number = snapshot[cell]
    return f"{cell} is an open {number} with {flags} around it, and a chord needs exactly {number}."


def why_no_pencil(cell: Cell, snapshot: Snapshot) -> str:
    """Return a sentence that says why a flagged or open cell cannot be marked."""
    state = "flagged" if snapshot[cell] == FLAG else "open"
    return f"{cell} is {state}, so it takes no pencil mark."


def seed_command(settings: Settings) -> str:
    """Return the command that deals this board on any machine."""
    size = f"--rows {settings.rows} --columns {settings.columns} --mines {settings.mines}"
    words = ["sapper", f"--level {settings.level}" if settings.level else size]
    words.append(f"--seed {settings.seed}")
    if settings.start is not None:
        words.append(f"--start {settings.start}")
    if settings.no_guess:
        words.append(f"--logic {settings.logic}" if settings.logic else "--no-guess")
    if settings.three_bv:
        words.append(f"--3bv {settings.three_bv}")
    others = [option for name, option in BOARD_OPTIONS.items() if name not in ("no_guess", "logic")]
    words += _flags(settings, [option for option in others if option.affects_deal])
    return " ".join(words + rule_options(settings))


def rule_options(settings: Settings) -> list[str]:
    """Return the command-line flags that play a given layout under these rules."""
    return _flags(settings, PLAY_OPTIONS)


def _flags(settings: Settings, options: Iterable[BoardOption]) -> list[str]:
    """Return a flag, such as `--win flags`, for each of the options that is not at its default."""
    flags = []
    for option in options:
        value = getattr(settings, option.name)
        if value != option.default:
            flags.append(f"--{option.spell(value)}")
    return flags
