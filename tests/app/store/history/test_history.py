"""Which games count, and for what."""

from dataclasses import replace
from datetime import timedelta

import pytest

from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.history.filters import GameFilter
from app.store.history.history import History
from app.store.history.rows import BoardKind, NewBest
from app.wording.history import board_name, celebration, outcome, seconds
from core.game import settings_for
from core.grid import Cell
from core.layout import Layout
from core.settings import Settings
from tests.support.saved_games import BEGUN, LAYOUT, LOSS, NOON, WIN, Player, never, record, store

BOARD = BoardKind(1, 5, 2).with_options(first_click="any")
TODAY, DAY = NOON.date(), 24 * 60
BEGINNER = Layout(["*" * 9, "*" + "." * 8, *["." * 9] * 7])


@pytest.fixture
def history():
    return History(data_folder(), never)


def play(*games):
    return [store(moves, minute=minute) for minute, moves in enumerate(games)]


def only_board(history):
    [stats] = history.boards()
    return stats


def test_an_empty_history_answers_and_makes_no_file(history, home):
    assert history.boards() == history.find(limit=5).games == []
    assert history.last_finished() is None
    assert history.new_bests("nothing") == []
    assert not home.exists()
    play(WIN)
    assert only_board(history).wins == 1


def test_the_figures_of_a_board(history):
    slow = store(WIN, pace=3000)
    fast = store("1A -1B 1C 1E", pace=500, minute=1)
    store(LOSS, minute=2)
    middle = store(WIN, minute=3)
    stats = only_board(history)
    assert (stats.board, stats.games, stats.wins, stats.win_rate) == (BOARD, 4, 3, 0.75)
    assert (stats.streak, stats.best_streak) == (1, 2)
    assert [best[:2] for best in stats.best_times] == [(1500, fast), (2000, middle), (6000, slow)]
    assert (stats.best_speed, stats.mean_speed) == (2, pytest.approx((0.5 + 2 + 1.5) / 3))
    assert (stats.best_efficiency, stats.mean_efficiency) == (1, pytest.approx(2.75 / 3))


@pytest.mark.parametrize(
    ("moves", "words", "wins", "timed"),
    [
        (WIN, "won", 1, 1),
        ("1A pause resume 1C 1E", "won", 1, 1),
        ("1A 1C 1E hint odds undo recover", "won", 1, 1),
        ("1A recover 1C 1E", "won", 1, 0),
        ("1A hint 1C 1E", "won, helped", 0, 0),
        ("1A odds 1C 1E", "won, helped", 0, 0),
        ("1A 1C undo 1C 1E", "won, helped", 0, 0),
        ("1A 1B undo 1C 1E", "lost", 0, 0),
        ("1A 1B undo 1D", "lost", 0, 0),
        (BEGUN, "unfinished", 0, 0),
    ],
)
def test_what_a_game_counts_for(history, moves, words, wins, timed):
    store(moves)
    stats = only_board(history)
    assert (stats.games, stats.wins, len(stats.best_times)) == (1, wins, timed)
    assert (stats.best_speed is not None, stats.mean_speed is not None) == (timed, timed)
    assert [outcome(game) for game in history.find(limit=5).games] == [words]


def test_a_row_tells_of_the_first_ending(history):
    game_id = store("1A 1C 1B undo -1B")
    [game] = history.find(limit=5).games
    assert (game.game_id, game.date, game.board, game.origin) == (game_id, NOON, BOARD, "fresh")
    assert (game.result, game.helped, game.over) == ("lost", True, False)
    assert (game.time_ms, game.three_bv, game.solved_3bv, game.clicks) == (2000, 3, 2, 3)
    assert (game.speed, game.efficiency) == (1, 2 / 3)


def test_flags_alone_and_other_peoples_games_never_enter(history):
    store("-1A")
    store("-1A", layout=None, settings=Settings(seed=1))
    store(WIN, origin="imported")
    assert history.boards() == history.find(limit=5).games == []


def test_practice_and_daily_games_stand_apart(history):
    store(WIN)
    store(LOSS, origin="practice", minute=1)
    apart = [store(WIN, pace=10, origin=origin, minute=2) for origin in ("practice", "daily")]
    stats = only_board(history)
    assert (stats.games, stats.wins, stats.streak, stats.best_speed) == (1, 1, 1, 1.5)
    assert (stats.practice_games, stats.practice_wins, stats.daily_games, stats.daily_wins) == (2, 1, 1, 1)
    assert [best.time_ms for best in stats.best_times] == [2000]
    assert [history.new_bests(game_id) for game_id in apart] == [[], []]
    assert len(history.find(limit=9).games) == 4


def test_a_win_at_the_first_click_is_a_win_that_breaks_nothing(history):
    game_id = store("1E", layout=Layout(["**..."]))
    stats = only_board(history)
    assert (stats.wins, stats.best_times, stats.best_speed, stats.mean_speed) == (1, (), None, None)
    assert history.find(limit=1).games[0].speed is None
    assert history.new_bests(game_id) == []
    assert not history.progress(GameFilter(board=BOARD), "time").values


