import re
from datetime import datetime, timedelta

import pytest

from app.store.disk import data_folder
from app.store.history.history import History
from app.store.imports.importing import ImportRun
from core import Layout, Settings
from tests.support.past_games import FLAGGED_WIN, imported
from tests.support.saved_games import BEGUN, LOSS, WIN, never, record, store
from tests.support.steps import take_steps

DAY = 24 * 60
BOARD = Settings(1, 5, 2, first_click="any")


@pytest.fixture
def games():
    """Wins in 6, 1.5 and 4 s, the last with a pause, and then a loss in 0.1 s: one game a day."""
    store(WIN, pace=3000)
    store(FLAGGED_WIN, pace=500, minute=DAY)
    store("1A pause resume 1C 1E", minute=2 * DAY)
    store(LOSS, pace=100, minute=3 * DAY)


def times(player):
    """The time in each row of the list of games."""
    rows = [line for line in player.lines if re.match(r" *\d{4}-\d\d-\d\d", line)]
    return [re.search(r"\*?\d+\.\d\d", row)[0] for row in rows]


def row(player, beginning):
    return next(" ".join(line.split()) for line in player.lines if line.strip().startswith(beginning))


async def test_a_click_on_a_title_sorts_with_the_wins_first_and_another_reverses(play, games):
    async with play(settings=BOARD) as player:
        await player.use_terminal()
        await player.keys("s")
        assert times(player) == ["0.10", "*4.00", "1.50", "6.00"]
        await player.click_on("Time")
        assert times(player) == ["1.50", "*4.00", "6.00", "0.10"]
        await player.click_on("Time▲")
        assert times(player) == ["6.00", "*4.00", "1.50", "0.10"]
        assert "* made with a pause" in player.text


async def test_keys_sort_by_every_column_in_turn_even_in_a_small_window(play, games):
    async with play(settings=BOARD, size=(40, 12)) as player:
        await player.keys("s", "r")
        assert times(player)[0] == "6.00"
        sorted_by = []
        for _ in range(8):
            await player.keys("s")
            sorted_by += re.findall(r"(\S+)[▲▼]", player.text)
        assert sorted_by == ["Result", "Time", "3BV", "3BV/s", "Eff.", "Clicks", "Flags", "When"]


@pytest.mark.parametrize(
    ("steps", "words", "expected"),
    [
        ("right right", "lost", ["0.10"]),
        ("down right", "with flags", ["1.50"]),
        ("down down down =2026-03-15 down =2026-03-16", "since 2026-03-15, until", ["*4.00", "1.50"]),
        ("down down down down down =4-", "3BV 4-", []),
        ("down down down down down down right", "by [b]Ann", ["14.00"]),
    ],
)
async def test_the_filter_narrows_the_list_until_it_is_cleared(play, games, steps, words, expected):
    imported(WIN, pace=7000, as_me=False, player="[b]Ann")
    async with play(settings=BOARD) as player:
        await take_steps(player, f"s f {steps} enter")
        assert f"Only: {words}" in player.text
        assert times(player) == expected
        await player.keys("x")
        assert len(times(player)) == 4


async def test_a_level_takes_in_every_rule(play, games):
    async with play(settings=Settings(first_click="safe", seed=5)) as player:
        await take_steps(player, "5E s f down down left enter")
        assert ("All boards" in player.status, len(times(player))) == (True, 5)
        await take_steps(player, "f down down b enter")
        assert ("Beginner, any rules" in player.status, len(times(player))) == (True, 1)


async def test_a_wrong_date_is_named_and_keeps_the_dialog_open(play, games):
    async with play(settings=BOARD) as player:
        await take_steps(player, "s f down down down =2026 down =2025 enter")
        assert "✗ 2026-01-01 or later" in player.text
        await player.keys("escape")
        assert len(times(player)) == 4


async def test_a_win_stands_out(play, games):
    store(f"hint {WIN}", minute=-1)
    store(LOSS, minute=4 * DAY)
    async with play(settings=BOARD) as player:
        await player.keys("s")
        bold = [
            all(segment.style.bold for segment in strip)
            for strip in player.strips
            if re.match(r" *2026-", strip.text)
        ]
        assert bold[1:] == [False, True, True, True, False]


async def test_quick_restarts_are_folded_away_but_still_count(play):
    layout = Layout([".*.*.*.*."])
    for minute, (moves, pace) in enumerate([(LOSS, 100), (LOSS, 6000), ("1A 1C 1B", 200), ("1A", 1)]):
        store(moves, pace=pace, minute=minute, layout=layout)
    async with play() as player:
        await player.keys("s")
        assert (times(player), "Games 4" in player.text) == (["0.40", "6.00"], True)
        await player.click_on("Show 2 quick restarts")
        assert len(times(player)) == 4
        await player.keys("z")
        assert len(times(player)) == 2


