"""`sapper daily`."""

from argparse import Namespace

from app import launch
from app.daily import look_up
from app.sessions import Sessions


def run(options: Namespace) -> int:
    if not options.text:
        launch.need_terminal("sapper daily --text plays line by line")
    sessions = Sessions()
    today = look_up(options.level, sessions.warn)
    if today.unfinished:
        sessions.reopen(today.unfinished)
    else:
        sessions.begin(today.record)
    return launch.play_lines(sessions) if options.text else launch.play_screen(sessions, options)
