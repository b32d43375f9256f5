"""Loading from paths, pipes and IDs, and the child process that reads binary replays."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from textual.app import App

from app.store.sources import loading, toollib, worker
from app.store.sources.loading import load
from core.errors import SapperError
from core.formats.binary_replays import has_question_marks
from core.formats.tatham import game_id
from core.grid import Cell
from core.layout import Layout
from core.moves import Flag, Reveal
from tests.support.formats import avf, evf, evfs, raw_replay

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and devices")


@pytest.fixture
def replay(tmp_path):
    pytest.importorskip("ms_toollib")
    path = tmp_path / "game"
    path.write_bytes(evf())
    return path


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts other code in the library's place, for the child process."""

    def install(code):
        (tmp_path / "ms_toollib.py").write_text(code)
        monkeypatch.syspath_prepend(tmp_path)

    return install


def failure(source, **choices):
    with pytest.raises(SapperError) as refused:
        load(str(source), **choices)
    return str(refused.value)


def test_a_path_may_start_from_home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "board").write_text("*..")
    assert load("~/board").layout == Layout(["*.."])


@pytest.mark.parametrize("rows", [["*."], ["*", "."], ["*" + "." * 99] * 100])
def test_any_id_that_sapper_makes_can_be_the_source(rows):
    assert load(game_id(Layout(rows), Cell(0, 0))).layout == Layout(rows)


def test_failures_name_the_source_and_the_cause(tmp_path):
    assert failure(tmp_path / "lost") == f"{tmp_path / 'lost'}: no such file or directory"
    assert failure(tmp_path) == f"{tmp_path}: it is a folder, not a file"
    assert failure("a\0\x1b\n") == "a???: that is not a file name"
    assert failure("5x5:m91b71c8", mines=5) == "5x5:m91b71c8: --mines is 5, but this layout has 4"


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(loading.MAX_BYTES + 1)
    assert "larger than the limit of 64 MB" in failure(tmp_path / "huge")


@posix_only
def test_a_device_is_refused():
    assert "it is a device" in failure(os.devnull)


@posix_only
def test_a_named_pipe_is_read_but_not_waited_on_for_ever(tmp_path, monkeypatch):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=pipe.write_text, args=["*.."])
    writer.start()
    assert load(str(pipe)).layout == Layout(["*.."])
    writer.join()
    monkeypatch.setattr(loading, "PIPE_SECONDS", 0.05)
    assert "the pipe did not end" in failure(pipe)


def test_endless_input_is_refused(monkeypatch):
    with subprocess.Popen(
        [sys.executable, "-c", "while 1: print('*.' * 9999)"], stdout=subprocess.PIPE, text=True
    ) as source:
        monkeypatch.setattr(sys, "stdin", source.stdout)
        try:
            assert failure("-") == "standard input: it is larger than the limit of 64 MB"
        finally:
            source.kill()


def test_a_binary_replay_becomes_a_record(replay):
    document = load(str(replay))
    record = document.record
    assert (document.format, document.layout, record.player) == ("evf", Layout([".*."]), "Ann")
    assert record.events == ((0, Reveal(Cell(0, 0))), (460, Flag(Cell(0, 1))), (1500, Reveal(Cell(0, 2))))
    events = raw_replay(replay).events
    assert [event.kind for event in events] == ["press", "release"] * 3


async def test_a_binary_replay_loads_from_a_worker_of_a_running_screen(replay):
    app = App()
    async with app.run_test():
        document = await app.run_worker(lambda: load(str(replay)), thread=True).wait()
    assert document.record.play().snapshot.state == "won"


def test_a_game_of_a_set_is_picked_by_its_number(replay):
    replay.write_bytes(evfs(evf(), evf().replace(b"Maker", b"Other")))
    assert failure(replay).endswith("it holds 2 games: pick one with --board, from 1 to 2")
    assert [load(str(replay), board=number).record.program for number in (1, 2)] == ["Maker", "Other"]
    replay.write_bytes(evfs(evf()))
    assert load(str(replay)).record.program == "Maker"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jürgen Müller", "cp1252"),
        ("José", "cp1252"),
        ("王小明", "gbk"),
        ("鲸", "gbk"),
        ("Li明华", "gbk"),
        ("Jürgen 王", "utf-8"),
    ],
)
def test_a_name_is_read_in_the_encoding_that_it_has(replay, name, encoding):
    replay.write_bytes(avf(name.encode(encoding)))
    assert load(str(replay)).record.player == name


