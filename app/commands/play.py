"""`sapper`, with no command."""

from argparse import Namespace

from app import launch, new_records
from app.last_choice import Choice, save_choice
from app.options import UsageError, board_settings, has_board_options
from app.progress import search_progress
from app.sessions import Sessions
from core.errors import SapperError

_NOTHING_TO_RESUME = "there is no unfinished game to resume, or another Sapper is playing it"


def run(options: Namespace) -> int:
    chosen = has_board_options(options)
    if chosen and options.resume:
        raise UsageError("--resume continues a game as it was, so it takes no board option")
    settings = board_settings(options)
    if not options.text:
        launch.need_terminal()
    sessions = Sessions()
    if options.resume:
        if not sessions.resume():
            raise SapperError(next(iter(sessions.warnings), _NOTHING_TO_RESUME))
    elif chosen or options.text:
        with search_progress() as watch:
            sessions.begin(new_records.dealt(settings, watch))
    else:
        launch.resume_or_deal(sessions)
    if options.text:
        return launch.play_lines(sessions)
    if chosen:
        save_choice(Choice(settings, options.mines or ""))
    return launch.play_screen(sessions, options)
