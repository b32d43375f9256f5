"""Folders of replays, for the tests of importing."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

from app.store.disk import data_folder
from core.formats import rawvf_writer
from tests.support.saved_games import WIN, record


def replay_folder(folder, count=3, *, first=0, player="Ann", program=""):
    """Write so many different wins as RAWVF."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(first, first + count):
        game = replace(record(WIN, pace=1000 + 50 * number, minute=number), player=player, program=program)
        (folder / f"{number:03}.rawvf").write_text(rawvf_writer.write(game), encoding="utf-8")
    return folder


def as_release_1_1_left_it(folder):
    """Give an import's folder the label that 1.1.0 wrote, in place of its log."""
    (log,) = folder.glob("*.jsonl")
    label = json.loads(log.read_text().splitlines()[0])
    (folder / "import.json").write_text(json.dumps(label | {"finished": True}, indent=2))
    log.unlink()
    shutil.rmtree(folder.parent / "seen", ignore_errors=True)


def imported_files():
    return sorted(data_folder().glob("games/imported/[0-9]*/*.sapper"))
