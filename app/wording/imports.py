"""An import's progress and outcome, as the command and the screen both tell them."""

from collections.abc import Sequence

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
        return time_left.progress("Importing", work.read, work.to_read, "file")
    if work.to_index:
        return time_left.progress("Reading your games", work.indexed, work.to_index, "record")
    return "Bringing the history up to date"


def outcome(work: ImportRun) -> list[str]:
    """Return the lines that sum up an import, whether it finished or was stopped."""
    is_stopped = work.stage in ("searching", "reading")
    lines = []
    if work.imported:
        lines.append(f"Imported {counted(work.imported, 'game')}, {_whose(work)}.")
    elif work.is_update:
        if work.folders and not is_stopped:
            lines.append(f"No new games in {_names(work.folders)}")
    elif work.found and not work.corrected:
        lines.append("Imported no games.")
    elif not work.found and not is_stopped:
        lines.append("Found no replays.")
    if work.replaced_in:
        lines.append(f"Corrected {counted(work.corrected, 'game')} that an older Sapper read wrongly.")
        lines.append(f"The old records are in {name_of(work.replaced_in)}")
    if work.duplicates and not work.is_update:
        lines.append(f"Skipped {counted(work.duplicates, 'game')} already in the history.")
    if work.removed:
        lines.append(f"Left out {counted(work.removed, 'game')} that you deleted or took back.")
    if work.unfinished_files:
        lines.append(f"Left {counted(work.unfinished_files, 'file')} for next time: still being saved?")
    if work.refused:
        files = {refused.path for refused in work.refused}  # several games of one set may be refused
        lines.append(f"Could not read {counted(len(files), 'file')}.")
    if work.refused_before:
        lines.append(f"Still cannot read {counted(work.refused_before, 'file')} from before.")
    if work.other_files and not work.is_update:
        lines.append(f"Ignored {counted(work.other_files, 'file')} with no replay.")
    if work.missing_folders:
        lines.append(f"Not on this computer now: {_names(work.missing_folders)}")
    if is_stopped:
        lines.append("Stopped. Import again to do the rest.")
    return lines


def _whose(work: ImportRun) -> str:
    if work.imported_as_me == work.imported:
        return "as your own"
    if work.imported_as_me:
        return f"{work.imported_as_me:,} of them as your own"
    return "under their players' names"


def _names(paths: Sequence[str]) -> str:
    return listed([name_of(path) for path in paths], most=3)


def refusal(refused: Refusal) -> str:
    return f"{name_of(refused.path)}: {refused.reason}"


def entry(batch: Batch) -> str:
    """Return an import's line in a list."""
    day = f"{batch.date.astimezone():%Y-%m-%d}" if batch.date else ""
    sources = listed([name_of(source) for source in batch.sources], most=2) if batch.sources else ""
    if batch.is_update:
        sources = f"new in {sources}"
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
    stopped = "" if batch.finished else ", stopped part-way"
    return f"{counted(games, 'game')}{whose}{stopped}"
