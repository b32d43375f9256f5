"""The index stays true to the records, whatever happens to either."""

import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import groupby
from random import Random
from tempfile import TemporaryFile

import pytest

from app.store.disk import data_folder
from app.store.games.game_files import GameFiles
from app.store.games.saves import Saves
from app.store.history import index, refresh, review_cache
from app.store.history.database import CachedDatabase
from app.store.history.history import History
from core.formats.sapper import write
from tests.support import ROOT
from tests.support.cached_reviews import cache_summary, cached_summaries, pending_ids
from tests.support.saved_games import BEGUN, LOSS, WIN, Player, file_of, never, record, store


@pytest.fixture(autouse=True)
def old_games(monkeypatch):
    """As in a long history: no game is among the newest, and no folder has only just changed."""
    later = time.time_ns() + 10**12
    monkeypatch.setattr(refresh, "_NEWEST", 0)
    monkeypatch.setattr(refresh, "time_ns", lambda: later)


@pytest.fixture
def loaded(monkeypatch):
    """The ids of the records that are read from now on."""
    ids, load = [], GameFiles.load
    monkeypatch.setattr(
        GameFiles, "load", lambda files, game_id, **how: ids.append(game_id) or load(files, game_id, **how)
    )
    return ids


def await_new_file_time():
    """Return once the file system's clock has ticked, so that the next change gets a time of its own."""
    with TemporaryFile(buffering=0) as probe:
        created = os.fstat(probe.fileno()).st_mtime_ns
        while os.fstat(probe.fileno()).st_mtime_ns == created:
            probe.seek(0)
            probe.write(b".")


def tally(warn=never):
    boards = History(data_folder(), warn).boards()
    await_new_file_time()
    return sum(stats.games for stats in boards), sum(stats.wins for stats in boards)


def put(path, moves, **details):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(write(record(moves, **details)))
    return path


