"""Each finished game is reviewed once, whichever of the charts, the report and the drills asks first."""

from dataclasses import replace
from itertools import permutations

import pytest

from app.play import past_reviews
from app.play.drills.picker import DrillPicker
from app.play.games_in_play import GamesInPlay
from app.play.past_reviews import review_batch
from app.store.disk import data_folder
from app.store.games.saves import Saves
from app.store.history.history import History
from core.budget import Budget
from core.coach.review import DecisionReplay, review
from core.errors import never_cancel
from core.settings import Settings
from tests.support.cached_reviews import cached_summaries, pending_ids
from tests.support.coached_games import flailing, saved, scripted
from tests.support.saved_games import BEGUN, LOSS, WIN, Player, file_of, never, store


@pytest.fixture
def history():
    return History(data_folder(), never)


def chart(history):
    review_batch(history.reviews, history.finished_games(), never_cancel)
    assert len(cached_summaries(history)) == 1


def report(history):
    games = history.finished_games()
    review_batch(history.reviews, games, never_cancel, with_figures=True)
    assert [figures.ending for figures in history.reviews.figures(games).values()] == ["safe move"]


def drill(_):
    picker = DrillPicker(GamesInPlay(data_folder()), seed=1)
    assert picker.next_round("own", None, 20, Budget()).drill.source == "mistake"


@pytest.mark.parametrize("readers", list(permutations([chart, report, drill])))
def test_a_game_is_reviewed_once_whoever_asks_first(history, readers, monkeypatch):
    reviewed = []

    def counted(record, **options):
        reviewed.append(record)
        return review(record, **options)

    monkeypatch.setattr(past_reviews, "review", counted)
    saved(scripted("*..../..*../...../.....", "4A", "2C", origin="fresh"))
    for read in readers:
        read(history)
    assert len(reviewed) == 1


@pytest.mark.parametrize("rules", [{}, {"fair": True}, {"fair": True, "strict": True}])
def test_solving_only_the_risky_moves_gives_the_same_judgements(rules):
    board = Settings(8, 8, 12, **rules)
    for seed in range(10):
        record = flailing(replace(board, seed=seed), 30)
        first = review(record)
        again = DecisionReplay(record, Budget(), first.risky_events)
        assert tuple(decision.judgement for decision in again) == first.moves


def test_the_charts_do_not_wait_for_the_reports_figures(history):
    store(WIN)
    chart(history)
    games = history.finished_games()
    assert (history.reviews.pending(games), history.reviews.figures(games)) == ([], {})
    assert history.reviews.pending(games, with_figures=True) == games


def test_only_the_chosen_games_are_reviewed(history):
    ids = [store(WIN, minute=minute) for minute in range(4)]
    review_batch(history.reviews, history.finished_games()[::2], never_cancel)
    assert list(cached_summaries(history)) == ids[::2]


def test_abandoned_games_do_not_crowd_out_the_latest_finished_ones(history):
    ids = [store(moves, minute=at) for at, moves in enumerate([WIN, LOSS, WIN, BEGUN, BEGUN])]
    assert [game.game_id for game in history.finished_games(limit=2)] == ids[1:3]
    assert history.finished_game(ids[3]) is None


def test_a_review_is_cached_until_its_record_changes(history):
    lost = store(LOSS)
    chart(history)
    assert pending_ids(History(data_folder(), never)) == []
    Player(*Saves(data_folder(), never).reopen(lost)).play("undo 1D").journal.close()
    assert pending_ids(history) == [lost]
    assert cached_summaries(history) == {}


def test_a_game_that_cannot_be_read_is_not_waited_for(history):
    game_id = store(WIN)
    games = history.finished_games()
    file_of(data_folder(), game_id).unlink()
    assert review_batch(history.reviews, games, never_cancel)
    assert not review_batch(history.reviews, games, never_cancel)
