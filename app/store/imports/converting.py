"""Turning one replay into a record. An import runs this in its worker processes."""

from dataclasses import replace
from typing import NamedTuple

from app.store.history.refresh import summarise_game
from app.store.history.rows import GameRow
from app.store.sources import toollib
from app.store.sources.encoding import decode_file
from app.store.sources.toollib_child import Parser
from core.errors import SapperError
from core.formats import detect, sapper
from core.formats.replay import Replay
from core.records.identity import GameIdentity, identity_of, layout_digest


class ConvertedGame(NamedTuple):
    """A replay as the text of a record, with what is needed to recognise a duplicate."""

    identity: GameIdentity
    layout_digest: str
    text: bytes
    row: GameRow | None  # for the history's index, with no id yet


def convert(parse: Parser, data: bytes, extension: str, as_me: bool) -> ConvertedGame | str:
    """Return the game in a file's bytes, or the reason why there is none."""

    def read_binary(format: str, data: bytes) -> Replay:
        return toollib.replay_of(format, data, parse(format, data))

    try:
        return _convert(data, extension, as_me, read_binary)
    except SapperError as error:
        return str(error)


def _convert(data: bytes, extension: str, as_me: bool, read_binary: detect.BinaryReader) -> ConvertedGame:
    document = detect.read(data, extension, read_binary, decode_file)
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
    return ConvertedGame(identity, layout_digest(record.layout.rows), text, summarise_game("", imported))
