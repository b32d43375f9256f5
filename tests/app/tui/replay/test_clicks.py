from dataclasses import replace
from threading import Event as Gate

import pytest

from core.efficiency.fewest import fewest_clicks
from core.game import settings_for
from core.grid import Cell
from core.layout import Layout
from core.records.timeline import Timeline
from core.settings import Settings
from tests.support.coached_games import lucky, scripted
from tests.support.steps import take_steps

RING = ".../.*./..."
CLUMSY = scripted(RING, "2A", "-2B", "+2A", "+2A", "2B", 2000, "1C", "2C", "3C")


@pytest.fixture
def reviewing(play):
    def page(app, record):
        return app.navigator.replay_screen(Timeline(record), reviewing=True)

    return lambda record=CLUMSY, **options: play(page=lambda app: page(app, record), **options)


@pytest.fixture
def held_search(monkeypatch):
    """The search goes on checking its watch until the gate is set."""
    gate = Gate()

    def search(layout, *, watch):
        while not gate.wait(0.005):
            watch()
        return fewest_clicks(layout)

    monkeypatch.setattr("app.store.plans.fewest_clicks", search)
    yield gate
    gate.set()


def words(player):
    return " ".join(player.text.split())


def lights(player):
    return {str(cell): light for cell, light in player.app.screen.board.overlay.highlights.items()}


async def test_a_win_ends_with_its_clicks_and_the_summary_gives_the_causes(reviewing):
    async with reviewing(size=(80, 40)) as player:
        assert "8 clicks. The fewest possible is 5. } shows where" in words(player)
        await player.keys("v")
        assert "ZiNi is 5, and human ZiNi 6. +2 clicks that changed nothing +1 cells" in words(
            player
        ).replace("│ ", "")


async def test_keys_step_through_the_extra_clicks_both_ways_and_round(reviewing):
    async with reviewing() as player:
        cursors = []
        for key in "}}}}{{":
            await player.keys(key)
            cursors.append(player.cursor)
        assert cursors == ["2A", "2B", "1C", "2A", "1C", "2B"]
        assert "1 extra click: the click on 2B changed nothing. Better: skip it and chord 1B." in words(
            player
        )


async def test_the_board_lights_the_better_move_until_the_player_moves_on(reviewing):
    async with reviewing() as player:
        await player.keys("{")
        assert player.board == ["11#", "1F#", "11#"]
        assert lights(player) == {"1B": "number", "1C": "safe", "2C": "safe"}
        await player.keys("right", "left")
        assert "1C was safe" in player.text and "extra click" not in player.text


async def test_a_click_on_a_mark_shows_that_extra_click(reviewing):
    async with reviewing() as player:
        await player.click_at((player.lines[-2].index("+"), len(player.lines) - 2))
        assert "the chord on 2A changed nothing" in words(player)


async def test_a_game_with_nothing_to_save_says_so(reviewing):
    async with reviewing(scripted(RING, "2A", "-2B", "+2A", "+1B", "3C")) as player:
        await player.keys("}")
        assert "You could not have saved a click" in player.text
        assert "5 clicks: the fewest that clear this board." in words(player)


async def test_a_game_won_by_flags_is_not_compared(reviewing):
    rules = replace(settings_for(Layout(RING.split("/"))), win="flags")
    async with reviewing(scripted(RING, "2A", "-2B", settings=rules)) as player:
        await player.keys("}")
        assert "cannot be compared" in player.text


async def test_the_fewest_clicks_are_cached(play):
    async with play(*RING.split("/")) as player:
        await take_steps(player, "1A sweep v")
        assert "8 clicks. The fewest possible is 5." in words(player)
        assert list(player.app.in_play.folder.glob("plans-*/*"))


async def test_a_large_board_is_searched_only_when_asked(reviewing):
    async with reviewing(lucky(Settings(30, 30, 20, seed=1))) as player:
        assert "The fewest possible" not in player.text
        await player.keys("v", "escape")
        assert "clicks. The fewest possible" in words(player) or "the fewest that clear" in words(player)


async def test_zini_and_hints_do_not_wait_for_the_search(play, held_search):
    async with play(*RING.split("/"), size=(80, 40)) as player:
        player.app.jobs.inline = False
        await take_steps(player, "1A sweep v")
        await player.until("Won.")
        await player.keys("left", "i")
        await player.until("tells")
        await player.keys("#")
        await player.until(lambda: "Human ZiNi 6" in words(player))
        await player.keys("escape", "v")
        await player.until("ZiNi is 5")
        assert "Searching for the fewest" in player.text
        held_search.set()
        await player.until("The fewest possible is 5")


async def test_the_plan_of_a_game_in_play_is_reached_only_as_help(play):
    async with play(settings=Settings(9, 9, 10, seed=7, start=Cell(4, 4))) as player:
        await take_steps(player, "-1A v")
        assert "has been finished in Sapper yet" in player.text and not player.session.helped
        await player.keys("s", "v")
        await player.until("Unfinished.")
        await player.keys("v")
        await player.until("The fewest for the whole board")
        assert player.session.helped
