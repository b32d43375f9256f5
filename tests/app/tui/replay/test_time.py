from dataclasses import replace

import pytest

from core.records.timeline import Timeline
from core.records.track import PointerTrack
from core.settings import LEVELS, Settings
from tests.support.coached_games import lucky, scripted

# An opening, a wasted click, a flag, and eight seconds over the last cell.
SLOW_IN_THE_MIDDLE = scripted("*.*../...../.....", "3A", 900, "3A", 900, "-1A", 7900, "1B")
ON_3E_AFTER_FIVE_SECONDS = PointerTrack(((0, 8, 40), (5000, 72, 40)))


@pytest.fixture
def review(play):
    def opened(record=SLOW_IN_THE_MIDDLE, **options):
        return play(page=lambda app: app.navigator.replay_screen(Timeline(record), reviewing=True), **options)

    return opened


async def test_the_timeline_runs_in_time_and_not_in_moves(review):
    async with review() as player:
        await player.keys("home", "right")
        assert "move 2/2" in player.status
        assert player.lines[-2].index("●") == 2 + 75 * 2 // 10


async def test_a_click_in_a_wait_stands_at_that_moment_and_shows_the_pointer(review):
    async with review(replace(SLOW_IN_THE_MIDDLE, track=ON_3E_AFTER_FIVE_SECONDS)) as player:
        await player.click_at((2 + 30, 22))
        assert "0:04.00" in player.status and (player.drawn("3A"), player.drawn("3E")) == ("↖", "")
        await player.click_at((2 + 45, 22))
        assert "0:06.00" in player.status and (player.drawn("3A"), player.drawn("3E")) == ("", "↖")
        await player.keys("left")
        assert "↖" not in player.text


async def test_a_game_that_took_no_time_runs_by_its_moves(review):
    events = tuple(event._replace(at_ms=0) for event in SLOW_IN_THE_MIDDLE.events)
    async with review(replace(SLOW_IN_THE_MIDDLE, events=events)) as player:
        await player.click_at((2 + 51, 22))
        assert player.app.screen.timeline.move_number == 1


async def test_each_move_says_what_its_wait_went_on(review):
    async with review() as player:
        await player.keys("home", "right")
        assert (
            "Flag 1A. Took 2.00 s: 1.40 reading two numbers, 0.35 flagging, 0.25 ineffective" in player.text
        )


async def test_the_summary_gives_every_cause(review):
    async with review() as player:
        await player.keys("v")
        assert "7.75 s 78% reading one number, 1 click" in player.text
        assert "0.25 s 3% ineffective clicks" in player.text


async def test_a_key_goes_to_the_longest_wait(review):
    async with review(scripted("*.*.*.*.*.*", "1B", "1D", 900, "1F", "1H", "1J")) as player:
        await player.keys("right_parenthesis")
        assert player.cursor == "1F"


async def test_the_figures_run_with_the_game(review):
    async with review(size=(100, 50)) as player:
        assert "3BV 2/2 3BV/s 0.20 Pace 2.0 Clicks 4 Efficiency 50%" in player.text
        await player.keys("left")
        assert "3BV 1/2 3BV/s 0.50 Pace 0.0 Clicks 3 Efficiency 33%" in player.text


async def test_expert_has_its_curve_and_figures_at_80_by_24_and_the_curve_dips_in_a_wait(review):
    record = lucky(Settings(*LEVELS["expert"], 1))
    middle = record.events[len(record.events) // 2].at_ms
    late = (event._replace(at_ms=event.at_ms + 40_000 * (event.at_ms > middle)) for event in record.events)
    async with review(replace(record, events=tuple(late))) as player:
        curve = player.lines[-3]
        assert curve[36:44].isspace() and " " not in curve[2:20] and "█" in curve
        await player.keys("space")
        assert "Efficiency" in player.text and "A B C D E" in player.text
        assert player.app.screen.board.view.whole


@pytest.mark.parametrize("size", [(80, 24), (80, 19), (120, 40), (60, 24)])
async def test_the_board_keeps_its_size_whatever_is_under_it(review, size):
    async with review(lucky(Settings(*LEVELS["beginner"], 1)), size=size) as player:
        board = player.app.screen.board
        at_first = board.view.cell, board.view.whole
        for key in "home", "right", "right", "space":
            await player.keys(key)
            assert (board.view.cell, board.view.whole) == at_first


@pytest.mark.parametrize(("size", "has_curve"), [((50, 14), False), ((40, 12), False), ((50, 22), True)])
async def test_a_scrolling_board_gives_the_curve_only_rows_that_it_can_spare(review, size, has_curve):
    async with review(lucky(Settings(*LEVELS["expert"], 1)), size=size) as player:
        await player.keys("space")
        screen = player.app.screen
        assert screen.board.view.shown.rows >= min(12, size[1] - 6) and screen.seek_bar.display
        assert bool(screen.seek_bar.curve_height) == has_curve


async def test_a_low_window_leaves_a_long_proof_to_its_steps(review):
    async with review(lucky(Settings(*LEVELS["expert"], 1)), size=(50, 14)) as player:
        await player.keys("home", "right")
        await player.until(lambda: player.app.screen.review_loader.comment)
        assert "shows why" in player.text and player.app.screen.board.view.shown.rows >= 6


async def test_a_low_window_tells_the_wait_where_that_takes_no_more_lines(review):
    record = scripted("/".join(["*.*..", *["....."] * 19]), "3A", 900, "-1A", "1B")
    async with review(record, size=(50, 14)) as player:
        await player.keys("home", "right")
        assert "Flag 1A. Took 1.00 s." in player.text


async def test_the_race_is_offered_at_80_columns_except_while_a_position_is_studied(review):
    async with review() as player:
        for key, offered in ("end", "r Race"), ("left", "o Odds"), ("space", "r Race"), ("home", "r Race"):
            await player.keys(key)
            assert offered in player.lines[-1]


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
async def test_playing_and_help_are_offered_wherever_the_replay_stands(review, size):
    async with review(size=size) as player:
        for key, offered in ("end", "Space Play"), ("home", "Space Play"), ("space", "Space Stop"):
            await player.keys(key)
            assert offered in player.lines[-1] and "? Help" in player.lines[-1]


async def test_the_summary_names_the_keys_that_tell_more_and_splits_no_entry(review):
    async with review() as player:
        await player.keys("v", "end")
        for entry in "+ extra click", ") slow spots", "} extra clicks", "r race":
            assert any(entry in line for line in player.lines)


async def test_a_wait_no_longer_than_a_click_is_not_called_a_pause(review):
    async with review(scripted("*.*.*.*.*.*", "1B", "1D", 900, "1F", "1H", "1J")) as player:
        await player.keys("v")
        assert player.text.count("Waited") == 1 and "Waited 1.0 s before 1F" in player.text
