"""Reads and writes `.sapper` records: text that is appended to a line at a time. See docs/reference.md.

A crash can cut a file anywhere, so a last line that is only the start of a valid one is ignored.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from string import digits

from core.errors import IllegalMove, Malformed, quoted
from core.formats import limits, sapper_header, sapper_pencil, sapper_track
from core.formats.lines import Line
from core.formats.sapper_header import NewerVersion, unknown_rule
from core.game import Game
from core.grid import MAX_SIDE, Cell, Grid
from core.layout import Layout
from core.moves import (
    CellMove,
    Chord,
    Deal,
    Flag,
    FlagAround,
    Miss,
    Move,
    OpeningsLiftFlags,
    Reveal,
    ToggleMarks,
    Undo,
)
from core.records.record import Event, Note, PencilMark, Record
from core.records.track import PointerTrack
from core.rules.ruling import STANDS
from core.settings import Settings
from core.symbols import UNOPENED

VERSION = 3
FIRST_LINE = f"sapper {VERSION}\n"

# The verb ends its line and no verb begins another, so a line that was cut is never a whole event.
_CELL_MOVES: dict[str, type[CellMove]] = {
    "reveal": Reveal,
    "flag": Flag,
    "chord": Chord,
    "surround": FlagAround,
}
_OTHER_ACTIONS: dict[str, Move | Note] = {
    "undo": Undo(),
    "marks": ToggleMarks(),
    "openings lift flags": OpeningsLiftFlags(),
    "left miss": Miss("left"),
    "right miss": Miss("right"),
    "chord miss": Miss("chord"),
    **{note.value: note for note in Note},
}
_VERBS = {meaning: verb for verb, meaning in (*_CELL_MOVES.items(), *_OTHER_ACTIONS.items())}
_SINCE_VERSION = {_VERBS[FlagAround]: 2, _VERBS[Note.NUMBER_FLAGS]: 2, _VERBS[OpeningsLiftFlags()]: 3}
_EVENTS = "events:"
_LAYOUT = "layout:"

# A title may stand above the first line, but then the settings must follow to tell it from a title.
_SIGNATURE = r"(?im)(?:\A\s*+|^[ \t]*+(?=sapper.*+\n\s*+rows:))sapper[ \t]+([0-9]{1,9})[ \t\r]*$"
_SIGNATURE_SEARCH_CHARS = 4096
_LAYOUT_ROWS = r"(?im)^[ \t]*+layout:([*.\s]++)"
_EVENT = re.compile(r"(-?[0-9]{1,15}) (?:([0-9]{1,4}[a-z]{1,3}) )?([a-z ]+)")
_CUT_BEFORE_VERB = r"-|-?[0-9]{1,15}(?: [0-9]{1,4}[a-z]{0,3})?"
_DEAL = r"(-?[0-9]{1,15})((?: [0-9]{1,4}[a-z]{1,3})++) deal"
_CUT_DEAL = r"-?[0-9]{1,15}(?: [0-9]{1,4}[a-z]{1,3})++(?: [0-9]{1,4}| d| de| dea)?"
_RULE_SWITCH = r"-?[0-9]{1,15} ([a-z0-9-]{1,40}) (?:on|off)"


class TruncatedRecord(Malformed):
    """Raised for a record that ends before it has described its board, and so holds no move."""

    def __str__(self) -> str:
        return "the record is cut off before its first move"


def is_record(text: str) -> bool:
    """Return whether the text begins as a `.sapper` record does."""
    return _find_signature(_trimmed(text[:_SIGNATURE_SEARCH_CHARS])) is not None


def read(text: str, *, track: bool = True, own: bool = False) -> Record:
    r"""Return the record up to its last whole event. Raise `Malformed` if it would not play.

    `track=False` skips the pointer's track, which takes most of the time.
    `own=True` lifts the limits on size, for a game from the player's own history.

    >>> text = "sapper 3\nrows: 1\ncolumns: 3\nmines: 1\nevents:\nlayout:\n.*.\n0 1A reveal\n950 1C rev"
    >>> print(read(text).play().snapshot)
    1##
    """
    if not own:
        limits.check_lines(text, limits.MAX_RECORD_LINES)
    version, lines = _lines_after_signature(_trimmed(text))
    end = next((index for index, line in enumerate(lines) if line.text.lower() == _EVENTS), None)
    if end is None:
        sapper_header.split_entries(lines[:-1], version)
        raise TruncatedRecord
    header = sapper_header.read(lines[:end], lines[end], version)
    if not own:
        limits.check_cells_dealt(_count_dealt_cells(lines))
    record, track_lines = _read_body(header, lines[end + 1 :], version, own=own)
    if track:
        size = header.track.cell_size
        samples = sapper_track.read(track_lines, header.settings.grid, size)
        record = replace(record, track=PointerTrack(tuple(samples), size))
    return record.truncated(len(record.events))  # a cut may have left a deal or some track without its move


def layout_rows(text: str) -> list[str]:
    """Return the rows of a record's layout, or an empty list. Nothing else is parsed or checked."""
    found = re.search(_LAYOUT_ROWS, text)
    return found[1].split() if found else []


