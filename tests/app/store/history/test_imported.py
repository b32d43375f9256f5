"""How imported games count, and where a game stands among the player's wins."""

from dataclasses import replace
from datetime import datetime

import pytest

from app.store.disk import data_folder
from app.store.history.history import History
from app.store.history.rows import NewBest, Ranking
from core.game import settings_for
from tests.support.past_games import FLAGGED_WIN, imported
from tests.support.saved_games import LAYOUT, LOSS, WIN, never, store


@pytest.fixture
def history():
    return History(data_folder(), never)


def rules(**changes):
    return replace(settings_for(LAYOUT), **changes)


def test_a_win_is_ranked_among_own_unhelped_wins(history):
    store(WIN, pace=500)
    store(WIN, pace=3000)
    imported(WIN, pace=1000)
    store("1A hint 1C 1E", pace=1)
    store(WIN, pace=1, origin="practice")
    imported(WIN, pace=1, as_me=False)
    imported(WIN, pace=1, known_board=True)
    assert history.ranking(store(WIN, pace=2000)) == Ranking(3, 4, 1000, 3000, 3)


def test_a_game_that_sets_no_time_has_no_rank_but_the_same_yardsticks(history):
    assert history.ranking(store(WIN)) == Ranking(1, 1, None, None, 0)
    for game_id in (store(LOSS), store(WIN, origin="practice")):
        assert history.ranking(game_id) == Ranking(None, 1, 2000, 2000, 1)
    assert history.ranking("gone") is history.ranking(imported(WIN, as_me=False)) is None


def test_the_recent_mean_is_of_the_latest_twenty_other_wins(history):
    for minute in range(25):
        store(WIN, pace=9000 if minute < 5 else 1000, minute=minute)
    assert history.ranking(store(WIN, pace=500, minute=30)) == Ranking(1, 26, 2000, 2000, 20)


@pytest.mark.parametrize("first_click", ["opening", "safe", "any"])
def test_a_faster_import_denies_a_new_best_whatever_the_first_click_rule(history, first_click):
    imported(WIN, pace=500)
    slower = store(WIN, settings=rules(first_click=first_click))
    assert (history.new_bests(slower), history.ranking(slower).rank) == ([], 2)
    faster = store(WIN, pace=400, minute=1, settings=rules(first_click=first_click))
    assert history.new_bests(faster)[0] == NewBest("time", 800, 1000)


def test_imports_do_not_rank_against_other_rules_nor_join_played_boards_together(history):
    imported(WIN, pace=500)
    store(WIN, pace=100, settings=rules(first_click="opening"))
    assert history.ranking(store(WIN, settings=rules(no_guess=True))).wins == 1
    assert history.ranking(store(WIN, settings=rules(first_click="safe"))).best_time_ms == 1000


def test_imports_enter_the_bests_and_no_count(history):
    played = [store(WIN, minute=minute, settings=rules(first_click="opening")) for minute in (0, 2)]
    imported(LOSS, minute=1)
    fast = imported(WIN, pace=100, minute=3)
    imported(WIN, pace=1, as_me=False)
    [stats] = history.boards()
    assert (stats.games, stats.wins, stats.streak, stats.imported_games) == (2, 2, 2, 2)
    assert [best.game_id for best in stats.best_times] == [fast, *played]
    assert history.last_finished() == played[-1]


def test_other_peoples_games_reach_neither_drills_nor_reviews(history):
    imported(LOSS, as_me=False, player="Ann")
    assert history.find(limit=9).games == history.finished_games() == history.boards() == []


def test_an_imported_date_stays_as_written_or_missing(history):
    written = datetime(2019, 11, 12, 23, 30)
    imported(WIN, date=None)
    imported(WIN, date=None, local_date=written)
    assert [game.date for game in history.find(limit=9).games] == [written, None]


def test_no_flag_games_have_a_best_of_their_own(history):
    store(FLAGGED_WIN, pace=100)
    store(WIN, pace=2000, minute=1)
    store(LOSS, minute=2)
    game_id = store(WIN, minute=3)
    assert history.new_bests(game_id) == [NewBest("no_flag_time", 2000, 4000)]
    assert history.boards()[0].best_no_flag_time.game_id == game_id


def test_the_style_of_an_unfinished_game_does_not_tell_where_a_mine_is(history):
    for moves in ("1A -1B", "1A -1C"):
        store(moves)
    store("1A -1C 1B", minute=1)
    assert [game.no_flag for game in history.find(limit=9).games] == [True, False, False]
