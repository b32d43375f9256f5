"""What a record counts for in the history."""

from datetime import datetime

from app.store.history.rows import BoardKind, GameRow
from core.game import Game
from core.metrics import measure
from core.moves import Flag, FlagAround
from core.records.clicks import no_flag
from core.records.path import comparable_path
from core.records.record import Note, Record, Result
from core.settings import Level


def score(game_id: str, record: Record, undated: datetime) -> GameRow | None:
    """Return the game's row, or None if it never came to its first reveal."""
    if record.layout is None:
        return None
    game = Game(record.settings, record.layout)
    decided, played = game.snapshot, 0
    for step in record.steps(game):
        if not decided.over:  # the first ending decides, whatever is undone or asked afterwards
            decided, played = step.after, step.place + 1
    if decided.state == "ready":
        return None
    result: Result = "unfinished" if decided.state == "playing" else decided.state
    counted = record.until(played)
    metrics = measure(counted.last_layout or record.layout, decided)
    imported, board = record.origin == "imported", BoardKind.of(counted)
    return GameRow(
        game_id=game_id,
        date=record.local_date or record.date or (None if imported else undated),
        board=board.for_imports if imported else board,
        origin=record.origin,
        player=record.player,
        is_own=record.is_own,
        is_practice=record.is_practice,
        result=result,
        over=game.snapshot.over,
        helped=(counted if result == "won" else record).helped,
        recovered=any(action is Note.RECOVER for _, action in counted.events),
        paused=any(action is Note.PAUSE for _, action in counted.events),
        no_flag=_shows_no_flag(counted) if result == "unfinished" and not imported else no_flag(counted),
        time_ms=metrics.time_ms,
        three_bv=metrics.three_bv,
        solved_3bv=metrics.solved_3bv,
        clicks=metrics.clicks.total,
        left_clicks=metrics.clicks.left,
        right_clicks=metrics.clicks.right,
        chords=metrics.clicks.chord,
        speed=metrics.speed,
        efficiency=metrics.efficiency,
        stnb=metrics.stnb(Level(board.rows, board.columns, board.mines)),
        path=counted.track.path,
        path_cells=comparable_path(counted),
    )


def _shows_no_flag(record: Record) -> bool:
    """In a game that can go on, any flag counts. Otherwise the history would tell which are on mines."""
    return not any(isinstance(action, Flag | FlagAround) for _, action in record.events)
