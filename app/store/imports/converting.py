"""Turning one replay into a record. An import runs this in its worker processes."""

from dataclasses import replace
from typing import NamedTuple

from app.store.history.refresh import summarise_game
from app.store.history.rows import GameRow
from app.store.sources import toollib
from app.store.sources.toollib_child import Parser
from core.errors import SapperError
from core.formats import detect, sapper
from core.formats.document import Document
from core.formats.replay import Replay
from core.records.identity import GameIdentity, identity_of, layout_digest


class ConvertedGame(NamedTuple):
    """A replay as the text of a record, with what is needed to recognise a duplicate."""

    identity: GameIdentity
    layout_digest: str
    text: bytes
    row: GameRow | None  # for the history's index, with no id yet
    as_me: bool
    program: str


def convert(parse: Parser, data: bytes, text: str, extension: str, as_me: bool) -> ConvertedGame | str:
    """Return the game in a file's bytes, or the reason why there is none.

    `text` is the bytes decoded, unless they are a binary replay. So no worker has to load chardet for it.
    """

    def read_binary(format: str, data: bytes) -> Replay:
        return toollib.replay_of(format, data, parse(format, data))

    try:
        return _convert(detect.read(data, extension, read_binary, lambda _: text), as_me)
    except SapperError as error:
        return str(error)


def _convert(document: Document, as_me: bool) -> ConvertedGame:
    record = document.record
    if record is None:
        raise SapperError(f"it holds a {document.kind}, not a game")
    if document.notes and document.is_unfinished:
        raise SapperError(f"{document.how_read}, so the game's end may be missing")
    identity = identity_of(record)
    if identity is None or record.layout is None:
        raise SapperError("nothing was revealed in this game")
    imported = replace(record, origin="imported", as_me=as_me, known_board=record.is_practice)
    text = sapper.write(imported).encode()
    row = summarise_game("", imported)
    return ConvertedGame(identity, layout_digest(record.layout.rows), text, row, as_me, record.program)
