"""Giving a board to a friend."""

from app.play.daily import daily_of, shared_result
from app.play.new_records import repeatable
from app.store.history.history import History
from app.wording.game import rule_options, seed_command
from core.formats.tatham import game_id
from core.records.record import Record


def text_to_share(record: Record, history: History) -> str:
    """The command that deals this board, or for a daily board the result."""
    if daily := daily_of(record):
        return shared_result(history, *daily)
    settings = repeatable(record)
    if settings.seed is not None or record.layout is None:
        return seed_command(settings)
    return " ".join(["sapper open", game_id(record.layout, settings.start), *rule_options(settings)])
