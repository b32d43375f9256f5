"""Whole tasks, done with no key. `test_cut_off_text.py` holds every screen to the rules of `mouse_faults`."""

import os
from datetime import date, timedelta
from pathlib import Path

import pytest
from textual import events
from textual.widgets import Input, Static

from app.tui.widgets.dialog import Dialog, button_row
from app.tui.widgets.forms import Stepper
from app.tui.widgets.page import Page
from core import Settings
from tests.support.mouse_alone import mouse_faults
from tests.support.player import LEFT, RIGHT
from tests.support.replays import replay_folder
from tests.support.saved_games import LOSS, WIN, store


@pytest.fixture(autouse=True)
def no_double_clicks(monkeypatch):
    """A test clicks faster than a hand, and two clicks in one place would be taken for a double click."""
    monkeypatch.setattr("app.application._DOUBLE_CLICK_SECONDS", 0)


async def click(player, *texts):
    for text in texts:
        await player.until(text)
        await player.click_on(text)
        await player.pilot.pause()


async def step(player, label, sign, button=LEFT):
    """Click the minus or the plus in a field's row."""
    y, line = next((y, line) for y, line in enumerate(player.lines) if f"│ {label} " in line)
    await player.click_at((line.index(f" {sign} ") + 1, y), button=button)
    await player.pilot.pause()


async def choose_in_menu(player, text):
    await click(player, ": Menu")
    while text not in player.text:
        before = player.text
        for _ in range(4):
            player.send(events.MouseScrollDown, (40, 12))
        await player.pilot.pause()
        await player.until(lambda before=before: player.text != before, seconds=5)
    await click(player, text)


@pytest.mark.parametrize("opener", ["? Help", ": Menu", "n New"])
async def test_a_dialog_closes_on_a_click_outside_or_on_its_hint_but_not_inside(play, opener):
    async with play() as player:
        await click(player, opener)
        await player.click_at(player.app.screen.query_one(".dialog").content_region.offset)
        await click(player, "↑↓")
        assert isinstance(player.app.screen, Dialog)
        await player.click_at((0, 10))
        await player.until(lambda: player.app.screen is player.app.game_screen)
        await click(player, opener, "Esc c")
        await player.until(lambda: player.app.screen is player.app.game_screen)
        assert player.state == "ready"


async def test_any_hint_in_a_border_presses_its_key(play):
    async with play() as player:
        await click(player, "? Help", "terms ·")
        await player.until("An area with no mines beside it")


async def test_text_to_select_closes_on_a_click(play):
    async with play() as player:
        seed = (player.lines[0].index("seed"), 0)
        await player.click_at(seed, seed)
        await player.until("A click or Esc closes")
        await click(player, "Select this")
        assert player.app.screen is player.app.game_screen


async def test_a_drag_over_text_to_select_lends_the_terminal_the_mouse_for_a_while(play, monkeypatch):
    reports = []
    monkeypatch.setattr("app.tui.widgets.copying._SECONDS_TO_SELECT", 0.01)
    monkeypatch.setattr(
        "app.tui.widgets.copying.set_mouse_reporting", lambda _, enabled: reports.append(enabled)
    )
    async with play() as player:
        await player.keys("c", "c")
        await player.until("Select this")
        player.send(events.MouseDown, (0, 2))
        player.send(events.MouseUp, (20, 2))
        await player.until(lambda: reports == [False, True])
        await player.until("A click or Esc closes")


async def test_a_board_of_ones_own(play):
    async with play() as player:
        await click(player, ": Menu", "Choose a level")
        assert "Ranked beginner is the 8×8" in player.text
        await step(player, "Rows", "-")
        await step(player, "Columns", "+", RIGHT)
        player.send(events.MouseScrollUp, player.app.screen.query(Stepper)[2].region.offset)
        await player.until("(7.2%)")
        await click(player, "Start")
        settings = player.session.game.settings
        assert (settings.rows, settings.columns, settings.mines) == (8, 19, 11)


async def test_the_history_is_filtered_and_sorted(play):
    store(WIN)
    store(LOSS, minute=1)
    async with play(settings=Settings(1, 5, 2, first_click="any")) as player:
        await click(player, "s History", "f Filter", "Lost")
        await step(player, "Until", "-")
        await step(player, "Until", "-")
        await step(player, "3BV", "+")
        values = [text_box.value for text_box in player.app.screen.query(Input)]
        assert values == ["", str(date.today() - timedelta(days=1)), "1-"]
        await step(player, "Until", "+", RIGHT)
        await click(player, "Show ")
        assert (" lost " in player.text, " won " in player.text) == (True, False)
        await click(player, "x Clear", "Result")
        first_order = player.text.index(" lost ") < player.text.index(" won ")
        await click(player, "Result")
        assert first_order != (player.text.index(" lost ") < player.text.index(" won "))


async def test_a_lost_game_is_reviewed_and_exported(play):
    async with play(settings=Settings(seed=5)) as player:
        await player.click("5E", "1C")
        await click(player, "v Review", "v Summary", "Close")
        await choose_in_menu(player, "Export this game")
        await click(player, "RAWVF")
        await player.click_on("Export  ")
        await player.until("Exported to")
        assert [path.suffix for path in Path().iterdir()] == [".rawvf"]


async def test_a_folder_is_imported(play):
    replay_folder("replays")
    async with play() as player:
        await choose_in_menu(player, "Import replays")
        await click(player, f"replays{os.sep}", "Import…")
        await player.click_at((0, 0))  # a stray click must not stop an import
        await click(player, "My own", "Close")
        await click(player, "s History")
        await player.until("imported")


async def test_a_position_is_solved(play):
    async with play() as player:
        await click(player, ": Menu", "Solve", "9×9")
        await step(player, "Rows", "-", RIGHT)
        await click(player, "Apply", " 0 ")
        await player.click("1B")
        await player.until("2 safe")
        assert player.board == ["#0#######"]


class _KeysOnly(Static, can_focus=True):
    pass


@pytest.mark.parametrize(
    ("make_widgets", "fault"),
    [
        (lambda: [Static("Stuck")], "no click leaves it"),
        (lambda: [Input(compact=True), button_row(cancel="Close")], "can only be typed in"),
        (lambda: [_KeysOnly("Choice"), button_row(cancel="Close")], "takes keys but no click"),
    ],
)
async def test_each_fault_of_a_dialog_is_found(play, make_widgets, fault):
    class Faulty(Dialog):
        def compose_contents(self):
            yield from make_widgets()

    async with play(page=lambda _: Faulty()) as player:
        await player.pilot.pause()
        assert [fault in each for each in await mouse_faults(player)] == [True]


async def test_each_fault_of_a_page_is_found(play):
    async with play(page=lambda app: Page(app.context)) as player:
        assert await mouse_faults(player) == ["its key bar has no Menu", "no click leaves it"]
