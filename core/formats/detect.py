"""Tells the formats apart, by content first, and hands each file to its reader."""

from core.errors import Malformed
from core.formats import mbf, mine, sapper, tatham, text
from core.formats.decoding import decode, lines_of
from core.formats.document import Document, pick


def read(data: bytes, extension: str = "", *, board: int | None = None, mines: int | None = None) -> Document:
    if mbf.is_whole(data):
        return pick([mbf.read(data)], board)
    content = decode(data)
    if content is None:
        raise Malformed("it is not in a format that Sapper reads")
    if sapper.is_record(content):
        return pick([Document.of_game("sapper", sapper.read(content))], board)
    lines = lines_of(content, text.MAX_LINES)
    if any(tatham.is_id(line.text) for line in lines):
        return tatham.read(lines, board=board)
    if mine.is_position(lines):
        return mine.read(lines, board=board, mines=mines)
    if spelt := mbf.from_hex(lines):
        return pick([mbf.read(spelt)], board)
    return text.read(content, board=board, mines=mines)
