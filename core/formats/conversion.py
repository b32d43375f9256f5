"""Converts a document to another format, and lists what is lost on the way. See `WRITERS`."""

from collections.abc import Callable
from typing import NamedTuple

from core.errors import SapperError
from core.formats import mbf, mine, rawvf_writer, sapper, text
from core.formats.document import Document
from core.formats.lines import clean_lines
from core.records.record import Note
from core.symbols import MINE, QUESTION_MARK


class ConvertedFile(NamedTuple):
    """A file's content, and what its format could not hold, in words such as "the seed"."""

    data: bytes
    left_out: list[str]


def _to_text(document: Document) -> ConvertedFile:
    if document.view is not None:
        hides_mines = document.layout is not None and str(document.view).count(MINE) < document.view.mines
        return _converted(text.write_position(document.view), {"the layout": hides_mines})
    layout = document.known_layout()
    start = document.start
    starts_on_mine = start is not None and layout.is_mine(start)
    content = text.write_layout(layout, None if starts_on_mine else start)
    return _converted(content, {**_game_losses(document), "the start, which is a mine": starts_on_mine})


def _to_mbf(document: Document) -> ConvertedFile:
    losses = {
        **_game_losses(document),
        "the start": document.start is not None,
        "the open cells and flags": document.view is not None,
    }
    return _converted(mbf.write(document.known_layout()), losses)


def _to_mine(document: Document) -> ConvertedFile:
    view = document.last_view()
    if document.mines is None:
        raise SapperError("a .mine file needs a total and walls: give --mines, or write a .txt file")
    content = mine.write(view)
    losses = {
        "the moves": _has_moves(document),
        "the layout": document.layout not in (None, mine.read(clean_lines(content)).layout),
        "the question marks": QUESTION_MARK in str(view),
    }
    return _converted(content, losses)


def _to_rawvf(document: Document) -> ConvertedFile:
    record = document.record
    if record is None:
        raise SapperError(f"RAWVF holds a game, and this is a {document.kind}")
    settings = record.settings
    losses = {
        "the seed": settings.seed is not None,
        "the pauses and hints": any(isinstance(action, Note) for _, action in record.events),
        "the rule that flags can win": settings.win == "flags",
        "the pencil marks": bool(record.pencil),
    }
    return _converted(rawvf_writer.write(record), losses)


def _to_record(document: Document) -> ConvertedFile:
    if document.view is not None and document.layout is None:
        raise SapperError("a .sapper file holds a game, and this position does not say where the mines are")
    losses = {"the open cells and flags": document.view is not None}
    return _converted(sapper.write(document.as_record()), losses)


WRITERS: dict[str, Callable[[Document], ConvertedFile]] = {
    ".txt": _to_text,
    ".mbf": _to_mbf,
    ".mine": _to_mine,
    ".rawvf": _to_rawvf,
    ".sapper": _to_record,
}


def _converted(content: str | bytes, losses: dict[str, bool]) -> ConvertedFile:
    """Return the result of a conversion. `losses` says of each thing whether it was left out."""
    data = content.encode() if isinstance(content, str) else content
    return ConvertedFile(data, [name for name, lost in losses.items() if lost])


def _game_losses(document: Document) -> dict[str, bool]:
    """Return what is lost of a game in a format that holds only a layout."""
    dealt_again = document.record is not None and document.record.dealt_again
    return {"the moves": _has_moves(document), "the layouts before the last deal": dealt_again}


def _has_moves(document: Document) -> bool:
    return document.record is not None and bool(document.record.events)
