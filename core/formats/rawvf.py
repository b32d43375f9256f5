"""Reads RAWVF replays: `Key: value` lines, a board, and then a line for each mouse event."""

import re
from dataclasses import replace
from sys import intern

from core.errors import Malformed, quoted
from core.formats import dates
from core.formats.document import Document, layout_of
from core.formats.lines import Line
from core.formats.modes import ORDINARY, Mode, named_mode
from core.formats.replay import Replay, button_events, cell_at
from core.grid import MAX_SIDE, Cell, Grid
from core.layout import Layout
from core.records.record import mode_name
from core.records.track import MAX_CELL_SIZE, Sample
from core.rules.parsing import parse_whole
from core.settings import LOGIC_GRADES, VARIANTS, check_grid
from core.symbols import DIGITS, MINE, SAFE

CELL_SIZE = 16

# Sapper's own keys, which other readers ignore.
START_KEY = "SapperStart"  # the first click was made for the player
MISSES_KEY = "SapperMisses"  # clicks that end off the board count, though in RAWVF they usually do not
TRACK_KEY = "SapperTrack"  # the `mv` lines are the whole track, since a click may stand for a key
RULES_KEY = "SapperRules"  # all the rules of the game, since `Mode` can name only one
MODE_KEY = "SapperMode"  # beside those rules, another program's mode
LIFTS_KEY = "DestructiveOpenings"  # minesweeper.online's key for openings that lift flags

_CELLS = MINE + SAFE + DIGITS
_HEADER_SEARCH_CHARS = 20_000
_LONGEST_ROW = 10 * MAX_SIDE
_UNSUPPORTED_RULES = ("superflag", "elmartechnique", "nonomouse", "autoflag")
_ENDINGS = ("won", "win", "lost", "loss", "blast", "boom")
_OLD_CLOCK_MS = 1100  # some programs' clocks start at 1

_KEY = re.compile(
    r"^[^\S\n]*(rawvf_version|width|height|board|events)[^\S\n]*:(.*)", re.IGNORECASE | re.MULTILINE
)
_TIME = re.compile(r"(-?)([0-9]{1,9})(?:[.,]([0-9]{1,20}))?")
_TIMED = re.compile(r"\s*(-?[0-9]\S*+)\s++([lrm][cr]|mv|sc|mt)\b\s*(.*)", re.IGNORECASE)
_POSITION = re.compile(
    r"(?:(-?[0-9]{1,10})\s+(-?[0-9]{1,10}))?\s*(?:\(\s*(-?[0-9]{1,10})[\s,]+(-?[0-9]{1,10})\s*\).*)?"
)
_COMMENTARY = re.compile(
    r"\s*+(?:-?[0-9]\S*+\s++)?(?:```|~~~|events:|number[0-8]|pressed|closed|flag|question|mine|blast|boom|start"
    r"|won|win|lost|loss|nonstandard|solved|cell |opening|island|s[xy] |scroll)",
    re.IGNORECASE,
)
_CUT_LINE = re.compile(r"\s*+-?[0-9.]*(?:\s+[lrms])?", re.IGNORECASE)


_Pair = tuple[int, int]
# The time, the event's code, the row and column if named, and the pixel if given. Plain tuples are quicker.
_MouseLine = tuple[int, str, _Pair | None, _Pair | None]


def is_replay(text: str) -> bool:
    """Return whether the text begins as a RAWVF replay does."""
    keys = {key.lower(): value.strip() for key, value in _KEY.findall(text[:_HEADER_SEARCH_CHARS])}
    has_board = "" in (keys.get("board"), keys.get("events")) and ("width" in keys or "height" in keys)
    return "rawvf_version" in keys or has_board


def read(lines: list[Line]) -> Document:
    """Return the replay as a game, with a note of any skipped lines. Raise `Malformed` if it is damaged."""
    replay, skipped = read_replay(lines)
    record = replay.record()
    del replay  # a long one takes as much memory as playing the record does
    document = Document.of_game("rawvf", record)
    if document.is_unfinished:
        _check_not_truncated(*_split_header(lines))
    return replace(document, notes=_skipped_note(skipped))


