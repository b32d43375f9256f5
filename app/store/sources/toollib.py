"""Binary replays, read by ms_toollib in a process of its own, since a bad file makes it abort."""

import operator
import re
from contextlib import closing
from typing import Any

from app.store.sources.encoding import decode
from app.store.sources.worker import Worker, damaged
from core.formats import dates
from core.formats.binary_replays import ON_LOCAL_TIME, has_question_marks
from core.formats.modes import numbered_mode
from core.formats.replay import Replay, button_events, cell_at
from core.layout import Layout

# Without this the name cannot be Western, and chardet would misjudge some very short Chinese ones.
_ACCENT_IN_WORD = re.compile(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][A-Za-z]")


def read_replay(format: str, data: bytes) -> Replay:
    """Return the replay in a binary file. Raises `SapperError` if it is damaged or the library is missing."""
    return replay_of(format, data, _run_child(format, data))


def replay_of(format: str, data: bytes, parsed: dict[str, Any]) -> Replay:
    """Return the replay, given what `toollib_child.parse` made of the data."""
    layout = Layout(parsed["rows"])
    size = parsed["cell_size"]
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
        player=_player(parsed["player"], data),
        program=parsed["program"],
        date=date.replace(tzinfo=None) if date and format in ON_LOCAL_TIME else date,
        mode=numbered_mode(parsed["mode"], helped=parsed["helped"]),
        says_won=parsed["won"],
    )


def _run_child(format: str, data: bytes) -> Any:
    with closing(Worker()) as worker:
        return worker.run(operator.call, format, data)


def _player(name: str, data: bytes) -> str:
    """Return the name decoded afresh if the library took it for GB18030, as it takes many Western names."""
    guessed_from = name.encode("gb18030")
    if name.encode() in data or guessed_from not in data or not _ACCENT_IN_WORD.search(guessed_from):
        return name
    return decode(guessed_from)
