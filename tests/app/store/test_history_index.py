"""The index stays true to the records, whatever happens to either."""

import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from random import Random

import pytest

from app.store.disk import data_folder
from app.store.games.game_files import GameFiles
from app.store.games.saves import Saves
from app.store.history import changes, index, refresh
from app.store.history.history import History
from core.formats import sapper
from tests.support.saved_games import BEGUN, LOSS, WIN, Player, file_of, never, record, store


@pytest.fixture(autouse=True)
def old_games(monkeypatch):
    """As in a long history: no game is among the newest, and no folder has only just changed."""
    later = time.time_ns() + 10**12
    monkeypatch.setattr(changes, "_NEWEST", 0)
    monkeypatch.setattr(changes, "time_ns", lambda: later)


@pytest.fixture
def loaded(monkeypatch):
    """The ids of the records that are read from now on."""
    ids, load = [], GameFiles.load
    monkeypatch.setattr(GameFiles, "load", lambda files, game_id: ids.append(game_id) or load(files, game_id))
    return ids


def tally(warn=never):
    boards = History(data_folder(), warn).boards()
    time.sleep(0.011)  # a tick of the file system's clock, so that the next change gets a time of its own
    return sum(stats.games for stats in boards), sum(stats.wins for stats in boards)


def put(path, moves, **details):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(sapper.write(record(moves, **details)))
    return path