def write(record: Record) -> str:
    """Return the whole text of a record."""
    if record.layout is None:
        game = record.play()  # a record stores the layout, so that it outlives any change to generation
        record = replace(record, settings=game.settings, layout=game.first_layout)
    return header_lines(record) + "".join(body_lines(record))


def body_lines(record: Record) -> Iterator[str]:
    """Yield the text that follows the header, in pieces: layout, pencil marks, events and track."""
    if record.layout:
        yield from layout_lines(record.layout)
    yield sapper_pencil.write(record.pencil)
    yield from map(event_line, record.events)
    yield sapper_track.write(record.track.samples)


def header_lines(record: Record) -> str:
    """Return the text from the first line to `events:`."""
    return f"{FIRST_LINE}{sapper_header.write(record)}{_EVENTS}\n"


def layout_lines(layout: Layout) -> Iterator[str]:
    """Yield the layout's lines, which may go anywhere after the header and before the first reveal."""
    return (f"{line}\n" for line in (_LAYOUT, *layout.rows))


def event_line(event: Event) -> str:
    """Return an event's line, such as `1250 5E reveal`."""
    at_ms, action = event
    if isinstance(action, CellMove):
        return f"{at_ms} {action.cell} {_VERBS[type(action)]}\n"
    if isinstance(action, Deal):
        return f"{at_ms} {' '.join(map(str, action.cells))} deal\n"
    return f"{at_ms} {_VERBS[action]}\n"


def _trimmed(text: str) -> str:
    """Strip a BOM, trailing space and the NULs that a power cut can leave, and mend old Mac line ends."""
    text = text.removeprefix("\ufeff").rstrip("\0\r\n\t ")
    return text if "\n" in text else text.replace("\r", "\n")


def _find_signature(text: str) -> re.Match[str] | None:
    """Return the match of the `sapper N` line near the start of the text, if there is one."""
    return re.search(_SIGNATURE, text[:_SIGNATURE_SEARCH_CHARS])


def _lines_after_signature(text: str) -> tuple[int, list[Line]]:
    """Return the format's version, and the non-blank lines after it with their spacing normalised."""
    signature = _find_signature(text)
    if signature is None:
        if "sapper".startswith(text.lower()):
            raise TruncatedRecord
        raise Line(1, "").error(f"a record begins with 'sapper {VERSION}'")
    first = text.count("\n", 0, signature.end()) + 1
    version = int(signature[1])
    if version > VERSION:
        raise NewerVersion(
            f"the record is from a newer Sapper: it is in version {version} of the format, "
            f"and this Sapper reads up to version {VERSION}"
        )
    if version < 1:
        raise Line(first, "").error("the format's versions begin at 1")
    raw_lines = text[signature.end() :].split("\n")
    lines = (" ".join(line.split()) for line in raw_lines)
    return version, [Line(number, line) for number, line in enumerate(lines, first) if line]


def _count_dealt_cells(lines: list[Line]) -> int:
    """Count the cells that the new deals name, without the work of reading them."""
    return sum(line.text.count(" ") - 1 for line in lines if line.text[-4:].lower() == "deal")


def _read_body(header: Record, body: list[Line], version: int, *, own: bool) -> tuple[Record, list[Line]]:
    """Parse the lines after the header. Return the record without its track, and the track's lines."""
    settings = header.settings
    grid = settings.grid
    layout: Layout | None = None
    events: list[Event] = []
    event_lines: list[Line] = []
    track_lines: list[Line] = []
    marks: dict[Cell, PencilMark] = {}
    lines = iter(body)
    for line in lines:
        text = line.text.lower()
        if text == _LAYOUT:
            if layout is not None:
                raise line.error("a record has only one layout")
            layout = _read_layout(line, lines, settings, last=body[-1])
        elif version >= 2 and sapper_track.is_track_line(text):
            track_lines.append(line)
        elif event := _read_event(line, grid, version) or _read_deal(line, grid, version):
            if events and event.at_ms < events[-1].at_ms:
                raise line.error(f"an event at {event.at_ms} ms cannot follow one at {events[-1].at_ms} ms")
            events.append(event)
            event_lines.append(line)
        elif version >= 3 and (pencil_change := sapper_pencil.parse(text)):
            name, mark = pencil_change
            if name is None:  # the line erases every mark
                marks.clear()
            elif mark is None:
                marks.pop(_parse_cell(name, line, grid), None)
            else:
                marks[_parse_cell(name, line, grid)] = mark
        elif version >= 2 and (switch := re.fullmatch(_RULE_SWITCH, text)):
            raise unknown_rule(switch[1])  # only a later release can switch a rule in mid-game
        elif line is not body[-1] or not _is_partial_line(text, version):
            raise line.error(f"{quoted(line.text)} is not an event, like '1250 5E reveal'")
    record = replace(header, layout=layout, events=tuple(events), pencil=tuple(sorted(marks.items())))
    if layout is None:
        _check_without_layout(settings, list(zip(event_lines, events, strict=True)))
    if record.dealt_again:
        game = Game(settings, layout) if own else limits.MeteredGame(record)
        _check_deals(record, event_lines, game)
    return record, track_lines