@posix_only
def test_a_replay_is_read_where_no_file_can_be_written(replay):
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-m", "app", "info", replay]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.stderr, "EVF replay" in run.stdout) == ("", True)


def test_a_python_that_is_gone_is_not_taken_for_a_missing_replay(replay, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(replay.with_name("python")))
    assert f"cannot start {sys.executable}" in failure(replay)


def test_the_child_imports_nothing_from_the_current_folder(replay, monkeypatch):
    for module in ("ms_toollib", "json", "app", "core"):
        replay.with_name(f"{module}.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(replay.parent)
    monkeypatch.setenv("PYTHONPATH", ".")
    assert load(replay.name).format == "evf"


def test_a_file_that_aborts_the_library_is_refused_and_leaves_no_litter(replay, monkeypatch):
    monkeypatch.chdir(replay.parent)
    monkeypatch.setattr(tempfile, "tempdir", str(replay.parent))
    replay.write_bytes(evf()[:-5])
    assert "cannot be read as an EVF replay: it is cut off" in failure(replay)
    assert list(replay.parent.iterdir()) == [replay]
    assert not Path(toollib.__file__).with_name("crash.log").exists()


@pytest.mark.parametrize(
    ("mark", "text", "installer"),
    [
        ("uv-receipt.toml", "", "uv tool install"),
        ("pipx_metadata.json", "", "pipx install --force"),
        ("pyvenv.cfg", "home = /usr/bin\nuv = 0.9.0\n", "uv pip install -e"),
        ("pyvenv.cfg", "home = /usr/bin\n", "pip install"),
        ("no environment", "", "pip install"),
    ],
)
def test_without_the_extra_it_says_how_to_install_it(replay, stand_in, monkeypatch, mark, text, installer):
    stand_in("raise ModuleNotFoundError(name='ms_toollib')")
    replay.with_name(mark).write_text(text)
    monkeypatch.setattr(sys, "prefix", str(replay.parent))
    assert f'run {installer} ".[replays]" in a copy' in failure(replay)


@pytest.mark.parametrize("error", ["ImportError", "OSError", "ModuleNotFoundError"])
def test_a_library_that_fails_to_load_is_reported_with_its_cause(replay, stand_in, error):
    stand_in(f"raise {error}('libm.so.6: version not found')")
    assert failure(replay).endswith(f"which fails to load: {error}: libm.so.6: version not found")


def test_a_library_that_hangs_is_stopped(replay, stand_in, monkeypatch):
    stand_in("import time; time.sleep(60)")
    monkeypatch.setattr(worker, "SECONDS", 0.2)
    assert "was not read within" in failure(replay)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("new.mvf", b"\x11Minesweeper Clone\x092004-2007" + bytes(99), "only the MVF replays of"),
        ("old.mvf", bytes([8, 8, 0, 1, 1, 1]) + bytes(99), "only the MVF replays of"),
        ("long", b"*rmv" + bytes(4 * 2**20), "limit of 4 MB"),
        ("empty.avf", b"", "it is empty"),
        ("text.avf", b"hello\n", "no board or replay"),
    ],
    ids=["new", "old", "long", "empty", "text"],
)
def test_plainly_unreadable_replays_are_refused_with_their_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in failure(tmp_path / name)


@pytest.mark.parametrize(
    ("format", "before", "off", "on", "after"),
    [
        ("avf", b"4\0\0\0\0\3" + bytes(30), b"\x7f", b"\x11", b"8[0|"),
        ("rmv", b"*rmv\0\1" + bytes(4) + b"\0\1" * 5 + bytes(8) + b"12345", b"\0", b"\1", b"\1"),
        ("rmv", b"*rmv\0\2" + bytes(6) + b"\0\1" * 5 + bytes(8) + b"1234", b"\0", b"\1", b"\1"),
        ("mvf", b"\1" * 96, b"\0", b"\1", b"\1"),
    ],
)
def test_the_question_mark_switch_is_read_from_the_header(format, before, off, on, after):
    assert [has_question_marks(format, before + switch + after) for switch in (off, on)] == [False, True]
