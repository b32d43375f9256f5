import csv
import json
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from unittest.mock import ANY

import pytest

from app.cli import reviewing
from app.store.disk import data_folder
from app.store.drill_log import DrillLog
from app.store.games.game_files import GameFiles
from app.store.history import review_cache
from app.store.history.history import History
from core.coach.drills.drill import Drill, Grade
from core.coach.drills.progress import Attempt
from core.formats import sapper as record_format
from core.grid import Cell
from core.layout import Layout
from core.position import Position
from core.settings import Settings
from core.solver.proofs.proof import Pattern
from tests.support import DATA
from tests.support.coached_games import saved, scripted
from tests.support.made_player import MadePlayer
from tests.support.past_games import imported
from tests.support.saved_games import WIN, record, store
from tests.support.stretches import missed_chord


def a_loss():
    return scripted("*.*/.../...", "3A", 900, "1A", origin="fresh")


def report(sapper, *options):
    status, out, err = sapper("report", "--json", *options)
    assert (status, err) == (0, "")
    return json.loads(out)


@pytest.fixture
def reviewed(monkeypatch):
    """The ids of the games that get reviewed, all in this process."""
    ids, review = [], reviewing.review_game
    monkeypatch.setattr(reviewing, "core_count", lambda: 1)
    monkeypatch.setattr(
        reviewing,
        "review_game",
        lambda *given, **options: ids.append(given[1].game_id) or review(*given, **options),
    )
    return ids


def test_with_too_few_games_it_claims_nothing(sapper):
    status, out, _ = sapper("report")
    assert status == 0 and out.startswith("A report needs 5 finished games, and has 0.\nLosses count too")
    assert "has 0.\nOnly the games that match the filter" in sapper("report", "--level", "expert")[1]
    for _ in range(4):
        saved(a_loss())
    saved(scripted("*.*/.../...", "3A", origin="fresh"))
    found = report(sapper)
    assert (found["games"], found["findings"], found["time_ms_by_cause"]) == (4, [], {})


def test_with_no_game_it_says_where_they_may_be(sapper):
    imported(WIN, as_me=False, player="Ann")
    assert sapper("report").out.endswith("--player shows the games of Ann.\n")
    store("1A", layout=Layout(["." * 8] * 6 + ["**" + "." * 6, "*" * 8]))
    assert "--level ranked-beginner" in sapper("report", "--level", "beginner").out


def test_five_losses_name_the_pattern_and_its_drill(sapper):
    for _ in range(5):
        saved(a_loss())
    assert report(sapper)["findings"] == [
        {
            "kind": "missed safe move",
            "text": "All of your last 5 losses had a safe move, always a 1-2-1.",
            "games": 5,
            "cost": 1,
            "drill": "1-2-1",
        }
    ]
    assert "always a 1-2-1.\n   Practise it: sapper drill 1-2-1\n" in sapper("report").out
    assert report(sapper, "--result", "won")["games"] == report(sapper, "--level", "expert")["games"] == 0


def test_a_made_players_slow_pattern_is_found_on_every_core(sapper, monkeypatch):
    monkeypatch.setattr(reviewing, "core_count", lambda: 2)
    player = MadePlayer(reading_ms={Pattern.ONE_ONE: 3000}, guessing_ms=0)
    ids = [saved(player.play(Settings(16, 16, 58, seed))) for seed in range(8)]
    found, totals = report(sapper), Counter()
    assert found["findings"][0]["text"].startswith("A 1-1 takes you 3.")
    for game_id in ids:
        totals.update(json.loads(sapper("review", game_id, "--json").out)["time_ms_by_cause"])
    assert found["time_ms_by_cause"] == {cause: ms / 8 for cause, ms in totals.items()}


def test_a_game_is_reviewed_again_only_when_its_record_changes(sapper, reviewed):
    ids = [saved(a_loss()) for _ in range(5)]
    first = report(sapper)
    assert report(sapper) == first and sorted(reviewed) == sorted(ids)
    path = GameFiles(data_folder()).path(ids[0])
    path.unlink()
    path.write_text(
        record_format.write(scripted("*.*/.../...", "3A", "1B", origin="fresh")), encoding="utf-8"
    )
    assert report(sapper)["wins"] == 1 and reviewed[5:] == ids[:1]


def test_damaged_figures_are_worked_out_again(sapper):
    saved(a_loss())
    first, kept = report(sapper), data_folder() / review_cache.CACHE_FILE
    kept.write_bytes(kept.read_bytes().replace(b"safe move", b"safe mode"))
    assert report(sapper) == first


def test_an_interrupted_report_keeps_what_it_has_done(sapper, reviewed, monkeypatch):
    for _ in range(5):
        saved(a_loss())
    review = reviewing.review_game

    def interrupted(*given, **options):
        if len(reviewed) == 3:
            raise KeyboardInterrupt
        return review(*given, **options)

    monkeypatch.setattr(reviewing, "review_game", interrupted)
    assert sapper("report").status == 130
    monkeypatch.setattr(reviewing, "review_game", review)
    assert report(sapper)["games"] == len(reviewed) == 5


