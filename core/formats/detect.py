"""Tells the formats apart, by content first, and hands each file to its reader."""

from collections.abc import Callable

from core.errors import Malformed
from core.formats import binary_replays, mbf, mine, rawvf, sapper, tatham, text
from core.formats.decoding import clean_text, lines_of
from core.formats.document import Document, Unrecognised, pick
from core.formats.limits import MAX_BOARD_LINES, MeteredGame, check_board_characters
from core.formats.replay import Replay

# Given a format's name and a file's bytes. It takes a library and a process, so `core` is handed one.
BinaryReader = Callable[[str, bytes], Replay]
# Turns a file's bytes into text. That takes a library too.
Decoder = Callable[[bytes], str]

GAME_EXTENSIONS = tuple(f".{format}" for format in (*binary_replays.FORMATS, "evfs", "rawvf", "sapper"))
HEAD_BYTES = 8192

_ARCHIVES = (b"PK\3\4", b"\x1f\x8b", b"Rar!", b"7z\xbc\xaf", b"BZh", b"\xfd7zXZ\0", b"\x28\xb5\x2f\xfd")
_TAR_MARK, _TAR_MARK_PLACE = b"ustar", 257


def read(
    data: bytes,
    extension: str,
    read_binary: BinaryReader,
    decode: Decoder,
    *,
    board: int | None = None,
    mines: int | None = None,
    fragment: bool = False,
) -> Document:
    """Read any file. `extension`, in lower case and with its dot, decides only where the content cannot."""
    if mbf.is_whole(data):
        return pick([mbf.read(data)], board)
    if games := binary_replays.games_of_set(data):
        return _read_binary("evf", pick(games, board, "games"), read_binary)
    format = binary_replays.identify(data)
    if format is None and (content := clean_text(decode(data))) is not None:
        try:
            return _read_text(content, board, mines, fragment)
        except Unrecognised:
            _explain_text(content, extension)
    if format is None and extension[1:] in binary_replays.FORMATS:
        format = extension[1:]
    if extension in (".mbf", ".abf") and format in (None, "evf"):  # a small MBF can start like an EVF
        return mbf.read(data)
    if format is None:
        raise _unrecognised(data)
    return pick([_read_binary(format, data, read_binary)], board)


def looks_like_game(head: bytes, decode: Decoder) -> bool:
    """Say whether a file that begins with these `HEAD_BYTES` seems to be a replay or a record."""
    if mbf.is_whole(head):
        return False
    if binary_replays.identify(head) or binary_replays.games_of_set(head):
        return True
    content = clean_text(decode(head))
    return content is not None and (sapper.is_record(content) or rawvf.is_replay(content))


def _read_binary(format: str, data: bytes, read_binary: BinaryReader) -> Document:
    binary_replays.check(format, data)
    return Document.of_game(format, read_binary(format, data).record())


def _read_text(content: str, board: int | None, mines: int | None, fragment: bool) -> Document:
    if sapper.is_record(content):
        record = sapper.read(content)
        return pick([Document.of_game("sapper", record, MeteredGame(record))], board)
    if rawvf.is_replay(content):
        return pick([rawvf.read(lines_of(content))], board)
    check_board_characters(content)
    lines = lines_of(content, MAX_BOARD_LINES)
    if any(tatham.is_id(line.text) for line in lines):
        return tatham.read(lines, board=board)
    if mine.is_position(lines):
        return mine.read(lines, board=board, mines=mines)
    if spelt := mbf.from_hex(lines):
        return pick([mbf.read(spelt)], board)
    if "\t" in content:
        lines = lines_of(content, MAX_BOARD_LINES, keep_tabs=True)
    return text.read(lines, board=board, mines=mines, fragment=fragment)


def _explain_text(content: str, extension: str) -> None:
    """Refuse text that no reader knows. The reader that its extension names can say what is missing."""
    if not content.strip():
        raise Malformed("it is empty")
    if tatham.is_saved_game(content):
        raise Malformed("it is a saved game of Tatham's puzzles: load it there, and give its game ID instead")
    if extension == ".mine":
        mine.read(lines_of(content))
    elif extension == ".rawvf":
        rawvf.read(lines_of(content))
    elif extension == ".sapper":
        sapper.read(content)
    if content.isprintable() or "\n" in content:
        raise Unrecognised


def _unrecognised(data: bytes) -> Malformed:
    if data.startswith(_ARCHIVES):
        return Malformed("it is a compressed archive: unpack it first")
    if data.startswith(_TAR_MARK, _TAR_MARK_PLACE):
        return Malformed("it is an archive: unpack it first")
    if mbf.starts_like(data):
        return Malformed("it starts like an MBF or an old MVF, but its length does not fit its mine count")
    return Unrecognised()