def fill(home, games):
    for number in range(games):
        moves = LOSS if number % 3 == 0 else WIN
        put(home / "games" / str(number // 50) / f"{number}.sapper", moves, minute=number, pace=number + 1)


def everything():
    history = History(data_folder(), never)
    return history.boards(), history.find(limit=1000).games, history.last_finished()


def test_only_what_changed_is_read(home, loaded):
    fill(home, 6)
    assert tally() == (6, 4)
    loaded.clear()
    game_id = store(WIN)
    assert tally() == tally() == (7, 5)
    assert loaded == [game_id]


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
    monkeypatch.setattr(refresh, "_NEWEST", 1)
    path = file_of(home, store(LOSS))
    assert tally() == (1, 0)
    put(path, WIN)
    assert tally() == (1, 1)


def test_a_folder_that_has_only_just_changed_is_looked_through_again(home, monkeypatch):
    path = put(home / "games" / "a.sapper", LOSS)
    monkeypatch.setattr(refresh, "time_ns", lambda: path.parent.stat().st_ctime_ns)
    assert tally() == (1, 0)
    put(path, WIN)  # like a second change within one tick, this leaves the folder's time as it was
    assert tally() == (1, 1)


@pytest.mark.parametrize("name", ["a b+c%41", "é';--", 'é";--', "\x1b[31m\n", "\udcff", "a.b.sapper"])
def test_a_record_may_have_any_name(home, name):
    if sys.platform == "win32" and ('"' in name or not name.isprintable()):
        pytest.skip("Windows allows no such name")
    path = put(home / "games" / name / f"{name}.sapper", BEGUN)
    [game] = History(data_folder(), never).find(limit=5).games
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
    if os.name == "posix":
        (games / "broken.sapper").symlink_to("nowhere")
        (games / "loop").symlink_to(games)
        os.mkfifo(games / "pipe.sapper")
    assert tally() == (1, 1)


def test_unreadable_files_are_named_once_and_left_untouched(home):
    store(WIN)
    spoilt = {"damaged.sapper": write(record(WIN)).replace("1C", "C!"), "newer.sapper": "sapper 99\n"}
    for name, text in spoilt.items():
        (home / "games" / name).write_text(text)
    warnings = []
    history = History(data_folder(), warnings.append)
    assert [board.wins for board in history.boards()] == [1]
    assert warnings == history.boards_and_unreadable()[1]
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


@pytest.mark.parametrize(
    "spoil",
    [
        os.unlink,
        lambda path: os.truncate(path, 0),
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: path.write_bytes(b"junk" * 5000),
        lambda path: path.write_bytes(bytes(path.stat().st_size)),
    ],
)
def test_a_deleted_or_damaged_index_is_rebuilt(home, loaded, spoil):
    fill(home, 9)
    sound = everything()
    spoil(home / index.INDEX_FILE)
    assert everything() == everything() == sound
    assert len(loaded) == 2 * 9  # so the new index was kept


def flipped_bits(path, count):
    """Put the file in place again and again, each time with one bit flipped and with its old time."""
    data, status, rng = path.read_bytes(), path.stat(), Random(1)
    used = [at for at, byte in enumerate(data) if byte]  # most of a small file is padding
    for at in [0, len(data) - 1, *rng.choices(used, k=count)]:
        damaged = bytearray(data)
        damaged[at] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        yield at


def test_a_flipped_bit_in_the_index_never_changes_an_answer(home):
    fill(home, 9)
    sound = everything()
    for at in flipped_bits(home / index.INDEX_FILE, 300):
        assert everything() == sound, at


def test_a_flipped_bit_in_the_summaries_has_the_game_reviewed_again(home):
    game_id = store(WIN)
    cache_summary(History(home, never), game_id, {"survival": 0.25})
    for at in flipped_bits(home / review_cache.CACHE_FILE, 50):
        history = History(home, never)
        assert (cached_summaries(history), pending_ids(history)) == ({}, [game_id]), at


def test_a_file_made_for_other_tables_is_not_loaded(tmp_path):
    before = CachedDatabase(tmp_path / "cache", "CREATE TABLE games (old)")
    before.open()
    before.save()
    after = CachedDatabase(tmp_path / "cache", "CREATE TABLE games (new)")
    assert after.open().execute("SELECT new FROM games").fetchall() == []


def test_an_index_that_has_not_changed_is_not_written(home):
    fill(home, 3)
    tally()
    written = (home / index.INDEX_FILE).stat().st_mtime_ns
    everything()
    cache_summary(History(home, never), "0/1", {})
    assert (home / index.INDEX_FILE).stat().st_mtime_ns == written


def test_a_running_sapper_notices_what_others_do_to_the_index(home):
    path, running = put(home / "games" / "a.sapper", LOSS), History(home, never)
    assert pending_ids(running) == ["a"]
    cache_summary(History(home, never), "a", {})
    assert pending_ids(running) == []
    put(path, WIN)
    (home / index.INDEX_FILE).unlink()
    assert running.boards()[0].wins == 1


def rounded(text):
    """The last digits of a mean depend on the order in which it is added up."""
    return json.loads(text, parse_float=lambda number: round(float(number), 10))


def test_a_folder_with_index_1_gives_the_same_statistics_and_summaries(home, sapper):
    release = ROOT / "tests/data/history-1"
    shutil.copytree(release, home)
    today, then = rounded(sapper("stats", "--json").out), rounded((release / "stats.json").read_text())
    released_keys = then["boards"][0]
    today["boards"] = [{key: board[key] for key in released_keys} for board in today["boards"]]
    assert today == then
    with closing(sqlite3.connect(home / "index-1.sqlite3")) as old:
        [(game_id, sealed)] = old.execute("SELECT game_id, review FROM games WHERE review IS NOT NULL")
    history = History(home, never)
    assert game_id in pending_ids(history)
    sapper("review", file_of(home, game_id))
    [summary] = cached_summaries(history).values()
    assert summary == json.loads(sealed.partition(" ")[2])
    assert (home / "index-1.sqlite3").read_bytes() == (release / "index-1.sqlite3").read_bytes()


def test_a_later_releases_index_is_left_alone(home):
    store(WIN)
    later = home / f"index-{index.VERSION + 1}.cache"
    later.write_text("whatever it may hold")
    assert tally() == (1, 1)
    assert later.read_text() == "whatever it may hold"


def test_where_no_index_can_be_made_it_answers_from_memory(home, loaded):
    fill(home, 3)
    (home / index.INDEX_FILE).mkdir()
    history = History(data_folder(), never)
    assert history.boards()[0].games == 3
    store(WIN)
    assert history.boards()[0].games == len(loaded) == 4


def test_an_index_that_cannot_be_written_is_still_made_use_of(home, loaded, monkeypatch):
    def read_only(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    fill(home, 3)
    tally()
    game_id = store(WIN)
    loaded.clear()
    monkeypatch.setattr("app.store.history.database.replace_file", read_only)
    history = History(home, never)
    cache_summary(history, game_id, {"survival": 1})
    assert (history.boards()[0].games, len(cached_summaries(history))) == (4, 1)
    assert loaded == [game_id]


def test_a_long_rebuild_says_so_and_keeps_its_work_if_stopped(home, loaded, monkeypatch):
    def interrupted(*arguments, **options):
        if len(loaded) == 5:
            raise KeyboardInterrupt
        return score(*arguments, **options)

    score, warnings = refresh.summarise_game, []
    fill(home, 6)
    monkeypatch.setattr(refresh, "_BATCH", 2)
    monkeypatch.setattr(refresh, "summarise_game", interrupted)
    with pytest.raises(KeyboardInterrupt):
        tally(warnings.append)
    assert tally() == (6, 4)
    assert warnings == ["bringing the history up to date with 6 records, which takes a while"]
    assert len(loaded) == 5 + 2


def test_many_may_play_and_ask_at_once(monkeypatch):
    def play(minute):
        game_id = store(WIN, minute=minute)
        return game_id in [game.game_id for game in History(data_folder(), never).find(limit=99).games]

    monkeypatch.setattr(refresh, "time_ns", time.time_ns)
    with ThreadPoolExecutor(4) as threads:
        assert all(threads.map(play, range(24)))
    [stats] = History(data_folder(), never).boards()
    assert (stats.games, stats.streak) == (24, 24)


STATS_IN_SMALL_BATCHES = """
from app.cli import main
from app.store.history import refresh
refresh._BATCH = 4
main(["stats", "--json"])
"""

KILL_AT_THE_22ND_RECORD = """
import itertools, os, signal
from app.store.history import refresh
score, calls = refresh.summarise_game, itertools.count(1)
def score_or_die(*arguments, **options):
    if next(calls) == 22:
        os.kill(os.getpid(), signal.SIGKILL)
    return score(*arguments, **options)
refresh.summarise_game = score_or_die
"""


def start(script):
    return subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE)


def test_several_processes_may_rebuild_at_once(home, loaded):
    fill(home, 90)
    processes = [start(STATS_IN_SMALL_BATCHES) for _ in range(3)]
    assert [json.loads(process.communicate()[0])["wins"] for process in processes] == [60, 60, 60]
    assert tally() == (90, 60)
    assert loaded == []


def test_a_rebuild_that_is_killed_keeps_its_work(home, loaded):
    fill(home, 30)
    start(KILL_AT_THE_22ND_RECORD + STATS_IN_SMALL_BATCHES).communicate()
    assert tally() == (30, 20)
    assert len(loaded) == 30 - 20


def test_the_figures_agree_with_a_plain_count_after_any_changes(home):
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


def test_a_long_rebuild_reports_its_progress_and_a_short_one_does_not(home, monkeypatch):
    monkeypatch.setattr(refresh, "_BATCH", 2)
    monkeypatch.setattr(refresh, "_WATCH_EVERY", 2)
    fill(home, 5)
    history = History(home, lambda _: None)
    progress = []
    with history.watching_rebuild(lambda *counts: progress.append(counts)):
        history.boards()
        history.boards()
    assert progress == [(2, 5), (4, 5), (5, 5)]
