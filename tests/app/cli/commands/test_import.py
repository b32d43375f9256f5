import csv
import json
import os
import signal
import subprocess
import sys
import tarfile
import time
from dataclasses import replace
from datetime import datetime

import pytest

from app.store.cores import core_count
from app.store.history import refresh
from app.store.history.history import History
from app.store.history.index import INDEX_FILE
from app.store.imports.batches import Batches
from app.store.imports.readers import GAMES_AHEAD
from app.store.sources import worker
from app.store.sources.loading import load
from app.store.sources.worker import Worker
from core.formats import rawvf_writer
from core.formats import sapper as records
from tests.support.formats import evf, evfs
from tests.support.pointing import pointed
from tests.support.replays import imported_files, replay_folder
from tests.support.saved_games import WIN, file_of, record, store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals or links")


@pytest.fixture
def folder(tmp_path):
    return replay_folder(tmp_path / "replays")


@pytest.fixture
def run_import(sapper):
    return lambda *arguments: json.loads(sapper("import", *arguments, "--json").out)


def counts(answer):
    return answer["imported"], answer["duplicates"], len(answer["refused"])


def imported():
    return [load(str(path)).record for path in imported_files()]


def test_a_folder_is_searched_and_left_as_it_was(run_import, folder):
    replay_folder(folder / "2019/May", 1, first=3)
    (folder / "2019/May/003.rawvf").rename(folder / "2019/May/no extension")
    (folder / "notes.txt").write_text("My best games\n")
    (folder / "._000.rawvf").write_bytes(b"\0\5\x16\7")
    before = {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}
    assert run_import(folder) == {
        "imported": 4,
        "duplicates": 0,
        "refused": [],
        "other_files": 1,
        "import": 1,
        "corrected": 0,
    }
    assert {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")} == before


@pytest.mark.parametrize("as_me", [False, True])
def test_a_game_keeps_its_player_and_its_date_as_written(sapper, tmp_path, as_me):
    text = rawvf_writer.write(replace(record(WIN), player="[b]扫雷'); --"))
    (tmp_path / "a.rawvf").write_text(text.replace("2026-03-14T12:00:00Z", "12.11.2019.23:59:30"), "utf-8")
    assert sapper("import", tmp_path / "a.rawvf", *["--as-me"][:as_me]).status == 0
    [game] = imported()
    assert (game.player, game.when) == ("[b]扫雷'); --", datetime(2019, 11, 12, 23, 59, 30))
    assert (game.origin, game.is_own) == ("imported", as_me)


def test_a_record_is_imported_as_what_it_was_and_not_as_whose_it_was(run_import, tmp_path):
    (tmp_path / "a.sapper").write_text(records.write(replace(record(WIN, origin="practice"), as_me=True)))
    run_import(tmp_path / "a.sapper")
    assert [(game.origin, game.is_practice, game.is_own) for game in imported()] == [
        ("imported", True, False)
    ]


def test_a_game_is_skipped_under_any_name_or_format(sapper, run_import, folder):
    sapper("convert", folder / "000.rawvf", folder / "copy.sapper")
    text = (folder / "001.rawvf").read_text()
    (folder / "renamed.txt").write_text(text.replace("Ann", "Bo").replace("2.100", "2.104"), "utf-16")
    assert counts(run_import(folder)) == (3, 2, 0)
    assert counts(run_import(folder, "--as-me")) == (0, 5, 0)
    assert len(imported_files()) == 3


def test_a_game_played_here_is_known_but_another_on_its_board_is_not(sapper, run_import, tmp_path, home):
    game_id = store(WIN)
    file_of(home, game_id).write_text(file_of(home, game_id).read_text().upper(), "utf-16")
    assert sapper("convert", game_id, tmp_path / "export.rawvf").status == 0
    (tmp_path / "other.sapper").write_text(records.write(record("1E 1C 1A")))
    assert counts(run_import(tmp_path / "export.rawvf", game_id, tmp_path / "other.sapper")) == (1, 2, 0)


def test_each_unreadable_file_is_named_and_the_rest_go_in(sapper, folder):
    (folder / "000.rawvf").write_text((folder / "000.rawvf").read_text().partition("Events:")[0])
    (folder / "old.zip").write_bytes(b"PK\3\4\0\0")
    (folder / "unplayed.sapper").write_text(records.write(record()))
    (folder / "board.txt").write_text(".*.\n")
    outcome = sapper("import", folder, folder / "board.txt", "missing\x1b[2J", "--json")
    answer = json.loads(outcome.out)
    assert (outcome.status, answer["imported"]) == (0, 2)
    assert [(os.path.split(each["path"])[1], each["reason"]) for each in answer["refused"]] == [
        ("000.rawvf", "it is cut off before its events"),
        ("old.zip", "it is a compressed archive: unpack it first"),
        ("unplayed.sapper", "nothing was revealed in this game"),
        ("board.txt", "it holds a layout, not a game"),
        ("missing\x1b[2J", "invalid name" if os.name == "nt" else "no such file or directory"),
    ]
    assert outcome.err.count("\n") == 5 and "\x1b" not in outcome.err


def test_the_status_is_1_only_if_nothing_could_be_read(sapper, folder, tmp_path):
    (tmp_path / "empty").mkdir()
    assert sapper("import", tmp_path / "empty")[:2] == (1, "Found no replays.\n")
    assert sapper("import", "missing").status == 1
    assert sapper("import", "-", stdin=(folder / "000.rawvf").read_text()).status == 0
    assert sapper("import", folder / "000.rawvf").status == 0


@pytest.mark.parametrize(
    "arguments", ["", "--list x", "--undo --as-me", "--undo one", "--undo=", "--undo --list"]
)
def test_wrong_options_are_refused(sapper, arguments):
    assert sapper("import", *arguments.split()).status == 2


@posix_only
def test_links_are_followed_once_and_a_pipe_is_not_opened(run_import, folder, tmp_path):
    (folder / "back").symlink_to(folder)
    (folder / "more").symlink_to(replay_folder(tmp_path / "more", 1, first=5))
    os.mkfifo(folder / "pipe")
    assert counts(run_import(folder)) == (4, 0, 0)


@pytest.mark.parametrize(
    ("extension", "packing"), [("tar", ""), ("tgz", "gz"), ("tar.bz2", "bz2"), ("tar.xz", "xz")]
)
def test_an_archive_of_replays_is_named_and_not_passed_over(run_import, folder, tmp_path, extension, packing):
    (packed := tmp_path / "packed").mkdir()
    with tarfile.open(packed / f"games.{extension}", f"w:{packing}") as archive:
        archive.add(folder, "games")
    answer = run_import(packed)
    assert answer["imported"] == 0
    assert [each["reason"].endswith("archive: unpack it first") for each in answer["refused"]] == [True]


@pytest.mark.parametrize("cut", [12, len(evf()) + 4])
def test_each_whole_game_of_a_set_is_imported(run_import, tmp_path, cut):
    pytest.importorskip("ms_toollib")
    slower = evf().replace((1540).to_bytes(3), (1900).to_bytes(3))
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/no extension").write_bytes(evfs(evf(), evf()[:-12], slower, evf())[:-cut])
    answer = run_import(tmp_path / "sets")
    assert answer["imported"] == 2
    assert [each["reason"][:8] for each in answer["refused"]] == ["game 2: ", "game 4: "]


def test_a_replay_that_crashes_the_library_leaves_no_log(sapper, run_import, folder, monkeypatch):
    pytest.importorskip("ms_toollib")
    monkeypatch.chdir(folder)
    (folder / "0.evf").write_bytes(evf()[:-12])
    (folder / "1.evf").write_bytes(evf())
    before = set(folder.iterdir())
    answer = run_import(".")
    assert (answer["imported"], [each["path"] for each in answer["refused"]]) == (4, ["0.evf"])
    assert "as an EVF replay" in answer["refused"][0]["reason"]
    assert sapper("info", "0.evf").status == 1
    assert set(folder.iterdir()) == before
    assert not list(folder.parent.rglob("crash.log"))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("raise ModuleNotFoundError(name='ms_toollib')", "need the extra"),
        ("raise OSError('bad ELF')", "fails to load: OSError: bad ELF"),
        ("while True: pass", "not read within 0.3 seconds"),
    ],
)
def test_a_missing_or_stuck_library_stops_only_its_files(run_import, folder, monkeypatch, code, reason):
    (folder.parent / "ms_toollib.py").write_text(code)
    monkeypatch.syspath_prepend(folder.parent)
    monkeypatch.setattr(worker, "SECONDS", 0.3)
    (folder / "0.evf").write_bytes(evf())
    answer = run_import(folder)
    assert counts(answer) == (3, 0, 1)
    assert reason in answer["refused"][0]["reason"]


