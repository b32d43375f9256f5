"""Tells the formats apart, by content first, and hands each file to its reader."""

from collections.abc import Callable

from core.errors import Malformed
from core.formats import binary_replays, mbf, mine, rawvf, sapper, tatham, text
from core.formats.document import Document, Unrecognised, pick
from core.formats.limits import MAX_BOARD_LINES, MeteredGame, check_board_characters
from core.formats.lines import clean_lines, clean_text
from core.formats.replay import Replay

# Given a format's name and a file's bytes. It takes a library and a process, so `core` is handed one.
BinaryReader = Callable[[str, bytes], Replay]
# Turns a file's bytes into text. That takes a library too.
Decoder = Callable[[bytes], str]

GAME_EXTENSIONS = tuple(f".{format}" for format in (*binary_replays.FORMATS, "evfs", "rawvf", "sapper"))
HEAD_BYTES = 8192

_ARCHIVE_SIGNATURES = (
    b"PK\3\4",
    b"\x1f\x8b",
    b"Rar!",
    b"7z\xbc\xaf",
    b"BZh",
    b"\xfd7zXZ\0",
    b"\x28\xb5\x2f\xfd",
)
_TAR_SIGNATURE = b"ustar"
_TAR_SIGNATURE_OFFSET = 257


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
    """Return the document in a file of any format. The lower-case `extension` only breaks a tie."""
    if mbf.is_valid(data):
        return pick([mbf.read(data)], board)
    if games := binary_replays.games_of_set(data):
        return _read_binary("evf", pick(games, board, "games"), read_binary)
    format = binary_replays.identify(data)
    if format is None and (content := clean_text(decode(data))) is not None:
        try:
            return _read_text(content, board, mines, fragment)
        except Unrecognised:
            _reject_text(content, extension)
    if format is None and extension[1:] in binary_replays.FORMATS:
        format = extension[1:]
    if extension in (".mbf", ".abf") and format in (None, "evf"):  # a small MBF can start like an EVF
        return mbf.read(data)
    if format is None:
        raise _unrecognised(data)
    return pick([_read_binary(format, data, read_binary)], board)


def looks_like_game(head: bytes, decode: Decoder) -> bool:
    """Return whether a file that begins with these `HEAD_BYTES` seems to be a replay or a record."""
    if mbf.is_valid(head):
        return False
    if binary_replays.identify(head) or binary_replays.games_of_set(head):
        return True
    content = clean_text(decode(head))
    return content is not None and (sapper.is_record(content) or rawvf.is_replay(content))


def _read_binary(format: str, data: bytes, read_binary: BinaryReader) -> Document:
    binary_replays.check(format, data)
    return Document.of_game(format, read_binary(format, data).record())


def _read_text(content: str, board: int | None, mines: int | None, fragment: bool) -> Document:
    """Return the document in a text. Raises `Unrecognised` if no parser knows it."""
    if sapper.is_record(content):
        record = sapper.read(content)
        return pick([Document.of_game("sapper", record, MeteredGame(record))], board)
    if rawvf.is_replay(content):
        return pick([rawvf.read(clean_lines(content))], board)
    check_board_characters(content)
    lines = clean_lines(content, MAX_BOARD_LINES)
    if any(tatham.is_id(line.text) for line in lines):
        return tatham.read(lines, board=board)
    if mine.is_position(lines):
        return mine.read(lines, board=board, mines=mines)
    if mbf_bytes := mbf.from_hex(lines):
        return pick([mbf.read(mbf_bytes)], board)
    if "\t" in content:
        lines = clean_lines(content, MAX_BOARD_LINES, keep_tabs=True)
    return text.read(lines, board=board, mines=mines, fragment=fragment)


def _reject_text(content: str, extension: str) -> None:
    """Raise the most helpful error for text that no parser knows. Return only if it may be binary."""
    if not content.strip():
        raise Malformed("it is empty")
    if tatham.is_saved_game(content):
        raise Malformed("it is a saved game of Tatham's puzzles: load it there, and give its game ID instead")
    if extension == ".mine":
        mine.read(clean_lines(content))
    elif extension == ".rawvf":
        rawvf.read(clean_lines(content))
    elif extension == ".sapper":
        sapper.read(content)
    if content.isprintable() or "\n" in content:
        raise Unrecognised


def _unrecognised(data: bytes) -> Malformed:
    """Return the error for bytes of no known format, with advice where there is any."""
    if data.startswith(_ARCHIVE_SIGNATURES):
        return Malformed("it is a compressed archive: unpack it first")
    if data.startswith(_TAR_SIGNATURE, _TAR_SIGNATURE_OFFSET):
        return Malformed("it is an archive: unpack it first")
    if mbf.starts_like(data):
        return Malformed("it starts like an MBF or an old MVF, but its length does not fit its mine count")
    return Unrecognised()
