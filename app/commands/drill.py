"""`sapper drill`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from app import launch
from app.jobs import Jobs
from app.sessions import Sessions

if TYPE_CHECKING:
    from app.screens.page import Page


def run(options: Namespace) -> int:
    launch.need_terminal("drills have no line mode, but sapper review and sapper solve print their proofs")
    sessions = Sessions()
    launch.resume_or_deal(sessions)  # for Escape to go back to
    return launch.play_screen(sessions, options, _first_page)


def _first_page(_: Jobs) -> "Page":
    from app.screens.drill import DrillScreen  # only now, once Textual's settings are made

    return DrillScreen()
