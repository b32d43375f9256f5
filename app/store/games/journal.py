"""Saving one game as it goes, in a folder that other programs may sync, copy and merge meanwhile."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.store.disk import FileChanged, replace_file
from app.store.games.claims import Claims
from app.store.games.copies import Copy, compare
from app.store.games.game_files import GameFiles, new_id
from app.store.games.growing_file import GrowingFile
from app.store.games.last_ending import note_ending
from app.store.games.locks import Lock
from core.formats import sapper, sapper_track
from core.layout import Layout
from core.records.record import HELP_NOTES, Event, Note, Record
from core.records.track import Sample

KEPT_BOTH = "this game's file was replaced by a different one, so both games are kept"

# What looking at a game can add to it. Every version of the format has these.
_NOTES_OF_A_LOOK = (Note.PAUSE, Note.RESUME, Note.RECOVER, *HELP_NOTES)


class Journal:
    """Keeps a record's whole text, and writes to the game's file what the file lacks.

    A write that fails or stops half-way leaves a cut record, which opens, and the next write goes on from
    there. Each write first checks that the file is still as the last one left it.
    """

    def __init__(
        self,
        data_folder: Path,
        failed: Callable[[OSError], None],
        warn: Callable[[str], None],
        record: Record,
        game_id: str,
        *,
        found: bytes = b"",
        lock: Lock | None = None,
    ) -> None:
        """`found` is what the game's file holds, if it has one."""
        self.game_id = game_id
        self.ended = False
        self._data_folder = data_folder
        self._files = GameFiles(data_folder)
        self._claims = Claims(data_folder)
        self._failed = failed
        self._warn = warn
        self._record = record
        self._found = found
        self._lock = lock
        self._text = bytearray(found)
        self._takes_moves = False  # whether the text is whole, and in today's version of the format
        self._has_layout = record.layout is not None
        self._first_text = b""  # what the first append will begin with, if that was spelt out beforehand
        self._file: GrowingFile | None = None
        self._has_appended = False
        self._has_new_marks = False
        self._is_the_one_to_resume = False

    def append(self, event: Event, layout: Layout | None, samples: Sequence[Sample] = ()) -> None:
        """Save an event, the pointer's way to it, and the first layout if it is new. Never raises."""
        lines = sapper_track.write(samples) + sapper.event_line(event)
        self._append(lines, layout, as_found=not self._takes_moves and self._can_add_as_found(event, samples))

    def append_pencil(self, line: str, layout: Layout | None) -> None:
        """Save a change to the pencil marks. Never raises."""
        self._has_new_marks = True
        self._append(line, layout, as_found=False)

    def _append(self, lines: str, layout: Layout | None, *, as_found: bool) -> None:
        if self.ended:
            return
        if not self._takes_moves and not as_found:
            self._text[: len(self._found)] = self._first_text or self._text_so_far(layout)
            self._takes_moves = True
            self._close_file()  # the file may no longer be a beginning of the text
        if layout is not None and not self._has_layout:
            self._text += sapper.layout_lines(layout).encode()
            self._has_layout = True
        self._text += lines.encode()
        self._has_appended = True
        self._save()

    @property
    def contents(self) -> bytes:
        """What the file should hold."""
        return bytes(self._text)

    def spell_out(self) -> None:
        """Do now what would make the first append slow in a game that has many moves already."""
        if self._record.events:
            self._first_text = self._text_so_far(None)

    def note_ending(self) -> None:
        note_ending(self._data_folder, self.game_id)

    def give_way_to_earlier_try(self) -> bool:
        """Make a daily game practice, if another Sapper has begun its board. Call it before any append."""
        if self._text:  # it was saved with only pencil marks, so the try that would be found is its own
            return False
        if is_later := self._files.has_daily_try(self._record):
            self._record = replace(self._record, origin="practice")
        return is_later

    def is_saved(self) -> bool:
        """Try again to write what the file lacks, and say whether every move is now on the disk."""
        return self.ended or not self._needs_saving() or self._save()

    def leave(self) -> None:
        """Stop saving because the program quits. The next start resumes the game if it is unfinished."""
        if lock := self._end():
            self._claims.leave(self.game_id, lock)

    def close(self) -> None:
        """Stop saving because another game takes this one's place. It will not be resumed."""
        if lock := self._end():
            self._claims.drop(self.game_id, lock)

    def _can_add_as_found(self, event: Event, samples: Sequence[Sample]) -> bool:
        """Say whether the event can follow the text that was found, whatever its version and line ends."""
        if event.action not in _NOTES_OF_A_LOOK or samples or not self._record.events:
            return False
        last_event = sapper.event_line(self._record.events[-1]).encode().rstrip()
        end_of_track = b";"
        return self._found.endswith(b"\n") and self._found.rstrip().endswith((last_event, end_of_track))

    def _text_so_far(self, layout: Layout | None) -> bytes:
        record = self._record
        header = sapper.header_lines(record)
        version_line = header.splitlines(keepends=True)[0]
        if self._found.startswith(version_line.encode()) and record.events:
            last_line = sapper.event_line(record.events[-1]).encode()
            if self._found.endswith(last_line):  # the file is whole, so it can simply be appended to
                return self._found
        layout = record.layout or layout
        self._has_layout = layout is not None
        return (header + sapper.body_lines(replace(record, layout=layout))).encode()

    def _needs_saving(self) -> bool:
        """A game that was only opened needs it too, if something else has been put in its file's place."""
        if self._has_appended:
            return True
        if not self._found or self._files.status(self.game_id) is None:
            return False
        return not self._files.holds(self.game_id, self._found)

    def _save(self) -> bool:
        """Return whether every move is on the disk."""
        try:
            self._file = self._file or self._open()
            while self._file and not self._file.is_unchanged(self._text):
                self._close_file()
                self._file = self._open()
            if self._file:
                self._file.catch_up(self._text)
            if not self._is_the_one_to_resume:  # only a game that has been saved takes the last one's place
                self._is_the_one_to_resume = True
                self._claims.drop_left()
        except OSError as error:
            self._failed(error)
            return False
        return True

    def _open(self) -> GrowingFile | None:
        """Return a file that holds a beginning of the text, or None if the file has every move already."""
        while True:
            # A game that was reopened on a failing disk got no lock, so another Sapper may have it now.
            self._lock = self._lock or self._claims.take(self.game_id)
            if self._lock is None:
                self._move_to_new_id()
                continue
            path = self._files.path(self.game_id)
            if not os.path.lexists(path):
                return GrowingFile.create(path)
            on_disk = b""
            if self._files.status(self.game_id):
                on_disk = path.read_bytes()
            match self._compare(on_disk):
                case Copy.BEGINNING:
                    return GrowingFile.open(path, len(on_disk))
                case Copy.BEHIND:
                    with suppress(FileChanged):
                        replace_file(path, bytes(self._text), expected=on_disk)
                        return GrowingFile.open(path, len(self._text))
                case Copy.UP_TO_DATE:
                    return None
                case Copy.DIFFERENT:
                    self._move_to_new_id()
                    self._warn(KEPT_BOTH)

    def _compare(self, on_disk: bytes) -> Copy:
        if on_disk and on_disk == self._found and not self._text.startswith(on_disk):
            return Copy.BEHIND  # it is cut or in an earlier version, and needs no second reading
        return compare(on_disk, bytes(self._text), has_new_marks=self._has_new_marks)

    def _move_to_new_id(self) -> None:
        if self._lock:
            self._claims.drop(self.game_id, self._lock)
            self._lock = None
        self.game_id = new_id(self._record.date)

    def _end(self) -> Lock | None:
        if not self.is_saved() and self._file:
            header = sapper.header_lines(self._record).encode()
            if self._file.is_new and self._file.size < len(header):
                with suppress(OSError):  # a full disk let in no game, only a stump to be warned about later
                    self._delete_stump(self._file)
        self.ended = True
        self._close_file()
        lock = self._lock
        self._lock = None
        return lock

    def _delete_stump(self, file: GrowingFile) -> None:
        is_ours = file.is_unchanged(self._text)
        self._close_file()
        if is_ours:
            file.path.unlink()

    def _close_file(self) -> None:
        file = self._file
        self._file = None
        try:
            if file:
                file.close()
        except OSError as error:  # a network disk may report a failed write only now
            self._failed(error)
