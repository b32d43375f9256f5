"""What cmd, PowerShell and Windows pipes do differently. The tests with a child process need no mock."""

import errno
import io
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from app.cli import main
from core.formats import rawvf_writer
from tests.support import ROOT
from tests.support.replays import replay_folder
from tests.support.saved_games import WIN, record

SAPPER = [sys.executable, "-m", "app"]
NAME = "Саша 扫雷"


@pytest.fixture
def replay(tmp_path):
    path = tmp_path / "game.rawvf"
    path.write_text(rawvf_writer.write(replace(record(WIN), player=NAME)), encoding="utf-8")
    return str(path)


@pytest.fixture
def as_on_windows(monkeypatch):
    """Only the command's entry point is told so, as the rest would look for Windows' own modules."""

    class WindowsSys:
        platform = "win32"

        def __getattr__(self, name):
            return getattr(sys, name)

    monkeypatch.setattr("app.cli.sys", WindowsSys())
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)


def redirect(monkeypatch, stream_name, data=b""):
    stream = io.TextIOWrapper(io.BytesIO(data), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, stream_name, stream)
    return stream


def written_to(stream):
    return stream.buffer.getvalue().decode()


def test_redirected_output_and_errors_are_utf_8(as_on_windows, monkeypatch, replay):
    output = redirect(monkeypatch, "stdout")
    errors = redirect(monkeypatch, "stderr")
    main(["info", replay])
    main(["info", NAME])
    assert NAME in written_to(output)
    assert NAME in written_to(errors)


def test_piped_moves_are_utf_8(as_on_windows, monkeypatch):
    def answer_to(moves):
        redirect(monkeypatch, "stdin", moves.encode())
        output = redirect(monkeypatch, "stdout")
        main(["--text", "--seed", "1"])
        return written_to(output)

    assert answer_to("\ufeff\N{MINUS SIGN}1A\n") == answer_to("-1A\n")


def test_a_chosen_encoding_is_kept(as_on_windows, monkeypatch, replay):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    output = redirect(monkeypatch, "stdout")
    main(["info", replay])
    assert "???? ??" in written_to(output)


def test_a_real_pipe_gets_a_name_whole(replay):
    assert NAME.encode() in subprocess.check_output([*SAPPER, "info", replay], cwd=ROOT)


@pytest.mark.parametrize(
    ("to_a_pipe", "file_name", "status"), [(True, None, 0), (True, "a?b", 1), (False, None, 1)]
)
def test_invalid_argument_is_a_quiet_end_only_from_a_pipe(
    as_on_windows, monkeypatch, tmp_path, to_a_pipe, file_name, status
):
    def fail(_options):
        raise OSError(errno.EINVAL, "Invalid argument", file_name)

    monkeypatch.setattr("app.cli.commands.generate.run", fail)
    errors = redirect(monkeypatch, "stderr")
    read_end, write_end = os.pipe()
    os.close(read_end)
    with os.fdopen(write_end, "w") as pipe, (tmp_path / "boards").open("w") as file:
        monkeypatch.setattr(sys, "stdout", pipe if to_a_pipe else file)
        assert main(["generate"]) == status
    assert ("Invalid argument" in written_to(errors)) == bool(status)


def test_a_real_pipe_that_is_closed_early_ends_the_command_quietly():
    command = [*SAPPER, "generate", "--seed", "1", "--count", "100000"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize(("pattern", "games"), [("*.rawvf", 3), ("00?.rawvf", 3), ("*1.*", 1), ("../*", 3)])
def test_import_expands_wildcards(sapper, tmp_path, pattern, games):
    folder = replay_folder(tmp_path / "replays" / "[2019]")
    answer = json.loads(sapper("import", folder / pattern, "--json").out)
    assert (answer["imported"], answer["refused"]) == (games, [])


def test_a_wildcard_that_matches_nothing_is_named(sapper):
    outcome = sapper("import", "*.avf")
    assert (outcome.status, "*.avf: no such file" in outcome.err) == (1, True)


@pytest.mark.skipif(sys.platform == "win32", reason="a name on Windows cannot hold a star")
def test_a_file_with_a_star_in_its_name_is_only_itself(sapper, tmp_path):
    folder = replay_folder(tmp_path / "replays")
    (folder / "000.rawvf").rename(folder / "*.rawvf")
    assert json.loads(sapper("import", folder / "*.rawvf", "--json").out)["imported"] == 1
