"""`sapper daily`."""

from argparse import Namespace

from app import launch
from app.daily import begin_daily
from app.sessions import Sessions


def run(options: Namespace) -> int:
    if not options.text:
        launch.need_terminal("sapper daily --text plays line by line")
    sessions = Sessions()
    begin_daily(sessions, options.level)
    return launch.play_lines(sessions) if options.text else launch.play_screen(sessions, options)
