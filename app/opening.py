"""What it means to open each kind of file."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from app import new_records
from app.files import path_of
from app.jobs import Jobs
from app.sessions import Sessions
from core.formats.document import Document
from core.game import settings_for
from core.settings import Settings
from core.timeline import Timeline

if TYPE_CHECKING:
    from app.screens.page import Page

PageMaker = Callable[[Jobs], "Page"]


def open_document(
    source: str, document: Document, sessions: Sessions, rules: Settings | None = None
) -> PageMaker | None:
    """A layout or an unfinished game becomes the current game. Anything else has a page of its own."""
    record = document.record
    if document.kind == "layout" and document.layout:
        settings = rules or settings_for(document.layout, document.start)
        sessions.begin(new_records.laid_out(settings, document.layout))
    elif record and record.origin != "imported" and not record.play().snapshot.over:
        if game_id := sessions.saves.id_of(path_of(source)):
            sessions.reopen(game_id)
        else:  # a copy goes on, so that the file stays as it is
            sessions.begin(
                replace(new_records.laid_out(record.settings, record.layout), events=record.events)
            )
    else:
        return lambda jobs: _page_for(document, jobs)
    return None


def _page_for(document: Document, jobs: Jobs) -> "Page":
    from app.screens.position import PositionScreen  # line mode comes this way too, and draws no screen
    from app.screens.replay import ReplayScreen

    return (
        ReplayScreen(jobs, Timeline(document.record))
        if document.record
        else PositionScreen(jobs, document.last_view())
    )
