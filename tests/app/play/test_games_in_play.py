"""Two Sappers, a failing disk, and files that come and go."""

import errno
import os
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest

from app.play.daily import daily_start
from app.play.games_in_play import GamesInPlay
from app.store.disk import data_folder
from app.store.history.history import History
from core import Reveal
from core.formats import sapper as sapper_format
from core.records.record import Record
from tests.support.saved_games import BEGUN, LOSS, WIN, action, never, record, store


def play(session, moves):
    session.resume()
    for word in moves.split():
        session.play(action(word))


@pytest.fixture
def disk(monkeypatch):
    """While `disk.full` is true, nothing can be written."""
    write = os.write

    def write_unless_full(descriptor, data):
        if write_unless_full.full:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(descriptor, data)

    write_unless_full.full = False
    monkeypatch.setattr(os, "write", write_unless_full)
    return write_unless_full


def test_of_two_windows_on_the_daily_board_the_first_to_move_counts():
    first, second = GamesInPlay(data_folder()), GamesInPlay(data_folder())
    waiting, moving = (each.begin(daily_start(each.history, "beginner").record) for each in (first, second))
    layout, covered = moving.game.layout, list(moving.snapshot.cells_showing("#"))
    moving.play(Reveal(next(filter(layout.is_mine, covered))))
    for cell in covered:
        if not layout.is_mine(cell):
            waiting.play(Reveal(cell))
    assert (waiting.snapshot.state, waiting.origin, waiting.record.origin) == ("won", "practice", "practice")
    today, history = waiting.record.date.date(), History(data_folder(), never)
    assert (history.daily_try("beginner", today).result, history.daily_streak("beginner", today)) == (
        "lost",
        0,
    )


def test_a_try_at_another_level_takes_nothing_from_the_daily_board():
    in_play = GamesInPlay(data_folder())
    for level in ("beginner", "intermediate"):
        session = in_play.begin(daily_start(in_play.history, level).record)
        session.play(Reveal(next(session.snapshot.cells_showing("#"))))
        assert session.origin == "daily"


def test_the_last_finished_game_is_the_one_that_was_played_to_its_end_last():
    in_play = GamesInPlay(data_folder())
    begun_long_ago, finished_since = store(BEGUN), store(LOSS, minute=5)
    assert in_play.history.last_finished() == finished_since
    play(in_play.reopen(begun_long_ago), WIN.removeprefix(BEGUN))
    copied = replace(record(WIN), date=datetime(2020, 1, 1, tzinfo=UTC))
    (data_folder() / "games" / "copied.sapper").write_text(sapper_format.write(copied))
    assert in_play.history.last_finished() == begun_long_ago
    (data_folder() / "last-ending.txt").write_bytes(b"\xff")
    assert in_play.history.last_finished() == finished_since


@pytest.mark.parametrize("ends_in_good_order", [True, False])
def test_a_game_that_could_not_be_saved_leaves_the_one_before_to_resume(disk, ends_in_good_order):
    first = GamesInPlay(data_folder())
    play(first.begin(record()), BEGUN)
    first.leave()
    disk.full, second = True, GamesInPlay(data_folder())
    play(second.begin(record(minute=1)), BEGUN)
    if ends_in_good_order:
        second.leave()
    disk.full, third = False, GamesInPlay(data_folder())
    assert third.resume().journal.game_id == first.current.journal.game_id
    third.leave()
    second.leave()


def test_a_game_is_called_saved_again_once_the_disk_has_room(disk):
    in_play = GamesInPlay(data_folder())
    disk.full = True
    play(in_play.begin(record()), BEGUN)
    assert not in_play.is_saved()
    disk.full = False
    assert in_play.is_saved()
    assert in_play.saves.read(in_play.current.journal.game_id).events == in_play.current.record.events
    in_play.leave()


def test_a_game_that_changed_after_it_was_fetched_is_taken_up_as_it_is_now():
    game_id, in_play, other = store(BEGUN), GamesInPlay(data_folder()), GamesInPlay(data_folder())
    fetched = in_play.fetch(game_id)
    play(other.reopen(game_id), "-1D")
    other.leave()
    assert (
        in_play.make_current(fetched).snapshot.rows
        == other.current.snapshot.rows
        != fetched.game.snapshot.rows
    )
    in_play.leave()


@pytest.mark.parametrize("way", ["resume", "open its id", "open a copy"])
def test_an_unfinished_game_is_played_through_once_to_go_on_with_it(sapper, monkeypatch, tmp_path, way):
    in_play = GamesInPlay(data_folder())
    play(in_play.begin(record()), BEGUN)
    in_play.leave()
    (copy := tmp_path / "copy.sapper").write_text(sapper_format.write(in_play.current.record))
    arguments = {
        "resume": ["--resume"],
        "open its id": ["open", in_play.current.journal.game_id],
        "open a copy": ["open", copy],
    }
    walks, steps = [], Record.steps
    monkeypatch.setattr(Record, "steps", lambda *arguments: walks.append(1) or steps(*arguments))
    assert sapper(*arguments[way], "--text", stdin="1E\n").out.endswith("CLEAR\n")
    assert len(walks) == 1


def test_the_limit_on_a_files_undos_does_not_follow_its_game_into_play(sapper, monkeypatch):
    monkeypatch.setattr("core.formats.limits._MAX_STEPS", 4 * len(BEGUN.split()))  # all that the file takes
    run = sapper("open", store(BEGUN), "--text", stdin="undo\n1C\n1E\n")
    assert (run.out.endswith("CLEAR\n"), "limit" in run.out) == (True, False)


@pytest.mark.parametrize("command", [("stats",), ("games",), ("report",)])
@pytest.mark.parametrize("call", ["scandir", "stat"])
@pytest.mark.parametrize("depth", ["day", "games"])
def test_a_folder_that_cannot_be_read_is_named_each_time(sapper, monkeypatch, command, call, depth):
    store(WIN)
    (day,) = (data_folder() / "games").iterdir()
    locked, real = day if depth == "day" else day.parent, getattr(os, call)

    def refuse(path, *arguments, **options):
        if isinstance(path, str | Path) and Path(path).is_relative_to(locked):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, call, refuse)
        for _ in range(2):
            (line,) = sapper(*command).err.splitlines()
            assert f"{locked.name}: permission denied" in line
    run = sapper("games", "--csv")
    assert (run.err, len(run.out.splitlines())) == ("", 2)


def test_a_damaged_record_is_named_by_every_list_of_games(sapper):
    store(WIN)
    (data_folder() / "games" / "odd.sapper").write_text("not a record")
    assert ["odd.sapper" in sapper("games").err for _ in range(2)] == [True, True]
