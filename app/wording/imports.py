"""An import's progress and outcome, as the command and the screen both tell them."""

from app.store.imports.batches import Batch
from app.store.imports.finding import Refusal
from app.store.imports.importing import Import
from app.store.sources.names import name_of
from app.wording.numbers import counted, listed


def progress(work: Import) -> str:
    if work.stage == "searching":
        return f"Searching: {counted(work.found, 'file')} found"
    if work.stage == "reading":
        return f"Importing: {work.read:,} of {counted(work.found, 'file')}"
    return "Bringing the history up to date"


def outcome(work: Import) -> list[str]:
    lines = []
    if work.imported:
        whose = "as your own" if work.as_me else "under their players' names"
        lines.append(f"Imported {counted(work.imported, 'game')}, {whose}.")
    elif work.found:
        lines.append("Imported no games.")
    if work.duplicates:
        lines.append(f"Skipped {counted(work.duplicates, 'game')} that the history has already.")
    if work.refused:
        lines.append(f"Could not read {counted(len(work.refused), 'file')}.")
    if work.other_files:
        lines.append(f"Passed over {counted(work.other_files, 'file')} with no replay.")
    if work.stage in ("searching", "reading"):
        lines.append("Stopped. The same import again will do the rest.")
    elif not work.found:
        lines.insert(0, "Found no replays.")
    return lines


def refusal(refused: Refusal) -> str:
    return f"{name_of(refused.path)}: {refused.reason}"


def entry(batch: Batch) -> str:
    """Return an import's line in a list."""
    day = f"{batch.date.astimezone():%Y-%m-%d}" if batch.date else ""
    sources = listed([name_of(source) for source in batch.sources], most=2) if batch.sources else ""
    return "  ".join(filter(None, (f"{batch.number:>2}", day, _contents(batch), sources)))


def taken_back(batch: Batch) -> str:
    return f"Took back import {batch.number}: {_contents(batch)}."


def _contents(batch: Batch) -> str:
    whose = " of your own" if batch.as_me else ""
    return f"{counted(batch.games, 'game')}{whose}{'' if batch.finished else ', stopped part-way'}"
