"""An import's progress and outcome, as the command and the screen both tell them."""

from app.store.imports.batches import Batch, UndoneImport
from app.store.imports.finding import Refusal
from app.store.imports.importing import ImportRun
from app.store.sources.names import name_of
from app.wording.numbers import counted, listed
from app.wording.time_left import TimeLeft


def progress(work: ImportRun, time_left: TimeLeft) -> str:
    """Return one line on how far an import has come."""
    if work.stage == "searching":
        return f"Searching: {counted(work.found, 'file')} found"
    if work.stage == "reading":
        return time_left.progress("Importing", work.read, work.found, "file")
    if work.to_index:
        return time_left.progress("Reading your games", work.indexed, work.to_index, "record")
    return "Bringing the history up to date"


def outcome(work: ImportRun) -> list[str]:
    """Return the lines that sum up an import, whether it finished or was stopped."""
    lines = []
    if work.imported:
        whose = "as your own" if work.as_me else "under their players' names"
        lines.append(f"Imported {counted(work.imported, 'game')}, {whose}.")
    elif work.found and not work.corrected:
        lines.append("Imported no games.")
    if work.replaced_in:
        lines.append(f"Corrected {counted(work.corrected, 'game')} that an older Sapper read wrongly.")
        lines.append(f"The old records are in {name_of(work.replaced_in)}")
    if work.duplicates:
        lines.append(f"Skipped {counted(work.duplicates, 'game')} that the history has already.")
    if work.refused:
        files = {refused.path for refused in work.refused}  # several games of one set may be refused
        lines.append(f"Could not read {counted(len(files), 'file')}.")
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
    return "  ".join(filter(None, (f"{batch.number:>2}", day, _contents(batch, batch.games), sources)))


def taken_back(result: UndoneImport) -> str:
    """Return the lines that sum up the undoing of an import, as one text."""
    lines = [f"Took back import {result.batch.number}: {_contents(result.batch, result.games)}."]
    if result.kept:
        lines.append(
            f"Kept {counted(result.kept, 'game')} that changed since, or that another import added too."
        )
    if result.moved_to:
        lines.append(
            "An older Sapper made this import and kept no list of its games, so nothing was deleted."
        )
        lines.append(f"The games are now in {name_of(result.moved_to)}")
    return "\n".join(lines)


def _contents(batch: Batch, games: int) -> str:
    """Return a phrase such as "3 games of your own, stopped part-way"."""
    whose = " of your own" if batch.as_me else ""
    return f"{counted(games, 'game')}{whose}{'' if batch.finished else ', stopped part-way'}"
