"""Identifies AVF, EVF, RMV and MVF replays by their first bytes. A library parses the rest."""

import re
import struct

from core.errors import Malformed

FORMATS = ("avf", "evf", "rmv", "mvf")
ON_LOCAL_TIME = ("avf", "mvf")  # they write what the player's clock showed, and the others a moment in UTC
MAX_BYTES = 4 * 2**20

_RMV_SIGNATURE = b"*rmv"
_MVF_SIGNATURE = b"\x11Minesweeper Clone"
_MVF_YEAR_OFFSET = 27
_MVF_MARKS_OFFSET = 96
_AVF_MINES = {3: 10, 4: 40, 5: 99}  # by the level's byte; 6 is a custom board
_AVF_SUMMARY = re.compile(rb"(.).\[[0-3]\|", re.DOTALL)  # the marks switch, a length, then the level
_AVF_MARKS_ON = b"\x11"
_EVF_HEADER = struct.Struct(">5BHB")
_SET_ENTRY = re.compile(rb"[^\0]{0,4096}+\0(\0...)", re.DOTALL)  # a game's name, and its length


def identify(data: bytes) -> str | None:
    """Return which of `FORMATS` the data starts like, or None."""
    if data.startswith(_RMV_SIGNATURE):
        return "rmv"
    if data.startswith(_MVF_SIGNATURE):
        return "mvf"
    if _avf_summary(data):
        return "avf"
    return "evf" if _starts_like_evf(data) else None


def games_of_set(data: bytes) -> list[bytes]:
    """Return the EVF replays in an EVFS, or none if the data is no such set. A damaged end is the last one.

    A set opens with version 0 and the length of a checksum. Then come each game's name, length, EVF and
    checksum. The library can split one too, but a single damaged game makes it refuse them all.
    """
    if not data.startswith(b"\0"):
        return []
    checksum_length = int.from_bytes(data[1:3])
    games = []
    offset = 3
    while entry := _SET_ENTRY.match(data, offset):
        end = entry.end() + int.from_bytes(entry[1])
        game = data[entry.end() : end]
        if not _starts_like_evf(game):
            break
        games.append(game)
        offset = end + checksum_length
    if games and data[offset:].strip(b"\0\r\n"):
        games.append(data[offset:])
    return games


def check(format: str, data: bytes) -> None:
    """Raise `Malformed`, with the reason, for a replay that the library plainly cannot parse."""
    if len(data) > MAX_BYTES:
        raise Malformed(f"it is larger than the limit of {MAX_BYTES // 2**20} MB for a binary replay")
    if (
        format == "mvf"
        and len(data) > _MVF_YEAR_OFFSET
        and (identify(data) != "mvf" or data[_MVF_YEAR_OFFSET] != ord("5"))
    ):
        raise Malformed("only the MVF replays of Minesweeper Clone 0.97 can be read, and this is not one")


def has_question_marks(format: str, data: bytes) -> bool:
    """Return whether question marks were on. The library ignores that, but it changes right clicks."""
    if format == "avf":
        summary = _avf_summary(data)
        return summary is not None and summary[1] == _AVF_MARKS_ON
    if format == "rmv":
        return _is_set(data, _rmv_properties_offset(data))
    return format == "mvf" and _is_set(data, _MVF_MARKS_OFFSET)


def _is_set(data: bytes, offset: int) -> bool:
    """Return whether there is a byte at this offset, and it is not zero."""
    return any(data[offset : offset + 1])


def _avf_summary(data: bytes) -> re.Match[bytes] | None:
    """Return the match of the text summary that follows an AVF's mines. An AVF has no other signature."""
    level = int.from_bytes(data[5:6])
    if level not in range(3, 7):
        return None
    end = 6 + 2 * _AVF_MINES[level] if level in _AVF_MINES else 10 + 2 * int.from_bytes(data[8:10])
    return _AVF_SUMMARY.search(data, end, end + 1000)


def _starts_like_evf(data: bytes) -> bool:
    if len(data) < _EVF_HEADER.size:
        return False
    version, summary, _, rows, columns, mines, cell_size = _EVF_HEADER.unpack_from(data)
    return bool(version <= 4 and summary % 8 == 0 and 0 < mines < rows * columns and cell_size >= 5)


def _rmv_properties_offset(data: bytes) -> int:
    """Return where the properties begin: after the header, and the sections that it lists before them."""
    header, first_length = (28, 10) if data[4:6] == b"\0\1" else (30, 12)
    return header + sum(int.from_bytes(data[at : at + 2]) for at in range(first_length, 20, 2))
