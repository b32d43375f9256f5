"""Saving one game as it goes, in a folder that other programs may sync, copy and merge meanwhile."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.store.disk import FileChanged, replace_file
from app.store.games.claims import Claims
from app.store.games.copies import CopyState, compare_copy
from app.store.games.game_files import BINARY, GameFiles, new_id
from app.store.games.last_ending import note_ending
from app.store.games.locks import Lock
from core.formats import sapper, sapper_track
from core.layout import Layout
from core.records.record import HELP_NOTES, Event, Note, Record
from core.records.track import Sample

KEPT_BOTH = "this game's file was replaced by a different one, so both games are kept"

# What looking at a game can add to it. Every version of the format has these.
_VIEWING_NOTES = (Note.PAUSE, Note.RESUME, Note.RECOVER, *HELP_NOTES)

_APPEND = os.O_RDWR | os.O_APPEND | BINARY
_CHECKED_BYTES = 4096
_WRITTEN_BYTES = 2**16  # at a time, since each write takes a copy


def _extend(text: bytearray, lines: Iterable[str]) -> None:
    """Append the lines one by one, so that a layout of a million cells is never held twice."""
    for line in lines:
        text += line.encode()


class _AppendOnlyFile:
    """An open file that holds the first `size` bytes of a text. Every method may raise `OSError`."""

    def __init__(self, path: Path, descriptor: int, size: int, *, is_new: bool) -> None:
        self.path = path
        self.size = size
        self.is_new = is_new
        self._descriptor = descriptor
        self._identity = os.fstat(descriptor)

    @classmethod
    def create(cls, path: Path) -> "_AppendOnlyFile":
        path.parent.mkdir(parents=True, exist_ok=True)
        return cls(path, os.open(path, _APPEND | os.O_CREAT | os.O_EXCL, 0o666), 0, is_new=True)

    @classmethod
    def open(cls, path: Path, size: int) -> "_AppendOnlyFile":
        return cls(path, os.open(path, _APPEND), size, is_new=False)

    def is_unchanged(self, text: bytearray) -> bool:
        """Say whether the path still leads to this file, and the file still ends as it was left.

        A copy by rename changes the first, and a copy in place the second. The file's time would not do:
        it moves in steps of up to two seconds, and sync tools set it.
        """
        try:
            if not os.path.samestat(self._identity, self.path.stat()):
                return False
        except FileNotFoundError:
            return False
        start = max(self.size - _CHECKED_BYTES, 0)
        os.lseek(self._descriptor, start, os.SEEK_SET)
        return os.read(self._descriptor, _CHECKED_BYTES + 1) == text[start : self.size]

    def append_rest(self, text: bytearray) -> None:
        """Append the rest of the text."""
        while self.size < len(text):
            self.size += os.write(self._descriptor, text[self.size : self.size + _WRITTEN_BYTES])

    def close(self) -> None:
        os.close(self._descriptor)


class Journal:
    """Keeps a record's whole text, and writes to the game's file what the file lacks.

    A write that fails or stops half-way leaves a cut record, which opens, and the next write goes on from
    there. Each write first checks that the file is still as the last one left it.
    """

    def __init__(
        self,
        data_folder: Path,
        on_error: Callable[[OSError], None],
        warn: Callable[[str], None],
        record: Record,
        game_id: str,
        *,
        found: bytes = b"",
        lock: Lock | None = None,
    ) -> None:
        """`found` is what the game's file holds, if it has one. `on_error` is told of each failed write."""
        self.game_id = game_id
        self.ended = False
        self._data_folder = data_folder
        self._files = GameFiles(data_folder)
        self._claims = Claims(data_folder)
        self._on_error = on_error
        self._warn = warn
        self._record = record
        self._found = found
        self._lock = lock
        self._text = bytearray(found)
        self._is_current_format = False  # whether the text is whole, and in today's version of the format
        self._has_layout = record.layout is not None
        self._prepared_text = bytearray()  # what the first append will begin with, after `prepare_text`
        self._file: _AppendOnlyFile | None = None
        self._has_appended = False
        self._has_new_marks = False
        self._has_dropped_other_claims = False

    def append(self, event: Event, layout: Layout | None, samples: Sequence[Sample] = ()) -> None:
        """Save an event, the pointer's way to it, and the first layout if it is new. Never raises."""
        lines = sapper_track.write(samples) + sapper.event_line(event)
        without_upgrade = not self._is_current_format and self._can_append_without_upgrade(event, samples)
        self._append(lines, layout, without_upgrade=without_upgrade)

    def append_pencil(self, line: str, layout: Layout | None) -> None:
        """Save a change to the pencil marks. Never raises."""
        self._has_new_marks = True
        self._append(line, layout, without_upgrade=False)

    def _append(self, lines: str, layout: Layout | None, *, without_upgrade: bool) -> None:
        """Add lines to the text and save it, first rewriting an old text unless `without_upgrade`."""
        if self.ended:
            return
        if not self._is_current_format and not without_upgrade:
            appended = self._text[len(self._found) :]
            self._text = self._prepared_text or self._text_so_far(layout)
            self._text += appended
            self._is_current_format = True
            self._close_file()  # the file may no longer be a beginning of the text
        if layout is not None and not self._has_layout:
            _extend(self._text, sapper.layout_lines(layout))
            self._has_layout = True
        self._text += lines.encode()
        self._has_appended = True
        self._save()

    @property
    def contents(self) -> bytes:
        """What the file should hold."""
        return bytes(self._text)

    def prepare_text(self) -> None:
        """Serialise the moves so far ahead of time, or the first append to a long game would be slow."""
        if self._record.events:
            self._prepared_text = self._text_so_far(None)

    def note_ending(self) -> None:
        """Note that this game is the one that ended last."""
        note_ending(self._data_folder, self.game_id)

    def demote_if_daily_was_tried(self) -> bool:
        """Make a daily game practice if another Sapper has begun its board, and return whether so.

        Call this before any append.
        """
        if self._text:  # it was saved with only pencil marks, so the try that would be found is its own
            return False
        was_tried = self._files.has_daily_try(self._record)
        if was_tried:
            self._record = replace(self._record, origin="practice")
        return was_tried

    def is_saved(self) -> bool:
        """Try again to write what the file lacks, and say whether every move is now on the disk."""
        return self.ended or not self._needs_saving() or self._save()

    def is_outdated(self) -> bool:
        """Save the game, and say whether its file is a copy with all of its moves and perhaps more."""
        return self.is_saved() and not self._files.holds(self.game_id, self.contents)

    def leave(self) -> None:
        """Stop saving because the program quits. The next start resumes the game if it is unfinished."""
        if lock := self._end():
            self._claims.leave(self.game_id, lock)

    def close(self) -> None:
        """Stop saving because another game takes this one's place. It will not be resumed."""
        if lock := self._end():
            self._claims.drop(self.game_id, lock)

    def _can_append_without_upgrade(self, event: Event, samples: Sequence[Sample]) -> bool:
        """Say whether the event can follow the text that was found, whatever its version and line ends."""
        if event.action not in _VIEWING_NOTES or samples or not self._record.events:
            return False
        last_event = sapper.event_line(self._record.events[-1]).encode().rstrip()
        end_of_track = b";"
        return self._found.endswith(b"\n") and self._found.rstrip().endswith((last_event, end_of_track))

    def _text_so_far(self, layout: Layout | None) -> bytearray:
        """Return the record as it was when the journal began, in the current format."""
        record = self._record
        header = sapper.header_lines(record)
        version_line = header.splitlines(keepends=True)[0]
        if self._found.startswith(version_line.encode()) and record.events:
            last_line = sapper.event_line(record.events[-1]).encode()
            if self._found.endswith(last_line):  # the file is whole, so it can simply be appended to
                return bytearray(self._found)
        layout = record.layout or layout
        self._has_layout = layout is not None
        text = bytearray(header.encode())
        _extend(text, sapper.body_lines(replace(record, layout=layout)))
        return text

    def _needs_saving(self) -> bool:
        """Return whether the game has new events, or its file was replaced since it was opened."""
        if self._has_appended:
            return True
        if not self._found or self._files.status(self.game_id) is None:
            return False
        return not self._files.holds(self.game_id, self._found)

    def _save(self) -> bool:
        """Bring the file up to date, and return whether every move is on the disk."""
        try:
            self._file = self._file or self._open()
            while self._file and not self._file.is_unchanged(self._text):
                self._close_file()
                self._file = self._open()
            if self._file:
                self._file.append_rest(self._text)
            # Only a game that has been saved takes the last one's place.
            if not self._has_dropped_other_claims:
                self._has_dropped_other_claims = True
                self._claims.drop_left()
        except OSError as error:
            self._on_error(error)
            return False
        return True

    def _open(self) -> _AppendOnlyFile | None:
        """Return a file that holds a beginning of the text, or None if the file has every move already."""
        while True:
            # A game that was reopened on a failing disk got no lock, so another Sapper may have it now.
            self._lock = self._lock or self._claims.acquire(self.game_id)
            if self._lock is None:
                self._move_to_new_id()
                continue
            path = self._files.path(self.game_id)
            if not os.path.lexists(path):
                return _AppendOnlyFile.create(path)
            on_disk = b""
            if self._files.status(self.game_id):
                on_disk = path.read_bytes()
            match self._compare(on_disk):
                case CopyState.PREFIX:
                    return _AppendOnlyFile.open(path, len(on_disk))
                case CopyState.BEHIND:
                    with suppress(FileChanged):
                        replace_file(path, bytes(self._text), expected=on_disk)
                        return _AppendOnlyFile.open(path, len(self._text))
                case CopyState.UP_TO_DATE:
                    return None
                case CopyState.DIFFERENT:
                    self._move_to_new_id()
                    self._warn(KEPT_BOTH)

    def _compare(self, on_disk: bytes) -> CopyState:
        if on_disk and on_disk == self._found and not self._text.startswith(on_disk):
            return CopyState.BEHIND  # it is cut or in an earlier version, and needs no second reading
        return compare_copy(on_disk, bytes(self._text), has_new_marks=self._has_new_marks)

    def _move_to_new_id(self) -> None:
        if self._lock:
            self._claims.drop(self.game_id, self._lock)
            self._lock = None
        self.game_id = new_id(self._record.date)

    def _end(self) -> Lock | None:
        """Save for the last time, close the file, and return the lock for the caller to release."""
        if not self.is_saved() and self._file:
            header = sapper.header_lines(self._record).encode()
            if self._file.is_new and self._file.size < len(header):
                with suppress(OSError):  # a full disk let in no game, only a piece of its header
                    self._delete_partial_file(self._file)
        self.ended = True
        self._close_file()
        lock = self._lock
        self._lock = None
        return lock

    def _delete_partial_file(self, file: _AppendOnlyFile) -> None:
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
            self._on_error(error)