def test_an_import_is_taken_back_and_nothing_else_is(sapper, run_import, folder, tmp_path, home):
    own = store(WIN, pace=77)
    run_import(folder, "--as-me")
    run_import(replay_folder(tmp_path / "more", 2, first=2))
    listed = run_import("--list")["imports"]
    assert [(each["import"], each["games"], each["as_me"]) for each in listed] == [
        (1, 3, True),
        (2, 1, False),
    ]
    assert sapper("import", "--undo", 1).out == "Took back import 1: 3 games of your own.\n"
    assert "no import 1" in sapper("import", "--undo", 1).err
    assert run_import("--undo")["import"] == 2
    assert list(home.glob("games/**/*.sapper")) == [file_of(home, own)]
    assert sapper("import", "--undo").status == 1
    assert counts(run_import(folder)) == (3, 0, 0)


def test_one_import_runs_at_a_time(sapper, folder, home):
    with Batches(home).locked():
        assert "another import is running" in sapper("import", folder).err
    assert not imported_files()


def test_a_data_folder_that_cannot_be_written_is_named(sapper, folder, home):
    home.mkdir()
    (home / "games").write_text("")
    outcome = sapper("import", folder)
    assert outcome.status == 1 and f"cannot write to {home}" in outcome.err


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT", "SIGTERM"])
def test_a_stopped_import_goes_on_with_nothing_lost_or_doubled(run_import, tmp_path, name):
    count, number = GAMES_AHEAD * core_count() + 2, getattr(signal, name)
    # Standard input stays open, so the import is still waiting for it when the signal comes.
    sources = [replay_folder(tmp_path / "replays", count), "-"]
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "app", "import", *sources],
        **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as run:
        deadline = time.monotonic() + 60
        while not imported_files() and time.monotonic() < deadline:
            time.sleep(0.01)
        assert any(scratch.iterdir())
        run.send_signal(number)
        assert run.wait(20) in (-number, 128 + number)
        assert run.stderr.read() == b""
    deadline = time.monotonic() + 10
    while any(scratch.iterdir()) and time.monotonic() < deadline:  # the readers outlive a kill by a moment
        time.sleep(0.01)
    assert not any(scratch.iterdir())
    [stopped] = run_import("--list")["imports"]
    assert stopped["games"] < count and not stopped["finished"]
    assert counts(run_import(*sources))[:2] == (count - stopped["games"], stopped["games"])
    assert [(each["games"], each["finished"]) for each in run_import("--list")["imports"]] == [(count, True)]
    assert len({game.events for game in imported()}) == count