def fill(home, games):
    for number in range(games):
        moves = LOSS if number % 3 == 0 else WIN
        put(home / "games" / str(number // 50) / f"{number}.sapper", moves, minute=number, pace=number + 1)


def everything():
    history = History(data_folder(), never)
    return history.boards(), history.games(limit=1000), history.last_finished()


def test_only_what_changed_is_read(home, loaded):
    fill(home, 6)
    assert tally() == (6, 4)
    loaded.clear()
    game_id = store(WIN)
    assert tally() == tally() == (7, 5)
    assert loaded == [game_id]


def test_the_work_of_a_question_does_not_grow_with_the_games(home, monkeypatch):
    connect, steps = index._connect, []

    def counting(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_progress_handler(lambda: steps.append(1), 1)
        return database

    def work_after_a_game(games):
        shutil.rmtree(home, ignore_errors=True)
        fill(home, games)
        tally()
        game_id, history = store(WIN, minute=10_000), History(data_folder(), never)
        steps.clear()
        with monkeypatch.context() as patch:
            patch.setattr(index, "_connect", counting)
            [stats] = history.boards()
            history.new_bests(game_id), history.last_finished(), history.unreadable()
            history.games(stats.board, limit=5), history.games(limit=5), history.unreviewed(5)
        return len(steps)

    assert work_after_a_game(300) < 1.2 * work_after_a_game(20)


def test_a_game_in_play_is_followed_to_its_end():
    player = Player.begin(Saves(data_folder(), never)).play("1A")
    assert tally() == (1, 0)
    player.play("1C 1E")
    assert tally() == (1, 1)


@pytest.mark.parametrize("ending", ["close", "leave"])
def test_moves_made_since_the_last_look_are_seen_after_the_game_is_let_go(ending):
    game_id = store(BEGUN)
    assert tally() == (1, 0)
    getattr(Player(*Saves(data_folder(), never).reopen(game_id)).play("1E").journal, ending)()
    store(LOSS, minute=10_000)
    assert tally() == (2, 1)


def test_records_may_be_copied_in_moved_and_deleted(home):
    path = file_of(home, store(WIN))
    assert tally() == (1, 1)
    put(home / "games" / "laptop" / "2025" / "won.sapper", WIN)
    put(home / "games" / "lost.sapper", LOSS)
    assert tally() == (3, 2)
    (home / "games" / "laptop").rename(home / "games" / "old laptop")
    path.unlink()
    assert tally() == (2, 1)
    shutil.rmtree(home / "games")
    assert tally() == (0, 0)


def test_a_recent_record_that_is_edited_in_place_is_read_again(home, monkeypatch):
    monkeypatch.setattr(changes, "_NEWEST", 1)
    path = file_of(home, store(LOSS))
    assert tally() == (1, 0)
    put(path, WIN)
    assert tally() == (1, 1)


def test_a_folder_that_has_only_just_changed_is_looked_through_again(home, monkeypatch):
    path = put(home / "games" / "a.sapper", LOSS)
    monkeypatch.setattr(changes, "time_ns", lambda: path.parent.stat().st_ctime_ns)
    assert tally() == (1, 0)
    put(path, WIN)  # like a second change within one tick, this leaves the folder's time as it was
    assert tally() == (1, 1)


@pytest.mark.parametrize("name", ["a b+c%41", "é'\";--", "\x1b[31m\n", os.fsdecode(b"\xff"), "a.b.sapper"])
def test_a_record_may_have_any_name(home, name):
    path = put(home / "games" / name / f"{name}.sapper", BEGUN)
    [game] = History(data_folder(), never).games(limit=5)
    saves = Saves(data_folder(), never)
    assert game.game_id.isascii() and game.game_id.isprintable() and saves.id_of(path) == game.game_id
    Player(*saves.reopen(game.game_id)).play("-1B").journal.leave()
    Player(*saves.resume()).play("1E")
    assert tally() == (1, 1)


def test_what_is_no_record_is_passed_over(home):
    store(WIN)
    games = home / "games"
    for name in ("notes.txt", "._won.sapper", "../playing/..+junk.lock"):
        (games / name).write_bytes(b"\0\5junk")
    (games / "folder.sapper").mkdir()
    (games / "broken.sapper").symlink_to("nowhere")
    (games / "loop").symlink_to(games)
    os.mkfifo(games / "pipe.sapper")
    assert tally() == (1, 1)


def test_unreadable_files_are_named_once_and_left_untouched(home):
    store(WIN)
    spoilt = {"damaged.sapper": sapper.write(record(WIN)).replace("1C", "C!"), "newer.sapper": "sapper 2\n"}
    for name, text in spoilt.items():
        (home / "games" / name).write_text(text)
    warnings = []
    assert tally(warnings.append) == tally() == (1, 1)
    assert warnings == History(data_folder(), never).unreadable()
    assert "damaged.sapper: line 15" in warnings[0]
    assert "newer.sapper: the record is from a newer Sapper" in warnings[1]
    assert {name: (home / "games" / name).read_text() for name in spoilt} == spoilt


def test_many_unreadable_files_take_few_lines(home):
    store(WIN)
    for number in range(30):
        (home / "games" / f"{number}.sapper").write_text("junk")
    warnings = []
    tally(warnings.append)
    assert len(warnings) == 4 and "27 more" in warnings[-1]


def run_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return spoil


@pytest.mark.parametrize(
    "spoil",
    [
        os.unlink,
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: path.write_bytes(b"junk" * 5000),
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\0")),
        run_sql("PRAGMA user_version = 99"),
        run_sql("PRAGMA user_version = 0"),
        run_sql("DROP TABLE games"),
        run_sql("UPDATE games SET time_ms = time_ms + 1"),
        run_sql("UPDATE games SET totals = replace(totals, '[9,', '[8,')"),
        run_sql("UPDATE games SET totals = NULL"),
    ],
)
def test_a_deleted_or_damaged_index_is_rebuilt(home, loaded, spoil):
    fill(home, 9)
    sound = everything()
    spoil(home / index.FILE_NAME)
    assert everything() == sound
    assert len(loaded) == 2 * 9  # so the new index was kept


def test_junk_anywhere_in_the_index_never_changes_an_answer(home):
    fill(home, 9)
    sound, rng, path = everything(), Random(1), home / index.FILE_NAME
    data = path.read_bytes()
    used = [at for at, byte in enumerate(data) if byte]
    for at in rng.sample(used, 60):
        junk = rng.randbytes(rng.choice([1, 8, 200]))
        path.write_bytes(data[:at] + junk + data[at + len(junk) :])
        assert everything() == sound


def test_a_later_releases_index_is_left_alone(home):
    store(WIN)
    later = home / f"index-{index.SCHEMA + 1}.sqlite3"
    later.write_text("whatever it may hold")
    assert tally() == (1, 1)
    assert later.read_text() == "whatever it may hold"


def test_where_no_index_can_be_made_it_answers_from_memory(home, loaded):
    fill(home, 3)
    (home / index.FILE_NAME).mkdir()
    history = History(data_folder(), never)
    assert history.boards()[0].games == 3
    store(WIN)
    assert history.boards()[0].games == len(loaded) == 4


def test_an_index_that_cannot_be_written_is_still_made_use_of(home, loaded, monkeypatch):
    fill(home, 3)
    tally()
    game_id = store(WIN)
    loaded.clear()
    monkeypatch.setattr(index, "_PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(home / index.FILE_NAME)) as stuck:
        stuck.execute("BEGIN IMMEDIATE")
        assert tally() == (4, 3)
    assert set(loaded) == {game_id}


def test_a_long_rebuild_says_so_and_keeps_its_work_if_stopped(home, loaded, monkeypatch):
    def interrupted(*arguments, **options):
        if len(loaded) == 5:
            raise KeyboardInterrupt
        return score(*arguments, **options)

    score, warnings = refresh.score, []
    fill(home, 6)
    monkeypatch.setattr(refresh, "_BATCH", 2)
    monkeypatch.setattr(refresh, "score", interrupted)
    with pytest.raises(KeyboardInterrupt):
        tally(warnings.append)
    assert tally() == (6, 4)
    assert warnings == ["bringing the history up to date with 6 records, which takes a while"]
    assert len(loaded) == 5 + 2


def test_many_may_play_and_ask_at_once(monkeypatch):
    def play(minute):
        game_id = store(WIN, minute=minute)
        return game_id in [game.game_id for game in History(data_folder(), never).games(limit=99)]

    monkeypatch.setattr(changes, "time_ns", time.time_ns)
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(play, range(24)))
    [stats] = History(data_folder(), never).boards()
    assert (stats.games, stats.streak) == (24, 24)


def test_running_totals_agree_with_a_plain_count_after_any_changes(home):
    rng, games = Random(1), {}
    for _ in range(50):
        minute = rng.randrange(15)
        path = home / "games" / str(minute % 3) / f"{minute}.sapper"
        path.unlink(missing_ok=True)
        games.pop(minute, None)
        if rng.random() < 0.8:
            games[minute] = (rng.choice([WIN, WIN, WIN, LOSS, BEGUN]), rng.randrange(1, 999))
            put(path, games[minute][0], pace=games[minute][1], minute=minute)
        won = [games[minute][0] == WIN for minute in sorted(games)]
        times = sorted(2 * pace for moves, pace in games.values() if moves == WIN)
        runs = [len(list(run)) * kind for kind, run in groupby(won)]
        assert tally() == (len(won), sum(won))
        for stats in History(data_folder(), never).boards():
            assert (stats.streak, stats.best_streak) == (runs[-1], max(runs))
            assert [best.time_ms for best in stats.best_times] == times[:5]
            assert (stats.mean_speed or 0) * len(times) == pytest.approx(sum(3000 / time for time in times))
