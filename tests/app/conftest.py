from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from textual.css.stylesheet import Stylesheet

from app import testing
from core import Layout, Settings
from tests.support.player import Clock, Player


@pytest.fixture(autouse=True, scope="session")
def styles_parsed_once():
    """Shares parsed CSS among all the apps of a run. Textual would parse it again for each."""
    parse_rules = Stylesheet._parse_rules
    parsed = {}

    def parse_once(stylesheet, css, **options):
        key = (css, *options.items(), *stylesheet._variables.items())
        if key not in parsed:
            parsed[key] = parse_rules(stylesheet, css, **options)
        return parsed[key]

    with patch.object(Stylesheet, "_parse_rules", parse_once):
        yield


@pytest.fixture
def newcomer():
    """Leaves it to the data folder to say how new the player is."""


@pytest.fixture
def play(monkeypatch, home, request):
    """Starts the screen, headless: `async with play("*..", "...") as player`, or `play(settings=...)`.

    `page` makes a page to open from the app, and any other keyword is a preference. The player is taken
    to know the game, unless the test has the fixture `newcomer`.
    """
    monkeypatch.setenv("COLORTERM", "truecolor")

    @asynccontextmanager
    async def begin(
        *rows, settings=None, start=None, size=(80, 24), page=None, resume=False, threads=False, **preferences
    ):
        if "newcomer" not in request.fixturenames:
            monkeypatch.setattr("app.tui.game.result.is_newcomer", lambda _: False)
            monkeypatch.setattr("app.tui.navigator.is_newcomer", lambda _: False)
            monkeypatch.setattr("app.tui.game.welcome.is_first_launch", lambda _: False)
        board, clock = Layout(rows) if rows else None if resume else settings or Settings(), Clock()
        async with testing.play(board, start=start, size=size, clock=clock, folder=home) as public:
            player = Player(public.pilot, clock)
            player.app.jobs.inline = not threads
            if preferences:
                player.app.use_preferences(replace(player.app.preferences, **preferences))
            if page:
                await player.app.push_screen(page(player.app))
            await player.settle()
            yield player

    return begin
