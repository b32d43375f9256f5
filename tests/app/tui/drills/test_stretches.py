from contextlib import asynccontextmanager

import pytest

from app.store.disk import data_folder
from app.store.history.history import History
from app.tui.drills.stretch_screen import StretchScreen
from core import Settings
from core.coach.stretches.kind import StretchKind
from core.moves import Flag
from tests.support.coached_games import saved
from tests.support.made_player import MadePlayer
from tests.support.player import RIGHT
from tests.support.stretches import missed_chord

EXPERT = Settings(16, 30, 99, seed=103)


@pytest.fixture
def practise(play):
    @asynccontextmanager
    async def start(**options):
        def page(app):
            return StretchScreen(app.context, app.in_play, StretchKind.CHORDS)

        async with play(page=page, **options) as player:
            await player.until(lambda: "Looking" not in player.text)
            await player.settle()
            yield player

    return start


async def click(player, *names, seconds=0.5):
    """Click each cell after a wait. A minus makes it a right click."""
    for name in names:
        player.clock.now += seconds
        await player.click_at(name.lstrip("-"), button=RIGHT if name[0] == "-" else 1)


async def press(player, keys):
    player.clock.now += 1
    await player.keys(*keys.split())


async def take_the_better_way(player):
    stretch = player.app.page.practice.stretch
    names = [f"{'-' * isinstance(move, Flag)}{move.cell}" for move in stretch.better_moves]
    await click(player, str(stretch.start), *names, seconds=0.1)


def words(player):
    return " ".join(player.text.split())


async def test_the_numbers_and_the_clock_wait_for_a_click_on_the_marked_cell(practise):
    saved(missed_chord())
    async with practise() as player:
        await player.use_terminal()
        assert "Goal: 2 clicks in 1.80 s" in player.status and player.drawn("2B") != "1"
        await click(player, "1A", seconds=20)
        assert "Ready" in player.status
        await click(player, "3D")
        assert "3 to go" in player.status and player.drawn("2B") == "1"
        await click(player, "-2A", "2B")
        assert "Now 1.00 s 2 clicks 4.2 cells Better: flag 2A, then chord 2B." in words(player)
        assert "Game 1.50 s 3 clicks 4.2 cells Better ~1.00 s 2 clicks" in words(player)
        assert "Goal met" in player.status and player.drawn("2A") == "!"


@pytest.mark.parametrize(
    ("clicks", "seconds", "verdict"),
    [
        ("1A 1B 1C", 0.5, "1 click too many."),
        ("-2A 2B", 1, "0.20 s too slow."),
        ("1A 2A", 0.5, "2A was a mine."),
    ],
)
async def test_a_miss_says_why_and_a_click_tries_again(practise, clicks, seconds, verdict):
    saved(missed_chord())
    async with practise() as player:
        await click(player, "3D", *clicks.split(), seconds=seconds)
        await click(player, "4B", seconds=0.2)  # a hand that ran on
        assert verdict in player.status
        await click(player, "4B", seconds=1)
        assert "Ready" in player.status


async def test_a_stretch_is_played_by_keys(practise):
    saved(missed_chord())
    async with practise() as player:
        await press(player, "space")
        await press(player, "up home f right space")
        assert "Goal met" in player.status and "Now 1.00 s 2 clicks" in words(player)
        await press(player, "full_stop full_stop")
        assert "move 2 of 2" in player.status


async def test_the_pointers_detours_count_in_the_path(practise):
    saved(missed_chord())
    async with practise() as player:
        await click(player, "3D")
        await player.move("5A")
        await click(player, "-2A", "2B")
        assert "Now 1.00 s 2 clicks 7.6 cells" in words(player)


async def test_a_click_is_painted_at_once_as_in_a_game(practise, monkeypatch):
    saved(missed_chord())
    async with practise() as player:
        await player.use_terminal()
        monkeypatch.setattr(player.app.page.board, "refresh", lambda *_, **__: pytest.fail("a whole frame"))
        await click(player, "3D", "-2A", "1A")
        assert "2 to go" in player.status
        monkeypatch.undo()


async def test_a_dialog_calls_the_try_off(practise):
    saved(missed_chord())
    async with practise() as player:
        await click(player, "3D", "-2A")
        await press(player, "question_mark escape")
        assert "Ready" in player.status and not (data_folder() / "drills.jsonl").exists()


async def test_a_stretch_outlives_its_game_until_it_is_beaten_and_is_no_game_itself(practise):
    saved(missed_chord())
    [game_file] = (data_folder() / "games").rglob("*.*")
    text = game_file.read_bytes()
    async with practise() as player:
        await take_the_better_way(player)
    assert game_file.read_bytes() == text and len(History(data_folder(), print).finished_games()) == 1
    game_file.unlink()
    async with practise() as player:
        await take_the_better_way(player)
        assert "Beaten!" in player.status
        await press(player, "space")
        await player.until("None left: you have beaten 1.")


async def test_a_stretch_comes_back_after_two_others(practise):
    for seed in (1, 2):
        saved(MadePlayer(beat_ms=400).play(Settings(12, 12, 24, seed=seed)))
    shown = []
    async with practise() as player:
        for _ in range(4):
            await player.until("Ready")
            shown.append(player.app.page.practice.stretch)
            await take_the_better_way(player)
            await press(player, "space")
    assert len(set(shown)) == 3 and shown[3] == shown[0]


@pytest.mark.parametrize("size", [(80, 24), (130, 37), (200, 60)])
async def test_the_cells_are_those_of_a_game_and_never_move(play, practise, size):
    async with play(settings=EXPERT, size=size) as player:
        in_a_game = player.region_of("9P")
    saved(MadePlayer(beat_ms=400).play(EXPERT))
    async with practise(size=size) as player:
        places = {player.region_of("9P")}
        await take_the_better_way(player)
        assert "Goal met" in player.status
        places.add(player.region_of("9P"))
        await press(player, "space")
        await player.until("Ready")
        places.add(player.region_of("9P"))
    assert [place.size for place in places] == [in_a_game.size]


async def test_with_no_games_it_says_so(practise):
    async with practise() as player:
        await press(player, "space n r f")
        assert "Finish a few games" in words(player)
