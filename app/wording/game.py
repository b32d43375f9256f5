"""Words for a game: its board, its clock and its result."""

from core.metrics import Metrics
from core.moves import Chord, Flag, Reveal
from core.record import Record
from core.settings import LEVELS, Settings
from core.snapshot import FLAG, HIT, MARK, WRONG_FLAG, Snapshot


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence(message: object) -> str:
    """An error's message, as it stands on screen."""
    text = str(message)
    return f"{text[:1].upper()}{text[1:]}."


def whole_percent(chance: float) -> int:
    """Halves go up, and only what is certain is 0 or 100."""
    return round(100 * chance) if chance in (0, 1) else min(max(int(100 * chance + 0.5 + 1e-9), 1), 99)


def level_name(level: str) -> str:
    return level.replace("-", " ").capitalize()


def board_name(settings: Settings) -> str:
    size = f"{settings.grid} with {counted(settings.mines, 'mine')}"
    return f"{level_name(settings.level)}, {size}" if settings.level else size


def clock(ms: int) -> str:
    """Whole seconds, as on a stopwatch."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def exact_clock(ms: int) -> str:
    return f"{clock(ms)}.{ms % 1000 // 10:02}"


def seconds(ms: int) -> str:
    """Cut off rather than rounded, as a clock shows it."""
    return f"{ms // 1000}.{ms % 1000 // 10:02}"


def figures(metrics: Metrics) -> list[tuple[str, str]]:
    """The result as labels and values."""
    solved = "" if metrics.solved_3bv == metrics.three_bv else f"{metrics.solved_3bv}/"
    return [
        ("Time", f"{seconds(metrics.time_ms)} s"),
        ("3BV", f"{solved}{metrics.three_bv}"),
        ("3BV/s", "-" if metrics.speed is None else f"{metrics.speed:.2f}"),
        ("Clicks", str(metrics.clicks.total)),
        ("Efficiency", "-" if metrics.efficiency is None else f"{metrics.efficiency:.0%}"),
    ]


def cause_of_loss(record: Record, end: Snapshot) -> str:
    move = next((action for _, action in reversed(record.events) if isinstance(action, Reveal | Chord)), None)
    hit = next(end.cells_showing(HIT))
    if not isinstance(move, Chord):
        return f"{hit} was a mine."
    wrong = [str(cell) for cell in end.grid.around(move.cell) if end[cell] == WRONG_FLAG]
    flags = f"flag on {wrong[0]} was" if len(wrong) == 1 else f"flags on {' and '.join(wrong)} were"
    return f"The chord on {move.cell} hit {hit}: the {flags} wrong."


def move_name(move: object, before: Snapshot) -> str:
    """For a move that changed the board."""
    if isinstance(move, Flag):
        return f"{ {FLAG: 'Unflag', MARK: 'Unmark'}.get(before[move.cell], 'Flag') } {move.cell}"
    return f"{type(move).__name__} {move.cell}" if isinstance(move, Reveal | Chord) else "Undo"


def why_nothing_happened(move: Reveal | Flag | Chord, seen: Snapshot) -> str:
    cell = move.cell
    if isinstance(move, Flag):
        return f"{cell} is open, so it cannot be flagged."
    if seen[cell] == FLAG:
        return f"{cell} is flagged: lift the flag first."
    if not seen.unopened_around(cell):
        return f"{cell} is open, and there is nothing left to reveal around it."
    flags = counted(seen.flags_around(cell), "flag")
    return f"{cell} is an open {seen[cell]} with {flags} around it, and a chord needs exactly {seen[cell]}."


def seed_command(settings: Settings) -> str:
    """The command that deals this board on any machine."""
    size = f"--rows {settings.rows} --columns {settings.columns} --mines {settings.mines}"
    words = ["sapper", f"--level {settings.level}" if settings.level in LEVELS else size]
    words.append(f"--seed {settings.seed}")
    if settings.start is not None:
        words.append(f"--start {settings.start}")
    if settings.no_guess:
        words.append("--no-guess")
    if settings.first_click != "opening":
        words.append(f"--first-click {settings.first_click}")
    return " ".join(words + rule_options(settings))


def rule_options(settings: Settings) -> list[str]:
    return ["--win flags"] * (settings.win == "flags") + ["--question-marks"] * settings.question_marks