def test_real_replays_keep_their_date_and_path_in_under_100_kb(run_import, career):
    pytest.importorskip("ms_toollib")
    rows = list(csv.DictReader((career / "expected.csv").read_text(encoding="utf-8").splitlines()))[::8]
    assert counts(run_import(*(career / row["file"] for row in rows))) == (len(rows), 0, 0)
    found = {(f"{game.when:%Y-%m-%d}", f"{game.track.path:.1f}") for game in imported()}
    assert found == {(row["date"], row["path"]) for row in rows}
    assert max(path.stat().st_size for path in imported_files()) < 100_000


def test_another_programs_conversion_of_a_replay_is_the_same_game(run_import, samples):
    pytest.importorskip("ms_toollib")
    assert counts(run_import(samples / "beginner-1.avf", samples / "beginner-1.rawvf")) == (1, 1, 0)


def test_a_win_that_a_skipped_line_would_turn_into_an_unfinished_game_is_refused(sapper, tmp_path):
    (path,) = replay_folder(tmp_path / "replays", 1).iterdir()
    lines = [line for line in path.read_text().splitlines() if not line.startswith(("Time", "Status"))]
    path.write_text("\n".join([*lines[:-1], lines[-1].replace(" lr ", " lx ")]))
    run = sapper("import", path)
    assert (run.status, imported_files()) == (1, [])
    assert f"line {len(lines)}: " in run.out + run.err
    assert "is not understood" in sapper("review", path).err


def test_an_import_indexes_its_games_as_a_rebuild_would_without_reading_them_back(
    sapper, folder, home, monkeypatch
):
    (folder / "mouse.rawvf").write_text(rawvf_writer.write(pointed("1A!", "1H", "1F!")))
    with monkeypatch.context() as patch:
        patch.setattr(refresh, "_load", lambda *_: pytest.fail("a record was read back"))
        sapper("import", folder, "--as-me")
        imported_rows = History(home, print).find().games
    (home / INDEX_FILE).unlink()
    assert History(home, print).find().games == imported_rows
    assert 9 in [game.path_cells for game in imported_rows]


@pytest.mark.parametrize(("games", "processes"), [(4, 1), (6, 2), (11, 3)])
def test_a_process_is_started_for_every_four_games_up_to_the_cores(
    run_import, tmp_path, monkeypatch, games, processes
):
    used = set()
    run = Worker.run
    monkeypatch.setattr(Worker, "run", lambda worker, *job: used.add(worker) or run(worker, *job))
    monkeypatch.setattr("app.store.imports.importing.core_count", lambda: 3)
    assert counts(run_import(replay_folder(tmp_path / "replays", games))) == (games, 0, 0)
    assert len(used) == processes