def read_replay(lines: list[Line]) -> tuple[Replay, list[Line]]:
    """Return the replay's raw events, and the event lines that were not understood."""
    header, body = _split_header(lines)
    for rule in _UNSUPPORTED_RULES:
        if _is_on(header, rule):
            raise header[rule].error(f"the game was played with {rule}, a rule that Sapper does not have")
    layout = _parse_layout(header, body)
    rest = body[layout.grid.rows :]
    if not rest:
        raise Malformed("it is cut off before its events")
    mouse_lines, skipped = _parse_events(rest)
    size = CELL_SIZE
    if "squaresize" in header:
        size = _parse_number(header["squaresize"], "SquareSize", MAX_CELL_SIZE)
    by_pixel = _pixels_fit(mouse_lines, size)
    own_track = _is_on(header, TRACK_KEY.lower())
    samples: list[Sample] = []
    coded = []
    for at_ms, code, named, pixel in mouse_lines:
        if pixel and (code == "mv" or not own_track):
            samples.append((at_ms, *pixel))
        if code != "mv":
            trusted_pixel = pixel if by_pixel or not named else None
            cell = _cell_of(named, trusted_pixel, size, layout.grid)
            coded.append((at_ms, code, cell, max(len(samples) - 1, 0)))
    text = {key: line.text for key, line in header.items()}
    replay = Replay(
        layout=layout,
        events=tuple(button_events(coded)),
        samples=samples if by_pixel or _pixels_fit(mouse_lines, CELL_SIZE) else (),
        cell_size=size if by_pixel else CELL_SIZE,
        all_samples_count=own_track,
        question_marks=_is_on(header, "marks") or _is_on(header, "questionmarks"),
        left_chords=_is_on(header, "superclick"),
        counts_early_clicks=True,
        openings_lift_flags=_openings_lift_flags(header),
        counts_misses=_is_on(header, MISSES_KEY.lower()),
        given_start=Cell.parse(text[START_KEY.lower()]) if START_KEY.lower() in text else None,
        player=text.get("player", ""),
        program=f"{text.get('program', '')} {text.get('version', '')}",
        date=dates.parse_date(text.get("timestamp") or text.get("date", "")),
        mode=_parse_mode(text),
    )
    return replay, skipped


def _parse_mode(header: dict[str, str]) -> Mode:
    """Return the game's mode, from Sapper's own key if it is there, or else from `Mode` and `Level`."""
    if RULES_KEY.lower() in header:
        rules = header[RULES_KEY.lower()].lower().split()
        return Mode(
            name=mode_name(header.get(MODE_KEY.lower(), "")),
            no_guess="no-guess" in rules,
            logic=next((grade for grade in LOGIC_GRADES if grade in rules), None),
            variants=tuple(option.name for option in VARIANTS if option.name in rules),
            helped="helped" in rules,
            known_board="known-board" in rules,
        )
    mode = named_mode(header.get("mode", ""))
    level = header.get("level", "").lower()
    if mode.name == "density" and level == "custom":
        return ORDINARY  # converters give that name to every custom board of Arbiter's
    if level == "marathon":
        return replace(mode, name=level)
    return mode


def _openings_lift_flags(header: dict[str, Line]) -> bool:
    """Return whether, in this replay, an opening removes the flags in it."""
    if LIFTS_KEY.lower() in header:
        return _is_on(header, LIFTS_KEY.lower())
    # LlamaSweeper has the rule, but does not write the key.
    return "program" in header and header["program"].text.lower().startswith("llamasweeper")


def _skipped_note(skipped: list[Line]) -> tuple[str, ...]:
    """Return a note for the player about the skipped lines, if there are any."""
    if not skipped:
        return ()
    first = skipped[0]
    others = f", as were {len(skipped) - 1:,} more" if len(skipped) > 1 else ""
    return (f"line {first.number}: {quoted(first.text.strip())} is not understood and was skipped{others}",)


def _split_header(lines: list[Line]) -> tuple[dict[str, Line], list[Line]]:
    """Return the header's values by their keys in lower case, and the lines from the board's first row on."""
    header: dict[str, Line] = {}
    for index, line in enumerate(lines):
        key, colon, value = line.text.partition(":")
        if colon and key.strip().lower() == "board":
            return header, lines[index + 1 :]
        if colon:
            header[key.strip().lower()] = Line(line.number, value.strip())
        elif _is_first_row(line, header):  # the format's reference parser writes no `Board:`
            return header, lines[index:]
    raise Malformed("the replay has no board, so it may be cut off")


def _is_first_row(line: Line, header: dict[str, Line]) -> bool:
    """Return whether the line is a row of cells with the header's width."""
    row = _without_spaces(line)
    return "width" in header and not row.strip(_CELLS) and header["width"].text == str(len(row))


def _without_spaces(line: Line) -> str:
    """Return a board row without its spaces. An overlong line is truncated first."""
    return "".join(line.text[:_LONGEST_ROW].split())


def _is_on(header: dict[str, Line], key: str) -> bool:
    return key in header and header[key].text.lower() in ("on", "true", "yes", "1")


def _parse_number(line: Line, name: str, most: int) -> int:
    """Parse a header value as a whole number from 1 to `most`. `name` is the key to blame in an error."""
    with line.blamed():
        return parse_whole(name, line.text, 1, most)


