"""Binary replays, read by ms_toollib in a process of its own, since a bad file makes it abort."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from app.store.sources import toollib_child
from app.store.sources.names import printable
from core.errors import Malformed, SapperError
from core.formats import dates
from core.formats.binary_replays import ON_LOCAL_TIME, has_question_marks
from core.formats.modes import numbered_mode
from core.formats.replay import Replay, button_events, cell_at
from core.layout import Layout

SECONDS = 20

_LONGEST_FAILURE = 300
_CHILD = Path(toollib_child.__file__).absolute()


def read_replay(format: str, data: bytes) -> Replay:
    return replay_of(format, data, _run_child(format, data))


def replay_of(format: str, data: bytes, parsed: dict[str, Any]) -> Replay:
    """`parsed` is what `toollib_child.parse` made of the data."""
    layout, size = Layout(parsed["rows"]), parsed["cell_size"]
    if size < 1 or layout.mines != parsed["mines"]:
        raise damaged(format)
    coded = []
    for code, sample in parsed["buttons"]:
        at_ms, x, y = parsed["samples"][sample]
        coded.append((at_ms, code, cell_at(x, y, size, layout.grid), sample))
    date = dates.from_microseconds(parsed["started_us"])
    return Replay(
        layout=layout,
        events=tuple(button_events(coded)),
        samples=parsed["samples"],
        cell_size=size,
        question_marks=has_question_marks(format, data),
        player=parsed["player"],
        program=parsed["program"],
        date=date.replace(tzinfo=None) if date and format in ON_LOCAL_TIME else date,
        mode=numbered_mode(parsed["mode"], helped=parsed["helped"]),
    )


def _run_child(format: str, data: bytes) -> Any:
    # Every stream is a new pipe, as a running screen has replaced this process's own. The empty folder
    # keeps the player's files off the child's path, and takes the crash.log that an abort writes.
    command = [sys.executable, "-P", str(_CHILD), format]
    try:
        with TemporaryDirectory(prefix="sapper-", ignore_cleanup_errors=True) as folder:
            child = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, cwd=folder)
    except subprocess.TimeoutExpired:
        raise too_slow(format) from None
    if child.returncode == toollib_child.NO_LIBRARY:
        raise no_library(format, json.loads(child.stdout.splitlines()[-1]))
    if child.returncode != 0:
        raise damaged(format)
    return json.loads(child.stdout.splitlines()[-1])  # the library may print lines of its own first


def no_library(format: str, failure: str) -> SapperError:
    if failure:
        reason = printable(" ".join(failure.split())[:_LONGEST_FAILURE])
        return SapperError(f"{format.upper()} replays need ms_toollib, which fails to load: {reason}")
    return SapperError(
        f"{format.upper()} replays need the extra ms_toollib: "
        f'run {_installer(Path(sys.prefix))} ".[replays]" in a copy of Sapper\'s repository'
    )


def too_slow(format: str) -> Malformed:
    return Malformed(f"this {format.upper()} replay was not read within {SECONDS} seconds")


def _installer(environment: Path) -> str:
    """Return the install command of the tool that made this environment. Another would miss it."""
    if (environment / "uv-receipt.toml").exists():
        return "uv tool install"
    if (environment / "pipx_metadata.json").exists():
        return "pipx install --force"
    settings = environment / "pyvenv.cfg"
    if settings.exists() and b"\nuv = " in settings.read_bytes():  # it has no pip
        return "uv pip install -e"
    return "pip install"


def damaged(format: str) -> Malformed:
    return Malformed(f"it cannot be read as an {format.upper()} replay: it is cut off, damaged or too new")
