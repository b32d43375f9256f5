import csv
import json
import time
from dataclasses import replace
from datetime import datetime

import pytest

from app.cli.commands.games import GAME_KEYS
from core.formats import rawvf_writer
from core.game import settings_for
from core.layout import Layout
from tests.support.past_games import FLAGGED_WIN, imported
from tests.support.pointing import pointed
from tests.support.saved_games import BEGUN, LOSS, WIN, store

DAY = 24 * 60
RANKED = Layout(["." * 8] * 6 + ["**" + "." * 6, "*" * 8])  # a board that has an STNB
WHERE_IDS_ARE = "--csv has every column, and the ids that other commands take."


@pytest.fixture
def games():
    """Each game's id, by a name for it. They were played on 14 March 2026 and the days after."""
    beginner = Layout(["." * 9] * 7 + ["*" + "." * 8, "*" * 9])
    return {
        "slow": store(WIN, pace=3000),
        "flagged": store(FLAGGED_WIN, pace=500, minute=DAY),
        "lost": store(LOSS, minute=2 * DAY),
        "begun": store(BEGUN, pace=100, minute=3 * DAY),
        "beginner": store("1A", layout=beginner, minute=4 * DAY),
        "old": imported(WIN, date=None, local_date=datetime(2019, 11, 12, 23, 59), player="Me"),
        "ann's": imported(WIN, as_me=False, player="Ann"),
    }


def listed(sapper, *options):
    status, out, err = sapper("games", "--json", *options)
    assert (status, err) == (0, "")
    return json.loads(out)["games"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "beginner begun lost flagged slow old"),
        ("--reverse --limit 2", "old slow"),
        ("--limit 0", ""),
        ("--level beginner", "beginner"),
        ("--result lost", "lost"),
        ("--result unfinished", "begun"),
        ("--style flags", "flagged"),
        ("--style no-flags --result WON", "beginner slow old"),
        ("--since 2026-03-15 --until 2026-03-16", "lost flagged"),
        ("--until 2019", "old"),
        ("--3bv 1-2", "beginner"),
        ("--3bv 3- --sort time_ms", "lost flagged old slow"),
        ("--3bv 3 --sort time_ms --reverse --limit 1", "slow"),
        ("--player ann", "ann's"),
        ("--player %", ""),
    ],
)
def test_filters_and_orders(sapper, games, options, expected):
    assert [game["id"] for game in listed(sapper, *options.split())] == [games[n] for n in expected.split()]


