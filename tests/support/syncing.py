"""What sync tools, `cp` and `kill -9` do to a data folder."""

import os

from core.formats import sapper
from core.records.record import Note


def by_rename(path, data):
    draft = path.with_name(".syncing")
    draft.write_bytes(data)
    draft.replace(path)


def in_place(path, data):
    path.write_bytes(data)


# Windows lets nobody replace a file that is open, and a sync tool there tries again later.
WAYS = [by_rename, in_place] if os.name == "posix" else [in_place]


def kill(journal):
    """Close the journal's files and write nothing more, as the system does for a killed process."""
    journal.ended = True
    journal._close_file()
    if journal._lock:
        journal._lock.release()
        journal._lock = None


def moves_of(data):
    """Return a record's moves, each as its line."""
    events = sapper.read(data.decode()).events
    return [sapper.event_line(event) for event in events if not isinstance(event.action, Note)]