def _parse_layout(header: dict[str, Line], body: list[Line]) -> Layout:
    """Parse the board at the start of `body`, and check it against the header's size and mine count."""
    for key in ("height", "width"):
        if key not in header:
            raise Malformed(f"the replay has no '{key.title()}:' line")
    height = _parse_number(header["height"], "Height", MAX_SIDE)
    width = _parse_number(header["width"], "Width", MAX_SIDE)
    check_grid(height, width)
    rows = [_without_spaces(line) for line in body[: height + 1]]
    count = next((index for index, row in enumerate(rows) if row.strip(_CELLS)), len(rows))
    for line, row in zip(body[:height], rows, strict=False):
        non_cells = row.strip(_CELLS)
        if non_cells and len(row) == width and ":" not in row:
            raise line.error(f"{quoted(non_cells[0])} is not a cell: use * for a mine and 0 for a safe cell")
        if non_cells:
            break
        if len(row) != width:
            raise line.error(f"the row has {len(row)} cells, but the width is {width}")
    if count < height:
        raise header["height"].error(f"the height is {height}, but the board is cut off after {count} rows")
    if count > height and len(rows[height]) == width:
        raise body[height].error(f"the board has more rows than its height of {height}")
    layout = layout_of(rows[:height])
    if "mines" in header:  # LlamaSweeper leaves the count out
        mines = _parse_number(header["mines"], "Mines", MAX_SIDE**2)
        if mines != layout.mines:
            raise header["mines"].error(f"the mine count is {mines}, but the board has {layout.mines}")
    return layout


def _parse_events(events: list[Line]) -> tuple[list[_MouseLine], list[Line]]:
    """Parse the event lines, and return the mouse events and the lines that were not understood.

    Lines that only report what the board did are dropped, since replaying the moves reproduces them.
    """
    mouse_lines = []
    skipped = []
    for line in events:
        if timed := _TIMED.match(line.text):
            mouse_lines.append(_parse_event(line, timed))
        elif not _COMMENTARY.match(line.text):
            skipped.append(line)
    return mouse_lines, skipped


def _parse_event(line: Line, timed: re.Match[str]) -> _MouseLine:
    """Parse a line that matched `_TIMED`, or raise `Malformed` if its time or position is bad."""
    at_ms = _parse_milliseconds(timed[1])
    code = intern(timed[2].lower())
    position = _POSITION.fullmatch(timed[3])
    if at_ms is not None and code == "mt":
        return at_ms, code, None, None
    if at_ms is None or not position or not position[0]:
        raise line.error(f"{quoted(line.text.strip())} is cut off, or not an event like '1.250 lc (24 8)'")
    column, row, x, y = position.groups()
    named = (int(row) - 1, int(column) - 1) if column else None
    pixel = (int(x), int(y)) if x else None
    return at_ms, code, named, pixel


def _parse_milliseconds(seconds: str) -> int | None:
    """Return seconds such as `1.25` or `1,25` in whole milliseconds, or None for other text."""
    match = _TIME.fullmatch(seconds)
    if not match:
        return None
    tenths_of_ms = int(match[2] + (match[3] or "")[:4].ljust(4, "0"))
    return (tenths_of_ms + 5) // 10 * (-1 if match[1] else 1)


def _pixels_fit(mouse_lines: list[_MouseLine], size: int) -> bool:
    """Return whether the pixels agree with the named cells in nine events out of ten, at this cell size.

    If so, the pixels win, as LlamaSweeper counts columns from 0 and converters call pixel -1 column 1.
    If not, a converter has rescaled the pixels, and the named cells win.
    """
    both = [(named, pixel) for _, _, named, pixel in mouse_lines if named and pixel and min(pixel) >= 0]
    fits = sum((y // size - row, x // size - column) in ((0, 0), (1, 1)) for (row, column), (x, y) in both)
    return 10 * fits >= 9 * len(both)


def _cell_of(named: _Pair | None, pixel: _Pair | None, size: int, grid: Grid) -> Cell | None:
    """Return the cell under the pixel if one is given, or else the named cell. Return None off the board."""
    if pixel:
        return cell_at(*pixel, size, grid)
    return Cell(*named) if named and grid.contains(Cell(*named)) else None


def _check_not_truncated(header: dict[str, Line], body: list[Line]) -> None:
    """Raise `Malformed` if an unfinished game's file shows that its end was cut off."""
    if _CUT_LINE.fullmatch(body[-1].text):
        raise body[-1].error("the replay is cut off in the middle of this line")
    status = header.get("status")
    if status and status.text.lower() in _ENDINGS:
        raise status.error("it says that the game ended, but the events are cut off or do not end it")
    times = (_parse_milliseconds(timed[1]) for line in reversed(body) if (timed := _TIMED.match(line.text)))
    last_ms = next(times, None) or 0
    time = header.get("time")
    if time and (_parse_milliseconds(time.text) or 0) > last_ms + _OLD_CLOCK_MS:
        raise time.error(f"the game took {time.text} s, but the events are cut off at {last_ms / 1000:.3f} s")
