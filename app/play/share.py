"""Giving a board, and a result on it, to a friend."""

from app.play.daily import daily_of, shared_result
from app.play.new_records import repeatable
from app.store.history.history import History
from app.wording.game import board_name, figures, heading_for, level_name, rule_options, seed_command
from app.wording.history import player_name
from core.formats.tatham import game_id
from core.metrics import measure
from core.records.record import Note, Record


def text_to_share(record: Record, history: History, *, with_result: bool) -> str:
    """Return the command that deals this board, under a line with the result if that is wanted.

    A daily board has its own line, which gives nothing of the board away.
    """
    if record.origin != "imported" and (daily := daily_of(record)):
        return shared_result(history, *daily)
    result = _result(record) if with_result else ""
    return f"{result}\n{_command(record)}" if result else _command(record)


def _result(record: Record) -> str:
    """A game in play has no result: its figures would tell of the layout."""
    game = record.play()
    if not game.snapshot.over or game.layout is None:
        return ""
    metrics = measure(game.layout, game.snapshot)
    shown = figures(metrics)
    if game.snapshot.state == "won":
        outcome = f"cleared in {shown.time}"
    else:
        time = heading_for(metrics)
        outcome = f"lost after {shown.time}" + (f", heading for {time}" if time else "")
    if record.helped:
        outcome += ", with help"
    elif record.is_practice:
        outcome += ", as practice"
    elif game.snapshot.state == "won" and any(action is Note.PAUSE for _, action in record.events):
        outcome += ", with a pause"
    if record.flags_from_numbers:
        outcome += ", flagging from numbers"
    if not record.is_own:
        outcome += f", played by {player_name(record.player, 'someone else')}"
    settings = record.settings
    board = level_name(settings.level) if settings.level else board_name(settings)
    work = f"3BV {shown.three_bv}, 3BV/s {shown.speed}, efficiency {shown.efficiency}"
    return f"Sapper, {board}: {outcome}. {work}. Try it:"


def _command(record: Record) -> str:
    settings = repeatable(record)
    if settings.seed is not None or record.layout is None:
        return seed_command(settings)
    return " ".join(["sapper open", game_id(record.layout, settings.start), *rule_options(settings)])