@pytest.mark.parametrize(
    ("title", "time"), [("Time  ", "1.50"), ("No-flag time", "*4.00"), ("Time at 3BV 3", "1.50")]
)
async def test_every_best_opens_its_replay(play, games, title, time):
    async with play(settings=BOARD) as player:
        await player.keys("s", "tab", "tab")
        assert time in row(player, title).split()
        await player.click_on(title)
        await player.keys("end")
        assert f"0:0{time.strip('*')}" in player.status


async def test_each_day_has_a_summary_that_leads_to_its_games(play, games):
    store(WIN, minute=DAY + 1)
    store(LOSS, minute=DAY + 2)
    store(WIN, minute=(datetime.now().astimezone() - record().date) / timedelta(minutes=1))
    async with play(settings=BOARD) as player:
        await player.keys("s", "shift+tab", "shift+tab")
        assert "Today 1 game, 1 won, best 2.00, 2 s of play" in player.text
        assert row(player, "2026-03-15") == "2026-03-15 3 2 (67%) 1.50 1.75 1.75 4 s"
        await player.click_on("2026-03-15")
        assert times(player) == ["1.00", "2.00", "1.50"]


async def test_a_long_list_can_be_walked_to_its_end(play):
    for number in range(260):
        imported(WIN, pace=5 * (number + 1), minute=number)
    async with play(size=(80, 20)) as player:
        await player.keys("s", "end")
        assert times(player)[-1] == "0.01"
        await player.keys(*["pageup"] * 9)
        hundredths = [round(100 * float(time)) for time in times(player)]
        assert hundredths == list(range(hundredths[0], hundredths[0] - len(hundredths), -1))
        assert hundredths[0] > 100 and len(hundredths) > 10


async def test_an_imported_unfinished_game_is_watched_and_exported(play):
    imported(BEGUN)
    async with play() as player:
        await player.keys("s", "enter")
        assert type(player.app.screen).__name__ == "ReplayScreen"
        await player.keys("escape", "E")
        assert type(player.app.screen).__name__ == "ExportDialog"


async def test_a_game_that_can_still_be_won_keeps_back_what_is_made_from_3bv(play):
    store(BEGUN)
    imported(BEGUN, pace=2000)
    async with play(size=(120, 30)) as player:
        await player.keys("s", "left")
        assert re.search(r"unfinished +1\.00 +- +- +- +2 ", player.text)
        assert re.search(r" 2\.00 +2/3 +1\.00 +100% +2 ", player.text)


async def test_the_history_opens_on_the_imports_of_the_size_in_play_whatever_its_first_click(play):
    imported(WIN)
    for minute in (1, 2):
        imported(
            "1A 1C", minute=minute, layout=Layout([".*."]), settings=Settings(1, 3, 1, first_click="any")
        )
    async with play(settings=BOARD) as player:
        await player.keys("s")
        assert times(player) == ["2.00"]


async def test_games_that_arrive_behind_a_dialog_are_shown(play):
    async with play() as player:
        await player.keys("s", "question_mark")
        imported(WIN)
        await player.keys("escape")
        assert (times(player), "1x5/2" in player.status) == (["2.00"], True)


async def test_the_fall_of_a_real_career_is_the_first_thing_seen(play, career):
    ImportRun(data_folder(), [str(career)], as_me=True).run(History(data_folder(), never), lambda: None)
    async with play() as player:
        await player.keys("s")
        assert "Expert" in player.status
        assert "82 s → 68 s" in player.text
        assert re.search("2019 .* 2022", player.text)
        levels = [(line.index("─"), y) for y, line in enumerate(player.lines) if "─" in line]
        rows_from_left_to_right = [y for _, y in sorted(levels)]
        assert rows_from_left_to_right == sorted(rows_from_left_to_right)
        assert rows_from_left_to_right[-1] - rows_from_left_to_right[0] >= 3


async def test_a_chart_of_reviews_says_how_many_are_to_go(play, games, monkeypatch):
    async with play(settings=BOARD) as player:
        await player.use_terminal()
        with monkeypatch.context() as patch:
            patch.setattr("app.tui.history.charts_tab.review_batch", lambda *_: False)
            await player.keys("s", "tab", "up")
            assert "Reviewing: 4 games to go" in player.text
        await player.keys("up")
        assert "Longest wait" in player.text and "Reviewing" not in player.text


async def test_a_click_that_was_given_up_is_not_finished_by_a_later_release(play, games):
    async with play(settings=BOARD) as player:
        await player.keys("s")
        on_a_row = (40, next(y for y, line in enumerate(player.lines) if "2026-03-15" in line))
        await player.press(on_a_row)
        await player.release((0, 23))
        await player.press((0, 23))
        await player.release(on_a_row)
        assert type(player.app.screen).__name__ == "HistoryScreen"