def test_a_game_on_a_very_large_board_is_left_out_and_counted(sapper):
    saved(scripted("/".join(["*" + "." * 100] * 100), "1E", origin="fresh"))
    assert "has 0. It leaves out 1 game on very large" in sapper("report").out
    assert report(sapper)["too_large"] == 1


def test_the_change_in_a_real_career_agrees_with_its_published_figures(sapper, career):
    files = [career / year / f"expert-{number:02}.avf" for year in ("2019", "2022") for number in range(1, 7)]
    sapper("import", "--as-me", *map(str, files))
    change = report(sapper)["boards"][0]["speed_change"]
    with (career / "expected.csv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table) if career / row["file"] in files]
    for period, some in (change["then"], rows[:6]), (change["now"], rows[6:]):
        mean = {key: sum(float(row[key]) for row in some) / 6 for key in rows[0].keys() - {"file", "date"}}
        clicks = mean["left"] + mean["right"] + mean["chord"]
        ours = [period[key] for key in ("time_ms", "3bv", "clicks", "wasted_clicks")]
        theirs = [
            mean["time_ms"],
            mean["3bv"],
            clicks,
            clicks - mean["effective"],
        ]
        assert ours == pytest.approx(theirs, rel=0.001)
        # The path that is compared leaves out the trembling within a cell, which the program counts.
        assert 0.9 < period["path_a_click"] / (mean["path"] / 16 / clicks) < 1
    assert sum(change["parts_ms"].values()) == pytest.approx(
        change["now"]["time_ms"] - change["then"]["time_ms"]
    )


def test_dying_in_the_hunt_for_an_opening_leaves_the_report_as_it_was(sapper):
    for _ in range(5):
        saved(a_loss())
    before = sapper("report"), report(sapper)
    for _ in range(20):
        saved(scripted("*......./......../......../.......*", "1B", "1A", origin="fresh"))
    assert (sapper("report"), report(sapper)) == before


def test_a_finding_prints_the_command_for_its_stretches_and_later_says_how_it_went(sapper, home):
    for _ in range(5):
        saved(missed_chord())
    assert "   Practise it: sapper drill chords\n" in sapper("report").out
    assert report(sapper)["practice"] == []
    (home / "drills.jsonl").write_text((DATA / "drills-3.jsonl").read_text().replace("2026", "2020"))
    [practice] = report(sapper)["practice"]
    assert (practice["drill"], practice["now"]["games"], practice["clear"]) == ("chords", 5, False)
    assert "Missed chords, since 2020-06-1" in sapper("report").out


def test_a_drill_counts_as_practised_from_its_tenth_dated_answer(sapper):
    for _ in range(5):
        saved(missed_chord())
    log = DrillLog(data_folder(), pytest.fail)
    drill = Drill(Position(("###", "121", "000"), 2), Cell(0, 1), Grade.ONE_TWO_ONE, "generated")
    for day in [None, *(date(2020, 6, day) for day in range(1, 10))]:
        log.add(Attempt(drill, True, 900, day=day))
    assert report(sapper)["practice"] == []
    for each in drill, replace(drill, source="mistake"), replace(drill, grade=Grade.RULES):
        for _ in range(10):
            log.add(Attempt(each, True, 900, day=date(2020, 7, 1)))
    began = {each["drill"]: each["began"] for each in report(sapper)["practice"]}
    assert began == {"1-2-1": "2020-06-01", "own": "2020-07-01"}


def test_only_a_bounded_choice_is_reviewed_and_other_cached_reviews_change_nothing(sapper, reviewed):
    ids = [imported(WIN, minute=minute, pace=500 + minute % 7 * 100) for minute in range(150)]
    first = report(sapper)
    assert first["games"] == 150 and set(ids[-50:]) < set(reviewed)
    assert first["sample"] == len(reviewed) <= 82
    history = History(data_folder(), print)
    reviewing.review_in_parallel(history.reviews, history.finished_games())
    assert report(sapper) == first


def test_games_played_here_continue_an_imported_career_and_the_report_ends_with_this_week(sapper):
    for minute in range(12):
        imported(WIN, minute=minute, date=datetime.now(UTC) - timedelta(days=30 + minute))
    assert sapper("report").out.endswith("This week\nThere is nothing to compare from the last 7 days.\n")
    assert report(sapper)["week"] is None
    win = record(WIN, pace=500)
    for _ in range(5):
        saved(replace(win, settings=replace(win.settings, first_click="safe")))
    found = report(sapper)
    [board] = found["boards"]
    assert board["games"] == sum(period["games"] for period in board["periods"]) == 17
    assert found["week"]["time_ms"] == {
        "then": pytest.approx(2 * found["week"]["time_ms"]["now"]),
        "now": ANY,
        "clear": True,
    }
    assert sapper("report").out.endswith("faster.\n")
    assert "This week" not in sapper("report", "--until", str(date.today() - timedelta(days=9))).out
