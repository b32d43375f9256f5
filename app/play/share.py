"""The text that gives a friend a board, and a result on it."""

import os
from hashlib import sha256
from itertools import count
from pathlib import Path
from shlex import quote
from subprocess import list2cmdline

from app.play.daily import daily_level_and_day, daily_share_text
from app.play.new_records import settings_to_repeat
from app.store.disk import cause, replace_file
from app.store.history.history import History
from app.wording.game import describe_board, figures, heading_for, level_name, rule_options, seed_command
from app.wording.history import player_name
from core.errors import SapperError
from core.formats.tatham import game_id
from core.formats.text import write_layout
from core.metrics import measure
from core.records.record import Note, Record

_LONGEST_ARGUMENT = 8000  # a Windows command line can be little longer


def text_to_share(record: Record, history: History, folder: Path, *, with_result: bool) -> str:
    """Return the command that deals this board, under a line with the result if that is wanted.

    A daily board has its own line, which gives nothing of the board away.
    """
    daily = daily_level_and_day(record)
    if daily and record.origin != "imported":
        return daily_share_text(history, *daily)
    result = _result_line(record) if with_result else ""
    command = _command_for_board(record, folder)
    return f"{result}\n{command}" if result else command


def _result_line(record: Record) -> str:
    """Return a line on how the game ended, or "" for a game in play, as its figures would be a hint."""
    game = record.play()
    if not game.snapshot.over or game.layout is None:
        return ""
    metrics = measure(game.layout, game.snapshot)
    shown = figures(metrics)
    if game.snapshot.state == "won":
        outcome = f"cleared in {shown.time}"
    else:
        outcome = f"lost after {shown.time}"
        if estimated_time := heading_for(metrics):
            outcome += f", heading for {estimated_time}"
    if record.helped:
        outcome += ", with help"
    elif record.is_practice:
        outcome += ", as practice"
    elif game.snapshot.state == "won" and any(action is Note.PAUSE for _, action in record.events):
        outcome += ", with a pause"
    if record.flags_from_numbers:
        outcome += ", flagging from numbers"
    if record.mode:
        outcome += f", in the mode {record.mode}"
    if not record.is_own:
        outcome += f", played by {player_name(record.player, 'someone else')}"
    settings = record.settings
    board = level_name(settings.level) if settings.level else describe_board(settings)
    statistics = f"3BV {shown.three_bv}, 3BV/s {shown.speed}, efficiency {shown.efficiency}"
    return f"Sapper, {board}: {outcome}. {statistics}. Try it:"


def _command_for_board(record: Record, folder: Path) -> str:
    """Return the command that deals this board: by its seed, or else by its game ID or a saved file."""
    settings = settings_to_repeat(record)
    if settings.seed is not None or record.layout is None:
        return seed_command(settings)
    board = game_id(record.layout, settings.start)
    if len(board) > _LONGEST_ARGUMENT:
        board = _save_layout(write_layout(record.layout, settings.start), folder)
    return " ".join(["sapper open", board, *rule_options(settings)])


def _save_layout(layout: str, folder: Path) -> str:
    """Save a layout in the data folder, and return its path as a shell needs it."""
    data = layout.encode()
    digest = sha256(data).hexdigest()[:8]
    path = folder.absolute() / "boards" / f"{digest}.txt"
    numbers = count(2)
    try:
        while path.exists() and path.read_bytes() != data:  # the player has edited it
            path = path.with_stem(f"{digest}-{next(numbers)}")
        replace_file(path, data)
    except OSError as error:
        message = f"this board is too large for a command, and cannot be saved: {cause(error)}"
        raise SapperError(message) from None
    return list2cmdline([path]) if os.name == "nt" else quote(str(path))