def test_each_rule_set_is_a_board_of_its_own(history):
    usual = settings_for(LAYOUT)
    for change in (
        {},
        {"question_marks": True},
        {"win": "flags"},
        {"first_click": "safe"},
        {"no_guess": True},
    ):
        store(WIN, settings=replace(usual, **change))
    assert {board_name(stats.board): stats.games for stats in history.boards()} == {
        "1x5/2, any start": 2,
        "1x5/2, any start, flags win": 1,
        "1x5/2, safe start": 1,
        "1x5/2, no-guess": 1,
    }
    assert history.find(GameFilter(board=BOARD)).total == 2


def test_boards_that_were_played_equally_often_go_by_size_and_then_by_rules(history):
    for logic in ("patterns", None, "basic"):
        store(WIN, settings=replace(settings_for(LAYOUT), no_guess=True, logic=logic))
    store("9I", layout=BEGINNER)
    boards = [(stats.board.rows, stats.board.value("logic")) for stats in history.boards()]
    assert boards == [(1, None), (1, "basic"), (1, "patterns"), (9, None)]


def test_an_abandoned_game_breaks_the_streak_until_it_is_won(history):
    abandoned = play(WIN, BEGUN, WIN)[1]
    assert (only_board(history).wins, only_board(history).best_streak) == (2, 1)
    Player(*Saves(data_folder(), never).reopen(abandoned)).play("1E").journal.close()
    assert (only_board(history).wins, only_board(history).streak) == (3, 3)


def test_the_game_in_play_counts_but_has_not_broken_the_streak(history):
    play(WIN, WIN)
    player = Player.begin(Saves(data_folder(), never), record(minute=5)).play("1A")
    assert (only_board(history).games, only_board(history).streak) == (3, 2)
    player.journal.close()
    assert only_board(history).streak == 0


def test_games_are_listed_newest_first_a_page_at_a_time(history):
    ids = play(WIN, LOSS, BEGUN, WIN)
    assert [game.game_id for game in history.find(limit=2, offset=1).games] == [ids[2], ids[1]]


def test_progress_has_a_figure_for_each_game_oldest_first(history):
    for minute, (moves, pace) in enumerate([(WIN, 9), (WIN, 2000), (WIN, 1000), (LOSS, 9), (LOSS, 9)]):
        store(moves, pace=pace, minute=minute)
    times = history.progress(GameFilter(board=BOARD), "time")
    assert times.values == (18, 4000, 2000)
    assert times.when(2).astimezone() == NOON + timedelta(minutes=2)
    assert history.progress(GameFilter(board=BOARD), "win_rate").values == (1, 1, 1, 0, 0)


def test_a_new_best_is_known_the_moment_it_happens(history):
    def win(moves, pace, minute):
        player = Player.begin(Saves(data_folder(), never), record(minute=minute)).play(moves, pace)
        return celebration(history.new_bests(player.journal.game_id))

    assert win("1A -1B 1C 1E", 1000, 0) == "Your first win on this board!"
    assert win("1A -1B 1C 1E", 1000, 1) == ""
    assert win(WIN, 2000, 2) == "New best efficiency: 100% (was 75%). Best streak too!"
    assert win(WIN, 1005, 3) == "New best time: 2.01 s (was 3.00). Best 3BV/s and streak too!"
    assert win("1A recover 1C 1E", 1, 4) == "New best streak: 5 wins (was 4)!"
    assert win("1A hint 1C 1E", 1, 5) == ""
    assert (
        win("1A pause resume 1C 1E", 400, 6)
        == "New best time: 1.60 s with a pause (was 2.01). Best 3BV/s too!"
    )


def test_an_old_game_won_today_must_beat_the_games_since(history):
    old = play(BEGUN, LOSS)[0]
    store(WIN, pace=100, minute=2)
    Player(*Saves(data_folder(), never).reopen(old)).play("1E").journal.close()
    assert history.new_bests(old) == []


def test_a_best_too_close_to_show_says_so():
    assert celebration([NewBest("time", 8421, 8429)]) == "New best time: 8.42 s, by a hair!"
    assert [seconds(time) for time in (None, 0, 9999, 290)] == ["-", "0.00", "9.99", "0.29"]


def test_the_last_finished_game(history):
    assert play(WIN, LOSS, BEGUN)[1] == history.last_finished()


def daily(moves, days_ago, minute=0):
    settings = Settings(seed=1, no_guess=True, start=Cell(1, 1))
    return store(moves, layout=BEGINNER, settings=settings, origin="daily", minute=minute - days_ago * DAY)


def test_the_daily_try_is_the_first_of_that_utc_day_and_level(history):
    daily("9I", 0, minute=-721)
    first = daily("1A", 0, minute=-720)
    daily("9I", 0)
    assert history.daily_try("beginner", TODAY).game_id == first
    assert history.daily_try("expert", TODAY) is None
    assert history.daily_try("beginner", TODAY + timedelta(days=1)) is None


@pytest.mark.parametrize(("today", "streak"), [(None, 2), ("-1A", 2), ("9I", 3), ("1A", 0), ("hint 9I", 0)])
@pytest.mark.parametrize("broken_by", [None, "1A", "-1A", "hint 9I"])
def test_the_daily_streak(history, today, streak, broken_by):
    for days_ago, moves in enumerate([today, "9I", "9I", broken_by, "9I"]):
        if moves:
            daily(moves, days_ago)
            daily("9I", days_ago, minute=1)
    assert history.daily_streak("beginner", TODAY) == streak
