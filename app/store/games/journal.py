"""Saving one game as it goes."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.store.disk import replace_file
from app.store.games.claims import Claims
from app.store.games.game_files import BINARY, GameFiles, is_same_file, new_id
from app.store.games.last_ending import note_ending
from app.store.games.locks import Lock
from core.formats import sapper, sapper_track
from core.layout import Layout
from core.records.record import Event, Record
from core.records.track import Sample


class Journal:
    """A journal keeps the record's whole text, and the file is always a beginning of that text.

    So a write that fails or stops half-way leaves a cut record, which opens, and the next write
    simply goes on from there.
    """

    def __init__(
        self,
        data_folder: Path,
        failed: Callable[[OSError], None],
        record: Record,
        game_id: str,
        *,
        found: bytes | None = None,
        lock: Lock | None = None,
    ) -> None:
        """`found` is what the game's file holds, if it has one."""
        self.game_id = game_id
        self._data_folder = data_folder
        self._files, self._claims = GameFiles(data_folder), Claims(data_folder)
        self._failed, self._record, self._found, self._lock = failed, record, found, lock
        self._has_layout = record.layout is not None
        self._text = bytearray()  # empty until the first append
        self._first_text = b""  # what the first append will begin with, if that was spelt out beforehand
        self._saved = 0  # how much of it is in the file
        self._descriptor: int | None = None
        self._is_the_one_to_resume = False
        self.ended = False

    def append(self, event: Event, layout: Layout | None, samples: Sequence[Sample] = ()) -> None:
        """Save an event, the pointer's way to it, and the first layout if it is new. It never raises."""
        if self.ended:
            return
        if not self._text:
            self._text += self._first_text or self._text_so_far(layout)
        if layout is not None and not self._has_layout:
            self._text += sapper.layout_lines(layout).encode()
            self._has_layout = True
        self._text += (sapper_track.write(samples) + sapper.event_line(event)).encode()
        self._catch_up()

    @property
    def contents(self) -> bytes:
        """What the file should hold."""
        return bytes(self._text) or self._found or b""

    def spell_out(self) -> None:
        """Do now what would make the first append slow in a game that has many moves already."""
        if self._record.events:
            self._first_text = self._text_so_far(None)

    def note_ending(self) -> None:
        note_ending(self._data_folder, self.game_id)

    def give_way_to_earlier_try(self) -> bool:
        """Make a daily game practice, if another Sapper has begun its board. Call it before any append."""
        if is_later := self._files.has_daily_try(self._record):
            self._record = replace(self._record, origin="practice")
        return is_later

    def is_saved(self) -> bool:
        """Try again to write what could not be written, and say whether the file now has it all."""
        if self._saved < len(self._text) and not self.ended:
            self._catch_up()
        return self._saved == len(self._text)

    def leave(self) -> None:
        """Stop saving because the program quits. The next start resumes the game if it is unfinished."""
        if lock := self._end():
            lock.release()

    def close(self) -> None:
        """Stop saving because another game takes this one's place. It will not be resumed."""
        if lock := self._end():
            self._claims.drop(self.game_id, lock)

    def _text_so_far(self, layout: Layout | None) -> bytes:
        record = self._record
        # A file of an earlier version could not take what this one adds, so it is written anew.
        if self._found and self._found.startswith(sapper.FIRST_LINE.encode()) and record.events:
            last_line = sapper.event_line(record.events[-1]).encode()
            if self._found.endswith(last_line):  # the file is whole, so it can simply be appended to
                return self._found
        layout = record.layout or layout
        self._has_layout = layout is not None
        return (sapper.header_lines(record) + sapper.body_lines(replace(record, layout=layout))).encode()

    def _catch_up(self) -> None:
        try:
            if self._descriptor is None:
                self._descriptor = self._open()
            while self._saved < len(self._text):
                self._saved += os.write(self._descriptor, self._text[self._saved :])
            if not self._is_the_one_to_resume:  # only a game that has been saved takes the last one's place
                self._is_the_one_to_resume = True
                self._claims.drop_left()
        except OSError as error:
            self._failed(error)

    def _open(self) -> int:
        if self._lock is None:
            self._lock = self._claim()
        path = self._files.path(self.game_id)
        if self._found is None or not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_EXCL | BINARY, 0o666)
            self._saved = 0
        else:
            if not self._text.startswith(self._found) or not self._files.holds(self.game_id, self._found):
                replace_file(path, bytes(self._text))  # it was cut, or an editor saved it in its own way
                self._found = bytes(self._text)
            descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | BINARY)
            self._saved = len(self._found)
        return descriptor

    def _claim(self) -> Lock:
        """Lock the game, under a new id if another Sapper has it or has changed its file.

        That can happen to a game that was reopened on a failing disk, and so got no lock.
        """
        while True:
            if lock := self._claims.take(self.game_id):
                if self._found is None or self._files.holds(self.game_id, self._found):
                    return lock
                lock.release()
            self.game_id, self._found = new_id(self._record.date), None

    def _end(self) -> Lock | None:
        if self._text and not self.ended:
            self._save_again_if_deleted()
            self._catch_up()
        self.ended = True
        if self._descriptor is not None:
            self._close_file(self._descriptor)
            if self._found is None and self._saved < len(sapper.header_lines(self._record).encode()):
                with suppress(OSError):  # a full disk let in no game, only a stump to be warned about later
                    self._files.path(self.game_id).unlink()
        lock, self._lock = self._lock, None
        return lock

    def _save_again_if_deleted(self) -> None:
        """If the file was deleted or replaced during play, later moves went to a file that has no name."""
        path = self._files.path(self.game_id)
        with suppress(OSError):
            if self._descriptor is not None and not is_same_file(self._descriptor, path):
                self._close_file(self._descriptor)
                self._found = b""

    def _close_file(self, descriptor: int) -> None:
        self._descriptor = None
        try:
            os.close(descriptor)
        except OSError as error:  # a network disk may report a failed write only now
            self._failed(error)
