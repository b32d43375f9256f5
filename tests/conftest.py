import gc
import io
import itertools
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pytest
from hypothesis import settings

from app.cli import main
from app.tui.terminal.known_terminals import KNOWN_TERMINALS

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# Screens make objects so fast that at Python's own threshold of 700, collecting takes a quarter of the run.
OBJECTS_BETWEEN_COLLECTIONS = 500_000

_folder_numbers = itertools.count()


def pytest_configure(config):
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.dont_write_bytecode:
        _keep_bytecode_for_this_run(config)


def _keep_bytecode_for_this_run(config):
    """Let workers and subprocesses share a temporary cache, or each would compile all that it imports."""
    folder = TemporaryDirectory(prefix="sapper-bytecode-")
    config.add_cleanup(folder.cleanup)
    os.environ["PYTHONPYCACHEPREFIX"] = folder.name
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """Add a worker to one for each core, to use the time in which tests wait for a timer or a terminal."""
    workers = yield
    return workers if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else workers + 1


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last to the end, so no collection need look at them


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def _new_folder(tmp_path_factory, name):
    """Return an empty folder. To number one itself, pytest would list all the thousands before it."""
    return tmp_path_factory.mktemp(f"{name}{next(_folder_numbers)}", numbered=False)


@pytest.fixture
def tmp_path(tmp_path_factory):
    return _new_folder(tmp_path_factory, "test")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real preferences and history, and from the terminal that runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SAPPER_HOME", str(folder))
    fallbacks = (terminal.fallback_variable[0] for terminal in KNOWN_TERMINALS)
    for variable in ("NO_COLOR", "LC_ALL", "STY", "TERM_PROGRAM", "XTERM_VERSION", *fallbacks):
        monkeypatch.delenv(variable, raising=False)
    if sys.platform == "win32":  # there Rich asks the console for its colours, and not the variables
        monkeypatch.setattr("rich.console.WINDOWS", False)
    return folder


@pytest.fixture(autouse=True)
def working_directory(tmp_path_factory, monkeypatch):
    """Keeps a file that is exported under a bare name out of the project's tree."""
    monkeypatch.chdir(_new_folder(tmp_path_factory, "working"))


@pytest.fixture
def sapper(capsys, monkeypatch):
    """Runs a command in this process: `sapper("info", path, stdin="...")`."""

    def run(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="\n"))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def samples():
    """The folder of other programs' public files, which are not part of this project."""
    folder = Path(os.environ.get("SAPPER_SAMPLES", ""))
    if not (folder / "expected.json").is_file():
        pytest.skip("SAPPER_SAMPLES does not name a folder of public samples")
    return folder


@pytest.fixture
def long_career():
    """The folder of the same player's long career, which is not part of this project."""
    folder = Path(os.environ.get("SAPPER_LONG_CAREER", ""))
    if not (folder / "expert.tar.xz").is_file():
        pytest.skip("SAPPER_LONG_CAREER does not name the folder of a long career")
    pytest.importorskip("ms_toollib")
    return folder


@pytest.fixture
def career():
    """The folder of one player's public replays, which are not part of this project."""
    folder = Path(os.environ.get("SAPPER_CAREER", ""))
    if not (folder / "expected.csv").is_file():
        pytest.skip("SAPPER_CAREER does not name a folder of public replays")
    pytest.importorskip("ms_toollib")
    return folder
