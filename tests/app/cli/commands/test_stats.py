import csv
import json
import re

import pytest

from tests.support.needs import needs_any_name
from tests.support.saved_games import LOSS, WIN, file_of, store


@pytest.fixture
def best():
    store(LOSS)
    store(LOSS, origin="practice")
    store("1A -1B 1C 1E", minute=1)
    return store(WIN, minute=2)


def test_no_games(sapper):
    assert sapper("stats") == (0, "No games count yet. Run sapper to play one.\n", "")
    assert json.loads(sapper("stats", "--json").out) == {
        "games": 0,
        "wins": 0,
        "boards": [],
        "unreadable": [],
    }
    assert len(sapper("stats", "--csv").out.splitlines()) == 1


def test_the_table(sapper, best):
    assert sapper("stats").out.splitlines() == [
        "                                Win  Streak  Best        3BV/s  Efficiency",
        "Board             Games  Wins  rate  (best)  time       (best)      (best)",
        "1x5/2, any start      3     2   67%   2 (2)  2.00  1.25 (1.50)  88% (100%)",
        "",
        "Practice: 1 played, 0 won without help",
    ]


def test_json_and_csv_give_the_same_figures(sapper, best):
    document = json.loads(sapper("stats", "--json").out)
    [board] = document["boards"]
    assert (document["games"], document["wins"]) == (3, 2)
    assert board.pop("best_times")[0] == {"time_ms": 2000, "game": best, "date": "2026-03-14T12:02:00+00:00"}
    assert board == {
        "level": None,
        "rows": 1,
        "columns": 5,
        "mines": 2,
        "first_click": "any",
        "win": "clear",
        "no_guess": False,
        "games": 3,
        "wins": 2,
        "win_rate": 2 / 3,
        "streak": 2,
        "best_streak": 2,
        "best_3bv_per_s": 1.5,
        "mean_3bv_per_s": 1.25,
        "best_efficiency": 1.0,
        "mean_efficiency": 0.875,
        "practice_games": 1,
        "practice_wins": 0,
        "daily_games": 0,
        "daily_wins": 0,
        "best_time_ms": 2000,
        "best_time_game": best,
        "logic": None,
        "mode": None,
        "fair": False,
        "strict": False,
        "flag_from_number": False,
        "best_time_paused": False,
        "best_no_flag_time_ms": 2000,
        "best_no_flag_time_game": best,
        "imported_games": 0,
    }
    [row] = csv.DictReader(sapper("stats", "--csv").out.splitlines())
    spelt_otherwise = dict.fromkeys(
        ["no_guess", "fair", "strict", "flag_from_number", "best_time_paused"], "false"
    )
    spelt_otherwise |= {"level": "", "logic": "", "mode": ""}
    assert row == {key: str(value) for key, value in board.items()} | spelt_otherwise


@pytest.mark.parametrize(
    "name", ["=1+1", "-1-1", "+1", "@SUM(A1)", "x,=1", pytest.param("\t=1", marks=needs_any_name)]
)
def test_a_files_name_stays_text_in_a_spreadsheet(sapper, home, name):
    file_of(home, store(WIN)).rename(file_of(home, name))
    [row] = csv.DictReader(sapper("stats", "--csv").out.splitlines())
    assert re.fullmatch(r"['%x][\w%-]+", row["best_time_game"])


@needs_any_name
def test_an_unreadable_file_is_named_beside_the_figures(sapper, home, best):
    file_of(home, "junk\x1b[2J").write_text("junk")
    for _ in range(2):
        status, out, err = sapper("stats", "--json")
        assert (status, json.loads(out)["games"]) == (0, 3)
        assert err == f"sapper: {json.loads(out)['unreadable'][0]}\n"
        assert "junk?[2J.sapper: line 1" in err
