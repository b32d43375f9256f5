from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual.strip import Strip

from app import new_records
from app.application import SapperApp
from app.sessions import Sessions
from core import Cell, Layout, Settings
from core.game import settings_for
from tests.app.player import Clock, Player


def in_fresh_codes(style, text, color_system):
    return f"\x1b[{Strip.render_ansi(style, color_system)}m{text}\x1b[0m"


@pytest.fixture
def play(monkeypatch):
    """Starts the screen, headless: `async with play("*..", "...") as player`, or `play(settings=...)`."""
    monkeypatch.setenv("COLORTERM", "truecolor")
    # Rich shares its styles, and each keeps the codes of the first colour system that it met.
    monkeypatch.setattr(Strip, "render_style", staticmethod(in_fresh_codes))

    @asynccontextmanager
    async def start(
        *rows, settings=None, start=None, size=(80, 24), page=None, resume=False, threads=False, **changes
    ):
        clock = Clock()
        sessions = Sessions(clock)
        if rows:
            layout = Layout(rows)
            rules = {name: changes.pop(name) for name in ("win", "question_marks") if name in changes}
            usual = settings_for(layout, start and Cell.parse(start))
            sessions.begin(new_records.laid_out(replace(usual, **rules), layout))
        elif not (resume and sessions.resume()):
            sessions.begin(new_records.dealt(settings or Settings()))
        app = SapperApp(sessions, overrides=changes, first_page=page, inline_jobs=not threads)
        try:
            async with app.run_test(size=size) as pilot:
                await pilot.pause()
                yield Player(pilot, clock)
        finally:
            sessions.leave()

    return start