def test_every_key_sorts_both_ways_with_missing_figures_last(sapper, games):
    for key in GAME_KEYS:
        for reverse in ([], ["--reverse"]):
            values = [game[key] for game in listed(sapper, "--sort", key, *reverse)]
            known = sorted((value for value in values if value is not None), reverse=bool(reverse))
            assert values == known + [None] * (6 - len(known)), key


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
def test_a_day_is_on_the_players_clock_and_an_imported_one_as_written(sapper, games, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EAST-13")
        time.tzset()
        days = [listed(sapper, "--since", day, "--until", day) for day in ("2026-03-15", "2019-11-12")]
    time.tzset()
    assert [[game["id"] for game in day] for day in days] == [[games["slow"]], [games["old"]]]


def test_json_and_csv_give_the_same_figures(sapper, games):
    [game] = listed(sapper, "--style", "flags")
    assert game == {
        "id": games["flagged"],
        "date": "2026-03-15T12:00:00+00:00",
        "player": None,
        "origin": "fresh",
        "level": None,
        "rows": 1,
        "columns": 5,
        "mines": 2,
        "result": "won",
        "time_ms": 1500,
        "3bv": 3,
        "solved_3bv": 3,
        "3bv_per_second": 2.0,
        "efficiency": 0.75,
        "clicks": 4,
        "no_flag": False,
        "helped": False,
        "paused": False,
        "practice": False,
        "own": True,
        "first_click": "any",
        "win": "clear",
        "no_guess": False,
        "logic": None,
        "mode": None,
        **dict.fromkeys(("fair", "strict", "flag_from_number"), False),
        "stnb": None,
        "path": None,
        "left": 3,
        "right": 1,
        "chord": 0,
    }
    [row] = csv.DictReader(sapper("games", "--csv", "--style", "flags").out.splitlines())
    assert row == {key: json.dumps(value).strip('"').replace("null", "") for key, value in game.items()}


def test_the_table_is_short_and_json_is_whole(sapper, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    for minute in range(21):
        store("1A pause resume 1C 1E", minute=minute)
    lines = sapper("games").out.splitlines()
    assert lines[0].split()[:4] == ["When", "Board", "Result", "Time"]
    assert "*4.00" in lines[1]
    assert lines[21:] == ["", "* made with a pause", "20 of 21 games. --limit shows more.", WHERE_IDS_ARE]
    assert sapper("games", "--limit", "0").out == "0 of 21 games. --limit shows more.\n"
    assert len(listed(sapper)) == 21


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_players_name_stays_text_in_a_spreadsheet(sapper, name):
    imported(WIN, player=name)
    [row] = csv.DictReader(sapper("games", "--csv").out.splitlines())
    assert row["player"].startswith("'") and row["player"].endswith(name.strip())


def test_with_no_games_of_ones_own_the_other_players_are_named(sapper):
    imported(WIN, as_me=False, player="[b]Ann")
    assert sapper("games").out == "There are no games of yours yet.\n--player shows the games of [b]Ann.\n"
    assert "sapper games --player NAME lists them" in sapper("stats").out


@pytest.mark.parametrize("key", ["3bv", "solved_3bv", "3bv_per_second", "efficiency"])
def test_nothing_tells_the_3bv_of_a_game_that_could_still_be_won(sapper, key):
    begun, stranded, lost = store(BEGUN), imported(BEGUN), store(LOSS, minute=1)
    hidden = {game["id"]: game[key] is None for game in listed(sapper)}
    assert hidden == {begun: True, stranded: False, lost: False}
    rows = csv.DictReader(sapper("games", "--csv").out.splitlines())
    assert [row["id"] for row in rows if row[key] == ""] == [begun]
    for reverse in ([], ["--reverse"]):
        assert listed(sapper, "--sort", key, *reverse)[-1]["id"] == begun
    assert {game["id"] for game in listed(sapper, "--3bv", "1-")} == {stranded, lost}


def test_a_name_is_the_same_in_any_letter_case_or_spacing(sapper):
    names = ["Zoë Groß", "ZOËGROSS", "zoe\u0308  groß", "Zoë Groß 77", ""]
    ids = [imported(WIN, as_me=False, player=name) for name in names]
    assert {game["id"] for game in listed(sapper, "--player", " zoËgro ß")} == set(ids[:3])
    assert sapper("games").out.endswith("the games of (no name), ZOËGROSS or Zoë Groß 77.\n")
    assert sapper("games", "--player", "zoë groß").out.endswith("There are other games under Zoë Groß 77.\n")
    assert (
        sapper("games", "--player", "77").out
        == "No game matches.\nThere are other games under Zoë Groß 77.\n"
    )
    assert [game["id"] for game in listed(sapper, "--player", "(no name)")] == ids[4:]


def test_where_nothing_matches_only_what_could_help_is_said(sapper):
    imported(WIN, as_me=False, player="Ann")
    store("1A", layout=Layout(["." * 8] * 6 + ["**" + "." * 6, "*" * 8]))
    assert sapper("games", "--result", "lost").out == "No game matches.\n"
    assert "--level ranked-beginner" in sapper("games", "--level", "beginner").out
    assert "the games of Ann" in sapper("games", "--player", "Bo").out


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--since 2022-02-30", "--since must be a date"),
        ("--since 2022 --until 2021", "--until must be 2022-01-01 or later"),
        ("--3bv 9-3", "such as 3-9"),
        ("--3bv many", "--3bv must be a number"),
        ("--sort colour", "--sort"),
    ],
)
def test_a_wrong_option_is_named(sapper, options, cause):
    status, out, err = sapper("games", *options.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_the_last_columns_are_figures_that_info_gives_too(sapper, tmp_path):
    game = replace(pointed("6A!", "6H", "6B!"), settings=settings_for(RANKED), layout=RANKED)
    (tmp_path / "game.rawvf").write_text(rawvf_writer.write(game))
    sapper("import", tmp_path / "game.rawvf", "--as-me")
    facts = json.loads(sapper("info", tmp_path / "game.rawvf", "--json").out)
    header, row = csv.reader(sapper("games", "--csv").out.splitlines())
    assert header[-5:] == ["stnb", "path", "left", "right", "chord"]
    assert list(map(float, row[-5:])) == [facts["stnb"], 13 * 16, 2, 0, 0]
    assert facts["path"] == 13 * 16


def test_the_stnb_of_a_game_that_could_still_be_won_is_hidden(sapper):
    store("6A 6B", layout=RANKED)
    assert [game["stnb"] for game in listed(sapper)] == [None]