def _read_event(line: Line, grid: Grid, version: int) -> Event | None:
    """Return the move or note on a line, or None if this version of the format has no such event."""
    match = _EVENT.fullmatch(line.text.lower())
    if not match:
        return None
    at_ms, name, verb = match.groups()
    known_verbs = _CELL_MOVES if name else _OTHER_ACTIONS
    if verb not in known_verbs or version < _SINCE_VERSION.get(verb, 1):
        return None
    if not name:
        return Event(int(at_ms), _OTHER_ACTIONS[verb])
    return Event(int(at_ms), _CELL_MOVES[verb](_parse_cell(name, line, grid)))


def _read_deal(line: Line, grid: Grid, version: int) -> Event | None:
    """Return the new deal on a line, or None if the line is not one."""
    match = re.fullmatch(_DEAL, line.text.lower())
    if version < 2 or not match:
        return None
    cells = tuple(_parse_cell(name, line, grid) for name in match[2].split())
    return Event(int(match[1]), Deal(cells))


def _parse_cell(name: str, line: Line, grid: Grid) -> Cell:
    """Return the cell with a name such as `5e`, or raise the line's error if it is off the board."""
    letters = name.lstrip(digits)
    cell = Cell(int(name.removesuffix(letters)) - 1, _parse_column(letters))
    if not grid.contains(cell):
        raise line.error(f"{name.upper()} is off the board, which runs from {grid.extent}")
    return cell


@lru_cache(maxsize=MAX_SIDE)
def _parse_column(letters: str) -> int:
    """Return a column's index. Cached, as `Cell.parse` is slow and a game repeats its columns."""
    return Cell.parse(f"1{letters}").column


def _check_deals(record: Record, lines: list[Line], game: Game) -> None:
    """Play the record in a new `game`, and raise `Malformed` if a deal contradicts what had been shown."""
    follows_deal = False
    for line, (at_ms, action) in zip(lines, record.events, strict=True):
        try:  # `line.blamed` would take as long as the move
            if not isinstance(action, Note):
                game.apply(action, at_ms, ruling=STANDS)
            elif follows_deal:
                raise IllegalMove("a new deal must be followed by a move that opens a cell")
        except IllegalMove as error:
            raise line.error(str(error)) from None
        follows_deal = isinstance(action, Deal)


def _is_partial_line(text: str, version: int) -> bool:
    """Return whether the text is the start of a valid line."""
    if version >= 2 and (sapper_track.is_partial_line(text) or re.fullmatch(_CUT_DEAL, text)):
        return True
    if version >= 3 and sapper_pencil.is_partial_line(text):
        return True
    if _LAYOUT.startswith(text) or re.fullmatch(_CUT_BEFORE_VERB, text):
        return True
    match = _EVENT.fullmatch(text)
    if match is None:
        return False
    verbs = _CELL_MOVES if match[2] else _OTHER_ACTIONS
    return any(verb.startswith(match[3]) for verb in verbs if version >= 3 or _SINCE_VERSION.get(verb) != 3)


def _read_layout(title: Line, lines: Iterator[Line], settings: Settings, last: Line) -> Layout | None:
    """Read the rows under a `layout:` line. Return None if the text ends among them."""
    rows: list[str] = []
    for line in lines:
        cells_only = not line.text.strip("*.")
        if cells_only and len(line.text) < settings.columns and line is last:
            break
        if not cells_only or len(line.text) != settings.columns:
            number = len(rows) + 1
            raise line.error(f"row {number} of the layout must be {settings.columns} cells, each * or .")
        rows.append(line.text)
        if len(rows) == settings.rows:
            layout = Layout(rows)
            if layout.mines != settings.mines:
                raise title.error(f"the layout has {layout.mines} mines, not {settings.mines}")
            return layout
    return None


def _check_without_layout(settings: Settings, events: list[tuple[Line, Event]]) -> None:
    """Raise `Malformed` unless the record needs no layout yet: it has a seed, and has opened no cell."""
    if settings.seed is None or settings.start is not None:
        if not events:
            raise TruncatedRecord
        first_line, _ = events[0]
        raise first_line.error("the layout is missing")
    if not any(isinstance(event.action, Reveal) for _, event in events):
        return
    game = Game(settings)  # a reveal on a flag opens nothing, so it takes the rules to tell
    for line, (at_ms, action) in events:
        if isinstance(action, Reveal) and game.snapshot[action.cell] in UNOPENED:
            raise line.error("the layout is missing")
        if not isinstance(action, Note | Deal):
            game.apply(action, at_ms)
